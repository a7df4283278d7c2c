"""`--display all`, as a further monitor sees it: a sky with no sound or controls, in a process of its own."""

import os
import pickle
import sys
from contextlib import suppress

import pygame

from galaxies.errors import GalaxiesError
from galaxies.system.streams import discard_output
from galaxies.views.window.loop import run_window

_BETWEEN_SIGNS_OF_LIFE = 0.25  # Seconds.
_PASSED_ON = (pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT, pygame.WINDOWFOCUSLOST)


class Relay:
    """A handler. Keys go to the first monitor, whichever window has the keyboard."""

    def __init__(self, pipe: int) -> None:
        self._pipe, self._signed_at = pipe, 0.0

    def handle(self, event: pygame.Event, now: float) -> None:
        if event.type in _PASSED_ON:
            self.send((event.type, event.dict | {"window": None}))

    def finish_input(self, now: float) -> None:
        if now > self._signed_at + _BETWEEN_SIGNS_OF_LIFE:
            self._signed_at = now
            self.send(None)

    def send(self, message: object) -> None:
        try:
            os.write(self._pipe, pickle.dumps(message))
        except OSError:
            with suppress(pygame.error):
                pygame.event.post(pygame.Event(pygame.QUIT))


def _follow() -> int:
    relay = Relay(os.dup(1))
    discard_output(1)
    plan, placement = pickle.load(sys.stdin.buffer)
    try:
        run_window(plan, placement, None, relay)
    except GalaxiesError as error:
        relay.send(str(error))
        return error.exit_status
    return 0


if __name__ == "__main__":
    sys.exit(_follow())
