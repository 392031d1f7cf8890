"""Rows, their targets, and the Markdown that shows them."""

import os
import platform
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from process import Unmeasured


@dataclass(frozen=True)
class Result:
    ours: str
    met: bool
    beside: str = ""
    ratio: str = ""


@dataclass(frozen=True)
class Row:
    work: str
    target: str
    measure: Callable[[], Result]


class Line(NamedTuple):
    work: str
    ours: str
    beside: str
    ratio: str
    target: str
    met: str


def fill(row: Row) -> Line:
    try:
        result = row.measure()
    except Unmeasured as reason:
        return Line(row.work, f"Not measured: {reason}", "", "", row.target, "**not measured**")
    return Line(row.work, result.ours, result.beside, result.ratio, row.target, "yes" if result.met else "**no**")


def markdown(lines: list[Line], quick: bool) -> str:
    heading = Line("Work", "Gridmoon", "Beside", "Ratio", "Target", "Met")
    cells = [[" ".join(cell.split()).replace("|", "\\|") for cell in line] for line in [heading, *lines]]
    rows = [f"| {' | '.join(line)} |" for line in cells]
    rows.insert(1, "|---" * len(heading) + "|")
    caveat = " The runs were shortened by `--quick`, so they do not test the targets." if quick else ""
    return "\n".join([*rows, "", f"Measured on {machine()}.{caveat}"])


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}, under Linux"


def number(value: float) -> str:
    """About three significant digits, with no exponent."""
    return f"{value:,.{0 if abs(value) >= 100 else 1 if abs(value) >= 10 else 2}f}"


def times(ratio: float) -> str:
    return f"{number(ratio)}×"


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9)):
        if abs(seconds) >= size:
            return f"{number(seconds / size)} {unit}"
    return "0 s"
