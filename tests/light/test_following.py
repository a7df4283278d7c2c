"""The light follows the music."""

import gc
import json
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from galaxies.life.rules.notation import parse_rule
from galaxies.light.music_levels import MusicLevels, Strike
from galaxies.paint.software.painter import SoftwarePainter
from galaxies.paint.surfaces import blank_surface
from galaxies.sound.finding import find_music
from galaxies.sound.soundtrack import Soundtrack
from galaxies.system import folders
from tests.support.applications import driving
from tests.support.beats import RATE, lags, write_beats, write_samples
from tests.support.desktop import wait_for
from tests.support.flashes import most_swings_in_a_second
from tests.support.shows import (
    empty_session,
    frame_of,
    galaxy_session,
    look_from,
    painted,
    picture_of,
    pixels_of,
    plan_of,
    press,
    wait,
)

FULL = MusicLevels(1, 1, (Strike(2, 1, 0.9),), 2.05)


def listened(track, seconds, rate=30):
    player = empty_session(8, 8, music=find_music(track)).parts.player
    player.trims_silences, sound = False, Soundtrack(player)
    for time in np.arange(0, seconds, 1 / rate):
        sound.until(time)
        yield player.heard(0)


@pytest.mark.parametrize(("level", "drone"), [(0.6, 0), (0.02, 0), (0.5, 0.15)])
def test_beats_are_heard_on_time_however_loud_and_whatever_lies_under_them(tmp_path, level, drone):
    beats = np.array([1.5, 2.4, 4.1, 4.8])
    write_beats(tmp_path / "a.wav", beats, 6, drone, level)
    moments = list(listened(tmp_path / "a.wav", 6))
    struck = sorted({strike.time for heard in moments for strike in heard.strikes})
    np.testing.assert_allclose(struck, beats, atol=0.03)
    lows = np.array([heard.low for heard in moments])
    assert np.abs(lags(beats, np.arange(len(lows)) / 30, lows)).max() < 0.04 and np.diff(lows[30:]).max() > 0.4


@pytest.mark.parametrize("name", ["first-light", "carrier-wave", "redshift"])
def test_a_drone_moves_it_slowly(name):
    lows = np.array([heard.low for heard in listened(folders.bundled("music") / f"{name}.mp3", 30)])[150:]
    assert np.ptp(lows) > 0.4 and np.abs(np.diff(lows)).mean() < 0.02


@pytest.mark.long
def test_a_long_track_takes_no_more_memory_than_a_short_one(tmp_path):
    write_beats(tmp_path / "a.wav", range(150), 150)
    moments = listened(tmp_path / "a.wav", 130, rate=1)
    tracemalloc.start()
    sizes = []
    for second, _ in enumerate(moments):
        if second in (80, 125):
            gc.collect()
            sizes.append(sum(trace.size for trace in tracemalloc.take_snapshot().traces if trace.size < RATE))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert sizes[1] < sizes[0] + 25_000 and peak < 16e6  # All of its samples would take 50 MB.


@pytest.mark.long
def test_a_film_follows_through_a_pause_and_a_skip_and_its_cells_do_not_change(cli):
    write_beats(Path("a.wav"), [1, 7, 7.7, 8.6], 15)
    flags = ("render", "--size", "160x90", "--rng", 1, "--start", 6, "--duration", 6.4, "--fps", 20, "--music", "a.wav")
    keys = ("--volume", 60, "--shot", "whole", "--press", "8:left", "--press", "9:left", "--press", "10.4:right")
    levels, reports = {}, {}
    for react in (0, 100):
        cli(*flags, *keys, "--react", react, "--report", "r.json", "-o", f"{react}/%03d.ppm")
        levels[react] = np.array([np.asarray(Image.open(path)).mean() for path in sorted(Path(str(react)).iterdir())])
        reports[react] = [json.loads(Path("r.json").read_text())[key] for key in ("population", "average_age")]
    rise = levels[100] - levels[0]
    # The music takes about a quarter of a second to fade before it pauses or skips.
    beats = np.array([1, 1.7, 3.35, 5.62])
    assert np.abs(lags(beats, np.arange(len(rise)) / 20, rise)).max() < 0.1
    assert rise.max() > 2 and not rise[:18].any() and rise[54:58].max() < rise.max() / 50
    assert reports[0] == reports[100]


