"""Deciding what plays and how loudly: the source, skips, pauses, ramps and chimes. It has no device of its own."""

import math
from dataclasses import dataclass
from typing import Literal, Protocol, get_args

import numpy as np

from galaxies.geometry.arrays import Floats
from galaxies.light.music_levels import SILENCE, MusicLevels
from galaxies.settings.table import ENDLESS, LiveSettings
from galaxies.show.show import Show
from galaxies.sound.album import Album
from galaxies.sound.births import BirthRinger
from galaxies.sound.chimes import Chimes
from galaxies.sound.endless import Composer, show_state
from galaxies.sound.feed import Feed, Playing
from galaxies.sound.listening import Listener
from galaxies.sound.playable import MISSING, NEEDS_EXTRA, Failure, warning_of
from galaxies.sound.playlist import Playlist
from galaxies.sound.tracks import NEUTRAL, Tags, Track

SourceName = Literal["playlist", "endless", "listening"]
SOURCE_NAMES: tuple[SourceName, ...] = get_args(SourceName)

QUIETEST = 1 / 128  # The mixer has no step between this and silence.
LONGEST_LEAD = 12  # Seconds that files are read ahead. For so long the music outlasts a window that has stalled.

_ENDLESS_LEAD = 3  # Any longer, and it would answer the show too late.
_BETWEEN_TRIES = 10  # Seconds, while all the music is out of reach.
_SHORTEST_LAST_SHOT = 5  # Seconds.
_ROOM_FOR_CHIMES = 0.8
_RAMP_SECONDS = 0.5  # From full volume to silence. A jump would click.
_LONGEST_RAMP_STEP = 0.1  # Seconds, so that a stall causes no jump.


@dataclass
class PlayerState:
    """What is playing, and how loudly. Keys change these values, and the player acts on them."""

    settings: LiveSettings
    tracks: tuple[Track, ...] = ()
    source: SourceName = "playlist"
    paused: bool = False
    skips: int = 0  # How often the next track has been asked for, less the one before.
    # The player fills these in.
    playing: Tags | None = None
    listening: str | None = None  # The name of the device.

    def __post_init__(self) -> None:
        now = self.settings.now
        self.source = "listening" if now.listens else "endless" if now.music == ENDLESS else self.source

    @property
    def loudness(self) -> float:
        """The master gain, curved so that each step of the volume sounds about as big as the last."""
        volume = self.settings.now.volume
        is_silent = self.paused or not volume or self.source == "listening"
        return 0.0 if is_silent else max(QUIETEST, float((volume / 100) ** 1.5))

    @property
    def music_gain(self) -> float:
        """The music's gain, low enough that even a track at full scale cannot clip when chimes ring over it."""
        return self.loudness * (_ROOM_FOR_CHIMES if self.settings.now.chimes else 1)


class Output(Protocol):
    """Something that makes the sound: a window's speaker or a film's soundtrack."""

    def play(self, feed: Feed | None) -> None:
        """Begin or go on playing a feed from its position, and keep that up to date. With None, stop."""

    def play_chime(self, chime: Floats) -> None: ...

    def set_gains(self, music: float, chimes: float) -> None: ...


