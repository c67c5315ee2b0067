#!/usr/bin/env python3
"""Puts the results of `mazeflood bench -o RESULTS.json` into docs/performance.md and its chart."""

import json
import math
import re
import sys
from pathlib import Path
from typing import NamedTuple

DOCS = Path(__file__).resolve().parents[1] / "docs"
SHOWN = re.compile(r"1 px|obstacles|MP, 70 px|circular|tiny|scan|photo|1 GP, one-bit PNG")
LINE, ONE, DOUBLING = 20, 420, 62  # pixels: a row's height, where 1x lies, and the length of a factor of two


class Row(NamedTuple):
    name: str
    opponent_ms: float
    ms: float
    megabytes: float

    @property
    def speedup(self) -> float:
        return self.opponent_ms / self.ms


def table(rows: list[Row]) -> str:
    lines = ["| input | opponent, ms | mazeflood, ms | speed-up | memory, MB |", "|---|--:|--:|--:|--:|"]
    for row in rows:
        times = (f"{ms:,.{int(ms < 20)}f}" for ms in (row.opponent_ms, row.ms))
        lines.append(f"| {row.name} | {' | '.join(times)} | {row.speedup:.2f}× | {row.megabytes:.0f} |")
    return "\n".join(lines) + "\n"


def chart(rows: list[Row]) -> str:
    height = LINE * (len(rows) + 2)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="820" height="{height}" font-family="sans-serif" font-size="12">']
    parts.append('<rect width="100%" height="100%" fill="white"/>')
    for x, label in ((ONE, "opponent"), (ONE + DOUBLING, "goal")):
        parts.append(f'<path d="M{x} {LINE}V{height - 8}" stroke="#999"/><text x="{x}" y="14" text-anchor="middle">{label}</text>')
    for number, row in enumerate(sorted(rows, key=lambda row: -row.speedup), 2):
        end, y = ONE + DOUBLING * math.log2(row.speedup), LINE * number
        parts.append(f'<text x="8" y="{y}">{row.name}</text>')
        parts.append(f'<path d="M{ONE} {y - 4}H{end:.0f}" stroke="{"#0072b2" if end > ONE else "#d55e00"}" stroke-width="13"/>')
        parts.append(f'<text x="{max(end, ONE) + 5:.0f}" y="{y}">{row.speedup:.1f}×</text>')
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    rows = []
    for measured in (table for file in sys.argv[1:] for table in json.loads(Path(file).read_text())["tables"]):
        for row in measured["rows"]:
            opponent, ours = row["cells"][:2]
            if SHOWN.search(row["workload"]):
                rows.append(Row(row["workload"], opponent["median_ms"], ours["median_ms"], ours["peak_bytes"] / 1e6))
    page = DOCS / "performance.md"
    page.write_text(re.sub(r"(^\|.*\n)+", table(rows), page.read_text(), count=1, flags=re.MULTILINE))
    (DOCS / "images/speed.svg").write_text(chart(rows))


if __name__ == "__main__":
    main()
