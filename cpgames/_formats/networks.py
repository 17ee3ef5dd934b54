"""networkx graphs in and out, with their own node labels."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Self

from cpgames._base.errors import InputError
from cpgames._base.keywords import checked_keywords
from cpgames._interface.documents import Json, read_as_typed
from cpgames._interface.puzzle import AnyPuzzle
from cpgames._interface.solution import valid_solution
from cpgames._kinds.shared.rooms import RoomMap
from cpgames._kinds.tour.document import TourDocument
from cpgames._kinds.tour.puzzle import Tour
from cpgames._kinds.tour.rules import moves_of


class LabelledTour(Tour):
    """Room n is `labels[n]`. A label may be any object, so a document holds only the numbers."""

    def __init__(self, document: TourDocument, labels: Sequence[Hashable] | None = None) -> None:
        super().__init__(document)
        self.labels = tuple(self._map.rooms if labels is None else labels)

    def replace(self, **fields: Any) -> Self:
        changed = super().replace(**fields)
        return changed if "graph" in fields else type(self)(changed.document, self.labels)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.document, self.labels)


@checked_keywords
def from_networkx(
    graph: Any,
    *,
    start: Hashable | None = None,
    end: Hashable | None = None,
    locks: Iterable[Mapping[str, Any]] = (),
    clues: Iterable[Mapping[str, Any]] = (),
    **fields: Any,
) -> LabelledTour:
    """A tour of a `graph`, whose rooms are numbered in its order. The puzzle's `labels` lead back.

    `start`, `end`, `locks`, `clues` and other `fields` are a document's, with node labels for rooms. The edges of
    a directed graph lead one way.

    >>> import cpgames, networkx
    >>> cpgames.solve(cpgames.from_networkx(networkx.petersen_graph(), closed=True)).status
    'none'
    """
    if not hasattr(graph, "is_directed"):
        raise InputError(f"graph: expected a networkx graph, got {type(graph).__name__}")
    number = {label: room for room, label in enumerate(graph)}

    def room(label: Any, field: str) -> int:
        if label not in graph:
            raise InputError(f"{field}: {label!r} is not a node of the graph")
        return number[label]

    def numbered(table: Mapping[str, Any], field: str) -> Json:
        changed = {key: room(table[key], f"{field}.{key}") for key in ("room", "key") if key in table}
        link = {"link": [room(each, f"{field}.link") for each in table["link"]]} if "link" in table else {}
        return {**table, **changed, **link}

    document = {
        **fields,
        "graph": {
            "nodes": len(number),
            "edges": [[number[a], number[b]] for a, b in graph.edges()],
            "directed": graph.is_directed(),
        },
        **{
            field: room(label, field)
            for field, label in (("start", start), ("end", end))
            if label is not None
        },
        "locks": [numbered(lock, f"locks[{place}]") for place, lock in enumerate(locks)],
        "clues": [numbered(clue, f"clues[{place}]") for place, clue in enumerate(clues)],
    }
    return LabelledTour(read_as_typed(document, TourDocument), list(number))


@checked_keywords
def to_networkx(puzzle: AnyPuzzle, solution: Any = None) -> Any:
    """The map of a room `puzzle` as a graph, with the labels that it came in with, else room numbers.

    With a tour's `solution`, nodes have a `step`, edges say if they are `used`, and `graph.graph["tour"]` lists
    the nodes in order. A directed map gives a `DiGraph`.

    >>> import cpgames
    >>> list(cpgames.to_networkx(cpgames.from_dict({"puzzle": "tour", "grid": {"rows": 1, "cols": 3}})).edges)
    [(0, 1), (1, 2)]
    """
    import networkx

    rooms = getattr(puzzle, "_map", None)
    if not isinstance(rooms, RoomMap):
        raise InputError("puzzle: only a room game's map is a graph")
    label = dict(
        zip(rooms.rooms, puzzle.labels if isinstance(puzzle, LabelledTour) else rooms.rooms, strict=True)
    )
    graph = networkx.DiGraph() if rooms.directed else networkx.Graph()
    graph.add_nodes_from(label.values())
    graph.add_edges_from((label[a], label[b]) for a, others in rooms.onward.items() for b in others)
    if solution is None:
        return graph
    if not isinstance(puzzle, Tour):
        raise InputError("solution: only a tour's can be put on the graph")
    tour = valid_solution(puzzle, solution)["rooms"]
    graph.graph["tour"] = [label[room] for room in tour]
    networkx.set_node_attributes(graph, {label[room]: step for step, room in enumerate(tour)}, "step")
    networkx.set_edge_attributes(graph, False, "used")
    for a, b in moves_of(tour, puzzle.document.closed):
        graph.edges[label[a], label[b]]["used"] = True
    return graph
