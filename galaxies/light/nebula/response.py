"""How the sky responds to the music: the low end swells its light, and the high end makes it glitter."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from galaxies.caches import Caches
from galaxies.light.music_levels import MusicLevels
from galaxies.light.nebula.picture import GLITTER_GROUPS, BeadTones, SkyPicture, StarTones

# The most by which each kind of light grows, as a share of itself.
_SWELL, _BEAD_GLITTER = 0.6, 0.45
_STAR_GLITTER, _STAR_TWINKLE = 0.45, 0.95
_TWINKLE_SECONDS = 0.55, 1.3
_BEAT = 0.08  # A rise in the low end that counts as a beat.
_MOST_RISE = 0.05  # In mean brightness, as a share of full scale: half of a flash.
_BRIGHTEST = 0.24
# Seconds from the full response to none, as at a pause, and from none to the full one.
_QUICKEST_FALL, _QUICKEST_RISE = 0.35, 1.0


class _Response(NamedTuple):
    low: float = 0.0
    high: float = 0.0
    time: float = 0.0  # Of the twinkling.


_AT_REST = _Response()


class MusicResponder:
    """Smooths the music's levels, and applies them to pictures of the sky."""

    def __init__(self) -> None:
        self._response, self._now = _AT_REST, -math.inf
        self._star_time: float | None = None
        self._by_slot: dict[int, _Response] = {}
        self._cached = Caches()

    def update(self, music: MusicLevels, now: float, star_time: float) -> None:
        """Take in the music's levels. For as long as `star_time` stays the same, only a beat changes the response."""
        last = self._response
        if star_time != self._star_time or music.low > last.low + _BEAT:
            passed = max(0.0, now - self._now)
            low, high = (
                min(max(level, was - passed / _QUICKEST_FALL), was + passed / _QUICKEST_RISE)
                for level, was in ((music.low, last.low), (music.high, last.high))
            )
            self._response = _Response(low, high, now if high else 0)
            self._now, self._star_time = now, star_time

    def apply(self, picture: SkyPicture, background: float, slot: int, is_fading: bool) -> SkyPicture:
        """Return `picture` with the response applied. One that is fading out keeps its last, to save repainting."""
        if not is_fading:
            self._by_slot[slot] = self._response
        asked = picture, self._by_slot.get(slot, _AT_REST), background
        return self._cached(slot, asked, lambda: _with_response(*asked))


def _with_response(picture: SkyPicture, response: _Response, background: float) -> SkyPicture:
    """Return `picture` with a response applied, which is smaller the brighter the frame already is.

    `background` is the mean brightness of all else in the frame.
    """
    if not (response.low or response.high) or not picture.responsive_level:
        return picture
    room = max(0.0, min(_MOST_RISE, _BRIGHTEST - background - picture.level))
    share = min(1.0, room / (_SWELL * picture.responsive_level))
    low, high = share * response.low, share * response.high
    # Rounded, as the level changes too often for the software painter to colour the stars again each time.
    glitter = _glitter(response.high * round(share, 1), response.time)
    stars, beads = picture.star_tones, picture.bead_tones
    return picture._replace(
        level=picture.level + _SWELL * max(low, high) * picture.responsive_level,
        swell=_SWELL * low,
        star_tones=StarTones(stars.ends, stars.blend, glitter),
        bead_tones=BeadTones(beads.ends, beads.blend, (1 + _BEAD_GLITTER * max(low, high), 1 + _SWELL * low)),
    )


@lru_cache(maxsize=2)
def _glitter(strength: float, time: float) -> tuple[float, ...]:
    steady, twinkle = 1 + strength * _STAR_GLITTER, strength * _STAR_TWINKLE
    return tuple([steady + twinkle * math.sin(math.tau * (time / period + phase)) for period, phase in _twinkles()])


@cache
def _twinkles() -> list[tuple[float, float]]:
    """Return a period and a phase for each group of stars."""
    rng = np.random.default_rng(0)
    periods, phases = rng.uniform(*_TWINKLE_SECONDS, GLITTER_GROUPS), rng.random(GLITTER_GROUPS)
    return list(zip(periods.tolist(), phases.tolist(), strict=True))
