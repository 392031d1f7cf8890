"""The replays that tell each level's health after a save."""

from collections.abc import Iterator
from functools import partial

from bench import Bench
from process import ROOT, require
from table import Result, Row, duration

MOST_SECONDS = 1


def rows(bench: Bench) -> Iterator[Row]:
    yield Row("Loading the built-in game and replaying its solutions", f"≤ {MOST_SECONDS} s", partial(replay, bench))


def replay(bench: Bench) -> Result:
    """It times `check`, which does what the window does after the save of a mod that every level uses, and more."""
    cost, records = bench.measure("check", ROOT / "levels")
    solutions = sum(record.get("solutions", 0) for record in records)
    require(solutions, "no stored solution wins")
    return Result(f"{solutions} solutions in {duration(cost.seconds)}", cost.seconds <= MOST_SECONDS)
