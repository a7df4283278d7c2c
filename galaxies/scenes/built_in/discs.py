"""Scenes of one galaxy."""

import cmath

import numpy as np

from galaxies.scenes.built_in.fields import ROTATION, Galaxy, clockwise, clouds, coreless, hot_core, polar, random_sign
from galaxies.scenes.stage import SLOW_TENDING, Script, Stage, bell

_ROOMY = 600  # Cells a side. A smaller stage has room for only two arms.


def spiral(stage: Stage) -> Script:
    """Grow a grand design, a pinwheel of many arms, or a whirlpool with a companion on the end of one."""
    arms = int(stage.rng.choice((2, 2, 2, 3, 3, 4, 5))) if stage.short > _ROOMY else 2
    galaxy = Galaxy(stage, 0, stage.between(0.93, 0.98), arms, tightness=stage.between(0.88, 1.2))
    companion = np.zeros_like(stage.x)
    if arms == 2 and stage.rng.random() < 0.4:
        radius, _ = polar(stage, cmath.rect(0.76, stage.between(0, 7)))
        companion = hot_core(stage, radius, 19) + 0.5 * clouds(stage, 0.5) * bell(radius, 0.09)
    while True:
        yield from stage.tend(galaxy.field(stage.generation / ROTATION) + companion, SLOW_TENDING)


def barred(stage: Stage) -> Script:
    """Grow a bar of old stars, with an arm sweeping back from each end. Sometimes a ring joins them."""
    radius, angle = polar(stage)
    length, winding, ring = stage.between(0.27, 0.38), stage.between(2.8, 4.2), max(0, stage.between(-0.5, 0.9))
    thickness, warp = clouds(stage), 0.06 * stage.noise(0.45)
    log_radius, fading = np.log(np.maximum(radius / length, 1)), bell(radius**2, 0.8) * np.maximum(1.02 - radius, 0)
    # The arms leave the bar at right angles, and open out from there.
    sweep = winding * log_radius**0.72
    while True:
        turned = clockwise(stage) * angle - 2 * np.pi * stage.generation / ROTATION
        along, aside = radius * np.cos(turned), radius * np.sin(turned)
        bar = 10 * bell(aside, 0.027) * bell(along**2, 0.62 * length**2) + 0.8 * bell(aside, 0.08) * bell(along, length)
        off_arm = np.cos(2 * (turned + warp + sweep)) - 1
        spurs = np.exp(6 * (np.cos(6 * (turned + 2 * warp + 0.6 * sweep)) - 1) + 0.8 * off_arm)
        beyond_bar = bell(np.minimum(radius - length, 0), 0.04)
        arms = beyond_bar * (1.3 * np.exp((4 + 20 * radius) * off_arm) + 0.4 * spurs * radius) + 0.016
        rim = ring * bell(np.hypot(along, 1.2 * aside) - length, 0.03)
        yield from stage.tend(hot_core(stage, radius, 27) + bar + thickness * (fading * arms + rim), SLOW_TENDING)


def ring(stage: Stage) -> Script:
    """Grow a ring galaxy: a wave of star birth that spreads from where another galaxy plunged through."""
    nucleus = cmath.rect(stage.between(0, 0.17), stage.between(0, 7))
    (radius, angle), (from_nucleus, round_nucleus) = polar(stage), polar(stage, nucleus)
    ragged, thickness = radius * (1 + 0.02 * stage.noise(0.6)), clouds(stage)
    spokes, lean, strands = int(stage.rng.integers(7, 13)), stage.between(0.6, 1.8), int(stage.rng.integers(3, 7))
    spoking, hub, warp = max(0, stage.between(-0.1, 0.45)), max(0, stage.between(-0.3, 1)), 0.07 * stage.noise(0.4)
    while True:
        front, turned = 0.6 + 0.17 * min(1, stage.progress), 2 * np.pi * stage.generation / ROTATION
        twist = np.cos(strands * (clockwise(stage) * angle - turned + warp) + 42 * ragged)
        rim = 2 * bell(ragged - front, 0.015) + 0.45 * np.exp(2 * twist - 2) * bell(ragged - front, 0.1)
        off_spoke = np.cos(spokes * (clockwise(stage) * round_nucleus - turned + warp + lean * from_nucleus)) - 1
        between = spoking * np.exp(14 * from_nucleus * off_spoke) * (ragged < front) * (from_nucleus > 0.17)
        inner = hub * bell(from_nucleus - 0.19, 0.022) + 0.5 * bell(from_nucleus, 0.13)
        field = (
            hot_core(stage, from_nucleus, 30)
            + coreless(stage, thickness * (rim + between + inner))
            + 0.012 * (ragged < front)
        )
        yield from stage.tend(field, SLOW_TENDING)


def edge_on(stage: Stage) -> Script:
    """Grow a galaxy seen almost from the side. Its bulge is sown long, so that the camera's tilt makes it round."""
    arms, size = int(stage.rng.choice((2, 3, 4))), stage.between(0.8, 0.98)
    galaxy = Galaxy(stage, 0, size, arms, tightness=stage.between(0.9, 1.8), core=0.5)
    radius, _ = polar(stage)
    squashed = np.hypot(stage.x, stage.y / stage.between(1.9, 3.2))
    bulge = hot_core(stage, squashed, stage.between(22, 42)) + 0.5 * bell(squashed, 0.17)
    # As in a sombrero, most of its young stars may lie in one ring.
    ringed = max(0, stage.between(-0.9, 0.9))
    rim = coreless(stage, (0.04 + 4 * ringed) * clouds(stage) * bell(radius - 0.8 * size, 0.025))
    if stage.rng.random() < 0.5:
        companion = complex(stage.between(-0.55, 0.55), 0.78 * random_sign(stage))
        bulge += hot_core(stage, np.hypot(stage.x - companion.real, (stage.y - companion.imag) / 2), 17)
    while True:
        yield from stage.tend((1 - ringed) ** 2 * galaxy.field(stage.generation / ROTATION) + bulge + rim, SLOW_TENDING)
