"""A duel of glider guns."""

import math
from dataclasses import dataclass
from itertools import count

import numpy as np

from galaxies.director.scenes.fields import clouds, heart
from galaxies.director.stage import Script, Stage, bell
from galaxies.life.arrays import Array, Cells, cells_of
from galaxies.life.universe import Universe
from galaxies.patterns.catalogue import named

_RING, _BATTERY, _BATTLE = 0.73, 0.49, 0.17  # Radii.
_SPACING, _MOST_ABREAST = 44, 2  # Cells between streams, and how many run side by side.
_GUN_ROOM, _STREAM_ROOM = 25, 11  # Cells that are left alone.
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


def _battery(stage: Stage) -> list[_Gun]:
    abreast = max(1, min(_MOST_ABREAST, int(0.42 * stage.unit / _SPACING)))
    battery = []
    for quarters, file in np.ndindex(4, abreast):
        aside = (file - (abreast - 1) / 2 + stage.between(0, 0.15)) * _SPACING / stage.unit
        back = math.sqrt(max(0, (_BATTERY * stage.between(0.82, 1.02)) ** 2 - aside**2))
        battery.append(_Gun(_aim(quarters) * complex(-back, aside), quarters, (back - _BATTLE) * stage.unit))
    return battery


def guns(stage: Stage) -> Script:
    """Two banks of guns, one purple, stand in a ring of cloud. Their streams are its spokes, and crash in its heart."""
    battery, parts, first_purple = _battery(stage), _gun_and_shots(), int(stage.rng.integers(4))
    sides: dict[bool, list[Cells]] = {False: [], True: []}  # By whether they are purple.
    for gun in battery:
        sides[(gun.quarters - first_purple) % 4 < 2].append(gun.cells(stage, *parts))
    clearance = np.min([gun.clearance(stage) for gun in battery], axis=0)
    yield
    facing = -1j * 1j**first_purple
    side, radius = stage.x * facing.real + stage.y * facing.imag, np.hypot(stage.x, stage.y)
    angle, ragged = np.arctan2(stage.y, stage.x), radius * (1 + 0.015 * stage.noise(0.4))
    plumes = np.exp(2 * (np.cos(9 * (angle + 2.2 * ragged) + stage.noise(0.5)) - 1))
    ring = bell(ragged - _RING, 0.035) + 0.5 * plumes * bell(ragged - _RING, 0.09)
    # The banks taper to a gap between them, or purple would creep all the way round.
    banks = np.where(side > 0, 0.35, 0.65) * ring * (1 - bell(side**2, 0.05))
    field, purple = heart(stage, radius, 22) + clouds(stage) * banks, (side > 0) & (radius > _BATTERY)
    for generation in count(0, 4):
        if generation % _MENDED_EVERY == 0:
            stage.erase(clearance <= 0)
            for is_purple, cells in sides.items():
                stage.sow(np.concatenate(cells), is_purple)
        yield from stage.tend(field, purple=purple, clearance=clearance)
