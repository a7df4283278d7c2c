"""The window's output: pygame's mixer, and its device."""

import time
from contextlib import AbstractContextManager
from pathlib import Path

import numpy as np
import pygame
from pygame import mixer

from galaxies.geometry.arrays import Array, Floats
from galaxies.show.events import EventLog
from galaxies.sound.feed import Feed
from galaxies.sound.player import LONGEST_LEAD, QUIETEST, Player, PlayerState
from galaxies.sound.tracks import RATE
from galaxies.system import libraries
from galaxies.system.jobs import BackgroundJobs
from galaxies.system.other_process import in_other_process

BUFFER = 4096  # Samples. Fewer pop when the machine is busy.
MUSIC_CHANNEL = 0

_BETWEEN_TRIES, _BETWEEN_SLOW_TRIES = 2, 15  # Seconds. Nothing tells a closed mixer that a device has come.
_SLOW_FAILURE = 0.25  # Seconds. A failure to open that takes longer would be seen as a freeze.
_FADE_IN_SECONDS = 1.5

# In samples.
_RING = (LONGEST_LEAD + 4) * RATE
_LATENCY = round(1.3 * BUFFER)  # From the mixer to the ear: the buffer just filled, and some of the last.
_LEAST_TO_START = RATE // 4
_JITTER = RATE // 2  # By which the mixer's count may seem to go back.


class Speaker(AbstractContextManager["Speaker"]):
    """The `Output` of a window, which plays through pygame's mixer."""

    def __init__(self, player: Player, state: PlayerState, events: EventLog) -> None:
        self._player, self._state, self._device = player, state, Device(events)
        self._loop: SoundLoop | None = None
        self._now = self._opened_at = 0.0
        self._gains = (0.0, 0.0)

    def __exit__(self, *_: object) -> None:
        self.lose_device()
        self._player.close()

    def update(self, now: float, fade: float = 1.0) -> None:
        """Open the device if need be, and advance the player. Call every frame, with the real time in seconds."""
        elapsed, self._now = now - self._now, now
        if self._state.loudness and not self._device.is_open:
            self._try_device()
        fade_in = min(1.0, (now - self._opened_at) / _FADE_IN_SECONDS)
        self._player.advance(self if self._device.is_open else None, elapsed, fade * fade_in)

    def lose_device(self) -> None:
        """Close the mixer so that it is started again, as with its device gone it looks busy for ever."""
        self._loop = None
        self._device.close()

    def play(self, feed: Feed | None) -> None:
        if self._loop and not (self._loop.feed is feed and self._loop.keep_up()):
            self._loop.stop()
            self._loop = None
        if feed and not self._loop and feed.end - feed.position >= _LEAST_TO_START:
            self._loop = SoundLoop(feed, self._volumes[0])

    def play_chime(self, chime: Floats) -> None:
        mixer.Sound(buffer=_to_int16(chime).data).play()
        self._set_volumes()  # Playing puts a channel back to full volume.

    def set_gains(self, music: float, chimes: float) -> None:
        if (music, chimes) != self._gains:
            self._gains = music, chimes
            self._set_volumes()

    @property
    def _volumes(self) -> list[float]:
        return [max(gain, QUIETEST) if gain else 0 for gain in self._gains]

    def _set_volumes(self) -> None:
        music, chimes = self._volumes
        for channel in range(mixer.get_num_channels()):
            mixer.Channel(channel).set_volume(music if channel == MUSIC_CHANNEL else chimes)

    def _try_device(self) -> None:
        self._device.try_to_open(self._now)
        if self._device.is_open:
            self._opened_at, self._gains = self._now, (0.0, 0.0)
            mixer.set_reserved(MUSIC_CHANNEL + 1)
            self._set_volumes()


class SoundLoop:
    """One long sound that the mixer plays round and round, while a feed is written into it some seconds ahead.

    The mixer then never waits for Python, so there is no gap however busy that is. It does not say where it is in a
    sound, but it does count the time of its music, so a silent file plays beside this as a clock.
    """

    def __init__(self, feed: Feed, volume: float) -> None:
        self.feed, self._sound = feed, mixer.Sound(buffer=bytes(4 * _RING))
        self._ring = pygame.sndarray.samples(self._sound)
        self._first = self._written = self._cleared = feed.position
        self._write()
        self._milliseconds = 0
        mixer.music.load(Path(__file__).with_name("silence.wav"))
        mixer.music.play(-1)
        self._sound.set_volume(0)  # Playing puts the channel back to full volume.
        mixer.Channel(MUSIC_CHANNEL).play(self._sound, loops=-1)
        mixer.Channel(MUSIC_CHANNEL).set_volume(volume)
        self._sound.set_volume(1)

    def keep_up(self) -> bool:
        """Move the feed on to what is being heard, and write more of it. Return False if it must be begun again."""
        # The count has only 32 bits on Windows.
        self._milliseconds += (mixer.music.get_pos() - self._milliseconds + 2**31) % 2**32 - 2**31
        heard, feed = self._first + self._milliseconds * RATE // 1000 - _LATENCY, self.feed
        if not feed.position - _JITTER < heard < self._written:  # The device has stalled, or the source has.
            feed.position = max(feed.position, min(heard, self._written))
            return False
        feed.position = max(feed.position, heard)
        self._write()
        return True

    def stop(self) -> None:
        mixer.Channel(MUSIC_CHANNEL).stop()
        mixer.music.stop()

    def _write(self) -> None:
        """Wipe what has been heard, so that a long stall is silent, and add what is new."""
        if (heard := self.feed.position - _JITTER) > self._cleared + RATE:
            self._put(self._cleared, np.zeros((heard - self._cleared, 2), np.int16))
            self._cleared = heard
        if count := min(self.feed.end, self._cleared + _RING) - self._written:
            self._put(self._written, _to_int16(self.feed.samples(self._written, count)))
            self._written += count

    def _put(self, start: int, samples: Array) -> None:
        place = (start - self._first) % _RING
        before, after = samples[: _RING - place], samples[_RING - place :]
        self._ring[place : place + len(before)], self._ring[: len(after)] = before, after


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


def _to_int16(samples: Floats) -> Array:
    return np.rint(samples.clip(-1, 1) * 32767).astype(np.int16)


def _open_mixer() -> bool:
    try:
        mixer.init(RATE, -16, 2, BUFFER, allowedchanges=0)
    except pygame.error:
        return False
    return True


def _opens_elsewhere() -> bool:
    return in_other_process(_open_mixer)
