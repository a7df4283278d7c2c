"""Checks what was asked for, and hands the frames to the writer that the output's name calls for."""

import os
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pygame

from galaxies.errors import GalaxiesError, UsageError
from galaxies.files import check_writable
from galaxies.overwriting import refuse_to_overwrite
from galaxies.sound.decoding import has_ffmpeg
from galaxies.views import console
from galaxies.views.film import pictures
from galaxies.views.film.easel import Easel
from galaxies.views.film.shooting import USUAL_SIZE, FilmOptions, Shoot, check_size
from galaxies.views.plan import Plan
from galaxies.views.report import write_report

_FASTEST_GIF = 50


def render(plan: Plan, options: FilmOptions, inputs: list[tuple[str, Path]]) -> None:
    """`inputs` are the files that it reads, each with the name that the user knows it by."""
    kind = _kind_of(options)
    check_size(options.size or USUAL_SIZE)
    for output in _outputs(kind, options, inputs):
        refuse_to_overwrite({"--report": options.report, "--output": output}, inputs)
    if options.report:
        check_writable(options.report)
    check_writable(pictures.numbered(options.output, 0))
    if kind == ".mp4" and plan.volume:
        _check_music(plan)
    shoot = Shoot(plan, options, frames_may_grow=kind == "numbered", has_sound=kind == ".mp4")
    # Closing the frames takes the progress bar away before any error is printed.
    with Easel(plan.painter) as easel, closing(shoot.frames(easel, only_last=kind == ".png")) as frames:
        _write(kind, frames, shoot, options)
    shoot.finish()
    if options.report:
        write_report(options.report, shoot.parts, shoot.timing, easel.painter_name, shoot.timing.frames)


def _check_music(plan: Plan) -> None:
    try:
        plan.music.check_playable()
    except GalaxiesError as error:
        raise GalaxiesError(f"--music: the film would be silent, as it cannot play {error}") from None


def _write(kind: str, frames: Iterator[pygame.Surface], shoot: Shoot, options: FilmOptions) -> None:
    if kind == ".mp4":
        from galaxies.views.film.video import write_video

        write_video(((frame, shoot.sound) for frame in frames), options.output, shoot.size, options.fps)
    elif kind == ".gif":
        pictures.write_gif(frames, options.output, options.fps)
    elif kind == ".png":
        pictures.write_still(frames, options.output)
    else:
        pictures.write_numbered(frames, options.output)
        if os.path.exists(stale := pictures.numbered(options.output, options.frame_count)):
            console.warn(f"{stale} and any after it are left from an earlier film")


def _outputs(kind: str, options: FilmOptions, inputs: list[tuple[str, Path]]) -> set[Path]:
    """Of numbered frames, only the first and those that bear the name of another file can clash with it."""
    if kind != "numbered":
        return {options.output}
    others = [path for _, path in inputs] + ([options.report] if options.report else [])
    names = {name for path in others for name in (path.name, Path(os.path.realpath(path)).name)}
    numbers = {number for name in names if (number := pictures.number_in(name, options.output)) is not None}
    return {pictures.numbered(options.output, number) for number in {0, *numbers} if number < options.frame_count}


def _kind_of(options: FilmOptions) -> str:
    suffix, is_numbered = options.output.suffix.lower(), pictures.NUMBER.search(options.output.name)
    if suffix not in ((".png", ".ppm") if is_numbered else (".mp4", ".gif", ".png")):
        raise UsageError(
            f"cannot render {options.output.name}; use .mp4, .gif, .png, or numbered as img-%03d.ppm or .png"
        )
    if not is_numbered and pictures.NUMBER.search(str(options.output.parent)):
        raise UsageError("the frame number goes in the file's name, not a folder's, as in out/img-%03d.png")
    if suffix == ".gif" and options.fps > _FASTEST_GIF:
        raise UsageError(f"a GIF plays at most {_FASTEST_GIF} frames a second; give a lower --fps")
    if suffix == ".mp4" and not has_ffmpeg():
        raise GalaxiesError('an .mp4 needs PyAV, the video extra; install it with: pip install "av>=18"')
    return "numbered" if is_numbered else suffix
