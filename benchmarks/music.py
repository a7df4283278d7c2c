"""How closely the light follows the music, on a real sound server, and what an hour of the endless music is like."""

import math
import subprocess
import time
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

import av
import numpy as np
from PIL import Image

from benchmarks.measuring import GALAXIES, Row, at_most
from galaxies.sound.endless import Composer, ShowState
from tests.support.beats import RATE, onsets, write_beats
from tests.support.desktop import running, virtual_desktop
from tests.support.pulse import sound_server

_BEATS = np.cumsum(np.resize((1.3, 0.9, 1.6), 24)) + 2
_STILL_SHOW = ("--rng", "1", "--camera", "still", "--background", "black", "--no-names", "--react", "100")
_INTERRUPTIONS = [f"--press={press}" for press in ("7.4:left", "9.4:left", "15.9:right")]
_SECONDS, _FPS = 26, 30
_HOUR, _SCENE, _SHOT = 3600, 155, 30  # Seconds.
_PASSAGE, _APART = 20, 120  # Seconds: of the passages that are compared, and the least between two.


def _lag_row(work: str, found: np.ndarray) -> Row:
    typical = 1000 * float(np.median(found))
    measured = f"{typical:+.0f} ms ({1000 * found.min():+.0f} to {1000 * found.max():+.0f}) over {len(found)} beats"
    return Row(work, measured, "", "within 100 ms", abs(typical) <= 100)


def _first_rises(beats: np.ndarray, times: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """From each beat until the light has risen by half a level from its lowest."""
    found = []
    for beat in beats:
        near = np.flatnonzero((times > beat - 0.2) & (times < beat + 0.5))
        has_risen = levels[near] > np.minimum.accumulate(levels[near]) + 0.5
        found.append(times[near[has_risen.argmax()]] - beat if has_risen.any() else 0.5)
    return np.array(found)


def _in_the_window(track: Path, listens: bool) -> np.ndarray:
    """The screen's pixels are timed against a recording of the server's output."""
    flags = ("--listen",) if listens else ("--music", str(track), *_INTERRUPTIONS)
    with virtual_desktop(1280, 720) as desktop, sound_server() as server, server.recording() as heard:
        core, looks, file = desktop.pixels()[300:420:4, 560:720:4], [], server.folder / "heard.raw"
        command = (*GALAXIES, *_STILL_SHOW, *flags, "--quit-after", str(_SECONDS))
        with (
            running(*command, env=desktop.environment | server.variables) as show,
            server.playing(track) if listens else nullcontext(),
        ):
            while show.poll() is None:
                looks.append((time.perf_counter(), file.stat().st_size // 4, core.mean()))
                time.sleep(0.003)
        sound = heard()
    times, recorded, levels = np.array(looks).T
    played_from = (times - recorded / RATE).min()
    beats = played_from + onsets(np.abs(sound), RATE, above=0.06)
    return _first_rises(beats[(beats > times[0] + 4) & (beats < times[-1] - 1)], times, levels)


def _in_a_film(track: Path, film: Path) -> np.ndarray:
    flags = ("--size", "640x360", "--duration", str(_SECONDS), "--music", str(track), "-o", str(film))
    subprocess.run((*GALAXIES, "render", *_STILL_SHOW, *_INTERRUPTIONS, *flags), check=True, capture_output=True)
    with av.open(film) as file:
        levels = np.array([frame.to_ndarray(format="gray")[140:220, 280:360].mean() for frame in file.decode(video=0)])
    with av.open(film) as file:
        sound = np.concatenate([frame.to_ndarray()[0] for frame in file.decode(audio=0)])
    return _first_rises(onsets(np.abs(sound), RATE, above=0.06)[1:-2], np.arange(len(levels)) / _FPS, levels)


def _endless_rows(folder: Path) -> Iterator[Row]:
    """It also leaves a spectrogram and a picture of how alike each two passages are, as endless.png."""
    composer, spectra, peak, roughest, spent = (
        Composer(np.random.default_rng(1), ShowState("", 0, 0)),
        [],
        0.0,
        0.0,
        0.0,
    )
    pieces, last, done = composer.pieces(), np.zeros((4, 2)), 0.0
    while done < _HOUR:
        composer.scene = ShowState(str(done // _SCENE), done % _SCENE // _SHOT % 2, 0.5 * (done // _SCENE % 5 == 2))
        began = time.process_time()
        samples = next(pieces).samples
        spent, done = spent + time.process_time() - began, done + len(samples) / RATE
        peak = max(peak, float(np.abs(samples).max()))
        roughest, last = max(roughest, np.abs(np.diff(np.vstack((last, samples)), 4, axis=0)).max()), samples[-4:]
        power = np.abs(np.fft.rfft(samples.mean(axis=1) * np.hanning(len(samples)), norm="forward")) ** 2
        notes = np.rint(69 + 12 * np.log2(np.fft.rfftfreq(len(samples), 1 / RATE).clip(9) / 440)).astype(int)
        spectra.append(16 / 3 * np.bincount(notes, power)[36:108])
    step, spectra = _HOUR / len(spectra), np.array(spectra)
    passages = np.lib.stride_tricks.sliding_window_view(spectra**0.25, round(_PASSAGE / step), axis=0)
    levels = 10 * np.log10((passages**4).sum(axis=1).mean(axis=1))
    # What moves within a passage, with its steady chord taken away.
    moving = (passages - passages.mean(axis=2, keepdims=True)).reshape(len(passages), -1).astype(np.float32)
    motion = np.linalg.norm(moving, axis=1)
    alike = moving @ moving.T / np.outer(motion, motion)
    gram = (3.6 * (10 * np.log10(spectra.T[::-1] + 1e-12) + 85)).clip(0, 255)[:, : len(alike)].repeat(16, axis=0)
    picture = Image.fromarray(np.vstack((gram, 255 * alike.clip(0, 1))).astype(np.uint8))
    picture.reduce(4).save(folder / "endless.png")
    yield at_most("Composing the endless music: share of one core", 100 * spent / _HOUR, 4, "%")
    yield at_most("In an hour, its peak", 20 * math.log10(peak), -1, " dB")
    yield at_most("Its sharpest step, where a click of 1% would be -30 dB", 20 * math.log10(roughest), -50, " dB")
    yield at_most("Its quietest 20 s, below the usual level", float(np.median(levels) - levels.min()), 15, " dB")
    yield at_most("Its stillest 20 s: times less motion than usual", float(np.median(motion) / motion.min()), 4, "")
    yield at_most(
        "Its two most alike 20 s, where 1 is a repeat",
        float(np.triu(alike, round(_APART / step)).max()),
        0.9,
        "",
        digits=2,
    )


def rows(folder: Path) -> Iterator[Row]:
    write_beats(wav := folder / "beats.wav", _BEATS, _BEATS[-1] + 1)
    yield _lag_row("The light after a beat, in the window", _in_the_window(wav, listens=False))
    yield _lag_row("The same with `--listen`", _in_the_window(wav, listens=True))
    yield _lag_row("The same in a film", _in_a_film(wav, folder / "beats.mp4"))
    yield from _endless_rows(folder)
