"""A private display, with a keyboard and Gridmoon's window on it."""

import ctypes
import json
import os
import queue
import re
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from bench import Bench
from process import Json, Unmeasured, complaint, require, run, started

# Seconds to wait for an event.
PATIENCE = 60


class Window:
    """A running `gridmoon play --json`. Times are those of `time.perf_counter`."""

    def __init__(self, child: subprocess.Popen[str], launched: float, errors: Path) -> None:
        self.launched = launched
        self._child = child
        self._errors = errors
        self._lines: queue.Queue[tuple[float, str] | None] = queue.Queue()
        self.listener = threading.Thread(target=self._listen)
        self.listener.start()

    def _listen(self) -> None:
        for line in self._child.stdout or ():
            self._lines.put((time.perf_counter(), line))
        self._lines.put(None)

    def wait(self, event: str, **fields: object) -> float:
        """When the next such event arrived."""
        try:
            while arrival := self._lines.get(timeout=PATIENCE):
                moment, record = arrival[0], json.loads(arrival[1])
                require(record["event"] != "error", f"the window failed: {record.get('message')}")
                if record["event"] == event and fields.items() <= record.items():
                    return moment
        except queue.Empty:
            raise Unmeasured(f"the window gave no `{event}` event {fields or ''}") from None
        raise Unmeasured(f"the window ended: {complaint(self._errors.read_text())}")

    def take_events(self) -> list[Json]:
        """Those that have not been waited for, from a window that is still alive."""
        require(self._child.poll() is None, f"the window ended: {complaint(self._errors.read_text())}")
        arrivals = [self._lines.get() for _ in range(self._lines.qsize())]
        return [json.loads(arrival[1]) for arrival in arrivals if arrival]

    def peak_bytes(self) -> int:
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{self._child.pid}/status").read_text())
        if not peak:
            raise Unmeasured("the window's peak memory cannot be read")
        return int(peak[1]) * 1024

    def cpu_seconds(self) -> float:
        """Of all threads. The ticks in /proc are too coarse to show a short wake-up."""
        clock = ctypes.c_int()
        failed = ctypes.CDLL(None).clock_getcpuclockid(self._child.pid, ctypes.byref(clock))
        require(not failed and self._child.poll() is None, "the window's CPU time cannot be read")
        return time.clock_gettime(clock.value)


@contextmanager
def display() -> Iterator[str]:
    command = "Xvfb -displayfd 1 -screen 0 1280x800x24 -nolisten tcp -noreset".split()
    with started(command, stderr=subprocess.DEVNULL) as server:
        number = next(server.stdout or iter(()), "").strip()
        require(number, "Xvfb did not start")
        yield f":{number}"


@contextmanager
def window(bench: Bench, display: str, file: Path, backend: str, home: Path | None = None) -> Iterator[Window]:
    """Without a home, it has no saved progress."""
    home = home or Path(tempfile.mkdtemp(dir=bench.scratch))
    env = bench.environment(home) | {"DISPLAY": display, "GRIDMOON_BACKEND": backend}
    env.pop("WAYLAND_DISPLAY", None)
    errors, launched = home / "errors", time.perf_counter()
    command = [bench.binary, "play", file, "--json"]
    with errors.open("w") as log, started(command, cwd=home, env=env, stderr=log) as child:
        opened = Window(child, launched, errors)
        try:
            yield opened
        finally:
            child.kill()
            opened.listener.join()


@contextmanager
def keyboard(display: str) -> Iterator[Callable[[str], None]]:
    """Focuses the window, and gives a function that presses a key."""
    env = {**os.environ, "DISPLAY": display}
    focus = "xdotool search --sync --onlyvisible --name Gridmoon windowfocus --sync"
    run(["timeout", PATIENCE, *focus.split()], env=env)
    # One xdotool for all keys, or its start-up would pass for the window's latency.
    with started(["xdotool", "-"], env=env, stdin=subprocess.PIPE) as xdotool:
        yield lambda key: print(f"key --delay 0 {key}", file=xdotool.stdin, flush=True)
