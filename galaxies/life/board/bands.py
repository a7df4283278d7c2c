"""The bit-sliced layout of a board.

The board is cut into eight horizontal bands, and bit k of each byte holds a cell of band k. A `Layer` is
one such array with a halo all round, so all eight neighbours of a cell are plain offsets, and one numpy
operation works on as many cells as the processor's vectors have bits.

    the board, 24 rows          a layer, 3 rows and the halo; one byte is written 76543210
    rows  0  1  2   band 0      halo    rows 20 17 14 11  8  5  2 23     above each band
    rows  3  4  5   band 1      row 0   rows 21 18 15 12  9  6  3  0
    ...                         row 1   rows 22 19 16 13 10  7  4  1
    rows 21 22 23   band 7      row 2   rows 23 20 17 14 11  8  5  2
                                halo    rows  0 21 18 15 12  9  6  3     below each band, on a torus
"""

from collections.abc import Iterator, Sequence

import numpy as np
import xxhash

from galaxies.geometry.arrays import Array, Bytes, Cells, Mask
from galaxies.geometry.boxes import Board, Box

Layer = Bytes

CACHE_LINE = 64
BAND_BITS = (1 << np.arange(8)).astype(np.uint8)[:, None, None]
_STRIP_ROWS = 256  # A multiple of 8, so that strips can be packed into whole bytes.
_TRANSPOSE_STAGES = ((4, 0x0F0F0F0F0F0F0F0F), (2, 0x3333333333333333), (1, 0x5555555555555555))


def aligned_zeros(size: int) -> Bytes:
    """Return zero bytes that start on a cache line, where vector stores are fastest."""
    spare = np.zeros(size + CACHE_LINE, np.uint8)
    start = -spare.__array_interface__["data"][0] % CACHE_LINE
    return spare[start : start + size]


def count(layer: Layer) -> int:
    """Return the number of cells that are set in a layer."""
    return int(np.bitwise_count(layer.view(np.uint64)).sum())


def fingerprint_of(layers: Sequence[Layer]) -> int:
    digest = xxhash.xxh3_128()
    for layer in layers:
        digest.update(layer.data)
    return digest.intdigest()


def is_empty(layer: Layer) -> bool:
    return not layer.max()


