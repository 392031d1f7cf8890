"""The general search on published PuzzleScript games, beside a breadth-first search in PuzzleScript's engine."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from statistics import median, quantiles

import install
import process
from bench import Bench
from process import Unmeasured, require
from table import Result, Row, times

SECONDS, LEAST_SECONDS, LEAST_RATIO = 2, 0.1, 6


@dataclass(frozen=True)
class Search:
    """What PuzzleScript's engine made of a level."""

    game: Path
    level: int
    moves: int | None
    seconds: float


def rows(bench: Bench) -> Iterator[Row]:
    yield Row("Fewest moves in PuzzleScript games, median of the levels", f"≥ {LEAST_RATIO}×", partial(fewest, bench))
    yield Row(f"PuzzleScript levels not won in {SECONDS} s", "≤ half as many", partial(misses, bench))


def folder(bench: Bench, name: str) -> Path:
    if bench.data is None or not (bench.data / name).is_dir():
        raise Unmeasured(f"it needs `{name}` in the folder of `--data`")
    return bench.data / name


@cache
def searches(bench: Bench) -> list[Search]:
    """For each game that uses neither chance nor a clock, its first level that takes the peer some time."""
    found, checkout = [], folder(bench, "PuzzleScript")
    for game in sorted(folder(bench, "puzzlescript/games").iterdir())[::10 if bench.quick else 1]:
        command = ["node", install.PEERS / "puzzlescript.js", checkout, game, SECONDS]
        with process.one_core(), process.started(command) as peer:
            for result in map(json.loads, peer.stdout or []):
                if result["isFlawed"]:
                    break
                if result["seconds"] >= LEAST_SECONDS:
                    found.append(Search(game, result["level"], result["moves"], result["seconds"]))
                    break
    return found


def fewest(bench: Bench) -> Result:
    """Our time is that of the whole process, and the peer's that of its search alone."""
    ratios = []
    for search in searches(bench):
        if search.moves:
            output = bench.solve(search.game, "--level", search.level, "--optimal", "moves", "--time", 20)
            moves = output.records[0]["moves"]
            require(moves == search.moves, f"{search.game.name} takes {moves} moves here, and {search.moves} there")
            ratios.append(search.seconds / output.seconds)
    require(len(ratios) > 1, "the peer won too few levels")
    low, _, high = quantiles(ratios)
    figure = f"{len(ratios)} levels; the middle half from {times(low)} to {times(high)}"
    return Result(figure, median(ratios) >= LEAST_RATIO, "PuzzleScript", times(median(ratios)))


def misses(bench: Bench) -> Result:
    """The middle level of each of those games. Few have a known win, so all count that we do not prove unsolvable."""
    levels = ours = theirs = 0
    for game in dict.fromkeys(search.game for search in searches(bench)):
        level = (len(process.run([bench.binary, "list", game, "--json"]).records) + 1) // 2
        verdict = bench.solve(game, "--level", level, "--time", SECONDS).records[0]["verdict"]
        command = ["node", install.PEERS / "puzzlescript.js", folder(bench, "PuzzleScript"), game, SECONDS, level]
        with process.one_core():
            (peer,) = process.run(command).records
        if verdict == "unsolvable":
            require(not peer["moves"], f"the peer wins level {level} of {game.name}, which we call unsolvable")
        elif not peer["isFlawed"]:
            levels, ours, theirs = levels + 1, ours + (verdict != "solved"), theirs + (not peer["moves"])
    require(theirs, "the peer won every level")
    return Result(f"{ours} of {levels}", 2 * ours <= theirs, f"PuzzleScript: {theirs}", times(ours / theirs))
