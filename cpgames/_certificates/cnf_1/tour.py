"""Tours."""

from collections.abc import Iterable

from cpgames._certificates.cnf_1.maps import distances, exits_of
from cpgames._certificates.cnf_1.rules import FALSE, TRUE, Json, Rules

Linked = dict[int, list[int]]
Moves = dict[tuple[int, int], int]


def state(rules: Rules, document: Json, solution: Json) -> Iterable[int]:
    linked = _linked(document)
    rooms, closed = list(linked), document.get("closed", False)
    start, end = document.get("start"), document.get("end")
    alone = closed and len(rooms) == 1
    doors = [(a, b) for a, others in linked.items() for b in others if a != b or alone]
    if directed := _is_directed(document):
        edges = {(a, b) for a, b in document["graph"].get("edges", ())}
        doors = [door for door in doors if door in edges]
    move = {door: rules.answer() for door in doors}

    first = 0 if closed else 1
    home = rooms[0] if start is None or not closed else start
    node = {room: number for number, room in enumerate(dict.fromkeys([home, *rooms]), first)}
    visited, arcs = [TRUE] * (first + len(rooms)), [(node[a], node[b], each) for (a, b), each in move.items()]
    ends = [None if room is None else node[room] for room in (start, end)]
    circuit = rules.circuit(visited, arcs) if closed else rules.path(visited, arcs, *ends)
    _colours_alternate(rules, document, linked, move)
    if closed and start is None and len(rooms) > 2 and not directed:  # a loop has one spelling
        near = [room for room in linked[home] if room != home]
        for place, second in enumerate(near):
            rules.clause(*(move[last, home] for last in near[place + 1 :]), when=[move[home, second]])
    if document.get("locks"):
        _keys_come_first(rules, document, rooms, move)

    marks: dict[tuple[int, int], int] = {}
    spelt_marks: list[tuple[int, int, int]] = []
    for clue in document.get("clues", ()):
        if "link" in clue:
            a, b = clue["link"]
            used = rules.any_of([move.get((a, b), FALSE), FALSE if directed else move.get((b, a), FALSE)])
            rules.clues.append(used if clue.get("used", True) else -used)
            continue
        if not marks:
            rules.add("positions", circuit=circuit, marks=spelt_marks)
        if (place_and_step := (node[clue["room"]], clue["step"] + first)) not in marks:
            marks[place_and_step] = rules.new()
            spelt_marks.append((*place_and_step, marks[place_and_step]))
        rules.clues.append(marks[place_and_step])

    walk = solution["rooms"]
    return [move[pair] for pair in zip(walk, walk[1:] + walk[:1] * closed, strict=False)]


def _is_directed(document: Json) -> bool:
    return bool(document.get("graph", {}).get("directed"))


def _linked(document: Json) -> Linked:
    if "graph" not in document:
        return {room: sorted(set(doors.values())) for room, doors in exits_of(document).items()}
    near: list[set[int]] = [set() for _ in range(document["graph"]["nodes"])]
    for a, b in document["graph"].get("edges", ()):
        near[a].add(b)
        near[b].add(a)
    return dict(enumerate(map(sorted, near)))


def _colours_alternate(rules: Rules, document: Json, linked: Linked, move: Moves) -> None:
    """On a connected map that is coloured like a chessboard."""
    depth = distances([next(iter(linked))], linked.__getitem__)
    if len(depth) < max(2, len(linked)) or any(a != b and depth[a] == depth[b] for a, b in move):
        return
    fewer, more = sorted(([room for room in linked if depth[room] % 2 == odd] for odd in (1, 0)), key=len)
    surplus = len(more) - len(fewer)
    if surplus > (0 if document.get("closed") else 1):
        rules.clause()
    elif surplus == 1:
        for room in fewer:
            rules.clause(*(move[room, other] for other in linked[room] if (room, other) in move))
            rules.clause(*(move[other, room] for other in linked[room] if (other, room) in move))
    elif "start" in document and "end" in document:
        rules.clause(TRUE if (document["start"] in more) != (document["end"] in more) else FALSE)


def _keys_come_first(rules: Rules, document: Json, rooms: list[int], move: Moves) -> None:
    closing = document.get("start") if document.get("closed") else None  # the move there holds every key
    before = [(a, b, taken) for (a, b), taken in move.items() if b != closing]
    for lock in document["locks"]:
        for a, b in [lock["link"]] if _is_directed(document) else (lock["link"], lock["link"][::-1]):
            if b not in (a, closing):
                opened = rules.new()
                rules.clause(opened, when=[move[a, b]])
                rules.clause(move[a, b], when=[opened])
                before.append((lock["key"], b, opened))
    node = {room: number for number, room in enumerate(rooms)}
    rules.order(len(rooms), [(node[a], node[b], literal) for a, b, literal in before])
