"""Decides what plays and how loudly: skips, pauses, ramps and chimes. It has no device, and drives an `Output`."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import numpy as np

from galaxies.life.arrays import Floats
from galaxies.show.events import EventLog
from galaxies.sound import levels
from galaxies.sound.chimes import Chimes
from galaxies.sound.playlist import Playlist
from galaxies.sound.settings import SoundSettings
from galaxies.text import printable

_SHORTEST_TRACK = 0.25  # Seconds. One that ends sooner has failed.
_LONGEST_RAMP_STEP = 0.1  # Seconds, so that a stall causes no jump.


class Unplayable(Exception):
    pass


class Output(Protocol):
    def play(self, track: Path, position: float) -> str:
        """Start a track so many seconds in, and give the title in its tags. Raises Unplayable."""

    def stop(self) -> None: ...

    def is_playing(self) -> bool: ...

    def ring(self, chime: Floats) -> None: ...

    def set_gains(self, music: float, chimes: float) -> None: ...


class Transport:
    """To pause, it stops the track and keeps its place: the mixer's own pause deadlocks while a chime sounds."""

    def __init__(
        self, settings: SoundSettings, tracks: Sequence[Path], events: EventLog, rng: np.random.Generator
    ) -> None:
        self._settings, self._events = settings, events
        self._playlist, self._chimes = Playlist(tracks, rng), Chimes(settings, events, rng)
        self._skips_taken = settings.skips
        self._is_playing = False
        self._time = self._position = self._music_gain = self._chime_gain = 0.0

    @property
    def wants_music(self) -> bool:
        return not self._settings.paused and self._playlist.current is not None

    def advance(self, output: Output, elapsed: float, fade: float = 1.0) -> None:
        """Call often, with the seconds that `output` has played since the last call."""
        self._time += elapsed
        if self._is_playing:
            self._position += elapsed
        self._ramp(output, min(elapsed, _LONGEST_RAMP_STEP) / levels.RAMP_SECONDS, fade)
        self._follow_music(output)
        if (chime := self._chimes.next_chime(self._time, self._playlist.current)) is not None:
            output.ring(chime)

    def lose_output(self) -> None:
        """The next output takes the track up where this one left it, from silence."""
        self._is_playing, self._music_gain, self._chime_gain = False, 0.0, 0.0

    @property
    def _skips_wanted(self) -> int:
        return self._settings.skips - self._skips_taken

    def _ramp(self, output: Output, most: float, fade: float) -> None:
        settings = self._settings
        music = 0 if self._skips_wanted else fade * levels.music_gain(settings)
        self._music_gain = levels.towards(self._music_gain, music, most)
        self._chime_gain = levels.towards(self._chime_gain, fade * levels.loudness(settings) * settings.chimes, most)
        output.set_gains(self._music_gain, self._chime_gain)

    def _follow_music(self, output: Output) -> None:
        is_leaving = self._settings.paused or self._skips_wanted
        if self._is_playing and is_leaving and not self._music_gain:
            output.stop()
            self._is_playing = False
        elif self._is_playing and not output.is_playing():
            self._is_playing = False
            self._move_on(has_failed=self._position < _SHORTEST_TRACK)
        if self._is_playing:
            return
        if self._skips_wanted:
            self._move_on(has_failed=False)
        if not self._settings.paused and (track := self._playlist.current):
            self._play(output, track)

    def _move_on(self, has_failed: bool) -> None:
        if has_failed and (track := self._playlist.current):
            reason = "it cannot be played" if os.path.isfile(track) else "there is no such file"
            self._events.warn(f"Skipped the track {track.name}: {reason}")
            self._playlist.drop_current()
        else:
            self._playlist.advance(self._skips_wanted or 1)
            self._skips_taken = self._settings.skips
        self._position, self._settings.title = 0.0, None

    def _play(self, output: Output, track: Path) -> None:
        try:
            title = output.play(track, self._position)
        except Unplayable:
            self._move_on(has_failed=not self._position)
            return
        self._is_playing = True
        if self._settings.title is None:
            self._settings.title = printable(title.strip() or track.stem)
            self._events.note(f"Now playing: {self._settings.title}")
