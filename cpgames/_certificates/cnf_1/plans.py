"""Simon, Snake and Sokoban."""

from collections import defaultdict
from collections.abc import Iterable

from cpgames._certificates.cnf_1.maps import OPPOSITE, SIDES, Exits, distances, exits_of
from cpgames._certificates.cnf_1.rules import FALSE, TRUE, Json, Rules

_CLAUSES_FOR_DOORS = 16  # for each room and step


class _Plan:
    """`move[t][side]`, `at[t][room]`, and `over[t]`: the plan has at most `t` moves."""

    def __init__(self, rules: Rules, exits: Exits, start: int, steps: int, may_end: bool) -> None:
        self._rules, self._exits, self.steps = rules, exits, steps
        reach, size = [[start]], 0
        for _ in range(steps):
            reach.append(sorted({other for room in reach[-1] for other in exits[room].values()}))
            rules.watch(size := size + _CLAUSES_FOR_DOORS * len(reach[-1]))
        self.move = [{side: rules.answer() for side in SIDES} for _ in range(steps)]
        self._endings = [rules.answer() for _ in range(steps)] if may_end else []
        self.over = [*(self._endings or [FALSE] * steps), TRUE]
        self.at = [{start: TRUE}] + [{room: rules.new() for room in layer} for layer in reach[1:]]
        for t, move in enumerate(self.move):
            ended = self._endings[t : t + 1]
            rules.exactly(1, [*move.values(), *ended])
            rules.exactly(1, [*self.at[t + 1].values(), *ended])
            if ended:
                rules.clause(self.over[t + 1], when=ended)
        for t in range(steps):
            self._through_a_door(t)

    def _through_a_door(self, t: int) -> None:
        rules, exits, move = self._rules, self._exits, self.move[t]
        for room, here in self.at[t].items():
            onward = [self.is_at(t + 1, exits[room].get(side)) for side in SIDES]
            for side, there in zip(SIDES, onward, strict=True):
                rules.clause(there, when=[here, move[side]])
            rules.clause(*onward, self.over[t], when=[here])
            for other in dict.fromkeys(exits[room].values()):
                ways = [move[side] for side in SIDES if exits[room].get(side) == other]
                rules.clause(*ways, when=[here, self.at[t + 1][other]])
        for room, there in self.at[t + 1].items():
            origins = [self.is_at(t, exits[room].get(OPPOSITE[side])) for side in SIDES]
            for side, here in zip(SIDES, origins, strict=True):
                rules.clause(here, when=[there, move[side]])
            rules.clause(*origins, when=[there])

    def is_at(self, t: int, room: int | None) -> int:
        return FALSE if room is None else self.at[t].get(room, FALSE)

    def ends_when(self, goal: Iterable[list[int]]) -> None:
        for over, conditions in zip(self.over, goal, strict=True):
            for condition in conditions:
                self._rules.clause(condition, when=[over])
            self._rules.clause(over, when=conditions)

    def finish(self, document: Json, solution: Json) -> list[int]:
        self._rules.clues = [self.move[clue["move"]][clue["dir"]] for clue in document.get("clues", ())]
        moves = solution["moves"]
        return [self.move[t][side] for t, side in enumerate(moves)] + self._endings[len(moves) :]


def _numbers(document: Json, rooms: Iterable[int | list[int]]) -> list[int]:
    return [each if isinstance(each, int) else each[0] * document["grid"]["cols"] + each[1] for each in rooms]


def simon(rules: Rules, document: Json, solution: Json) -> list[int]:
    colours, sequence = ("".join(document[field].split()) for field in ("colours", "sequence"))
    (start,) = _numbers(document, [document["start"]])
    plan = _Plan(rules, exits_of(document), start, len(sequence), may_end=False)
    for colour, moment in zip(sequence, plan.at[1:], strict=True):
        for room, there in moment.items():
            if colours[room] != colour:
                rules.clause(-there)
    visits = defaultdict(list)
    for moment in () if document.get("revisit", True) else plan.at:
        for room, there in moment.items():
            visits[room].append(there)
    for times in visits.values():
        if len(times) > 1:
            rules.at_most(1, times)
    return plan.finish(document, solution)


