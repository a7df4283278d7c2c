"""Decides what plays and how loudly: skips, pauses, ramps and chimes. It has no device, and drives an `Output`."""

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
from galaxies.sound.tracks import Track, is_ours, tags_of

_RAMP_SECONDS = 0.5  # From full volume to silence. A jump would click.
_LONGEST_RAMP_STEP = 0.1  # Seconds, so that a stall causes no jump.
_STILL_ASKED = 3  # Seconds.
_MISSING_AT_A_TIME = 1000  # As when a disk has been unplugged.


class Output(Protocol):
    def play(self, track: Track, position: float) -> None:
        """Start a track so many seconds into its file. Raises Unplayable."""

    def stop(self) -> None: ...

    def is_playing(self) -> bool: ...

    def position(self) -> float:
        """The second of the file that is reaching the ear."""

    def ring(self, chime: Floats) -> None: ...

    def set_gains(self, music: float, chimes: float) -> None: ...


class Transport:
    """To pause, it stops the track and keeps its place: the mixer's own pause deadlocks while a chime sounds.

    In a film it `waits` for its listeners.
    """

    def __init__(self, state: PlayerState, events: EventLog, rng: np.random.Generator, waits: bool) -> None:
        self._state, self._events, self._rng, self._waits = state, events, rng, waits
        self._playlist = Playlist(state.tracks, state.settings.now.shuffle, rng)
        self._chimes, self._skipped = Chimes(state, events, rng), SkippedTracks(events)
        self._listener: TrackReader | None = None
        self._next_listener: TrackReader | None = None
        self._skips_taken, self._is_going_back = state.skips, False
        self._is_playing = False
        self._asked_at = 0.0  # What the music is doing.
        self._time = self._position = self._played = self._music_gain = self._chime_gain = 0.0

    @property
    def wants_music(self) -> bool:
        return not self._state.paused and self._playlist.current is not None

    def advance(self, output: Output, elapsed: float, fade: float = 1.0) -> None:
        """Call often, with the seconds that `output` has played since the last call."""
        self._time += elapsed
        self._playlist.set_shuffled(self._state.settings.now.shuffle)
        self._ramp(output, min(elapsed, _LONGEST_RAMP_STEP) / _RAMP_SECONDS, fade)
        if self._is_playing:
            self._keep_playing(output, elapsed)
        if not self._is_playing:
            self._choose_track()
            self._start_playing(output)
        self._listen()
        track = self._playlist.current
        if (chime := self._chimes.next_chime(self._time, track.path if track else None)) is not None:
            output.ring(chime)

    def heard(self, output: Output, ahead: float) -> MusicLevels:
        """What the music will be doing in so many seconds, as far as it can be heard. The volume does not matter."""
        full_gain, self._asked_at = self._state.music_gain, self._time
        if not (self._is_playing and self._listener and full_gain):
            return SILENCE
        heard = self._listener.heard(output.position() - self._listener.origin + ahead)
        return heard.scaled(min(1.0, self._music_gain / full_gain))

    def lose_output(self) -> None:
        """The next output takes the track up where this one left it, from silence."""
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
            self._skipped.tell()
            self._is_going_back = False
        if not output.is_playing():
            self._end_track()
            return
        self._position = output.position()
        if (self._state.paused or self._wants_another) and not self._music_gain:
            output.stop()
            self._is_playing = False
        elif self._listener and self._listener.has_only_silence_after(self._position - self._listener.origin):
            output.stop()
            self._end_track()
        elif (track := self._playlist.current) and self._position >= track.end:
            self._pass_cue(output, track)

    def _pass_cue(self, output: Output, track: Track) -> None:
        """If the next track carries on in the same file, only the title changes."""
        self._playlist.advance()
        if (following := self._playlist.current) and (following.path, following.start) == (track.path, track.end):
            self._announce(following)
        else:
            output.stop()
            self._leave_track()

    def _end_track(self) -> None:
        """One that fails as it is taken up again has only lost its place."""
        if self._played < SHORTEST_TRACK and (track := self._playlist.current):
            self._skipped.add(track.path)
            self._playlist.drop_current(self._is_going_back)
        else:
            self._playlist.advance()
        following = self._next_listener
        self._leave_track()
        if following and (track := self._playlist.current) and (following.track, 0) == (track.path, track.start):
            self._listener, self._position = following, following.start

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
        self._state.playing = self._listener = self._next_listener = None

    def _start_playing(self, output: Output) -> None:
        for _ in range(_MISSING_AT_A_TIME):
            if self._state.paused or not (track := self._playlist.current):
                self._skipped.tell()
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
        self._listener = self._listener or TrackReader(track.path, self._waits, track.start)
        if not self._state.playing:
            self._announce(track)

    def _announce(self, track: Track) -> None:
        self._state.playing = track.tags or tags_of(track.path)
        self._events.note(f"Now playing: {self._state.playing}")

    def _listen(self) -> None:
        if not self._listener:
            return
        # Other people's tracks are read even if no light follows them, as they may end in a long silence.
        if not self._waits and self._time > self._asked_at + _STILL_ASKED and is_ours(self._listener.track):
            return
        self._listener.follow(self._position - self._listener.origin)
        if self._listener.has_read_all and not self._next_listener and (upcoming := self._playlist.upcoming):
            self._next_listener = TrackReader(upcoming.path, self._waits)
        if self._next_listener:
            self._next_listener.follow(0)


def _towards(value: float, target: float, most: float) -> float:
    return min(max(target, value - most), value + most)
