"""The window's application on SDL's dummy drivers, with a clock that the test turns."""

from contextlib import contextmanager
from dataclasses import replace

import pygame

from galaxies.storage.autosaver import SaveOptions
from galaxies.storage.store import Store
from galaxies.views.window.application import Application
from galaxies.views.window.open_window import open_window
from galaxies.views.window.renderer import WindowRenderer
from galaxies.views.window.window import Placement
from tests.support.desktop import wait_for
from tests.support.shows import pixels_of


class Driver:
    def __init__(self, window, application):
        self.window, self.application = window, application
        self.show, self.session = application.show, application.session
        self.now = 0.0

    def tick(self, elapsed=1 / 30):
        """Take one turn of the loop, and return whether anything was painted."""
        self.now += elapsed
        self.application.handle_events(self.now)
        was_painted = self.application.is_visible and self.application.draw()
        self.application.advance(elapsed, self.now)
        return was_painted

    def wait(self, length, tick=1):
        for _ in range(round(length / tick)):
            self.tick(tick)

    def wait_for_music(self):
        """It is read in the background."""
        wait_for(lambda: self.tick(0.001) is not None and self.session.sound.playing)

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, fields))

    @property
    def last_painted(self):
        return self.application._renderer._on_screen[0]

    def screen(self):
        return pixels_of(self.window.surface())


@contextmanager
def driving(plan, size, remembers=False, **settings):
    plan, placement = replace(plan, settings=replace(plan.settings, **settings)), Placement("windowed", size)
    save_options = SaveOptions(Store(), {}, {}) if remembers else None
    with (
        open_window(placement) as window,
        WindowRenderer(window, "software") as renderer,
        Application(window, renderer, plan, placement, save_options) as application,
    ):
        application.begin()
        yield Driver(window, application)
