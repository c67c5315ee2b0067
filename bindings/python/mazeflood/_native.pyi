from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, NoReturn, Protocol, Self, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

__all__ = [
    "EndpointsError",
    "Error",
    "Grid",
    "NoMazeError",
    "Solution",
    "UnsureError",
    "__version__",
    "_main",
    "distances",
    "find_path",
    "solve",
]
__version__: str

class _Image(Protocol):
    def getexif(self) -> Any: ...

_Path: TypeAlias = str | PathLike[str]
_Point: TypeAlias = Sequence[float] | NDArray[Any]
_Points: TypeAlias = Sequence[_Point] | NDArray[Any]
_Moves: TypeAlias = Literal[4, 8]
_Backend: TypeAlias = Literal["auto", "cpu", "gpu"]

class Error(ValueError): ...
class NoMazeError(Error): ...

class EndpointsError(Error):
    candidates: NDArray[np.int64]

class UnsureError(Error):
    doubts: NDArray[np.int64]
    guess: NDArray[np.float64]

@final
class Solution:
    @property
    def status(self) -> Literal["solved", "unsolvable"]: ...
    @property
    def steps(self) -> int | None: ...
    @property
    def cost(self) -> float | None: ...
    @property
    def cell_size(self) -> int: ...
    @property
    def start(self) -> tuple[int, int]: ...
    @property
    def finish(self) -> tuple[int, int]: ...
    @property
    def path(self) -> NDArray[np.int64]: ...
    @property
    def line(self) -> NDArray[np.float64]: ...
    @property
    def straight_line(self) -> NDArray[np.float64]: ...
    def in_metres(self, points: _Points) -> NDArray[np.float64]: ...
    def save(
        self,
        path: _Path,
        *,
        line: Literal["centred", "shortest", "straight"] = "centred",
        max_size: int | None = None,
        zoom: int | None = None,
        mm_per_pixel: float | None = None,
    ) -> None: ...
    def _repr_png_(self) -> bytes: ...

@final
class Grid:
    def __new__(cls, grid: ArrayLike) -> Self: ...
    @property
    def shape(self) -> tuple[int, int]: ...
    def find_path(
        self,
        start: _Point,
        finish: _Point | _Points,
        moves: _Moves = 4,
        *,
        cut_corners: bool = False,
        via: _Points | None = None,
        clearance: float = 0.0,
        nearest: bool = False,
        straight: bool = False,
        backend: _Backend = "auto",
    ) -> NDArray[np.int64] | None: ...
    def find_paths(
        self,
        starts: _Points,
        finishes: _Points,
        moves: _Moves = 4,
        *,
        cut_corners: bool = False,
        clearance: float = 0.0,
        nearest: bool = False,
        straight: bool = False,
    ) -> list[NDArray[np.int64] | None]: ...
    def distances(
        self, start: _Point, moves: _Moves = 4, *, cut_corners: bool = False, clearance: float = 0.0
    ) -> NDArray[np.float32]: ...

def solve(
    picture: _Path | bytes | _Image | NDArray[Any],
    start: _Point | None = None,
    finish: _Point | _Points | None = None,
    *,
    moves: _Moves = 4,
    cut_corners: bool = False,
    costs: bool = False,
    via: _Points | None = None,
    clearance: float = 0.0,
    nearest: bool = False,
    allow_unknown: bool = False,
    metres: bool = False,
    preset: Literal["auto", "exact", "paper"] = "auto",
    cell_size: int | None = None,
    invert: bool | None = None,
    crop: Sequence[int] | None = None,
    page: int = 1,
    backend: _Backend = "auto",
) -> Solution: ...
def find_path(
    grid: ArrayLike,
    start: _Point,
    finish: _Point | _Points,
    moves: _Moves = 4,
    *,
    cut_corners: bool = False,
    via: _Points | None = None,
    clearance: float = 0.0,
    nearest: bool = False,
    straight: bool = False,
    backend: _Backend = "auto",
) -> NDArray[np.int64] | None: ...
def distances(
    grid: ArrayLike, start: _Point, moves: _Moves = 4, *, cut_corners: bool = False, clearance: float = 0.0
) -> NDArray[np.float32]: ...
def _main(arguments: Sequence[str], program: _Path) -> NoReturn: ...
