"""A radio galaxy, whose jets are streams of gliders."""

import math
from dataclasses import dataclass
from functools import partial
from itertools import count

import numpy as np

from galaxies.geometry.arrays import Array, Cells, cells_of, turned
from galaxies.geometry.filters import rise
from galaxies.life.universe import Universe
from galaxies.patterns.catalogue import named
from galaxies.scenes.built_in.fields import hot_core
from galaxies.scenes.built_in.painting import along_and_aside, life_for, opacity, swirled, threads
from galaxies.scenes.canvas import Canvas
from galaxies.scenes.stage import Script, Stage, bell

_FROM_CORE = 95  # Cells from the core to a gun.
_GUN_ROOM, _STREAM_ROOM = 21, 6  # Cells that are left alone.
_TWO_SHOTS, _STRIDE = 60, 15  # In so many generations a gun's stream moves on so many cells, across and down.
_STRIDE_LENGTH = _STRIDE * math.sqrt(2)
_FILE = np.array((3, -4))  # From one stream to the next: as close as they can be.
_ESCORTS = 2  # Pairs of streams. One joins a jet at each stride.
_PULSE = 9  # Strides from one thickening of a jet to the next.


@dataclass(frozen=True)
class _Jet:
    """A gun and its stream of gliders. One stream would be too faint from afar, so others join it on both sides."""

    stage: Stage
    quarters: int  # Turned from firing down and to the right.
    end: float  # A radius.

    @property
    def place(self) -> complex:
        """The place of the gun on the stage."""
        return _aim(self.quarters) * min(_FROM_CORE / self.stage.unit, 0.25)

    def cells(self, gun: Cells, shots: Cells, between: Cells, strides_flown: int) -> Cells:
        parts = [gun]
        for stride in range(int(self._length / _STRIDE_LENGTH)):
            is_thin = (stride - strides_flown) % _PULSE < _PULSE // 3
            escorts = min(stride, _ESCORTS - is_thin)
            gliders = np.concatenate((shots, between)) if escorts else shots
            parts += [gliders + _STRIDE * stride + _FILE * file for file in range(-escorts, escorts + 1)]
        return turned(np.concatenate(parts), self.quarters) + self.stage.cell_at(self.place.real, self.place.imag)

    def clearance(self) -> Array:
        """Return how many cells each patch lies outside the room that the jet needs."""
        offset = (self.stage.x + 1j * self.stage.y - self.place) * self.stage.unit / _aim(self.quarters)
        escorts = np.minimum(offset.real / _STRIDE_LENGTH, _ESCORTS)
        beside = np.abs(offset.imag) - _STREAM_ROOM - escorts * np.hypot(*_FILE)
        beside[(offset.real < 0) | (offset.real > self._length)] = np.inf
        return np.asarray(np.minimum(np.abs(offset) - _GUN_ROOM, beside))

    @property
    def _length(self) -> float:
        return (self.end - abs(self.place)) * self.stage.unit


def guns(stage: Stage) -> Script:
    """Fire two guns out of a galaxy's core, so that their jets blow two great lobes. Often one is purple."""
    stage.has_arms = False
    jets = [_Jet(stage, quarters, stage.between(0.6, 0.74)) for quarters in (0, 2)]
    purple_side = int(stage.rng.choice((0, 2, -1, -1)))
    place = (stage.x + 1j * stage.y) / _aim(0)
    for paint, height in ((partial(_lobes, jets), -0.07), (partial(_lobes, jets), -0.02), (partial(_host, jets), 0)):
        stage.add_gas(paint, height)
        yield
    field = hot_core(stage, np.abs(place), 22) + life_for(*stage.gases, thickest=0.35) + 0.1 * bell(np.abs(place), 0.3)
    purple = None if purple_side < 0 else place.real * (1 - purple_side) > 0.3
    while not stage.is_conways:
        yield from stage.tend(field, purple=purple)
    parts, clearance = _gun_and_shots(), np.minimum(*(jet.clearance() for jet in jets))
    gun = jets[purple_side == 2].place
    stage.point_out("a gun", gun.real, gun.imag)
    for strides_flown in count():
        for lobes in stage.gases[:2]:
            lobes.move(size=1 + 0.06 * math.tanh(stage.progress))
        # Wreckage would climb a jet and destroy its gun. Sown afresh in step with itself, a sound one is unchanged.
        stage.erase(clearance <= stage.patch)
        for jet in jets:
            stage.sow(jet.cells(*parts, strides_flown), jet.quarters == purple_side)
        yield from stage.tend(field, _TWO_SHOTS, purple, clearance)


