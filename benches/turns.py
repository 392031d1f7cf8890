"""Random turns a second, beside Griddly."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial

import boards
import install
from bench import Bench, Cost
from process import Json, require, run
from table import Result, Row, duration, number, times


@dataclass(frozen=True)
class Pace:
    """Only the inputs that moved something count, though the blocked ones take time too."""

    report: Json
    seconds: float

    @property
    def rate(self) -> float:
        return float(self.report["moves"] / self.seconds)

    def __str__(self) -> str:
        return f"{number(self.rate / 1e6)} million moves/s"


def rows(bench: Bench) -> Iterator[Row]:
    moves = boards.random_moves(500_000 if bench.quick else 5_000_000)
    small = boards.unwinnable(19, 11)
    classic = boards.level(small, "sokoban")

    @cache
    def ours(level: str) -> Pace:
        cost, report = bench.play(level, moves)
        return Pace(report, cost.seconds)

    @cache
    def griddly() -> Pace:
        files = bench.write("board.txt", boards.draw(small)), bench.write("moves.txt", moves)
        command = [install.griddly(), install.PEERS / "griddly_turns.py", *files]
        report = ours(classic).report
        things = sorted([it["kind"], it["x"], it["y"]] for it in report["things"] if it["kind"] != "goal")

        def sample() -> Cost:
            (end,) = run(command).records
            require(end["things"] == things, "Griddly and Gridmoon end in different positions")
            return Cost(end["seconds"])

        return Pace(report, bench.median(sample).seconds)

    def compare(level: str, least: float, to_griddly: bool = True) -> Result:
        pace = ours(level)
        name, other = ("Griddly", griddly()) if to_griddly else ("19×11", ours(classic))
        blocked = 1 - pace.report["moves"] / len(moves)
        start_up, _ = bench.play(level, "")
        figure = f"{pace} ({blocked:.0%} blocked; {duration(start_up.seconds)} start-up)"
        return Result(figure, pace.rate >= least * other.rate, f"{name}: {other}", times(pace.rate / other.rate))

    large = boards.level(boards.unwinnable(200, 200), "sokoban")
    ice = boards.level(boards.iced(small), "sokoban", "ice")
    tilt = boards.level(boards.tilted(small), "tilt")
    yield Row("Random Sokoban turns, 19×11", "≥ 10×", partial(compare, classic, 10))
    yield Row("The same on 200×200", "≥ 2/3", partial(compare, large, 2 / 3, to_griddly=False))
    yield Row("With ice on a third of the floor", "≥ 2×", partial(compare, ice, 2))
    yield Row("Tilt with 4 pieces", "≥ 2×", partial(compare, tilt, 2))