def test_the_window_hears_in_the_background_and_mute_turns_it_off():
    plan = plan_of(music=find_music(folders.bundled("music") / "first-light.mp3"))
    with driving(plan, (64, 48)) as app:
        wait_for(lambda: app.tick(0.01) is not None and app.last_painted.life[0].picture.swell)
        app.session.settings.change(volume=0)
        app.wait(1, tick=0.1)
        assert not app.last_painted.life[0].picture.swell


@pytest.mark.parametrize("scale", [0.4, 9])
@pytest.mark.parametrize(
    "part", [MusicLevels(low=1), MusicLevels(high=1), MusicLevels(strikes=FULL.strikes, time=FULL.time)], ids=str
)
def test_each_part_of_the_music_shows_from_far_off_and_close_up(part, scale):
    pictures = []
    for heard in (MusicLevels(), part):
        wait(session := galaxy_session((240, 135), react=100), 3)
        look_from(session, scale, aside=0.03)
        pictures.append(picture_of(session, heard=heard))
    assert (pictures[1] - pictures[0]).max() > 30


@pytest.mark.parametrize(("plan", "keys"), [({"react": 0}, ""), ({}, "space"), ({}, "e"), ({"look": "classic"}, "")])
def test_it_is_off_at_0_while_paused_and_in_the_flat_looks(plan, keys):
    pictures = []
    for heard in (MusicLevels(), FULL):
        press(session := empty_session(60, 40, **plan), "4", *keys.split())
        pictures.append(picture_of(session, heard=heard))
    assert (pictures[0] == pictures[1]).all() and pictures[0].any()


def test_a_higher_note_glints_higher_up_and_fades_away():
    wait(session := galaxy_session((240, 135)), 4)
    high, low = frame_of(session, heard=MusicLevels(strikes=(Strike(1, 1, 1), Strike(1.01, 1, 0)), time=1.1)).glints
    assert high.centre[1] < low.centre[1]
    wait(session, 1)
    assert frame_of(session).glints[0].strength < high.strength / 4
    wait(session, 1)
    assert not frame_of(session).glints


def test_the_windows_swell_is_the_films_where_the_haze_is_brightest_and_has_no_edges():
    wait(session := galaxy_session((800, 450), react=100, camera="still"), 3)
    calm, loud, rises = frame_of(session), frame_of(session, heard=MusicLevels(low=1), seconds=4), []
    assert loud.life[0].picture.swell
    for is_live in (False, True):
        painter = SoftwarePainter(blank_surface((1, 1)), is_live)
        while (before := painted(calm, painter)) and painter.is_refocusing:  # A window takes some frames to settle.
            pass
        rises.append(pixels_of(painted(loud, painter)) - pixels_of(before))
    whole, kept = (rise.sum(axis=2) for rise in rises)
    assert 0.02 < (kept > 0).mean() < 0.25 < (whole > 0).mean() and (kept <= whole + 3).all()
    assert kept[200:250, 370:430].mean() > 0.9 * whole[200:250, 370:430].mean()
    assert kept[:, 1:][kept[:, :-1] == 0].mean() < 0.02


@pytest.mark.parametrize("rule", ["B3/S23", "B3/S12345"])
def test_the_hardest_dance_music_cannot_flash_or_glare(tmp_path, rule):
    time = np.arange(4 * RATE) / RATE
    write_samples(tmp_path / "a.wav", np.sign(np.sin(2 * np.pi * 60 * time)) * (time % 0.25 < 0.05))
    session = galaxy_session((120, 80), react=100, rule=parse_rule(rule), music=find_music(tmp_path / "a.wav"))
    wait(session, 6)
    sound, levels = Soundtrack(session.parts.player), []
    for frame in range(90):
        sound.until(frame / 30)
        wait(session, 1 / 30)
        heard = session.parts.player.heard(0) if frame < 60 else FULL._replace(low=frame % 6 == 0)
        levels.append(picture_of(session, heard=heard).mean() / 255)
    assert most_swings_in_a_second(levels) == 0 and max(levels) < 0.25


@pytest.mark.parametrize("react", [40, 100])
def test_one_loud_note_swells_the_light_and_never_makes_it_jump(react):
    wait(session := galaxy_session((240, 135), react=react, camera="still"), 6)
    levels = []
    for frame in range(45):
        levels.append(picture_of(session, heard=MusicLevels(frame > 2, frame > 2), seconds=6 + frame / 30).mean())
    assert max(levels) > 1.12 * levels[0] and max(np.divide(levels[3:], levels[:-3])) < 1.06
