"""Scenes built from Life's machines: spaceships and guns."""

from collections import defaultdict

import numpy as np

from galaxies.director.stage import Script, Stage, wait
from galaxies.life.pattern import Pattern
from galaxies.patterns.catalogue import named

_SHIP_SPACING = 14
_RANK_DELAY = 28
_GUN_SPACING = 50


def _wedge(stage: Stage, ranks: int) -> list[Pattern]:
    """A flagship and the ranks behind it, flying right. Each rank is one pattern, and can set out by itself."""
    ship = named(f"{stage.rng.choice(('light', 'middle', 'heavy'))}weight-spaceship")
    files = (range(-rank, rank + 1, 2) for rank in range(1, ranks + 1))
    rows = [Pattern(np.concatenate([ship.centred_on(0, file * _SHIP_SPACING) for file in row])) for row in files]
    return [named("schick-engine").flipped(), *rows]


def fleets(stage: Stage) -> Script:
    """Wedges of ships sail both ways, one way in purple. At first they keep to their lanes; later they meet."""
    lanes = max(1, round(stage.short**0.5 / 6))
    ranks = max(1, int(stage.short / lanes / 2 / _SHIP_SPACING - 0.6))
    launches = defaultdict(list)
    heading, wave_length = stage.either_way(), 2 * _RANK_DELAY * (ranks + 2)
    for wave, lane in np.ndindex(1700 // wave_length + 2, lanes):
        is_battle = stage.rng.random() < (wave - 2) * wave_length / 1500
        for way in (1, -1) if is_battle else (heading * (-1) ** lane,):
            # The first waves appear well inside, so that the stage is not empty while they sail in.
            x = -way * (stage.reach - 24 / stage.unit) * min(1, 0.45 * wave - 0.1)
            y = (lane + 0.5) / lanes * 2 - 1 + is_battle * stage.between(-5, 5) / stage.unit
            start = max(0, wave - 2) * wave_length + int(stage.between(0, wave_length / 3))
            for rank, ships in enumerate(_wedge(stage, ranks - int(stage.rng.integers(ranks // 3 + 1)))):
                launch = (ships if way > 0 else ships.flipped(), x, y, way != heading)
                launches[start + _RANK_DELAY * (rank + bool(rank))].append(launch)
    for generation in range(2000):
        for launch in launches[generation]:
            stage.place(*launch)
        if generation % 4 == 0:  # Keep the ends clear, so that ships leave there and new ones have room.
            stage.erase(np.abs(stage.x) > stage.reach - 8 / stage.unit)
        yield


def guns(stage: Stage) -> Script:
    """Two banks of guns, one of them purple, whose streams of gliders cross and crash between them."""
    gun = named("gosper-gun")  # It fires down and to the right.
    width = stage.reach * stage.between(0.75, 0.88)
    count = max(1, int(width * stage.unit / _GUN_SPACING))
    height, curve = stage.between(0.72, 0.86), stage.between(0.25, 0.5)
    purple_side, is_split_lengthwise = stage.either_way(), stage.rng.random() < 0.5
    for along in (np.arange(count) + 1) / count:
        for end, side in ((-1, -1), (1, 1), (-1, 1), (1, -1)):
            aimed = (gun if end == side else gun.flipped()).turned(2 * (side > 0))
            purple = (side if is_split_lengthwise else end) == purple_side
            stage.place(aimed, end * along * width, side * (height - curve * along**2), purple)
            yield from wait(int(stage.rng.integers(1, 6)))
    yield from wait(1900)
