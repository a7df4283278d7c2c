"""All the rows. As a program it measures one for each line of input, so that two checkouts can take turns."""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import engine, film, laboratory, opengl, ten_minutes, window
from benchmarks.measuring import Row

PARTS = {
    "engine": engine.rows,
    "laboratory": laboratory.rows,
    "ten-minutes": ten_minutes.rows,
    "window": window.rows,
    "opengl": opengl.rows,
    "film": film.rows,
}


def rows_of(parts: list[str]) -> Iterator[Row]:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed program does not compile itself at each start.
    with TemporaryDirectory() as folder:
        for part in parts:
            yield from PARTS[part](Path(folder))


if __name__ == "__main__":
    for row in rows_of(sys.argv[1:]):
        print(json.dumps(row), flush=True)
        sys.stdin.readline()
