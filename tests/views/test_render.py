import importlib.util
import json
import os
import signal
import subprocess
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

from galaxies.life.rules.rule import LIFE
from galaxies.views import console
from tests.support.desktop import running, wait_for
from tests.support.programs import GALAXIES
from tests.support.reference import drawn, next_generation
from tests.support.tones import heard, sound_of, write_tone

BOARD = "...... ...... ...o.. ....o. ..ooo."
SMALL = ("--size", "160x90", "--rng", 1)


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB")).astype(int)


@pytest.fixture
def universe_file(cli):
    Path("u.txt").write_text("6 5\n12\n" + BOARD.replace(" ", "\n"))
    return "u.txt"


@pytest.mark.parametrize(("suffix", "cell"), [("ppm", 1), ("png", 7)])
def test_plain_frames_are_exact_to_the_cell(cli, universe_file, suffix, cell):
    assert cli("render", universe_file, "--look", "plain", "--cell", cell, "-o", f"out/img-%03d.{suffix}").status == 0
    assert sorted(path.name for path in Path("out").iterdir()) == [f"img-{number:03}.{suffix}" for number in range(13)]
    alive = drawn(BOARD)
    for path in sorted(Path("out").iterdir()):
        np.testing.assert_array_equal(pixels(path), np.kron(~alive[..., None], np.full((cell, cell, 3), 255)))
        alive = next_generation(alive, LIFE, wrap=True)


def test_unbounded_frames_grow_while_a_film_keeps_one_size(cli, universe_file):
    flags = ("render", universe_file, "--unbounded", "--look", "plain", "--cell", 1, "-o")
    assert cli(*flags, "%d.ppm").status == cli(*flags, "a.gif").status == 0
    alive, (rows, columns) = np.pad(drawn(BOARD), ((0, 9), (0, 9))), (5, 6)
    for number in range(13):
        rows, columns = np.maximum((rows, columns), np.argwhere(alive).max(axis=0) + 1)
        np.testing.assert_array_equal(pixels(f"{number}.ppm")[..., 0] == 0, alive[:rows, :columns])
        last, alive = alive, next_generation(alive, LIFE, wrap=False)
    with Image.open("a.gif") as gif:
        gif.seek(12)
        np.testing.assert_array_equal(np.asarray(gif.convert("L")) == 0, last[:8, :8])


def test_an_mp4_of_odd_size_has_its_frames_colours_and_sound(cli):
    flags = ("render", "--size", "321x181", "--rng", 1, "--duration", 6, "--timelapse", 2, "--fps", 10, "-o")
    assert cli(*flags, "a.mp4", "--report", "r.json").status == cli(*flags, "a.png").status == 0
    with av.open("a.mp4") as film:
        video, audio = (stream.codec_context for stream in film.streams)
        assert (video.name, video.pix_fmt, audio.name) == ("h264", "yuv420p", "aac")
        assert film.duration / av.time_base == pytest.approx(3, abs=0.05)
        frames = [frame.to_ndarray(format="rgb24") for frame in film.decode(video=0)]
    assert (len(frames), frames[0].shape) == (30, (182, 322, 3))
    np.testing.assert_allclose(frames[-1][:181, :321].mean(axis=(0, 1)), pixels("a.png").mean(axis=(0, 1)), atol=2.5)
    sound = sound_of("a.mp4")
    assert sound.std() > 0.005
    assert max(np.abs(sound[:400]).max(), np.abs(sound[-400:]).max()) < 0.001
    data = Path("a.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")
    assert json.loads(Path("r.json").read_text())["generation"] == 90


@pytest.mark.long
def test_music_keys_and_chimes_reach_the_soundtrack(cli):
    for pitch in (400, 900):
        write_tone(Path(f"music/{pitch}.wav"), pitch, 9)
    flags = ("render", *SMALL, "--fps", 5, "--duration", 8, "-o", "a.mp4", "--music")
    cli(*flags, "music", "--press", "2:left", "--press", "3.5:left", "--press", "5:right")
    (first, _), (_, paused), (resumed, _), (second, _) = np.array(heard(sound_of("a.mp4"), 22050))[[2, 5, 8, 12]]
    assert {first, second} == {400, 900} and resumed == first and paused < 0.001
    write_tone(Path("silence.wav"), 400, 9, level=0)
    cli(*flags, "silence.wav", "--chimes", "--press", "0:z", "--press", "3:o")
    sound = np.abs(sound_of("a.mp4"))
    assert sound[:120_000].max() < 0.001 < 0.01 < sound[132_000:].max()


def test_a_gif_loops_keeps_time_and_ends_on_the_last_frame(cli):
    flags = ("render", *SMALL, "--duration", 1, "--start", 2, "-o")
    assert cli(*flags, "a.gif").status == cli(*flags, "a.png").status == 0
    with Image.open("a.gif") as gif:
        assert (gif.size, gif.n_frames, gif.info["loop"]) == ((160, 90), 30, 0)
        assert sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif)) == 1000
        assert np.abs(np.asarray(gif.convert("RGB")) - pixels("a.png")).mean() < 4


