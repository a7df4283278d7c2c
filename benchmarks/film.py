"""Rendering an .mp4."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import GALAXIES, Row, cost_of


def rows(folder: Path) -> Iterator[Row]:
    short, long = (
        cost_of(*GALAXIES, "render", "--rng", 1, "--duration", seconds, "-o", folder / "film.mp4", repeats=1)
        for seconds in (6, 60)
    )
    yield Row(
        "Render 60 s at 1080p, 30 fps",
        f"{60 / long.seconds:.2f}x real time",
        "0.3x",
        long.seconds <= 200,
        long.seconds,
    )
    growth = long.megabytes / short.megabytes - 1
    yield Row(
        "Its memory against a 6 s film",
        f"{long.megabytes:.0f} MB, {growth:+.1%}",
        "+10%",
        growth < 0.1,
        long.megabytes,
    )
