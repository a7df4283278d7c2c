"""A universe's state, kept small. Empty space is left out, and what has not changed is shared between checkpoints."""

from dataclasses import dataclass
from weakref import WeakValueDictionary

import numpy as np
import xxhash

from galaxies.geometry.arrays import Array, Bytes
from galaxies.geometry.boxes import Board
from galaxies.life.board.bands import Bands, Layer
from galaxies.life.board.counters import digits_for
from galaxies.life.rules.rule import Rule
from galaxies.life.snapshots import LayerCopy, PlaneState
from galaxies.life.universe import Universe

_WORDS_IN_A_PIECE = 8192


@dataclass(frozen=True, eq=False)
class Piece:
    """A slice of a layer: one bit for each 64-bit word to say if it holds anything, and the words that do."""

    is_used: Bytes
    words: Array

    @property
    def size(self) -> int:
        return self.is_used.nbytes + self.words.nbytes


@dataclass(frozen=True, eq=False)
class Checkpoint:
    """A universe's state, with each layer cut into pieces that other checkpoints may share."""

    board: Board
    rule: Rule
    pieces: tuple[tuple[Piece, ...], ...]  # For each layer, with the digits of embers and of ages last.
    generation: int
    purple_living: bool
    barren_steps: int
    beyond: PlaneState | None

    def layers(self) -> LayerCopy:
        bands = Bands(self.board)
        alive, purple, was_alive, was_occupied, *digits = (_joined(pieces, bands) for pieces in self.pieces)
        embers, ages = tuple(digits[: digits_for(self.rule.states)]), tuple(digits[digits_for(self.rule.states) :])
        counters = (self.generation, self.purple_living, self.barren_steps)
        return LayerCopy(bands, self.rule, alive, purple, was_alive, was_occupied, ages, *counters, embers, self.beyond)


class CheckpointMaker:
    """A maker of checkpoints, which reuses any equal piece that an earlier one still holds."""

    def __init__(self) -> None:
        self._pieces_in_use = WeakValueDictionary[int, Piece]()

    def checkpoint(self, universe: Universe) -> Checkpoint:
        copy = universe.copy_layers()
        layers = (copy.alive, copy.purple, copy.was_alive, copy.was_occupied, *copy.ember_digits, *copy.age_digits)
        counters = (copy.generation, copy.purple_living, copy.barren_steps)
        return Checkpoint(universe.board, universe.rule, tuple(map(self._cut, layers)), *counters, copy.beyond)

    def _cut(self, layer: Layer) -> tuple[Piece, ...]:
        return tuple(map(self._piece, _slices(layer)))

    def _piece(self, words: Array) -> Piece:
        fingerprint = xxhash.xxh3_128_intdigest(words.data)
        if not (piece := self._pieces_in_use.get(fingerprint)):
            is_used = words != 0
            piece = self._pieces_in_use[fingerprint] = Piece(np.packbits(is_used), words[is_used])
        return piece


def size_of(checkpoints: list[Checkpoint]) -> int:
    """Return the bytes that `checkpoints` take, counting what they share once."""
    pieces = {piece for checkpoint in checkpoints for layer in checkpoint.pieces for piece in layer}
    planes = [checkpoint.beyond for checkpoint in checkpoints if checkpoint.beyond]
    wholes, colours = {plane.whole for plane in planes}, {plane.colours for plane in planes}
    return sum(part.size for parts in (pieces, wholes, colours) for part in parts)


def _slices(layer: Layer) -> list[Array]:
    words = layer.reshape(-1).view(np.uint64)
    return [words[start : start + _WORDS_IN_A_PIECE] for start in range(0, len(words), _WORDS_IN_A_PIECE)]


def _joined(pieces: tuple[Piece, ...], bands: Bands) -> Layer:
    layer = bands.blank()
    for words, piece in zip(_slices(layer), pieces, strict=True):
        words[np.unpackbits(piece.is_used, count=len(words)).view(bool)] = piece.words
    return layer
