"""Turns under pattern rules, beside declared pushing."""

from collections.abc import Iterator
from functools import cache, partial

import boards
from bench import Bench
from process import Json, require
from table import Result, Row, number, times

PUSHING = """
extend("player", { without = "pushes" })
rule("[ > player | box ] -> [ > player | > box ]")
"""
# Half wait for the player to walk into a kind, and half for a box to reach one.
IDLE = """
for number = 1, 50 do
  kind("thing" .. number)
  rule(("[ > player | thing%d ] -> [ > player | > thing%d ]"):format(number, number))
  rule(("late [ box thing%d ] -> [ thing%d ]"):format(number, number))
end
"""
MATCHING = """
rule("late [ box | box | box | box | box | box ] -> cancel")
"""


def rows(bench: Bench) -> Iterator[Row]:
    count = 500_000 if bench.quick else 5_000_000
    small, large, steps = boards.unwinnable(19, 11), boards.unwinnable(200, 200), boards.random_moves(count)
    room, pushes = boards.herding(19, 11, count)

    @cache
    def play(board: str, mod: str, moves: str) -> tuple[float, Json]:
        bench.write("patterns.lua", mod)
        cost, report = bench.play(boards.level(boards.parse(board), "sokoban", "patterns.lua"), moves)
        return report["moves"] / cost.seconds, report

    def result(rate: float, name: str, other: float, least: float) -> Result:
        figure, beside = (f"{number(it / 1e6)} million moves/s" for it in (rate, other))
        return Result(figure, rate >= least * other, f"{name}: {beside}", times(rate / other))

    def beside_none(board: boards.Board, mod: str, moves: str) -> Result:
        (rate, report), (other, plain) = (play(boards.draw(board), it, moves) for it in (mod, ""))
        require(report["things"] == plain["things"], "the rules changed the play")
        return result(rate, "No rules", other, 0.5)

    def by_size() -> Result:
        rate, other = (play(boards.draw(board), PUSHING + MATCHING, steps)[0] for board in (large, small))
        return result(rate, "19×11", other, 2 / 3)

    yield Row("Pushing as a pattern, random turns", "≥ 0.5", partial(beside_none, small, PUSHING, steps))
    yield Row("Pushing as a pattern, a third push", "≥ 0.5", partial(beside_none, room, PUSHING, pushes))
    yield Row("A hundred rules that do not match", "≥ 0.5", partial(beside_none, small, IDLE, steps))
    yield Row("Pushing and a late rule on 200×200", "≥ 2/3", by_size)
