"""Runs other programs."""

import json
import os
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent

Json = dict[str, Any]


class Unmeasured(Exception):
    """Why a row has no figure."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Unmeasured(otherwise)


@dataclass(frozen=True)
class Output:
    text: str
    seconds: float

    @property
    def records(self) -> list[Json]:
        return [json.loads(line) for line in self.text.splitlines() if line.startswith("{")]


@contextmanager
def started(command: Sequence[object], **options: Any) -> Iterator[subprocess.Popen[str]]:
    """A process with its standard output piped, which does not outlive the block."""
    try:
        child = subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True, **options)
    except OSError as error:
        raise Unmeasured(f"cannot run {command[0]}: {error.strerror}") from None
    with child:
        try:
            yield child
        finally:
            child.terminate()


def run(command: Sequence[object], cwd: Path = ROOT, env: Mapping[str, str] | None = None,
        statuses: Sequence[int] = (0,), name: str = "") -> Output:
    """Runs a command to its end, timing it by the wall clock."""
    start = time.perf_counter()
    with started(command, cwd=cwd, env=env, stderr=subprocess.PIPE) as child:
        text, errors = child.communicate()
    seconds = time.perf_counter() - start
    name = name or Path(str(command[0])).name
    require(child.returncode in statuses, f"{name} ended with status {child.returncode}: {complaint(errors)}")
    return Output(text, seconds)


def complaint(errors: str) -> str:
    """The line of a program's standard error that is likeliest to say what went wrong."""
    lines = errors.strip().splitlines() or ["no message"]
    return next((line for line in lines if line.lower().startswith("error")), lines[-1]).strip()


@contextmanager
def one_core() -> Iterator[None]:
    """Confines the programs that start within the block to one core."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)
