"""A radio galaxy, whose jets are streams of gliders."""

import math
from dataclasses import dataclass

import numpy as np

from galaxies.director.scenes.fields import clouds, heart, threads
from galaxies.director.stage import Script, Stage, bell
from galaxies.life.arrays import Array, Cells, cells_of
from galaxies.life.universe import Universe
from galaxies.patterns.catalogue import named

_SPACING, _MOST_ABREAST = 30, 3  # Cells between streams, and how many run side by side.
_BATTERY, _STAGGER = 120, 46  # Cells: from the core to the first gun, and from each to the next.
_GUN_ROOM, _STREAM_ROOM = 21, 6  # Cells that are left alone.
_TWO_SHOTS, _STRIDE = 60, 15  # In so many generations a gun's stream moves on so many cells, across and down.
# Wreckage climbs a stream and would destroy its gun. Sown afresh in step with itself, a sound one shows no change.
_MENDED_EVERY = 3 * _TWO_SHOTS


@dataclass(frozen=True)
class _Gun:
    place: complex
    quarters: int  # Turned from firing down and to the right.
    reach: float  # Of its stream, in cells.

    def cells(self, stage: Stage, gun: Cells, shots: Cells) -> Cells:
        strides = range(int(self.reach / (_STRIDE * math.sqrt(2))))
        cells = np.concatenate([gun, *(shots + _STRIDE * stride for stride in strides)])
        for _ in range(self.quarters):
            cells = cells[:, ::-1] * (-1, 1)
        return cells + stage.cell_at(self.place.real, self.place.imag)

    def clearance(self, stage: Stage) -> Array:
        """How many cells each patch lies outside the room that it needs."""
        offset = (stage.x + 1j * stage.y - self.place) * stage.unit / _aim(self.quarters)
        beside = np.where((offset.real > 0) & (offset.real < self.reach), np.abs(offset.imag), np.inf)
        return np.asarray(np.minimum(np.abs(offset) - _GUN_ROOM, beside - _STREAM_ROOM))


def _aim(quarters: int) -> complex:
    return (1 + 1j) / math.sqrt(2) * 1j**quarters


def _gun_and_shots() -> tuple[Cells, Cells]:
    """Gosper's gun and its last two gliders, counted from the gun's middle."""
    side = 64
    gun, trial = named("gosper-gun").centred_on(0, 0), Universe(side, side)
    trial.sow(gun + side // 2)
    for _ in range(_TWO_SHOTS):
        trial.step()
    cells = cells_of(trial.alive) - side // 2
    return gun, cells[cells[:, 1] > gun[:, 1].max()]


def _battery(stage: Stage, quarters: int, reach: float) -> list[_Gun]:
    """Each stands a little ahead of the one beside it, so that their streams can run close together."""
    abreast = max(1, min(_MOST_ABREAST, int(stage.unit / 180)))
    battery = []
    for file in range(abreast):
        ahead = min(_BATTERY, 0.25 * stage.unit) + _STAGGER * (file % 2 == 0) * (abreast > 1)
        place = _aim(quarters) * complex(ahead, (file - (abreast - 1) / 2) * _SPACING) / stage.unit
        battery.append(_Gun(place, quarters, reach * stage.unit - ahead))
    return battery


def _lobe(stage: Stage, quarters: int, reach: float) -> Array:
    """The sheath of a jet, the fire where it strikes, and the cloud that billows back from there."""
    place = (stage.x + 1j * stage.y) / _aim(quarters)
    along, aside = place.real, place.imag - stage.between(-0.5, 0.5) * np.maximum(place.real - 0.4, 0) ** 2
    size = stage.between(0.24, 0.33)
    outward = np.hypot((along - reach + 0.25 * size) / 1.25, aside) / size * (1 + 0.12 * stage.noise(0.3))
    billows = (0.25 + threads(stage, 0.2, 0.012)) * bell(outward**2, 0.9) + 0.6 * bell(outward - 0.95, 0.09) * along
    sheath = 0.5 * bell(aside, 0.04 + 0.07 * np.abs(along)) * (along > 0) * (along < reach)
    return np.asarray(billows + sheath + heart(stage, np.hypot(along - reach - 0.08, place.imag), 16))


def guns(stage: Stage) -> Script:
    """Two batteries fire out of a galaxy's heart, and their streams blow two great lobes. Often one is purple."""
    reaches, purple_side = {0: stage.between(0.6, 0.74), 2: stage.between(0.6, 0.74)}, int(stage.rng.choice((0, 2, -1)))
    batteries = {quarters: _battery(stage, quarters, reach) for quarters, reach in reaches.items()}
    lobes = np.zeros_like(stage.x)
    for quarters, reach in reaches.items():
        lobes += _lobe(stage, quarters, reach)
        yield
    place = (stage.x + 1j * stage.y) / _aim(0)
    host = heart(stage, np.abs(place), 27) + 1.2 * bell(place.real, 0.06) * bell(place.imag, stage.between(0.15, 0.3))
    field = host + np.where(lobes > 3, 1, 0.6 * clouds(stage)) * lobes
    purple = None if purple_side < 0 else place.real * (1 - purple_side) > 0.3
    while not stage.is_conways:
        yield from stage.tend(field, purple=purple)
    parts, every_gun = _gun_and_shots(), [gun for battery in batteries.values() for gun in battery]
    clearance = np.min([gun.clearance(stage) for gun in every_gun], axis=0)
    stage.point_out("the guns", complex(np.mean([gun.place for gun in batteries[max(0, purple_side)]])))
    while True:
        stage.erase(clearance <= stage.patch)
        for gun in every_gun:
            stage.sow(gun.cells(stage, *parts), gun.quarters == purple_side)
        yield from stage.tend(field, _MENDED_EVERY, purple, clearance)
