"""Small shows to press keys on."""

import numpy as np
import pygame

from galaxies import Pattern
from galaxies.clock import ticks
from galaxies.paint.software.painter import Painter
from galaxies.paint.software.surfaces import blank_surface, image_of
from galaxies.show.settings import LOOKS, Picture
from galaxies.ui import keys
from galaxies.ui.overlays.overlays import Overlays, draw
from galaxies.views.plan import Plan, set_up

LOOK_NAMES = LOOKS


def empty_bench(width=200, height=120, cell=2, look="nebula", background=None, **plan):
    plan.setdefault("picture", Picture(look, background=background))
    nothing = Pattern(np.empty((0, 2), np.int64))
    return set_up(Plan(nothing, dimensions=(width, height), **{"seed": 1, **plan}), (width * cell, height * cell))


def press(bench, *names):
    for name in names:
        keys.press(bench, name)


def wait(bench, seconds):
    bench.show.advance_to(bench.show.now + ticks(seconds))


def state_of(universe):
    layers = (universe.alive, universe.new, universe.purple, universe.age.astype(int))
    return universe.generation, universe.purple_living, *(layer.tobytes() for layer in layers)


def picture_of(bench):
    surface = blank_surface(bench.camera.size)
    painter = Painter(bench.show, surface)
    painter.paint(surface, painter.moment(bench.camera.viewport()))
    return np.asarray(image_of(surface)).astype(int)


def screen_of(bench):
    """The picture with its overlays."""
    pygame.font.init()
    surface = blank_surface(bench.camera.size)
    painter = Painter(bench.show, surface)
    painter.paint(surface, painter.moment(bench.camera.viewport(), exact=bool(bench.editor)))
    draw(surface, Overlays(bench, surface).sprites())
    return np.asarray(image_of(surface)).astype(int)


def resize(bench, size):
    bench.camera.resize(size)


def last_note(bench):
    return bench.show.notes.showing(bench.show.now)[-1].text
