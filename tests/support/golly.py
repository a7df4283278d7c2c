"""Golly's command-line program, as an independent engine."""

import subprocess

from galaxies import read_pattern
from galaxies.patterns.writing import write_pattern


def by_bgolly(folder, pattern, generations, spelling=None):
    """Return what the pattern becomes. `spelling` is how its rule is written for Golly."""
    write_pattern(pattern, folder / "in.rle")
    algorithm = (
        "Larger than Life" if pattern.rule.order > 1 else "Generations" if pattern.rule.states > 2 else "HashLife"
    )
    if spelling:
        (folder / "in.rle").write_text((folder / "in.rle").read_text().replace(str(pattern.rule), spelling))
    command = ["bgolly", "-q", "-q", "-a", algorithm, "-m", str(generations), "-o", "out.rle", "in.rle"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return read_pattern(folder / "out.rle")
