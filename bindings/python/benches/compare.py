"""Times `mazeflood.find_path` beside dijkstra3d and pyastar2d, conversions included.

    python bindings/python/benches/compare.py [--runs N] [WORD ...]

It prints the best of N interleaved runs for each grid whose name holds every WORD. An opponent counts only where
no other finds a cheaper path, and the table says if its path is still dearer than ours. Both opponents cut corners, so with 8 moves we do too.
"""

import argparse
import math
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Literal

import dijkstra3d
import numpy as np
import pyastar2d
from numpy.typing import NDArray

import mazeflood

Array = NDArray[Any]
Cell = tuple[int, int]
Moves = Literal[4, 8]
# The opponents add in single precision.
TOLERANCE = 1e-4


def maze(side: int, corridor: int, loops: float = 0.0) -> Array:
    """A depth-first maze with walls one cell thick, and this share of its inner walls knocked out."""
    rooms, random = (side - 1) // (corridor + 1), np.random.default_rng(side)
    width = 2 * rooms + 3
    # The frame counts as visited.
    cells = np.ones((width, width), np.uint8)
    cells[1:-1, 1:-1] = 0
    carved, trail = bytearray(cells.tobytes()), [2 * width + 2]
    carved[trail[0]] = 1
    draws = iter(random.integers(0, 12, rooms * rooms).tolist())
    while trail:
        here = trail[-1]
        if ways := [way for way in (-width, -1, 1, width) if not carved[here + 2 * way]]:
            way = ways[next(draws) % len(ways)]
            carved[here + way] = carved[here + 2 * way] = 1
            trail.append(here + 2 * way)
        else:
            trail.pop()
    thin = np.frombuffer(carved, bool).reshape(width, width)[1:-1, 1:-1].copy()
    thin[1:-1:2, 2:-1:2] |= random.random((rooms, rooms - 1)) < loops
    widths = np.resize([1, corridor], width - 2)
    return thin.repeat(widths, 0).repeat(widths, 1)


def smooth(side: int) -> Array:
    """Hills from 1 to 10, of several sizes."""
    random, along = np.random.default_rng(side), np.linspace(0, 1, side)
    waves = random.uniform(-30, 30, (12, 3))
    hills = np.sum(
        [np.sin(down * along[:, None] + across * along + phase) for down, across, phase in waves], 0
    )
    return np.asarray(1 + 9 * (hills - hills.min()) / np.ptp(hills), np.float32)


def noisy(side: int) -> Array:
    return np.random.default_rng(side).uniform(1, 10, (side, side)).astype(np.float32)


def obstacles(side: int) -> Array:
    grid = np.random.default_rng(side).random((side, side)) > 0.2
    grid[:3, :3] = grid[-3:, -3:] = True
    return grid


GRIDS: dict[str, Callable[[], Array]] = {
    "16 MP maze": lambda: maze(4001, 1),
    "16 MP maze with loops": lambda: maze(4001, 1, 0.02),
    "16 MP maze, corridors of 7": lambda: maze(4001, 7),
    "4 MP smooth costs": lambda: smooth(2000),
    "4 MP noisy costs": lambda: noisy(2000),
    "4 MP obstacles": lambda: obstacles(2000),
    "64×64 maze": lambda: maze(65, 1)[:64, :64].copy(),
    "64×64 smooth costs": lambda: smooth(64),
    "64×64 noisy costs": lambda: noisy(64),
    "64×64 obstacles": lambda: obstacles(64),
    "64×64 open": lambda: np.ones((64, 64), bool),
}


def contestants(
    grid: Array, start: Cell, finish: Cell, moves: Moves
) -> Iterator[tuple[str, Callable[[], Any]]]:
    yield "mazeflood", partial(mazeflood.find_path, grid, start, finish, moves, cut_corners=moves == 8)

    def weights() -> Array:
        return np.where(grid, np.float32(1), np.float32(np.inf)) if grid.dtype == bool else grid

    yield "pyastar2d", lambda: pyastar2d.astar_path(weights(), start, finish, allow_diagonal=moves == 8)

    # It wants columns first, and the transpose is that without a copy.
    def by_columns(search: Callable[..., Array], field: Callable[[], Array], **options: Any) -> Array:
        return search(field().T, start[::-1], finish[::-1], connectivity=moves, **options)[:, ::-1]

    lengths = {"anisotropy": (1, 1, 1)} if moves == 8 else {}
    if grid.dtype == bool:
        binary = partial(by_columns, dijkstra3d.binary_dijkstra, lambda: grid, euclidean_metric=moves == 8)
        yield "dijkstra3d binary", binary
    # With lengths, it cannot search both ways.
    both_ways = {} if lengths else {" both ways": {"bidirectional": True}}
    for name, options in {"": {}, " compass": {"compass": True}, **both_ways}.items():
        yield f"dijkstra3d{name}", partial(by_columns, dijkstra3d.dijkstra, weights, **options, **lengths)


def cost(grid: Array, path: Array) -> float:
    path = path.astype(np.int64)
    entered = grid[path[1:, 0], path[1:, 1]].astype(float)
    return float(np.hypot(*np.diff(path, axis=0).T) @ entered) if len(path) and entered.all() else math.inf


def row(name: str, grid: Array, moves: Moves, runs: int) -> str:
    start, finish = (1, 1), (len(grid) - 2, len(grid) - 2)
    finish = finish if grid[finish] else (finish[0] + 1, finish[1] + 1)
    calls = dict(contestants(grid, start, finish, moves))
    times, costs = {}, {}
    for who, call in calls.items():
        began = time.perf_counter()
        path = call()
        times[who], costs[who] = time.perf_counter() - began, cost(grid, path)
    assert costs["mazeflood"] <= min(costs.values()) * (1 + 1e-6), costs
    least = min(cost for who, cost in costs.items() if who != "mazeflood")
    fair = [who for who in calls if costs[who] <= least * (1 + TOLERANCE)]
    fastest = min(times[who] for who in fair[1:])
    for _ in range(runs - 1 if grid.size > 10_000 else 100 * runs):
        for who in (who for who in fair if who == "mazeflood" or times[who] < 3 * fastest):
            began = time.perf_counter()
            calls[who]()
            times[who] = min(times[who], time.perf_counter() - began)
    rival = min(fair[1:], key=times.__getitem__)
    theirs, ours = times[rival], times["mazeflood"]
    excess = costs[rival] / costs["mazeflood"] - 1
    rival += f", {excess:.2%} dearer" * (excess > TOLERANCE)
    return f"| {name} | {moves} | {rival} | {theirs * 1e3:.4g} | {ours * 1e3:.3g} | {theirs / ours:.1f}× |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    print(
        "| grid | moves | fastest at equal cost | its ms | mazeflood's ms | speed-up |\n|---|---|---|---|---|---|"
    )
    for name, make in GRIDS.items():
        if all(word in name for word in arguments.words):
            grid = make()
            print(row(name, grid, 4, arguments.runs), flush=True)
            print(row(name, grid, 8, arguments.runs), flush=True)


if __name__ == "__main__":
    main()