def _aim(quarters: int) -> complex:
    return (1 + 1j) / math.sqrt(2) * 1j**quarters


def _gun_and_shots() -> tuple[Cells, Cells, Cells]:
    """Return Gosper's gun, its last two gliders, and two that fit between them, all counted from the gun's middle."""
    side = 80
    gun, universe = named("gosper-gun").centred_on(0, 0), Universe(side, side)
    universe.sow(gun + side // 2)
    universe.step(_TWO_SHOTS)
    cells = cells_of(universe.alive) - side // 2
    shots, universe = cells[cells[:, 1] > gun[:, 1].max()], Universe(side, side)
    universe.sow(shots + side // 2)
    universe.step(_TWO_SHOTS // 4)
    return gun, shots, cells_of(universe.alive) - side // 2


def _lobes(jets: list[_Jet], canvas: Canvas) -> dict[str, Array]:
    """Paint the clouds that billow back from where each jet ends, with a shell for each old outburst."""
    x, y = swirled(canvas, 0.2, 0.016, 0.3)
    smoke = threads(canvas.noise(0.22, 0.5, x, y), 0.2) * np.exp(0.5 * canvas.noise(0.3, 0.6, x, y))
    light = np.zeros(canvas.shape, np.float32)
    for jet in jets:
        along, aside = along_and_aside(x, y, _aim(jet.quarters))
        bend = canvas.between(-0.25, 0.25)
        for back, size in ((0.02, 0.26), (-0.02, 0.13), (0.13, 0.24), (0.26, 0.11)):
            size, middle = size * canvas.between(0.85, 1.2), jet.end - back + canvas.between(-0.04, 0.04)
            near = np.abs(along - middle) < 1.3 * size
            ahead = (along[near] - middle) / (1.15 * size)
            within = 1 - ahead**2 - ((aside[near] - bend * back) / size) ** 2
            skin = np.exp(-9 * np.abs(within)) * rise(ahead, -0.8, 1)
            light[near] += rise(within, -0.25, 0.12) * (
                0.55 * skin + (0.16 + 0.42 * smoke[near]) * rise(ahead, -1.3, 0.3)
            )
    return {
        "hot": 0.11 * light**1.3 + 0.025 * canvas.blur(light, 0.04),
        "knots": 0.05 * light**2,
        "core": 0.05 * light**3,
    }


def _host(jets: list[_Jet], canvas: Canvas) -> dict[str, Array]:
    """Paint the jets, and the halo of the galaxy that fires them, with a warped lane of dust across it."""
    beams = np.add(*(_beam(jet, canvas) for jet in jets))
    along, aside = along_and_aside(*swirled(canvas, 0.1, 0.005, 0.5), _aim(0))
    lumps = np.exp(0.9 * canvas.noise(0.05, 0.6, along, 0.4 * aside))
    dust = opacity(1.8 * lumps * bell(along - 0.014 * np.sin(16 * aside), 0.022) * bell(aside, 0.15))
    halo = 0.9 * np.exp(-np.hypot(canvas.x, canvas.y) / 0.044) * (1 - dust)
    return {"core": halo, "clusters": 0.6 * beams, "arms": 0.8 * canvas.blur(beams, 0.015), "dust": dust}


def _beam(jet: _Jet, canvas: Canvas) -> Array:
    """Return the light of a jet, which widens and wavers as it goes."""
    along, aside = along_and_aside(canvas.x, canvas.y, _aim(jet.quarters))
    aside += 0.005 * rise(along, 0.1, 0.6) * canvas.noise(0.1)
    width, knots = 0.0025 + 0.03 * along**2, np.exp(0.6 * canvas.noise(0.08, 0.6, 0.4 * along, aside))
    ends = rise(along, 0, 0.1) * rise(along, jet.end + 0.12, jet.end - 0.2)
    return 0.006 / width * bell(aside, width) * knots * ends
