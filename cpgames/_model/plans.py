"""The steps of a plan over Boolean facts, one action a step."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Generic, Protocol, TypeVar

from cpgames._base.errors import InputError
from cpgames._base.limits import check_limit
from cpgames._model.core import ModelCore
from cpgames._model.expressions import Bool, Truth, is_constant_truth

Fact = TypeVar("Fact", bound=Hashable)
Action = TypeVar("Action", bound=Hashable)


class Assigned(Protocol):
    def __getitem__(self, variable: Bool, /) -> Any: ...


class Plan(Generic[Fact, Action]):
    """A plan in a model, as `Model.plan` returns it."""

    def __init__(self, facts: list[dict[Fact, Bool]], actions: list[dict[Action, Bool]]) -> None:
        self.facts = facts
        """`facts[t][fact]` is true if the fact holds after `t` steps."""
        self.actions = actions
        """`actions[t][action]` is true if it leads from `facts[t]` to `facts[t + 1]`."""

    def taken(self, solution: Assigned) -> list[Action]:
        """The actions of a solution, in order. It also reads the `Values` that a plug-in decodes."""
        try:
            return [action for step in self.actions for action, chosen in step.items() if solution[chosen]]
        except (KeyError, TypeError):
            raise InputError("solution: expected a solution whose answer has the plan's actions") from None


def add_plan(
    model: ModelCore,
    start: Mapping[Fact, Truth],
    actions: Mapping[Action, tuple[Mapping[Fact, bool], Mapping[Fact, bool]]],
    steps: int,
    goal: Mapping[Fact, bool],
    name: str,
    when: list[Bool],
    subject: str,
) -> Plan[Fact, Action]:
    _check(start, actions, goal)
    check_limit("named_variables", (steps + 1) * max(1, len(start) + len(actions)), "steps")
    given = {fact: model._store.wrap(model._store.literal(value, "start")) for fact, value in start.items()}
    facts = [
        {
            fact: model.bool(f"{name}.facts[{t}][{fact}]", says=f"{fact} holds after step {t}")
            for fact in start
        }
        for t in range(steps + 1)
    ]
    taken = [
        {each: model.bool(f"{name}.actions[{t}][{each}]", says=f"step {t + 1} is {each}") for each in actions}
        for t in range(steps)
    ]
    setters: dict[tuple[Fact, bool], list[Action]] = {
        (fact, to): [] for fact in start for to in (False, True)
    }
    for action, (_, sets) in actions.items():
        for fact, value in sets.items():
            setters[fact, bool(value)].append(action)

    for fact, holds in facts[0].items():
        for value in (False, True):
            same = [_is(holds, value), _is(given[fact], not value)]
            model.clause(same, says=f"{subject} begins at the start")
    for before, step, after in zip(facts, taken, facts[1:], strict=False):
        model.exactly(1, step.values(), when=when, says=f"{subject} takes one action a step")
        for action, (needs, sets) in actions.items():
            for condition in when:
                model.clause([~step[action], condition], says=f"{subject} takes one action a step")
            for state, values, verb in ((before, needs, "needs"), (after, sets, "sets")):
                for fact, value in values.items():
                    says = f"{action} {verb} {fact} to be {'true' if value else 'false'}"
                    model.clause([~step[action], _is(state[fact], value)], says=says)
        for (fact, value), causes in setters.items():
            model.clause(
                [_is(before[fact], value), _is(after[fact], not value), *[step[each] for each in causes]],
                says=f"in {subject}, only an action changes a fact",
            )
    for fact, value in goal.items():
        model.clause([_is(facts[-1][fact], value)], when=when, says=f"{subject} ends at the goal")
    return Plan(facts, taken)


def _is(variable: Bool, value: bool) -> Bool:
    return variable if value else ~variable


def _check(start: Any, actions: Any, goal: Any) -> None:
    for field, given in (("start", start), ("actions", actions)):
        if not isinstance(given, Mapping):
            raise InputError(f"{field}: expected a dict, got {given!r}")
    states = [("goal", goal)]
    for action, pair in actions.items():
        if not isinstance(pair, Sequence) or len(pair) != 2:
            raise InputError(f"actions[{action!r}]: expected (needs, sets), got {pair!r}")
        states += [(f"actions[{action!r}]", each) for each in pair]
    for field, state in states:
        if not isinstance(state, Mapping):
            raise InputError(f"{field}: expected a dict from facts to True or False, got {state!r}")
        for fact, value in state.items():
            if fact not in start:
                raise InputError(f"{field}: {fact!r} is not one of the facts in start")
            if not is_constant_truth(value):
                raise InputError(f"{field}: expected True or False for {fact!r}, got {value!r}")
