"""All the rows. As a program it measures one for each line of input, so that two checkouts can take turns."""

import importlib
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import Row

PARTS = ("engine", "laboratory", "hashlife", "workbench", "ten-minutes", "window", "opengl", "film", "music")


def rows_of(parts: list[str]) -> Iterator[Row]:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed program does not compile itself at each start.
    with TemporaryDirectory() as folder:
        for part in parts:
            yield from importlib.import_module(f"benchmarks.{part.replace('-', '_')}").rows(Path(folder))


if __name__ == "__main__":
    for row in rows_of(sys.argv[1:]):
        print(json.dumps(row), flush=True)
        sys.stdin.readline()
