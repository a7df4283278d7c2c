"""While nobody touches the show, the slides of two generations are made in one go, and then painted one a beat.

The sleep between beats leaves the processor's caches cold, so a slide that is made straight after another costs far
less. The price is that the first key or click may wait for a generation, and then skips the slides that are left.
"""

import math
from collections import deque
from collections.abc import Callable

import pygame

from galaxies.clock import ticks
from galaxies.ui.workbench import Workbench
from galaxies.views.window.pace import SLOWEST_BEAT
from galaxies.views.window.slides import Conditions, Slide, SlideMaker

LEFT_ALONE = 3  # Seconds.
_NEARLY = 1.001  # For rounding.
# The shares of a beat after which no slide, and no second generation, is begun, or the next beat would be late.
_LAST_SLIDE, _LAST_GENERATION = 0.6, 0.45

Stopwatch = Callable[[], float]  # Gives the seconds since the beat.
TimeGiver = Callable[[float], bool]  # Gives the show so many seconds, and says whether it could take more.


class Lookahead:
    """A handler."""

    def __init__(self, bench: Workbench, maker: SlideMaker) -> None:
        self.slides: deque[Slide] = deque()
        self._bench, self._clock, self._maker = bench, bench.show.clock, maker
        self._touched_at = self._listened_at = 0.0
        self._keys_down: set[int] = set()

    def handle(self, event: pygame.Event, now: float) -> None:
        self._touched_at = now
        self.slides.clear()
        if event.type == pygame.KEYDOWN:
            self._keys_down.add(event.scancode)
        elif event.type == pygame.KEYUP:
            self._keys_down.discard(event.scancode)

    def finish_input(self, now: float) -> None:
        self._listened_at = now
        if self._keys_down or not self._bench.tools.is_bare:
            self._touched_at = now

    def may_input_wait(self, now: float, frame_seconds: float) -> bool:
        """For the next beat."""
        return bool(self.slides) and now + frame_seconds / 2 < self._listened_at + SLOWEST_BEAT

    def has_room(self, now: float, frame_seconds: float) -> bool:
        return not self.slides and now >= self._touched_at + LEFT_ALONE and self._slides_a_go(frame_seconds) > 1

    def fill(self, conditions: Conditions, give_time: TimeGiver, since_beat: Stopwatch) -> None:
        frame, count = conditions.frame_seconds, self._slides_a_go(conditions.frame_seconds)
        for last_chance in (_LAST_SLIDE, _LAST_GENERATION):
            make = self._make_eased if self._maker.may_ease(count) else self._make_each
            if since_beat() > last_chance * frame or not make(count, conditions, give_time, since_beat):
                return

    def catch_up(self, elapsed: float, frame_seconds: float) -> float:
        """After one has been painted, drop those that a late beat has missed. Gives the seconds that are still owed."""
        missed = max(0, round(elapsed / frame_seconds) - 1)
        dropped = min(missed, len(self.slides))
        for _ in range(dropped):
            self.slides.popleft()
        return (missed - dropped) * frame_seconds

    def _slides_a_go(self, frame_seconds: float) -> int:
        return int(_NEARLY * min(SLOWEST_BEAT, self._clock.stride / self._clock.speed) / frame_seconds)

    def _make_each(self, count: int, conditions: Conditions, give_time: TimeGiver, since_beat: Stopwatch) -> bool:
        """Says whether more may follow."""
        frame = conditions.frame_seconds
        for _ in range(count):
            painted_in = (len(self.slides) + 1) * frame - since_beat()
            self.slides.append(self._maker.slide(conditions, painted_in))
            if not give_time(frame) or since_beat() > _LAST_SLIDE * frame:
                return False
        return True

    def _make_eased(self, count: int, conditions: Conditions, give_time: TimeGiver, since_beat: Stopwatch) -> bool:
        """Only the last is lit, and none may be past the end of the generation."""
        clock, frame = self._clock, conditions.frame_seconds
        left_in_generation = math.ceil((clock.stepped_at + clock.interval - clock.played) / ticks(frame))
        count = max(1, min(count, left_in_generation))
        give_time((count - 1) * frame)
        painted_in = (len(self.slides) + count) * frame - since_beat()
        self.slides += self._maker.eased_slides(count, conditions, painted_in)
        return give_time(frame)
