"""`python -m benchmarks [PART ...]` prints the table of targets. Run it on an otherwise idle machine."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import engine, film, laboratory, window

PARTS = {"engine": engine.rows, "laboratory": laboratory.rows, "window": window.rows, "film": film.rows}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"there is no part {min(unknown)}; the parts are {', '.join(PARTS)}")
print("| Work | Measured | Target | Met |\n|---|---|---|---|")
all_met = True
with TemporaryDirectory() as folder:
    for part in sys.argv[1:] or PARTS:
        for row in PARTS[part](Path(folder)):
            print(f"| {row.work} | {row.measured} | {row.target} | {'yes' if row.is_met else '**no**'} |", flush=True)
            all_met &= row.is_met
sys.exit(not all_met)
