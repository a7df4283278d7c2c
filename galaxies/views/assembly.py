"""Building the parts of a show from a plan, and printing its warnings."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from galaxies.camera.camera import Bookmark, Camera
from galaxies.camera.director import Director
from galaxies.clock import FASTEST_STEPPING, Clock
from galaxies.errors import GalaxiesError
from galaxies.geometry.boxes import MAX_SIDE
from galaxies.geometry.sizes import default_cell
from galaxies.geometry.view import Point
from galaxies.life.open_universe import OpenUniverse, universe_from
from galaxies.life.universe import Universe
from galaxies.light.backgrounds import Backgrounds
from galaxies.light.lighting import Lighting
from galaxies.light.scenery import Scenery
from galaxies.scenes.autopilot import Autopilot, SceneQueue
from galaxies.scenes.own import PATIENCE
from galaxies.settings.table import SHOT_KINDS, LiveSettings
from galaxies.show.events import EventLog, EventReader, Note
from galaxies.show.show import Show
from galaxies.sound.player import Player, PlayerState
from galaxies.text import excerpt
from galaxies.ui.session import Session
from galaxies.views import console
from galaxies.views.plan import Plan

_SMALLEST_FOR_A_GALAXY, _SMALLEST_TO_READ = 64, 400  # Cells on the shorter side.
_SEEDS = 10**9
_FILM_PATIENCE = 120  # Seconds that a scene may take over one generation.


@dataclass(frozen=True)
class ShowParts:
    """Everything that a view needs to run a show."""

    show: Show
    session: Session
    lighting: Lighting
    player: Player
    seed: int


class WarningPrinter:
    """A printer of a show's warnings on the command line."""

    def __init__(self, events: EventLog) -> None:
        self._notes = EventReader(events, Note)

    def print_new(self) -> None:
        for note in self._notes.unread():
            if note.is_warning:
                console.warn(note.text)


def fresh_seed() -> int:
    return secrets.randbelow(_SEEDS)


def assemble(plan: Plan, size: Point, can_glide: bool = True, waits: bool = True) -> ShowParts:
    """Build a show that is ready for its first frame, of `size` pixels.

    A film `waits` for pictures and music to be read, and for gas to be painted, and a window does not.
    """
    settings = plan.settings
    seed = fresh_seed() if settings.rng is None else settings.rng
    # Scenery, music and the camera draw on generators of their own, so that they cannot change the life.
    life_rng, scenery_rng, music_rng, camera_rng = np.random.default_rng(seed).spawn(4)
    first, warnings = _first_universe(plan, size)
    universe = _empty_board(plan, size) if plan.is_on_the_plane else first
    clock = Clock(settings.speed, settings.paused)
    camera = _camera(plan, universe, size, clock, can_glide)
    is_viewers_own = bool(plan.pattern or plan.pattern_files or plan.resumed)
    is_blank_board = settings.paused and min(universe.width, universe.height) < _SMALLEST_FOR_A_GALAXY
    is_staged = not is_viewers_own and bool(plan.scenes or not is_blank_board)
    queue = SceneQueue(plan.scenes, settings.scene_time, life_rng, _FILM_PATIENCE if waits else PATIENCE)
    autopilot = Autopilot(clock, life_rng, queue, is_on=is_staged if settings.autopilot is None else settings.autopilot)
    warnings += _load_scenes(plan, autopilot, universe)
    is_fixed = plan.is_fixed or (not plan.view and bool(plan.board_size or settings.cell))
    is_read = any(queue.scenes[own.name].is_read for own in plan.own_scenes)
    if is_read and is_fixed and min(universe.width, universe.height) < _SMALLEST_TO_READ:
        warnings.append("Words and shapes need a large universe to be legible; leave out --cell and --dimensions")
    show = Show(universe, camera, autopilot, Director(camera, autopilot, clock, camera_rng), is_fixed)
    if isinstance(first, OpenUniverse):
        show.open_on_the_plane(first, plan.view or Bookmark(size, None), plan.last_generation)
    if clock.speed > show.active.fastest_speed or clock.speed != settings.speed:
        clock.speed = FASTEST_STEPPING
        warnings.append(f"Running {FASTEST_STEPPING:,} generations a second, as more needs HashLife and the open plane")

    live = LiveSettings(settings)
    scenery, sound = _scenery(plan, live, show, scenery_rng), PlayerState(live, plan.music.tracks)
    scenery.backgrounds.waits = waits
    lighting = Lighting(show, scenery, waits)
    if not scenery.look.is_print:
        scenery.backgrounds.prepare(size)  # So that it costs the first frame nothing while the opening runs.
    if is_staged:
        show.begin_first_scene()
    show.history.is_viewers_own = bool(plan.pattern) or plan.is_viewers_own
    if plan.resumed and settings.paused:
        show.history.count_as_drawn()
    for warning in (*plan.warnings, *warnings):
        show.events.warn(warning)
    session = Session(show, live, scenery, sound, plan.lists_drawings)
    if plan.pattern:
        show.introduce(plan.pattern, plan.pace)
    elif plan.pattern_files:
        _begin_gallery(session, plan.pattern_files)
    if is_blank_board and not (is_staged or is_viewers_own):
        session.classroom_board = universe.board
    return ShowParts(show, session, lighting, Player(sound, show, music_rng, waits), seed)


