"""Finds the route through a picture of a maze, or across a grid of costs.

`solve` takes pictures and files, and its points are (x, y).
`find_path`, `distances` and `Grid` take arrays, and their points are (row, column).
"""

from ._native import (
    EndpointsError,
    Error,
    Grid,
    NoMazeError,
    Solution,
    UnsureError,
    __version__,
    distances,
    find_path,
    solve,
)

__all__ = [
    "EndpointsError",
    "Error",
    "Grid",
    "NoMazeError",
    "Solution",
    "UnsureError",
    "__version__",
    "distances",
    "find_path",
    "solve",
]
