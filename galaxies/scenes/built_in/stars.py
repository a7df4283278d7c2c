"""Scenes of stars: a swarm of them, one that explodes, and what the greatest leave behind."""

import cmath

import numpy as np

from galaxies.patterns.catalogue import named
from galaxies.scenes.built_in.fields import clouds, coreless, filaments, hot_core, polar, random_sign
from galaxies.scenes.stage import SLOW_TENDING, Script, Stage, bell, sower_for

_REKINDLED = 0.8  # The share of a cluster's stars that is sown again each time, as weeding puts them out.
_BLAST = 0.09  # The share of a supernova's scene that comes before it.


def globular(stage: Stage) -> Script:
    """Grow a swarm of old stars, most of them still lifes. It may have a twin, or drift through a veil of gas."""
    has_twin, apart = stage.rng.random() < 0.45, cmath.rect(stage.between(0.55, 0.75), stage.between(0, 7))
    members = [(-0.35 * apart, 1.0), (0.65 * apart, 0.7)] if has_twin else [(0j, stage.between(1, 1.25))]
    field, crowding = np.zeros((2, *stage.x.shape), np.float32)
    for place, size in members:
        radius, _ = polar(stage, place)
        swarm = (1 + (radius / (0.18 * size)) ** 2) ** -1.3
        field += hot_core(stage, radius, 12 + 14 * size) + 0.3 * swarm**3
        crowding += 5 * swarm
    shore = bell(polar(stage)[0] ** 2, 0.8)
    stars = sower_for(stage).scattered_stars(0.85 * np.tanh(crowding * np.sqrt(clouds(stage)) * shore))
    yield
    veiling, across = max(0, stage.between(-0.5, 1)), stage.y + 0.09 * stage.noise(0.7) + 0.02 * stage.noise(0.2)
    shading, way = clouds(stage, 1.5) * shore**2, random_sign(stage)
    while True:
        behind = way * across + 0.5 - 0.6 * min(1, stage.progress)
        veil = 5 * bell(behind, 0.011) + 0.3 * (behind < 0) * bell(behind, 0.22) * np.exp(np.cos(45 * behind) - 1)
        stage.sow(stars[stage.rng.random(len(stars)) < _REKINDLED].reshape(-1, 2))
        yield from stage.tend(field + veiling * shading * veil, SLOW_TENDING)


def supernova(stage: Stage) -> Script:
    """Swell a giant until it bursts, and grow its remnant into a cage of filaments or veils round a pulsar."""
    radius, angle = polar(stage)
    wind = 0.5 * clouds(stage) * np.exp(2.5 * np.cos(50 * radius + stage.noise(0.4)) - 2.5) * bell(radius, 0.36)
    yield
    stretch, lopsided = stage.between(1.05, 1.4), cmath.rect(stage.between(0.2, 0.45), stage.between(0, 7))
    waist = 1 + max(0, stage.between(-0.5, 0.9)) * np.sin(angle) ** 6
    lumpy = waist * np.hypot(stage.x, stretch * stage.y) * (1 + 0.04 * stage.noise(0.55) + 0.018 * stage.noise(0.16))
    brighter = 1 + (lopsided * np.exp(1j * angle)).real
    if stage.rng.random() < 0.4:
        net = filaments(stage, stage.between(0.24, 0.32), 0.0085, waviness=1.7)
    else:  # Veils, one inside another.
        depth = stage.between(13, 19) * lumpy + 0.8 * stage.noise(0.35)
        net = bell(np.sin(depth), 0.17) * np.tanh(clouds(stage, 2) ** 3)
    yield
    thickness, veils = clouds(stage) ** 0.35, [0.035 * stage.noise(0.35) + depth for depth in (0, 0.06, 0.13)]
    while stage.progress < _BLAST:
        swelling = stage.progress / _BLAST
        yield from stage.tend(hot_core(stage, radius, 24 + 30 * swelling**2) + wind, SLOW_TENDING)
    has_pulsar = False
    while True:
        age = (min(1, stage.progress) - _BLAST) / (1 - _BLAST)
        front = 0.06 + 0.75 * age**0.2
        behind, embers = front - lumpy, 54 * (1 - 2 * age)
        shell = sum(bell(behind - veil * front, 0.008) / 9**index for index, veil in enumerate(veils))
        cage = (behind > 0) * (net * (2.5 + 5 * (lumpy / front) ** 2) + 0.008 + 0.2 * bell(lumpy, 0.15))
        fire = hot_core(stage, radius, embers) if embers > 15 else 0
        if embers <= 15 and not has_pulsar:
            has_pulsar = True
            stage.invite(named("pulsar"), 0, 0)
            stage.point_out("a pulsar", 0, 0)
        remnant = coreless(stage, thickness * np.maximum(7 * brighter * shell, cage))
        yield from stage.tend(fire + remnant, SLOW_TENDING // 2)


def black_hole(stage: Stage) -> Script:
    """Grow a disc of fire round a black hole, seen from just above.

    The hole bends the disc's far side up over the top and round below. Sometimes jets grow from its poles.
    """
    radius, angle = polar(stage)
    shadow, opening = stage.between(0.28, 0.42), stage.between(0.1, 0.3)
    nearer = 1 + 0.2 * random_sign(stage) * np.cos(angle)  # The side that comes towards us is the brighter.
    in_disc = np.hypot(stage.x, (stage.y - 0.02) / opening)
    is_hidden = (stage.y < 0) & (radius < shadow)
    beyond_gap = bell(np.minimum(in_disc - 1.5 * shadow, 0), 0.05)
    disc = beyond_gap * bell(in_disc**2, 0.5 * stage.reach**2) * ~is_hidden
    height = np.where(stage.y < 0, 0.17, 0.07) + 0.2 * np.cos(angle) ** 8
    above = np.maximum(radius - shadow, 0) / height
    arch = (radius > shadow) * bell(above, 1)
    # The disc is squashed, so its inner rim must be sown broader before and behind to look as wide all round.
    rim_width = 0.018 + 0.07 * np.sin(np.arctan2(stage.y / opening, stage.x)) ** 2
    ring, rim = bell(radius - shadow - 0.012, 0.012), disc * bell(in_disc - 1.6 * shadow, rim_width)
    fire = nearer * (11 * ring + 12 * rim)
    thickness, warp = np.sqrt(clouds(stage)), stage.noise(0.5)
    beyond = np.maximum(np.abs(stage.y) - shadow, 0)
    spray = 10 * bell(stage.x, 0.011) + 0.25 * bell(stage.x, 0.01 + 0.25 * beyond)
    jets = (stage.rng.random() < 0.5) * (beyond > 0) * spray
    while True:
        drift = warp + stage.generation / 900
        lanes, arches = (0.12 + 3.5 * np.exp(4 * np.cos(phase + drift) - 4) for phase in (17 * in_disc, 6 * above))
        erupted = jets * bell(beyond**2, (0.05 + 0.45 * min(1, stage.progress)) ** 2)
        yield from stage.tend(fire + erupted + thickness * nearer * (disc * lanes + arch * arches), SLOW_TENDING)
