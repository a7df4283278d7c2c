"""The source that plays files: one track after another, with no gap between them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from galaxies.geometry.arrays import Floats
from galaxies.sound.decoding import Blocks, Resampler, decoded, silence
from galaxies.sound.feed import Piece, PieceStream, Playing
from galaxies.sound.playable import SHORTEST_TRACK, Failure, why_unplayable
from galaxies.sound.playlist import Playlist
from galaxies.sound.tracks import RATE, Track, key_of, tags_of

_PIECE = RATE  # Samples, at least.
_KEPT_SILENCE = RATE // 2  # At each end of a track.
_SILENT = 5e-4  # A peak, as a share of full scale.
_SILENCE_STEP = 2048  # Samples.


class Album:
    """A reader of a playlist from some turn on. If it `trims`, long silences between tracks are cut short.

    `playlist` may be replaced by a reordering of itself while it is being read.
    """

    def __init__(self, playlist: Playlist, turn: int, trims: bool, goes_back: bool = False) -> None:
        """If it `goes_back`, a first track that fails gives way to the one before it."""
        self.playlist, self.turn, self._trims, self._way = playlist, turn, trims, -1 if goes_back else 1
        self._resampler = Resampler(RATE)
        self._blocks: Blocks = iter(())
        self._read_to: tuple[Path, float] | None = None  # Where a cue sheet's track ended, and those blocks go on.

    def pieces(self) -> PieceStream:
        """Yield the music for ever, or until every track has failed."""
        skipped: list[Failure] = []
        while self.playlist.tracks and (track := self.playlist.track_at(self.turn)) not in self.playlist.failed:
            samples = _joined(self.samples_of(track), _PIECE)
            if len(first := next(samples, silence(0))) < SHORTEST_TRACK * RATE:
                self.playlist.failed[track] = reason = why_unplayable(track.path)
                skipped.append(Failure(track.path, reason))
            else:
                playing = Playing(self.turn, track.tags or tags_of(track.path), key_of(track.path))
                samples = chain((first,), samples)
                for part in _joined(_trimmed(samples), _PIECE) if self._trims else samples:
                    yield Piece(part, playing, tuple(skipped))
                    skipped, self._way = [], 1
            self.turn = self.playlist.moved(self.turn, self._way)
        yield Piece(silence(0), None, tuple(skipped))

    def samples_of(self, track: Track) -> Iterator[Floats]:
        """Yield the samples of a track, at `RATE`."""
        if self._read_to != (track.path, track.start):
            self._blocks = decoded(track.path, track.start)
        left, self._read_to = track.end - track.start, None
        for block, rate in self._blocks:
            if rate != self._resampler.rate:
                yield self._resampler.rest()
                self._resampler = Resampler(rate)
            wanted = round(min(left * rate, len(block)))
            yield self._resampler.resampled(block[:wanted])
            if wanted < len(block):
                self._blocks, self._read_to = chain(((block[wanted:], rate),), self._blocks), (track.path, track.end)
                return
            left -= wanted / rate


def length_of(tracks: Sequence[Track], most: float = math.inf) -> float:
    """Return the seconds that it takes to play some tracks once, or about `most` as soon as they are longer."""
    album, total = Album(Playlist(tracks, False, 0), 0, trims=False), 0.0
    for track in tracks:
        length = 0.0
        for samples in album.samples_of(track):
            if total + (length := length + len(samples) / RATE) > most:
                return total + length
        total += length * (length >= SHORTEST_TRACK)
    return total


def _joined(blocks: Iterable[Floats], count: int) -> Iterator[Floats]:
    """Yield the same samples in blocks of at least `count`, but for the last."""
    held, length = [], 0
    for block in blocks:
        held.append(block)
        if (length := length + len(block)) >= count:
            yield np.concatenate(held)
            held, length = [], 0
    if length:
        yield np.concatenate(held)


def _trimmed(blocks: Iterable[Floats]) -> Iterator[Floats]:
    """Yield a track with any long silence at either end cut short. One inside it is given back once sound follows."""
    quiet_for, held_back, has_begun = 0, 0, False
    for block in blocks:
        for part in np.split(block, range(_SILENCE_STEP, len(block), _SILENCE_STEP)):
            quiet_for = quiet_for + len(part) if np.abs(part).max() < _SILENT else 0
            if quiet_for > _KEPT_SILENCE:
                held_back += len(part) * has_begun
                continue
            if not quiet_for:
                yield from (silence(min(_PIECE, left)) for left in range(held_back, 0, -_PIECE))
                held_back, has_begun = 0, True
            yield part
