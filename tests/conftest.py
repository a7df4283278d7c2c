import json
import os
import signal
import tempfile
from functools import partial
from typing import NamedTuple

import pytest
from hypothesis import settings

from galaxies.cli.main import main
from galaxies.system.libraries import prepare_libraries
from tests.support.pictures import check_picture

prepare_libraries()
os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PULSE_SERVER="unix:/nowhere")
# A shell starts a background job deaf to Ctrl+C, and the programs that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--renew-pictures", action="store_true", help="paint the pictures in tests/references afresh")


@pytest.fixture
def matches_reference(request):
    return partial(check_picture, renew=request.config.getoption("--renew-pictures"))


class Finished(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    def assert_refused(self, status, *phrases):
        assert (self.status, self.err.count("\n")) == (status, 1), self.err
        for phrase in phrases:
            assert phrase in self.err


@pytest.fixture
def runtime_folder():
    with tempfile.TemporaryDirectory() as folder:  # A socket's path must be short.
        yield folder


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, runtime_folder):
    """No test reads or writes the real user's folders."""
    folder = tmp_path / "home"
    folder.mkdir()
    for name in ("HOME", "USERPROFILE", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(folder))
    for name in [name for name in os.environ if name.startswith("XDG_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_RUNTIME_DIR", runtime_folder)
    monkeypatch.setenv("WIN_PD_OVERRIDE_MYPICTURES", str(folder / "Pictures"))
    return folder


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs the command in this process, in a scratch folder."""
    monkeypatch.chdir(tmp_path)
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def call(*words):
        status = main([str(word) for word in words])
        return Finished(status, *capsys.readouterr())

    yield call
    for number, handler in handlers.items():
        signal.signal(number, handler)


@pytest.fixture
def small_explosions(monkeypatch):
    monkeypatch.setattr("galaxies.life.plane.tiles.SMALLEST_EXPLOSION", 40_000)
    monkeypatch.setattr(
        "galaxies.life.plane.tiles._EXPLOSIVE", 1.3
    )  # A small blot is mostly the squares round its rim.
    monkeypatch.setattr("galaxies.life.plane.hashlife._FIRST_POWER", 4)
    monkeypatch.setattr("galaxies.life.plane.hashlife._EASY", 100)
