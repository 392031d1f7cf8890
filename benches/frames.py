"""Drawing a frame, beside copying one. The timing is done by frames.rs."""

from collections.abc import Iterator
from functools import partial

import install
from bench import Bench
from process import Json, Unmeasured, require, run
from table import Result, Row, duration, times

MOST_COPIES = 4
TARGET = f"≤ {MOST_COPIES}×"


def rows(_: Bench) -> Iterator[Row]:
    command = "cargo bench --features frame-benchmark --bench frames".split()
    try:
        cases = run([*command, "--target-dir", install.TARGET]).records
        require(cases, "the frame benchmark printed no cases")
    except Unmeasured as reason:
        yield Row("Drawing a frame", TARGET, partial(fail, reason))
        return
    for case in cases:
        yield Row(f"Drawing a frame: {case['case']}", TARGET, partial(compare, case))


def fail(reason: Unmeasured) -> Result:
    raise reason


def compare(case: Json) -> Result:
    ratio = case["frame"] / case["copy"]
    return Result(duration(case["frame"]), ratio <= MOST_COPIES, f"A copy: {duration(case['copy'])}", times(ratio))
