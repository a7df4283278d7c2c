import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.programs import needs


@pytest.mark.long
@needs("pulseaudio", "pactl")
def test_a_short_soak_raises_nothing_and_holds_its_memory():
    """It has a process of its own, as what other tests have left in this one would hide a leak."""
    command = [sys.executable, "-m", "benchmarks.soak", "--hours", "0.5", "--inputs", "12000"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=590)
    assert done.returncode == 0, done.stdout + done.stderr
    for phase in ("autopilot", "input"):
        assert f"{phase}, memory at rest" in done.stdout and f"{phase}, memory in use" in done.stdout
    assert "it missed: none" in done.stdout
