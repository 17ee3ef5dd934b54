"""The rules beside a path, as steps of the sweep.

Each rule is an automaton that reads its variables in the order of the sweep, and has a field of the state from
its first variable to its last. A variable's value waits in a marked bit until its rules have read it.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from cpgames._base.budget import Budget
from cpgames._base.errors import Declined
from cpgames._methods.frontier.projection import Rule
from cpgames._methods.frontier.sums import Sum
from cpgames._methods.frontier.truth_tables import TruthTable
from cpgames._model.constraints import TRUE

_MOST_STATES = 1024  # of one rule
_MOST_MOVES = 1 << 19
_BITS_IN_A_CHECK = 9

Moves = tuple[tuple[int, ...], ...]
"""For each state of a rule, the next one after false and after true; -1 if the rule is broken."""


class Field(NamedTuple):
    shift: int
    bits: int


class Reading(NamedTuple):
    field: Field
    mark: int  # the bit that holds the variable
    moves: Moves


class Check(NamedTuple):
    """A step in which some rules each read a variable."""

    readings: tuple[Reading, ...] = ()
    chosen: tuple[int, ...] = ()  # marks that first take both values
    cleared: tuple[int, ...] = ()  # marks that are not needed afterwards

    @property
    def fields(self) -> list[Field]:
        marks = [*(reading.mark for reading in self.readings), *self.cleared]
        return sorted({*(reading.field for reading in self.readings), *(Field(mark, 1) for mark in marks)})

    def successors(self, state: int) -> list[int]:
        states = [state, *(state | 1 << mark for mark in self.chosen)]
        for (shift, bits), mark, moves in self.readings:
            before, states = states, []
            for each in before:
                now = each >> shift & (1 << bits) - 1
                if (then := moves[now][each >> mark & 1]) >= 0:
                    states.append(each ^ (now ^ then) << shift)
        kept = ~sum(1 << mark for mark in self.cleared)
        return [each & kept for each in states]


class Checks:
    """Lays the rules along a sweep. `watched` has the variables of each stage's edges."""

    def __init__(
        self,
        rules: Sequence[Rule],
        watched: Sequence[Sequence[int]],
        reserve: Callable[[int], Field],
        budget: Budget,
    ) -> None:
        self._reserve = reserve
        self._readers = defaultdict(list)
        for number, rule in enumerate(rules):
            for variable in rule.variables:
                self._readers[variable].append(number)
        self.choices = _choices(rules, self._readers, watched, budget)
        """The other variables, by the stage after which they are chosen."""
        turns = (each for stage, edges in enumerate(watched) for each in (*edges, *self.choices[stage]))
        turn = {variable: number for number, variable in enumerate(turns)}
        self._ahead = [
            _automaton(rule, sorted(rule.variables, key=turn.__getitem__), budget) for rule in rules
        ]
        self._fields: dict[int, Field] = {}
        self._vacant: dict[int, list[Field]] = defaultdict(list)

    def reading(
        self, variables: Sequence[int], marks: Sequence[int], choose: bool = False
    ) -> Iterator[Check]:
        """The steps that read the next variables of the sweep."""
        used = tuple(marks[: len(variables)])
        check = Check(chosen=used if choose else (), cleared=used)
        for variable, mark in zip(variables, used, strict=True):
            for number in self._readers[variable]:
                reading = self._next_reading(number, mark)
                longer = check._replace(readings=(*check.readings, reading))
                if check.readings and sum(field.bits for field in longer.fields) > _BITS_IN_A_CHECK:
                    yield check._replace(cleared=())
                    longer = Check((reading,), cleared=used)
                check = longer
        if used:
            yield check

    def _next_reading(self, number: int, mark: int) -> Reading:
        ahead = self._ahead[number]
        if number not in self._fields:
            bits = max(1, (max(map(len, ahead)) - 1).bit_length())
            self._fields[number] = self._vacant[bits].pop() if self._vacant[bits] else self._reserve(bits)
        field, moves = self._fields[number], ahead.pop(0)
        if not ahead:
            self._vacant[field.bits].append(field)
        return Reading(field, mark, moves)


