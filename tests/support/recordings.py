"""One tone in the files that people really have, and what the real mixer puts out."""

import os
import struct
import subprocess

import av
import numpy as np

from tests.support.programs import GALAXIES
from tests.support.tones import RATE

CODECS = {"mp3": "libmp3lame", "flac": "flac", "wav": "pcm_s16le", "ipod": "aac", "opus": "libopus", "wv": "wavpack"}


def encoded(path, form, pitch=500, seconds=1.0, rate=RATE, **options):
    """By `Band`, and called `CafX Noir`."""
    samples = 0.5 * np.sin(2 * np.pi * pitch * np.arange(int(seconds * rate)) / rate)
    with av.open(str(path), "w", form, options=options) as file:
        file.metadata.update(title="CafX Noir", artist="Band")
        stream = file.add_stream(CODECS[form], rate, layout="mono")
        frame = av.AudioFrame.from_ndarray(samples[None].astype(np.float32), "flt", "mono")
        frame.sample_rate, frame.pts = rate, 0
        file.mux([*stream.encode(frame), *stream.encode()])
    return path.read_bytes()


def id3_tag(title):
    frame = b"TIT2" + struct.pack(">I", len(title) + 1) + bytes(3) + title
    return b"ID3\3" + bytes(5) + bytes([len(frame)]) + frame


def recorded(tmp_path, seconds, *flags, presses=()):
    """From SDL's disk driver."""
    capture = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(tmp_path / "out.raw")}
    show = ("--size", "64x48", "--rng", 1, "--quit-after", seconds, "--report", tmp_path / "r.json")
    command = [*GALAXIES, *map(str, (*show, *flags)), *(f"--press={press}" for press in presses)]
    done = subprocess.run(command, env=os.environ | capture, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    return np.fromfile(tmp_path / "out.raw", "<i2")[::2] / 32768, done.stderr
