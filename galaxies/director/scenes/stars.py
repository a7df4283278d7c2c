"""Scenes of stars: a swarm of them, one that explodes, and what the greatest leave behind."""

import cmath

import numpy as np

from galaxies.director.scenes.fields import clouds, coreless, heart, polar, threads
from galaxies.director.stage import SLOW_TENDING, Script, Stage, bell
from galaxies.patterns.catalogue import named

_REKINDLED = 0.8  # The share of a cluster's stars that is sown again each time, as weeding puts them out.
_BLAST = 0.09  # The share of a supernova's scene that comes before it.


def globular(stage: Stage) -> Script:
    """A swarm of old stars, most of them still lifes, which the tide draws out into two tails."""
    radius, _ = polar(stage)
    size, bend, flatness = stage.between(0.16, 0.24), stage.between(0.2, 0.7), stage.between(1, 1.25)
    swarm = (1 + (np.hypot(stage.x, flatness * stage.y) / size) ** 2) ** -1.3 * bell(radius**2, 0.8)
    course = stage.y - bend * stage.x * np.abs(stage.x) ** 0.8 * stage.clockwise
    tails = stage.between(0.03, 0.2) * clouds(stage) * bell(course, 0.04 + 0.08 * radius) * bell(radius**2, 0.7)
    field = heart(stage, radius, stage.between(25, 30)) + 0.3 * swarm**3 + 0.03 * tails
    stars = stage.scattered_stars(np.tanh(5 * swarm * np.sqrt(clouds(stage)) + 2 * tails) * 0.85)
    while True:
        stage.sow(stars[stage.rng.random(len(stars)) < _REKINDLED].reshape(-1, 2))
        yield from stage.tend(field, SLOW_TENDING)


def supernova(stage: Stage) -> Script:
    """A giant swells and bursts. Its remnant grows into a cage of filaments, with a pulsar in the middle."""
    radius, angle = polar(stage)
    wind = 0.5 * clouds(stage) * np.exp(2.5 * np.cos(50 * radius + stage.noise(0.4)) - 2.5) * bell(radius, 0.36)
    yield
    stretch, lopsided = stage.between(1.05, 1.4), cmath.rect(stage.between(0.2, 0.45), stage.between(0, 7))
    lumpy = np.hypot(stage.x, stretch * stage.y) * (1 + 0.04 * stage.noise(0.55) + 0.018 * stage.noise(0.16))
    brighter = 1 + (lopsided * np.exp(1j * angle)).real
    net = threads(stage, stage.between(0.24, 0.32), 0.0085, waviness=1.7)
    yield
    thickness, veils = clouds(stage) ** 0.35, [0.035 * stage.noise(0.35) + depth for depth in (0, 0.06, 0.13)]
    while stage.progress < _BLAST:
        swelling = stage.progress / _BLAST
        yield from stage.tend(heart(stage, radius, 24 + 30 * swelling**2) + wind, SLOW_TENDING)
    while True:
        age = (min(1, stage.progress) - _BLAST) / (1 - _BLAST)
        front = 0.06 + 0.75 * age**0.2
        behind, embers = front - lumpy, 54 * (1 - 2 * age)
        shell = sum(bell(behind - veil * front, 0.008) / 9**index for index, veil in enumerate(veils))
        cage = (behind > 0) * (net * (2.5 + 5 * (lumpy / front) ** 2) + 0.008 + 0.2 * bell(lumpy, 0.15))
        fire = heart(stage, radius, embers) if embers > 15 else 0
        if embers <= 15 and not stage.sight:
            stage.invite(named("pulsar"), 0)
            stage.point_out("a pulsar", 0)
        yield from stage.tend(
            fire + coreless(stage, thickness * np.maximum(7 * brighter * shell, cage)), SLOW_TENDING // 2
        )


def black_hole(stage: Stage) -> Script:
    """A disc of fire, seen from just above. The hole bends the far side of it up over the top and round below."""
    radius, angle = polar(stage)
    shadow, opening = stage.between(0.34, 0.42), stage.between(0.13, 0.22)
    nearer = 1 + 0.2 * stage.either_way() * np.cos(angle)  # The side that comes towards us is the brighter.
    in_disc = np.hypot(stage.x, (stage.y - 0.02) / opening)
    is_hidden = (stage.y < 0) & (radius < shadow)
    beyond_gap = bell(np.minimum(in_disc - 1.5 * shadow, 0), 0.05)
    disc = beyond_gap * bell(in_disc**2, 0.5 * stage.reach**2) * ~is_hidden
    height = np.where(stage.y < 0, 0.17, 0.07) + 0.2 * np.cos(angle) ** 8
    above = np.maximum(radius - shadow, 0) / height
    arch = (radius > shadow) * bell(above, 1)
    fire = nearer * (
        11 * bell(radius - shadow - 0.012, 0.012)
        + 12 * disc * bell(in_disc - 1.6 * shadow, 0.018 + 0.07 * np.sin(np.arctan2(stage.y / opening, stage.x)) ** 2)
    )
    thickness, warp = np.sqrt(clouds(stage)), stage.noise(0.5)
    while True:
        drift = -stage.generation / 900
        lanes, arches = (
            0.12 + 3.5 * np.exp(4 * np.cos(phase + warp - drift) - 4) for phase in (17 * in_disc, 6 * above)
        )
        yield from stage.tend(fire + thickness * nearer * (disc * lanes + arch * arches), SLOW_TENDING)
