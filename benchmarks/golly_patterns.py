"""`python -m benchmarks.golly_patterns`: every pattern that Golly ships and we read, cell for cell against bgolly."""

import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from galaxies import Pattern, PatternError
from galaxies.geometry.arrays import NO_CELLS
from galaxies.life.plane.hashlife import can_use_hashlife
from galaxies.life.plane.tiles import world_for
from galaxies.life.plane_cells import JumpInProgress, plane_cells_of
from galaxies.life.rules.rule import LIFE
from galaxies.patterns.formats.macrocell import write_macrocell
from galaxies.patterns.formats.source import expanded
from galaxies.patterns.reading import SUFFIXES, read_file

PATTERNS = Path("/usr/share/golly/Patterns")

_GENERATIONS = 0, 32


def _content(pattern: Pattern) -> object:
    """Its cells and states, wherever they lie. Of a tree too large to list, its text, so there the place counts too."""
    try:
        pattern = expanded(pattern)
    except PatternError:
        return write_macrocell(Pattern(NO_CELLS, tree=pattern.tree))
    shape = pattern.shape()
    order = np.lexsort(shape.T)
    return shape[order].tobytes(), pattern.states is not None and pattern.states[order].tobytes()


def _by_us(pattern: Pattern, generations: int) -> Pattern:
    rule = pattern.rule or LIFE
    if pattern.tree and can_use_hashlife(rule):
        run_in_slices = JumpInProgress(plane_cells_of(pattern, rule), generations)
        while not run_in_slices.advance():
            pass
        return run_in_slices.cells.pattern()
    pattern = expanded(pattern)
    cells = pattern.on_board(pattern.board) if pattern.board else pattern.cells
    world = world_for(pattern.board, rule, cells, pattern.states)
    for _ in range(generations):
        world.step()
    return Pattern(world.cells(), states=world.states())


def _by_bgolly(path: Path, pattern: Pattern, generations: int, folder: Path) -> Pattern | None:
    rule, output = pattern.rule or LIFE, folder / ("out.mc" if pattern.tree else "out.rle")
    own = "Larger than Life" if rule.order > 1 else "Generations" if rule.states > 2 else "HashLife"
    for algorithm in (own, "QuickLife", "Larger than Life", "RuleLoader"):
        output.unlink(missing_ok=True)
        command = ["bgolly", "-q", "-q", "-a", algorithm, "-s", f"{PATTERNS.parent}/Rules/", "-m", str(generations)]
        subprocess.run([*command, "-o", output, path], capture_output=True, check=False)
        if output.exists():
            return read_file(output, keeps_tree=True)
    return None


def verdict(path: Path, folder: Path) -> str:
    try:
        pattern = read_file(path, keeps_tree=True)
    except PatternError:
        return "refused"
    if pattern.rule and 0 in pattern.rule.birth and not pattern.board:
        return "refused"
    if any("may evolve differently" in warning for warning in pattern.warnings):
        return "read with a warning"
    for generations in _GENERATIONS:
        if not (theirs := _by_bgolly(path, pattern, generations, folder)):
            return "not run by bgolly"
        if _content(_by_us(pattern, generations)) != _content(theirs):
            return "different"
    return "the same"


if __name__ == "__main__":
    verdicts = Counter[str]()
    with TemporaryDirectory() as scratch:
        for file in sorted(file for file in PATTERNS.rglob("*") if file.suffix in SUFFIXES):
            verdicts[found := verdict(file, Path(scratch))] += 1
            if found not in ("the same", "refused"):
                print(f"{file.relative_to(PATTERNS)}: {found}", flush=True)
    print(", ".join(f"{count} {found}" for found, count in verdicts.most_common()))
    sys.exit(verdicts["different"] > 0)
