"""`solve`, and the command."""

import io
import json
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import mazeflood

COMMAND = Path(sys.executable).with_name("mazeflood")


def run(*arguments):
    return subprocess.run([COMMAND, *arguments], capture_output=True, text=True, check=False)


@pytest.fixture(scope="module")
def photo(tmp_path_factory):
    path = tmp_path_factory.mktemp("photo") / "photo.png"
    assert run("generate", "--photo", "-o", path).returncode == 0
    return path


def test_every_form_of_a_photo_gives_the_commands_answer(photo):
    expected, image = json.loads(run("solve", photo, "--json").stdout), Image.open(photo)
    pixels, turned, exif = np.asarray(image), io.BytesIO(), Image.Exif()
    exif[0x0112] = 6
    image.rotate(90, expand=True).save(turned, "png", exif=exif)
    for picture in (
        photo,
        str(photo),
        photo.read_bytes(),
        image,
        pixels,
        np.asfortranarray(pixels),
        Image.open(turned),
    ):
        solution = mazeflood.solve(picture)
        assert (solution.status, solution.steps) == ("solved", expected["steps"])
        assert (solution.path.tolist(), solution.line.tolist()) == (expected["path"], expected["vector"])


def test_a_solution_is_saved_and_shown(photo, tmp_path):
    solution = mazeflood.solve(photo)
    solution.save(tmp_path / "small.jpg", max_size=300, line="straight")
    assert max(Image.open(tmp_path / "small.jpg").size) == 300
    assert max(Image.open(io.BytesIO(solution._repr_png_())).size) == 900
    assert f"solved in {solution.steps} steps" in repr(solution)
    with pytest.raises(mazeflood.Error, match="replace the input"):
        solution.save(photo)


def test_arrays_of_booleans_and_costs_take_x_and_y():
    assert mazeflood.solve(np.array([[1, 2, 4.5]]), (0, 0), (2, 0), costs=True).cost == 6.5
    shut = mazeflood.solve(np.array([[True, False, True]]), (0, 0), (2, 0))
    assert (shut.status, shut.steps, shut.path.shape, shut.line.shape) == ("unsolvable", None, (0, 2), (0, 2))


def test_a_ros_map_takes_and_gives_metres(tmp_path):
    pixels = np.full((20, 40), 254, np.uint8)
    pixels[:, 20] = 205
    Image.fromarray(pixels).save(tmp_path / "map.pgm")
    path = tmp_path / "map.yaml"
    path.write_text(
        "image: map.pgm\nresolution: 0.1\norigin: [-2, -1, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.2\n"
    )
    ends = [(-1.45, 0.45), (1.55, -0.25)]
    assert mazeflood.solve(path, *ends, metres=True).status == "unsolvable"
    solution = mazeflood.solve(path, *ends, metres=True, moves=8, clearance=0.3, allow_unknown=True)
    np.testing.assert_allclose(solution.in_metres(solution.straight_line), ends)
    with pytest.raises(mazeflood.Error, match="the start at 0.05,0.5 metres is a wall"):
        mazeflood.solve(path, (0.05, 0.5), ends[1], metres=True)


def test_errors_are_pythons(tmp_path):
    with pytest.raises(FileNotFoundError):
        mazeflood.solve(tmp_path / "missing.png")
    with pytest.raises(mazeflood.Error, match="not recognised"):
        mazeflood.solve(b"\0\1\2 no picture")
    with pytest.raises(TypeError, match="float64"):
        mazeflood.solve(np.zeros((9, 9)))
    with pytest.raises(mazeflood.EndpointsError) as raised:
        mazeflood.solve(b"#.#.#\n#...#\n#.###\n")
    assert raised.value.candidates.shape == (3, 2)


def test_the_command_keeps_its_exit_statuses(tmp_path):
    (tmp_path / "shut.txt").write_text("S#F\n")
    assert run("--version").stdout == f"mazeflood {mazeflood.__version__}\n"
    assert [run("solve", tmp_path / name, "--json").returncode for name in ("shut.txt", "none.txt")] == [1, 2]


def test_ctrl_c_ends_the_command(tmp_path):
    with subprocess.Popen([COMMAND, "solve", "-"], stdin=subprocess.PIPE, cwd=tmp_path) as command:
        # This is more than a pipe holds, so the command is reading when it returns.
        command.stdin.write(b"#" * 1_000_000)
        command.stdin.flush()
        command.send_signal(signal.SIGINT)
        assert command.wait(60) == -signal.SIGINT
