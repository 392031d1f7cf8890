"""What the undo history costs."""

from collections.abc import Iterator
from functools import partial

import boards
from bench import Bench, Cost
from process import require
from table import Result, Row, duration, number, times

CORRIDOR = boards.level(boards.parse("#@  $ .#"), "sokoban")
MOST_BYTES = 64
# "The same", with room for noise.
MOST_SLOWDOWN = 1.25
SHALLOW, DEEP = 1_000, 1_000_000
# Undos in a row, before as many redos.
STRIDE = 500


def rows(bench: Bench) -> Iterator[Row]:
    yield Row("History of a plain move", f"≤ {MOST_BYTES} bytes", partial(size, bench))
    yield Row(f"An undo and a redo, {DEEP:,} moves deep", f"≤ {MOST_SLOWDOWN}×", partial(depth, bench))


def walk(bench: Bench, moves: int, then: str = "") -> Cost:
    """Makes plain moves, and then inputs that must leave their count as it is."""
    cost, report = bench.play(CORRIDOR, "rl" * (moves // 2) + then)
    require(report["moves"] == moves, f"{report['moves']:,} moves were kept, not {moves:,}")
    return cost


def size(bench: Bench) -> Result:
    few, many = (100_000, 1_000_000) if bench.quick else (1_000_000, 10_000_000)
    each = (walk(bench, many).peak_bytes - walk(bench, few).peak_bytes) / (many - few)
    return Result(f"{number(each)} bytes", each <= MOST_BYTES)


def depth(bench: Bench) -> Result:
    pairs = 2_000_000 if bench.quick else 8_000_000
    there_and_back = ("z" * STRIDE + "y" * STRIDE) * (pairs // STRIDE)
    shallow, deep = ((walk(bench, moves, there_and_back).seconds - walk(bench, moves).seconds) / pairs
                     for moves in (SHALLOW, DEEP))
    beside = f"{SHALLOW:,} deep: {duration(shallow)}"
    return Result(duration(deep), deep <= MOST_SLOWDOWN * shallow, beside, times(deep / shallow))
