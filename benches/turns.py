"""Random turns a second, beside Griddly."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial

import boards
import install
from bench import Bench, Cost
from process import Json, require, run
from table import Result, Row, number, times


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
    count = 500_000 if bench.quick else 5_000_000
    small, steps = boards.unwinnable(19, 11), boards.random_moves(count)
    room, pushes = boards.herding(19, 11, count)

    @cache
    def ours(level: str, moves: str) -> Pace:
        cost, report = bench.play(level, moves)
        return Pace(report, cost.seconds)

    @cache
    def griddly(board: str, moves: str) -> Pace:
        files = bench.write("board.txt", board), bench.write("moves.txt", moves)
        command = [install.griddly(), install.PEERS / "griddly_turns.py", *files]
        report = ours(boards.level(boards.parse(board), "sokoban"), moves).report
        things = sorted([it["kind"], it["x"], it["y"]] for it in report["things"] if it["kind"] != "goal")

        def sample() -> Cost:
            (end,) = run(command).records
            require(end["things"] == things, "Griddly and Gridmoon end in different positions")
            return Cost(end["seconds"])

        return Pace(report, bench.median(sample).seconds)

    def compare(level: str, moves: str, least: float, peers_board: boards.Board | None) -> Result:
        pace = ours(level, moves)
        name, other = ("19×11", ours(classic, steps))
        if peers_board:
            name, other = "Griddly", griddly(boards.draw(peers_board), moves)
        made = pace.report["moves"]
        figure = f"{pace} ({pace.report['pushes'] / made:.0%} pushes; {1 - made / len(moves):.0%} of inputs blocked)"
        return Result(figure, pace.rate >= least * other.rate, f"{name}: {other}", times(pace.rate / other.rate))

    classic, large = boards.level(small, "sokoban"), boards.level(boards.unwinnable(200, 200), "sokoban")
    ice = boards.level(boards.iced(small), "sokoban", "ice")
    yield Row("Random Sokoban turns, 19×11", "≥ 30×", partial(compare, classic, steps, 30, small))
    yield Row("Turns of which a third push", "≥ 10×", partial(compare, boards.level(room, "sokoban"), pushes, 10, room))
    yield Row("Random turns on 200×200", "≥ 0.8", partial(compare, large, steps, 0.8, None))
    yield Row("Random turns with ice in Lua, beside Griddly without ice", "≥ 2×",
              partial(compare, ice, steps, 2, small))
