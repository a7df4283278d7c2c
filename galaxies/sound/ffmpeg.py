"""Decoding with FFmpeg. Needs PyAV."""

import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, dropwhile, groupby
from pathlib import Path
from typing import Any

import av
import numpy as np

from galaxies.geometry.arrays import Floats

_BLOCK = 16_384  # Samples.
_MOST_BAD_READS = 64  # In a row.


class _File(io.FileIO):
    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        """Return -1 on failure. FFmpeg seeks outside a very short file, and PyAV would print the exception."""
        try:
            return super().seek(offset, whence)
        except OSError:
            return -1


def blocks_of(track: Path, start: float = 0) -> Iterator[tuple[Floats, int]]:
    """Yield a track's samples from `start` seconds on, with their rate. A file that is not sound has none."""
    # An open file keeps FFmpeg from taking the name for an address, and the whitelist from following any inside it.
    settings: dict[str, Any] = {"options": {"protocol_whitelist": "none"}}
    if int(av.__version__.partition(".")[0]) < 19:  # Later ones forgive a tag that is not UTF-8 without being asked.
        settings["metadata_errors"] = "replace"
    with (
        suppress(av.FFmpegError, IndexError, ValueError),
        _File(str(track)) as file,
        av.open(file, "r", **settings) as container,
    ):
        if start:
            container.seek(round(start * av.time_base))  # To somewhat before it.
        sound = dropwhile(lambda frame: start and (frame.time or 0) < start, _sound_frames(container))
        # Files that were joined end to end may change their format midway.
        for (_, rate, channels), frames in groupby(sound, _format_of):
            converter = av.AudioResampler("flt", "mono" if channels == 1 else "stereo", rate, _BLOCK)
            for frame in chain(frames, (None,)):
                yield from ((_stereo(block), rate) for block in converter.resample(frame))


def _sound_frames(container: av.container.InputContainer) -> Iterator[av.AudioFrame]:
    """Yield the frames of the first audio stream, leaving out damaged parts as players do."""
    stream, bad_reads = container.streams.audio[0], 0
    while bad_reads < _MOST_BAD_READS:
        try:
            for packet in container.demux(stream):
                bad_reads = 0
                with suppress(av.FFmpegError):
                    yield from packet.decode()
            return
        except av.FFmpegError:
            bad_reads += 1


def _format_of(frame: av.AudioFrame) -> tuple[str, int, int]:
    return frame.format.name, frame.sample_rate, frame.layout.nb_channels


def _stereo(frame: av.AudioFrame) -> Floats:
    """Return a frame's samples in stereo. FFmpeg's own upmix would make mono 3 dB quieter."""
    samples = np.array(frame.to_ndarray(), np.float32).reshape(frame.samples, -1)
    return samples if samples.shape[1] == 2 else samples.repeat(2, axis=1)
