"""Timing commands and calls, and the rows that results are told in."""

import re
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

GALAXIES = (sys.executable, "-m", "galaxies")


class Row(NamedTuple):
    """A line of a table of results."""

    work: str
    measured: str
    peer: str  # What was measured beside it.
    aim: str
    is_met: bool


def at_most(work: str, value: float, limit: float, unit: str, digits: int = 1) -> Row:
    return Row(work, f"{value:.{digits}f}{unit}", "", f"{limit:g}{unit}", value <= limit)


class Cost(NamedTuple):
    """What a command took."""

    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def peak_megabytes(process: subprocess.Popen) -> float:
    found = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())
    return int(found[1]) * 1024 / 1e6 if found else 0


def cost_of(*command: object, repeats: int = 5, cwd: Path | None = None) -> Cost:
    """The quickest of a few runs, since a busy machine only ever adds time."""
    costs = []
    for _ in range(repeats):
        began, peak = time.perf_counter(), 0.0
        with subprocess.Popen(
            list(map(str, command)), cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as process:
            while process.poll() is None:
                peak = max(peak, peak_megabytes(process))
                time.sleep(0.002)
        if process.returncode:
            raise RuntimeError(f"failed: {command}")
        costs.append(Cost(time.perf_counter() - began, peak))
    return min(costs)


def seconds_of(prepare: Callable[[], Callable[[], object]], repeats: int = 3) -> float:
    """The quickest of a few calls of whatever `prepare` returns."""
    times = []
    for _ in range(repeats):
        work, began = prepare(), time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)
