"""Measuring what the music is doing, a little ahead of its playing: its low end, its high end and its struck notes."""

import math
from collections import deque
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from galaxies.geometry.arrays import Floats
from galaxies.light.music_levels import STRIKE_SECONDS, MusicLevels, Strike
from galaxies.sound.decoding import Decoder
from galaxies.sound.tracks import RATE
from galaxies.system.jobs import BackgroundJobs

HOP = 1024  # Samples from one moment to the next.
HOP_SECONDS = HOP / RATE

_WINDOW = 2 * np.hanning(2 * HOP).astype(np.float32)
_PITCHES = np.fft.rfftfreq(2 * HOP, 1 / RATE)
_LOW = (1 / (1 + (_PITCHES / 220) ** 4) * (_PITCHES > 20)).astype(np.float32)
_HIGH = (1 / (1 + (1400 / _PITCHES.clip(1)) ** 6) * (_PITCHES < 12_000)).astype(np.float32)
_NOTES = 256  # How many of the pitches a note may have: up to 5.5 kHz.
_PROMINENCE = np.sqrt(_PITCHES[:_NOTES] / 300).astype(np.float32)  # A faint bell stands out over a loud drone.
_AUDIBLE = 0.002  # A peak, as a share of full scale.
_FAINTEST = 5e-5  # A band's level, below which it is only the noise of encoding.

_BREATH, _MEMORY, _RELEASE = 0.45, 9.0, 0.38  # Seconds.
_LEAST_SWAY = 0.06  # The share of its level by which a band must vary to move the light fully.
_USUAL, _SWAY = 0.3, 0.22  # The response at a band's usual level, and for each usual deviation from it.
_BEAT_FROM, _FULL_BEAT = 1.45, 2.6  # Times the level of the last breath.

_ATTACK = 3  # Moments in which a struck note must arrive.
_RINGING = 0.97  # How much of a pitch's level is still expected a moment later.
_NEWS = 1.5  # Times a pitch's expected level.
_STRUCK, _STRUCK_HARD = 0.11, 0.55  # News, as a share of the recent level.
_BETWEEN_STRIKES = 0.42  # Seconds. With the slow release, this keeps quick music from flickering.
_OCTAVES = 6, 12.4  # Of the pitches that are told apart, above 1 Hz.

_PASSAGE = 96 * HOP
_AHEAD = 8  # Seconds.
_LONGEST_HUSH = 0.5  # Seconds of silence that are kept at each end of a track.
_UNSEEN = 0.01  # A response.


# MERGED: What music is doing, moment by moment: its low end, its high end and its struck notes.
# MERGED:
# MERGED: Each is measured against the track's own recent past, so that a quiet drone and a loud song both move the light.


@dataclass(frozen=True)
class AnalysedBlock:
    """Some seconds of a track. `low` and `high` run from 0 to 1, and have a value for each moment."""

    start: float
    low: Floats
    high: Floats
    strikes: tuple[Strike, ...]
    audible: tuple[float, float] | None  # From when until when.

    @property
    def end(self) -> float:
        return self.start + len(self.low) * HOP_SECONDS


