"""A floor plan: where the rooms lie, and the way through each door."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cpgames._base import svg
from cpgames._base.svg import INK, PAPER, Figure, Point
from cpgames._kinds.shared.drawing import parts
from cpgames._kinds.shared.drawing.parts import TRAIL

Move = tuple[int, str]
"""A room, and the label of one of its doors: the side or, in a graph, the number of the room beyond."""

ROOM = 46


class Way(NamedTuple):
    """A door as it is drawn, from one room to the other."""

    to: int
    strokes: Sequence[Sequence[Point]]
    """One line; or two stubs, where the door leaves the picture and comes back."""
    spot: Point
    """Where a mark on the door goes."""

    def reversed(self, origin: int) -> "Way":
        return Way(origin, [stroke[::-1] for stroke in self.strokes[::-1]], self.spot)


class Floor:
    """Rooms as boxes, with a line for each door. A subclass lays them out."""

    sided = True
    cols: int | None = None
    """Of a grid."""
    bend = 8
    """The radius of a door's corners."""
    trail_ends = (6, 0)
    """How far short of a way's end a trail's line stops, and its arrowhead."""

    def __init__(self, at: Mapping[int, Point]) -> None:
        self.at = at
        self.ways: dict[int, dict[str, Way]] = {room: {} for room in at}
        self.key: list[tuple[str, str]] = []
        """Symbols that need explaining, with what they mean."""
        self._ground: list[str] = []
        self._signs: list[str] = []

    def outline(self, way: Way) -> str:
        return "".join(parts.rounded(stroke, self.bend) for stroke in way.strokes)

    def through(self, room: int, label: str) -> Way:
        """A door's way, drawn on to the centres of its rooms."""
        way = self.ways[room][label]
        strokes = [list(stroke) for stroke in way.strokes]
        strokes[0].insert(0, self.at[room])
        strokes[-1].append(self.at[way.to])
        return way._replace(strokes=strokes)

    def label(self, a: int, b: int) -> str:
        """The plainest door from one room to another."""
        doors = {label: way for label, way in self.ways[a].items() if way.to == b}
        return min(doors, key=lambda label: (len(doors[label].strokes), len(doors[label].strokes[0])))

    def trail(self, moves: Sequence[Move]) -> str:
        lines, heads = [], []
        for room, label in dict.fromkeys(moves):
            way = self.ways[room][label]
            *earlier, (*lead, before, end) = way.strokes
            stop, tip = (parts.towards(end, before, distance) for distance in self.trail_ends)
            lines.append(self.outline(way._replace(strokes=[*earlier, [*lead, before, stop]])))
            heads.append(parts.arrowhead(tip, parts.bearing(before, end), 11, TRAIL))
        return svg.line("".join(lines), TRAIL, 5, stroke_linecap="round") + "".join(heads) if lines else ""

    def figure(
        self, contents: Mapping[int, str], coordinates: bool, trail: str = "", marks: str = ""
    ) -> Figure:
        """`contents` are drawn about the origin, and go in their rooms."""
        layers = [
            *self._ground,
            svg.group(trail, class_="trail"),
            *self._signs,
            *(svg.group(content, at=self.at[room]) for room, content in contents.items()),
            self._numbers(coordinates),
            marks,
        ]
        return self._framed("".join(layers), coordinates)

    def room(self) -> str:
        return svg.box(
            (0, 0), ROOM, ROOM, parts.FLOOR, rx=5 if self.sided else 9, stroke=INK, stroke_width=1.8
        )

    def _draw_door(self, way: Way) -> None:
        """The white edge makes a gap in whatever this door crosses."""
        outline = self.outline(way)
        self._ground.append(svg.line(outline, PAPER, 7) + svg.line(outline, parts.WALL, 2))

    def _draw_rooms(self) -> None:
        room = self.room()
        self._ground += [svg.group(room, at=at) for at in self.at.values()]

    def _numbers(self, coordinates: bool) -> str:
        """Without a grid, only its number names a room, so that is always shown."""
        return "".join(
            svg.text((x - 19.5, y - 14.5), room, min(11, 36 / len(str(room))), anchor="start")
            for room, (x, y) in self.at.items()
        )

    def _framed(self, body: str, coordinates: bool) -> Figure:
        points = [(x + reach, y + reach) for x, y in self.at.values() for reach in (-36, 36)]
        for way in (way for doors in self.ways.values() for way in doors.values()):
            ends = [way.spot, *(point for stroke in way.strokes for point in stroke)]
            points += [(x + reach, y + reach) for x, y in ends for reach in (-14, 14)]
        xs, ys = zip(*points, strict=True)
        return Figure(body, max(xs) - min(xs), max(ys) - min(ys), min(xs), min(ys))
