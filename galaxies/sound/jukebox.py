"""Drives the mixer, following the show's sound settings."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pygame
from pygame import mixer

from galaxies.show.show import Show
from galaxies.sound import levels
from galaxies.sound.chimes import Chimes
from galaxies.sound.playlist import Playlist
from galaxies.system import native_stderr_muted
from galaxies.text import printable

_BUFFER = 4096  # Smaller ones pop when the machine is busy.
_SHORTEST_TRACK = 0.25


class Jukebox:
    """The mixer's own pause deadlocks while a chime sounds, so this stops the track and keeps its place."""

    def __init__(self, show: Show, tracks: Sequence[Path]) -> None:
        self.title: str | None = None
        self._show = show
        self._playlist, self._chimes = Playlist(show, tracks), Chimes(show)
        self._is_open = self._is_playing = self._has_failed = False
        self._may_open = True
        self._gain = self._chime_gain = self._position = self._now = self._opened_at = 0.0

    def follow(self, now: float, fade: float = 1.0) -> None:
        """Call every frame, with the real time in seconds."""
        elapsed, self._now = now - self._now, now
        if self._may_open and self._show.sound.volume:
            self._open()
        if not self._is_open:
            return
        if self._is_playing:
            self._position += elapsed
        fade *= min(1.0, (now - self._opened_at) / levels.FADE_IN_SECONDS)
        most = min(elapsed, 0.1) / levels.RAMP_SECONDS
        self._follow_music(fade, most)
        self._follow_chimes(fade, most)

    def device_changed(self, was_removed: bool) -> None:
        """With its device gone the mixer looks busy for ever, so it must be started again."""
        if was_removed:
            self.close()
        self._may_open = not self._is_open

    def close(self) -> None:
        with native_stderr_muted():
            mixer.quit()
        self._is_open = self._is_playing = False

    def _open(self) -> None:
        self._may_open = False
        try:
            with native_stderr_muted():
                mixer.init(levels.RATE, -16, 2, _BUFFER, allowedchanges=0)
        except pygame.error:
            if not self._has_failed:
                self._show.warn("No sound device: the show goes on in silence")
            self._has_failed = True
        else:
            self._is_open, self._opened_at, self._gain = True, self._now, 0.0
            mixer.music.set_volume(0)

    def _follow_music(self, fade: float, most: float) -> None:
        sound, playlist = self._show.sound, self._playlist
        is_leaving = sound.paused or playlist.skip_is_wanted
        gain = levels.towards(self._gain, 0 if is_leaving else fade * levels.music_gain(sound), most)
        if gain != self._gain:
            self._gain = gain
            mixer.music.set_volume(gain)
        if self._is_playing and is_leaving and not gain:
            mixer.music.stop()
            self._is_playing = False
        elif self._is_playing and not mixer.music.get_busy():
            self._is_playing = False
            self._move_on(has_failed=self._position < _SHORTEST_TRACK)
        if not self._is_playing:
            if playlist.skip_is_wanted:
                self._move_on(has_failed=False)
            if not sound.paused and playlist.current:
                self._play(playlist.current)

    def _move_on(self, has_failed: bool) -> None:
        if has_failed:
            self._playlist.drop_current()
        else:
            self._playlist.advance()
        self._position, self.title = 0.0, None

    def _play(self, track: Path) -> None:
        try:
            with native_stderr_muted():
                mixer.music.load(track, "auto")
                mixer.music.play(start=self._position)
                title = mixer.music.get_metadata()["title"]
        except (pygame.error, OSError, ValueError):
            self._move_on(has_failed=not self._position)
            return
        self._is_playing = True
        if self.title is None:
            self.title = printable(title.strip() or track.stem)
            self._show.note(f"Now playing: {self.title}")

    def _follow_chimes(self, fade: float, most: float) -> None:
        sound = self._show.sound
        gain = levels.towards(self._chime_gain, fade * levels.loudness(sound) * sound.chimes, most)
        note = self._chimes.next_note(self._now, self._playlist.current)
        if note is not None:
            mixer.Sound(buffer=(note * 32767).astype(np.int16).data).play()
        if note is not None or gain != self._chime_gain:
            self._chime_gain = gain
            for channel in range(mixer.get_num_channels()):
                mixer.Channel(channel).set_volume(gain)
