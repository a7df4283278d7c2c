import numpy as np
import pytest
import soundfile

from galaxies.sound.finding import find_music
from galaxies.sound.soundtrack import Soundtrack
from tests.support.applications import driving
from tests.support.shows import empty_session, plan_of, press
from tests.support.tones import RATE, pitch_of, samples_of

SHEET = """PERFORMER "The Band"
TITLE "The Album"
FILE "CDImage.wav" WAVE
  TRACK 01 AUDIO
    TITLE "Low"
    INDEX 01 00:00:00
  TRACK 02 AUDIO
    TITLE "Middle"
    PERFORMER "A Guest"
    INDEX 00 00:01:00
    INDEX 01 00:02:00
  TRACK 03 AUDIO
    INDEX 01 00:04:15
    TITLE High
"""
PITCHES = (200, 400, 800)


@pytest.fixture
def album(tmp_path):
    pitches = np.repeat(PITCHES, (2 * RATE, round(2.2 * RATE), 2 * RATE))
    soundfile.write(tmp_path / "the album.flac", 0.5 * np.sin(2 * np.pi * np.cumsum(pitches) / RATE), RATE)
    (tmp_path / "the album.cue").write_text(SHEET)
    return tmp_path


@pytest.mark.parametrize("name", ["", "the album.cue"])
def test_a_sheet_gives_tracks_and_titles_whether_it_is_named_or_found(album, name):
    assert [(str(track.tags), track.start) for track in find_music(album / name).tracks] == [
        ("Low · The Band", 0),
        ("Middle · A Guest", 2),
        ("High · The Band", 4.2),
    ]


def test_played_in_order_the_title_changes_and_the_sound_is_unbroken(album):
    session = empty_session(8, 8, music=find_music(album), volume=100)
    sound, titles, blocks = Soundtrack(session.parts.player), [], []
    for second in (1, 3, 5):
        blocks += sound.until(second)
        titles.append(session.sound.playing.title)
    played, whole = np.concatenate(blocks)[RATE:, 0], samples_of(album / "the album.flac")[RATE : 5 * RATE, 0]
    assert titles == ["Low", "Middle", "High"]
    np.testing.assert_allclose(played / played.max(), whole / whole.max(), atol=1e-3)


@pytest.mark.parametrize("has_ffmpeg", [True, False])
def test_the_keys_go_to_a_track_within_the_file(album, monkeypatch, has_ffmpeg):
    if not has_ffmpeg:
        monkeypatch.setattr("galaxies.sound.decoding._with_ffmpeg", lambda *_: iter(()))
    session = empty_session(8, 8, music=find_music(album), volume=100)
    sound, heard = Soundtrack(session.parts.player), []
    for second, key in enumerate(["up", "right", "right", "shift+left"], start=1):
        press(session, key)
        heard.append((round(pitch_of(np.concatenate(sound.until(second))[-4096:, 0]), -2), session.sound.playing.title))
    assert heard == [(200, "Low"), (400, "Middle"), (800, "High"), (400, "Middle")]


def test_a_window_starts_a_track_at_its_place_in_the_file(album):
    with driving(plan_of(paused=True, music=find_music(album)), (32, 32)) as app:
        press(app.session, "shift+left")
        app.wait(1, tick=0.1)
        app.wait_for_music()
        assert app.session.sound.playing.title == "High"
        assert round(pitch_of(app.application.parts.player._feed.samples(0, 4096)[:, 0]), -2) == 800


def test_a_folder_has_every_kind_of_file_that_would_play_if_it_were_named(tmp_path):
    names = ["a.aifc", "b.dsf", "c.mp4", "d.caf"]
    for name in (*names, "notes.txt"):
        (tmp_path / name).touch()
    assert [track.path.name for track in find_music(tmp_path).tracks] == names
