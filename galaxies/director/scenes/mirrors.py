"""Symmetric scenes. Life keeps any symmetry it is given, so they need sowing only in mirror images."""

import numpy as np

from galaxies.director.shapes import line
from galaxies.director.stage import Script, Stage, bell, wait
from galaxies.life.arrays import Array, Cells

_TILE = 4


def _mirrored(offsets: Cells, diagonals: bool) -> Cells:
    if diagonals:
        offsets = np.concatenate((offsets, offsets[:, ::-1]))
    return np.concatenate([offsets * flip for flip in ((1, 1), (1, -1), (-1, 1), (-1, -1))])


def mandala(stage: Stage) -> Script:
    """Rings of petals that open from the middle, one after another, in eight-fold symmetry."""
    middle, centre = stage.cell_at(0, 0), stage.cell_at(stage.between(-0.3, 0.3) * (stage.reach - 1), 0)
    # Weeding must be symmetric to the cell too, so it goes by tiles that are numbered from the centre.
    across, down = (
        np.abs(np.arange(side) - at) // _TILE for side, at in zip((stage.long, stage.short), centre, strict=True)
    )
    tiles = np.arange(max(across.max(), down.max()) + 1, dtype=np.float32) * _TILE / stage.unit
    petals, rings = int(stage.rng.choice((8, 8, 12))), 3 if stage.short > 400 else 2
    depths = [stage.between(0.6, 0.9) / rings for _ in range(rings)]

    def flower(x: Array, y: Array) -> Array:
        radius, angle = np.hypot(x, y), np.arctan2(y, x)
        field = 9 * bell(radius, 0.06)
        for ring, depth in enumerate(depths, start=1):
            lobes = np.abs(np.sin((petals if ring > 1 else 8) * angle / 2 + ring * np.pi / 2))
            field += bell(radius - 0.95 * ring / rings + depth * lobes**0.7, 0.018 + 0.012 * lobes)
        return field

    field, radius = flower(stage.x, stage.y), np.hypot(stage.x, stage.y)
    barren = np.maximum(0, 1 - 12 * flower(tiles, tiles[:, None]))
    for generation in range(1900):
        swell = (1 + 0.7 * np.sin(generation / 45 - 6 * radius)) * (radius < generation / 80)
        for seeds in (stage.clumps(field * swell, 0.09), stage.stars(field * swell, 0.04)):
            stage.sow(centre + _mirrored(seeds.reshape(-1, 2) - middle, diagonals=True))
        if generation % 4 == 0:
            weeds = stage.rng.random(barren.shape) < 0.04 * barren
            stage.erase_cells((weeds | weeds.T)[:, across][down])
        yield


def kaleidoscope(stage: Stage) -> Script:
    """Straight lines, which Life unfolds into lace, drawn in mirror pairs ever further from the middle."""
    for sheet in range(3):
        centre = stage.cell_at(stage.between(-0.1, 0.1), stage.between(-0.05, 0.05))
        if sheet:
            yield from _part_curtains(stage, centre)
        for distance in np.linspace(0, 0.82, 16) ** 0.8:
            # A line glares for as many generations as it is long, so none is very long.
            stroke = line(max(5, int(stage.between(0.5, 1) * min(110, 0.45 * stage.unit))))
            angle = stage.between(0, np.pi / 2)
            place = (distance * np.cos(angle) * stage.long / 2, distance * np.sin(angle) * stage.unit)
            offsets = stroke.turned(int(stage.rng.integers(2))).centred_on(*map(int, place))
            stage.sow(centre + _mirrored(offsets, diagonals=False))
            yield from wait(26)
        yield from wait(220)


def _part_curtains(stage: Stage, centre: Cells) -> Script:
    """Clear the stage outward from the centre, to make room for a fresh sheet of lace."""
    x, y = np.meshgrid(np.arange(stage.long), np.arange(stage.short), sparse=True)
    distance = (np.abs(x - centre[0]) / stage.long + np.abs(y - centre[1]) / stage.short).astype(np.float32)
    for edge in np.linspace(0, distance.max() + 0.01, 70):
        stage.erase_cells(distance < edge)
        yield
