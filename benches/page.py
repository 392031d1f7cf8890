"""An exported page in Chromium, beside the same calls made natively by page.rs."""

import base64
import json
import random
import re
from collections.abc import Iterator
from functools import cache, partial
from statistics import median

import boards
import install
from bench import Bench
from process import ROOT, Json, require, run
from table import Result, Row, duration, times

LEAST_SHARE, MOST_WAIT = 1 / 3, 1.0
TURNS, KEYS = 200_000, 100
SIZE = {"width": 1920, "height": 1080, "scale": 1}


def rows(bench: Bench) -> Iterator[Row]:
    yield Row("Turns in a page, plain", "≥ 1/3", partial(turns, bench, "sokoban"))
    yield Row("Turns in a page, with a hook on every move", "≥ 1/3", partial(turns, bench, "sokoban counted"))
    yield Row("A key and its 1920×1080 frame in a page", "≥ 1/3", partial(frames, bench))
    yield Row("From opening a page to its first frame", f"≤ {duration(MOST_WAIT)}", partial(first_frame, bench))


@cache
def timed(bench: Bench, level: str, calls: str) -> tuple[Json, Json]:
    """The seconds of each call, in the page and natively."""
    bench.write("counted.lua", 'on("moved", function() vars.moves = (vars.moves or 0) + 1 end)')
    page, script = bench.scratch / "page.html", bench.write("calls.json", calls)
    run([bench.binary, "export", bench.write("page.toml", level), "-o", page])
    packed = re.findall(r'<script id="game"[^>]*>([^<]*)<', page.read_text())
    require(packed, "the page holds no game")
    archive = bench.scratch / "archive"
    archive.write_bytes(base64.b64decode(packed[0]))
    if not (ROOT / "web/node_modules").is_dir():
        run(["npm", "ci"], ROOT / "web")
    (in_page,) = run(["node", ROOT / "web/bench/time.js", page, script]).records
    command = "cargo bench --features frame-benchmark --bench page".split()
    (native,) = run([*command, "--target-dir", install.TARGET, "--", archive, script]).records
    return in_page, native


def compare(in_page: float, native: float) -> Result:
    share = native / in_page
    return Result(duration(in_page), share >= LEAST_SHARE, f"Natively: {duration(native)}", times(share))


def turns(bench: Bench, rules: str) -> Result:
    moves = boards.random_moves(TURNS)
    level = f'saved = "{moves}"\n' + boards.level(boards.unwinnable(19, 11), *rules.split())
    sides = timed(bench, level, json.dumps(["Verify"] * 5))
    require(all(side["last"][0]["ok"] for side in sides), "the level has a fault, so its moves were not all played")
    in_page, native = (median(side["seconds"]) / TURNS for side in sides)
    return compare(in_page, native)


def keys_and_frames(bench: Bench) -> tuple[Json, Json]:
    calls: list[object] = [{"Start": {"languages": [], "level": 1}}]
    for label in random.Random(1).choices(["Up", "Down", "Left", "Right"], k=KEYS):
        key = {"label": label, "ctrl": False, "shift": False}
        calls += [{"Tell": {"Key": key}}, {"Tell": "ReleaseKey"}, {"Draw": SIZE}]
    return timed(bench, boards.level(boards.unwinnable(19, 11), "sokoban"), json.dumps(calls))


def frames(bench: Bench) -> Result:
    in_page, native = (median(sum(side["seconds"][at:at + 3]) for at in range(1, 3 * KEYS, 3))
                       for side in keys_and_frames(bench))
    return compare(in_page, native)


def first_frame(bench: Bench) -> Result:
    seconds = keys_and_frames(bench)[0]["first"]
    return Result(duration(seconds), seconds <= MOST_WAIT)
