"""Keeps the mixer open on a sound device that may be missing, or may come and go."""

import time

import pygame
from pygame import mixer

from galaxies.jobs import BackgroundJobs
from galaxies.other_process import elsewhere_if
from galaxies.show.events import EventLog
from galaxies.sound.decoding import RATE
from galaxies.system import libraries

BUFFER = 4096  # Samples. Fewer pop when the machine is busy.

_BETWEEN_TRIES, _BETWEEN_SLOW_TRIES = 2, 15  # Seconds. Nothing tells a closed mixer that a device has come.
_FREEZE = 0.25  # Seconds.


class Device:
    """pygame holds Python's lock while it fails to open one, so where that is slow another process tries first."""

    def __init__(self, events: EventLog) -> None:
        self._events = events
        self.is_open = self._has_failed = False
        self._fails_slowly = libraries.sound_fails_slowly()
        self._trials = BackgroundJobs()
        self._now = self._try_at = 0.0

    def seek(self, now: float) -> None:
        """Call every frame while it is wanted and not open."""
        self._now = now
        if now >= self._try_at and not self._trials:
            if self._fails_slowly:
                self._trials.start(_opens_elsewhere, self._tried, lambda _: self._tried(True))
            else:
                self._tried(True)
        self._trials.deliver()

    def close(self) -> None:
        mixer.quit()
        self.is_open = False

    def _tried(self, may_open: bool) -> None:
        began = time.perf_counter()
        self.is_open = may_open and _open_mixer()
        if self.is_open:
            return
        self._fails_slowly |= time.perf_counter() - began > _FREEZE
        self._try_at = self._now + (_BETWEEN_SLOW_TRIES if self._fails_slowly else _BETWEEN_TRIES)
        if not self._has_failed:
            self._events.warn("No sound device: the show goes on in silence until there is one")
        self._has_failed = True


def _open_mixer() -> bool:
    try:
        mixer.init(RATE, -16, 2, BUFFER, allowedchanges=0)
    except pygame.error:
        return False
    return True


def _opens_elsewhere() -> bool:
    return elsewhere_if(True, _open_mixer)
