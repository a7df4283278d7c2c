"""`--display all`, as a further monitor sees it: a sky with no sound or controls, in a process of its own."""

import os
import pickle
import sys
import threading
from collections import deque
from contextlib import suppress

import pygame

from galaxies.errors import GalaxiesError, UsageError
from galaxies.system.streams import discard_output
from galaxies.views.window.loop import run_window

_BETWEEN_HEARTBEATS = 0.25  # Seconds.
_PASSED_ON = (pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT, pygame.WINDOWFOCUSLOST)


class Relay:
    """The handler that sends keys to the first monitor, whichever window has the keyboard, along with a heartbeat."""

    def __init__(self, pipe: int) -> None:
        self._pipe, self._heartbeat_at = pipe, 0.0

    def handle(self, event: pygame.Event, now: float) -> None:
        if event.type in _PASSED_ON:
            self.send((event.type, event.dict | {"window": None}))

    def finish_input(self, now: float) -> None:
        if now > self._heartbeat_at + _BETWEEN_HEARTBEATS:
            self._heartbeat_at = now
            self.send(None)

    def send(self, message: object) -> None:
        """Send a message to the first monitor, or quit if that has gone."""
        try:
            os.write(self._pipe, pickle.dumps(message))
        except OSError:
            with suppress(pygame.error):
                pygame.event.post(pygame.Event(pygame.QUIT))


def _read_keys(sent: deque[str]) -> None:
    """Read the keys that `galaxies send` has given the first monitor. Each is one short write, and so comes whole."""
    while lines := os.read(sys.stdin.fileno(), 2**16):
        sent += lines.decode().split()


def _main() -> int:
    relay = Relay(os.dup(1))
    discard_output(1)
    plan, placement = pickle.load(sys.stdin.buffer)
    sent: deque[str] = deque()
    (reading := threading.Thread(target=_read_keys, args=(sent,), daemon=True)).start()
    try:
        run_window(plan, placement, None, relay, sent=sent)
    except UsageError:  # Its monitor is a part of a split screen, all of which another window fills.
        reading.join()
    except GalaxiesError as error:
        relay.send(str(error))
        return error.exit_status
    return 0


if __name__ == "__main__":
    sys.exit(_main())
