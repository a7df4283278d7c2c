"""One byte for each visible cell, holding all that a look needs to colour it.

From the top bit down: alive now and in the three generations before; three bits of detail; purple.
With afterglow, the detail is an age class for a cell that was alive in all four, and otherwise three
more generations. Without it, the detail only says whether the cell is new.
"""

from functools import reduce

import numpy as np

from galaxies.director.camera import Span, Viewport
from galaxies.life.arrays import Array, Bytes, pooled
from galaxies.life.bands import Layer
from galaxies.life.universe import Universe

ALIVE = 0b1000_0000
SETTLED = 0b1111_0000
NEW = 0b0000_1000
PURPLE = 0b0000_0001

# Age classes 1 to 7 begin at these powers of two.
_AGE_CLASS_POWERS = (3, 4, 5, 6, 8, 10, 12)


def shades(universe: Universe, view: Viewport, afterglow: bool) -> Bytes:
    """Where several cells share a pixel, the liveliest stands for them all."""
    alive, purple = universe.trail_layers()
    if afterglow:
        settled = alive[0] & alive[1] & alive[2] & alive[3]
        classes = _age_classes(universe.age_layers(), np.zeros_like(settled))
        detail = [older ^ (settled & (older ^ bit)) for older, bit in zip(alive[4:], classes, strict=True)]
    else:
        detail = [universe.new_layer(), *[np.zeros_like(alive[0])] * 2]
    stained = purple[0] | (reduce(np.bitwise_or, purple[1:]) & ~alive[0]) if universe.purple_lingers else purple[0]
    whole = universe.bands.stack([stained, *detail[::-1], *alive[3::-1]])
    visible = _cut(_cut(whole, view.down, axis=0), view.across, axis=1)
    return np.ascontiguousarray(pooled(visible, cells_per_shade(view), np.maximum))


def cells_per_shade(view: Viewport) -> int:
    return max(1, int(1 / view.scale))


def _age_classes(digits: list[Layer], nothing: Layer) -> tuple[Layer, Layer, Layer]:
    """The three binary digits of each cell's age class, highest first."""
    reached, upper, older = [], len(digits), nothing
    for power in reversed(_AGE_CLASS_POWERS):
        older = reduce(np.bitwise_or, digits[power:upper], older)
        reached.append(older)
        upper = power
    seventh, sixth, fifth, fourth, third, second, first = reached
    even = second ^ fourth ^ sixth
    return fourth, even, even ^ first ^ third ^ fifth ^ seventh


def _cut(image: Array, span: Span, axis: int) -> Array:
    if span.first == 0 and span.count == image.shape[axis]:
        return image
    return image.take(np.arange(span.first, span.first + span.count) % image.shape[axis], axis)
