"""The one analyser, for any source of music: its low end, its high end, its struck notes and its passages.

Each is measured against the track's own recent past, so that a quiet drone and a loud song both move the light.
"""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from galaxies.geometry.arrays import Floats
from galaxies.light.music_levels import CHANGE_NOTICE, STRIKE_SECONDS, MusicLevels, Strike
from galaxies.sound.sections import Passage, PassageFinder
from galaxies.sound.tracks import RATE

HOP = 1024  # Samples from one spectrum to the next.
HOP_SECONDS = HOP / RATE

_WINDOW = 2 * np.hanning(2 * HOP).astype(np.float32)
_FREQUENCIES = np.fft.rfftfreq(2 * HOP, 1 / RATE)
_LOW_PASS = (1 / (1 + (_FREQUENCIES / 220) ** 4) * (_FREQUENCIES > 20)).astype(np.float32)
_HIGH_PASS = (1 / (1 + (1400 / _FREQUENCIES.clip(1)) ** 6) * (_FREQUENCIES < 12_000)).astype(np.float32)
_NOTE_BINS = 256  # How many frequency bins a note may lie in: up to 5.5 kHz.
_PROMINENCE = np.sqrt(_FREQUENCIES[:_NOTE_BINS] / 300).astype(np.float32)  # A faint bell stands out over a loud drone.
_AUDIBLE = 0.002  # A peak, as a share of full scale.
_FAINTEST = 5e-5  # A band's level, below which it is only the noise of encoding.

_SHORT_TERM, _LONG_TERM, _RELEASE = 0.45, 9.0, 0.38  # Seconds: of two moving averages, and of the fall after a beat.
_LEAST_SWAY = 0.06  # The share of its level by which a band must vary to move the light fully.
_USUAL, _SWAY = 0.3, 0.22  # The response at a band's usual level, and for each usual deviation from it.
_BEAT_FROM, _FULL_BEAT = 1.45, 2.6  # Times the short-term level.

_ATTACK = 3  # Hops in which a struck note must arrive.
_RINGING = 0.97  # How much of a bin's level is still expected a hop later.
_NOVEL_FROM = 1.5  # Times a bin's expected level.
_STRUCK, _STRUCK_HARD = 0.11, 0.55  # Novelty, as a share of the recent level.
_BETWEEN_STRIKES = 0.42  # Seconds. With the slow release, this keeps quick music from flickering.
_OCTAVES = 6, 12.4  # Of the pitches that are told apart, above 1 Hz.

_CHANGE_LINGERS = 5  # Seconds. Where music is overheard, a change is known only so late.


@dataclass(frozen=True)
class AnalysedBlock:
    """The analysis of some seconds of a track. `low` and `high` run from 0 to 1, and have a value for each hop."""

    start: float
    low: Floats
    high: Floats
    strikes: tuple[Strike, ...]
    passages: tuple[Passage, ...]  # They may have begun in earlier blocks.

    @property
    def end(self) -> float:
        return self.start + len(self.low) * HOP_SECONDS


class AudioAnalyser:
    """A spectral analyser that is fed a stream in order, block by block."""

    def __init__(self) -> None:
        self._hops = 0
        self._unused = np.zeros(HOP, np.float32)  # A hop's window reaches as far back as forward.
        self._passages = PassageFinder(_FREQUENCIES, HOP_SECONDS)
        self._novelty, self._low, self._high, self._strikes = _Novelty(), _Band(), _Band(), _StrikeFinder()

    def analyse(self, samples: Floats) -> AnalysedBlock:
        """Analyse the next samples, given as [sample, channel]. Any part of a hop waits for the next."""
        mono = np.concatenate((self._unused, (samples[:, 0] + samples[:, 1]) / 2))
        start, count = self._hops * HOP_SECONDS, len(mono) // HOP - 1
        self._hops, self._unused = self._hops + count, mono[count * HOP :]
        windows = sliding_window_view(mono, 2 * HOP)[::HOP] if count else np.empty((0, 2 * HOP), np.float32)
        spectra = np.abs(np.fft.rfft(windows * _WINDOW, norm="forward"))  # With no norm, numpy works in doubles.
        powers, notes = spectra**2, spectra[:, :_NOTE_BINS]
        novelty = self._novelty.in_spectra(notes)
        return AnalysedBlock(
            start,
            self._low.responses(np.sqrt(powers @ _LOW_PASS), np.sqrt(novelty**2 @ _LOW_PASS[:_NOTE_BINS])),
            self._high.responses(np.sqrt(powers @ _HIGH_PASS), np.zeros(count, np.float32)),
            self._strikes.among(notes * _PROMINENCE, novelty * _PROMINENCE, start),
            self._passages.among(powers),
        )


