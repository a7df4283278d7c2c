"""Tags and headers as real files have them. The window and the film must agree on what plays."""

import importlib.util
import sys
from itertools import groupby

import numpy as np
import pytest

from galaxies.sound.decoding import Resampler
from galaxies.sound.finding import find_music
from galaxies.sound.tracks import tags_of
from tests.support.applications import driving
from tests.support.recordings import encoded, id3_tag, recorded
from tests.support.shows import plan_of, warnings_of
from tests.support.tones import RATE, heard, pitch_of, samples_of, write_tone


def latin(data):
    return data.replace(b"CafX", b"Caf\xe9")


def unsized(data):
    size = data.index(b"data") + 4
    return data[:4] + bytes(4) + data[8:size] + bytes(4) + data[size + 4 :]


# Each has a name, a form, options for its encoder, a change to its bytes, and what it is to be called.
ODD_FILES = [
    ("latin.mp3", "mp3", {}, latin, "latin · Band"),
    ("latin.wav", "wav", {"rate": 8000}, latin, "latin · Band"),
    ("tagged.flac", "flac", {}, lambda data: id3_tag(b"It\x92s") + data, "It\u2019s · Band"),
    ("padded.mp3", "mp3", {"id3v2_version": "0"}, lambda data: id3_tag("Été".encode()) + bytes(2000) + data, "Été"),
    ("a.m4a", "ipod", {}, bytes, "CafX Noir · Band"),
    ("download.mp3", "ipod", {}, bytes, "download"),
    ("opus.ogg", "opus", {"rate": 48_000}, bytes, "CafX Noir · Band"),
    ("long.wav", "wav", {"rf64": "always"}, bytes, "long"),
    ("unfinished.wav", "wav", {}, unsized, "CafX Noir · Band"),
    ("hole.mp3", "mp3", {}, lambda data: data[:4000] + bytes(range(99)) + data[4099:], "CafX Noir · Band"),
]


def written(folder, name, form, options, change, **tone):
    (path := folder / name).write_bytes(change(encoded(path, form, **options, **tone)))
    return path


@pytest.mark.parametrize("file", ODD_FILES, ids=lambda file: file[0])
def test_it_is_decoded_whole_and_sensibly_named(tmp_path, file):
    track = written(tmp_path, *file[:4])
    samples = samples_of(track)[:, 0]
    assert len(samples) / RATE == pytest.approx(1, abs=0.09)
    assert pitch_of(samples) == pytest.approx(500, abs=3) and samples[-RATE // 4 :].max() == pytest.approx(
        0.5, abs=0.06
    )
    assert str(tags_of(track)) == file[4]


@pytest.mark.long
def test_the_window_plays_them_all_too_and_decoders_print_nothing(tmp_path):
    (folder := tmp_path / "music").mkdir()
    pitches = [300 + 200 * place for place in range(len(ODD_FILES))]
    for pitch, (name, *rest, _) in zip(pitches, ODD_FILES, strict=True):
        written(folder, f"{pitch} {name}", *rest, pitch=pitch, seconds=0.5)
    samples, complaints = recorded(tmp_path, 9, "--music", folder)
    order = [pitch for pitch, _ in groupby(pitch for pitch, _ in heard(samples) if pitch in pitches)]
    assert (order[: len(pitches)], complaints) == (pitches, "")


@pytest.mark.long
def test_an_m4a_plays_without_a_click_from_one_piece_to_the_next_and_pauses(tmp_path):
    encoded(tmp_path / "a.m4a", "ipod", pitch=200, seconds=9)
    samples, _ = recorded(tmp_path, 5.6, "--music", tmp_path / "a.m4a", presses=["3.6:left", "4.6:left"])
    levels = [sound for sound, _ in groupby(peak > 0 for _, peak in heard(samples))]
    assert levels[-3:] == [True, False, True]
    steady = samples[2 * RATE : int(3.3 * RATE)]
    assert np.abs(np.diff(steady, 2)).max() < 0.004 < 0.2 < steady.max()


@pytest.fixture
def no_video_extra(monkeypatch):
    find_spec = importlib.util.find_spec
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None if name == "av" else find_spec(name))
    monkeypatch.setitem(sys.modules, "galaxies.sound.ffmpeg", None)
    monkeypatch.delattr("galaxies.sound.ffmpeg", raising=False)


def test_without_the_extra_one_note_says_what_to_install(tmp_path, no_video_extra):
    for name in ("1.m4a", "2.m4a", "4.m4a"):
        encoded(tmp_path / name, "ipod")
    write_tone(tmp_path / "3.wav", 300, 5)
    with driving(plan_of(paused=True, music=find_music(tmp_path)), (32, 32)) as app:
        app.wait_for_music()
        app.session.sound.skips += 1
        app.wait(2, tick=0.1)
        app.wait_for_music()
        (note,) = warnings_of(app.session)
        assert "2 tracks" in note and "pip install" in note and app.session.sound.playing.title == "3"


@pytest.mark.parametrize("rate", [8000, RATE, 96_000])
def test_without_the_extra_other_files_are_still_decoded_smoothly(tmp_path, no_video_extra, rate):
    encoded(tmp_path / "a.flac", "flac", pitch=100, seconds=3, rate=rate)
    samples = samples_of(tmp_path / "a.flac")[:-999, 1]
    tone = 0.5 * np.sin(2 * np.pi * 100 * np.arange(len(samples)) / RATE)
    np.testing.assert_allclose(samples[200:], tone[200:], atol=0.0002)  # Its sudden start is rounded off.


def test_resampling_keeps_the_treble_and_lets_nothing_fold_back():
    def level_after(pitch):
        tone = np.sin(2 * np.pi * pitch * np.arange(96_000) / 96_000).astype(np.float32)[:, None].repeat(2, axis=1)
        resampler = Resampler(96_000)
        samples = np.concatenate([*map(resampler.resampled, np.split(tone, (5, 999, 50_000))), resampler.rest()])
        assert len(samples) == RATE
        return 2**0.5 * samples[999:-999].std()

    assert level_after(19_000) == pytest.approx(1, abs=0.01) and level_after(25_000) < 1e-4


def test_without_the_extra_a_window_still_plays_what_only_its_mixer_can_read(tmp_path, no_video_extra):
    encoded(tmp_path / "a.wv", "wv", seconds=5)
    with driving(plan_of(paused=True, music=find_music(tmp_path)), (32, 32)) as app:
        app.wait_for_music()
        samples = app.application.parts.player._feed.samples(0, RATE)[:, 0]
        assert (round(pitch_of(samples)), round(float(samples.max()), 2), warnings_of(app.session)) == (500, 0.5, [])