class AudioAnalyser:
    def __init__(self) -> None:
        self._moments = 0
        self._unheard = np.zeros(HOP, np.float32)  # A moment's window reaches as far back as forward.
        self._news, self._low, self._high, self._strikes = _News(), _Band(), _Band(), _StrikeFinder()

    def hear(self, samples: Floats) -> AnalysedBlock:
        """Takes the next of the track, as [sample, channel]. Only its end may be other than whole moments."""
        start, count = self._moments * HOP_SECONDS, -(-len(samples) // HOP)
        self._moments += count
        mono = np.zeros(count * HOP, np.float32)
        mono[: len(samples)] = (samples[:, 0] + samples[:, 1]) / 2
        windows = sliding_window_view(np.concatenate((self._unheard, mono)), 2 * HOP)[::HOP]
        self._unheard = mono[-HOP:]
        spectra = np.abs(np.fft.rfft(windows * _WINDOW, norm="forward"))  # With no norm, numpy works in doubles.
        powers, notes = spectra**2, spectra[:, :_NOTES]
        news = self._news.in_spectra(notes)
        return AnalysedBlock(
            start,
            self._low.follow(np.sqrt(powers @ _LOW), np.sqrt(news**2 @ _LOW[:_NOTES])),
            self._high.follow(np.sqrt(powers @ _HIGH), np.zeros(count, np.float32)),
            self._strikes.among(notes * _PROMINENCE, news * _PROMINENCE, start),
            _audible(samples, start),
        )


def _audible(samples: Floats, start: float) -> tuple[float, float] | None:
    is_loud = np.abs(samples).ravel() > _AUDIBLE
    first, last = int(is_loud.argmax()), len(is_loud) - 1 - int(is_loud[::-1].argmax())
    return (start + first / 2 / RATE, start + last / 2 / RATE) if is_loud[first] else None


class _Average:
    """Of the last so many seconds, or of all there have been."""

    def __init__(self, seconds: float) -> None:
        self.value, self._count, self._least_share = 0.0, 0, HOP_SECONDS / seconds

    def add(self, value: float) -> float:
        self._count += 1
        self.value += (value - self.value) * max(self._least_share, 1 / self._count)
        return self.value


class _Band:
    """It sways with slow changes of level, and leaps at a beat. Either way it falls gently."""

    def __init__(self) -> None:
        self._breath, self._usual, self._deviation = _Average(_BREATH), _Average(_MEMORY), _Average(_MEMORY)
        self._beat = 0.0

    def follow(self, levels: Floats, news: Floats) -> Floats:
        return np.array(list(map(self._response, levels.tolist(), news.tolist())), np.float32)

    def _response(self, level: float, news: float) -> float:
        """In a song that is loud throughout, a drum hardly raises the level, but it is still news."""
        lately = max(self._breath.value, self._usual.value / 2) + _FAINTEST
        jump = max(_share(level / lately, _BEAT_FROM, _FULL_BEAT), _share(news / lately, 2 * _STRUCK, 2 * _STRUCK_HARD))
        self._beat = max(self._beat * math.exp(-HOP_SECONDS / _RELEASE), jump)
        breath = self._breath.add(level)
        usual = self._usual.add(breath)
        deviation = self._deviation.add(abs(breath - usual)) + _LEAST_SWAY * usual + _FAINTEST
        sway = _share(_USUAL + _SWAY * (breath - usual) / deviation, 0, 1) * _share(breath, _FAINTEST, 3 * _FAINTEST)
        return max(self._beat, min(sway, _share(breath, 0, usual + _FAINTEST)))


class _News:
    """How far each pitch is above all that it has lately been."""

    def __init__(self) -> None:
        self._expected = [np.zeros(_NOTES, np.float32)] * _ATTACK

    def in_spectra(self, spectra: Floats) -> Floats:
        expected = self._expected
        for spectrum in spectra:
            expected.append(np.maximum(spectrum, _RINGING * expected[-1]))
        self._expected = expected[-_ATTACK:]
        return np.maximum(spectra - _NEWS * np.array(expected[: len(spectra)]), 0)


class _StrikeFinder:
    def __init__(self) -> None:
        self._loudness = _Average(_MEMORY)
        self._struck_at = 0.0  # As a track begins, everything is news.

    def among(self, spectra: Floats, news: Floats, start: float) -> tuple[Strike, ...]:
        amounts, levels = np.linalg.norm(news, axis=1).tolist(), np.linalg.norm(spectra, axis=1).tolist()
        strikes = []
        for moment, level in enumerate(levels):
            time, loudness = start + moment * HOP_SECONDS, self._loudness.add(level) + _AUDIBLE
            if amounts[moment] > _STRUCK * loudness and time >= self._struck_at + _BETWEEN_STRIKES:
                self._struck_at = time
                whole = slice(moment, moment + _ATTACK)
                force = _share(max(amounts[whole]) / loudness, _STRUCK, _STRUCK_HARD) ** 0.5
                pitch = _PITCHES[news[whole].sum(axis=0).argmax()]
                strikes.append(Strike(time, force, _share(math.log2(pitch), *_OCTAVES)))
        return tuple(strikes)


def _share(value: float, least: float, most: float) -> float:
    return min(1.0, max(0.0, (value - least) / (most - least)))


# MERGED: Reads a little ahead in a track, so that what the music is doing is known by the time that it is heard.


class TrackReader:
    """A film waits for it. In a window it works in the background, and what it has not reached is taken for silence."""

    def __init__(self, track: Path, waits: bool, origin: float = 0) -> None:
        """It listens from `origin` seconds into the file, and all its times count from there."""
        self.track, self.origin, self.has_read_all = track, origin, False
        self._decoder, self._analyser = Decoder(track, origin), AudioAnalyser()
        self._jobs = None if waits else BackgroundJobs()
        self._passages: deque[AnalysedBlock] = deque()
        self._read_to = 0.0
        self._audible: tuple[float, float] | None = None

    @property
    def start(self) -> float:
        """Where to begin after another track, as far as is known yet."""
        return max(0.0, self._audible[0] - _LONGEST_HUSH) if self._audible else 0.0

    def has_only_silence_after(self, position: float) -> bool:
        """Not of a track that ends with its sound, where the output knows best."""
        if not (self.has_read_all and self._audible):
            return False
        end = self._audible[1] + _LONGEST_HUSH
        return end < position and end + _LONGEST_HUSH < self._read_to

    def follow(self, position: float) -> None:
        if self._jobs is None:
            while self._wants_more(position):
                self._keep(self._next_passage())
        else:
            self._jobs.deliver()
            if self._wants_more(position) and not self._jobs:
                self._jobs.start(self._next_passage, self._keep, lambda _: self._keep(None))
        while self._passages and self._passages[0].end < position - STRIKE_SECONDS:
            self._passages.popleft()

    def heard(self, position: float) -> MusicLevels:
        low = high = 0.0
        for passage in self._passages:
            if 0 <= (moment := round((position - passage.start) / HOP_SECONDS)) < len(passage.low):
                low, high = float(passage.low[moment]), float(passage.high[moment])
        strikes = (strike for passage in self._passages if passage.start <= position for strike in passage.strikes)
        return MusicLevels(low, high, tuple(s for s in strikes if 0 <= position - s.time < STRIKE_SECONDS), position)

    def _wants_more(self, position: float) -> bool:
        """A silence is read to its end, to learn whether anything follows it."""
        is_in_silence = not self._audible or self._audible[1] < self._read_to - _LONGEST_HUSH
        return not self.has_read_all and (is_in_silence or self._read_to < position + _AHEAD)

    def _next_passage(self) -> AnalysedBlock | None:
        samples = self._decoder.take(_PASSAGE)
        return self._analyser.hear(samples) if len(samples) else None

    def _keep(self, passage: AnalysedBlock | None) -> None:
        if not passage:
            self.has_read_all = True
            return
        self._read_to = passage.end
        if passage.audible:
            self._audible = (self._audible or passage.audible)[0], passage.audible[1]
        if passage.audible or max(passage.low[0], passage.high[0]) > _UNSEEN:
            self._passages.append(passage)
