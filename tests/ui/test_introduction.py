import json

import pytest

from galaxies.clock import ticks
from galaxies.paint.surfaces import blank_surface
from galaxies.storage.preferences import parse_preferences
from galaxies.storage.store import Store
from galaxies.system import folders
from galaxies.ui import introduction
from galaxies.ui.overlays.overlays import Overlays
from tests.support.shows import galaxy_session, press, screen_of, tiny_galaxy_session


def newcomer(preferences=(), **plan):
    session = tiny_galaxy_session(**{"names": True} | plan)
    session.introduction.begin(dict(preferences))
    return session


def said_at(session, time):
    session.show.advance_to(ticks(time), frozen=True)
    showing = session.introduction.remark()
    return showing and " ".join(showing[0].lines)


def test_three_remarks_follow_the_dive_with_silence_between():
    session = newcomer()
    said = [said_at(session, time) for time in (8, 12, 20, 27, 36, 43, 49)]
    assert said[::2] == [None] * 4
    assert "Game of Life" in said[1] and "cell" in said[3] and "Shift+G" in said[5]


@pytest.mark.parametrize("size", [(480, 270), (270, 480)], ids=str)
def test_each_remark_fades_in_and_out_within_the_window(size):
    session = galaxy_session(size, names=True)
    session.introduction.begin({})
    screen_of(session)
    overlays = Overlays(session, window := blank_surface(size))
    for begins in (9, 24, 40):
        opacities = []
        for after in (0.6, 4, 7.4):
            said_at(session, begins + after)
            (sprite,) = overlays.sprites()
            assert window.get_rect().contains(sprite.rect)
            opacities.append(sprite.opacity)
        assert opacities == pytest.approx([0.5, 1, 0.5])


@pytest.mark.parametrize("key", ["f1", "enter", "e", "i", "a", "j", "x", "space"])
def test_a_viewer_who_is_doing_something_else_is_left_alone(key):
    press(session := newcomer(), key)
    assert not said_at(session, 12)
    assert session.introduction.to_remember() == {}


def test_the_invitation_fades_once_it_is_taken_up_and_never_returns():
    press(session := newcomer(), "g", "b", "G", "escape")  # Typed into the browser, it stamps nothing.
    assert said_at(session, 42)
    press(session, "G")
    assert said_at(session, 42.5) and not said_at(session, 43.5)
    later = newcomer(session.introduction.to_remember())
    assert said_at(later, 12) and not said_at(later, 43)


@pytest.mark.parametrize("odd", [{"introductions": "1"}, {"introductions": -1}, {"has_tried_purple": 1}])
def test_an_impossible_memory_is_dropped_alone(odd):
    assert parse_preferences(json.dumps({"version": 2, "volume": 35, **odd}).encode()) == {"volume": 35}


@pytest.fixture
def is_introduced(cli, monkeypatch):
    """Runs a brief show in a window, with a remark at its start, and says whether that was shown."""
    monkeypatch.setattr(introduction, "_REMARKS", [introduction.Remark(-ticks(2), ("Hello",))])
    remark = introduction.Introduction.remark

    def run(*flags):
        said = []
        monkeypatch.setattr(introduction.Introduction, "remark", lambda self: said.append(remark(self)) or said[-1])
        finished = cli("--size", "160x120", "--quit-after", 0.1, *flags)
        assert finished.status == 0, finished.err
        return any(said)

    return run


@pytest.mark.long
def test_three_runs_are_introduced_also_with_preferences_from_before_the_count(is_introduced):
    folders.state_folder().mkdir(parents=True)
    (folders.state_folder() / "preferences.json").write_text('{"version": 2, "volume": 35}')
    assert [is_introduced("--press=0:G") for _ in range(4)] == [True, True, True, False]
    assert Store().load_preferences().items() >= {"introductions": 3, "has_tried_purple": True, "volume": 35}.items()


@pytest.mark.long
@pytest.mark.parametrize(
    "flags",
    [
        "--rng 1",
        "--resume",
        "--screensaver --names --display 0",
        "--no-names",
        "--no-autopilot",
        "glider --autopilot",
        "--words Hi",
        "--scene comets",
        "--rule B36/S23",
    ],
)
def test_other_runs_are_neither_introduced_nor_counted(is_introduced, flags):
    assert is_introduced()
    assert not is_introduced(*flags.split())
    assert Store().load_preferences()["introductions"] == 1


def test_a_film_is_not_introduced():
    assert not said_at(tiny_galaxy_session(names=True, rng=None), 12)  # Only a window calls `begin`.
