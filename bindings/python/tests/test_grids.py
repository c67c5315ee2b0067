"""`find_path`, `distances` and `Grid`."""

import math
import multiprocessing
import signal
import threading
import time

import numpy as np
import pytest
from scipy.sparse import lil_array
from scipy.sparse.csgraph import dijkstra

import mazeflood

ROOM = np.array([[c == "." for c in row] for row in ["..#....", "..#.##.", ".....#.", "#####.."]])


def least_costs(costs, start, moves, cut_corners):
    is_open, (rows, columns) = np.isfinite(costs) & (costs > 0), costs.shape
    graph = lil_array((costs.size, costs.size))
    for y, x in np.argwhere(is_open):
        for v, u in np.argwhere(np.ones((3, 3))) + (y - 1, x - 1):
            length = math.hypot(v - y, u - x)
            if length and 0 <= v < rows and 0 <= u < columns and is_open[v, u]:
                fits = cut_corners or is_open[y, u] and is_open[v, x]
                if length == 1 or moves == 8 and fits:
                    graph[y * columns + x, v * columns + u] = length * float(costs[v, u])
    return dijkstra(graph, indices=start[0] * columns + start[1]).reshape(costs.shape)


@pytest.mark.parametrize(("moves", "cut_corners"), [(4, False), (8, False), (8, True)])
@pytest.mark.parametrize("seed", range(6))
def test_costs_are_those_of_scipys_dijkstra(seed, moves, cut_corners):
    random = np.random.default_rng(seed)
    costs = random.uniform(0.1, 9, (23, 37)) if seed % 3 else np.full((23, 37), 2.5)
    costs[random.random(costs.shape) < 0.25] = [0, np.inf, np.nan, -1][seed % 4]
    costs[2, 3] = costs[20, 35] = 2.5
    expected = least_costs(costs, (2, 3), moves, cut_corners)
    np.testing.assert_allclose(
        mazeflood.distances(costs, (2, 3), moves, cut_corners=cut_corners), expected, 1e-6
    )
    path, on_gpu = (
        mazeflood.find_path(costs, (2, 3), (20, 35), moves, cut_corners=cut_corners, backend=backend)
        for backend in ("cpu", "gpu")
    )
    cost = np.inf if path is None else np.hypot(*np.diff(path, axis=0).T) @ costs[tuple(path[1:].T)]
    assert cost == pytest.approx(expected[20, 35], 1e-6)
    assert np.array_equal(path, on_gpu)


def test_any_type_and_layout_gives_the_same_path():
    expected = mazeflood.find_path(ROOM, (0, 0), (3, 5))
    assert (expected.shape, expected[0].tolist(), expected[-1].tolist()) == ((15, 2), [0, 0], [3, 5])
    varied = ROOM * np.arange(100, 128).reshape(ROOM.shape)
    grids = [
        ROOM.tolist(),
        np.asfortranarray(ROOM),
        ROOM.repeat(2, 1)[:, ::2],
        np.ma.array(ROOM + 1, mask=~ROOM),
    ]
    grids += [
        grid.astype(kind) for grid in (ROOM, varied) for kind in ("u1", "i2", "i4", "i8", "f2", "f4", ">f8")
    ]
    for grid in grids:
        assert np.array_equal(mazeflood.find_path(grid, expected[0], (np.int8(3), 5.0)), expected)


def test_stops_clearance_and_the_straight_line():
    grid = mazeflood.Grid(ROOM)
    assert grid.find_path((0, 0), [(3, 5), (2, 4)])[-1].tolist() == [2, 4]
    assert len(grid.find_path((0, 0), (0, 0), via=[(2, 4)])) == 13
    assert grid.find_path((0, 0), (3, 0), nearest=True)[-1].tolist() == [2, 0]
    assert grid.find_path((0, 0), (3, 5), clearance=1) is None
    floor = np.ones((9, 30), bool)
    assert mazeflood.find_path(floor, (1, 2), (7, 25), straight=True).tolist() == [[1, 2], [7, 25]]
    paths = grid.find_paths([(0, 0), (3, 5)], np.array([(0, 1), (3, 5)]), 8)
    assert [path.tolist() for path in paths] == [[[0, 0], [0, 1]], [[3, 5]]]


@pytest.mark.parametrize(
    ("arguments", "kind", "words"),
    [
        ((ROOM, (0, 2), (0, 0)), mazeflood.Error, r"the start \(0, 2\) is a wall"),
        ((ROOM, (0, 0), (4, 1)), ValueError, r"\(4, 1\) is off the grid, whose shape is \(4, 7\)"),
        ((ROOM, (-1, 0), (0, 1)), ValueError, "off the grid"),
        ((ROOM, (0, 0), []), ValueError, "empty"),
        ((ROOM, (0, 0), (0, 1), 6), ValueError, "give 4 or 8"),
        ((ROOM[0], (0, 0), (0, 1)), ValueError, "shape"),
        ((ROOM[:0], (0, 0), (0, 1)), ValueError, "holds nothing"),
        ((ROOM.astype(complex), (0, 0), (0, 1)), TypeError, "complex"),
        ((ROOM, (0, 0), "end"), TypeError, "two numbers"),
    ],
)
def test_bad_arguments_are_named(arguments, kind, words):
    with pytest.raises(kind, match=words):
        mazeflood.find_path(*arguments)


def test_other_threads_run_and_ctrl_c_stops_the_work():
    grid = mazeflood.Grid(np.random.default_rng(0).uniform(1, 9, (1000, 1000)))

    def interrupt():
        time.sleep(0.1)
        signal.raise_signal(signal.SIGINT)

    # The work would take hours, and the other thread needs the GIL to end it.
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        grid.find_paths([(0, 0)] * 500_000, [(999, 999)] * 500_000)
    assert len(grid.find_path((0, 0), (0, 1))) == 2


def many_paths():
    return len(mazeflood.Grid(ROOM).find_paths([(0, 0)] * 99, [(3, 5)] * 99))


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_has_threads_of_its_own():
    assert many_paths() == 99
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(many_paths).get(60) == 99
