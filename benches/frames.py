"""A key and its first frame, beside copying a frame. The timing is done by frames.rs."""

from collections.abc import Iterator
from functools import cache, partial

import boards
import install
from bench import Bench
from process import Json, run
from table import Result, Row, duration, times

MOST_COPIES, MOST_GROWTH = 4, 2
SMALL, LARGE, HUGE, AETERNUS = "19×11", "200×200", "1000×1000", "Aeternus, 200×200"
CASES = [
    (SMALL, "still", ""),
    (LARGE, "still", ""),
    (AETERNUS, "still", ", camera at rest"),
    (AETERNUS, "gliding", ", camera moving"),
    (AETERNUS, "whole", ", whole board"),
]


def rows(bench: Bench) -> Iterator[Row]:
    for board, camera, words in CASES:
        yield Row(f"A key and its first 1920×1080 frame: {board}{words}", f"≤ {MOST_COPIES}×",
                  partial(compare, bench, board, camera))
    yield Row(f"The same on {HUGE}", f"≤ {MOST_GROWTH}×", partial(growth, bench))


@cache
def measure(bench: Bench, board: str) -> dict[str, Json]:
    if board == AETERNUS:
        file = bench.collection("sokoban/Aeternus.slc")
    else:
        width, height = map(int, board.split("×"))
        file = bench.write("frames.toml", boards.level(boards.about_to_push(width, height), "sokoban"))
    command = "cargo bench --features frame-benchmark --bench frames".split()
    return {case["camera"]: case for case in run([*command, "--target-dir", install.TARGET, "--", file]).records}


def compare(bench: Bench, board: str, camera: str) -> Result:
    case = measure(bench, board)[camera]
    ratio = case["first"] / case["copy"]
    ours = f"{duration(case['first'])}; later frames {duration(case['frame'])}"
    return Result(ours, ratio <= MOST_COPIES, f"A copy: {duration(case['copy'])}", times(ratio))


def growth(bench: Bench) -> Result:
    large, huge = (measure(bench, board)["still"]["first"] for board in (LARGE, HUGE))
    return Result(duration(huge), huge <= MOST_GROWTH * large, f"{LARGE}: {duration(large)}", times(huge / large))