class LevelHistory:
    """The analysed blocks round some moment of a stream."""

    def __init__(self) -> None:
        self._blocks: deque[AnalysedBlock] = deque()
        self._passages = [Passage(-math.inf, is_change=False, is_quiet=False)]

    def add(self, block: AnalysedBlock) -> None:
        self._blocks.append(block)
        self._passages += block.passages

    def forget_before(self, time: float) -> None:
        """Drop what no longer bears on the levels at `time`."""
        while self._blocks and self._blocks[0].end < time - STRIKE_SECONDS:
            self._blocks.popleft()
        while len(self._passages) > 1 and self._passages[1].time < time - _CHANGE_LINGERS:
            del self._passages[0]

    def latest(self) -> MusicLevels:
        return self.at(self._blocks[-1].end - HOP_SECONDS if self._blocks else 0)

    def at(self, time: float) -> MusicLevels:
        low = high = 0.0
        for block in self._blocks:
            if 0 <= (hop := round((time - block.start) / HOP_SECONDS)) < len(block.low):
                low, high = float(block.low[hop]), float(block.high[hop])
        strikes = (strike for block in self._blocks for strike in block.strikes)
        recent = tuple(strike for strike in strikes if -1e-6 <= time - strike.time < STRIKE_SECONDS)
        changes = (passage.time - time for passage in self._passages if passage.is_change)
        change_in = next((seconds for seconds in changes if seconds > -_CHANGE_LINGERS), math.inf)
        is_quiet = [passage.is_quiet for passage in self._passages if passage.time <= time + CHANGE_NOTICE][-1]
        return MusicLevels(low, high, recent, time, change_in, is_quiet)


class _Average:
    """A moving average over the last so many seconds, or over all values while there are fewer."""

    def __init__(self, seconds: float) -> None:
        self.value, self._count, self._least_share = 0.0, 0, HOP_SECONDS / seconds

    def add(self, value: float) -> float:
        self._count += 1
        self.value += (value - self.value) * max(self._least_share, 1 / self._count)
        return self.value


class _Band:
    """The envelope of a frequency band. It sways with slow changes of level, jumps at a beat, and falls gently."""

    def __init__(self) -> None:
        self._recent, self._usual, self._deviation = _Average(_SHORT_TERM), _Average(_LONG_TERM), _Average(_LONG_TERM)
        self._beat = 0.0

    def responses(self, levels: Floats, novelty: Floats) -> Floats:
        return np.array(list(map(self._response, levels.tolist(), novelty.tolist())), np.float32)

    def _response(self, level: float, novelty: float) -> float:
        """Return the next response.

        In a song that is loud throughout, a drum raises the novelty but hardly the level.
        """
        lately = max(self._recent.value, self._usual.value / 2) + _FAINTEST
        rise = _share(level / lately, _BEAT_FROM, _FULL_BEAT)
        jump = max(rise, _share(novelty / lately, 2 * _STRUCK, 2 * _STRUCK_HARD))
        self._beat = max(self._beat * math.exp(-HOP_SECONDS / _RELEASE), jump)
        recent = self._recent.add(level)
        usual = self._usual.add(recent)
        deviation = self._deviation.add(abs(recent - usual)) + _LEAST_SWAY * usual + _FAINTEST
        sway = _share(_USUAL + _SWAY * (recent - usual) / deviation, 0, 1) * _share(recent, _FAINTEST, 3 * _FAINTEST)
        return max(self._beat, min(sway, _share(recent, 0, usual + _FAINTEST)))


class _Novelty:
    """Spectral novelty: how far each frequency rises above its own recent peak."""

    def __init__(self) -> None:
        self._expected = [np.zeros(_NOTE_BINS, np.float32)] * _ATTACK

    def in_spectra(self, spectra: Floats) -> Floats:
        expected = self._expected
        for spectrum in spectra:
            expected.append(np.maximum(spectrum, _RINGING * expected[-1]))
        self._expected = expected[-_ATTACK:]
        return np.maximum(spectra - _NOVEL_FROM * np.array(expected)[: len(spectra)], 0)


class _StrikeFinder:
    """An onset detector, which finds struck notes in the novelty."""

    def __init__(self) -> None:
        self._loudness = _Average(_LONG_TERM)
        self._struck_at = 0.0  # As a track begins, everything is novel.

    def among(self, spectra: Floats, novelty: Floats, start: float) -> tuple[Strike, ...]:
        amounts, levels = np.linalg.norm(novelty, axis=1).tolist(), np.linalg.norm(spectra, axis=1).tolist()
        strikes = []
        for hop, level in enumerate(levels):
            time, loudness = start + hop * HOP_SECONDS, self._loudness.add(level) + _AUDIBLE
            if amounts[hop] > _STRUCK * loudness and time >= self._struck_at + _BETWEEN_STRIKES:
                self._struck_at = time
                whole = slice(hop, hop + _ATTACK)
                force = _share(max(amounts[whole]) / loudness, _STRUCK, _STRUCK_HARD) ** 0.5
                pitch = _FREQUENCIES[novelty[whole].sum(axis=0).argmax()]
                strikes.append(Strike(time, force, _share(math.log2(pitch), *_OCTAVES)))
        return tuple(strikes)


def _share(value: float, least: float, most: float) -> float:
    """Return where `value` lies from `least` to `most`, clamped between 0 and 1."""
    return min(1.0, max(0.0, (value - least) / (most - least)))
