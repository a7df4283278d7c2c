"""Small shows to press keys on."""

from dataclasses import fields, replace

import numpy as np
import pygame

from galaxies import Pattern
from galaxies.clock import seconds, ticks
from galaxies.geometry.view import Pose
from galaxies.life.rules.rule import Rule
from galaxies.light.lighting import FrameRequest
from galaxies.paint.software.painter import SoftwarePainter
from galaxies.paint.surfaces import blank_surface, image_of
from galaxies.patterns.catalogue import named
from galaxies.settings.table import Settings
from galaxies.show.events import EventReader, Note
from galaxies.ui import keys
from galaxies.ui.overlays.overlays import Overlays
from galaxies.views.assembly import assemble
from galaxies.views.plan import Pictures, Plan

NOTHING = Pattern(np.empty((0, 2), np.int64))
PLANS_OWN = {field.name for field in fields(Plan)}


def plan_of(pattern=None, **facts):
    """Return a plan with these fields and settings. It has a seed, and no captions unless they are asked for."""
    pictures, first, drifts = facts.pop("gallery", ()), facts.pop("background", None), facts.pop("drifting", False)
    facts["pictures"] = Pictures(pictures, first=first, drifts=drifts)
    settings = {"rng": 1, "names": False} | {name: facts.pop(name) for name in facts.keys() - PLANS_OWN}
    if "board" in settings:
        settings["dimensions"] = settings.pop("board")[::-1]
    if isinstance(settings.get("rule"), Rule):
        settings["rule"] = settings["rule"], None
    return Plan(Settings(**settings), pattern, **facts)


def set_up(plan, size, can_glide=True):
    """A workbench that also carries the other parts of its show."""
    parts = assemble(plan, size, can_glide)
    parts.session.parts = parts
    return parts.session


def empty_plan(width, height, look="nebula", wrap=True, **plan):
    edges = "wrap" if wrap else "dead"
    return plan_of(NOTHING, board=(width, height), edges=edges, look=look, **plan)


def plane_session(pattern, size=(480, 270), look="nebula", **plan):
    pattern = named(pattern) if isinstance(pattern, str) else pattern
    return set_up(plan_of(pattern, look=look, **plan), size)


def empty_session(width=200, height=120, cell=2, **plan):
    return set_up(empty_plan(width, height, **plan), (width * cell, height * cell))


def galaxy_session(size=(480, 270), **plan):
    return set_up(plan_of(**plan), size)


def tiny_galaxy_session(**plan):
    return galaxy_session((96, 64), **plan)


def hold_pose(session, pose):
    camera = session.show.camera
    camera.cut_to_bookmark(session.show.universe.board, replace(camera.bookmark(), pose=pose))


def look_from(session, scale, turn=30, tilt=40, aside=0.06):
    """At a place a little way from the middle."""
    universe = session.show.universe
    hold_pose(session, Pose(universe.width * (0.5 + aside), universe.height / 2, scale, turn, tilt))


def press(session, *names):
    for name in names:
        keys.press(session, name)
        session.file_actions.settle()


def go_to(session, text):
    press(session, "ctrl+g", *text, "enter")
    while session.tools.work():
        pass


def drag(session, *pixels, shift=False, ctrl=False):
    session.move_pointer(pixels[0])
    session.press_left(shift, ctrl)
    for pixel in pixels[1:]:
        session.move_pointer(pixel)
    session.release_left()


def wait(session, length):
    session.show.advance_to(session.show.clock.now + ticks(length))


def resize(session, size):
    session.show.camera.resize(size)


def state_of(universe):
    layers = (universe.alive, universe.new, universe.purple, universe.age.astype(int))
    return universe.generation, universe.purple_living, *(layer.tobytes() for layer in layers)


def open_tools(session):
    return [type(tool).__name__ for tool in session.tools.from_the_top()[:-1]]


def frame_of(session, **changes):
    show = session.show
    show.update_board()
    request = FrameRequest(
        show.camera.view_layers(),
        seconds(show.clock.now),
        exact=session.shows_exact_cells,
    )
    return session.parts.lighting.frame(request._replace(**changes))


def pixels_of(surface):
    return np.asarray(image_of(surface)).astype(int)


def painted(frame, painter=None):
    surface = blank_surface(frame.size)
    (painter or SoftwarePainter(surface)).paint(surface, frame)
    return surface


def picture_of(session, **changes):
    return pixels_of(painted(frame_of(session, **changes)))


def screen_of(session):
    """The picture with its overlays."""
    pygame.font.init()
    surface = blank_surface(session.show.camera.size)
    SoftwarePainter(surface).paint(surface, frame_of(session), Overlays(session, surface).sprites())
    return pixels_of(surface)


def events_of(session, kind):
    return EventReader(session.show.events, kind).unread()


def warnings_of(session):
    return [note.text for note in events_of(session, Note) if note.is_warning]


def last_note(session):
    return session.notes.showing(session.show.clock.now)[-1].text
