"""A radio galaxy, whose jets are streams of gliders."""

import math
from dataclasses import dataclass
from itertools import count

import numpy as np

from galaxies.geometry.arrays import Array, Cells, cells_of
from galaxies.life.universe import Universe
from galaxies.patterns.catalogue import named
from galaxies.scenes.built_in.fields import clouds, coreless, filaments, hot_core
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
        cells = np.concatenate(parts)
        for _ in range(self.quarters):
            cells = cells[:, ::-1] * (-1, 1)
        return cells + self.stage.cell_at(self.place.real, self.place.imag)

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
    jets = [_Jet(stage, quarters, stage.between(0.6, 0.74)) for quarters in (0, 2)]
    purple_side = int(stage.rng.choice((0, 2, -1, -1)))
    place = (stage.x + 1j * stage.y) / _aim(0)
    host = 1.2 * clouds(stage) * bell(place.real, 0.045) * bell(place.imag, stage.between(0.14, 0.26))
    field = hot_core(stage, np.abs(place), 25) + host + 0.03 * bell(np.abs(place), 0.2)
    for jet in jets:
        field += _lobe(stage, jet.quarters, jet.end)
        yield
    purple = None if purple_side < 0 else place.real * (1 - purple_side) > 0.3
    while not stage.is_conways:
        yield from stage.tend(field, purple=purple)
    parts, clearance = _gun_and_shots(), np.minimum(*(jet.clearance() for jet in jets))
    gun = jets[purple_side == 2].place
    stage.point_out("a gun", gun.real, gun.imag)
    for strides_flown in count():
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


def _lobe(stage: Stage, quarters: int, reach: float) -> Array:
    """Return the field of a jet's sheath, the fire where it strikes, and the cloud that billows back from there."""
    place = (stage.x + 1j * stage.y) / _aim(quarters)
    along, aside = place.real, place.imag - stage.between(-0.5, 0.5) * np.maximum(place.real - 0.4, 0) ** 2
    size = stage.between(0.24, 0.33)
    to_plane = np.hypot((along - reach + 0.25 * size) / 1.25, aside) / size * (1 + 0.12 * stage.noise(0.3))
    wisps = 0.025 + 1.1 * filaments(stage, 0.2, 0.007)
    billows = wisps * bell(to_plane**2, 0.9) + 4 * bell(to_plane - 0.95, 0.035) * np.maximum(along, 0) ** 2
    from_impact = np.hypot(along - reach - 0.05, place.imag)
    sheath = 0.06 * bell(aside, 0.03 + 0.17 * np.abs(along)) * (along > 0) * (along < reach)
    return np.asarray(coreless(stage, clouds(stage) * (billows + sheath)) + hot_core(stage, from_impact, 17))
