"""While nobody touches the show, a generation's slides are made in one go, and then painted one a beat.

The sleep between beats leaves the processor's caches cold, so a slide that is made straight after another costs far
less. The price is that the first key or click may wait for the slides that are left.
"""

from collections import deque

import pygame

from galaxies.ui.workbench import Workbench
from galaxies.views.window.pace import SLOWEST_BEAT
from galaxies.views.window.slides import Slide

LEFT_ALONE = 3  # Seconds.
_NEARLY = 1.001  # For rounding.


class Lookahead:
    """A handler."""

    def __init__(self, bench: Workbench) -> None:
        self.slides: deque[Slide] = deque()
        self._bench, self._touched_at = bench, 0.0
        self._keys_down: set[int] = set()

    def handle(self, event: pygame.Event, now: float) -> None:
        self._touched_at = now
        if event.type == pygame.KEYDOWN:
            self._keys_down.add(event.scancode)
        elif event.type == pygame.KEYUP:
            self._keys_down.discard(event.scancode)

    def finish_input(self, now: float) -> None:
        if self._keys_down or not self._bench.tools.is_bare:
            self._touched_at = now

    def room(self, now: float, frame_seconds: float) -> int:
        """How many slides to make."""
        if self.slides or now < self._touched_at + LEFT_ALONE:
            return 0
        clock = self._bench.show.clock
        count = int(_NEARLY * min(SLOWEST_BEAT, clock.stride / clock.speed) / frame_seconds)
        return count if count > 1 else 0

    def catch_up(self, elapsed: float, frame_seconds: float) -> float:
        """After one has been painted, drop those that a late beat has missed. Gives the seconds that are still owed."""
        missed = max(0, round(elapsed / frame_seconds) - 1)
        dropped = min(missed, len(self.slides))
        for _ in range(dropped):
            self.slides.popleft()
        return (missed - dropped) * frame_seconds
