"""The engine beside bgolly and a plain numpy Life."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.measuring import GALAXIES, Row, cost_of, seconds_of
from galaxies import Pattern, Universe
from galaxies.geometry.arrays import Mask, cells_of
from galaxies.geometry.boxes import Board
from galaxies.life.pattern import Origin
from galaxies.life.rules.notation import parse_rule
from galaxies.patterns.writing import write_pattern

_WIDE_RULE = "R5,C0,M1,S34..58,B34..45,NM"
_GENERATIONS = 1000


def soup(width: int, height: int, density: float = 0.35) -> Mask:
    return np.random.default_rng(1).random((height, width)) < density


def rolled_life(cells: Mask, generations: int) -> None:
    alive = cells.astype(np.uint8)
    for _ in range(generations):
        count = sum(np.roll(alive, (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy)
        alive = ((count == 3) | ((count == 2) & (alive == 1))).astype(np.uint8)


def saved(path: Path, cells: Mask, rule: str, on_torus: bool) -> Path:
    board = Board(*cells.shape[::-1]) if on_torus else None
    write_pattern(Pattern(cells_of(cells), rule=parse_rule(rule), board=board, origin=Origin.TOP_LEFT), path)
    return path


def milliseconds(path: Path, *command: object, generations: int = _GENERATIONS) -> tuple[float, float]:
    """For one generation, with a run of none taken off; and for the whole command. `command` ends in its count flag."""
    whole = cost_of(*command, generations, path).seconds
    return 1000 * (whole - cost_of(*command, 0, path).seconds) / generations, 1000 * whole


def _settling(cells: Mask) -> Mask:
    universe = Universe(*cells.shape[::-1])
    universe.place(cells, 0, 0)
    universe.step(5 * _GENERATIONS)
    return universe.alive


def _stepping(cells: Mask, purple: bool) -> float:
    def prepare() -> partial[None]:
        universes.append(universe := Universe(*cells.shape[::-1]))
        universe.place(cells, 0, 0)
        universe.place(cells[:540, :960], 0, 0, purple)
        return partial(universe.step, _GENERATIONS)

    universes: list[Universe] = []
    seconds = seconds_of(prepare, repeats=7)
    assert universes[-1].purple_living == purple
    return 1000 * seconds / _GENERATIONS


def rows(folder: Path) -> Iterator[Row]:
    cells = soup(1920, 1080)
    torus, plane = (saved(folder / f"{wraps}.rle", cells, "B3/S23", wraps) for wraps in (True, False))
    run = (*GALAXIES, "run", "--json", "--keep-going")
    ours, _ = milliseconds(torus, *run, "--generations", generations=5 * _GENERATIONS)
    # On a torus bgolly slows down several times over as the run goes on, so it is given its best stretch.
    golly, _ = milliseconds(torus, "bgolly", "-q", "-q", "-m", generations=200)
    rolled = 1000 * seconds_of(lambda: partial(rolled_life, cells, 200)) / 200
    work = "`galaxies run`, 1920x1080 torus, 35% soup, a generation"
    yield Row(
        work, f"{ours:.3f} ms; bgolly {golly:.2f} ms: {golly / ours:.0f}x", "10x bgolly", golly >= 10 * ours, ours
    )
    yield Row(
        "The same", f"`np.roll` {rolled:.2f} ms: {rolled / ours:.0f}x", "15x `np.roll`", rolled >= 15 * ours, ours
    )
    later = saved(folder / "later.rle", _settling(cells), "B3/S23", on_torus=True)
    late, _ = milliseconds(later, *run, "--generations", generations=2 * _GENERATIONS)
    work, measured = "The same, once it has settled in places", f"{late:.3f} ms: {rolled / late:.0f}x `np.roll`"
    yield Row(work, measured, "a third quicker than at first", 3 * late <= 2 * ours, late)

    first, whole = milliseconds(torus, *run, "--generations")
    open_first, open_whole = milliseconds(plane, "bgolly", "-q", "-q", "-m")
    measured = f"{first:.2f} s; QuickLife on an open plane {open_first:.2f} s"
    measured += f" (with start-up and loading, {whole / 1000:.2f} s and {open_whole / 1000:.2f} s)"
    yield Row("The same soup, first 1,000 generations", measured, "no slower", first <= open_first, first)

    plain, purple = _stepping(cells, purple=False), _stepping(cells, purple=True)
    work = "`Universe.step`, same size, with ages and purple living"
    yield Row(work, f"{purple:.3f} ms: {golly / purple:.1f}x bgolly", "4x bgolly", golly >= 4 * purple, purple)
    yield Row(
        "What purple adds", f"{purple / plain - 1:.0%} to {plain:.3f} ms", "60%", purple <= 1.6 * plain, purple / plain
    )

    wide = saved(folder / "wide.rle", soup(512, 512, 0.5), _WIDE_RULE, on_torus=True)
    ours, _ = milliseconds(wide, *run, "--generations", generations=500)
    golly, _ = milliseconds(wide, "bgolly", "-q", "-q", "-a", "Larger than Life", "-m", generations=500)
    work = "Order-5 Moore rule, 512x512 torus, first 500 generations"
    yield Row(work, f"{ours:.2f} ms; bgolly {golly:.2f} ms", "no slower", ours <= golly, ours)
