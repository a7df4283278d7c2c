"""Writing frames and sound as an .mp4 or a .webm that plays in a browser. Needs PyAV."""

from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple, cast

import av
import numpy as np
import pygame
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter

from galaxies.errors import GalaxiesError, cause
from galaxies.geometry.arrays import Floats
from galaxies.geometry.view import Point
from galaxies.paint.surfaces import pixels_of
from galaxies.sound.tracks import RATE
from galaxies.system.files import replacing

# aq-mode 3 spends bits on dark gradients, and light deblocking keeps one-pixel stars.
_X264 = {"preset": "veryfast", "crf": "17", "x264-params": "aq-mode=3:deblock=-2,-2:dct-decimate=0:fast-pskip=0"}
_VP9 = {"crf": "20", "b": "0", "deadline": "realtime", "cpu-used": "6", "row-mt": "1"}
_BT709 = 1
# Of a pure tone or a drone, this encoder would spend far fewer bits than it is given.
_AAC = {"b": "384k", "aac_pns": "0", "aac_is": "0", "aac_ms": "0"}
_OPUS = {"b": "320k", "vbr": "off"}


class _Format(NamedTuple):
    """The codecs of a container, and their options."""

    options: dict[str, str]
    video: str
    video_options: dict[str, str]
    audio: str
    audio_rate: int
    audio_options: dict[str, str]


_FORMATS = {
    "mp4": _Format({"movflags": "+faststart"}, "libx264", _X264, "aac", RATE, _AAC),
    "webm": _Format({"fflags": "+bitexact"}, "libvpx-vp9", _VP9, "libopus", 48_000, _OPUS),
}


def comment_of(path: Path) -> str:
    """Return a film's comment, or nothing if it has none or is no film."""
    try:
        with av.open(str(path.absolute()), metadata_errors="replace") as film:
            return {key.lower(): value for key, value in film.metadata.items()}.get("comment", "")
    except (av.FFmpegError, OSError):
        return ""


def write_video(
    frames: Iterable[tuple[pygame.Surface, list[Floats]]], path: Path, size: Point, fps: float, comment: str
) -> None:
    """Encode pictures, each with its sound, in the format that the extension of `path` names."""
    name = path.suffix[1:].lower()
    kind = _FORMATS[name]
    # Colour is stored for each square of four pixels, so an odd side gains a copy of its last line.
    padding = ((0, size[1] % 2), (0, size[0] % 2))
    rate = Fraction(fps).limit_denominator(1001)
    reformatter = VideoReformatter()
    try:
        with replacing(path) as draft, av.open(str(draft), "w", name, options=kind.options) as film:
            film.metadata["comment"] = comment
            video = cast(av.VideoStream, film.add_stream(kind.video, rate, kind.video_options))
            codec = video.codec_context
            codec.width, codec.height, codec.pix_fmt = size[0] + size[0] % 2, size[1] + size[1] % 2, "yuv420p"
            codec.thread_type = "FRAME"
            codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
            codec.color_range = ColorRange.MPEG
            audio = cast(
                av.AudioStream, film.add_stream(kind.audio, kind.audio_rate, kind.audio_options, layout="stereo")
            )
            samples_written = 0
            for number, (surface, sound) in enumerate(frames):
                pixels = np.pad(pixels_of(surface), padding, "edge").view(np.uint8).reshape(codec.height, -1, 4)
                frame = reformatter.reformat(
                    av.VideoFrame.from_numpy_buffer(pixels, "bgra"),
                    format="yuv420p",
                    dst_colorspace=Colorspace.ITU709,
                    dst_color_range=ColorRange.MPEG,
                )
                frame.pts = number
                film.mux(video.encode(frame))
                for block in sound:
                    samples = av.AudioFrame.from_ndarray(block.reshape(1, -1), "flt", "stereo")
                    # With their times, the file tells players to skip the silence that the encoder begins with.
                    samples.sample_rate, samples.pts, samples.time_base = RATE, samples_written, Fraction(1, RATE)
                    samples_written += len(block)
                    film.mux(audio.encode(samples))
            film.mux(video.encode())
            film.mux(audio.encode())
    except av.FFmpegError as error:
        raise GalaxiesError(f"cannot write {path}: {cause(error)}") from error
