"""Scenes of galaxies that meet, or have met."""

import cmath
from itertools import cycle

import numpy as np

from galaxies.geometry.arrays import Array
from galaxies.scenes.built_in.fields import ROTATION, Galaxy, clouds, hot_core, polar, random_sign
from galaxies.scenes.soups import disc
from galaxies.scenes.stage import SLOW_TENDING, Script, Stage, bell

_COMPANIONS = (0.36, False), (0.28, False), (0.27, True), (0.21, True), (0.17, True)  # Sizes, and which are lenses.
_INFECTED = 0.08, 0.2  # The part of a collision in which purple is sown.


def collision(stage: Stage) -> Script:
    """Make two spirals circle each other, tangle their arms and merge. Sometimes the smaller carries purple."""
    way, size = random_sign(stage), stage.between(0.52, 0.66)
    large = Galaxy(stage, 0, size, arms=int(stage.rng.choice((2, 2, 3))), tightness=stage.between(0.7, 1.1))
    small = Galaxy(stage, 0, 1.05 - size, roundness=stage.between(0.55, 1), way=random_sign(stage))
    start = np.pi / 4 - 0.25 * way + np.pi * stage.rng.integers(2)  # Along a diagonal, where there is most room.
    carries_purple = stage.rng.random() < 0.4
    while True:
        done, turns = min(1, stage.progress), stage.generation / ROTATION
        apart = cmath.rect(0.98 * max(0, 1 - 1.1 * done) ** 0.75, start + way * (0.6 * done + 1.6 * done**4))
        large.place, small.place = (size - 1.02) * apart, (size - 0.02) * apart
        large.size = size + 0.3 * done**3
        meeting = 0.4 * large.place + 0.6 * small.place
        stage.point_out("a collision", meeting.real, meeting.imag)
        if carries_purple and _INFECTED[0] <= done < _INFECTED[1]:
            _infect(stage, small)
        field = large.field(1.3 * turns) + small.field(2 * turns, reach=3.2 - 3 * done)
        yield from stage.tend(field, SLOW_TENDING)


def cluster(stage: Stage) -> Script:
    """Grow one great spiral, with smaller ones round it, some of them edge on."""
    place, arms = cmath.rect(stage.between(0.2, 0.38), stage.between(0, 7)), int(stage.rng.choice((2, 2, 3)))
    galaxies = [Galaxy(stage, place, stage.between(0.44, 0.56), arms)]
    for size, is_lens in _COMPANIONS[: stage.rng.integers(3, len(_COMPANIONS) + 1)]:
        places = (cmath.rect((0.97 - size) * stage.between(0.1, 1) ** 0.5, stage.between(0, 7)) for _ in range(60))
        place = max(places, key=lambda place: min(abs(place - other.place) - other.size for other in galaxies))
        arms = 0 if is_lens or size * stage.unit < 80 else 2
        roundness = stage.between(0.7, 0.95) if arms else stage.between(0.13, 0.2)
        galaxies.append(Galaxy(stage, place, size, arms, roundness, random_sign(stage)))
    fields = np.array([galaxy.field(0) for galaxy in galaxies])
    for index in cycle(range(len(galaxies))):  # They take turns to be redrawn.
        fields[index] = galaxies[index].field(1.5 * stage.generation / ROTATION)
        yield from stage.tend(fields.sum(axis=0))


def streams(stage: Stage) -> Script:
    """Tear a dwarf galaxy apart, and leave its stars along its looping orbit."""
    radius, _ = polar(stage)
    loops, advance = stage.between(1.7, 3.8), stage.between(0.72, 1.8) * np.pi * random_sign(stage)
    eccentricity, start = stage.between(0.3, 0.68), stage.between(0, 7)
    behind = np.linspace(0, 1, 220)
    widths, strengths = 0.011 + stage.between(0.025, 0.07) * behind, 7 * np.exp(-14 * behind) + np.exp(-2.6 * behind)
    arms, roundness = (0, 0.2) if stage.rng.random() < 0.3 else (2, stage.between(0.6, 1))
    host, thickness = Galaxy(stage, 0, stage.between(0.4, 0.5), arms, roundness, core=1.05), clouds(stage)
    while True:
        # Each loop falls in close to the core, is flung out again, and has turned a little further round.
        phase = 2 * np.pi * loops * behind + np.pi + 0.7 - 1.4 * min(1, stage.progress)
        distance = (0.7 + 0.14 * behind) * (1 - eccentricity * np.cos(phase)) / (1 + eccentricity)
        hurry = 2 * np.arctan2(np.sin(phase), (1 + (1 - eccentricity**2) ** 0.5) / eccentricity - np.cos(phase))
        orbit = distance * np.exp(1j * (start + (phase + hurry) * advance / (2 * np.pi)))
        tides = thickness * (_trail(stage, orbit, widths, strengths) + 0.012 * bell(radius, 0.5))
        yield
        dwarf = hot_core(stage, polar(stage, complex(orbit[0]))[0], 19)
        yield from stage.tend(tides + dwarf + host.field(2 * stage.generation / ROTATION), 4 * SLOW_TENDING)


def _infect(stage: Stage, galaxy: Galaxy) -> None:
    """Sow purple in several places in a galaxy, as it creeps too slowly to cross one by itself."""
    for _ in range(4):
        place = galaxy.place + cmath.rect(galaxy.size * stage.between(0.1, 0.6), stage.between(0, 7))
        stage.place(disc(stage.rng, 5), place.real, place.imag, purple=True)


def _trail(stage: Stage, path: Array, widths: Array, strengths: Array) -> Array:
    """Return a field along `path`, whose places are complex numbers and closer together than it is wide."""
    field = np.zeros_like(stage.x)
    for place, width, strength in zip(path.tolist(), widths.tolist(), strengths.tolist(), strict=True):
        across, down = bell(stage.x[:1] - place.real, width), bell(stage.y[:, :1] - place.imag, width)
        np.maximum(field, strength * down * across, out=field)
    return field
