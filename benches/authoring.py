"""The editor's strokes and the generator. Strokes are timed by strokes.rs."""

import random
import re
from collections.abc import Iterator
from functools import cache, partial
from statistics import median

import boards
import install
import process
from bench import Bench
from process import require
from table import Result, Row, duration, number, times

FRAME = 1 / 60
ROOM = "########\n#      #\n# $  . #\n#  @   #\n# $  . #\n#      #\n########\n"
MODS = ["ice", "pull", "portals", "conveyors", "crumble", "oneway", "multipush", "holes"]
COUNT, LEAST_MOVES, LEAST_RATIO = 5, 30, 10
STAND_INS = 20


def rows(bench: Bench) -> Iterator[Row]:
    large = boards.level(boards.unwinnable(50, 50), "sokoban")
    pack = "".join("[[level]]\n" + boards.level(board, "sokoban") for board, _ in boards.winnable(1000))
    for name, text in [("50×50", large), ("a pack of 1,000 levels", pack)]:
        yield Row(f"A stroke and its 1920×1080 frame, {name}", "≤ a frame, both", partial(strokes, bench, text))
    yield Row(f"`generate`, 60 s: {COUNT} levels of {LEAST_MOVES} moves or more", f"under {len(MODS)} mods",
              partial(lengths, bench))
    yield Row("Its candidates a second, over a fresh `solve`'s", f"≥ {LEAST_RATIO}× for all", partial(rates, bench))


def strokes(bench: Bench, text: str) -> Result:
    command = "cargo bench --features frame-benchmark --bench strokes".split()
    file = bench.write("strokes.toml", text)
    (record,) = process.run([*command, "--target-dir", install.TARGET, "--", file],
                            env=bench.environment(bench.scratch)).records
    stroke, tick = median(record["strokes"]), median(record["ticks"])
    return Result(f"{duration(stroke)}; its save: {duration(tick)}", max(stroke, tick) <= FRAME,
                  f"A frame at 60 Hz: {duration(FRAME)}", f"{times(stroke / FRAME)}, {times(tick / FRAME)}")


@cache
def generate(bench: Bench, mod: str) -> tuple[list[str], float]:
    """The levels made on one core, as TOML, and the candidates tried in a second."""
    room, out = bench.write("room.toml", boards.level(boards.parse(ROOM), "sokoban", mod)), bench.scratch / "out.toml"
    out.unlink(missing_ok=True)
    flags = ["--count", COUNT, "--moves", LEAST_MOVES, "--threads", 1, "--time", 3 if bench.quick else 60]
    output = process.run([bench.binary, "generate", room, "-o", out, *flags], bench.scratch,
                         bench.environment(bench.scratch), statuses=(0, 1))
    tried = re.findall(r"([\d,]+) candidates", output.text)
    require(tried, "`generate` did not count its candidates")
    levels = out.read_text().split("[[level]]")[1:] if out.exists() else []
    return levels, int(tried[0].replace(",", "")) / output.seconds


def lengths(bench: Bench) -> Result:
    pars = {mod: [int(par) for level in generate(bench, mod)[0] for par in re.findall(r"par = (\d+)", level)]
            for mod in MODS}
    met = [mod for mod in MODS if len(pars[mod]) == COUNT and min(pars[mod]) >= LEAST_MOVES]
    spans = ", ".join(f"`{mod}` {min(pars[mod])}–{max(pars[mod])}" for mod in met)
    return Result(f"{len(met)} of {len(MODS)}: {spans}", met == MODS)


def fresh_rate(bench: Bench, levels: list[str]) -> float:
    """Boards a second for a new process each. They are the results with a wall more or less, as candidates are."""
    chance, seconds = random.Random(boards.SEED), 0.0
    for level in chance.choices(levels, k=STAND_INS):
        head, rows, tail = level.split("'''")
        board = boards.parse(rows.lstrip("\n"))
        inner = [cell for cell in board if board[cell] in "# " and set(boards.neighbours(cell)) <= set(board)]
        cell = chance.choice(inner)
        board[cell] = " " if board[cell] == "#" else "#"
        file = bench.write("candidate.toml", f"[[level]]{head}'''\n{boards.draw(board)}'''{tail}")
        seconds += bench.solve(file, "--optimal", "moves", "--time", 5).seconds
    return STAND_INS / seconds


def rates(bench: Bench) -> Result:
    made = {mod: generate(bench, mod) for mod in MODS}
    require(all(levels for levels, _ in made.values()), "a mod gave no level to compare on")
    fresh = {mod: fresh_rate(bench, levels) for mod, (levels, _) in made.items()}
    ratio = {mod: made[mod][1] / fresh[mod] for mod in MODS}
    ours = ", ".join(f"`{mod}` {times(ratio[mod])}" for mod in sorted(MODS, key=ratio.__getitem__))
    return Result(ours, min(ratio.values()) >= LEAST_RATIO, f"Fresh: {number(median(fresh.values()))} a second",
                  f"median {times(median(ratio.values()))}")
