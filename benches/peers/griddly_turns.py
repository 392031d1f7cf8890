"""Times Griddly's own Sokoban on a board file and a moves file, and prints the end position as JSON."""

import json
import sys
import time
from collections import deque
from itertools import repeat
from pathlib import Path

from griddly import GriddlyLoader

GLYPHS = str.maketrans("#@$. ", "wAbh.")
ACTIONS = {"l": [1], "u": [2], "r": [3], "d": [4]}
KINDS = {"avatar": "player", "box": "box"}


def main() -> None:
    board, moves = (Path(name).read_text() for name in sys.argv[1:])
    # The native game without observers: the Gym wrapper would cost more than the turns.
    game = GriddlyLoader().load("Single-Player/GVGAI/sokoban.yaml").create_game("None")
    player = game.register_player("player", "None")
    game.load_level_string(board.translate(GLYPHS))
    game.init(False)
    game.reset()
    actions = [ACTIONS[move] for move in moves]

    start = time.perf_counter()
    # This loop runs in C. `step_multi` is no substitute: it plays a batch as one tick, with another outcome.
    deque(map(player.step, repeat("move"), actions, repeat(True)), maxlen=0)
    seconds = time.perf_counter() - start

    things = [[KINDS[it["Name"]], *it["Location"]] for it in game.get_state()["Objects"] if it["Name"] in KINDS]
    print(json.dumps({"seconds": seconds, "things": sorted(things)}))


if __name__ == "__main__":
    main()
