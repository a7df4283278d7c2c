"""Scenes in which life spreads from a point: a big bang, comets and a plague."""

import numpy as np

from galaxies.director.shapes import disc
from galaxies.director.stage import Script, Stage, bell, tendings, wait
from galaxies.life.arrays import Array
from galaxies.patterns.catalogue import named


def _web(stage: Stage, size: float) -> Array:
    """Threads with knots on them, like the web of galaxies."""
    noise = stage.noise(size)
    slope = np.hypot(*np.gradient(noise)) if min(noise.shape) > 1 else np.ones_like(noise)
    return np.asarray(bell(noise, 1.3 * slope + 0.02) * np.exp(0.45 * stage.noise(size / 2)))


def big_bang(stage: Stage) -> Script:
    """A few cells stir, then a shell of fire races outward and leaves young galaxies behind it."""
    x, y = stage.between(-0.3, 0.3) * stage.reach, stage.between(-0.15, 0.15)
    stage.place(named("r-pentomino").turned(int(stage.rng.integers(4))), x, y)
    yield from wait(70)
    radius, angle = np.hypot(stage.x - x, stage.y - y), np.arctan2(stage.y - y, stage.x - x)
    ripples = sum(np.cos(int(n) * angle + stage.between(0, 7)) for n in stage.rng.integers(14, 44, 6))
    rays = np.maximum(0, ripples - 0.5) * 0.45
    knots = np.maximum(0, stage.noise(0.22) - 1.75) * 5
    for generation in tendings(1500):
        front = 0.03 + 1.9 * (generation / 1300) ** 0.8
        behind = front - radius
        shell = 3.5 * bell(behind + 0.008 * front * ripples, 0.022) / (0.5 + front)
        streaks = rays * bell(behind, 0.03 + 0.16 * front) * (behind > 0)
        embers = knots * (behind > 0.35) + 14 * bell(radius, 0.07) * max(0, 1 - generation / 1200)
        yield from stage.tend(shell + streaks + embers, weeding=0.04, starriness=0.7)


def comets(stage: Stage) -> Script:
    """A shower of burning heads on curved paths, each with a tail that cools from orange to blue."""
    count, way = 7 if stage.short > 400 else 5, stage.either_way()
    course, bend = stage.between(0.25, 0.5) * stage.either_way(), stage.between(-0.16, 0.16)
    along = way * stage.x * float(np.cos(course)) + stage.y * float(np.sin(course))
    across = stage.y * float(np.cos(course)) - way * stage.x * float(np.sin(course)) + bend * along**2
    lanes = np.linspace(-0.95, 0.95, count).tolist()
    span = 2 * stage.reach + 0.7
    flights = [
        (lane, span * (0.38 * index + stage.between(0, 0.15)), stage.between(1.1, 1.7) / 1000, stage.between(0.6, 1.3))
        for index, lane in enumerate(lanes)
    ]
    for generation in tendings(2000):
        field = np.zeros_like(along)
        for lane, start, speed, size in flights:
            behind = (start + speed * generation) % span - stage.reach - 0.1 - along
            near = np.abs(across - lane) < 0.16
            aside, behind = across[near] - lane, behind[near]
            tail = (behind > 0) * np.exp(-np.abs(behind) / (0.34 * size)) * bell(aside, 0.02 + 0.06 * np.abs(behind))
            field[near] += 24 * bell(np.hypot(aside, behind), 0.042 * size) + 0.9 * tail
        yield from stage.tend(field * min(1, generation / 50), rate=0.4, weeding=0.06, starriness=0.6)


def plague(stage: Stage) -> Script:
    """Purple takes hold in a web of life, is put to sleep, loses ground, and is woken."""
    web = _web(stage, stage.between(0.7, 0.9)) * bell((stage.x / stage.reach) ** 4 + stage.y**4, 0.75)
    knots = stage.rng.permutation(np.argsort(web, axis=None)[-max(1, web.size // 60) :]).tolist()
    outbreaks = {140: 3, 300: 2, 500: 2, 1400: 1, 1480: 3}
    for generation in tendings(2300):
        for _ in range(outbreaks.get(generation, 0)):
            knots.append(knot := knots.pop(0))
            stage.place(disc(stage.rng, 20), stage.x.flat[knot], stage.y.flat[knot], purple=True)
        if generation == 1240:
            stage.kill_purple()
        # While purple sleeps the web is left unsown, or ordinary life would win it all back.
        rate = 0.0 if 900 <= generation < 1400 else 0.3 * min(1, generation / 40)
        yield from stage.tend(web, rate, weeding=0.05)
