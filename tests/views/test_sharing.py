"""Loops, and files that say how to make them again."""

import shlex
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image

import galaxies
from galaxies.system import folders
from tests.support.applications import driving
from tests.support.shows import plan_of, press

SMALL = ("--size", "128x72")


def numbered_frames():
    return np.array([Image.open(path) for path in sorted(Path().glob("f*.png"))], float)


def steps_round(frames):
    """The last is from the last frame to the first."""
    return np.abs(np.roll(frames, -1, axis=0) - frames).mean(axis=tuple(range(1, frames.ndim)))


def comment_of(path):
    if Path(path).suffix in (".mp4", ".webm"):
        with av.open(path) as film:
            return {name.lower(): text for name, text in film.metadata.items()}["comment"]
    with Image.open(path) as image:
        return image.info.get("Comment") or image.info["comment"].decode()


@pytest.mark.long
@pytest.mark.parametrize("camera", ["still", "glide"])
def test_a_loops_last_step_is_no_larger_than_its_usual_one(cli, camera):
    flags = ("--rng", 1, "--start", 5, "--duration", 3, "--fps", 15, "--camera", camera, "--mute", *SMALL)
    cli("render", *flags, "-o", "f%02d.png")
    plain = steps_round(numbered_frames())
    cli("render", *flags, "--loop", "-o", "f%02d.png")
    looped = steps_round(numbered_frames())
    assert len(looped) == 45
    assert looped[-1] <= np.percentile(plain[:-1], 90) < plain[-1] / 2


@pytest.mark.long
@pytest.mark.parametrize(
    ("flags", "frames"),
    [
        ("pentadecathlon --duration 2.4", 30),
        ("pulsar", 30),
        ("pulsar --generations 7", 6),
        ("glider --dimensions 8 12 --generations 50", 96),
    ],
)
def test_an_oscillator_loops_in_whole_periods_from_its_first_phase(cli, flags, frames):
    common = ("--look", "plain", "--fps", 15, "--cell", 2, "--camera", "still", *SMALL)
    cli("render", *flags.split(), *common, "--loop", "-o", "f%02d.png")
    looped = numbered_frames()
    cli("render", *flags.split()[: 4 if "glider" in flags else 1], *common, "--generations", frames, "-o", "f%02d.png")
    plain = numbered_frames()
    np.testing.assert_array_equal(looped, plain[:-1] if "generations" in flags else plain[1:])


@pytest.mark.parametrize("name", ["a.mp4", "a.webm"])
def test_a_loops_sound_neither_fades_nor_clicks_at_the_seam(cli, name):
    import soundfile

    soundfile.write("tone.wav", 0.5 * np.sin(np.arange(400_000) * 0.02132), 44_100)  # No whole waves in 2 s.
    cli("render", "--music", "tone.wav", "--duration", 2, "--loop", "--look", "classic", *SMALL, "-o", name)
    with av.open(name) as film:
        rate = film.streams.audio[0].rate
        sound = np.concatenate([block.to_ndarray()[0] for block in film.decode(audio=0)])
        film.seek(0)
        assert len(list(film.decode(video=0))) == 60
    sound = sound[: 2 * rate]
    peak = np.abs(sound[:2000]).max()
    assert len(sound) == 2 * rate and np.abs(sound[-2000:]).max() == pytest.approx(peak, rel=0.15)
    assert abs(sound[0] - sound[-1]) < 0.1 * peak


def test_a_still_cannot_loop(cli):
    cli("render", "--loop", "-o", "a.jpg").assert_refused(2, "--loop")


def test_the_command_in_a_png_makes_the_same_png_and_names_no_folder(cli, tmp_path, monkeypatch):
    (private := tmp_path / "private").mkdir()
    Image.effect_noise((20, 20), 50).save(private / "-my sky.png")
    flags = ("--words", "it's $5", "--background", private / "-my sky.png", "--press", "0.5:G", "--press=0.6:u")
    others = ("--no-names", "--duration=1", "--report", private / "r.json", *SMALL)
    made = cli("render", *flags, *others, f"-o{private}/a.png")
    first, command = (private / "a.png").read_bytes(), comment_of(str(private / "a.png"))
    assert b"private" not in first and made.out.partition("with ")[2].strip() in command
    monkeypatch.chdir(private)
    Path("a.png").unlink()
    assert cli(*shlex.split(command)[1:]).status == 0
    assert Path("a.png").read_bytes() == first


@pytest.mark.parametrize("name", ["a.jpg", "a.gif", "a.mp4", "a.webm", "a%d.jpg"])
def test_every_kind_of_file_holds_its_command(cli, name):
    cli("render", "--words", "Привет", "--dimensions", 40, 60, "--periodic", "--duration", 0.1, *SMALL, "-o", name)
    command = comment_of(name.replace("%d", "0"))
    assert all(part in command for part in ("'Привет'", "--rng ", "--dimensions 40 60", "--edges wrap", "--painter s"))


@pytest.mark.parametrize("name", ["a.gif", "a.mp4", "a.webm"])
def test_the_command_in_a_loop_makes_the_same_loop(cli, name):
    cli("render", "pulsar", "--loop", "--duration", 0.2, "--look", "classic", *SMALL, "-o", name)
    first = Path(name).read_bytes()
    assert cli(*shlex.split(comment_of(name))[1:]).status == 0
    assert Path(name).read_bytes() == first


@pytest.mark.parametrize("flags", ["--dimensions 101 103", "--camera still --cell 4"])
def test_a_ship_that_is_not_soon_back_in_its_place_loops_at_the_length_asked_for(cli, flags):
    cli("render", "glider", *flags.split(), "--loop", "--generations", 6, "--look", "plain", *SMALL, "-o", "f%02d.png")
    frames = numbered_frames()
    assert len(frames) == 6 and np.ptp(frames[0]) > 0


def test_what_was_given_in_python_is_mentioned(cli):
    galaxies.render("a.png", galaxies.named_pattern("glider"), generations=0, size=(9, 9))
    assert comment_of("a.png").endswith("# and, given in Python, the pattern")


def test_a_screenshot_holds_its_seed_and_scene():
    with driving(plan_of(rng=77, scenes=("ring",), volume=0), (96, 54)) as app:
        press(app.session, "s")
        app.tick()
    with Image.open(next(folders.pictures_folder().glob("*.png"))) as image:
        assert (image.info["Seed"], image.info["Scene"]) == ("77", "ring")
