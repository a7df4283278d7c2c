import json
from itertools import groupby
from pathlib import Path

import av
import numpy as np
import pytest

from galaxies.show.events import Cue
from galaxies.sound.chimes import Chimes, chime
from galaxies.sound.finding import find_music
from galaxies.sound.tracks import KEYS, NEUTRAL, key_of
from galaxies.system.folders import bundled
from tests.support.recordings import recorded
from tests.support.shows import empty_session, press, wait
from tests.support.tones import RATE, heard, pitch_of, write_tone


@pytest.mark.long
def test_each_arrow_key_does_its_job(tmp_path):
    for pitch in (400, 900):
        write_tone(tmp_path / "music" / f"{pitch}.wav", pitch, 20)
    presses = ["2:up"] * 6 + ["2.9:down"] * 9 + ["3.8:left", "4.6:left", "5.5:right"]
    samples, _ = recorded(tmp_path, 6.7, "--music", tmp_path / "music", "--volume", 70, presses=presses)
    runs = [
        (sound, len(list(run))) for sound, run in groupby((pitch, round(2 * peak, 1)) for pitch, peak in heard(samples))
    ]
    steady = [sound for (sound, length) in runs if length >= 4]
    first, second = 400, 900
    usual, loud, quiet = (round(volume**1.5, 1) for volume in (0.7, 1, 0.55))
    assert steady[-6:] == [(first, usual), (first, loud), (first, quiet), (0, 0), (first, quiet), (second, quiet)]
    assert np.abs(samples[: RATE // 4]).max() < 0.1
    assert json.loads((tmp_path / "r.json").read_text())["track"] == str(second)


@pytest.mark.long
def test_one_track_follows_another_and_a_corrupt_one_is_skipped_once(tmp_path):
    for pitch in (400, 900):
        write_tone(tmp_path / "music" / f"{pitch}.wav", pitch, 0.6)
    (tmp_path / "music" / "500.mp3").write_bytes(b"not music" * 99)
    samples, complaints = recorded(tmp_path, 3.5, "--music", tmp_path / "music")
    order = [pitch for pitch, _ in groupby(pitch for pitch, _ in heard(samples) if pitch in (400, 900))]
    assert len(order) >= 4
    assert complaints == "galaxies: warning: Skipped the track 500.mp3: it is damaged, or is not sound\n"


@pytest.mark.long
def test_a_thousand_music_keys_while_chimes_ring_neither_freeze_nor_clip(tmp_path):
    write_tone(tmp_path / "loud.wav", 300, 20, level=1)
    keys = np.random.default_rng(1).choice(["left", "left", "right", "up", "up", "down"], 1000)
    presses = [f"{2 + index / 400}:{key}" for index, key in enumerate(keys)] + [f"{n / 2}:r" for n in range(10)]
    samples, _ = recorded(tmp_path, 5, "--music", tmp_path / "loud.wav", "--chimes", "--volume", 100, presses=presses)
    assert 0.8 < np.abs(samples).max() < 0.99


def test_with_no_sound_device_the_show_goes_on_and_says_so_once(cli, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    finished = cli("--size", "64x48", "--rng", 1, "--quit-after", 0.3, "--press", "0.1:right", "--press", "0.2:up")
    finished.assert_refused(0, "No sound device")


def test_the_soundtrack_is_eight_tagged_tracks_each_with_a_key():
    tracks = [track.path for track in find_music(bundled("music")).tracks]
    assert {track.stem for track in tracks} == set(KEYS) and len(tracks) >= 8
    assert sum(track.stat().st_size for track in tracks) <= 24e6
    for track in tracks:
        with av.open(str(track)) as file:
            assert 180 <= file.duration / av.time_base <= 300
            assert file.metadata["title"].lower() == track.stem.replace("-", " ")
        assert key_of(track) is KEYS[track.stem]
    assert key_of(Path("elsewhere/far-bells.mp3")) is NEUTRAL


@pytest.mark.parametrize("key", [*KEYS.values(), NEUTRAL])
def test_chimes_ring_in_key_and_from_where_things_happen(key):
    for place in np.linspace(0.02, 0.98, 6):
        left, right = chime(Cue(0, "stamp", place, place), key).T
        semitones = 69 + 12 * np.log2(pitch_of(left) / 440) - key.root
        assert semitones == pytest.approx(round(semitones), abs=0.03)
        assert round(semitones) % 12 in key.steps
        assert (left.max() > right.max()) == (place < 0.5)


def test_purples_death_falls_and_its_waking_rises():
    dying, waking = (chime(Cue(0, kind, purple=True), NEUTRAL)[:, 0] for kind in ("death", "waking"))
    assert pitch_of(dying[: RATE // 4]) > 1.2 * pitch_of(dying[2 * RATE :])
    assert pitch_of(waking[: RATE // 4]) < 0.9 * pitch_of(waking[2 * RATE :])


def test_chimes_are_off_until_asked_ring_once_a_second_at_most_and_follow_the_pause():
    session = empty_session()
    chimes = Chimes(session.settings, session.show.events, np.random.default_rng(1))

    def notes_in_five_seconds():
        for _ in range(50):
            press(session, "o")
            wait(session, 0.1)
            yield chimes.next_chime(session.show.clock.now / 720_000, NEUTRAL, not session.sound.loudness) is not None

    assert sum(notes_in_five_seconds()) == 0
    press(session, "c")
    assert sum(notes_in_five_seconds()) == 5
    press(session, "left")
    assert sum(notes_in_five_seconds()) == session.sound.loudness == 0