def snake(rules: Rules, document: Json, solution: Json) -> list[int]:
    exits, body = exits_of(document), _numbers(document, document["body"])
    apples = sorted(_numbers(document, document["apples"]))
    plan = _Plan(rules, exits, body[0], document["moves"], may_end=True)
    eaten = [dict.fromkeys(apples, FALSE)]
    for t in range(1, plan.steps + 1):
        eaten.append({apple: rules.new() for apple in apples})
        for apple, now in eaten[t].items():
            rules.clause(now, when=[eaten[t - 1][apple]])
            rules.clause(now, when=[plan.is_at(t, apple)])
            rules.clause(eaten[t - 1][apple], plan.is_at(t, apple), when=[now])

    lengths = [{len(body): TRUE}]  # at each time: the snake is at least this long
    for t in range(1, plan.steps):
        feeds = rules.any_of([rules.all_of([eaten[t][apple], -eaten[t - 1][apple]]) for apple in apples])
        lengths.append({len(body): TRUE})
        for length in range(len(body) + 1, len(body) + min(t, len(apples)) + 1):
            was, nearly = lengths[t - 1].get(length, FALSE), lengths[t - 1][length - 1]
            now = lengths[t][length] = rules.new()
            rules.clause(now, when=[was])
            rules.clause(now, when=[nearly, feeds])
            rules.clause(nearly, when=[now])
            rules.clause(was, feeds, when=[now])

    def keep_out(t: int, segment: int, from_length: int) -> None:
        long_enough = lengths[t].get(max(from_length, len(body)))
        if long_enough is not None:
            for room, occupied in (
                plan.at[t - segment] if segment <= t else {body[segment - t]: TRUE}
            ).items():
                if room in plan.at[t + 1]:
                    rules.clause(-plan.at[t + 1][room], when=[occupied, long_enough])

    for t in range(plan.steps):
        keep_out(t, 1, 2)
    for t in range(plan.steps):
        for segment in (0, *range(2, max(lengths[t]) - 1)):
            keep_out(t, segment, segment + 2)
    plan.ends_when(list(moment.values()) for moment in eaten)
    for apple in apples:  # an apple that is left must be within reach
        rules.watch(0)
        distance = distances([apple], lambda room: exits[room].values())
        for t, moment in enumerate(plan.at):
            for room, there in moment.items():
                if room not in distance or t + distance[room] > plan.steps:
                    rules.clause(eaten[t][apple], when=[there])
    return plan.finish(document, solution)


def sokoban(rules: Rules, document: Json, solution: Json) -> list[int]:
    if "level" in document:
        document = document | _fields_of(document["level"])
    exits, (player,) = exits_of(document), _numbers(document, [document["player"]])
    placed, goals = (sorted(_numbers(document, document[field])) for field in ("boxes", "goals"))
    plan = _Plan(rules, exits, player, document["moves"], may_end=True)
    boxes = [dict.fromkeys(placed, TRUE)]
    for t in range(plan.steps):
        boxes.append(_boxes_after(rules, exits, plan, t, boxes[t]))
    plan.ends_when([now.get(goal, FALSE) for goal in goals] for now in boxes)
    pushes = distances(
        goals, lambda room: [a for side, a in exits[room].items() if exits[a].get(side, room) != room]
    )
    for t, now in enumerate(boxes):  # every box must still be able to reach a goal
        for room, box in now.items():
            if room not in pushes or t + pushes[room] > plan.steps:
                rules.clause(-box)
    return plan.finish(document, solution)


def _fields_of(level: str) -> Json:
    lines = level.replace("\r\n", "\n").strip("\n").split("\n")
    cols = max(map(len, lines))

    def cells(signs: str) -> list[list[int]]:
        rows = enumerate(line.ljust(cols, "#") for line in lines)
        return [[row, col] for row, line in rows for col, sign in enumerate(line) if sign in signs]

    grid = {"rows": len(lines), "cols": cols, "walls": cells("#")}
    return {"grid": grid, "player": cells("@+")[0], "boxes": cells("$*"), "goals": cells(".*+")}


def _boxes_after(rules: Rules, exits: Exits, plan: _Plan, t: int, before: dict[int, int]) -> dict[int, int]:
    arrivals = defaultdict(list)
    for room, box in before.items():
        for side in SIDES:
            behind, beyond = exits[room].get(OPPOSITE[side]), exits[room].get(side)
            if behind not in plan.at[t]:
                continue
            pushing = [box, plan.at[t + 1][room], plan.move[t][side]]
            if beyond is None or beyond == behind:
                rules.clause(when=pushing)
                continue
            arrivals[beyond].append(push := rules.all_of(pushing))
            if beyond in before:
                rules.clause(-before[beyond], when=[push])
    boxes = {room: rules.new() for room in sorted({*before, *arrivals})}
    for room, box in boxes.items():
        was, entered = before.get(room, FALSE), plan.is_at(t + 1, room)
        rules.clause(-box, when=[entered])
        for push in arrivals[room]:
            rules.clause(box, when=[push])
        rules.clause(box, entered, when=[was])
        rules.clause(was, *arrivals[room], when=[box])
    return boxes
