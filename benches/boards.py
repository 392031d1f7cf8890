"""Boards and moves, generated from a fixed seed."""

import json
import random
import re
from collections.abc import Iterator

SEED = 1
# One cell in so many of a generated board is a wall, and one in so many a box.
CELLS_A_WALL = 12
CELLS_A_BOX = 38

Cell = tuple[int, int]
Board = dict[Cell, str]


def neighbours(cell: Cell) -> list[Cell]:
    x, y = cell
    return [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]


def parse(text: str) -> Board:
    return {(x, y): glyph for y, row in enumerate(text.splitlines()) for x, glyph in enumerate(row)}


def draw(board: Board) -> str:
    width, height = (max(axis) + 1 for axis in zip(*board))
    return "".join("".join(board.get((x, y), " ") for x in range(width)).rstrip() + "\n" for y in range(height))


def level(board: Board, *rules: str) -> str:
    return f"rules = {json.dumps(rules)}\nmap = '''\n{draw(board)}'''\n"


def unwinnable(width: int, height: int) -> Board:
    """Scattered walls and boxes. The goals are walled off, so that no play ends the level."""
    chance = random.Random(SEED)
    inside = [(x, y) for y in range(1, height - 1) for x in range(1, width - 1)]
    boxes = len(inside) // CELLS_A_BOX
    goals = inside[:boxes]
    taken = {*goals, *(cell for goal in goals for cell in neighbours(goal))}
    floor = [cell for cell in inside if cell not in taken]
    things = "@" + "$" * boxes + "#" * (len(inside) // CELLS_A_WALL)
    chance.shuffle(floor)
    board = {(x, y): "#" for y in range(height) for x in range(width)}
    return board | dict.fromkeys(goals, ".") | dict(zip(floor, things.ljust(len(floor))))


def about_to_push(width: int, height: int) -> Board:
    """Such a board with its player in the middle, below a box that can go up."""
    x, y = width // 2, height // 2
    board = {cell: " " if glyph == "@" else glyph for cell, glyph in unwinnable(width, height).items()}
    return board | {(x, y + 1): "@", (x, y): "$", (x, y - 1): " "}


def herding(width: int, height: int, count: int) -> tuple[Board, str]:
    """A room with one box, and moves that drive it about at random: two steps round it, then a push."""
    chance, letters = random.Random(SEED), {(1, 0): "r", (-1, 0): "l", (0, 1): "d", (0, -1): "u"}
    board = {(x, y): " " if 0 < x < width - 1 and 1 < y < height - 1 else "#"
             for y in range(height) for x in range(width)}
    (x, y), (dx, dy), moves = (width // 2, height // 2), (1, 0), []
    board |= {(1, 0): ".", (x - 1, y): "@", (x, y): "$"}
    for _ in range(count // 3):
        ways = [(ex, ey) for ex, ey in ((dy, dx), (-dy, -dx)) if 1 < x + ex < width - 2 and 2 < y + ey < height - 2]
        ex, ey = chance.choice(ways)
        moves += [letters[-ex, -ey], letters[dx, dy], letters[ex, ey]]
        x, y, dx, dy = x + ex, y + ey, ex, ey
    return board, "".join(moves)


def iced(board: Board) -> Board:
    """The board with ice on a third of the bare floor within its walls."""
    reached = {cell for cell, glyph in board.items() if glyph in "@+"}
    frontier = list(reached)
    while frontier:
        for cell in neighbours(frontier.pop()):
            if cell not in reached and board.get(cell, "#") != "#":
                reached.add(cell)
                frontier.append(cell)
    floor = sorted(cell for cell in reached if board[cell] == " ")
    return board | dict.fromkeys(random.Random(SEED).sample(floor, len(floor) // 3), "~")


def tilted(board: Board) -> Board:
    """The board with a sliding piece for each box, and no player."""
    return {cell: {"$": "o", "@": " "}.get(glyph, glyph) for cell, glyph in board.items()}


def random_moves(count: int) -> str:
    return "".join(random.Random(SEED).choices("udlr", k=count))


def winnable(count: int) -> Iterator[tuple[Board, str]]:
    """Small boards that differ in their walls, each with a solution."""
    chance = random.Random(SEED)
    for _ in range(count):
        pushes = chance.randint(1, 8)
        lane = f"@${' ' * (pushes - 1)}.".ljust(10)
        room = ["".join(chance.choices(" #", (4, 1), k=10)) for _ in range(6)]
        yield parse("\n".join(f"#{row}#" for row in ["#" * 10, lane, *room, "#" * 10])), "R" * pushes


def collection(text: str) -> list[Board]:
    """The boards of a plain Sokoban file."""
    return [parse(rows) for rows in re.findall(r"(?m)(?:^ *#[ #@+$*.]*\n)+", text + "\n")]
