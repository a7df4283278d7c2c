"""A song comes out of `render` as it went in, and the director hears it."""

from pathlib import Path

import av
import numpy as np
import pytest
import soundfile
from PIL import Image

from galaxies.settings import values
from galaxies.sound.finding import find_music
from galaxies.sound.soundtrack import Soundtrack
from tests.support.beats import RATE, write_samples
from tests.support.recordings import encoded
from tests.support.shows import galaxy_session, state_of, wait
from tests.support.tones import sound_of

TINY = ("render", "--size", "32x32", "--fps", 2, "--rng", 1, "--look", "plain", "--music")


def write_song(seconds, name="song.flac"):
    """A rising tone, so that any part of it tells its own place."""
    time = np.arange(round(seconds * RATE)) / RATE
    soundfile.write(name, song := 0.8 * np.sin(2 * np.pi * (200 + 3 * time) * time), RATE)
    return song


def error_of(sound, song):
    return np.sqrt(np.mean((sound[: len(song)] - song) ** 2))


@pytest.mark.long
def test_it_has_its_whole_length_its_level_no_fades_and_256_kilobits(cli):
    song = write_song(33.2)
    assert cli(*TINY, "song.flac", "-o", "a.mp4").status == cli(*TINY, "song.flac", "-o", "a.webm").status == 0
    sound = sound_of("a.mp4")
    assert len(sound) / RATE == pytest.approx(33.5, abs=0.05) and np.abs(sound[len(song) + 2048 :]).max() < 0.01
    assert max(error_of(sound[part], song[part]) for part in (np.s_[:4410], np.s_[:], np.s_[len(song) - 4410 :])) < 0.02
    for film in ("a.mp4", "a.webm"):
        with av.open(film) as file:
            assert 8 * sum(packet.size for packet in file.demux(audio=0)) / 33.5 > 256_000


@pytest.mark.long
def test_start_moves_it_and_it_fades_only_where_it_is_cut(cli):
    song = write_song(12)
    cli(*TINY, "song.flac", "--start", "0:04", "-o", "end.mp4")
    cli(*TINY, "song.flac", "--duration", 6, "--volume", 50, "-o", "beginning.mp4")
    end, beginning = sound_of("end.mp4"), sound_of("beginning.mp4") / 0.5**1.5
    assert len(end) / RATE == pytest.approx(8, abs=0.05) and np.abs(end[:500]).max() < 0.01
    assert error_of(end[RATE:], song[5 * RATE :]) < 0.01 and error_of(beginning, song[: 4 * RATE]) < 0.01
    assert np.abs(beginning[-2000:]).max() < 0.02
    cli(*TINY, "song.flac", "--start", 12, "-o", "a.mp4").assert_refused(
        2, "past the end of the music, which lasts 12.0 s"
    )


def test_an_album_lasts_as_long_as_its_tracks_with_their_silences_and_a_still_or_a_gif_does_not(cli):
    for name in ("album/1.wav", "album/3.wav"):
        write_samples(Path(name), np.concatenate((np.zeros(2 * RATE), 0.3 * np.sin(np.arange(RATE) / 9))))
    Path("album/2.mp3").write_text("not music")
    cli(*TINY, "album", "-o", "%02d.png", "--timelapse", 2)
    cli(*TINY, "album", "-o", "a.gif")
    with Image.open("a.gif") as gif:
        assert (len(list(Path().glob("*.png"))), gif.n_frames) == (12, 60)


def test_days_of_music_are_refused_at_once(cli):
    write_song(9)
    Path("long.m3u").write_text("song.flac\n" * 2000)
    cli(*TINY, "long.m3u", "-o", "a.mp4").assert_refused(2, "over 4 hours", "--duration")


def test_with_names_the_title_and_the_artist_open_it(cli):
    encoded(Path("tagged.flac"), "flac", seconds=9)
    write_song(9, "CafX Noir.flac")
    flags = (
        "render",
        "block",
        "--size",
        "480x270",
        "--rng",
        1,
        "--react",
        0,
        "--start",
        4,
        "--duration",
        2,
        "--fps",
        2,
    )
    rows = []
    for music, names in (("tagged.flac", "--no-names"), ("CafX Noir.flac", "--names"), ("tagged.flac", "--names")):
        cli(*flags, "--music", music, names, "-o", "a.png")
        rows.append((np.asarray(Image.open("a.png"))[:70, :150].min(axis=2) > 150).any(axis=1).sum())
    assert rows[0] == 0 and 8 < rows[1] < rows[2] - 5


