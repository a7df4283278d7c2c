"""Scenes of stars: a swarm of them, one that explodes, and what the greatest leave behind."""

import cmath

import numpy as np

from galaxies.director.scenes.fields import clouds, heart, polar, threads
from galaxies.director.stage import SLOW_TENDING, Script, Stage, bell
from galaxies.patterns.catalogue import named

_BLAST = 0.09  # The share of a supernova's scene that comes before it.


def globular(stage: Stage) -> Script:
    """A swarm of old stars, most of them still lifes, which the tide draws out into two tails."""
    radius, angle = polar(stage)
    size, bend, flatness = stage.between(0.15, 0.22), stage.between(0.2, 0.7), stage.between(1, 1.25)
    swarm = (1 + (np.hypot(stage.x, flatness * stage.y) / size) ** 2) ** -1.25 * bell(radius**2, 0.8)
    spangles = np.exp(1.1 * stage.noise(0.05) - 0.6)
    course = stage.y - bend * stage.x * np.abs(stage.x) ** 0.8 * stage.clockwise
    tails = stage.between(0.03, 0.14) * clouds(stage) * bell(course, 0.05 + 0.09 * radius) * bell(radius**2, 0.7)
    chains = np.exp(0.3 * np.cos(int(stage.rng.integers(5, 9)) * angle + 1.5 * stage.noise(0.4)))
    field = heart(stage, radius, stage.between(36, 44)) + 0.75 * spangles * swarm * chains + tails
    stars = np.minimum(1, 5 * swarm * chains + 3 * tails)
    while True:
        stage.sow_stars(stars * (4 if stage.seconds < 6 else 1))
        yield from stage.tend(field, SLOW_TENDING)


def supernova(stage: Stage) -> Script:
    """A giant swells and bursts. Its remnant grows into a cage of filaments, with a pulsar in the middle."""
    radius, angle = polar(stage)
    wind = clouds(stage) * (0.4 + 0.4 * np.cos(60 * radius + stage.noise(0.4))) * bell(radius, 0.3)
    yield
    stretch, lopsided = stage.between(1.05, 1.4), cmath.rect(stage.between(0.3, 0.7), stage.between(0, 7))
    lumpy = np.hypot(stage.x, stretch * stage.y) * (1 + 0.07 * stage.noise(0.55) + 0.022 * stage.noise(0.16))
    brighter = 1 + (lopsided * np.exp(1j * angle)).real
    net = threads(stage, stage.between(0.22, 0.3), 0.008)
    yield
    thickness, veils = clouds(stage), [0.035 * stage.noise(0.35) + depth for depth in (0, 0.06, 0.13)]
    while stage.progress < _BLAST:
        swelling = stage.progress / _BLAST
        yield from stage.tend(heart(stage, radius, 24 + 30 * swelling**2) + wind, SLOW_TENDING)
    while True:
        age = (min(1, stage.progress) - _BLAST) / (1 - _BLAST)
        front = 0.1 + 0.72 * age**0.3
        behind, embers = front - lumpy, 54 * (1 - 3.4 * age)
        shell = sum(bell(behind - veil * front, 0.012) / (1 + index) for index, veil in enumerate(veils))
        cage = (behind > 0) * (net * (0.25 + 0.6 * lumpy / front) + 0.5 * bell(lumpy, 0.22))
        fire = heart(stage, radius, embers) if embers > 15 else 0
        if embers <= 15 and not stage.sight:
            stage.invite(named("pulsar"), 0)
            stage.point_out("a pulsar", 0)
        yield from stage.tend(fire + thickness * (1.1 * brighter * shell + cage), SLOW_TENDING // 2)


def black_hole(stage: Stage) -> Script:
    """A disc of fire, seen from just above. The hole bends the far side of it up over the top and round below."""
    radius, angle = polar(stage)
    shadow, opening = stage.between(0.22, 0.28), stage.between(0.14, 0.26)
    nearer = 1 + 0.4 * stage.either_way() * np.cos(angle)  # The side that comes towards us is the brighter.
    in_disc = np.hypot(stage.x, stage.y / opening)
    is_hidden = (stage.y < 0) & (radius < shadow)
    extent = 0.9 * stage.reach
    disc = bell(np.minimum(in_disc - 1.45 * shadow, 0), 0.05) * bell(in_disc**2, 0.62 * extent**2) * ~is_hidden
    height = np.where(stage.y < 0, 0.2, 0.08) + 0.22 * np.cos(angle) ** 8
    above = np.maximum(radius - shadow, 0) / height
    arch = (radius > shadow) * bell(above, 1)
    fire = nearer * (13 * bell(radius - shadow - 0.015, 0.022) + 9 * disc * bell(in_disc - 1.6 * shadow, 0.22))
    thickness, warp = np.sqrt(clouds(stage)), stage.noise(0.5)
    while True:
        drift = stage.generation / 300
        lanes, arches = (0.6 + 0.4 * np.cos(phase + warp + drift) for phase in (26 * in_disc, 9 * above))
        yield from stage.tend(fire + thickness * nearer * (1.7 * disc * lanes + 1.3 * arch * arches), SLOW_TENDING)
