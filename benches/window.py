"""The window's latency after a save, and its cost when idle."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

import boards
import desktop
from bench import Bench
from table import Result, Row, duration

MOVES = 1_000
MOST_DELAY = 0.050
# Less than drawing one frame takes.
MOST_IDLE_CPU = 0.001
# Seconds for an animation to end, and for a window to fall idle.
PAUSE, SETTLE = 0.5, 7

# Right and Left slide the player to and fro. A save moves the wall at the bottom, out of the way.
BOARD = """\
##########
#@~~~ #  #
#  $   . #
#   {}   #
##########
"""
VERSIONS = [boards.level(boards.parse(BOARD.format(cells)), "sokoban", "ice") for cells in ("# ", " #")]


def rows(bench: Bench) -> Iterator[Row]:
    idle_seconds = 2 if bench.quick else 10
    for backend in ("software", "gpu"):
        yield Row(f"Save to frame, {MOVES:,} moves replayed, `{backend}`", f"≤ key + {MOST_DELAY * 1000:.0f} ms",
                  partial(latency, bench, backend))
        yield Row(f"CPU time of {idle_seconds} s idle, `{backend}`", f"≤ {MOST_IDLE_CPU * 1000:.0f} ms",
                  partial(idle, bench, backend, idle_seconds))


def level_file(bench: Bench) -> Path:
    # The window also watches the folder above its file's, and other programs write to the temporary one.
    (bench.scratch / "live").mkdir(exist_ok=True)
    return bench.write("live/level.toml", VERSIONS[0])


def latency(bench: Bench, backend: str) -> Result:
    file = level_file(bench)
    keys, saves = [], []
    with desktop.display() as display, desktop.window(bench, display, file, backend) as window:
        window.wait("verdict")
        with desktop.keyboard(display) as press:
            time.sleep(PAUSE)
            for _ in range(MOVES // 2):
                press("Right")
                press("Left")
            window.wait("move", moves=MOVES)
            for sample in range(1, 4 if bench.quick else 21):
                time.sleep(PAUSE)
                start = time.perf_counter()
                file.write_text(VERSIONS[sample % 2])
                saves.append(window.wait("reload", moves=MOVES) - start)
                time.sleep(PAUSE)
                start = time.perf_counter()
                press("Right")
                keys.append(window.wait("move", moves=MOVES + 1) - start)
                press("z")
                window.wait("undo", moves=MOVES)
    key, save = median(keys), median(saves)
    delay = save - key
    return Result(duration(save), delay <= MOST_DELAY, f"Key to frame: {duration(key)}", f"{delay * 1000:+.1f} ms")


def idle(bench: Bench, backend: str, seconds: float) -> Result:
    file = level_file(bench)
    with desktop.display() as display, desktop.window(bench, display, file, backend) as window:
        window.wait("verdict")
        time.sleep(SETTLE)
        before = window.cpu_seconds()
        time.sleep(seconds)
        used = window.cpu_seconds() - before
    return Result(duration(used), used <= MOST_IDLE_CPU)
