import json
from pathlib import Path

import pytest


@pytest.fixture
def show(cli, monkeypatch):
    """Runs a brief show, and gives its report and its warnings. A key may have a time, as in 0.1:g."""
    monkeypatch.setattr(
        "galaxies.views.window.quit_timer._MOST_LATENESS", 60
    )  # It ends on its tick, however slow we are.

    def run(*flags, keys=""):
        presses = [f"--press={key if ':' in key else f'0:{key}'}" for key in keys.split()]
        finished = cli("--size", "96x64", "--quit-after", 0.1, "--report", "r.json", *flags, *presses)
        assert finished.status == 0, finished.err
        return json.loads(Path("r.json").read_text()) | {"warnings": finished.err}

    return run
