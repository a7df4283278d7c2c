"""HashLife and the rules that do not only count, beside bgolly; and the memory of the largest board."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.engine import milliseconds, saved, soup
from benchmarks.golly_patterns import PATTERNS
from benchmarks.measuring import GALAXIES, Row, at_most, cost_of
from galaxies.life.rules.rule import Rule
from galaxies.patterns.catalogue import named
from galaxies.patterns.writing import write_pattern

_RUN = (*GALAXIES, "run", "--json", "--keep-going", "--generations")
_LEAPS = (  # With the power of two, and the population then.
    ("acorn", 20, 633),
    ("gosper-gun", 30, 178_957_021),
    ("Life/Breeders/breeder.lif", 20, 1_432_547_841),
    ("Life/Guns/2c5-spaceship-gun-p416.rle", 20, 194_693),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 20, 36_550),
)
_RANDOM_TABLE = sum(1 << int(number) for number in np.flatnonzero(np.random.default_rng(1).random(512) < 0.4)) & ~1
_RULES = {
    "tlife (isotropic)": "B3/S2-i34q",
    "an intricate isotropic rule": "B2ce3aiky4-ntz5q6k/S1c2-kn3-cjr4iqw5ae7e",
    "a random MAP rule": str(Rule.of_table(_RANDOM_TABLE)),
    "Star Wars (4 states)": "345/2/4",
    "Bloomerang (24 states)": "234/34678/24",
}


def rows(folder: Path) -> Iterator[Row]:
    for name, power, population in _LEAPS:
        path = PATTERNS / name
        if "/" not in name:
            write_pattern(named(name), path := folder / f"{name}.rle")
        printed = subprocess.check_output([*_RUN, str(2**power), path], stderr=subprocess.DEVNULL)
        assert json.loads(printed)["population"] == population
        ours = cost_of(*_RUN, 2**power, path, repeats=3)
        golly = cost_of("bgolly", "-q", "-q", "-a", "HashLife", "-m", 2**power, "-i", 2**power, path, repeats=3)
        measured = f"{ours.seconds:.2f} s, {ours.megabytes:.0f} MB; bgolly {golly.seconds:.2f} s"
        is_met = ours.seconds <= 5 * golly.seconds + 0.3
        yield Row(f"{path.stem} to generation 2^{power}", measured, "5x bgolly + 0.3 s", is_met, ours.seconds)

    for name, rule in _RULES.items():
        path = saved(folder / "torus.rle", soup(1024, 1024), rule, on_torus=True)
        algorithm = "Generations" if rule.count("/") == 2 and not rule.startswith("MAP") else "QuickLife"
        ours, _ = milliseconds(path, *_RUN, generations=1000)
        golly, _ = milliseconds(
            path, "bgolly", "-q", "-q", "-a", algorithm, "-m", generations=200 if algorithm == "QuickLife" else 20
        )
        work = f"1024x1024 torus, {name}, a generation"
        yield Row(work, f"{ours:.2f} ms; bgolly {golly:.2f} ms", "no slower", ours <= golly, ours)

    largest = cost_of(*_RUN, 10, "--dimensions", 16_384, 16_384, "--rng", 1, repeats=1)
    yield at_most("A 16,384-square soup, 10 generations", largest.megabytes, 1000, " MB", digits=0)
