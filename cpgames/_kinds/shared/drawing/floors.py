"""The floor plan for each form of map."""

from collections.abc import Collection

from cpgames._base.limits import check_limit
from cpgames._kinds.shared.drawing.floor import Floor
from cpgames._kinds.shared.drawing.graph_floor import GraphFloor
from cpgames._kinds.shared.drawing.grid_floor import GridFloor
from cpgames._kinds.shared.drawing.maze_floor import MazeFloor
from cpgames._kinds.shared.rooms import Grid, Maze, RoomMap


def floor_of(rooms: RoomMap, marked: Collection[frozenset[int]] = ()) -> Floor:
    """`marked` names the links that will carry a mark, for which a maze leaves space."""
    layout = rooms.layout
    if isinstance(layout, Grid):
        check_limit("drawn_rooms", layout.rows * layout.cols, "grid.rows x grid.cols")
        return GridFloor(layout, rooms)
    if isinstance(layout, Maze):
        check_limit("drawn_rooms", layout.rooms, "maze.rooms")
        return MazeFloor(layout, marked)
    check_limit("drawn_rooms", layout.nodes, "graph.nodes")
    check_limit("drawn_rooms", len(layout.edges) // 4, "a quarter of graph.edges")
    return GraphFloor(layout, rooms)
