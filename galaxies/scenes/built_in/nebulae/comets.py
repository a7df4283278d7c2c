"""A great comet, and its companions."""

import cmath
import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from galaxies.geometry.arrays import Array
from galaxies.geometry.filters import rise
from galaxies.scenes.built_in.fields import random_sign
from galaxies.scenes.built_in.painting import along_and_aside, life_for
from galaxies.scenes.canvas import Canvas
from galaxies.scenes.stage import SLOW_TENDING, Script, Stage, bell

_COMPANIONS = (0.3 + 0.58j, 0.28), (-0.85 - 0.32j, 0.22), (-0.55 + 0.66j, 0.12)  # Places, and sizes.
_FLIGHT = 0.13  # How far the great comet goes in a scene.


@dataclass(frozen=True)
class _Comet:
    head: complex
    away: complex  # From the sun.
    size: float
    curl: int  # The side to which its dust lags.

    def seen_from_head(self, canvas: Canvas) -> tuple[Array, Array]:
        """Return how far each place is behind its head, and to the side, in its own sizes."""
        x, y = (canvas.x - self.head.real) / self.size, (canvas.y - self.head.imag) / self.size
        behind, aside = along_and_aside(x, y, self.away)
        return behind, self.curl * aside


def comets(stage: Stage) -> Script:
    """Fly comets across the sky, each with a curved tail of dust and a straight one of gas."""
    stage.has_core = stage.has_arms = False
    way = random_sign(stage)
    away = cmath.rect(1, -stage.between(0.42, 0.52))

    def comet(place: complex, size: float) -> _Comet:
        place += complex(stage.between(-0.05, 0.05), stage.between(-0.05, 0.05))
        head = complex(way * place.real * stage.reach / 1.68, place.imag)
        return _Comet(head, complex(way * away.real, away.imag), size, way)

    great = comet(-0.86 + 0.34j, 1)
    small = [comet(*each) for each in _COMPANIONS[: stage.rng.integers(2, len(_COMPANIONS) + 1)]]
    gas = stage.add_gas(partial(_gas_tails, [great, *small]), -0.085)
    yield
    dust = stage.add_gas(partial(_dust_tails, [great, *small]), -0.08)
    while True:
        flown = -_FLIGHT * (math.tanh(stage.progress) - 0.4) * great.away
        for tails in (gas, dust):
            tails.move(flown.real, flown.imag)
        yield from stage.tend(life_for(gas, dust) + np.minimum(gas.field + dust.field, 2), 2 * SLOW_TENDING)


def _dust_tails(flock: list[_Comet], canvas: Canvas) -> dict[str, Array]:
    """Paint fans of dust, sharp on their leading edge, and ruled with the streaks that each outburst left."""
    light = np.zeros(canvas.shape, np.float32)
    for comet in flock:
        behind, aside = comet.seen_from_head(canvas)
        near = (behind > -0.15) & (behind < 3.2) & (aside > -0.15) & (aside < 0.2 + 1.2 * behind)
        behind, aside = behind[near], aside[near]
        along = np.maximum(behind + 0.015, 0)
        width = 0.03 * np.sqrt(along) + 0.075 * along + 0.035 * along**2 + 0.002
        fan = (aside - 0.1 * along - 0.11 * along**2) / width
        profile = bell(np.minimum(fan + 0.45, 0), 0.42) * np.exp(-(np.maximum(fan + 0.45, 0) ** 1.5) / 0.8)
        streaks = canvas.noise(0.22, 0.7, aside - 0.17 * along - 0.02 * along**2, 0.025 * along)
        fading = rise(along, 0, 0.02) * 0.5 / (0.08 + along) * rise(along, 3, 0.3)
        light[near] += profile * fading * np.exp(0.45 * rise(along, 0.1, 1.2) * streaks)
    return {
        "core": light * rise(light, -0.15, 0.3),
        "clusters": 0.3 * light * rise(light, 0.1, 2) + 0.2 * light / (1 + 20 * light),
    }


def _gas_tails(flock: list[_Comet], canvas: Canvas) -> dict[str, Array]:
    """Paint the green glow round each head, and the streamers that the sun's wind draws out of it."""
    tails, heads = np.zeros((2, *canvas.shape), np.float32)
    for comet in flock:
        behind, aside = comet.seen_from_head(canvas)
        from_head = np.hypot(behind - 0.4 * np.maximum(behind, 0), aside)
        heads += 4 / (1 + (from_head / 0.012) ** 2) * bell(from_head, 0.18)
        near = (behind > 0) & (behind < 3.2) & (np.abs(aside) < 0.03 + 0.25 * behind)
        behind, aside = behind[near], aside[near]
        fan = (aside + 0.008 * behind * canvas.noise(0.4, 0.2, 0.5 * behind, aside)) / (0.012 + 0.05 * behind)
        streamers = np.exp(0.85 * canvas.noise(0.5, 0.6, 0.3 * fan, 0.12 * behind))
        tails[near] += (
            streamers * (bell(fan, 1) + 0.08 * bell(fan, 2.2)) * 0.3 / (0.3 + behind) * rise(behind, 3.2, 0.8)
        )
    return {"arms": tails, "gas": heads + 0.5 * tails**2 / (tails + 0.5), "clusters": heads * rise(heads, 0.3, 3)}
