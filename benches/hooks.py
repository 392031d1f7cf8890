"""The general search under mods' hooks."""

from collections.abc import Iterator
from functools import cache, partial

import boards
from bench import Bench
from process import require
from solver import IDLE_HOOK, MICROBAN, solved, tally, total
from table import Result, Row, duration, times

EMPTY_HOOK = 'on("moved", { thing = "box" }, function() end)\n'
LEAST_SHARE, LEAST_MICROBAN = 0.25, 150

# The traditional start, whose fewest single steps are known.
HUARONG_DAO, FEWEST_STEPS, PLAIN_POSITIONS = "KAAL\nKAAL\nMBBN\nMcdN\nE..F\n", 116, 2_000_000

# Boards for `cars`, row by row, found by annealing. They take up to 46 slides, or have up to 33,000 positions.
CAR_PARKS = [
    "HHC.BB LLC.I. M.AAIE MFFFIE M..KJJ GG.KDD", "MMIIBC H..KBC HAAK.J FDDD.J F.L... EEL.GG",
    "HHMMLG ..B.LG ..BAAI ..BDDI J..FCC JEEFKK", ".JJMII ...MLL AAF..C K.FHHC K.F.BD EEGGBD",
    "HMFFLI HM..LI ..BAAC JJBK.C G.BKEE GDDNN.", "LLBCDM GFBCDM GFAADI KKE..I ..EJJ. ..HH..",
    "MM.D.. .F.DEE .FAAJG BB..JG ILL.JH ICCKKH",
]

# Its goals are walled off, so that no search ends in a win.
ROOM = """\
############
#....#     #
######  $  #
#   $      #
# @     $  #
#    $     #
#          #
############
"""
# Under gravity, boxes on an open floor have too few positions to time.
LEDGES = """\
################
#....#         #
######  $   $  #
#      ####### #
# @ $    $     #
#  ##### ####  #
#              #
################
"""
SPOTS = [(10, 1), (10, 3), (7, 6), (3, 6)]
# What each rule puts on those spots. The whole games and `tilt` have no use for a room of boxes.
GLYPHS = {
    "balls": " j,J", "borderless": "", "chaser": "&", "colors": "", "conveyors": " <>^", "crumble": " %%%",
    "echo": "  e", "edible": "", "explosive": "", "fork": "", "gravity": "", "holes": " O", "ice": " ~~~",
    "keys": " Dk", "lasers": " L/", "lights": "iI", "limit": "", "multipush": "", "oneway": " ulr", "pits": " UU",
    "plates": " Gp", "portals": " 11", "pull": "", "ramps": "''", "shuffle": "", "sticky": " SS", "study": "",
    "words": " M!", "wrap": "",
}
# A search that ends sooner is mostly start-up.
LEAST_SECONDS = 0.05


def rows(bench: Bench) -> Iterator[Row]:
    yield Row("Huarong Dao, fewest moves", f"≤ {PLAIN_POSITIONS:,} plain positions", partial(huarong_dao, bench))
    yield Row("Hard 6×6 boards of `cars`, fewest moves, 1 s each", "all solved", partial(car_parks, bench))
    yield Row("Microban with an empty hook, 1 s a level", f"≥ {LEAST_MICROBAN} solved", partial(microban, bench))
    yield Row("Positions a second under each bundled rule", f"≥ {LEAST_SHARE}× for all", partial(shares, bench))


@cache
def rate(bench: Bench, rule: str, hook: str = EMPTY_HOOK) -> float:
    """Positions a second in the room, under `sokoban`, a rule and a hook."""
    board = boards.parse(LEDGES if rule == "gravity" else ROOM)
    board |= dict(zip(SPOTS, GLYPHS.get(rule, ""), strict=False))
    if rule == "fork":
        board[3, 4] = "Y"
    file = bench.write("room.toml", boards.level(board, *dict.fromkeys(["sokoban", rule])))
    flags = ["--optimal", "moves", "--time", 0.1 if bench.quick else 0.5, "--mod", bench.write("hook.lua", hook)]
    output = bench.solve(file, *flags)
    return total(output, "states") / output.seconds if output.seconds >= LEAST_SECONDS else 0


def shares(bench: Bench) -> Result:
    base = rate(bench, "sokoban")
    share = {rule: rate(bench, rule) / base for rule in GLYPHS}
    short = [rule for rule in GLYPHS if not share[rule]]
    measured = sorted((rule for rule in GLYPHS if share[rule]), key=share.__getitem__)
    slow = [rule for rule in measured if share[rule] < LEAST_SHARE]
    text = f"{len(measured) - len(slow)} of {len(measured)}; the slowest: "
    text += ", ".join(f"`{rule}` {share[rule]:.2f}" for rule in measured[:len(slow) + 3])
    if short:
        text += "; too few positions to time: " + ", ".join(f"`{rule}`" for rule in short)
    return Result(text, not slow and not short, f"One empty hook: {round(base, -3):,.0f} states/s")


def huarong_dao(bench: Bench) -> Result:
    file = bench.write("dao.toml", boards.level(boards.parse(HUARONG_DAO), "klotski"))
    output = bench.solve(file, "--optimal", "moves", "--time", 20)
    require(output.records[0]["moves"] == FEWEST_STEPS, f"the search did not find {FEWEST_STEPS} moves")
    allowed = PLAIN_POSITIONS / rate(bench, "sokoban", IDLE_HOOK)
    return Result(duration(output.seconds), output.seconds <= allowed,
                  f"Those positions: {duration(allowed)}", times(output.seconds / allowed))


def car_parks(bench: Bench) -> Result:
    levels = ""
    for park in CAR_PARKS:
        rows = [f"#{row.replace('.', ' ')}{'=' if 'A' in row else '#'}" for row in park.split()]
        levels += "[[level]]\n" + boards.level(boards.parse("\n".join(["#" * 8, *rows, "#" * 8, ""])), "cars")
    output = bench.solve(bench.write("cars.toml", levels), "--optimal", "moves", "--time", 1)
    slowest = max(record["seconds"] for record in output.records)
    return Result(f"{tally(output)}, the slowest in {duration(slowest)}", solved(output) == len(CAR_PARKS))


def microban(bench: Bench) -> Result:
    hook = bench.write("hook.lua", EMPTY_HOOK)
    output = bench.solve(bench.collection(MICROBAN), "--time", 0.1 if bench.quick else 1, "--mod", hook)
    return Result(tally(output), solved(output) >= LEAST_MICROBAN)
