"""Whatever the window's events are handed to."""

from typing import Protocol

import pygame


class Handler(Protocol):
    """`now` is the real seconds since the first frame."""

    def handle(self, event: pygame.Event, now: float) -> None: ...

    def finish_input(self, now: float) -> None:
        """Called after each beat's events, even if there were none."""
