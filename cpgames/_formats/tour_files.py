"""TSPLIB's `.tour` files. Vertex v is room v - 1."""

import re

from cpgames._base.errors import InputError
from cpgames._formats.dimacs import whole
from cpgames._formats.tsplib import looks_like_tsplib, read_tsplib
from cpgames._kinds.tour.document import TourDocument


def looks_like_tour(text: str) -> bool:
    mark = r"^[ \t]*(TOUR_SECTION|TYPE[ \t]*:[ \t]*TOUR)\b"
    return looks_like_tsplib(text) and re.search(mark, text, re.IGNORECASE | re.MULTILINE) is not None


def listed_rooms(text: str) -> list[int]:
    """The rooms of the file's one tour, in the order written."""
    file = read_tsplib(text, "TOUR", ("TOUR_SECTION",))
    if not file.sections:
        raise InputError("a tour file needs a TOUR_SECTION")
    file.refuse_cut_short("vertices")
    rooms, ended = [], False
    for line, vertex in file.sections["TOUR_SECTION"]:
        if vertex == -1:
            ended = True
        elif ended:
            raise InputError(f"line {line}: a second tour begins; give a file with one")
        elif vertex < 1:
            raise InputError(f"line {line}: there is no vertex {vertex}; they are numbered from 1")
        else:
            rooms.append(vertex - 1)
    if "DIMENSION" in file.header:
        line, size = file.header["DIMENSION"]
        if whole(size, line) not in (len(rooms), len(_without_return(rooms))):
            raise InputError(f"line {line}: DIMENSION is {size}, but the tour lists {len(rooms)} vertices")
    return rooms


def as_solution_spells(rooms: list[int], document: TourDocument) -> list[int]:
    """A closed tour is turned to its first room, and an undirected loop to its direction too."""
    if not document.closed or not rooms:
        return rooms
    rooms = _without_return(rooms)
    first = min(rooms) if document.start is None else document.start
    place = rooms.index(first) if first in rooms else 0
    head, *rest = rooms[place:] + rooms[:place]
    return [head, *(min(rest, rest[::-1]) if document.is_undirected_loop else rest)]


def _without_return(rooms: list[int]) -> list[int]:
    """Some programs write the first vertex again at the end."""
    return rooms[:-1] if len(rooms) > 1 and rooms[0] == rooms[-1] else rooms


def tour_text(rooms: list[int], name: str) -> str:
    header = [f"NAME : {' '.join(name.split())}", "TYPE : TOUR", f"DIMENSION : {len(rooms)}", "TOUR_SECTION"]
    return "\n".join([*header, *(str(room + 1) for room in rooms), "-1", "EOF", ""])
