"""Whether ten times the cells, tracks or gallery files cost more than ten times the time or the memory."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import soundfile

from benchmarks.engine import saved, soup
from benchmarks.measuring import GALAXIES, Row, cost_of

_BRIEF_FILM = ("render", "--size", "160x90", "--fps", 2, "--duration", 10, "--look", "classic", "--rng", 1)


def _cells(folder: Path, count: int) -> tuple[object, ...]:
    path = saved(folder / "soup.rle", soup(2000, count // 2000), "B3/S23", on_torus=True)
    return "run", path, "--generations", 200, "--json"


def _tracks(folder: Path, count: int) -> tuple[object, ...]:
    for number in range(count):
        soundfile.write(folder / f"{number}.wav", np.sin(np.arange(4000) / 3) / 2, 8000)
    return *_BRIEF_FILM, "--music", folder, "-o", folder.with_suffix(".mp4")


def _gallery(folder: Path, count: int) -> tuple[object, ...]:
    for number in range(count):
        (folder / f"{number}.rle").write_text("x = 3, y = 3\nbo$2bo$3o!")
    return *_BRIEF_FILM, folder, "--scene-time", 5, "-o", folder.with_suffix(".gif")


def _row(folder: Path, things: str, count: int, prepare: Callable[[Path, int], tuple[object, ...]]) -> Row:
    costs = []
    for some in (count, count // 10):
        (place := folder / f"{things}-{some}").mkdir()
        costs.append(cost_of(*GALAXIES, *prepare(place, some), repeats=2))
    large, small = costs
    is_met = large.seconds <= 10 * small.seconds and large.megabytes <= 10 * small.megabytes
    return Row(f"{count:,} {things}", str(large), str(small), "10 times", is_met)


def rows(folder: Path) -> Iterator[Row]:
    yield _row(folder, "cells", 10_000_000, _cells)
    yield _row(folder, "tracks", 10_000, _tracks)
    yield _row(folder, "gallery files", 10_000, _gallery)
