"""Today's benchmarks, run on another commit's product too. They take turns, so that both meet the same noise."""

import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import Row
from benchmarks.parts import rows_of
from tests.support.desktop import running

_HERE = Path(__file__).parent


def beside(commit: str, parts: list[str]) -> Iterator[tuple[Row, Row]]:
    """Each row of this checkout, with that of the commit."""
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(
            ["git", "archive", commit, "galaxies", "music", "backgrounds"], cwd=_HERE.parent
        )
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        for part in ("benchmarks", "tests"):
            shutil.copytree(_HERE.with_name(part), Path(folder, part))
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        command = (sys.executable, "-m", "benchmarks.parts", *parts)
        with running(*command, cwd=folder, env=os.environ | {"PYTHONPATH": folder}, **pipes) as other:
            ours = rows_of(parts)
            while line := other.stdout.readline():
                yield next(ours), Row(*json.loads(line))
                print(file=other.stdin, flush=True)