class Player:
    """The controller of playback, which also tells the director what the music does.

    If it `waits`, as in a film, sources are read at once and not in the background.
    """

    def __init__(self, state: PlayerState, show: Show, rng: np.random.Generator, waits: bool) -> None:
        self.trims_silences = True
        self.ends_at = math.inf  # The time at which a film ends.
        self._state, self._show, self._rng, self._waits = state, show, rng, waits
        self._playlist = Playlist.of(state.tracks, state.settings.now.shuffle, rng)
        self._chimes, self._births = Chimes(state.settings, show.events, rng), BirthRinger(show, rng)
        self._listener = Listener(state.settings.now.listen_to if state.source == "listening" else None, show.events)
        self._feed: Feed | None = None
        self._source: Album | Composer | None = None
        self._playing: Playing | None = None
        self._turn, self._skips_taken, self._source_name = 0, state.skips, state.source
        self._time = self._opened_at = 0.0
        self._gains = (state.music_gain, state.loudness) if waits else (0.0, 0.0)  # A film begins at its level.
        self._failures_told: set[Failure] = set()

    def close(self) -> None:
        self._listener.stop()

    def advance(self, output: Output | None, elapsed: float, fade: float = 1.0) -> None:
        """Bring any `output` into line with the state. Call often, with the seconds since the last call."""
        self._time += elapsed
        state = self._state
        self._listener.update(state.source == "listening" and not state.paused, self._time)
        state.listening = self._listener.device
        if output:
            self._ramp(output, min(elapsed, _LONGEST_RAMP_STEP) / _RAMP_SECONDS, fade)
            self._play(output)
            self._ring(output)
        else:
            self._gains = 0.0, 0.0  # The next output takes the music up from the same place, fading in.
        heard = self.heard(0) if state.settings.now.react else SILENCE
        is_too_late = self._time + heard.change_in > self.ends_at - _SHORTEST_LAST_SHOT
        self._show.director.hear(math.inf if is_too_late else heard.change_in, heard.is_quiet)

    def heard(self, ahead: float) -> MusicLevels:
        """Return the music's levels `ahead` seconds from now. Fades scale them, but the volume does not."""
        if self._state.source == "listening":
            return self._listener.heard()
        if not (self._feed and self._state.music_gain and self._gains[0]):
            return SILENCE
        return self._feed.heard(ahead).scaled(min(1.0, self._gains[0] / self._state.music_gain))

    @property
    def _wants_another(self) -> bool:
        state = self._state
        is_same = state.source == self._source_name and state.tracks is self._playlist.tracks
        return not is_same or state.skips != self._skips_taken

    def _ramp(self, output: Output, most: float, fade: float) -> None:
        targets = 0 if self._wants_another else fade * self._state.music_gain, fade * self._state.loudness
        music, chimes = (min(max(to, now - most), now + most) for now, to in zip(self._gains, targets, strict=True))
        self._gains = music, chimes
        output.set_gains(music, chimes)

    def _play(self, output: Output) -> None:
        state = self._state
        if not self._source or (self._wants_another and not self._gains[0]):
            self._open_source()
        elif self._time > self._opened_at + _BETWEEN_TRIES:
            self._seek_missing_tracks()
        self._follow_settings()
        is_playing = self._gains[0] or not state.paused
        if self._feed and is_playing:
            self._feed.read_ahead()
        output.play(self._feed if is_playing else None)
        for piece in self._feed.newly_reached() if self._feed else ():
            self._note_skipped(piece.skipped)
            self._announce(piece.playing)

    def _open_source(self) -> None:
        state, skips = self._state, self._state.skips - self._skips_taken
        if state.tracks is not self._playlist.tracks:
            self._playlist, self._turn, skips = Playlist.of(state.tracks, state.settings.now.shuffle, self._rng), 0, 0
        self._skips_taken, self._source_name = state.skips, state.source
        self._playing, state.playing, self._opened_at = None, None, self._time
        if state.source == "endless":
            self._source = Composer(self._rng.spawn(1)[0], show_state(self._show))
            self._feed = Feed(self._source.pieces(), _ENDLESS_LEAD, self._waits)
            return
        self._turn = self._playlist.moved(self._turn, skips * (state.source == "playlist"))
        self._source = Album(self._playlist, self._turn, self.trims_silences, goes_back=skips < 0)
        self._feed = Feed(self._source.pieces(), LONGEST_LEAD, self._waits) if state.source == "playlist" else None

    def _seek_missing_tracks(self) -> None:
        """If nothing is left to play, try any tracks that were missing again, as their disk may be back."""
        failed = self._playlist.failed
        if self._feed and self._feed.has_ended and not self._playing and MISSING in failed.values():
            for track in [track for track, reason in failed.items() if reason == MISSING]:
                del failed[track]
            self._turn = self._playlist.moved(self._turn - 1, 1)
            self._open_source()

    def _follow_settings(self) -> None:
        source, shuffles = self._source, self._state.settings.now.shuffle
        if isinstance(source, Composer):
            source.scene = show_state(self._show)
        elif source and shuffles != self._playlist.is_shuffled:
            source.playlist = self._playlist = self._playlist.reordered(shuffles, source.turn)

    def _announce(self, playing: Playing | None) -> None:
        if playing and not (self._playing and (self._playing.turn, self._playing.tags) == (playing.turn, playing.tags)):
            self._show.events.note(f"Now playing: {playing.tags}")
        self._playing, self._state.playing = playing, playing.tags if playing else None
        if playing and isinstance(self._source, Album):
            self._turn = playing.turn

    def _note_skipped(self, failures: tuple[Failure, ...]) -> None:
        if new := [failure for failure in failures if failure not in self._failures_told]:
            if warning := warning_of(new, any(told.reason == NEEDS_EXTRA for told in self._failures_told)):
                self._show.events.warn(warning)
            self._failures_told.update(new)

    def _ring(self, output: Output) -> None:
        if self._state.source == "endless" and self._state.loudness:
            self._births.ring_if_due(self._time)
        key = self._playing.key if self._playing else NEUTRAL
        if (chime := self._chimes.next_chime(self._time, key, is_silent=not self._state.loudness)) is not None:
            output.play_chime(chime)
