#!/usr/bin/env python3
"""Times the window from outside, at 1280x800 under Xvfb, by watching the screen's pixels.

Usage: scripts/measure-window.py PROGRAM PICTURE [OPTIONS OF view]

PICTURE needs endpoints that are found or given. Needs Xvfb and xdotool.
"""

import mmap
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

WIDTH, HEIGHT = 1280, 800
# Left, top, right and bottom of the parts of the window that are watched.
Region = tuple[int, int, int, int]
STEPS: Region = (990, 60, 1150, 82)
GENERATION: Region = (1000, 290, 1160, 302)
CANVAS_ROW: Region = (60, 400, 970, 402)
POLL_SECONDS = 0.002
PATIENCE_SECONDS = 60


class Window:
    """The program's window, and the screen that it is on."""

    def __init__(self, screen: mmap.mmap, process: int) -> None:
        self.screen = screen
        self.process = process
        self.id = xdotool("search --sync --name mazeflood")
        xdotool(f"windowfocus --sync {self.id}")

    def pixels(self, region: Region) -> bytes:
        left, top, right, bottom = region
        first = len(self.screen) - WIDTH * HEIGHT * 4
        rows = (first + y * WIDTH * 4 for y in range(top, bottom))
        return b"".join(self.screen[row + left * 4 : row + right * 4] for row in rows)

    def wait_for_title(self, *words: str) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not any(word in xdotool(f"getwindowname {self.id}") for word in words):
            if time.monotonic() > deadline:
                sys.exit(f"the title never showed any of {words}")
            time.sleep(0.02)

    def changes(self, region: Region, seconds: float, quiet: float) -> list[float]:
        """When the region changed, for `seconds` or until it has been still for `quiet`."""
        began, last = time.monotonic(), self.pixels(region)
        times: list[float] = []
        while (now := time.monotonic()) < min(began + seconds, (times or [began])[-1] + quiet):
            if (pixels := self.pixels(region)) != last:
                times.append(now)
                last = pixels
            time.sleep(POLL_SECONDS)
        return times

    def latency(self, actions: str) -> float | None:
        """From starting xdotool, which takes a few milliseconds, to the last change of the step count."""
        began = time.monotonic()
        with subprocess.Popen(["xdotool", *actions.split()]):
            times = self.changes(STEPS, 5, 0.6)
        return times[-1] - began if times else None

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process}/stat").read_text().rsplit(")", 1)[1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024


def xdotool(actions: str) -> str:
    command = ["xdotool", *actions.split()]
    return subprocess.check_output(command, text=True, timeout=PATIENCE_SECONDS).strip()


@contextmanager
def running(command: list[str]) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def rate(times: list[float]) -> str:
    if len(times) < 2:
        return "no frames"
    return f"{(len(times) - 1) / (times[-1] - times[0]):.0f} frames/s for {times[-1] - times[0]:.1f} s"


def spread(latencies: list[float | None]) -> str:
    taken = [seconds * 1000 for seconds in latencies if seconds is not None]
    if not taken:
        return "the route never changed"
    return f"median {statistics.median(taken):.0f} ms, worst {max(taken):.0f} ms, of {len(taken)}"


def measure(window: Window, began: float) -> None:
    window.wait_for_title("step", "No route")
    print(f"launch to route: {time.monotonic() - began:.2f} s")
    window.wait_for_title("Search")
    print(f"automaton: {rate(window.changes(GENERATION, 15, 1.5))}")

    xdotool("key 4 f")
    places = [(300 + 60 * index, 250 + 45 * index) for index in range(7)]
    print("moved endpoint:", spread([window.latency(f"mousemove {x} {y} click 1") for x, y in places]))
    xdotool("key e")
    strokes = [f"mousemove 250 {y} mousedown 1 mousemove {x} {y} mouseup 1" for x, y in places]
    print("stroke:", spread([window.latency(stroke) for stroke in strokes]))

    xdotool("key v plus plus mousemove 900 700 sleep 0.6 mousedown 3")
    pan = ["xdotool", *["mousemove_relative", "--", "-3", "-2", "sleep", "0.008"] * 250, "mouseup", "3"]
    with subprocess.Popen(pan):
        print(f"pan: {rate(window.changes(CANVAS_ROW, 10, 1))}")

    before = window.cpu_seconds()
    time.sleep(3)
    print(f"idle: {window.cpu_seconds() - before:.2f} s of CPU in 3 s")
    print(f"peak memory: {window.peak_megabytes():.0f} MB")


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        server = f"Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 {WIDTH}x{HEIGHT}x24 -fbdir".split()
        with running([*server, folder]) as display:
            assert display.stdout is not None
            os.environ["DISPLAY"] = f":{display.stdout.readline().strip()}"
            os.environ.pop("WAYLAND_DISPLAY", None)
            with open(Path(folder, "Xvfb_screen0"), "rb") as file:
                screen = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
            began = time.monotonic()
            with running([sys.argv[1], "view", *sys.argv[2:]]) as program:
                measure(Window(screen, program.pid), began)


if __name__ == "__main__":
    main()
