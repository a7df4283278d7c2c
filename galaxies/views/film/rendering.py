"""Checking a request to render, and handing the frames to the writer that the output's name calls for."""

import os
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from PIL import Image

from galaxies import __version__
from galaxies.errors import GalaxiesError, UsageError
from galaxies.geometry.view import Point
from galaxies.life.pattern import Pattern
from galaxies.paint.surfaces import image_of
from galaxies.settings.table import Settings
from galaxies.sound.decoding import has_ffmpeg
from galaxies.system.files import check_writable
from galaxies.system.overwriting import refuse_other_kind, refuse_to_overwrite
from galaxies.system.streams import libraries_hushed
from galaxies.views import console
from galaxies.views.assembly import fresh_seed
from galaxies.views.film import pictures
from galaxies.views.film.filming import USUAL_SIZE, Filming, Frames, check_size
from galaxies.views.film.looping import fitted_to_loop, looped
from galaxies.views.film.recipe import COMMAND, recipe
from galaxies.views.film.renderer import FilmRenderer
from galaxies.views.film.timing import FilmOptions, film_options, fitted_to_music
from galaxies.views.plan import Plan, plan_from
from galaxies.views.report import Report, check_report_path, report_of, write_report

_FASTEST_GIF = 50  # Frames a second.
_CELLS_AROUND = 10  # The margin of a still pattern, on both sides together.
_VIDEOS, _STILLS = (".mp4", ".webm"), (".png", ".jpg", ".jpeg")


def render(settings: Settings, output: Path) -> Report:
    """Make a picture or a film, and return its report."""
    has_own_music = isinstance(settings.music, Path)
    volume = 100 if has_own_music and not settings.is_given("volume") else settings.volume  # It keeps its level.
    plan = plan_from(replace(settings, rng=fresh_seed() if settings.rng is None else settings.rng, volume=volume))
    options = film_options(plan, output)
    with libraries_hushed():
        if has_own_music:
            takes_its_length = _kind_of(options) in ("video", "numbered") and not settings.loop
            options = fitted_to_music(plan, options, takes_its_length)
        return _render(plan, fitted_to_loop(plan, options) if settings.loop else options)


