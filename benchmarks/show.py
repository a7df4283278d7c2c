"""The real window under Xvfb, and a film, each beside version 1.0.0."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.measuring import GALAXIES, Row, at_most, cost_of, peak_megabytes
from tests.support.desktop import Desktop, running, virtual_desktop

_CHECKOUT, _FIRST_RELEASE = Path(__file__).parents[1], "f1f3a26"
_SETTLING = 10  # Seconds that the share of a core leaves out.


class Watched(NamedTuple):
    """What a show cost."""

    share: float  # Per cent of a core.
    megabytes: float
    rate: float  # Pictures a second.
    longest: float  # Milliseconds of work in one frame.

    def __str__(self) -> str:
        return f"{self.share:.0f}% of a core, {self.rate:.0f} pictures a second"


def watched(desktop: Desktop, folder: Path, product: Path, seconds: int, *flags: str) -> Watched:
    """Run the show of the checkout `product`. With OpenGL, the driver takes every call and draws nothing."""
    report, environment = folder / "report.json", desktop.environment | ({"GALLIUM_NOOP": "1"} if "gl" in flags else {})
    command = (sys.executable, "-m", "benchmarks.timed_show", "--rng", "1", "--report", str(report), *flags)
    with running(*command, cwd=product, env=environment, stdout=subprocess.PIPE) as process:
        time.sleep(_SETTLING)
        (show := psutil.Process(process.pid)).cpu_percent()
        time.sleep(seconds - _SETTLING)
        share, megabytes = show.cpu_percent(), peak_megabytes(process)
        process.terminate()
        longest = float(process.stdout.read())
    figures = json.loads(report.read_text())
    return Watched(share, megabytes, figures["pictures"] / figures["seconds"], longest)


def _first_release(folder: Path) -> Path:
    (release := folder / "release").mkdir()
    archive = subprocess.check_output(["git", "archive", _FIRST_RELEASE], cwd=_CHECKOUT)
    subprocess.run(["tar", "x"], input=archive, cwd=release, check=True)
    return release


def _share_row(work: str, ours: Watched, theirs: Watched, times: float) -> Row:
    return Row(work, str(ours), str(theirs), f"{times:g} times its share", ours.share <= times * theirs.share)


def rows(folder: Path) -> Iterator[Row]:
    products = _CHECKOUT, _first_release(folder)
    with virtual_desktop(1920, 1080) as desktop:

        def both(seconds: int, *flags: str) -> list[Watched]:
            return [watched(desktop, folder, product, seconds, *flags) for product in products]

        ours, theirs = both(120)
        yield _share_row("The show at 1080p in software, for two minutes", ours, theirs, 1.3)
        yield Row("Its memory", *(f"{one.megabytes:.0f} MB" for one in (ours, theirs)), "300 MB", ours.megabytes <= 300)
        yield Row(
            "Its longest frame", *(f"{one.longest:.0f} ms" for one in (ours, theirs)), "66 ms", ours.longest <= 66
        )
        yield _share_row("With OpenGL, our side only, for a minute", *both(60, "--painter", "gl"), 1.3)
        yield _share_row("Mini, for 90 seconds", *both(90, "--mini"), 0.5)
        far = watched(desktop, folder, _CHECKOUT, 30, "--shot", "whole")
        yield _share_row("With `--shot whole`, beside the whole of the old show", far, theirs, 1.3)
        for work, seconds, flag, aim in (("The wallpaper", 70, "--wallpaper", 6), ("Paused", 20, "--paused", 1)):
            yield at_most(work, watched(desktop, folder, _CHECKOUT, seconds, flag).share, aim, "% of a core")

    film = (*GALAXIES, "render", "--rng", 1, "--duration", 10, "-o")
    new, old = (cost_of(*film, folder / f"{one.name}.mp4", repeats=1, cwd=one) for one in products)
    yield Row("Rendering the first 10 s at 1080p", str(new), str(old), "quicker", new.seconds < old.seconds)
