"""From a show, as it is now, to a frame."""

from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass, replace

from galaxies.clock import DEFAULT_SPEED, LONG_AGO, TOP_SPEED, progress, seconds
from galaxies.director.view import View, default_cell
from galaxies.latest import Latest
from galaxies.light.backgrounds import Sky
from galaxies.light.colouring import Mood
from galaxies.light.flash_limiter import FlashLimiter
from galaxies.light.frame import BIG_CELL, Frame, Quality, Ripple
from galaxies.light.looks import ORIGINAL
from galaxies.light.meter import Meter
from galaxies.light.settings import PictureSettings
from galaxies.light.shades import Shades, shades_of
from galaxies.show.events import Cue, EventReader, Landing
from galaxies.show.show import Show

_FADE_IN, _FIRST_BRIGHTNESS = 1.2, 0.15
_RING_SECONDS, _MOST_RINGS = 1.4, 12
_TRAILS_OF_BIG_CELLS = 0.6


@dataclass(frozen=True)
class Viewing:
    """How one frame is to be seen."""

    view: View
    seconds: float  # When it reaches the eye, which in a film is not the show's time.
    brightness: float = 1.0
    quality: Quality = Quality.FULL
    exact: bool = False  # Nothing eases or lingers, so that the picture is the state of the cells.
    cover: Hashable = None  # Whatever hides a large part of the picture.
    still_at_speed: float | None = None  # For one frame a generation: no easing, and the colours of this speed.


def fade_in(now: int) -> float:
    return _FIRST_BRIGHTNESS + (1 - _FIRST_BRIGHTNESS) * progress(now, _FADE_IN)


class Lighting:
    def __init__(self, show: Show, settings: PictureSettings) -> None:
        self._show, self._settings = show, settings
        self._shades = Latest[Shades]()
        self._meter, self._limiter = Meter(), FlashLimiter()
        self._cues, self._landings = EventReader(show.events, Cue), EventReader(show.events, Landing)
        self._rings: deque[Landing] = deque(maxlen=_MOST_RINGS)
        self._purple_changed_at = LONG_AGO

    def frame(self, viewing: Viewing) -> Frame:
        look, has_flame, view = self._settings.look, self._settings.flame, viewing.view
        shades, mood = self._present_shades(), self._mood(viewing)
        played = seconds(self._show.clock.played)
        flame_seconds = played if has_flame else None
        if look.is_print:
            return Frame(shades, view, look, mood, viewing.quality, flame_seconds, Sky(), ripples=(), brightness=1)
        level = self._meter.level(shades, view, look, mood, has_flame)
        exposure = self._limiter.exposure(level, (look, has_flame, viewing.exact, viewing.cover), viewing.seconds)
        mood = replace(mood, exposure=exposure)
        sky = self._settings.backgrounds.sky(view.size, drifted_for=0 if viewing.still_at_speed else played)
        return Frame(
            shades, view, look, mood, viewing.quality, flame_seconds, sky, self._ripples(view), viewing.brightness
        )

    def _present_shades(self) -> Shades:
        universe, afterglow = self._show.universe, self._settings.look.glows
        state = (universe, universe.generation, universe.edits, afterglow)
        return self._shades.get(state, lambda: Shades(shades_of(universe, afterglow), self._show.flares.activity))

    def _mood(self, viewing: Viewing) -> Mood:
        clock = self._show.clock
        heat = float((viewing.still_at_speed or clock.speed) >= TOP_SPEED)
        if not self._settings.look.glows:
            return Mood(heat=heat, purple=float(self._show.universe.purple_living))
        if viewing.exact:
            return Mood(heat=heat, purple=self._purple_mood(), trails=0)
        is_eased = clock.speed < DEFAULT_SPEED and viewing.quality is Quality.FULL and not viewing.still_at_speed
        return Mood(
            ease=min(1.0, 0.2 + 1.3 * clock.phase) if is_eased else 1,
            heat=heat,
            purple=self._purple_mood(),
            trails=_TRAILS_OF_BIG_CELLS if viewing.view.scale >= BIG_CELL else 1,
        )

    def _purple_mood(self) -> float:
        """Purple wakes with a flare that overshoots, and dies by draining slowly."""
        for cue in self._cues.unread():
            if cue.kind in ("waking", "death"):
                self._purple_changed_at = cue.time
        elapsed = self._show.clock.now - self._purple_changed_at
        if self._show.universe.purple_living:
            return 1.6 * (0.3 + 0.7 * progress(elapsed, 0.5)) - 0.6 * progress(elapsed, 2.5)
        return 1 - progress(elapsed, 2)

    def _ripples(self, view: View) -> tuple[Ripple, ...]:
        self._rings.extend(self._landings.unread())
        while self._rings and self._life_left(self._rings[0]) <= 0:
            self._rings.popleft()
        return tuple(self._ripple(ring, view) for ring in self._rings)

    def _life_left(self, ring: Landing) -> float:
        return 1 - seconds(self._show.clock.now - ring.time) / _RING_SECONDS

    def _ripple(self, ring: Landing, view: View) -> Ripple:
        left = self._life_left(ring)
        radius = min(ring.radius * view.scale, min(view.size) / 5) + default_cell(view.size) * (32 - 26 * left**2)
        colour = ORIGINAL.living_purple if ring.purple else ORIGINAL.new
        faded = tuple(round(0.8 * left**1.5 * part) for part in colour)
        return Ripple(view.pixel_of(ring.x, ring.y), round(radius), faded)
