"""Small lights over the picture: flares and rings where a stamp landed, and glints where a note was struck."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from galaxies.clock import seconds
from galaxies.geometry.sizes import default_cell
from galaxies.geometry.view import View
from galaxies.light.frame import Glint, Ripple, SkyLayer
from galaxies.light.music_levels import STRIKE_SECONDS, MusicLevels, Strike
from galaxies.light.nebula.beads import SETTLED_BITS
from galaxies.light.nebula.picture import SkyPicture
from galaxies.light.palettes import Palette, deepened
from galaxies.show.events import EventLog, EventReader, Landing

_RIPPLE_SECONDS, _MOST_RIPPLES, _MOST_FLARES = 1.4, 12, 3
_FLARE, _FLARE_WITHOUT_RING = 3.0, 0.6  # Times a glint's full strength.

_MOST_GLINTS = 5
_CANDIDATES = 24  # Places from which each glint's is chosen.
_MARGIN = 0.06  # The share of the picture, along each edge, that has no glints.
_GLINT_RISE, _GLINT_FADE = 0.05, 0.55  # Seconds.
_GLINT_PALENESS = 0.45


class Landings:
    """The flares and the spreading rings that mark where stamps have landed. Times are in ticks."""

    def __init__(self, events: EventLog) -> None:
        self._reader = EventReader(events, Landing)
        self._landings: deque[Landing] = deque(maxlen=_MOST_RIPPLES)

    def ripples(self, view: View, now: int, palette: Palette, gain: float) -> tuple[Ripple, ...]:
        rings = (landing for landing in self._recent(view, now) if landing.rings)
        return tuple(_ripple(landing, view, _life_left(landing, now), palette, gain) for landing in rings)

    def flares(self, view_layers: Sequence[SkyLayer], now: int, palette: Palette) -> tuple[Glint, ...]:
        """Return a flare for each landing in each view, so that it shows at once even as the camera leaves."""
        return tuple(
            _flare(landing, layer, _life_left(landing, now), palette)
            for layer in view_layers
            if not layer.is_former
            for landing in self._recent(layer.picture.view, now)[-_MOST_FLARES:]
        )

    def _recent(self, view: View, now: int) -> list[Landing]:
        self._landings.extend(self._reader.unread())
        while self._landings and _life_left(self._landings[0], now) <= 0:
            self._landings.popleft()
        board = None if view.patch else (view.board.width, view.board.height)
        return [landing for landing in self._landings if landing.board == board]


class Glints:
    """Lights one star or cell for each struck note: the higher the note, the higher in the picture."""

    def __init__(self) -> None:
        self._lit: deque[_LitPlace] = deque(maxlen=_MOST_GLINTS)
        self._known: set[float] = set()
        self.count = 0  # Of all the notes that have lit a place.

    def visible(
        self, music: MusicLevels, view_layers: Sequence[SkyLayer], now: float, palette: Palette
    ) -> tuple[Glint, ...]:
        """Return the glints to draw at `now`, which is in seconds, after adding any for new notes."""
        foremost = max(view_layers, key=lambda layer: layer.share)
        for strike in music.strikes:
            if strike.force and strike.time not in self._known and (place := _place_for(strike, foremost.picture)):
                self._lit.append(_LitPlace(strike, now - (music.time - strike.time), foremost.slot, *place))
                self.count += 1
        self._known = {strike.time for strike in music.strikes}
        while self._lit and now - self._lit[0].since > STRIKE_SECONDS:
            self._lit.popleft()
        return tuple(
            _glint(lit, layer, now, palette) for lit in self._lit for layer in view_layers if layer.slot == lit.slot
        )


@dataclass(frozen=True)
class _LitPlace:
    """A struck note, and the place that it lights."""

    strike: Strike
    since: float
    slot: int
    x: float
    y: float


def _life_left(landing: Landing, now: int) -> float:
    return 1 - seconds(now - landing.time) / _RIPPLE_SECONDS


def _ripple(landing: Landing, view: View, left: float, palette: Palette, gain: float) -> Ripple:
    stamp_radius = min(landing.radius * view.scale_at(landing.x, landing.y) / view.block, min(view.size) / 5)
    radius = stamp_radius + default_cell(view.size) * (32 - 26 * left**2)
    colour = palette.living_purple if landing.purple else palette.new
    faded = tuple(round(0.8 * gain * left**1.5 * part) for part in colour)
    return Ripple(view.pixel_of(landing.x, landing.y), round(radius), faded)


def _flare(landing: Landing, layer: SkyLayer, left: float, palette: Palette) -> Glint:
    red, green, blue = map(round, palette.living_purple if landing.purple else palette.new)
    strength = (_FLARE if landing.rings else _FLARE_WITHOUT_RING) * left**4 * layer.share
    return Glint(layer.picture.view.pixel_of(landing.x, landing.y), (red, green, blue), strength)


def _place_for(strike: Strike, picture: SkyPicture) -> tuple[float, float] | None:
    """Return the place that a note lights, if any. Close up it is a settled cell, which will outlast the light."""
    beads, view = picture.beads, picture.view
    is_settled = beads.shade >= SETTLED_BITS
    x, y = (beads.x[is_settled], beads.y[is_settled]) if is_settled.any() else (picture.stars.x, picture.stars.y)
    across, down = (place / side for place, side in zip(view.pixels(x, y), view.size, strict=True))
    in_view = np.flatnonzero(np.maximum(abs(across - 0.5), abs(down - 0.5)) < 0.5 - _MARGIN)
    if not len(in_view):
        return None
    some = np.random.default_rng(round(1000 * strike.time)).choice(in_view, _CANDIDATES)
    upwards = some[np.argsort(-down[some])]
    chosen = upwards[round(strike.pitch * (_CANDIDATES - 1))]
    return view.to_plane(float(x[chosen]), float(y[chosen]))


def _glint(lit: _LitPlace, layer: SkyLayer, now: float, palette: Palette) -> Glint:
    age = now - lit.since
    envelope = min(1.0, 0.3 + age / _GLINT_RISE) * math.exp(-age / _GLINT_FADE) * (1 - (age / STRIKE_SECONDS) ** 2)
    strength = max(0.0, envelope) * lit.strike.force * layer.share * layer.picture.gain
    red, green, blue = deepened(palette.new if lit.strike.pitch < 0.5 else palette.settled, _GLINT_PALENESS)
    return Glint(layer.picture.view.pixel_of(lit.x, lit.y), (round(red), round(green), round(blue)), strength)
