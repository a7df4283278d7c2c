"""Deciding what plays and how loudly: skips, pauses, ramps and chimes. It has no device, and drives an `Output`."""

import os
from typing import Protocol

import numpy as np

from galaxies.geometry.arrays import Floats
from galaxies.light.music_levels import SILENCE, MusicLevels
from galaxies.show.events import EventLog
from galaxies.sound.analysis import TrackReader
from galaxies.sound.chimes import Chimes
from galaxies.sound.playable import SHORTEST_TRACK, SkippedTracks, Unplayable
from galaxies.sound.playlist import PlayerState, Playlist
from galaxies.sound.tracks import Track, is_bundled, tags_of

_RAMP_SECONDS = 0.5  # From full volume to silence. A jump would click.
_LONGEST_RAMP_STEP = 0.1  # Seconds, so that a stall causes no jump.
_READING_LINGERS = 3  # Seconds of reading ahead after the levels were last asked for.
_MISSING_AT_A_TIME = 1000  # Missing tracks that one call skips, as when a disk has been unplugged.


class Output(Protocol):
    """Something that makes the sound: a window's speaker or a film's soundtrack."""

    def play(self, track: Track, position: float) -> None:
        """Start a track `position` seconds into its file. Raises Unplayable."""

    def stop(self) -> None: ...

    def is_playing(self) -> bool: ...

    def position(self) -> float:
        """Return the second of the file that is being heard."""

    def ring(self, chime: Floats) -> None: ...

    def set_gains(self, music: float, chimes: float) -> None: ...


