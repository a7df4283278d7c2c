"""The window's output: pygame's mixer, on a device that may be missing or may come and go."""

from contextlib import AbstractContextManager
from pathlib import Path

import numpy as np
import pygame
from pygame import mixer

from galaxies.life.arrays import Floats
from galaxies.show.events import EventLog
from galaxies.sound import levels
from galaxies.sound.settings import SoundSettings
from galaxies.sound.transport import Transport, Unplayable
from galaxies.system import native_stderr_muted

_BUFFER = 4096  # Smaller ones pop when the machine is busy.


class Speaker(AbstractContextManager["Speaker"]):
    def __init__(self, transport: Transport, settings: SoundSettings, events: EventLog) -> None:
        self._transport, self._settings, self._events = transport, settings, events
        self._is_open = self._has_failed = False
        self._may_open = True
        self._now = self._opened_at = self._music_gain = self._chime_gain = 0.0

    def __exit__(self, *_: object) -> None:
        self._close()

    def follow(self, now: float, fade: float = 1.0) -> None:
        """Call every frame, with the real time in seconds."""
        elapsed, self._now = now - self._now, now
        if self._may_open and self._settings.volume:
            self._open()
        if self._is_open:
            fade_in = min(1.0, (now - self._opened_at) / levels.FADE_IN_SECONDS)
            self._transport.advance(self, elapsed, fade * fade_in)

    def device_changed(self, was_removed: bool) -> None:
        """With its device gone the mixer looks busy for ever, so it must be started again."""
        if was_removed:
            self._close()
        self._may_open = not self._is_open

    def play(self, track: Path, position: float) -> str:
        try:
            with native_stderr_muted():
                mixer.music.load(track, "auto")
                mixer.music.play(start=position)
                return mixer.music.get_metadata()["title"]
        except (pygame.error, OSError, ValueError) as error:
            raise Unplayable from error

    def stop(self) -> None:
        mixer.music.stop()

    def is_playing(self) -> bool:
        return mixer.music.get_busy()

    def ring(self, chime: Floats) -> None:
        mixer.Sound(buffer=(chime * 32767).astype(np.int16).data).play()
        self._set_channels(self._chime_gain)  # Playing puts a channel back to full volume.

    def set_gains(self, music: float, chimes: float) -> None:
        if music != self._music_gain:
            mixer.music.set_volume(music)
        if chimes != self._chime_gain:
            self._set_channels(chimes)
        self._music_gain, self._chime_gain = music, chimes

    def _set_channels(self, gain: float) -> None:
        for channel in range(mixer.get_num_channels()):
            mixer.Channel(channel).set_volume(gain)

    def _open(self) -> None:
        self._may_open = False
        try:
            with native_stderr_muted():
                mixer.init(levels.RATE, -16, 2, _BUFFER, allowedchanges=0)
        except pygame.error:
            if not self._has_failed:
                self._events.warn("No sound device: the show goes on in silence")
            self._has_failed = True
        else:
            self._is_open, self._opened_at, self._music_gain = True, self._now, 0.0
            mixer.music.set_volume(0)

    def _close(self) -> None:
        with native_stderr_muted():
            mixer.quit()
        self._is_open = False
        self._transport.lose_output()
