"""How closely the light follows the music, and what that costs."""

import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import av
import numpy as np

from benchmarks.measuring import GALAXIES, Row, at_most
from galaxies.clock import ticks
from galaxies.light.lighting import FrameRequest
from galaxies.light.music_levels import SILENCE
from galaxies.paint.software.painter import SoftwarePainter
from galaxies.paint.surfaces import blank_surface
from galaxies.settings.table import Settings
from galaxies.sound.analysis import TrackReader
from galaxies.system.folders import bundled
from galaxies.views.assembly import assemble
from galaxies.views.plan import Plan
from tests.support.beats import RATE, lags, onsets, write_beats
from tests.support.desktop import running, virtual_desktop

_BEATS = np.cumsum(np.resize((1.3, 0.9, 1.6), 24)) + 2
_STILL_SHOW = ("--rng", "1", "--camera", "still", "--background", "black", "--no-names")
_INTERRUPTIONS = [f"--press={press}" for press in ("7.4:left", "9.4:left", "15.9:right")]
_SECONDS, _TRACK_SECONDS = 26, 236
_FPS = 30


def _lag_row(work: str, found: np.ndarray) -> Row:
    worst = 1000 * float(np.abs(found).max())
    measured = f"{1000 * found.min():+.0f} to {1000 * found.max():+.0f} ms over {len(found)} beats"
    return Row(work, measured, "within 100 ms", worst <= 100, worst)


def _in_the_window(track: Path, recording: Path) -> np.ndarray:
    """SDL's disk driver writes a buffer when a device would begin to play it."""
    with virtual_desktop(1920, 1080) as desktop:
        environment = desktop.environment | {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(recording)}
        recording.write_bytes(b"")
        core, looks = desktop.pixels()[440:640:4, 860:1060:4], []
        command = (*GALAXIES, *_STILL_SHOW, *_INTERRUPTIONS, "--music", str(track), "--quit-after", str(_SECONDS))
        with running(*command, env=environment) as show:
            while show.poll() is None:
                looks.append((time.perf_counter(), recording.stat().st_size // 4, core.mean()))
                time.sleep(0.003)
    times, written, levels = np.array(looks).T
    samples = RATE * onsets(np.abs(np.fromfile(recording, "<i2")[::2]), RATE, above=2000)
    writes = np.searchsorted(written, samples, "right")
    beats = times[writes] + (samples - written[writes - 1]) / RATE
    return lags(beats[beats < times[-1] - 1], times, levels)


def _in_a_film(track: Path, film: Path) -> np.ndarray:
    flags = ("--size", "640x360", "--duration", str(_SECONDS), "--music", str(track), "-o", str(film))
    subprocess.run((*GALAXIES, "render", *_STILL_SHOW, *_INTERRUPTIONS, *flags), check=True, capture_output=True)
    with av.open(film) as file:
        levels = np.array([frame.to_ndarray(format="gray")[140:220, 280:360].mean() for frame in file.decode(video=0)])
    with av.open(film) as file:
        sound = np.concatenate([frame.to_ndarray()[0] for frame in file.decode(audio=0)])
    return lags(onsets(np.abs(sound), RATE, above=0.06), np.arange(len(levels)) / _FPS, levels)


def _cost_over(track: Path) -> float:
    """Per cent of a core. Two shows take turns, a frame each as the window paints it, and one of them listens."""
    surface = blank_surface((1920, 1080))
    shows = [
        (
            assemble(Plan(Settings(rng=1, react=react)), surface.size, can_glide=False),
            SoftwarePainter(surface, is_live=True),
        )
        for react in (0, 40)
    ]
    listener, added = TrackReader(track, waits=True), 0.0
    for frame in range(_TRACK_SECONDS * _FPS):
        for parts, painter in shows[:: 1 if frame // 2 % 2 else -1]:
            parts.show.advance_to(ticks(now := frame / _FPS))
            began, heard = time.process_time(), SILENCE
            if is_listening := parts.session.settings.now.react:
                listener.read_ahead(now)
                heard = listener.heard(now)
            request = FrameRequest(parts.show.camera.view_layers(), now, 1 / _FPS, heard=heard, eases_all=False)
            painter.paint(surface, parts.lighting.frame(request))
            added += (time.process_time() - began) * (1 if is_listening else -1)
    return 100 * added / _TRACK_SECONDS


def rows(folder: Path) -> Iterator[Row]:
    write_beats(wav := folder / "beats.wav", _BEATS, _BEATS[-1] + 1)
    with av.open(wav) as source, av.open(m4a := folder / "beats.m4a", "w") as copy:
        stream = copy.add_stream("aac", RATE, layout="mono")
        for frame in (*source.decode(audio=0), None):
            copy.mux(stream.encode(frame))
    yield _lag_row("The light after a beat, in the window", _in_the_window(wav, folder / "out.raw"))
    yield _lag_row("The same from an m4a", _in_the_window(m4a, folder / "out.raw"))
    yield _lag_row("The same in a film", _in_a_film(wav, folder / "beats.mp4"))
    for name in ("first-light", "slow-pulsar"):
        yield at_most(
            f"What following `{name}` adds, in software", _cost_over(bundled("music") / f"{name}.mp3"), 2, "%"
        )
