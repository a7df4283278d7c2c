"""What kind of thing a pattern was found to be."""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Literal

import numpy as np

Kind = Literal["still life", "oscillator", "spaceship", "propagator", "random"]

_ROUGHLY = 0.3  # How far the power of time may be from a whole number.


@dataclass(frozen=True)
class Behaviour:
    """What a pattern does when it is run. If it is not certain, `kind` is the likelier of `propagator` and `random`."""

    kind: Kind
    generations: int  # How long it was run to find this out.
    period: int | None = None
    dx: int | None = None
    dy: int | None = None
    fate: str = ""
    is_certain: bool = True

    @property
    def in_words(self) -> str:
        return self.kind if self.is_certain else "undetermined"

    @property
    def speed(self) -> str | None:
        """A spaceship's speed as Life players write it, where c is one cell a generation."""
        if self.kind != "spaceship":
            return None
        slow, fast = sorted((abs(self.dx or 0), abs(self.dy or 0)))
        if 0 < slow < fast:
            return f"({fast},{slow})c/{self.period} oblique"
        speed = Fraction(fast, self.period or 1)
        ratio = f"{speed.numerator if speed.numerator > 1 else ''}c/{speed.denominator}".removesuffix("/1")
        return f"{ratio} {'diagonal' if slow else 'orthogonal'}"


def periodic_behaviour(period: int, dx: int, dy: int) -> Behaviour:
    """Return the behaviour of a pattern that first comes back after `period` generations, moved by `dx` and `dy`."""
    kind: Kind = "spaceship" if dx or dy else "oscillator" if period > 1 else "still life"
    return Behaviour(kind, period, period, dx, dy)


def fate_of_cycle(generation: int, period: int) -> str:
    """Describe the fate of life that has just repeated itself, or with a period of 0 has died."""
    if not period:
        return f"dies out at generation {generation}"
    ending = "a still life" if period == 1 else f"an oscillator of period {period}"
    return f"becomes {ending} at generation {generation - period}"


def growth_order(populations: dict[int, int]) -> int | None:
    """Return 1 for steady growth and 2 for quadratic, from the populations at generations that double, or else None."""
    gains = [later - earlier for earlier, later in pairwise(list(populations.values())[-4:])]
    if len(gains) < 3 or min(gains) <= 0:
        return None
    powers = [math.log2(later / earlier) for earlier, later in pairwise(gains)]
    return next((order for order in (1, 2) if all(abs(power - order) < _ROUGHLY for power in powers)), None)


def fate_of_growth(populations: dict[int, int]) -> str:
    """Describe growth that has been seen but not proved, from the populations at generations that double."""
    if not (order := growth_order(populations)):
        return "it seems to grow without end"
    *_, (then, earlier), (now, population) = populations.items()
    if order == 2:
        return f"seems to grow quadratically, as a breeder does, with {population:,} cells at generation {now}"
    return f"seems to gain about {float(f'{(population - earlier) / (now - then):.2g}'):,g} cells a generation"


def growth_period(populations: list[int]) -> int | None:
    """Return the shortest period over which the population always gains the same, if that is seen three times."""
    counts = np.array(populations, object if max(populations) >= 2**62 else np.int64)
    for period in range(1, len(counts) // 3):
        gains = counts[period:] - counts[:-period]
        if gains[0] > 0 and (gains == gains[0]).all():
            return period
    return None
