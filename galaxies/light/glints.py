"""A struck note lights one star or cell: the higher the note, the higher in the picture."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from galaxies.light.frame import Glint, SkyTake
from galaxies.light.heard import STRIKE_SECONDS, Heard, Strike
from galaxies.light.nebula.lit_cells import SETTLED_BITS
from galaxies.light.nebula.picture import SkyPicture
from galaxies.light.palettes.palette import Palette, deepened

_MOST = 5
_CANDIDATES = 24
_MARGIN = 0.06  # Of the picture.
_RISE, _FADE = 0.05, 0.55  # Seconds.
_PALENESS = 0.45


@dataclass(frozen=True)
class _Lit:
    strike: Strike
    since: float
    reel: int
    x: float
    y: float


class Glints:
    def __init__(self) -> None:
        self._lit: deque[_Lit] = deque(maxlen=_MOST)
        self._known: set[float] = set()

    def seen(self, heard: Heard, takes: Sequence[SkyTake], now: float, palette: Palette) -> tuple[Glint, ...]:
        foremost = max(takes, key=lambda take: take.share)
        for strike in heard.strikes:
            if strike.force and strike.time not in self._known and (place := _place_for(strike, foremost.picture)):
                self._lit.append(_Lit(strike, now - (heard.time - strike.time), foremost.reel, *place))
        self._known = {strike.time for strike in heard.strikes}
        while self._lit and now - self._lit[0].since > STRIKE_SECONDS:
            self._lit.popleft()
        return tuple(_glint(lit, take, now, palette) for lit in self._lit for take in takes if take.reel == lit.reel)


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


def _glint(lit: _Lit, take: SkyTake, now: float, palette: Palette) -> Glint:
    age = now - lit.since
    envelope = min(1.0, 0.3 + age / _RISE) * math.exp(-age / _FADE) * (1 - (age / STRIKE_SECONDS) ** 2)
    strength = max(0.0, envelope) * lit.strike.force * take.share * take.picture.gain
    red, green, blue = deepened(palette.new if lit.strike.pitch < 0.5 else palette.settled, _PALENESS)
    return Glint(take.picture.view.pixel_of(lit.x, lit.y), (round(red), round(green), round(blue)), strength)
