"""The maps of the room games: mazes that need not fit in a plane, grids, and graphs."""

from functools import cached_property

from cpgames._base.errors import InputError
from cpgames._base.limits import check_limit
from cpgames._interface.documents import Record
from cpgames._kinds.shared.geometry import OPPOSITE, SIDES, Cell, Positive, Side, ahead, check_on_board, spell


class Maze(Record, frozen=True):
    rooms: Positive
    doors: tuple[tuple[int, Side, int], ...] = ()


class Grid(Record, frozen=True):
    rows: Positive
    cols: Positive
    walls: tuple[Cell, ...] = ()
    wrap: bool = False


class Graph(Record, frozen=True):
    nodes: Positive
    edges: tuple[tuple[int, int], ...] = ()
    directed: bool = False


class RoomMap:
    """A checked map. `exits[room][side]` is the room behind that door; a graph's doors have no sides."""

    def __init__(self, **maps: Maze | Grid | Graph | None) -> None:
        """Takes each field that may hold the map, by name; exactly one must."""
        given = {field: layout for field, layout in maps.items() if layout is not None}
        if len(given) != 1:
            cause = "no map is given" if not given else f"{' and '.join(given)} are given together"
            raise InputError(f"{', '.join(maps)}: {cause}; give exactly one")
        (self.layout,) = given.values()
        self.directed = isinstance(self.layout, Graph) and self.layout.directed
        self.exits: dict[int, dict[Side, int]] = {}
        if isinstance(self.layout, Grid):
            self._read_grid(self.layout)
        elif isinstance(self.layout, Maze):
            self._read_maze(self.layout)
        else:
            self._read_graph(self.layout)
        self.rooms = list(self.exits)

    @cached_property
    def linked(self) -> dict[int, list[int]]:
        """The rooms that share a door with each room, in order. A self-door links a room to itself."""
        near = {room: set(exits.values()) for room, exits in self.exits.items()}
        for a, b in self.layout.edges if isinstance(self.layout, Graph) else ():
            near[a].add(b)
            near[b].add(a)
        return {room: sorted(others) for room, others in near.items()}

    @cached_property
    def onward(self) -> dict[int, list[int]]:
        """Those of the linked rooms that a door leads to. On an undirected map, that is all of them."""
        if not (isinstance(self.layout, Graph) and self.directed):
            return self.linked
        edges = set(self.layout.edges)
        return {a: [b for b in others if (a, b) in edges] for a, others in self.linked.items()}

    @cached_property
    def links(self) -> list[tuple[int, int]]:
        """Each link between two different rooms, as `link` spells it."""
        return [
            (a, b) for a, others in self.onward.items() for b in others if a < b or (self.directed and a > b)
        ]

    def link(self, a: int, b: int) -> tuple[int, int]:
        """The link that a move from `a` to `b` takes. If it leads both ways, its lower room comes first."""
        return (a, b) if self.directed or a <= b else (b, a)

    def moves_along(self, link: tuple[int, int]) -> list[tuple[int, int]]:
        return [link] if self.directed else [link, (link[1], link[0])]

    def name(self, room: int) -> str:
        return (
            f"cell {spell(divmod(room, self.layout.cols))}"
            if isinstance(self.layout, Grid)
            else f"room {room}"
        )

    def room(self, value: int | Cell, field: str) -> int:
        """The number of a room that is given by number or, on a grid, as `[row, col]`."""
        if not isinstance(value, int):
            if not isinstance(self.layout, Grid):
                raise InputError(f"{field}: only a grid's rooms can be written as [row, col]")
            check_on_board(value, self.layout.rows, self.layout.cols, field)
            value = value[0] * self.layout.cols + value[1]
        if value not in self.exits:
            last = (
                self.layout.rows * self.layout.cols - 1
                if isinstance(self.layout, Grid)
                else len(self.exits) - 1
            )
            cause = "it is a wall" if 0 <= value <= last else f"the numbers run from 0 to {last}"
            raise InputError(f"{field}: {value} is not a room; {cause}")
        return value

    def _read_maze(self, maze: Maze) -> None:
        check_limit("rooms", maze.rooms, "maze.rooms")
        self.exits = {room: {} for room in range(maze.rooms)}
        for number, (a, side, b) in enumerate(maze.doors):
            for room, its_side, other in ((a, side, b), (b, OPPOSITE[side], a)):
                if room not in self.exits or its_side in self.exits[room]:
                    self.room(room, field := f"maze.doors[{number}]")
                    raise InputError(f"{field}: side {its_side} of room {room} already has a door")
                self.exits[room][its_side] = other

    def _read_graph(self, graph: Graph) -> None:
        check_limit("rooms", graph.nodes, "graph.nodes")
        self.exits = {room: {} for room in range(graph.nodes)}
        for number, (a, b) in enumerate(graph.edges):
            if a not in self.exits or b not in self.exits:
                self.room(b if a in self.exits else a, f"graph.edges[{number}]")

    def _read_grid(self, grid: Grid) -> None:
        check_limit("rooms", grid.rows * grid.cols, "grid.rows x grid.cols")
        for number, wall in enumerate(grid.walls):
            check_on_board(wall, grid.rows, grid.cols, f"grid.walls[{number}]")
        walls = set(grid.walls)
        cells = ((row, col) for row in range(grid.rows) for col in range(grid.cols))
        numbers = {cell: room for room, cell in enumerate(cells) if cell not in walls}
        if not numbers:
            raise InputError("grid.walls: every cell is a wall, so there is no room")
        for cell, room in numbers.items():
            exits = self.exits[room] = {}
            for side in SIDES:
                row, col = ahead(cell, side)
                beyond = (row % grid.rows, col % grid.cols) if grid.wrap else (row, col)
                if beyond in numbers:
                    exits[side] = numbers[beyond]


def two_colours(rooms: RoomMap) -> tuple[list[int], list[int]] | None:
    """The two classes of a connected map of two or more rooms in which every link joins one to the other."""
    colour = {rooms.rooms[0]: False}
    pending = [rooms.rooms[0]]
    while pending:
        room = pending.pop()
        for other in rooms.linked[room]:
            if other not in colour:
                colour[other] = not colour[room]
                pending.append(other)
            elif other != room and colour[other] == colour[room]:
                return None
    if len(colour) < max(2, len(rooms.rooms)):
        return None
    return [room for room in rooms.rooms if colour[room]], [room for room in rooms.rooms if not colour[room]]
