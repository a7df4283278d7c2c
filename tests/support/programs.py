"""Outside programs that some tests need."""

import os
import shutil
import sys

import pytest

GALAXIES = [sys.executable, "-m", "galaxies"]


def needs(*programs):
    """Skip where a program is missing, except in CI, where that must fail."""
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing) and not os.environ.get("CI"), reason=f"needs {', '.join(missing)}")
