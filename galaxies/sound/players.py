"""Two ways to have pygame's mixer play a track: from its file, or from samples that we decode."""

import math
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import pygame
from pygame import mixer

from galaxies.jobs import BackgroundJobs
from galaxies.life.arrays import Floats
from galaxies.sound.decoding import RATE, Decoder, silence
from galaxies.sound.device import BUFFER
from galaxies.sound.playable import Unplayable, first_bytes

MUSIC_CHANNEL = 0

_PIECE = 32 * BUFFER  # Whole buffers, so that one piece gives way to the next just as a buffer is filled.


def sound_of(samples: Floats) -> mixer.Sound:
    return mixer.Sound(buffer=(samples * 32767).astype(np.int16).data)


class FilePlayer:
    """The mixer reads the file on its own thread, so it plays on however busy Python is."""

    def __init__(self, track: Path, start: float) -> None:
        # SDL_mixer drops the fraction of a second as it seeks in a WAV or an AIFF.
        self.start = start = math.floor(start) if first_bytes(track).startswith((b"RIFF", b"FORM")) else start
        # By its content, in case it is wrongly named, and then by its name, in case something comes before the content.
        for hint in ("auto", ""):
            with suppress(pygame.error, OSError, ValueError):
                mixer.music.load(track, hint) if hint else mixer.music.load(track)
                mixer.music.play(start=start)
                return
        raise Unplayable

    def is_playing(self) -> bool:
        return mixer.music.get_busy()

    def mixed_to(self) -> float:
        """In seconds of the track."""
        return self.start + max(0, mixer.music.get_pos()) / 1000

    def stop(self) -> None:
        mixer.music.stop()


class PiecePlayer:
    """For what the mixer cannot read. One piece plays, one is queued, and one is decoded in the background."""

    def __init__(self, track: Path, origin: float = 0) -> None:
        self.track, self.start = track, 0.0
        self._decoder, self._jobs, self._channel = (
            Decoder(track, origin),
            BackgroundJobs(),
            mixer.Channel(MUSIC_CHANNEL),
        )
        self._pieces: list[tuple[float, Floats]] = []  # With their starts. The first may be playing.
        # Those that the channel has. If it alone held one, pygame would free it and for a moment still hand it out.
        self._given: list[mixer.Sound] = []
        self._decoded_to, self._has_decoded_all = round(origin * RATE), False
        self._position, self._known_at = 0.0, time.perf_counter()

    def has_reached(self, position: float) -> bool:
        decoded_to = self._decoded_to / RATE
        return (self._pieces[0][0] if self._pieces else decoded_to) <= position <= decoded_to + _PIECE / RATE

    def play_from(self, position: float) -> None:
        self.start = self._position = position

    def is_playing(self) -> bool:
        """Call every frame, as this also feeds the channel."""
        self._jobs.deliver()
        self._feed()
        if len(self._pieces) < 3 and not (self._jobs or self._has_decoded_all):
            self._jobs.start(lambda: self._decoder.take(_PIECE), self._keep, lambda _: self._keep(silence(0)))
        return bool(self._pieces) or not self._has_decoded_all

    def mixed_to(self) -> float:
        """In seconds of the track. The channel tells only when a piece begins, and the clock fills in the rest."""
        if not self._given:
            return self._position
        return self._position + (time.perf_counter() - self._known_at) + BUFFER / RATE

    def stop(self) -> None:
        if self._channel.get_queue():  # Stopping would start it.
            self._channel.stop()
        self._channel.stop()
        self._given = []

    def _keep(self, piece: Floats) -> None:
        start = self._decoded_to / RATE
        self._decoded_to += len(piece)
        self._has_decoded_all = len(piece) < _PIECE
        if len(piece) and self._decoded_to / RATE > self._position:
            self._pieces.append((start, piece))

    def _feed(self) -> None:
        for _ in range(len(self._given) - self._unfinished()):
            start, piece = self._pieces.pop(0)
            self._given.pop(0)
            # The buffer that ended that piece has only now been filled.
            self._position = start + (len(piece) - len(self._given) * BUFFER) / RATE
            self._known_at = time.perf_counter()
        if len(self._given) < min(2, len(self._pieces)):
            start, piece = self._pieces[len(self._given)]
            if not self._given:
                played = min(len(piece) - 1, max(0, round((self._position - start) * RATE))) // BUFFER * BUFFER
                piece = piece[played:]
                self._position, self._known_at = start + (played - BUFFER / 2) / RATE, time.perf_counter()
            self._given.append(sound_of(piece))
            self._channel.queue(self._given[-1])

    def _unfinished(self) -> int:
        """Not by `get_busy`, which is false for a moment between two pieces."""
        channel = self._channel
        if not channel.get_sound() and (stranded := channel.get_queue()):  # It came just as the last one ended.
            channel.play(stranded)
        return bool(channel.get_queue()) + bool(channel.get_sound())
