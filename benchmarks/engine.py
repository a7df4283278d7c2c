"""The engine beside bgolly, and beside a plain numpy Life."""

import json
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.golly_patterns import PATTERNS
from benchmarks.measuring import GALAXIES, Row, at_most, cost_of, seconds_of
from galaxies import Pattern, write_pattern
from galaxies.geometry.arrays import Mask, cells_of
from galaxies.geometry.boxes import Board
from galaxies.life.pattern import Origin
from galaxies.life.rules.notation import parse_rule

_RUN, _BGOLLY = (*GALAXIES, "run", "--json", "--keep-going", "--generations"), ("bgolly", "-q", "-q", "-a")
_RULES = (  # With bgolly's algorithm, and the generations over which that is timed.
    ("tlife", "QuickLife", 200),
    ("Star Wars", "Generations", 20),
    ("Bosco", "Larger than Life", 200),
)
_LEAPS = (  # With the power of two, and the population then.
    ("gosper-gun", 30, 178_957_021),
    ("Life/Breeders/breeder.lif", 20, 1_432_547_841),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 20, 36_550),
)


def soup(width: int, height: int, density: float = 0.35) -> Mask:
    return np.random.default_rng(1).random((height, width)) < density


def rolled_life(cells: Mask, generations: int) -> None:
    alive = cells.astype(np.uint8)
    for _ in range(generations):
        count = sum(np.roll(alive, (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy)
        alive = ((count == 3) | ((count == 2) & (alive == 1))).astype(np.uint8)


def saved(path: Path, cells: Mask, rule: str, on_torus: bool) -> Path:
    board = Board(*cells.shape[::-1]) if on_torus else None
    write_pattern(Pattern(cells=cells_of(cells), rule=parse_rule(rule), board=board, origin=Origin.TOP_LEFT), path)
    return path


def _milliseconds(path: Path, generations: int, *command: object) -> float:
    """Return the time of one generation, with a run of none taken off. `command` ends in its flag for the count."""
    some, none = (cost_of(*command, count, path, repeats=3).seconds for count in (generations, 0))
    return 1000 * (some - none) / generations


def _beside(work: str, ours: float, peer: str, theirs: float, times: float) -> Row:
    aim = f"{times:g} times as quick" if times > 1 else "as quick"
    return Row(work, f"{ours:.2f} ms", f"{peer} {theirs:.2f} ms", aim, times * ours <= theirs)


def rows(folder: Path) -> Iterator[Row]:
    torus = saved(folder / "torus.rle", cells := soup(1920, 1080), "B3/S23", on_torus=True)
    ours = _milliseconds(torus, 5000, *_RUN)
    # On a torus bgolly slows down several times over as the run goes on, so it is given its best stretch.
    golly = _milliseconds(torus, 200, *_BGOLLY, "QuickLife", "-m")
    yield _beside("A generation of a 1920x1080 torus", ours, "bgolly", golly, 9)
    yield _beside("The same", ours, "`np.roll`", 1000 * seconds_of(lambda: partial(rolled_life, cells, 200)) / 200, 1)

    for rule, algorithm, generations in _RULES:
        saved(torus, soup(512, 512, 0.5), rule, on_torus=True)
        ours, golly = _milliseconds(torus, 2000, *_RUN), _milliseconds(torus, generations, *_BGOLLY, algorithm, "-m")
        yield _beside(f"A generation of {rule}, 512x512", ours, "bgolly", golly, 1)

    for name, power, population in _LEAPS:
        path = PATTERNS / name
        if "/" not in name:
            write_pattern(name, path := folder / f"{name}.rle")
        printed = subprocess.check_output([*_RUN, str(2**power), path], stderr=subprocess.DEVNULL)
        assert json.loads(printed)["population"] == population
        cost = cost_of(*_RUN, 2**power, path, repeats=2)
        golly = cost_of(*_BGOLLY, "HashLife", "-m", 2**power, "-i", 2**power, path, repeats=2).seconds
        work, is_met = f"{path.stem} to generation 2^{power}", cost.seconds <= 5 * golly + 0.3
        yield Row(work, str(cost), f"bgolly {golly:.2f} s", "5 times, and 0.3 s to start", is_met)

    largest = cost_of(*_RUN, 10, "--dimensions", 16_384, 16_384, "--rng", 1, repeats=1)
    yield at_most("The largest board, 16,384 cells a side", largest.megabytes, 1000, " MB", digits=0)
