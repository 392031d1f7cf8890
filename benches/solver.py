"""The two searches on published collections."""

import csv
from collections.abc import Iterator
from functools import cache, partial

import boards
import install
from bench import Bench
from process import Output, one_core, require, run
from table import Result, Row, duration, number, times

MICROBAN = "sokoban/Microban_155.xsb"
XSOKOBAN = "sokoban/XSokoban_90.xsb"
LEAST_MICROBAN, LEAST_XSOKOBAN = 154, 20

# States a second of breadth-first search through PuzzleScript's engine on Microban. Quoted, not measured.
PUZZLESCRIPT = 18_000
MOST_BYTES = 64
# Any hook rules out the classic search, and this one never fires.
IDLE_HOOK = 'on("blocked", { by = "outside" }, function() end)\n'

LONGEST_RICOCHET, RICOCHET_SECONDS = 16, 60


def rows(bench: Bench) -> Iterator[Row]:
    seconds = 0.1 if bench.quick else 5
    yield Row(f"Classic search, Microban, {seconds} s a level", f"≥ {LEAST_MICROBAN} solved, in less time",
              partial(microban, bench, seconds))
    yield Row(f"Classic search, XSokoban, {seconds} s a level", f"≥ {LEAST_XSOKOBAN} solved",
              partial(xsokoban, bench, seconds))
    for work, ice, least in (("Microban", False, 30), ("Microban with ice", True, 10)):
        yield Row(f"General search, {work}", f"≥ {least}×", partial(speed, bench, ice, least))
        yield Row(f"Its memory, {work}", f"≤ {MOST_BYTES} bytes", partial(size, bench, ice))
    longest = 10 if bench.quick else LONGEST_RICOCHET
    yield Row(f"Ricochet, fewest moves, up to {longest}", f"all, ≤ {RICOCHET_SECONDS} s each",
              partial(ricochet, bench, longest))


def solved(output: Output) -> int:
    return sum(level["verdict"] == "solved" for level in output.records)


def tally(output: Output) -> str:
    return f"{solved(output)} of {len(output.records)} in {duration(output.seconds)}"


def microban(bench: Bench, seconds: float) -> Result:
    file = bench.collection(MICROBAN)
    command = [install.soukoban(), file, seconds]
    with one_core():
        peer = run(command)
    ours = bench.solve(file, "--time", seconds)
    require(len(ours.records) == len(peer.records), "soukoban and Gridmoon read different numbers of levels")
    met = solved(ours) >= LEAST_MICROBAN and ours.seconds < peer.seconds
    return Result(tally(ours), met, f"soukoban: {tally(peer)}", f"{times(peer.seconds / ours.seconds)} as fast")


def xsokoban(bench: Bench, seconds: float) -> Result:
    ours = bench.solve(bench.collection(XSOKOBAN), "--time", seconds)
    return Result(tally(ours), solved(ours) >= LEAST_XSOKOBAN)


@cache
def general(bench: Bench, ice: bool) -> Output:
    file = bench.collection(MICROBAN)
    if ice:
        levels = (boards.level(boards.iced(board), "sokoban", "ice") for board in boards.collection(file.read_text()))
        file = bench.write("iced.toml", "".join(f"[[level]]\n{level}" for level in levels))
    hook = [] if ice else ["--mod", bench.write("idle.lua", IDLE_HOOK)]
    return bench.solve(file, "--optimal", "moves", "--time", 0.1 if bench.quick else 1, *hook)


def total(output: Output, field: str) -> float:
    return float(sum(level[field] for level in output.records))


def speed(bench: Bench, ice: bool, least: float) -> Result:
    output = general(bench, ice)
    rate = total(output, "states") / output.seconds
    beside = f"PuzzleScript: {PUZZLESCRIPT:,} (quoted, not measured)"
    return Result(f"{round(rate, -3):,.0f} states/s", rate >= least * PUZZLESCRIPT, beside, times(rate / PUZZLESCRIPT))


def size(bench: Bench, ice: bool) -> Result:
    output = general(bench, ice)
    each = total(output, "bytes") / total(output, "states")
    return Result(f"{number(each)} bytes a state", each <= MOST_BYTES)


def ricochet(bench: Bench, longest: int) -> Result:
    optima = csv.DictReader(bench.collection("ricochet/optima.tsv").read_text().splitlines(), delimiter="\t")
    puzzles = {row["file"]: int(row["moves"]) for row in optima if int(row["moves"]) <= longest}
    require(puzzles, "ricochet/optima.tsv lists no such puzzle")
    found, slowest = 0, 0.0
    for name, fewest in puzzles.items():
        output = bench.solve(bench.collection(f"ricochet/{name}"), "--optimal", "moves", "--time", RICOCHET_SECONDS)
        found += output.records[0]["moves"] == fewest
        slowest = max(slowest, output.seconds)
    met = found == len(puzzles) and slowest <= RICOCHET_SECONDS
    return Result(f"{found} of {len(puzzles)}, the slowest in {duration(slowest)}", met)
