"""Two small handlers of the loop's input: one reloads scene files, and one ends a screensaver."""

import math
from contextlib import suppress

import pygame

from galaxies.geometry.view import Point
from galaxies.scenes.own import SceneFile
from galaxies.show.show import Show
from galaxies.system.video import knows_pointer_position
from galaxies.ui.session import Session
from galaxies.views.plan import Plan

_BETWEEN_POLLS = 0.3  # Seconds.
_REAL_MOVEMENT, _SETTLING = 12, 0.3  # Pixels, and seconds.
# SDL's scancodes for mute and volume; play, stop, next and previous; brightness; rewind and fast forward.
_MEDIA_KEYS = frozenset((127, 128, 129, 258, 259, 260, 261, 262, 275, 276, 278, 279, 280, 285, 286))


class SceneReloader:
    """The handler that restarts a scene whenever its file is saved.

    An editor may empty or remove a file as it saves, so a change must last for two polls.
    """

    def __init__(self, plan: Plan, show: Show) -> None:
        self._show, self._polled_at = show, 0.0
        self._loaded = {scene: _state_of(scene) for scene in plan.own_scenes if isinstance(scene, SceneFile)}
        self._seen = dict(self._loaded)

    def handle(self, event: pygame.Event, now: float) -> None:
        pass

    def finish_input(self, now: float) -> None:
        if now < self._polled_at + _BETWEEN_POLLS:
            return
        self._polled_at = now
        for file, loaded in self._loaded.items():
            before, state = self._seen[file], _state_of(file)
            self._seen[file] = state
            if state and state == before and state != loaded:
                self._loaded[file] = state
                queue = self._show.autopilot.queue
                queue.add(file)
                self._show.go_to_scene(queue.pick(file.name))


class ScreensaverInput:
    """The handler that stands in for the controls in a screensaver, and ends it at any sign of a person.

    A window that is opening reports movement where there was none, so the desktop is asked where the pointer is.
    Wayland will not say. There the pointer rests wherever it shows once the window has taken its shape and settled.
    """

    def __init__(self, session: Session) -> None:
        self._session, self._asks_desktop = session, knows_pointer_position(pygame.display.get_driver())
        self._resting_place: Point | None = pygame.mouse.get_pos(desktop=True) if self._asks_desktop else None
        self._settled_at = 0.0

    def handle(self, event: pygame.Event, now: float) -> None:
        match event.type:
            case pygame.KEYDOWN if event.scancode not in _MEDIA_KEYS:
                self._session.requests.append("quit")
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEWHEEL:
                self._session.requests.append("quit")
            case pygame.MOUSEMOTION:
                place = pygame.mouse.get_pos(desktop=True) if self._asks_desktop else event.pos
                self._resting_place = place if now < self._settled_at else self._resting_place or place
                if math.dist(place, self._resting_place) > _REAL_MOVEMENT:
                    self._session.requests.append("quit")
            case pygame.WINDOWENTER | pygame.WINDOWSIZECHANGED if not self._asks_desktop:
                self._resting_place, self._settled_at = None, now + _SETTLING

    def finish_input(self, now: float) -> None:
        pass


def _state_of(file: SceneFile) -> tuple[int, int] | None:
    """Return a file's modification time and size, or None if it is missing."""
    with suppress(OSError):
        status = file.path.stat()
        return status.st_mtime_ns, status.st_size
    return None