def _choices(
    rules: Sequence[Rule], readers: dict[int, list[int]], watched: Sequence[Sequence[int]], budget: Budget
) -> dict[int, list[int]]:
    """A variable waits until a rule leaves it no choice, or else until one has seen all its edges."""
    stage_of = {variable: stage for stage, edges in enumerate(watched) for variable in edges}
    waiting = readers.keys() - stage_of.keys()
    choices = defaultdict(list)

    def due(variable: int, decided: bool) -> int | None:
        budget.check()
        own = (rules[number] for number in readers[variable])
        stages = (
            [stage_of[each] for each in rule.variables if each in stage_of]
            for rule in own
            if not decided or rule.decides(variable, stage_of)
        )
        return min((max(each) for each in stages if each), default=None)

    free = {each for each in waiting if not any(rules[at].decides(each, readers) for at in readers[each])}
    while waiting:
        for variables, decided in ((waiting, True), (waiting & free, False), (waiting, False)):
            if placed := {each: stage for each in variables if (stage := due(each, decided)) is not None}:
                break
        for variable, stage in sorted((placed or {min(waiting): 0}).items()):
            stage_of[variable] = stage
            choices[stage].append(variable)
            waiting.remove(variable)
    return choices


def _automaton(rule: Rule, order: Sequence[int], budget: Budget) -> list[Moves]:
    """The moves for each variable in turn. It begins in state 0, and ends there."""
    start, advance = _table_reader(rule, order) if isinstance(rule, TruthTable) else _sum_reader(rule, order)
    layers, states = [], {start: 0}
    for place in range(len(order)):
        budget.check()
        following: dict[Hashable, int] = {}
        pairs = ([advance(state, place, value) for value in (0, 1)] for state in states)
        layers.append(
            tuple(
                tuple(-1 if each is None else following.setdefault(each, len(following)) for each in pair)
                for pair in pairs
            )
        )
        if len(states := following) > min(_MOST_STATES, _MOST_MOVES // len(order)):
            raise Declined("a sum beside the path has too many different totals")
    return layers


_Reader = tuple[Hashable, Callable[[Any, int, int], Hashable]]
"""A first state, and the state after the variable at a place has a value; None if the rule is broken."""


def _table_reader(table: TruthTable, order: Sequence[int]) -> _Reader:
    def advance(state: TruthTable, place: int, value: int) -> TruthTable | None:
        return rest if (rest := state.given(order[place], value)).rows else None

    return table, advance


def _sum_reader(rule: Sum, order: Sequence[int]) -> _Reader:
    """A state is the total so far, and whether it is to end within bounds, once that is known."""
    kept = ()
    weights = [rule.weights.get(variable, 0) for variable in order]
    least, most = [0], [0]  # of what is still to come, from the end
    for weight in weights[:0:-1]:
        least.append(least[-1] + min(weight, 0))
        most.append(most[-1] + max(weight, 0))
    last_guard = max((order.index(abs(guard)) for guard in rule.when), default=0)

    def advance(state: tuple[int, bool | None], place: int, value: int) -> Hashable:
        literal = order[place] if value else -order[place]
        if not state or -literal in rule.when:
            return kept
        total, wanted = state
        total += weights[place] * value
        wanted = literal == rule.literal if abs(literal) == abs(rule.literal) else wanted
        floor, ceiling = total + least[-1 - place], total + most[-1 - place]
        within = rule.low <= floor and ceiling <= rule.high
        if not within and ceiling >= rule.low and floor <= rule.high:
            return total, wanted
        if wanted is not None and (wanted == within or place >= last_guard):
            return kept if wanted == within else None
        # Totals with the same outcome share a state.
        return (rule.low if within else rule.high + 1) - least[-1 - place], wanted

    return (0, rule.literal == TRUE if abs(rule.literal) == TRUE else None), advance
