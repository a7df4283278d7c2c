"""Small lights over the picture: rings where a stamp landed, and glints where a note was struck."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from galaxies.clock import seconds
from galaxies.geometry.view import View, default_cell
from galaxies.light.frame import Glint, Ripple, SkyLayer
from galaxies.light.music_levels import STRIKE_SECONDS, MusicLevels, Strike
from galaxies.light.nebula.beads import SETTLED_BITS
from galaxies.light.nebula.picture import SkyPicture
from galaxies.light.palettes import Palette, deepened
from galaxies.show.events import EventLog, EventReader, Landing

_SECONDS, _MOST = 1.4, 12

_MOST_GLINTS = 5
_CANDIDATES = 24
_MARGIN = 0.06  # Of the picture.
_RISE, _FADE = 0.05, 0.55  # Seconds.
_PALENESS = 0.45


# MERGED: The rings that spread from where a stamp landed.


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


# MERGED: A struck note lights one star or cell: the higher the note, the higher in the picture.


@dataclass(frozen=True)
class _Lit:
    strike: Strike
    since: float
    slot: int
    x: float
    y: float


class Glints:
    def __init__(self) -> None:
        self._lit: deque[_Lit] = deque(maxlen=_MOST_GLINTS)
        self._known: set[float] = set()

    def seen(
        self, heard: MusicLevels, view_layers: Sequence[SkyLayer], now: float, palette: Palette
    ) -> tuple[Glint, ...]:
        foremost = max(view_layers, key=lambda layer: layer.share)
        for strike in heard.strikes:
            if strike.force and strike.time not in self._known and (place := _place_for(strike, foremost.picture)):
                self._lit.append(_Lit(strike, now - (heard.time - strike.time), foremost.slot, *place))
        self._known = {strike.time for strike in heard.strikes}
        while self._lit and now - self._lit[0].since > STRIKE_SECONDS:
            self._lit.popleft()
        return tuple(
            _glint(lit, layer, now, palette) for lit in self._lit for layer in view_layers if layer.slot == lit.slot
        )


def _place_for(strike: Strike, picture: SkyPicture) -> tuple[float, float] | None:
    """Close up it is a settled cell, which will still be there as the light fades."""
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
    return view.outward(float(x[chosen]), float(y[chosen]))


def _glint(lit: _Lit, layer: SkyLayer, now: float, palette: Palette) -> Glint:
    age = now - lit.since
    envelope = min(1.0, 0.3 + age / _RISE) * math.exp(-age / _FADE) * (1 - (age / STRIKE_SECONDS) ** 2)
    strength = max(0.0, envelope) * lit.strike.force * layer.share * layer.picture.gain
    red, green, blue = deepened(palette.new if lit.strike.pitch < 0.5 else palette.settled, _PALENESS)
    return Glint(layer.picture.view.pixel_of(lit.x, lit.y), (round(red), round(green), round(blue)), strength)
