"""What the groups share: the binary, a scratch folder, and repeated runs."""

import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import process
from process import Json, Output, Unmeasured, require

REPEATS = 5
# A long run is steady enough, so no repeat starts after this many seconds.
REPEAT_SECONDS = 10


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: float = 0


@dataclass(frozen=True)
class Bench:
    binary: Path
    data: Path | None
    scratch: Path
    quick: bool

    def write(self, name: str, text: str) -> Path:
        path = self.scratch / name
        path.write_text(text)
        return path

    def collection(self, name: str) -> Path:
        if self.data is None:
            raise Unmeasured(f"it needs {name}: name the folder of collections with `--data`")
        path = self.data / name
        require(path.is_file(), f"{name} is not in the folder of `--data`")
        return path

    def environment(self, home: Path) -> dict[str, str]:
        """Keeps the user's mods, settings and progress out of the run, and the run out of them."""
        return {**os.environ, "XDG_DATA_HOME": str(home / "data"), "XDG_CONFIG_HOME": str(home / "config")}

    def solve(self, file: Path, *flags: object) -> Output:
        """Searches on one core. A level that stays unsolved is a result, and one that cannot be played is not."""
        command = [self.binary, "solve", file, "--json", "--threads", 1, *flags]
        with process.one_core():
            output = process.run(command, self.scratch, self.environment(self.scratch), statuses=(0, 1))
        require(output.records, f"{file.name} gave no verdicts")
        for level in output.records:
            require(not level["error"], f"level {level['level']} of {file.name}: {level['error']}")
        return output

    def measure(self, *args: object) -> tuple[Cost, list[Json]]:
        """The median cost of a whole `gridmoon` process, and what it prints."""
        # A child's peak memory starts at its parent's, so the parent must be far smaller than Python.
        require(shutil.which("time"), "GNU time is not installed")
        peak = self.scratch / "peak"
        command = ["time", "--format=%M", f"--output={peak}", self.binary, *args, "--json"]
        outputs: list[Output] = []

        def sample() -> Cost:
            outputs.append(process.run(command, self.scratch, self.environment(self.scratch), name="gridmoon"))
            return Cost(outputs[-1].seconds, int(peak.read_text()) * 1024)

        return self.median(sample), outputs[-1].records

    def median(self, sample: Callable[[], Cost]) -> Cost:
        costs = [sample()]
        while not self.quick and len(costs) < REPEATS and sum(cost.seconds for cost in costs) < REPEAT_SECONDS:
            costs.append(sample())
        return Cost(median(cost.seconds for cost in costs), median(cost.peak_bytes for cost in costs))

    def play(self, level: str, moves: str) -> tuple[Cost, Json]:
        """Plays moves on a TOML level, and gives the cost and the final report."""
        file, moves_file = self.write("level.toml", level), self.write("moves.txt", moves)
        cost, (report,) = self.measure("run", file, "--moves-file", moves_file)
        # Inputs after the end are skipped, and would pass for speed.
        require(report["status"] == "playing", f"the level was {report['status']} before the moves ended")
        return cost, report
