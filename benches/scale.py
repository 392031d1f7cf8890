"""How time and memory grow with ten times the input."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import boards
import desktop
from bench import Bench, Cost
from process import require
from table import Result, Row, duration, number, times

# Ten times, with room for noise and caches.
MOST_GROWTH = 12
LEAST_GAIN = 10
# It keeps something of each start in Lua, so each game needs its rules loaded afresh.
KEEPER = 'local player\non("start", function() player = find("player") end)\n'
TARGET = f"≤ {MOST_GROWTH}×"


def rows(bench: Bench) -> Iterator[Row]:
    levels, moves = (1_000, 1_000_000) if bench.quick else (10_000, 10_000_000)
    for work, cost in (("`list`", listing), ("`check`", checking)):
        yield Row(f"{work}, {levels:,} levels", f"≥ {LEAST_GAIN}× as fast", partial(gain, bench, cost, levels))
    for work, cost in (("`check`", checking), ("First frame", opening)):
        for suffix in (".xsb", ".toml"):
            yield Row(f"{work}, {levels:,} levels of `{suffix}`", TARGET,
                      partial(growth, partial(cost, bench, suffix), levels))
    yield Row(f"`run`, {moves:,} inputs", TARGET, partial(growth, partial(playing, bench), moves))


def gain(bench: Bench, cost: Callable[..., Cost], count: int) -> Result:
    once = cost(bench, ".xsb", count).seconds
    afresh = cost(bench, ".xsb", count, "--mod", bench.write("keeper.lua", KEEPER)).seconds
    beside = f"Rules loaded for each: {duration(afresh)}"
    return Result(duration(once), afresh >= LEAST_GAIN * once, beside, f"{times(afresh / once)} as fast")


def growth(cost: Callable[[int], Cost], size: int) -> Result:
    small, large = cost(size // 10), cost(size)
    ratios = large.seconds / small.seconds, large.peak_bytes / small.peak_bytes
    beside = f"{size // 10:,}: {show(small)}"
    return Result(show(large), max(ratios) <= MOST_GROWTH, beside, ", ".join(map(times, ratios)))


def show(cost: Cost) -> str:
    return f"{duration(cost.seconds)}, {number(cost.peak_bytes / 2**20)} MiB"


def pack(bench: Bench, suffix: str, count: int) -> Path:
    template = {
        ".xsb": "Level {0}\n{1}\nSolution\n{2}\n\n",
        ".toml": "[[level]]\ntitle = 'Level {0}'\nsolution = '{2}'\nmap = '''\n{1}'''\n\n",
    }[suffix]
    levels = enumerate(boards.winnable(count), 1)
    text = "".join(template.format(place, boards.draw(board), moves) for place, (board, moves) in levels)
    return bench.write(f"pack{suffix}", text)


def listing(bench: Bench, suffix: str, count: int, *flags: object) -> Cost:
    cost, levels = bench.measure("list", pack(bench, suffix, count), *flags)
    require(sum(not level["error"] for level in levels) == count, "not every level was listed as usable")
    return cost


def checking(bench: Bench, suffix: str, count: int, *flags: object) -> Cost:
    cost, levels = bench.measure("check", pack(bench, suffix, count), *flags)
    require(sum(level["solutions"] for level in levels) == count, "not every solution was replayed")
    return cost


def opening(bench: Bench, suffix: str, count: int) -> Cost:
    file = pack(bench, suffix, count)
    with desktop.display() as display:

        def sample() -> Cost:
            with desktop.window(bench, display, file, "software") as window:
                return Cost(window.wait("start") - window.launched, window.peak_bytes())

        return bench.median(sample)


def playing(bench: Bench, count: int) -> Cost:
    cost, _ = bench.play(boards.level(boards.unwinnable(19, 11), "sokoban"), boards.random_moves(count))
    return cost
