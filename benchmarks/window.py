"""The real window under Xvfb, with the music decoding into SDL's dummy device."""

import json
import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil

from benchmarks.desktop import Desktop, running, virtual_desktop, wait_for
from benchmarks.measuring import GALAXIES, Row, peak_megabytes

_SECONDS = 45
_SETTLING = 10  # The processor share leaves out start-up, the fade-in and the opening hint.


def _watched(
    desktop: Desktop, folder: Path, *flags: str, seconds: int = _SECONDS, hide: bool = False
) -> dict[str, Any]:
    report = folder / "report.json"
    with running(*GALAXIES, "--rng", "1", "--report", str(report), *flags, env=desktop.environment) as process:
        window = desktop.window()
        time.sleep(_SETTLING - 1)
        if hide:
            desktop.xdotool("windowminimize", window)
        time.sleep(1)
        (watched := psutil.Process(process.pid)).cpu_percent()
        time.sleep(seconds - _SETTLING)
        outside = {"share": watched.cpu_percent(), "megabytes": peak_megabytes(process)}
    return json.loads(report.read_text()) | outside


def _first_frame(desktop: Desktop) -> float:
    """From starting the process until lit cells are on the screen."""
    middle = desktop.pixels()[440:640:2, 860:1060:2, 0]
    wait_for(lambda: not middle.any())
    began = time.perf_counter()
    with running(*GALAXIES, "--rng", "1", env=desktop.environment):
        wait_for(lambda: middle.max() > 20)
        return time.perf_counter() - began


def _at_most(work: str, value: float, limit: float, unit: str, digits: int = 1) -> Row:
    return Row(work, f"{value:.{digits}f}{unit}", f"{limit:g}{unit}", value <= limit, value)


def rows(folder: Path) -> Iterator[Row]:
    with virtual_desktop(1920, 1080) as desktop:
        start = statistics.median(_first_frame(desktop) for _ in range(7))
        yield _at_most("Start to first frame", start, 0.7, " s", digits=2)
        default = _watched(desktop, folder)
        yield _at_most("Default show, 1080p: p99 of work a frame", default["frame_ms_p99"], 8, " ms")
        yield _at_most("Its share of one core, music included", default["share"], 15, "%")
        yield _at_most("Its memory", default["megabytes"], 200, " MB", digits=0)
        busy = _watched(desktop, folder, "--flame", "--press", "0:i")
        yield _at_most("With flame and read-outs: p99", busy["frame_ms_p99"], 12, " ms")
        fast = _watched(desktop, folder, "--cell", "1", "--speed", "60")
        frames, generations = (fast[count] / fast["seconds"] for count in ("frames", "generation"))
        measured = f"{frames:.1f} frames, {generations:.1f} generations a second"
        yield Row(
            "1080p, 1 px cells, top speed", measured, "60 and 60", round(min(frames, generations)) >= 60, 1 / frames
        )
        yield _at_most("Mini: share of one core", _watched(desktop, folder, "--mini")["share"], 4, "%")
        yield _at_most("Paused", _watched(desktop, folder, "--paused", seconds=25)["share"], 2, "%")
        yield _at_most("Minimised", _watched(desktop, folder, seconds=25, hide=True)["share"], 2, "%")
    with virtual_desktop(3840, 2160) as desktop:
        large = _watched(desktop, folder)
        yield _at_most("4K, default cells: p99", large["frame_ms_p99"], 25, " ms")
        yield _at_most("Its memory", large["megabytes"], 450, " MB", digits=0)
