"""`python -m benchmarks [PART ...]` prints the tables of docs/performance.md. Run it on an otherwise idle machine."""

import argparse
import importlib
import os
from pathlib import Path
from tempfile import TemporaryDirectory

_PARTS = ("show", "engine", "growth", "music")

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(_PARTS))
parts = parser.parse_args().parts or _PARTS
if unknown := set(parts) - set(_PARTS):
    parser.error(f"there is no part {min(unknown)}; the parts are {', '.join(_PARTS)}")

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed program does not compile itself at each start.
with TemporaryDirectory() as folder:
    for part in parts:
        print(f"\n{part}\n\n| Work | Measured | Beside it | Aim | Met |\n|---|---|---|---|---|")
        for row in importlib.import_module(f"benchmarks.{part}").rows(Path(folder)):
            print(
                f"| {row.work} | {row.measured} | {row.peer} | {row.aim} | {'yes' if row.is_met else '**no**'} |",
                flush=True,
            )
