"""Hamiltonian-cycle instances in TSPLIB's `.hcp` format, and DIMACS graphs, as loops. Vertex v is room v - 1."""

from collections.abc import Iterator

from cpgames._base.errors import InputError
from cpgames._base.limits import check_limit
from cpgames._formats.dimacs import numbered_words, whole
from cpgames._formats.tsplib import Numbers, read_tsplib
from cpgames._interface.documents import Json

Edge = tuple[int, int, int]
"""The number of its line, and its two vertices."""


def tsplib_document(text: str) -> Json:
    file = read_tsplib(text, "HCP", ("EDGE_DATA_SECTION", "FIXED_EDGES_SECTION"))
    if "DIMENSION" not in file.header or "EDGE_DATA_SECTION" not in file.sections:
        raise InputError("a TSPLIB file needs a DIMENSION and an EDGE_DATA_SECTION")
    line, size = file.header["DIMENSION"]
    by_lists = file.setting("EDGE_DATA_FORMAT", ("EDGE_LIST", "ADJ_LIST")) == "ADJ_LIST"
    file.refuse_cut_short("edges")
    edges = list(_tsplib_edges(file.sections["EDGE_DATA_SECTION"], by_lists))
    fixed = list(_tsplib_edges(file.sections.get("FIXED_EDGES_SECTION", []), by_lists=False))
    document = _loop(whole(size, line), line, edges, fixed)
    return {**document, "name": file.header["NAME"][1]} if "NAME" in file.header else document


def _tsplib_edges(numbers: Numbers, by_lists: bool) -> Iterator[Edge]:
    tail = None
    for place, (line, vertex) in enumerate(numbers):
        if tail is None and vertex == -1:
            if place + 1 < len(numbers):
                raise InputError(f"line {numbers[place + 1][0]}: edges follow the -1 that ends them")
        elif tail is None:
            tail = vertex
        elif by_lists and vertex == -1:
            tail = None
        else:
            yield line, tail, vertex
            tail = tail if by_lists else None
    if tail is not None:
        raise InputError(f"line {numbers[-1][0]}: the last edge is not whole")


def dimacs_graph_document(text: str) -> Json:
    lines = [(line, words) for line, words in numbered_words(text) if words[0][0] not in "cC"]
    (first, header), *rest = lines
    if len(header) != 4:
        raise InputError(f"line {first}: expected 'p edge VERTICES EDGES'")
    edges = []
    for line, words in rest:
        if len(words) != 3 or words[0].lower() != "e":
            raise InputError(f"line {line}: expected an edge, 'e A B'")
        edges.append((line, whole(words[1], line), whole(words[2], line)))
    # Some published files count each edge once and list it twice, and others the reverse.
    if (promised := whole(header[3], first)) not in (len(edges), 2 * len(edges), len(edges) / 2):
        raise InputError(f"line {first}: {promised} edges are promised, but {len(edges)} follow")
    return _loop(whole(header[2], first), first, edges, [])


def _loop(size: int, size_line: int, edges: list[Edge], fixed: list[Edge]) -> Json:
    check_limit("rooms", size, f"line {size_line}")
    if size < 1:
        raise InputError(f"line {size_line}: a graph needs at least one vertex")
    for line, *ends in edges + fixed:
        for vertex in ends:
            if not 1 <= vertex <= size:
                raise InputError(f"line {line}: vertex {vertex} is outside 1..{size}")
    links = {frozenset(ends) for _, *ends in edges} if fixed else set()
    for line, a, b in fixed:
        if frozenset((a, b)) not in links:
            raise InputError(f"line {line}: the fixed edge {a} {b} is not an edge of the graph")
    if size == 2:  # a loop may go and return by one door, but a Hamiltonian cycle uses no edge twice
        edges = fixed = []
    graph = {"nodes": size, "edges": [[a - 1, b - 1] for _, a, b in edges]}
    clues = [{"link": [a - 1, b - 1], "used": True} for _, a, b in fixed]
    return {"puzzle": "tour", "graph": graph, "closed": True} | ({"clues": clues} if clues else {})
