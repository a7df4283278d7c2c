"""The real window under Xvfb, with the music decoding into SDL's dummy device."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil

from benchmarks.measuring import GALAXIES, Row, at_most, peak_megabytes
from tests.support.desktop import Desktop, running, virtual_desktop, wait_for

_SECONDS, _BRIEFLY = 55, 20
_SETTLING = 10  # The processor share leaves out start-up, the fade-in and the opening hint.


def watched(
    desktop: Desktop, folder: Path, *flags: str, seconds: int = _SECONDS, hide: bool = False, **variables: str
) -> dict[str, Any]:
    """The show's report, with its share of a core, its memory, its pictures a second and its longest frame."""
    report, environment = folder / "report.json", desktop.environment | variables
    command = (sys.executable, "-m", "benchmarks.timed_show", "--rng", "1", "--report", str(report), *flags)
    with running(*command, env=environment, stdout=subprocess.PIPE) as process:
        window = desktop.window()
        time.sleep(_SETTLING - 1)
        if hide:
            desktop.xdotool("windowminimize", window)
        time.sleep(1)
        (show := psutil.Process(process.pid)).cpu_percent()
        time.sleep(seconds - _SETTLING)
        outside = {"share": show.cpu_percent(), "megabytes": peak_megabytes(process)}
        process.terminate()
        outside["longest_ms"] = float(process.stdout.read())
    figures = json.loads(report.read_text())
    return figures | outside | {"rate": figures["pictures"] / figures["seconds"]}


def at_rate(work: str, figures: dict[str, Any], rate: int, share: float) -> Row:
    measured = f"{figures['rate']:.1f} pictures a second, {figures['share']:.1f}% of a core"
    is_met = figures["rate"] > 0.98 * rate and figures["share"] <= share
    return Row(work, measured, f"{rate}, {share:g}%", is_met, figures["share"])


def _first_frame(desktop: Desktop) -> float:
    """From starting the process until lit cells are on the screen."""
    middle = desktop.pixels()[440:640:2, 860:1060:2, 0]
    wait_for(lambda: not middle.any())
    began = time.perf_counter()
    with running(*GALAXIES, "--rng", "1", env=desktop.environment):
        wait_for(lambda: middle.max() > 20)
        return time.perf_counter() - began


def rows(folder: Path) -> Iterator[Row]:
    with virtual_desktop(1920, 1080) as desktop:
        start = statistics.median(_first_frame(desktop) for _ in range(7))
        yield at_most("Start to first frame", start, 1, " s", digits=2)
        plain = watched(desktop, folder, "--press", "0:x", seconds=_BRIEFLY)
        yield at_rate("A random universe on the plain stage", plain, 30, 50)
        flat = watched(desktop, folder, "--look", "classic", "--cell", "2", "--press", "0:x", seconds=30)
        yield at_most("The same in `classic`: share of one core", flat["share"], 15, "%")
        busy = watched(desktop, folder, "--flame", "--press", "0:i", seconds=_BRIEFLY)
        yield at_most("With flame and read-outs: p99", busy["frame_ms_p99"], 33, " ms")
        fast = watched(desktop, folder, "--cell", "1", "--speed", "60", seconds=_BRIEFLY)
        frames, generations = (fast[count] / fast["seconds"] for count in ("frames", "generation"))
        measured = f"{frames:.1f} frames, {generations:.1f} generations a second"
        yield Row("1080p, 1 px cells, top speed", measured, "60 and 60", min(frames, generations) > 59, 1 / frames)
        yield at_most("Mini: share of one core", watched(desktop, folder, "--mini", seconds=30)["share"], 4, "%")
        yield at_most("Paused", watched(desktop, folder, "--paused", seconds=_BRIEFLY)["share"], 1, "%")
        yield at_most("Minimised", watched(desktop, folder, seconds=_BRIEFLY, hide=True)["share"], 1, "%")
    with virtual_desktop(3840, 2160) as desktop:
        large = watched(desktop, folder, seconds=30)
        yield at_most("4K, software painter: p99", large["frame_ms_p99"], 33, " ms")
        yield at_most("Its memory", large["megabytes"], 450, " MB", digits=0)
