"""The window's output: pygame's mixer, its device, and two ways to have it play a track."""

import math
import time
from contextlib import AbstractContextManager, suppress
from pathlib import Path

import numpy as np
import pygame
from pygame import mixer

from galaxies.geometry.arrays import Floats
from galaxies.light.music_levels import MusicLevels
from galaxies.show.events import EventLog
from galaxies.sound.decoding import Decoder, has_ffmpeg, silence
from galaxies.sound.playable import Unplayable, first_bytes, needs_ffmpeg
from galaxies.sound.playlist import QUIETEST, PlayerState
from galaxies.sound.tracks import RATE, Track
from galaxies.sound.transport import Transport
from galaxies.system import libraries
from galaxies.system.jobs import BackgroundJobs
from galaxies.system.other_process import in_other_process_if

BUFFER = 4096  # Samples. Fewer pop when the machine is busy.
MUSIC_CHANNEL = 0

_BETWEEN_TRIES, _BETWEEN_SLOW_TRIES = 2, 15  # Seconds. Nothing tells a closed mixer that a device has come.
_SLOW_FAILURE = 0.25  # Seconds. A failure to open that takes longer would be seen as a freeze.

_PIECE = 32 * BUFFER  # Whole buffers, so that one piece gives way to the next just as a buffer is filled.

_FADE_IN_SECONDS = 1.5
_LATENCY = 1.3 * BUFFER / RATE  # From the mixer to the ear: the buffer just filled, and some of the last.


class Speaker(AbstractContextManager["Speaker"]):
    """The `Output` of a window, which plays through pygame's mixer."""

    def __init__(self, transport: Transport, state: PlayerState, events: EventLog) -> None:
        self._transport, self._state, self._device = transport, state, Device(events)
        self._player: FilePlayer | PiecePlayer | None = None
        self._now = self._opened_at = 0.0
        self._gains = (0.0, 0.0)

    def __exit__(self, *_: object) -> None:
        self.lose_device()

    def update(self, now: float, fade: float = 1.0) -> None:
        """Open the device if need be, and advance the transport. Call every frame, with the real time in seconds."""
        elapsed, self._now = now - self._now, now
        if self._state.settings.now.volume and not self._device.is_open:
            self._try_device()
        if self._device.is_open:
            fade_in = min(1.0, (now - self._opened_at) / _FADE_IN_SECONDS)
            self._transport.advance(self, elapsed, fade * fade_in)

    def heard(self, ahead: float) -> MusicLevels:
        """Return the music's levels `ahead` seconds from now."""
        return self._transport.heard(self, ahead)

    def lose_device(self) -> None:
        """Close the mixer so that it is started again, as with its device gone it looks busy for ever."""
        self._device.close()
        self._transport.lose_output()

    def play(self, track: Track, position: float) -> None:
        last = self._player
        if needs_ffmpeg(track.path):
            if not has_ffmpeg():
                raise Unplayable
        else:
            with suppress(Unplayable):
                self._player = FilePlayer(track.path, position)
                return
        # After a pause, this spares decoding all that has been played.
        if not (isinstance(last, PiecePlayer) and last.track == track.path and last.has_reached(position)):
            last = PiecePlayer(track.path, track.start)
        last.play_from(position)
        self._player = last

    def stop(self) -> None:
        if self._player:
            self._player.stop()

    def is_playing(self) -> bool:
        return bool(self._player and self._player.is_playing())

    def position(self) -> float:
        return max(self._player.start, self._player.mixed_to() - _LATENCY) if self._player else 0.0

    def ring(self, chime: Floats) -> None:
        sound_of(chime).play()
        self._set_volumes()  # Playing puts a channel back to full volume.

    def set_gains(self, music: float, chimes: float) -> None:
        if (music, chimes) != self._gains:
            self._gains = music, chimes
            self._set_volumes()

    def _set_volumes(self) -> None:
        music, chimes = (max(gain, QUIETEST) if gain else 0 for gain in self._gains)
        mixer.music.set_volume(music)
        for channel in range(mixer.get_num_channels()):
            mixer.Channel(channel).set_volume(music if channel == MUSIC_CHANNEL else chimes)

    def _try_device(self) -> None:
        self._device.try_to_open(self._now)
        if self._device.is_open:
            self._opened_at, self._gains = self._now, (0.0, 0.0)
            mixer.set_reserved(MUSIC_CHANNEL + 1)
            self._set_volumes()


