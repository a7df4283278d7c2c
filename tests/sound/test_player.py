from itertools import pairwise
from pathlib import Path

import numpy as np
import pygame
import pytest
import soundfile

from galaxies.sound import speaker as device
from galaxies.sound.finding import find_music
from galaxies.sound.playlist import Playlist
from galaxies.sound.soundtrack import Soundtrack
from galaxies.sound.tracks import Track
from galaxies.system import folders, libraries
from tests.support.applications import driving
from tests.support.beats import onsets, write_beats, write_samples
from tests.support.desktop import wait_for
from tests.support.recordings import recorded
from tests.support.shows import empty_session, last_note, plan_of, press, warnings_of
from tests.support.tones import RATE, heard, sound_of, write_tone

OURS = find_music(folders.bundled("music"))
NUMBERED = [Track(Path(str(number))) for number in range(6)]


def played(playlist, count, first=0):
    return [int(playlist.track_at(turn).path.name) for turn in range(first, first + count)]


def test_an_album_begins_at_its_first_track_and_ours_anywhere():
    assert played(Playlist.of(NUMBERED, False, np.random.default_rng(1)), 8) == [0, 1, 2, 3, 4, 5, 0, 1]
    assert len({Playlist.of(OURS.tracks, False, np.random.default_rng(seed)).track_at(0) for seed in range(9)}) > 3


@pytest.mark.parametrize("seed", range(5))
def test_shuffled_each_track_has_its_turn_in_a_new_order_and_none_comes_twice_running(seed):
    order = played(playlist := Playlist.of(NUMBERED, True, np.random.default_rng(seed)), 60)
    rounds = [tuple(order[first : first + 6]) for first in range(0, 60, 6)]
    assert all(sorted(one) == list(range(6)) for one in rounds) and len(set(rounds)) > 6
    assert len({one[0] for one in rounds}) > 2 < len({one[-1] for one in rounds})
    assert all(first != second for first, second in pairwise(order))
    assert played(playlist.reordered(False, 59), 3, first=59) == [(order[-1] + step) % 6 for step in range(3)]


def soundtrack_of(folder, **plan):
    session = empty_session(8, 8, music=find_music(folder), volume=100, **plan)
    return session, Soundtrack(session.parts.player)


def test_going_back_passes_a_track_that_fails(tmp_path):
    for name in ("1.wav", "2.wav"):
        write_tone(tmp_path / name, 300, 9)
    (tmp_path / "3.mp3").write_text("no")
    session, sound = soundtrack_of(tmp_path)
    titles = []
    for second, key in enumerate(["up", "shift+left", "media-previous", "media-next"], start=1):
        press(session, key)
        sound.until(second)
        titles.append(session.sound.playing.title)
    assert titles == ["1", "2", "1", "2"]


def test_long_silences_between_tracks_are_left_out_but_not_those_inside_one(tmp_path):
    hush, tone = np.zeros(6 * RATE), 0.5 * np.sin(np.arange(RATE) / 9)
    write_samples(tmp_path / "1.wav", np.concatenate((tone, hush[: 3 * RATE], tone, hush, hush, hush)))
    write_samples(tmp_path / "2.wav", np.concatenate((hush, tone, tone)))
    samples = np.concatenate(soundtrack_of(tmp_path)[1].until(7.5))[:, 0]
    np.testing.assert_allclose(onsets(samples, RATE, above=0.001), [0, 4, 6], atol=0.25)


def test_a_disk_that_is_unplugged_while_it_plays_gives_one_note(tmp_path):
    for number in range(2500):
        (tmp_path / f"{number}.mp3").touch()
    session, sound = soundtrack_of(tmp_path)
    for path in tmp_path.glob("*.mp3"):
        path.unlink()
    sound.until(1)
    assert warnings_of(session) == ["Skipped 2,500 tracks, such as 0.mp3: there is no such file"]


def test_a_films_sound_is_in_step(cli):
    write_beats(Path("a.wav"), [1, 1.5], 3)
    assert cli("render", "--size", "32x32", "--fps", 5, "--duration", 2, "--music", "a.wav", "-o", "a.mp4").status == 0
    np.testing.assert_allclose(onsets(np.abs(sound_of("a.mp4")), RATE, above=0.05), [1, 1.5], atol=0.003)


def test_a_film_with_no_music_that_plays_is_an_error_unless_it_is_silent_anyway(cli):
    Path("a.mp3").write_text("not music")
    flags = ("render", "--size", "32x32", "--duration", 0.1, "--music", "a.mp3", "-o")
    cli(*flags, "a.mp4").assert_refused(1, "a.mp3: it is damaged, or is not sound")
    assert not Path("a.mp4").exists()
    assert cli(*flags, "a.mp4", "--mute").status == cli(*flags, "a.gif").status == 0


@pytest.mark.long
def test_the_lowest_volume_is_quiet_and_not_silent(tmp_path):
    write_tone(tmp_path / "a.wav", 400, 9)
    samples, _ = recorded(tmp_path, 0.8, "--music", tmp_path / "a.wav", "--volume", 1, "--chimes")
    assert heard(samples)[-2] == (400, pytest.approx(0.5 / 128, rel=0.1))