@pytest.mark.parametrize(
    ("word", "seconds"),
    [("3:25", 205), ("1:02:03", 3723), ("3m25s", 205), ("1h30m", 5400), ("90:00.5", 5400.5), (".5", 0.5)],
)
def test_times_as_people_write_them(word, seconds):
    assert values.duration(word) == seconds
    assert [values.press(f"{word}:{key}")[0] for key in ("G", "1", ":")] == [(seconds, key) for key in ("G", "1", ":")]


@pytest.mark.parametrize("word", ["3:5", "3:75", "1:75:00", "3m25", "25s3m", "", ":25", "1:2:3:4"])
def test_an_unclear_time_is_refused(cli, word):
    cli("render", "-o", "a.png", f"--duration={word}").assert_refused(2, "3m25s or 3:25")


def write_verses(path, *parts):
    """Each part has its seconds, its level and whether it has cymbals."""
    rng, pieces = np.random.default_rng(1), []
    for seconds, level, has_cymbals in parts:
        time = np.arange(seconds * RATE) / RATE
        drum = np.sin(2 * np.pi * 70 * time) * np.exp(-(time % 0.5) / 0.08) + 0.3 * np.sin(2 * np.pi * 330 * time)
        pieces.append(level * (drum + has_cymbals * 0.2 * rng.normal(size=len(time)) * np.exp(-(time % 0.25) / 0.05)))
    write_samples(path, np.concatenate(pieces))


@pytest.mark.long
@pytest.mark.parametrize("camera", ["glide", "cuts"])
def test_shots_change_where_the_song_does_and_a_quiet_passage_gets_a_calm_one(tmp_path, camera):
    write_verses(tmp_path / "a.wav", (17, 0.5, False), (14, 0.5, True), (27, 0.06, False), (12, 0.5, True))
    session, deaf = (
        galaxy_session((96, 64), camera=camera, music=find_music(tmp_path), react=react) for react in (40, 0)
    )
    sounds, shots = [Soundtrack(one.parts.player) for one in (session, deaf)], {}
    for tenth in range(1, 650):
        for one, sound in zip((session, deaf), sounds, strict=True):
            sound.until(tenth / 10)
            wait(one, 0.1)
        shots.setdefault(session.show.camera.move, (tenth / 10, session.show.camera.shot_kind))
    for change in (17, 31, 58):
        assert any(-0.9 < time - change < 0.2 for time, _ in shots.values())
    assert {kind for time, kind in shots.values() if 30 < time < 57} <= {"whole", "approach"}
    assert session.show.camera.move != deaf.show.camera.move
    assert state_of(session.show.universe) == state_of(deaf.show.universe)


def test_a_song_that_keys_have_moved_is_faded_out(cli):
    write_song(6)
    cli(*TINY, "song.flac", "--press", "1:left", "--press", "3:left", "-o", "a.mp4")
    sound = np.abs(sound_of("a.mp4"))
    assert sound[4 * RATE : 5 * RATE].max() > 0.5 > 0.05 > sound[round(5.95 * RATE) :].max()


@pytest.mark.long
def test_the_director_is_not_told_of_a_change_as_the_film_ends(cli, monkeypatch):
    noise = np.random.default_rng(1).uniform(-0.5, 0.5, 14 * RATE)
    soundfile.write("song.wav", np.concatenate((0.05 * np.sin(np.arange(14 * RATE) / 20), noise)), RATE)
    told = []
    monkeypatch.setattr("galaxies.camera.director.Director.hear", lambda _, change_in, is_quiet: told.append(change_in))
    assert cli(*TINY, "song.wav", "-o", "a.mp4").status == 0
    assert min(told[: len(told) * 3 // 4]) < 0.5 and min(told[len(told) * 3 // 4 :]) == np.inf
