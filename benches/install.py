"""Builds Gridmoon, and installs its peers into a cache."""

import os
import shutil
import sys
from functools import cache
from pathlib import Path

from process import ROOT, Unmeasured, run

TARGET = Path(os.environ.get("CARGO_TARGET_DIR") or ROOT / "target").resolve()
CACHE = TARGET / "bench"
PEERS = ROOT / "benches" / "peers"

GRIDDLY = "1.6.7"
# Griddly has no wheel for a later Python.
GRIDDLY_PYTHONS = ("3.11", "3.10", "3.9", "3.8")


def build(crate: Path, target: Path, name: str, *options: str) -> Path:
    """Builds a crate, and gives the folder of its output."""
    print(f"Building {name}", file=sys.stderr)
    run(["cargo", "build", "--release", "--locked", "--target-dir", target, *options], cwd=crate)
    return target / "release"


def gridmoon() -> Path:
    return build(ROOT, TARGET, "gridmoon") / "gridmoon"


@cache
def soukoban() -> Path:
    name = "soukoban-peer"
    return build(PEERS / "soukoban", CACHE / "soukoban", name, "--example", name) / "examples" / name


def griddly() -> Path:
    """A Python that has Griddly."""
    venv = CACHE / f"griddly-{GRIDDLY}"
    python, done = venv / "bin" / "python", venv / "installed"
    if not (python.exists() and done.exists()):
        print(f"Installing Griddly {GRIDDLY}", file=sys.stderr)
        run([python_for_griddly(), "-m", "venv", "--clear", venv])
        run([python, "-m", "pip", "install", "--only-binary", "griddly", f"griddly=={GRIDDLY}"])
        done.touch()
    return python


def python_for_griddly() -> str:
    for version in GRIDDLY_PYTHONS:
        # A version manager leaves names on the path that do not run.
        if (python := shutil.which(f"python{version}")) and run([python, "-V"], statuses=range(256)).text:
            return python
    raise Unmeasured(f"Griddly needs python{GRIDDLY_PYTHONS[-1]} to python{GRIDDLY_PYTHONS[0]} on the path")