def test_media_keys_work_under_the_menu_and_the_note_names_the_artist():
    with driving(plan_of(paused=True, music=OURS), (32, 32)) as app:
        press(app.session, "enter")
        states = []
        for scancode in (0, 258, 259, 261, 261, 260, 260):
            app.post(pygame.KEYDOWN, key=1 << 30 | scancode, scancode=scancode, mod=0, unicode="")
            app.wait(0.8, tick=0.1)
            app.wait_for_music()
            states.append("paused" if app.session.sound.paused else app.session.sound.playing.title)
            if scancode == 258:
                assert last_note(app.session) == f"Now playing: {states[-1]} · Galaxies"
    first, second = states[:2]
    assert first != second and states[2:] == [first, "paused", first, "paused", "paused"]


def test_shift_and_left_still_moves_the_editors_cursor():
    press(session := empty_session(), "e")
    column = session.cursor.cell[0]
    press(session, "shift+left")
    assert (session.cursor.cell[0], session.sound.skips) == (column - 1, 0)


def test_a_lost_device_is_told_once_and_found_again_unasked_and_another_does_not_matter(monkeypatch):
    with driving(plan_of(paused=True, music=OURS), (32, 32)) as app:
        app.wait(3, tick=0.1)
        monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
        app.post(pygame.AUDIODEVICEREMOVED, which=0, iscapture=False)
        app.tick()
        wait_for(lambda: app.tick() is not None and pygame.mixer.get_busy())
        app.post(pygame.AUDIODEVICEREMOVED, which=2, iscapture=False)
        app.wait(9)
        assert (len(warnings_of(app.session)), pygame.mixer.get_init()) == (1, None)
        monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
        app.wait(16)
        wait_for(lambda: app.tick() is not None and pygame.mixer.get_init() and pygame.mixer.get_busy())


@pytest.mark.parametrize("driver", ["absent", "dummy"])
def test_where_failing_is_slow_the_show_opens_only_a_device_that_another_process_could(monkeypatch, driver):
    monkeypatch.setattr(libraries, "sound_fails_slowly", lambda: True)
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    opened_here = []
    monkeypatch.setattr(pygame.mixer, "init", lambda *_, **__: opened_here.append(driver))
    session = empty_session(8, 8)
    speaker = device.Device(session.show.events)
    wait_for(lambda: speaker.try_to_open(0) or speaker.is_open or warnings_of(session))
    assert opened_here == (["dummy"] if driver == "dummy" else [])


@pytest.mark.parametrize("rate", [RATE, 48_000])
def test_an_album_is_one_unbroken_stream_and_comes_round_again(tmp_path, rate):
    drone = 0.5 * np.sin(2 * np.pi * 200 * np.arange(3 * rate) / rate)
    for number, part in enumerate(np.split(drone, (40_001, 77_777))):
        soundfile.write(tmp_path / f"{number}.flac", part, rate)
    samples = np.concatenate(soundtrack_of(tmp_path)[1].until(7))[99:, 0]
    np.testing.assert_allclose(samples, 0.5 * np.sin(2 * np.pi * 200 * np.arange(99, 7 * RATE) / RATE), atol=2e-4)


def test_a_skip_counts_from_the_track_that_is_heard_however_far_ahead_it_has_read(tmp_path):
    for number in range(9):
        write_tone(tmp_path / f"{number}.wav", 300, 2)
    session, sound = soundtrack_of(tmp_path)
    sound.until(2.5)
    press(session, "right")
    sound.until(3.5)
    assert session.sound.playing.title == "2"


@pytest.mark.parametrize(
    ("jump", "goes_on_from"), [(60_000, 13), (-60_000, 1), (2**32, 1)], ids=["on", "back", "round"]
)
def test_when_the_mixers_clock_jumps_the_music_goes_on_with_nothing_twice(tmp_path, monkeypatch, jump, goes_on_from):
    write_tone(tmp_path / "a.wav", 300, 90)
    session = empty_session(8, 8, music=find_music(tmp_path))
    with device.Speaker(session.parts.player, session.sound, session.show.events) as speaker:
        for milliseconds in (0, 1120, 1120 + jump):
            monkeypatch.setattr(pygame.mixer.music, "get_pos", lambda now=milliseconds: now)
            speaker.update(9)
        assert session.parts.player._feed.position / RATE == pytest.approx(goes_on_from, abs=1.1)


def test_music_that_was_out_of_reach_comes_back_and_is_complained_of_once(tmp_path):
    (folder := tmp_path / "stick").mkdir()
    write_tone(folder / "1.wav", 300, 2)
    session, sound = soundtrack_of(folder)
    folder.rename(tmp_path / "gone")
    assert not np.concatenate(sound.until(25)).any()
    (tmp_path / "gone").rename(folder)
    assert np.concatenate(sound.until(35))[-RATE:].any()
    assert warnings_of(session) == ["Skipped the track 1.wav: there is no such file"]


def test_the_track_before_the_first_of_a_shuffle_is_another():
    for seed in range(20):
        playlist = Playlist("abcd", is_shuffled=True, seed=seed)
        assert playlist.track_at(-1) != playlist.track_at(0)