def still(settings: Settings) -> Image.Image:
    """Return a picture of the pattern or universe in the settings, as it is now."""
    life, cell = settings.pattern, settings.cell
    if isinstance(life, Pattern) and settings.size and not (life.board or cell):  # It needs no room to grow.
        sides = zip(settings.size, life.box[2:], strict=True)
        cell = min(pixels // (cells + _CELLS_AROUND) for pixels, cells in sides) or None
    plan = plan_from(replace(settings, cell=cell, generations=0, rng=0, painter="software", mute=True))
    filming = Filming(plan, film_options(plan, Path("unwritten.png")), frames_may_grow=False, has_sound=False)
    with FilmRenderer(plan.settings.painter) as renderer:
        (image,) = (image_of(picture) for picture, _ in filming.frames(renderer, only_last=True))
    return image


def _render(plan: Plan, options: FilmOptions) -> Report:
    settings, inputs = plan.settings, list(plan.inputs())
    kind = _kind_of(options)
    check_size(settings.size or USUAL_SIZE)
    reports = [settings.report] if settings.report else []
    for output in _outputs(kind, options, [path for _, path in inputs] + reports):
        refuse_to_overwrite({"--report": settings.report, "--output": output}, inputs)
    if settings.report:
        check_report_path(settings.report, settings.force)
    check_writable(pictures.numbered(options.output, 0))
    if not settings.force:
        for path in _replaced(kind, options):
            refuse_other_kind(path, "a picture or film that Galaxies rendered", _is_render)
    if kind == "video" and settings.volume:
        _check_music(plan)
    filming = Filming(
        plan, options, frames_may_grow=kind == "numbered" and not options.loops, has_sound=kind == "video"
    )
    # Closing the generator takes the progress bar away before any error is printed.
    with (
        FilmRenderer(settings.painter) as renderer,
        closing(filming.frames(renderer, only_last=kind == "still")) as frames,
    ):
        command = recipe(settings, options.output, renderer.painter_name)
        _write(kind, looped(frames, options) if options.loops else frames, filming.size, options, command)
    filming.finish()
    report = report_of(filming.parts, filming.timing, renderer.painter_name, filming.timing.frames)
    report["frames"] -= options.overlap
    if settings.report:
        write_report(settings.report, report)
    return report


def _check_music(plan: Plan) -> None:
    try:
        plan.music.check_playable()
    except GalaxiesError as error:
        raise GalaxiesError(f"--music: the film would be silent, as it cannot play {error}") from None


def _write(kind: str, frames: Frames, size: Point, options: FilmOptions, command: str) -> None:
    command = command.encode(errors="replace").decode()  # A file's name may not be text.
    surfaces, notes = (picture for picture, _ in frames), {"Software": f"Galaxies {__version__}", "Comment": command}
    if kind == "video":
        from galaxies.views.film.video import write_video

        write_video(frames, options.output, size, options.fps, command)
    elif kind == "gif":
        pictures.write_gif(surfaces, options.output, options.fps, command)
    elif kind == "still":
        pictures.write_still(surfaces, options.output, notes)
    else:
        pictures.write_numbered(surfaces, options.output, notes)
        if os.path.exists(stale := pictures.numbered(options.output, options.frame_count)):
            console.warn(f"{stale} and any after it are left from an earlier film")


def _outputs(kind: str, options: FilmOptions, others: list[Path]) -> set[Path]:
    """Return the output files that might clash with `others`.

    Of numbered frames, those are only the first and any that bear the name of another file.
    """
    if kind != "numbered":
        return {options.output}
    names = {name for path in others for name in (path.name, Path(os.path.realpath(path)).name)}
    numbers = {number for name in names if (number := pictures.number_in(name, options.output)) is not None}
    return {pictures.numbered(options.output, number) for number in {0, *numbers} if number < options.frame_count}


def _replaced(kind: str, options: FilmOptions) -> list[Path]:
    """Return the files that are in the way of the output."""
    if kind != "numbered":
        return [options.output]
    numbers = (pictures.number_in(path.name, options.output) for path in options.output.parent.glob("*"))
    frames = sorted(number for number in numbers if number is not None and number < options.frame_count)
    return [pictures.numbered(options.output, number) for number in frames]


def _is_render(path: Path) -> bool:
    """Return whether Galaxies rendered a file, by its comment. A PPM file has no place for one, so any passes."""
    if path.suffix.lower() in _VIDEOS:
        from galaxies.views.film.video import comment_of

        return comment_of(path).startswith(COMMAND)
    try:
        with Image.open(path) as image:
            comment = image.info.get("Comment") or image.info.get("comment", b"").decode(errors="replace")
            return image.format == "PPM" or comment.startswith(COMMAND)
    except (OSError, ValueError, Image.DecompressionBombError):
        return False


def _kind_of(options: FilmOptions) -> str:
    """Return the kind of output: "video", "gif", "still" or "numbered". Raises GalaxiesError."""
    suffix, is_numbered = options.output.suffix.lower(), pictures.NUMBER.search(options.output.name)
    if suffix not in (pictures.FORMATS if is_numbered else (*_VIDEOS, ".gif", *_STILLS)):
        kinds = ".mp4, .webm, .gif, .png, .jpg, or numbered as img-%03d.ppm, .png or .jpg"
        raise UsageError(f"cannot render {options.output.name}; use {kinds}")
    if not is_numbered and pictures.NUMBER.search(str(options.output.parent)):
        raise UsageError("the frame number goes in the file's name, not a folder's, as in out/img-%03d.png")
    if suffix == ".gif" and options.fps > _FASTEST_GIF:
        raise UsageError(f"a GIF plays at most {_FASTEST_GIF} frames a second; give a lower --fps")
    if suffix in _VIDEOS and not has_ffmpeg():
        raise GalaxiesError(f'{suffix} needs PyAV, the video extra; install it with: pip install "av>=18"')
    kind = "numbered" if is_numbered else "video" if suffix in _VIDEOS else "still" if suffix in _STILLS else "gif"
    if kind == "still" and options.loops:
        raise UsageError(f"--loop is for films, and {options.output.name} is one picture")
    return kind
