"""Drawing a frame, beside copying one. The timing is done by frames.rs."""

from collections.abc import Iterator
from functools import cache, partial

import boards
import install
from bench import Bench
from process import Json, run
from table import Result, Row, duration, times

MOST_COPIES = 4
SMALL, LARGE = "19×11", "Aeternus, 200×200"
CASES = [
    (SMALL, "still", ""),
    (LARGE, "still", ", camera at rest"),
    (LARGE, "gliding", ", camera moving"),
    (LARGE, "whole", ", whole board"),
]


def rows(bench: Bench) -> Iterator[Row]:
    for board, camera, words in CASES:
        yield Row(f"1920×1080 frame in mid-animation: {board}{words}", f"≤ {MOST_COPIES}×",
                  partial(compare, bench, board, camera))


@cache
def measure(bench: Bench, board: str) -> list[Json]:
    small = bench.write("frames.toml", boards.level(boards.unwinnable(19, 11), "sokoban"))
    file = small if board == SMALL else bench.collection("sokoban/Aeternus.slc")
    command = "cargo bench --features frame-benchmark --bench frames".split()
    return run([*command, "--target-dir", install.TARGET, "--", file]).records


def compare(bench: Bench, board: str, camera: str) -> Result:
    (case,) = (case for case in measure(bench, board) if case["camera"] == camera)
    ratio = case["frame"] / case["copy"]
    ours = f"{duration(case['frame'])}; a move's first: {duration(case['first'])}"
    return Result(ours, ratio <= MOST_COPIES, f"A copy: {duration(case['copy'])}", times(ratio))
