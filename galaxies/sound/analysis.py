"""Measuring music a little ahead of its playing: its low end, its high end and its struck notes.

Each is measured against the track's own recent past, so that a quiet drone and a loud song both move the light.
"""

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

_BLOCK = 96 * HOP  # Samples that are analysed at a time.
_READ_AHEAD = 8  # Seconds.
_KEPT_SILENCE = 0.5  # Seconds of silence that are kept at each end of a track.
_LEAST_VISIBLE_RESPONSE = 0.01


@dataclass(frozen=True)
class AnalysedBlock:
    """The analysis of some seconds of a track. `low` and `high` run from 0 to 1, and have a value for each hop."""

    start: float
    low: Floats
    high: Floats
    strikes: tuple[Strike, ...]
    audible: tuple[float, float] | None  # The times of its first and last audible samples.

    @property
    def end(self) -> float:
        return self.start + len(self.low) * HOP_SECONDS


class AudioAnalyser:
    """A spectral analyser that is fed one track in order, block by block."""

    def __init__(self) -> None:
        self._hops = 0
        self._last_hop = np.zeros(HOP, np.float32)  # A hop's window reaches as far back as forward.
        self._novelty, self._low, self._high, self._strikes = _Novelty(), _Band(), _Band(), _StrikeFinder()

    def analyse(self, samples: Floats) -> AnalysedBlock:
        """Analyse the track's next samples, given as [sample, channel]. Only the last block may end within a hop."""
        start, count = self._hops * HOP_SECONDS, -(-len(samples) // HOP)
        self._hops += count
        mono = np.zeros(count * HOP, np.float32)
        mono[: len(samples)] = (samples[:, 0] + samples[:, 1]) / 2
        windows = sliding_window_view(np.concatenate((self._last_hop, mono)), 2 * HOP)[::HOP]
        self._last_hop = mono[-HOP:]
        spectra = np.abs(np.fft.rfft(windows * _WINDOW, norm="forward"))  # With no norm, numpy works in doubles.
        powers, notes = spectra**2, spectra[:, :_NOTE_BINS]
        novelty = self._novelty.in_spectra(notes)
        return AnalysedBlock(
            start,
            self._low.responses(np.sqrt(powers @ _LOW_PASS), np.sqrt(novelty**2 @ _LOW_PASS[:_NOTE_BINS])),
            self._high.responses(np.sqrt(powers @ _HIGH_PASS), np.zeros(count, np.float32)),
            self._strikes.among(notes * _PROMINENCE, novelty * _PROMINENCE, start),
            _audible(samples, start),
        )


class TrackReader:
    """A reader that analyses ahead in a track, so that its levels are known by the time that it is heard.

    A film waits for it. In a window it works in the background, and what it has not reached counts as silence.
    """

    def __init__(self, track: Path, waits: bool, origin: float = 0) -> None:
        """Read from `origin` seconds into the file. All positions count from there."""
        self.track, self.origin, self.has_read_all = track, origin, False
        self._decoder, self._analyser = Decoder(track, origin), AudioAnalyser()
        self._jobs = None if waits else BackgroundJobs()
        self._blocks: deque[AnalysedBlock] = deque()
        self._read_to = 0.0
        self._audible: tuple[float, float] | None = None

    @property
    def start(self) -> float:
        """The position at which to begin after another track, past any long silence found so far."""
        return max(0.0, self._audible[0] - _KEPT_SILENCE) if self._audible else 0.0

    def has_only_silence_after(self, position: float) -> bool:
        """Return whether only a long silence is left. If a track ends with its sound, the output knows best when."""
        if not (self.has_read_all and self._audible):
            return False
        end = self._audible[1] + _KEPT_SILENCE
        return end < position and end + _KEPT_SILENCE < self._read_to

    def read_ahead(self, position: float) -> None:
        """Analyse ahead of `position`, and forget what is well behind it."""
        if self._jobs is None:
            while self._wants_more(position):
                self._keep(self._next_block())
        else:
            self._jobs.deliver()
            if self._wants_more(position) and not self._jobs:
                self._jobs.start(self._next_block, self._keep, lambda _: self._keep(None))
        while self._blocks and self._blocks[0].end < position - STRIKE_SECONDS:
            self._blocks.popleft()

    def heard(self, position: float) -> MusicLevels:
        """Return the music's levels and recent strikes at `position`."""
        low = high = 0.0
        for block in self._blocks:
            if 0 <= (hop := round((position - block.start) / HOP_SECONDS)) < len(block.low):
                low, high = float(block.low[hop]), float(block.high[hop])
        strikes = (strike for block in self._blocks if block.start <= position for strike in block.strikes)
        return MusicLevels(low, high, tuple(s for s in strikes if 0 <= position - s.time < STRIKE_SECONDS), position)

    def _wants_more(self, position: float) -> bool:
        """Return whether to read on. A silence is read to its end, to learn whether anything follows it."""
        is_in_silence = not self._audible or self._audible[1] < self._read_to - _KEPT_SILENCE
        return not self.has_read_all and (is_in_silence or self._read_to < position + _READ_AHEAD)

    def _next_block(self) -> AnalysedBlock | None:
        samples = self._decoder.read(_BLOCK)
        return self._analyser.analyse(samples) if len(samples) else None

    def _keep(self, block: AnalysedBlock | None) -> None:
        if not block:
            self.has_read_all = True
            return
        self._read_to = block.end
        if block.audible:
            self._audible = (self._audible or block.audible)[0], block.audible[1]
        if block.audible or max(block.low[0], block.high[0]) > _LEAST_VISIBLE_RESPONSE:
            self._blocks.append(block)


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
        return np.maximum(spectra - _NOVEL_FROM * np.array(expected[: len(spectra)]), 0)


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


def _audible(samples: Floats, start: float) -> tuple[float, float] | None:
    """Return the times of the first and last audible samples, or None if all are silent."""
    is_loud = np.abs(samples).ravel() > _AUDIBLE
    first, last = int(is_loud.argmax()), len(is_loud) - 1 - int(is_loud[::-1].argmax())
    return (start + first / 2 / RATE, start + last / 2 / RATE) if is_loud[first] else None


def _share(value: float, least: float, most: float) -> float:
    """Return where `value` lies from `least` to `most`, clamped between 0 and 1."""
    return min(1.0, max(0.0, (value - least) / (most - least)))