def _camera(plan: Plan, universe: Universe, size: Point, clock: Clock, can_glide: bool) -> Camera:
    settings = plan.settings
    camera = Camera(universe.board, size, clock, settings.cell)
    camera.chosen_style = settings.camera
    camera.chosen_kind = next((kind for kind in SHOT_KINDS if kind == settings.shot), None)
    camera.usual_style = "still" if plan.keeps_still else "glide" if can_glide else "cuts"
    if plan.view and not plan.is_on_the_plane:
        camera.cut_to_bookmark(universe.board, plan.view)
    return camera


def _load_scenes(plan: Plan, autopilot: Autopilot, universe: Universe) -> list[str]:
    """Give the autopilot the viewer's own scenes and any scene to resume, and return any warnings."""
    queue, state = autopilot.queue, plan.scene_state
    autopilot.is_held = plan.settings.hold
    for own in plan.own_scenes:
        queue.add(own)
    if state and state.scene not in queue.scenes:
        return [f"Resumed the cells of {excerpt(state.scene)}, but not that scene; give its file with --scene"]
    if state and autopilot.is_on:
        queue.pick(state.scene)
        autopilot.resume(state, universe)
    return []


def _begin_gallery(session: Session, files: Sequence[Path]) -> None:
    session.file_actions.gallery.play(files)
    session.file_actions.settle()
    if failure := session.file_actions.gallery.failure:
        raise GalaxiesError(f"in that folder {failure}")


def _scenery(plan: Plan, settings: LiveSettings, show: Show, rng: np.random.Generator) -> Scenery:
    pictures = plan.pictures
    backgrounds = Backgrounds(pictures.first, pictures.paths, pictures.folder, rng, show.clock, show.events)
    backgrounds.drifts = pictures.drifts
    if plan.own_pictures:
        backgrounds.offer(plan.own_pictures.paths, plan.own_pictures.folder)
    scenery = Scenery(settings, plan.palette, backgrounds, rng)
    if plan.own_palette and plan.own_palette not in scenery.palettes:
        scenery.palettes.append(plan.own_palette)
    if backgrounds.drifts and not backgrounds.current:
        backgrounds.current = backgrounds.another(scenery.sky_palette.backgrounds)
    return scenery


def _first_universe(plan: Plan, size: Point) -> tuple[Universe, list[str]]:
    """Return the universe that the show opens with, and any warnings about it."""
    if plan.resumed:
        return universe_from(plan.resumed), []
    return plan.opening.universe(size) if plan.opening else (_empty_board(plan, size), [])


def _empty_board(plan: Plan, size: Point) -> Universe:
    """Return an empty universe that fills the picture, unless its size was chosen."""
    settings = plan.settings
    cell, rule = settings.cell or default_cell(size), plan.resumed.rule if plan.resumed else plan.rule
    width, height = (min(MAX_SIDE, max(1, pixels // cell)) for pixels in size)
    return Universe(*settings.board_size or (width, height), rule, "dead" if settings.board_edges == "dead" else "wrap")
