"""Life on the unbounded plane, stepped in tiles, and a check that it is not exploding."""

import copy

import numpy as np
import xxhash

from galaxies.errors import PatternError, RuleError
from galaxies.geometry.arrays import Array, Bytes, Cells
from galaxies.geometry.boxes import Board, Box
from galaxies.life.board.grid import Grid
from galaxies.life.board.steppers import next_states
from galaxies.life.rules.rule import Rule

TILE = 16
MAX_TILES = 1_000_000
_CHUNK = 2**16  # Cells sorted into tiles at once.

# A tile's key is row * _KEY_ROW + column, so its neighbours' keys are fixed offsets.
_KEY_ROW = 2**32
_AROUND = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
_OFFSETS = np.array([down * _KEY_ROW + right for down, right in _AROUND])

SMALLEST_EXPLOSION = 3_000_000  # Cells of area. Until then it is quick, and fine to watch.
_EXPLOSIVE = 1.75  # The power of time by which the area grows. A line of gliders has 1, and a blot 2.


class Plane:
    """Life on the open plane. Only tiles with life in them are kept, stacked in one array and stepped together."""

    def __init__(self, rule: Rule, cells: Cells, states: Bytes | None = None, most_tiles: int | None = None) -> None:
        if 0 in rule.birth:
            raise RuleError(f"{rule} has B0, which would fill the unbounded plane; give it a bounded board")
        self.rule, self._most_tiles = rule, most_tiles or MAX_TILES
        reach = rule.order
        # For a neighbour in each direction: the part of it that borders a tile, and where that goes.
        self._borders = {-1: slice(-reach, None), 0: slice(None), 1: slice(reach)}
        self._halos = {-1: slice(reach), 0: slice(reach, -reach), 1: slice(-reach, None)}
        edges = np.zeros((len(_AROUND), TILE, TILE), bool)
        for edge, (down, right) in zip(edges, _AROUND, strict=True):
            edge[self._borders[-down], self._borders[-right]] = True
        self._edge_bits = _bits(edges)

        self._keys: Array = np.empty(0, np.int64)
        self._tiles: Bytes = np.empty((0, TILE, TILE), np.uint8)
        self.set(cells, np.ones(len(cells), np.uint8) if states is None else states)

    def set(self, cells: Cells, states: Bytes) -> None:
        """Set the states of some cells. Like a step, it makes new arrays, so that a shallow copy keeps what it had."""
        chunks = np.array_split(cells, 1 + len(cells) // _CHUNK)
        keys = np.unique(np.concatenate([np.unique(_keys_of(chunk)) for chunk in chunks]))
        _check_spread(keys, MAX_TILES)
        keys = np.union1d(self._keys, keys)
        tiles = np.zeros((len(keys), TILE, TILE), np.uint8)
        tiles[np.searchsorted(keys, self._keys)] = self._tiles
        for chunk, values in zip(chunks, np.array_split(states, len(chunks)), strict=True):
            tiles[np.searchsorted(keys, _keys_of(chunk)), chunk[:, 1] % TILE, chunk[:, 0] % TILE] = values
        self._keep_living(keys, tiles)

    def tiles(self) -> tuple[Cells, Bytes]:
        """Return the top left cell of each tile, and the states in each."""
        rows, columns = _places_of(self._keys)
        return TILE * np.column_stack((columns, rows)), self._tiles

    def split(self, box: Box) -> tuple["Plane", "Plane"]:
        """Return what is inside a box of whole tiles, and what is outside."""
        inside, outside, is_inside = copy.copy(self), copy.copy(self), box.holds(self.tiles()[0])
        inside._keys, inside._tiles = self._keys[is_inside], self._tiles[is_inside]
        outside._keys, outside._tiles = self._keys[~is_inside], self._tiles[~is_inside]
        return inside, outside

    def step(self) -> None:
        if self.extinct:
            return
        reaches = (_bits(self._tiles)[:, None] & self._edge_bits).any(axis=2)
        keys = np.unique((self._keys[:, None] + _OFFSETS)[reaches])
        _check_spread(keys, self._most_tiles)
        inner = self._halos[0]
        self._keep_living(keys, np.ascontiguousarray(next_states(self._padded(keys), self.rule)[:, inner, inner]))

    def cells(self) -> Cells:
        tile, y, x = np.unravel_index(np.flatnonzero(self._tiles != 0), self._tiles.shape)
        row, column = _places_of(self._keys[tile])
        return np.column_stack((column * TILE + x, row * TILE + y))

    def states(self) -> Bytes | None:
        return self._tiles[self._tiles != 0] if self.rule.states > 2 else None

    def box(self) -> Box:
        if self.extinct:
            return Box(0, 0, 0, 0)
        rows, columns = _places_of(self._keys)
        (left, right), (top, bottom) = _ends(columns, self._tiles.any(axis=1)), _ends(rows, self._tiles.any(axis=2))
        return Box(left, top, right - left + 1, bottom - top + 1)

    def fingerprint(self) -> int:
        return xxhash.xxh3_128_intdigest(self._keys.tobytes() + self._tiles.tobytes())

    @property
    def population(self) -> int:
        return int(np.count_nonzero(self._tiles))

    @property
    def extinct(self) -> bool:
        return not len(self._keys)

    @property
    def area(self) -> int:
        """The number of cells that a step works on."""
        return self._tiles.size

    def _keep_living(self, keys: Array, tiles: Bytes) -> None:
        living = _bits(tiles).any(axis=1)
        self._keys, self._tiles = (keys, tiles) if living.all() else (keys[living], tiles[living])

    def _padded(self, keys: Array) -> Bytes:
        """Return the tiles at `keys`, each with a halo copied from its neighbours."""
        wanted = keys + _OFFSETS[:, None]
        found = np.searchsorted(self._keys, wanted)
        found[self._keys.take(found, mode="clip") != wanted] = len(self._keys)
        tiles_and_blank = np.concatenate((self._tiles, np.zeros((1, TILE, TILE), np.uint8)))
        side = TILE + 2 * self.rule.order
        padded = np.empty((len(keys), side, side), np.uint8)
        for source, (down, right) in zip(found, _AROUND, strict=True):
            border = tiles_and_blank[source, self._borders[down], self._borders[right]]
            padded[:, self._halos[down], self._halos[right]] = border
        return padded


World = Grid | Plane


def world_for(board: Board | None, rule: Rule, cells: Cells, states: Bytes | None = None) -> World:
    """Return life on `board`, or on the open plane if there is none."""
    return Grid(board, rule, cells, states) if board else Plane(rule, cells, states)


class ExplosionWatch:
    """A check that stops exploding life early, as it would take hours to reach the limit of memory."""

    def __init__(self, last_generation: int, most_area: int) -> None:
        self._last_generation, self._most_area = last_generation, most_area
        self._checks: list[tuple[int, int]] = [(0, 0)]

    def is_due(self, generation: int) -> bool:
        return generation > 1.4 * self._checks[-1][0]

    def check(self, generation: int, area: int) -> None:
        """Record the area at a generation, and raise PatternError if it is sure to pass the limit."""
        self._checks.append((generation, area))
        then, area_then = next(check for check in reversed(self._checks) if 3 * check[0] <= generation)
        if area < SMALLEST_EXPLOSION or not then or area < area_then * (generation / then) ** _EXPLOSIVE:
            return
        if area * self._last_generation**2 > 4 * self._most_area * generation**2:
            raise PatternError(
                f"the life is exploding: it covers {area:,} cells at generation {generation:,}, and would pass the "
                f"limit of {self._most_area:,}; give it a board with --dimensions or --periodic"
            )


def _check_spread(keys: Array, most: int) -> None:
    if len(keys) > most:
        raise PatternError(f"the life covers more than {most:,} tiles of {TILE}x{TILE} cells, the limit")


def _keys_of(cells: Cells) -> Array:
    return cells[:, 1] // TILE * _KEY_ROW + cells[:, 0] // TILE


def _places_of(keys: Array) -> tuple[Array, Array]:
    rows, columns = np.divmod(keys + _KEY_ROW // 2, _KEY_ROW)
    return rows, columns - _KEY_ROW // 2


def _ends(places: Array, is_occupied: Array | np.bool_) -> tuple[int, int]:
    """Return the first and last occupied line on one axis, given the place and the occupied lines of each tile."""
    lines = (TILE * places[:, None] + np.arange(TILE))[is_occupied]
    return int(lines.min()), int(lines.max())


def _bits(tiles: Array) -> Array:
    return np.packbits(tiles.reshape(-1)).view(np.uint64).reshape(len(tiles), TILE * TILE // 64)
