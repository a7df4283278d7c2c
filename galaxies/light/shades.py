"""One byte for each cell, holding all that a look needs to colour it. It is made once a generation, for any view.

bit     7     6     5     4     3     2     1     0
      alive | alive 1, 2, 3   |     detail      | purple
       now  | generations ago |                 |

detail, with afterglow:    an age class, if bits 7 to 4 are all set; otherwise alive 4, 5, 6 generations ago
detail, without it:        bit 3 says that the cell is new
"""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from galaxies.director.view import Span, View
from galaxies.life.arrays import Array, Bytes, Floats, pooled
from galaxies.life.bands import Layer
from galaxies.life.universe import Universe

ALIVE_BIT = 0b1000_0000
SETTLED_BITS = 0b1111_0000
NEW_BIT = 0b0000_1000
PURPLE_BIT = 0b0000_0001
_MIDDLE_AGE = SETTLED_BITS | 2 << 1

# Age classes 1 to 7 begin at these powers of two.
_AGE_CLASS_POWERS = (3, 4, 5, 6, 8, 10, 12)


@dataclass(frozen=True, eq=False)
class Shades:
    cells: Bytes  # [row, column], for the whole universe.
    activity: Floats  # Where life has been busy, as `Flares` maps it.

    def seen_in(self, view: View) -> Bytes:
        """Where several cells share a pixel, the liveliest stands for them all."""
        visible = _cut(_cut(self.cells, view.down, axis=0), view.across, axis=1)
        return pooled(visible, cells_per_shade(view), np.maximum)


def shades_of(universe: Universe, afterglow: bool) -> Bytes:
    alive, purple = universe.trail_layers()
    if afterglow:
        settled = alive[0] & alive[1] & alive[2] & alive[3]
        classes = _age_classes(universe.age_layers(), np.zeros_like(settled))
        detail = [older ^ (settled & (older ^ bit)) for older, bit in zip(alive[4:], classes, strict=True)]
    else:
        detail = [universe.new_layer(), *[np.zeros_like(alive[0])] * 2]
    stained = purple[0] | (reduce(np.bitwise_or, purple[1:]) & ~alive[0]) if universe.purple_lingers else purple[0]
    return universe.bands.stack([stained, *detail[::-1], *alive[3::-1]])


def history_of(shade: int) -> str:
    """Bits 7 to 1 as a drawing, newest first: a blinker's tip is "o.o.o.o"."""
    return f"{shade >> 1:07b}".replace("0", ".").replace("1", "o")


def one_generation_earlier(shades: Bytes) -> Bytes:
    """For shades with afterglow. The age of a settled cell that has just died is lost, so it is guessed."""
    earlier = (shades >> 1 << 2) | (shades & PURPLE_BIT)
    was_settled = earlier >= SETTLED_BITS
    earlier[was_settled] = _MIDDLE_AGE | (shades[was_settled] & PURPLE_BIT)
    return np.where(shades >= SETTLED_BITS, shades, earlier)


def cells_per_shade(view: View) -> int:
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
    if span.first >= 0 and span.first + span.count <= image.shape[axis]:
        part = slice(span.first, span.first + span.count)
        return image[:, part] if axis else image[part]
    return image.take(np.arange(span.first, span.first + span.count) % image.shape[axis], axis)