@pytest.mark.parametrize(
    ("words", "status", "phrase"),
    [
        ("-o a.avi", 2, ".mp4, .webm, .gif, .png, .jpg"),
        ("-o a-%d.gif", 2, "numbered"),
        ("-o %d/a.png", 2, "not a folder"),
        ("-o new/a.png --size 8192x8192", 2, "too large"),
        ("-o a.png --size 99999x9", 2, "--size"),
        ("-o a.png --dimensions 9000 9000 --cell 9", 2, "too large"),
        ("-o a.png --duration 1 --generations 1", 2, "cannot go with"),
        ("-o a.png --unbounded", 2, "needs a PATTERN"),
        ("-o a.png --generations 5 --press 0:space", 2, "--duration"),
        ("-o a.png --press 1:banana", 2, "TIME:KEY"),
        ("-o u.txt/a.png", 1, "cannot write"),
        ("-o a.png --music nowhere", 1, "--music"),
        ("-o a.png --background nowhere", 1, "--background"),
    ],
)
def test_bad_input_is_refused_before_any_work(cli, universe_file, words, status, phrase):
    cli("render", *words.split()).assert_refused(status, phrase)
    assert sorted(path.name for path in Path().iterdir()) == ["home", universe_file]


def test_without_pyav_only_the_mp4_is_refused(cli, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    cli("render", "-o", "a.mp4").assert_refused(1, "pip install")
    assert cli("render", *SMALL, "--duration", 0.1, "-o", "a.gif").status == 0


@pytest.mark.long
@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals and file size limits")
@pytest.mark.parametrize("name", ["0.mp4", "0.gif", "%d.ppm"])
@pytest.mark.parametrize("trouble", ["Ctrl+C", "full disk"])
def test_trouble_leaves_the_old_file_and_nothing_else(home, name, trouble):
    import resource

    (old := home / name.replace("%d", "0")).write_text("old")
    limit = (lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))) if trouble == "full disk" else None
    command = [*GALAXIES, "render", "--size", "160x90", "--duration", "1h", "--force", "-o", home / name]
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    with running(*command, stderr=subprocess.PIPE, text=True, preexec_fn=limit, env=environment) as process:
        if not limit:
            wait_for(lambda: any(os.path.exists(draft) and draft.stat().st_size > 1 for draft in home.glob(".*.part")))
            process.send_signal(signal.SIGINT)
        complaint = process.communicate(timeout=60)[1]
    assert process.returncode == (1 if limit else 130)
    assert ("cannot write" in complaint) == bool(limit) and "Traceback" not in complaint
    assert (list(home.iterdir()), old.read_text()) == ([old], "old")


@pytest.mark.parametrize("look", ["nebula", "classic"])
@pytest.mark.parametrize(
    "start", [["--rng", 1], ["block", "--rng", 1, "--rule", "B12/S012345678", "--dimensions", 9, 9]]
)
def test_frames_by_generation_are_the_same_at_any_frame_rate(cli, look, start):
    for fps in (5, 30, 60):
        cli(
            "render", *start, "--size", "90x90", "--generations", 4, "--look", look, "--fps", fps, "-o", f"{fps}/%d.png"
        )
    for number in range(5):
        slow, usual, fast = (pixels(f"{fps}/{number}.png") for fps in (5, 30, 60))
        assert slow.any() and (slow == usual).all() and (slow == fast).all()


@pytest.mark.parametrize(
    "words",
    [
        "u.txt --report u.txt",
        "u.txt --report home/../u.txt",
        "--background b1.png --report b1.png",
        "--music list.m3u --report list.m3u",
        "--music list.m3u --report t.wav",
        "render --background b1.png -o ./b1.png",
        "render --background . -o b1.png",
        "render --background b1.png -o b%d.png",
        "render u.txt -o a.png --report u.txt",
        "render -o a.png --report home/../a.png",
        "render -o a%02d.png --report a07.png",
    ],
)
def test_an_output_never_replaces_an_input_or_another_output(cli, universe_file, words):
    Image.new("RGB", (9, 9)).save("b1.png")
    write_tone(Path("t.wav"), 400, 1)
    Path("list.m3u").write_text("t.wav")
    before = {path: path.read_bytes() for path in Path().glob("*.*")}
    cli(*words.split()).assert_refused(2, "--report" if "--report" in words else "--output")
    assert {path: path.read_bytes() for path in Path().glob("*.*")} == before


def test_a_numbered_film_may_stop_short_of_an_input(cli):
    Image.new("RGB", (9, 9)).save("b3.png")
    assert cli("render", *SMALL, "--background", "b3.png", "--generations", 2, "-o", "b%d.png").status == 0


def test_a_long_wait_for_the_start_shows_progress(cli, monkeypatch):
    monkeypatch.setattr(console, "_LOG_DELAYS", (0, 0))
    assert "20/20" in cli("render", *SMALL, "--start", 20, "--duration", 0, "-o", "a.png").err


@pytest.mark.long
@pytest.mark.parametrize("flags", [("--shot", "among", "--names"), ("--look", "ghost", "--flame"), ("--scene", "web")])
def test_frames_that_are_painted_at_once_are_those_that_one_painter_gives(cli, monkeypatch, flags):
    film = ("--size", "160x90", "--rng", 1, "--duration", 1, "--fps", 20, "--press", "0.3:G", *flags)
    for count in (1, 3):
        monkeypatch.setattr("galaxies.views.film.renderer.painters_for", lambda size, count=count: count)
        assert cli("render", *film, "-o", f"{count}/%d.ppm").status == 0
    alone, together = ([path.read_bytes() for path in sorted(Path(folder).iterdir())] for folder in "13")
    assert len(set(alone)) == 20 and alone == together
