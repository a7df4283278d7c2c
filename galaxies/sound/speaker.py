"""The window's output: pygame's mixer."""

from contextlib import AbstractContextManager, suppress

from pygame import mixer

from galaxies.life.arrays import Floats
from galaxies.light.heard import Heard
from galaxies.show.events import EventLog
from galaxies.sound.decoding import RATE, has_ffmpeg
from galaxies.sound.device import BUFFER, Device
from galaxies.sound.playable import Unplayable, needs_ffmpeg
from galaxies.sound.players import MUSIC_CHANNEL, FilePlayer, PiecePlayer, sound_of
from galaxies.sound.state import QUIETEST, PlayerState
from galaxies.sound.tags import Track
from galaxies.sound.transport import Transport

_FADE_IN_SECONDS = 1.5
_LATENCY = 1.3 * BUFFER / RATE  # From the mixer to the ear: the buffer just filled, and some of the last.


class Speaker(AbstractContextManager["Speaker"]):
    def __init__(self, transport: Transport, state: PlayerState, events: EventLog) -> None:
        self._transport, self._state, self._device = transport, state, Device(events)
        self._player: FilePlayer | PiecePlayer | None = None
        self._now = self._opened_at = 0.0
        self._gains = (0.0, 0.0)

    def __exit__(self, *_: object) -> None:
        self.lose_device()

    def follow(self, now: float, fade: float = 1.0) -> None:
        """Call every frame, with the real time in seconds."""
        elapsed, self._now = now - self._now, now
        if self._state.settings.now.volume and not self._device.is_open:
            self._seek_device()
        if self._device.is_open:
            fade_in = min(1.0, (now - self._opened_at) / _FADE_IN_SECONDS)
            self._transport.advance(self, elapsed, fade * fade_in)

    def heard(self, ahead: float) -> Heard:
        return self._transport.heard(self, ahead)

    def lose_device(self) -> None:
        """With its device gone the mixer looks busy for ever, so it must be started again."""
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

    def _seek_device(self) -> None:
        self._device.seek(self._now)
        if self._device.is_open:
            self._opened_at, self._gains = self._now, (0.0, 0.0)
            mixer.set_reserved(MUSIC_CHANNEL + 1)
            self._set_volumes()
