"""The unbounded plane and the pattern reader."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.engine import soup
from benchmarks.measuring import GALAXIES, Cost, Row, cost_of
from galaxies import Pattern
from galaxies.geometry.arrays import cells_of
from galaxies.patterns.catalogue import named
from galaxies.patterns.writing import write_pattern


def _told(cost: Cost) -> str:
    return f"{cost.seconds:.2f} s, {cost.megabytes:.0f} MB"


def rows(folder: Path) -> Iterator[Row]:
    write_pattern(named("r-pentomino"), seed := folder / "r.rle")
    ours = cost_of(*GALAXIES, "run", seed, "--generations", 20_000, "--json")
    golly = cost_of("bgolly", "-q", "-q", "-m", 20_000, seed)
    is_met = ours.seconds < 10 and ours.megabytes < 150
    yield Row(
        "R-pentomino, 20,000 generations, unbounded",
        f"{_told(ours)}; bgolly {golly.seconds:.2f} s",
        "10 s, 150 MB",
        is_met,
        ours.seconds,
    )

    costs = []
    for rows in (275, 2750):
        write_pattern(Pattern(cells_of(soup(2700, rows))), path := folder / f"{rows}.rle")
        costs.append(cost_of(*GALAXIES, "run", path, "--generations", 0, "--json"))
    small, large = costs
    golly = cost_of("bgolly", "-q", "-q", "-m", 0, path)
    work = f"Load a {path.stat().st_size / 1e6:.1f} MB RLE, whole command"
    is_met = large.seconds < 2 and large.megabytes < 150
    yield Row(work, f"{_told(large)}; bgolly {golly.seconds:.2f} s", "2 s, 150 MB", is_met, large.seconds)
    time, memory = large.seconds / small.seconds, large.megabytes / small.megabytes
    yield Row(
        "The same against a tenth of it",
        f"{time:.1f}x the time, {memory:.1f}x the memory",
        "10x",
        max(time, memory) <= 10,
        large.megabytes,
    )

    helping = cost_of(*GALAXIES, "run", "--help", repeats=5).seconds
    yield Row("`galaxies run --help`", f"{helping:.2f} s", "0.25 s", helping <= 0.25, helping)