def transpose_bits(matrix: Bytes) -> None:
    """Turn a row for each of eight layers into a row for each band, in place. Rows must be whole words long.

    There is an 8x8 bit matrix at each place. Swapping ever smaller blocks costs about as much as unpacking two layers.
    """
    for distance, keep in _TRANSPOSE_STAGES:
        pairs = matrix.view(np.uint64).reshape(4 // distance, 2, -1)
        low, high = pairs[:, 0], pairs[:, 1]
        swap: Array = low >> distance
        swap ^= high
        swap &= keep
        high ^= swap
        swap <<= distance
        low ^= swap


class Bands:
    """The layout of one board's layers, and the conversions between layers, masks and lists of cells."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.rows = -(-board.height // 8)
        self.stride = -(-(board.width + 2) // CACHE_LINE) * CACHE_LINE
        self.has_whole_fours = not (board.height % 32 or board.width % 4)  # Each band is whole squares of 4 by 4.
        self.inside = self.blank()
        on_board = np.arange(8 * self.rows).reshape(8, self.rows, 1) < board.height
        self._interior(self.inside)[:] = np.bitwise_or.reduce(on_board * BAND_BITS)

    def blank(self) -> Layer:
        return aligned_zeros((self.rows + 2) * self.stride).reshape(-1, self.stride)

    def pack(self, mask: Mask) -> Layer:
        layer = self.blank()
        for band in range(8):
            part = mask[band * self.rows : (band + 1) * self.rows]
            self._interior(layer)[: len(part)] |= part.view(np.uint8) * BAND_BITS[band]
        return layer

    def pack_coarse(self, mask: Mask, side: int) -> Layer:
        """Return a layer from a coarse mask, which has one value for each square of `side` cells a side."""
        rows = np.arange(8 * self.rows).reshape(8, self.rows)
        bands = mask.take(rows // side, axis=0, mode="clip").view(np.uint8) * BAND_BITS
        layer = self.blank()
        self._interior(layer)[:] = np.bitwise_or.reduce(bands).repeat(side, axis=1)[:, : self.board.width]
        layer &= self.inside
        return layer

    def on_board(self, cells: Cells) -> Cells:
        """Return the cells, with those beyond the edges wrapped round a torus, or dropped from any other board."""
        box = Box(0, 0, self.board.width, self.board.height)
        if (inside := box.holds(cells)).all():
            return cells
        return cells % box[2:] if self.board.wrap else cells[inside]

    def scatter(self, cells: Cells) -> Layer:
        """Return a layer with the cells at some (x, y) pairs set."""
        cells = self.on_board(cells)
        band, row = np.divmod(cells[:, 1], self.rows)
        layer = self.blank()
        np.bitwise_or.at(layer.reshape(-1), (row + 1) * self.stride + cells[:, 0] + 1, (1 << band).astype(np.uint8))
        return layer

    def holds(self, layer: Layer, cells: Cells) -> Mask:
        """Return which of `cells` are set in `layer`. They must be on the board."""
        band, row = np.divmod(cells[:, 1], self.rows)
        is_set: Mask = layer[row + 1, cells[:, 0] + 1] >> band & 1 == 1
        return is_set

    def cells_in(self, layer: Layer) -> Cells:
        """Return the cells that are set in `layer`, in no useful order. It is quick where there are few."""
        places = np.flatnonzero(layer != 0)
        found, band = np.nonzero(np.unpackbits(layer.take(places)[:, None], axis=1, bitorder="little"))
        row, column = np.divmod(places[found], self.stride)
        return np.column_stack((column - 1, band * self.rows + row - 1))

    def unpack(self, layer: Layer) -> Mask:
        mask: Mask = (np.ascontiguousarray(self._interior(layer)) & BAND_BITS) != 0
        return mask.reshape(-1, self.board.width)[: self.board.height]

    def strips(self, layer: Layer) -> Iterator[Mask]:
        """Yield what `unpack` gives, some rows at a time, as a huge board's mask is eight times its layer."""
        for top in range(0, self.board.height, _STRIP_ROWS):
            band, row = np.divmod(np.arange(top, min(top + _STRIP_ROWS, self.board.height)), self.rows)
            yield (self._interior(layer)[row] & BAND_BITS[band, 0]) != 0

    def box_around(self, layer: Layer) -> Box:
        inside = self._interior(layer)
        columns = np.flatnonzero(np.bitwise_or.reduce(inside, axis=0))
        rows = np.flatnonzero(np.bitwise_or.reduce(inside, axis=1) & BAND_BITS[..., 0])
        return Box.around(np.column_stack((columns[[0, -1]], rows[[0, -1]]))) if len(rows) else Box(0, 0, 0, 0)

    def counts_by_fours(self, layer: Layer) -> Array:
        """Return the population of each square of 4 by 4. The board must be one that `has_whole_fours`.

        A word holds four columns. Each time rows are added, the bands are parted, to make room for the carry.
        """
        sums = np.ascontiguousarray(self._interior(layer)).view(np.uint32)[None]
        for shift, keep in ((1, 0x55555555), (2, 0x33333333), (4, 0x0F0F0F0F)):
            sums = _parted(sums, shift, keep)
            if shift < 4:
                sums = sums[:, ::2] + sums[:, 1::2]
        sums *= 0x01010101
        sums >>= 24
        return sums.reshape(-1, sums.shape[2]).view(np.int32)  # Signed ones turn into floats twice as fast.

    def stack(self, layers: Sequence[Layer | None]) -> Bytes:
        """Return a byte a cell, [row, column], whose bit k is from layer k of up to eight. None is an empty layer."""
        matrix = np.empty((8, self.rows, self.stride), np.uint8)
        matrix[len(layers) :] = 0
        for index, layer in enumerate(layers):
            matrix[index] = 0 if layer is None else layer[1:-1]
        transpose_bits(matrix)
        return matrix.reshape(-1, self.stride)[: self.board.height, 1 : self.board.width + 1]

    def fill_halo(self, layer: Layer) -> None:
        """Give each band the rows and columns next to it. The layer must hold nothing outside the board."""
        np.add(layer[-2], layer[-2], out=layer[0])
        np.right_shift(layer[1], 1, out=layer[-1])
        if self.board.wrap:
            # The last row of the board may lie in the middle of a band.
            band, row = divmod(self.board.height - 1, self.rows)
            layer[0] |= (layer[row + 1] >> band) & 1
            layer[row + 2] |= (layer[1] & 1) << band
            layer[:, 0] = layer[:, self.board.width]
            layer[:, self.board.width + 1] = layer[:, 1]

    def _interior(self, layer: Layer) -> Bytes:
        return layer[1:-1, 1 : self.board.width + 1]


def _parted(sums: Array, shift: int, keep: int) -> Array:
    """Return every other field of bits, and after them the fields in between."""
    parts = np.empty((2 * len(sums), *sums.shape[1:]), np.uint32)
    np.bitwise_and(sums, keep, out=parts[: len(sums)])
    np.right_shift(sums, shift, out=parts[len(sums) :])
    parts[len(sums) :] &= keep
    return parts