class Transport:
    """The controller of playback. In a film it `waits` for its track readers.

    To pause, it stops the track and keeps its place: the mixer's own pause deadlocks while a chime sounds.
    """

    def __init__(self, state: PlayerState, events: EventLog, rng: np.random.Generator, waits: bool) -> None:
        self._state, self._events, self._rng, self._waits = state, events, rng, waits
        self._playlist = Playlist(state.tracks, state.settings.now.shuffle, rng)
        self._chimes, self._skipped = Chimes(state, events, rng), SkippedTracks(events)
        self._reader: TrackReader | None = None
        self._next_reader: TrackReader | None = None
        self._skips_taken, self._is_going_back = state.skips, False
        self._is_playing = False
        self._asked_at = 0.0  # When `heard` was last called.
        self._time = self._position = self._played = self._music_gain = self._chime_gain = 0.0

    @property
    def wants_music(self) -> bool:
        return not self._state.paused and self._playlist.current is not None

    def advance(self, output: Output, elapsed: float, fade: float = 1.0) -> None:
        """Bring `output` into line with the player's state. Call often, with the seconds played since the last call."""
        self._time += elapsed
        self._playlist.set_shuffled(self._state.settings.now.shuffle)
        self._ramp(output, min(elapsed, _LONGEST_RAMP_STEP) / _RAMP_SECONDS, fade)
        if self._is_playing:
            self._keep_playing(output, elapsed)
        if not self._is_playing:
            self._choose_track()
            self._start_playing(output)
        self._read_ahead()
        track = self._playlist.current
        if (chime := self._chimes.next_chime(self._time, track.path if track else None)) is not None:
            output.ring(chime)

    def heard(self, output: Output, ahead: float) -> MusicLevels:
        """Return the music's levels `ahead` seconds from now. Fades scale them, but the volume does not."""
        full_gain, self._asked_at = self._state.music_gain, self._time
        if not (self._is_playing and self._reader and full_gain):
            return SILENCE
        heard = self._reader.heard(output.position() - self._reader.origin + ahead)
        return heard.scaled(min(1.0, self._music_gain / full_gain))

    def lose_output(self) -> None:
        """Note that the output has gone. The next takes the track up from the same place, fading in."""
        self._is_playing, self._music_gain, self._chime_gain = False, 0.0, 0.0

    @property
    def _wants_another(self) -> bool:
        return self._state.skips != self._skips_taken or self._state.tracks is not self._playlist.tracks

    def _ramp(self, output: Output, most: float, fade: float) -> None:
        state = self._state
        music = 0 if self._wants_another else fade * state.music_gain
        self._music_gain = _towards(self._music_gain, music, most)
        self._chime_gain = _towards(self._chime_gain, fade * state.loudness * state.settings.now.chimes, most)
        output.set_gains(self._music_gain, self._chime_gain)

    def _keep_playing(self, output: Output, elapsed: float) -> None:
        self._played += elapsed
        if self._played >= SHORTEST_TRACK:
            self._skipped.warn()
            self._is_going_back = False
        if not output.is_playing():
            self._end_track()
            return
        self._position = output.position()
        if (self._state.paused or self._wants_another) and not self._music_gain:
            output.stop()
            self._is_playing = False
        elif self._reader and self._reader.has_only_silence_after(self._position - self._reader.origin):
            output.stop()
            self._end_track()
        elif (track := self._playlist.current) and self._position >= track.end:
            self._pass_cue(output, track)

    def _pass_cue(self, output: Output, track: Track) -> None:
        """Move past the end of a cue sheet's track. If the next carries on in the file, only the title changes."""
        self._playlist.advance()
        if (following := self._playlist.current) and (following.path, following.start) == (track.path, track.end):
            self._announce(following)
        else:
            output.stop()
            self._leave_track()

    def _end_track(self) -> None:
        """Go to the next track, dropping this one if it never played. One that fails as it resumes is kept."""
        if self._played < SHORTEST_TRACK and (track := self._playlist.current):
            self._skipped.add(track.path)
            self._playlist.drop_current(self._is_going_back)
        else:
            self._playlist.advance()
        following = self._next_reader
        self._leave_track()
        if following and (track := self._playlist.current) and (following.track, 0) == (track.path, track.start):
            self._reader, self._position = following, following.start

    def _choose_track(self) -> None:
        state = self._state
        if not self._wants_another:
            return
        if state.tracks is self._playlist.tracks:
            self._playlist.advance(state.skips - self._skips_taken)
        else:
            self._playlist = Playlist(state.tracks, state.settings.now.shuffle, self._rng)
        self._is_going_back, self._skips_taken = state.skips < self._skips_taken, state.skips
        self._leave_track()

    def _leave_track(self) -> None:
        self._is_playing, self._position, self._played = False, 0.0, 0.0
        self._state.playing = self._reader = self._next_reader = None

    def _start_playing(self, output: Output) -> None:
        for _ in range(_MISSING_AT_A_TIME):
            if self._state.paused or not (track := self._playlist.current):
                self._skipped.warn()
                return
            if os.path.isfile(track.path):
                self._play(output, track)
                return
            self._end_track()

    def _play(self, output: Output, track: Track) -> None:
        self._position = max(self._position, track.start)
        try:
            output.play(track, self._position)
        except Unplayable:
            self._end_track()
            return
        self._is_playing = True
        self._reader = self._reader or TrackReader(track.path, self._waits, track.start)
        if not self._state.playing:
            self._announce(track)

    def _announce(self, track: Track) -> None:
        self._state.playing = track.tags or tags_of(track.path)
        self._events.note(f"Now playing: {self._state.playing}")

    def _read_ahead(self) -> None:
        if not self._reader:
            return
        # Other people's tracks are read even if no light follows them, as they may end in a long silence.
        if not self._waits and self._time > self._asked_at + _READING_LINGERS and is_bundled(self._reader.track):
            return
        self._reader.read_ahead(self._position - self._reader.origin)
        if self._reader.has_read_all and not self._next_reader and (upcoming := self._playlist.upcoming):
            self._next_reader = TrackReader(upcoming.path, self._waits)
        if self._next_reader:
            self._next_reader.read_ahead(0)


def _towards(value: float, target: float, most: float) -> float:
    return min(max(target, value - most), value + most)
