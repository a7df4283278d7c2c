"""The rings that spread from where a stamp landed."""

from collections import deque

from galaxies.clock import seconds
from galaxies.director.view import View, default_cell
from galaxies.light.frame import Ripple
from galaxies.light.palettes.palette import Palette
from galaxies.show.events import EventLog, EventReader, Landing

_SECONDS, _MOST = 1.4, 12


class Ripples:
    def __init__(self, events: EventLog) -> None:
        self._reader = EventReader(events, Landing)
        self._landings: deque[Landing] = deque(maxlen=_MOST)

    def seen(self, view: View, now: int, palette: Palette, gain: float) -> tuple[Ripple, ...]:
        self._landings.extend(self._reader.unread())
        while self._landings and _life_left(self._landings[0], now) <= 0:
            self._landings.popleft()
        sides = view.board.width, view.board.height
        here = (landing for landing in self._landings if landing.board == (None if view.patch else sides))
        return tuple(_ripple(landing, view, _life_left(landing, now), palette, gain) for landing in here)


def _life_left(landing: Landing, now: int) -> float:
    return 1 - seconds(now - landing.time) / _SECONDS


def _ripple(landing: Landing, view: View, left: float, palette: Palette, gain: float) -> Ripple:
    radius = min(landing.radius * view.scale / view.block, min(view.size) / 5) + default_cell(view.size) * (
        32 - 26 * left**2
    )
    colour = palette.living_purple if landing.purple else palette.new
    faded = tuple(round(0.8 * gain * left**1.5 * part) for part in colour)
    return Ripple(view.pixel_of(landing.x, landing.y), round(radius), faded)
