"""A layer of gas and dust that a scene has added to its stage. It changes no cell, and shines where life lights it."""

import cmath
import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from galaxies.geometry.arrays import Array, Floats
from galaxies.geometry.filters import sampled
from galaxies.scenes.canvas import Canvas

Painting = Callable[[Canvas], Mapping[str, ArrayLike]]

COLOURS = ("core", "disc", "arms", "clusters", "knots", "new", "hot", "gas")  # Those of a palette that gas may have.
MOST_COLOURS = 3  # In one layer.
BRIGHTEST = 8

_MOST_TEXELS = 1_300_000
_UNREPEATABLE = (
    "gas came out differently when it was painted again; take random numbers from canvas.rng, "
    "and give it a loop's values with functools.partial"
)
_SMALLEST, _FURTHEST = 0.01, 1000


class GasMaps(NamedTuple):
    """What has been painted on one canvas."""

    light: dict[str, Floats]  # By colour, from 0 to `BRIGHTEST`.
    dust: Floats  # The share that it hides of what lies behind.

    def equals(self, other: "GasMaps") -> bool:
        return all(map(np.array_equal, (*self.light.values(), self.dust), (*other.light.values(), other.dust)))


class Gas:
    """A layer of gas and dust. A rough sketch of it is painted at once, and the finished maps only if it is shown."""

    def __init__(
        self, paint: Painting, height: float, board: tuple[int, int], patches: tuple[Array, Array], seed: int
    ) -> None:
        """Prepare for a `board` of some cells, longer side first, whose fields have their values at `patches`."""
        self._paint, self._patches, self.seed = paint, patches, seed
        self._long, self._short = board
        self.height = _within("height", height, -_FURTHEST, _FURTHEST) * self._short / 2  # In cells.
        self.failure: Exception | None = None  # Of the finished painting, which is done on another thread.
        self.sketch = self._sketched()
        self.move()

    def move(self, x: float = 0, y: float = 0, size: float = 1, turn: float = 0, strength: float = 1) -> None:
        """Put the canvas's middle at a place, enlarged and turned by some degrees. A `strength` below 1 fades it."""
        self._place = complex(_within("x", x, -_FURTHEST, _FURTHEST), _within("y", y, -_FURTHEST, _FURTHEST))
        size = _within("size", size, _SMALLEST, _FURTHEST)
        self._scale = cmath.rect(size, math.radians(_within("turn", turn % 360, 0, 360)))
        self.strength = min(1.0, _within("strength", strength, 0, math.inf))

    @property
    def field(self) -> Array:
        """How bright it is at each patch of the stage, as it now lies. Life that is tended to this will light it."""
        light = sum(self.sketch.light.values(), np.zeros_like(self.sketch.dust))
        x, y = self._patches
        cells = np.stack((x * self._short + self._long, (y + 1) * self._short, np.full_like(x, 2))) / 2
        across, down = np.tensordot(self.to_canvas[:2], cells, axes=1)
        is_inside = (np.minimum(across, down) >= 0) & (np.maximum(across, down) <= 1)
        return self.strength * is_inside * sampled(light[..., None], across * light.shape[1], down * len(light))[0]

    @property
    def to_canvas(self) -> Array:
        """The 3x3 matrix from cells, along and across the stage, to shares of the canvas's sides."""
        middle, turn = complex(self._long, self._short) / 2, 1 / self._scale
        start = middle - turn * (middle + self._place * self._short / 2)
        matrix = np.array(((turn.real, -turn.imag, start.real), (turn.imag, turn.real, start.imag), (0, 0, 1)))
        return matrix / np.array(((self._long,), (self._short,), (1,)))

    def finished(self) -> GasMaps:
        """Paint it with a texel for about each cell, which takes some tenths of a second."""
        share = min(1, math.sqrt(_MOST_TEXELS / (self._long * self._short)))
        try:
            if not self.sketch.equals(self._sketched()):
                raise ValueError(_UNREPEATABLE)
            return _painted(self._paint, self._canvas(math.ceil(share * self._short), math.ceil(share * self._long)))
        except Exception as error:
            self.failure = error
            return self.sketch

    def _sketched(self) -> GasMaps:
        rows, columns = self._patches[0].shape
        # Its shape is not a field's, so that a painting that uses the stage's places fails at once.
        light, dust = _painted(self._paint, canvas := self._canvas(rows + 1, columns + 1))
        return GasMaps({name: canvas.blur(one, canvas.texel) for name, one in light.items()}, dust)

    def _canvas(self, rows: int, columns: int) -> Canvas:
        return Canvas((rows, columns), 2 / rows, self._long / self._short, self.seed)


def _painted(paint: Painting, canvas: Canvas) -> GasMaps:
    maps = paint(canvas)
    if not isinstance(maps, Mapping):
        raise TypeError(f'gas is painted as a dict of maps, like {{"arms": ...}}, not as {type(maps).__name__}')
    colours = [name for name in maps if name != "dust"]
    if strays := [name for name in colours if name not in COLOURS]:
        raise ValueError(f"gas has no colour {strays[0]!r}; the keys are {', '.join(COLOURS)} and dust")
    if len(colours) > MOST_COLOURS:
        raise ValueError(f"a layer of gas has at most {MOST_COLOURS} colours; put the others in another layer")
    maps = dict(maps)  # Each is let go as it is copied, as they are large.
    light = {name: _as_map(maps.pop(name), canvas, BRIGHTEST) for name in colours}
    return GasMaps(light, _as_map(maps.pop("dust", 0), canvas, 1))


def _as_map(values: ArrayLike, canvas: Canvas, most: float) -> Floats:
    numbers = np.array(values, np.float32)
    try:
        return np.broadcast_to(np.fmin(np.fmax(numbers, 0, out=numbers), most, out=numbers), canvas.shape)
    except ValueError:
        raise ValueError(
            f"a map of gas must have the shape of canvas.x, not {numbers.shape}; stage.x has another"
        ) from None


def _within(name: str, value: float, low: float, high: float) -> float:
    if not low <= value <= high:
        raise ValueError(f"the {name} of gas must be from {low:g} to {high:g}, not {value!r}")
    return float(value)
