"""From a show to the few values that decide its picture."""

from dataclasses import dataclass
from enum import IntEnum

from galaxies.clock import progress, seconds
from galaxies.director.camera import Point, Viewport, default_cell
from galaxies.light.looks import LIVING_PURPLE, ORANGE, Mood
from galaxies.paint.software.backdrop import Sky
from galaxies.show.settings import DEFAULT_SPEED, TOP_SPEED
from galaxies.show.show import Show

BIG_CELL = 6  # Pixels, from which the eye takes cells one by one.
_RING_SECONDS = 1.4


class Quality(IntEnum):
    """What a slow machine gives up, after frames."""

    NO_GLOW = 0
    COARSE_GLOW = 1
    FULL = 2


@dataclass(frozen=True)
class Ripple:
    centre: Point
    radius: int
    colour: tuple[int, ...]


@dataclass(frozen=True)
class Moment:
    """Equal moments paint equal pictures, so a frame whose moment has not changed need not be painted."""

    life: tuple[int, int]
    view: Viewport
    look: str
    mood: Mood
    quality: Quality
    flame_seconds: float | None
    sky: Sky
    ripples: tuple[Ripple, ...]
    brightness: float


def moment_of(show: Show, view: Viewport, sky: Sky, brightness: float, quality: Quality, exact: bool) -> Moment:
    look = show.picture.look
    is_nebula, is_plain = look == "nebula", look == "plain"
    is_eased = is_nebula and show.speed < DEFAULT_SPEED and not exact and quality is Quality.FULL
    mood = Mood(
        ease=min(1.0, 0.2 + 1.3 * show.phase) if is_eased else 1,
        heat=float(show.speed >= TOP_SPEED),
        purple=_purple_mood(show) if is_nebula else float(show.universe.purple_living),
        trails=1 if not is_nebula else 0 if exact else 0.6 if view.scale >= BIG_CELL else 1,
        exposure=1 if exact or is_plain else show.glare.exposure(show.now),
    )
    return Moment(
        life=(show.universe.generation, show.universe.edits),
        view=view,
        look=look,
        mood=mood,
        quality=quality,
        flame_seconds=seconds(show.clock) if show.picture.flame else None,
        sky=sky,
        ripples=() if is_plain else _ripples(show, view),
        brightness=1 if is_plain else brightness,
    )


def _purple_mood(show: Show) -> float:
    """Purple wakes with a flare that overshoots, and dies by draining slowly."""
    elapsed = show.now - show.purple_changed_at
    if show.universe.purple_living:
        return 1.6 * (0.3 + 0.7 * progress(elapsed, 0.5)) - 0.6 * progress(elapsed, 2.5)
    return 1 - progress(elapsed, 2)


def _ripples(show: Show, view: Viewport) -> tuple[Ripple, ...]:
    ripples = []
    for ring in show.rings:
        if (left := 1 - seconds(show.now - ring.time) / _RING_SECONDS) > 0:
            radius = min(ring.radius * view.scale, min(view.size) / 5) + default_cell(view.size) * (32 - 26 * left**2)
            colour = tuple(round(0.8 * left**1.5 * part) for part in (LIVING_PURPLE if ring.purple else ORANGE))
            ripples.append(Ripple(view.pixel_of(ring.x, ring.y, show.universe.board), round(radius), colour))
    return tuple(ripples)
