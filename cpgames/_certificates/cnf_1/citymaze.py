"""City Maze."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from cpgames._certificates.cnf_1.maps import OPPOSITE, SIDES, Cell, ahead, cell_of, cells_of
from cpgames._certificates.cnf_1.rules import FALSE, TRUE, Json, Rules

State = tuple[Cell, str]
"""A cell, and the heading with which it is entered."""
Face = tuple[str, str]
"""A colour, and the letters of an arrow."""
Arrow = tuple[Face, State]
Step = tuple[State, State, Arrow | None]

_BOARD: Json = {
    "rows": 6,
    "cols": 6,
    "curves": [{"at": [0, 0], "joins": ["ES"]}, {"at": [2, 3], "joins": ["NW", "ES"]}],
}
_PIECES = ("RF", "RF", "RRF", "RRF", "LLF", "LRF")
_QUARTER_TURNS = {"F": 0, "R": 1, "L": 3}


class _City:
    def __init__(self, document: Json) -> None:
        board = document.get("board", _BOARD)
        self.open = cells_of(board["rows"], board["cols"], board.get("blocked", ()))
        self.curves = {
            cell_of(curve["at"]): {OPPOSITE[a]: b for pair in curve["joins"] for a, b in (pair, pair[::-1])}
            for curve in board.get("curves", ())
        }
        self.pieces = [_faces_of(piece) for piece in document.get("pieces", _PIECES)]
        self.routes: Json = {colour: document[colour] for colour in ("red", "blue") if colour in document}
        self.free = self.open - self.curves.keys()
        for route in self.routes.values():
            start = cell_of(route["start"])
            self.free -= {start, ahead(start, route["heading"]), *map(cell_of, route["destinations"])}

    def steps_from(self, state: State, faces: list[Face]) -> Iterator[tuple[State, Arrow | None]]:
        cell, heading = state
        way_out = self.curves[cell].get(heading) if cell in self.curves else heading
        if way_out is not None:
            yield (ahead(cell, way_out), way_out), None
        for face in faces:
            cells, after = _ride((face, state))
            if self.free.issuperset(cells):
                yield after, (face, state)


def state(rules: Rules, document: Json, solution: Json) -> Iterable[int]:
    city = _City(document)
    laid: dict[Arrow, int] = {}
    for colour in city.routes:
        laid |= _route(rules, city, colour)
    covering, showing = defaultdict(list), defaultdict(list)
    for arrow, variable in laid.items():
        showing[arrow[0]].append(variable)
        for cell in _ride(arrow)[0]:
            covering[cell].append(variable)
    for variables in covering.values():
        rules.at_most(1, variables)
    _stock(rules, city, showing)
    rules.clues = [laid.get(_arrow_of(clue), FALSE) for clue in document.get("clues", ())]
    return [laid[_arrow_of(arrow)] for arrow in solution["arrows"]]


def _faces_of(piece: str | dict[str, str]) -> set[Face]:
    if isinstance(piece, str):
        return {("red", piece), ("blue", piece.translate(str.maketrans("LR", "RL")))}
    return set(piece.items())


def _arrow_of(spelt: Json) -> Arrow:
    return (spelt["colour"], spelt["face"]), (cell_of(spelt["at"]), spelt["heading"])


def _ride(arrow: Arrow) -> tuple[list[Cell], State]:
    """The cells that it covers, and the state in which its rider leaves it."""
    (_, letters), (cell, heading) = arrow
    cells = []
    for letter in letters:
        cells.append(cell)
        heading = SIDES[(SIDES.index(heading) + _QUARTER_TURNS[letter]) % 4]
        cell = ahead(cell, heading)
    return cells, (cell, heading)


def _route(rules: Rules, city: _City, colour: str) -> dict[Arrow, int]:
    route = city.routes[colour]
    start, goals = (cell_of(route["start"]), route["heading"]), list(map(cell_of, route["destinations"]))
    steps = _useful_steps(rules, city, colour, start, goals)
    states = list(dict.fromkeys([start, *(there for _, there, _ in steps)]))
    node, finish = {each: number for number, each in enumerate(states, 1)}, len(states) + 1
    enters = {each: rules.new() for each in states[1:]}
    laid, arcs = {}, []
    for here, there, arrow in steps:
        arcs.append((node[here], node[there], rules.new() if arrow is None else rules.answer()))
        if arrow is not None:
            laid[arrow] = arcs[-1][2]
    for goal in goals:
        arrivals = [(goal, heading) for heading in SIDES if (goal, heading) in enters]
        rules.clause(*(enters[each] for each in arrivals))
        for arrival in arrivals:
            arcs.append((node[arrival], finish, ends := rules.new()))
            rules.at_most(0, [enters[other] for other in arrivals if other != arrival], when=[ends])
    rules.path([TRUE, TRUE, *enters.values(), TRUE], arcs, node[start], finish)
    return laid


def _useful_steps(rules: Rules, city: _City, colour: str, start: State, goals: list[Cell]) -> list[Step]:
    """Those that lie on some way from the start to a destination."""
    faces = sorted({face for piece in city.pieces for face in piece if face[0] == colour})
    steps: list[Step] = []
    sources = defaultdict(list)
    reached, queue = {start}, [start]
    for here in queue:
        rules.watch(len(steps))
        for there, arrow in () if goals == [here[0]] else city.steps_from(here, faces):
            if there[0] in city.open and there not in (here, start):
                steps.append((here, there, arrow))
                sources[there].append(here)
                if there not in reached:
                    reached.add(there)
                    queue.append(there)
    queue = [each for each in queue if each[0] in goals]
    useful = set(queue)
    for there in queue:
        queue += (fresh := set(sources[there]) - useful)
        useful |= fresh
    return [step for step in steps if step[1] in useful]


def _stock(rules: Rules, city: _City, showing: dict[Face, list[int]]) -> None:
    """Each piece is laid at most once."""
    stock = Counter(tuple(sorted(face for face in piece if face in showing)) for piece in city.pieces)
    sorts_showing = Counter(face for faces in stock for face in faces)
    suppliers = defaultdict(list)
    for faces, copies in stock.items():
        if all(sorts_showing[face] == 1 for face in faces):
            rules.at_most(copies, [variable for face in faces for variable in showing[face]])
            continue
        for _ in range(copies):
            up = {face: rules.new() for face in faces}
            rules.at_most(1, up.values())
            for face, variable in up.items():
                suppliers[face].append(variable)
    for face, pieces in suppliers.items():
        weights = [1] * len(showing[face]) + [-1] * len(pieces)
        rules.add("linear", literals=showing[face] + pieces, weights=weights, high=0)
