"""What the undo history costs."""

import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import boards
import desktop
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
# They are slow enough for several saves to fall among them.
KEYS, KEY_PAUSE = ["Right", "Left", "z", "y"], 0.05
# Seconds for a window to fall idle, or to save.
SETTLE = 2


def rows(bench: Bench) -> Iterator[Row]:
    yield Row("History of a plain move", f"≤ {MOST_BYTES} bytes", partial(size, bench))
    yield Row(f"An undo and a redo, {DEEP:,} moves deep", f"≤ {MOST_SLOWDOWN}×", partial(depth, bench))
    yield Row(f"CPU time of a key in the window, {DEEP:,} moves deep", f"≤ {MOST_SLOWDOWN}×", partial(keys, bench))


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


def keys(bench: Bench) -> Result:
    shallow, deep = (key_cost(bench, moves) for moves in (SHALLOW, DEEP))
    beside = f"{SHALLOW:,} deep: {duration(shallow)}"
    return Result(duration(deep), deep <= MOST_SLOWDOWN * shallow, beside, times(deep / shallow))


def key_cost(bench: Bench, moves: int) -> float:
    """Of all threads, with the key's frames, advice and saves, in a window that has resumed so many moves."""
    home, rounds = Path(tempfile.mkdtemp(dir=bench.scratch)), 10 if bench.quick else 50
    (home / "levels").mkdir()
    file = home / "levels/level.toml"
    file.write_text(CORRIDOR)
    with desktop.display() as display:
        with desktop.window(bench, display, file, "software", home) as window, desktop.keyboard(display) as press:
            press("Right")
            window.wait("move")
            time.sleep(SETTLE)
        lengthen(home / "data/gridmoon/progress.sqlite", "rl" * (moves // 2))
        with desktop.window(bench, display, file, "software", home) as window, desktop.keyboard(display) as press:
            window.wait("start", moves=moves)
            time.sleep(SETTLE)
            before = window.cpu_seconds()
            for key in KEYS * rounds:
                press(key)
                window.wait({"z": "undo", "y": "redo"}.get(key, "move"))
                time.sleep(KEY_PAUSE)
            return (window.cpu_seconds() - before) / (len(KEYS) * rounds)


def lengthen(progress: Path, moves: str) -> None:
    """Replaces the one saved play's history. Keys would take hours."""
    with closing(sqlite3.connect(progress)) as database, database:
        update = "UPDATE play_edits SET added = ?"
        require(database.execute(update, [moves + "||"]).rowcount == 1, "the window did not save its play")
