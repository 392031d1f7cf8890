"""A window under random keys, clicks, resizes and saves: it must live, stop growing, and keep the player's place."""

import os
import random
import shutil
import time
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import boards
import desktop
from bench import Bench
from process import Json, require, run
from table import Result, Row, number, times

MOST_GROWTH = 1.1
# Without the menu and the help, from which a click could quit.
KEYS = "Up Down Left Right".split() * 6 + "z y r h p b x c i l F1 F5 Home plus minus Return Page_Up Page_Down".split()
KEYS += ["ctrl+r", "ctrl+t"]
EDITOR_KEYS = KEYS + "ctrl+e ctrl+e numbersign dollar space ctrl+z ctrl+3 ctrl+5".split()
SIZES = [(1, 1), (2, 700), (900, 3), (320, 240), (640, 360), (1280, 720), (500, 780)]
# Seconds for the last change to be saved.
SAVED = 1


def rows(bench: Bench) -> Iterator[Row]:
    count = 300 if bench.quick else 3_000
    for backend in ("software", "gpu"):
        yield Row(f"Peak memory after {2 * count:,} random events, `{backend}`", f"≤ {MOST_GROWTH}×",
                  partial(playing, bench, backend, count))
    yield Row("The same with the editor, `software`", f"≤ {MOST_GROWTH}×", partial(editing, bench, count))


def pack(rng: random.Random) -> str:
    rules = rng.choice([["sokoban"], ["sokoban", "ice"], ["sokoban", "mine"]])
    return "".join(f"[[level]]\ntitle = '{width}'\n{boards.level(boards.unwinnable(width, 11), *rules)}\n"
                   for width in (19, 21))


def save(folder: Path, rng: random.Random, broken: bool) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "mine.lua").write_text("on('moved', error" if broken and rng.random() < 0.5 else "on('moved', print)")
    text = pack(rng)
    (folder / "pack.toml").write_text(text[:rng.randrange(len(text))] if broken else text)


def batter(display: str, folder: Path, rng: random.Random, keys: list[str], count: int) -> None:
    """The window is resized only between runs of keys and clicks, so that no click lands on its buttons."""
    env = {**os.environ, "DISPLAY": display}
    for _ in range(count // 10):
        width, height = rng.choice(SIZES)
        run(["xdotool", "search", "--name", "Gridmoon", "windowsize", width, height, "sleep", 0.02], env=env)
        command: list[object] = []
        for _ in range(8):
            if rng.random() < 0.25 and height >= 240:
                x, y = rng.randrange(width), rng.randrange(height // 2)
                command += ["mousemove", x, y, "click", "--delay", 0, rng.choice([1, 1, 3, 4, 5])]
            else:
                command += ["key", "--delay", 2, rng.choice(keys)]
        run(["xdotool", *command], env=env)
        if rng.random() < 0.1:
            shutil.rmtree(folder, ignore_errors=True)
        else:
            save(folder, rng, broken=rng.random() < 0.4)


def position(events: list[Json]) -> list[object]:
    shown = [event for event in events if "things" in event]
    require(shown, "the window has shown no level")
    return [shown[-1][key] for key in ("level", "moves", "things")]


def fresh(bench: Bench, name: str) -> tuple[Path, Path]:
    """A folder with a pack in it, and a home."""
    folder, home = bench.scratch / "soak" / name, bench.scratch / f"soak-{name}"
    save(folder, random.Random(1), broken=False)
    home.mkdir()
    return folder, home


def growth(window: desktop.Window, display: str, folder: Path, keys: list[str], count: int) -> Result:
    rng, peaks, seen = random.Random(1), [], Counter[str]()
    for half in ("first", "second"):
        batter(display, folder, rng, keys, count)
        peaks.append(window.peak_bytes())
        kinds = Counter(event["event"] for event in window.take_events())
        require(kinds["reload"] >= count // 100 and kinds.total() >= count // 20,
                f"too little happened in the {half} half: {kinds}")
        seen += kinds
    require(all(seen[kind] >= count // 100 for kind in ("move", "reload", "error")), f"too little happened: {seen}")
    early, late = peaks
    return Result(f"{number(late / 1e6)} MB", late <= MOST_GROWTH * early, f"Half way: {number(early / 1e6)} MB",
                  times(late / early))


def playing(bench: Bench, backend: str, count: int) -> Result:
    folder, home = fresh(bench, backend)
    with desktop.display() as display:
        with desktop.window(bench, display, folder / "pack.toml", backend, home) as window:
            with desktop.keyboard(display) as press:
                result = growth(window, display, folder, KEYS, count)
                save(folder, random.Random(1), broken=False)
                time.sleep(SAVED)
                for key in "Escape Escape z Up Right Down Left".split():
                    press(key)
                time.sleep(2 * SAVED)
                left = position(window.take_events())
        with desktop.window(bench, display, folder / "pack.toml", backend, home) as window:
            with desktop.keyboard(display):
                time.sleep(2 * SAVED)
                require(position(window.take_events()) == left, "a new window did not resume where the killed one was")
    return result


def editing(bench: Bench, count: int) -> Result:
    """The editor goes on in a copy when the file is gone, so there is no place to resume at."""
    folder, home = fresh(bench, "editor")
    with desktop.display() as display, desktop.window(bench, display, folder / "pack.toml", "software", home) as window:
        with desktop.keyboard(display):
            return growth(window, display, folder, EDITOR_KEYS, count)