class Device:
    """The mixer's sound device, which may be missing, or may come and go.

    pygame holds Python's lock while it fails to open one, so where that is slow another process tries first.
    """

    def __init__(self, events: EventLog) -> None:
        self._events = events
        self.is_open = self._has_failed = False
        self._fails_slowly = libraries.sound_fails_slowly()
        self._probes = BackgroundJobs()
        self._now = self._try_at = 0.0

    def try_to_open(self, now: float) -> None:
        """Open the device if a try is due. Call every frame while it is wanted and not open."""
        self._now = now
        if now >= self._try_at and not self._probes:
            if self._fails_slowly:
                self._probes.start(_opens_elsewhere, self._open_if, lambda _: self._open_if(True))
            else:
                self._open_if(True)
        self._probes.deliver()

    def close(self) -> None:
        mixer.quit()
        self.is_open = False

    def _open_if(self, may_open: bool) -> None:
        began = time.perf_counter()
        self.is_open = may_open and _open_mixer()
        if self.is_open:
            return
        self._fails_slowly |= time.perf_counter() - began > _SLOW_FAILURE
        self._try_at = self._now + (_BETWEEN_SLOW_TRIES if self._fails_slowly else _BETWEEN_TRIES)
        if not self._has_failed:
            self._events.warn("No sound device: the show goes on in silence until there is one")
        self._has_failed = True


class FilePlayer:
    """A player of a file that the mixer reads on its own thread, so that it plays on however busy Python is."""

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
        """Return the second of the track that the mixer has reached."""
        return self.start + max(0, mixer.music.get_pos()) / 1000

    def stop(self) -> None:
        mixer.music.stop()


class PiecePlayer:
    """A player of samples that we decode, for files that the mixer cannot read.

    One piece plays, one is queued, and one is decoded in the background.
    """

    def __init__(self, track: Path, origin: float = 0) -> None:
        self.track, self.start = track, 0.0
        self._decoder, self._jobs = Decoder(track, origin), BackgroundJobs()
        self._channel = mixer.Channel(MUSIC_CHANNEL)
        self._pieces: list[tuple[float, Floats]] = []  # With their starts. The first may be playing.
        # Those that the channel has. If it alone held one, pygame would free it and for a moment still hand it out.
        self._queued: list[mixer.Sound] = []
        self._decoded_to, self._has_decoded_all = round(origin * RATE), False
        self._position, self._known_at = 0.0, time.perf_counter()

    def has_reached(self, position: float) -> bool:
        """Return whether `position` is within the decoded pieces or the next one."""
        decoded_to = self._decoded_to / RATE
        return (self._pieces[0][0] if self._pieces else decoded_to) <= position <= decoded_to + _PIECE / RATE

    def play_from(self, position: float) -> None:
        self.start = self._position = position

    def is_playing(self) -> bool:
        """Feed the channel, and return whether any of the track is left. Call every frame."""
        self._jobs.deliver()
        self._feed()
        if len(self._pieces) < 3 and not (self._jobs or self._has_decoded_all):
            self._jobs.start(lambda: self._decoder.read(_PIECE), self._keep, lambda _: self._keep(silence(0)))
        return bool(self._pieces) or not self._has_decoded_all

    def mixed_to(self) -> float:
        """Return the second of the track that the mixer has reached.

        The channel tells only when a piece begins, and the clock fills in the rest.
        """
        if not self._queued:
            return self._position
        return self._position + (time.perf_counter() - self._known_at) + BUFFER / RATE

    def stop(self) -> None:
        if self._channel.get_queue():  # Stopping would start it.
            self._channel.stop()
        self._channel.stop()
        self._queued = []

    def _keep(self, piece: Floats) -> None:
        start = self._decoded_to / RATE
        self._decoded_to += len(piece)
        self._has_decoded_all = len(piece) < _PIECE
        if len(piece) and self._decoded_to / RATE > self._position:
            self._pieces.append((start, piece))

    def _feed(self) -> None:
        for _ in range(len(self._queued) - self._unfinished()):
            start, piece = self._pieces.pop(0)
            self._queued.pop(0)
            # The buffer that ended that piece has only now been filled.
            self._position = start + (len(piece) - len(self._queued) * BUFFER) / RATE
            self._known_at = time.perf_counter()
        if len(self._queued) < min(2, len(self._pieces)):
            start, piece = self._pieces[len(self._queued)]
            if not self._queued:
                played = min(len(piece) - 1, max(0, round((self._position - start) * RATE))) // BUFFER * BUFFER
                piece = piece[played:]
                self._position, self._known_at = start + (played - BUFFER / 2) / RATE, time.perf_counter()
            self._queued.append(sound_of(piece))
            self._channel.queue(self._queued[-1])

    def _unfinished(self) -> int:
        """Return how many pieces the channel holds. `get_busy` is no guide, as it is briefly false between two."""
        channel = self._channel
        if not channel.get_sound() and (stranded := channel.get_queue()):  # It came just as the last one ended.
            channel.play(stranded)
        return bool(channel.get_queue()) + bool(channel.get_sound())


def sound_of(samples: Floats) -> mixer.Sound:
    return mixer.Sound(buffer=(samples * 32767).astype(np.int16).data)


def _open_mixer() -> bool:
    try:
        mixer.init(RATE, -16, 2, BUFFER, allowedchanges=0)
    except pygame.error:
        return False
    return True


def _opens_elsewhere() -> bool:
    return in_other_process_if(True, _open_mixer)
