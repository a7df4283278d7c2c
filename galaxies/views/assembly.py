"""Builds the parts of a show from a plan, ready for its first frame."""

import secrets
from dataclasses import dataclass

import numpy as np

from galaxies.clock import FASTEST_STEPPING, Clock
from galaxies.director.autopilot import Autopilot
from galaxies.director.camera import Bookmark, Camera
from galaxies.director.director import Director
from galaxies.director.programme import Programme
from galaxies.director.scenes.own import PATIENCE
from galaxies.director.view import Point, default_cell
from galaxies.life.open_universe import OpenUniverse, universe_from
from galaxies.life.rules import MAX_SIDE
from galaxies.life.universe import Universe
from galaxies.light.backgrounds import Backgrounds
from galaxies.light.lighting import Lighting
from galaxies.light.scenery import Scenery
from galaxies.light.settings import PictureSettings
from galaxies.show.show import Show
from galaxies.sound.settings import SoundSettings
from galaxies.sound.transport import Transport
from galaxies.text import excerpt
from galaxies.ui.workbench import Workbench
from galaxies.views.plan import Plan

_SMALLEST_FOR_A_GALAXY, _SMALLEST_TO_READ = 64, 400  # Cells on the shorter side.
_SEEDS = 10**9
_PATIENCE_OF_A_FILM = 120  # Seconds that a scene may take over one generation.


@dataclass(frozen=True)
class Parts:
    show: Show
    bench: Workbench
    lighting: Lighting
    transport: Transport
    seed: int


def fresh_seed() -> int:
    return secrets.randbelow(_SEEDS)


def assemble(plan: Plan, size: Point, can_glide: bool = True, waits: bool = True) -> Parts:
    """`size` is the picture's, in pixels. A film `waits` for pictures and music to be read, and a window does not."""
    seed = fresh_seed() if plan.seed is None else plan.seed
    # Scenery, music and the camera draw on generators of their own, so that they cannot change the life.
    life_rng, scenery_rng, music_rng, camera_rng = np.random.default_rng(seed).spawn(4)
    first, warnings = _first_universe(plan, size)
    universe = _empty_board(plan, size) if plan.is_on_the_plane else first
    clock = Clock(plan.speed, plan.paused)
    camera = Camera(universe.board, size, clock, plan.cell)
    camera.chosen_style = plan.camera
    camera.usual_style = "still" if plan.keeps_still else "glide" if can_glide else "cuts"
    if plan.view and not plan.is_on_the_plane:
        camera.return_to(universe.board, plan.view)
    is_viewers = bool(plan.pattern or plan.resumed)
    is_blank_board = plan.paused and min(universe.width, universe.height) < _SMALLEST_FOR_A_GALAXY
    is_staged = not is_viewers and bool(plan.scenes or not is_blank_board)
    programme = Programme(plan.scenes, plan.scene_time, life_rng, _PATIENCE_OF_A_FILM if waits else PATIENCE)
    for own in plan.own_scenes:
        programme.add(own)
    autopilot = Autopilot(clock, life_rng, programme, is_on=is_staged if plan.autopilot is None else plan.autopilot)
    autopilot.is_held = plan.hold
    if plan.moment and plan.moment.scene not in programme.scenes:
        warnings.append(
            f"Resumed the cells of {excerpt(plan.moment.scene)}, but not that scene; give its file with --scene"
        )
    elif plan.moment and autopilot.is_on:
        programme.pick(plan.moment.scene)
        autopilot.take_up(plan.moment, universe)
    is_fixed = plan.is_fixed or (not plan.view and bool(plan.chosen_dimensions or plan.cell))
    is_read = any(programme.scenes[own.name].is_read for own in plan.own_scenes)
    if is_read and is_fixed and min(universe.width, universe.height) < _SMALLEST_TO_READ:
        warnings.append("Words and shapes need a large universe to be legible; leave out --cell and --dimensions")
    show = Show(universe, camera, autopilot, Director(camera, autopilot, clock, camera_rng), is_fixed)
    if isinstance(first, OpenUniverse):
        show.open_on_the_plane(first, plan.view or Bookmark(size, None), plan.last_generation)
    if clock.speed > show.theatre.fastest_speed or clock.speed != plan.speed:
        clock.speed = FASTEST_STEPPING
        warnings.append(f"Running {FASTEST_STEPPING:,} generations a second, as more needs HashLife and the open plane")

    picture = PictureSettings(plan.look, plan.flame, _scenery(plan, show, scenery_rng), plan.names, plan.react)
    picture.backgrounds.waits = waits
    sound = SoundSettings(plan.volume, plan.chimes, plan.shuffle, plan.music.tracks)
    lighting = Lighting(show, picture)
    if not plan.look.is_print:
        picture.backgrounds.prepare(size)  # So that it costs the first frame nothing while the opening runs.
    if is_staged:
        show.open_with_a_scene()
    show.history.is_viewers = bool(plan.pattern) or plan.is_viewers
    if plan.resumed and plan.paused:
        show.history.count_as_drawn()
    for warning in (*plan.warnings, *warnings):
        show.events.warn(warning)
    bench = Workbench(show, picture, sound, plan.lists_drawings)
    if is_blank_board and not (is_staged or is_viewers):
        bench.classroom_board = universe.board
    return Parts(show, bench, lighting, Transport(sound, show.events, music_rng, waits), seed)


def _scenery(plan: Plan, show: Show, rng: np.random.Generator) -> Scenery:
    backgrounds = Backgrounds(plan.background, plan.gallery, plan.folder, rng, show.clock, show.events)
    backgrounds.drifts = plan.drifting_background
    if plan.own_gallery:
        backgrounds.offer(plan.own_gallery, plan.own_folder)
    scenery = Scenery(plan.palette, backgrounds, rng)
    if plan.own_palette and plan.own_palette not in scenery.palettes:
        scenery.palettes.append(plan.own_palette)
    if backgrounds.drifts and not backgrounds.current:
        backgrounds.current = backgrounds.another(scenery.palette.backgrounds)
    return scenery


def _first_universe(plan: Plan, size: Point) -> tuple[Universe, list[str]]:
    """With any warnings."""
    if plan.resumed:
        return universe_from(plan.resumed), []
    return plan.opening.universe(size) if plan.opening else (_empty_board(plan, size), [])


def _empty_board(plan: Plan, size: Point) -> Universe:
    """One that fills the picture, unless its size was chosen."""
    cell, rule = plan.cell or default_cell(size), plan.resumed.rule if plan.resumed else plan.chosen_rule
    width, height = (min(MAX_SIDE, max(1, pixels // cell)) for pixels in size)
    return Universe(*plan.dimensions or (width, height), rule, "dead" if plan.edges == "dead" else "wrap")
