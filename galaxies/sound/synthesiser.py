"""The one synthesiser, for the bundled tracks, the endless music and the chimes. A note is a sum of sine waves."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from galaxies.geometry.arrays import Array, Floats
from galaxies.geometry.filters import smoothstep
from galaxies.sound.tracks import RATE

Curve = Callable[[Array], Array]  # Of the seconds since a note began.

_STEP = 128  # Samples. Envelopes are worked out this far apart, and run straight between.
_RAMP = np.arange(_STEP, dtype=np.float32) / _STEP
_STEPS_AT_A_TIME = 512
_HALL_TREBLE = 900  # Hz. Above this, echoes die sooner.


@dataclass(frozen=True, eq=False)
class Note:
    """Some sine waves, as parallel arrays."""

    pitches: Array  # Hz.
    phases: Array  # Turns.
    pans: Array  # From -1 on the left to 1. They go by level alone, so that nothing cancels in mono.
    levels: Curve  # It takes a column of times, and returns [time, wave].
    seconds: float

    @property
    def length(self) -> int:
        return int(self.seconds * RATE)

    def samples(self, start: int = 0, count: int | None = None) -> Floats:
        """Return some or all of the note, as [sample, channel]. Outside its length it is silent."""
        count = self.length if count is None else count
        firsts = range(start, start + count, _STEP * _STEPS_AT_A_TIME)
        steps = (min(_STEPS_AT_A_TIME, -((first - start - count) // _STEP)) for first in firsts)
        return np.concatenate(list(map(self._steps, firsts, steps)))[:count]

    def _steps(self, start: int, steps: int) -> Floats:
        """Return so many steps of sound. As sin(a + b) = sin a cos b + cos a sin b, that is one matrix product."""
        time = (start + _STEP * np.arange(steps + 1)[:, None]) / RATE
        levels = self.levels(time.clip(0, self.seconds)) * ((time > 0) & (time < self.seconds))
        at_steps = (2 * np.pi * ((time[:-1] * self.pitches + self.phases) % 1)).astype(np.float32)
        within = (2 * np.pi / RATE * np.outer(self.pitches, np.arange(_STEP))).astype(np.float32)
        begun = np.hstack((np.sin(at_steps), np.cos(at_steps)))
        levels = np.tile(levels.astype(np.float32), 2)
        angles = np.tile((self.pans + 1) * np.pi / 4, 2)[:, None, None]
        sides = np.concatenate((np.cos(angles), np.sin(angles)), axis=2).astype(np.float32)
        waves = np.vstack((np.cos(within), np.sin(within)))[..., None] * sides
        rising = np.vstack((waves * (1 - _RAMP[:, None]), waves * _RAMP[:, None])).reshape(2 * len(waves), -1)
        return (np.hstack((begun * levels[:-1], begun * levels[1:])) @ rising).reshape(-1, 2)


def drift(rng: np.random.Generator, turning: float, seconds: float) -> Curve:
    """Return a smooth random curve from 0 to 1, which turns about every `turning` seconds."""
    knots = (np.cumsum(rng.uniform(0.6, 1.4, int(seconds / turning / 0.6) + 5)) - 2) * turning
    values = rng.random(len(knots))

    def curve(time: Array) -> Array:
        place = np.interp(time, knots, np.arange(len(knots)))
        before = np.minimum(place.astype(np.intp), len(knots) - 2)
        return values[before] + smoothstep(place - before) * (values[before + 1] - values[before])

    return curve


def swell(
    rng: np.random.Generator, pitch: float, seconds: float, partials: Mapping[int, float], beat: float, pan: float = 0
) -> Note:
    """Return a note that rises and falls. Each partial is a pair, about `beat` Hz apart, that waxes and wanes."""
    drifts, waves = [], []
    for harmonic, level in partials.items():
        drifts.append(drift(rng, 7, seconds))
        place = pan + rng.uniform(-0.5, 0.5) * (1 - abs(pan))
        for side, share in (-1, 1.0), (1, 0.55):
            detuned = pitch * harmonic + side * beat * rng.uniform(0.2, 0.8)
            waves.append((detuned, rng.random(), min(1, max(-1, place + 0.4 * side)), level * share))
    pitches, phases, pans, peaks = np.transpose(waves)

    def levels(time: Array) -> Array:
        waxing = np.hstack([0.25 + curve(time) for curve in drifts]).repeat(2, axis=1)
        return np.asarray(peaks * waxing * np.sin(np.pi * time / seconds) ** 2)

    return Note(pitches, phases, pans, levels, seconds)


def strike(
    rng: np.random.Generator,
    pitch: float,
    ring: float,
    partials: Mapping[float, float],
    attack: float = 0.06,
    pan: float | None = None,
    seconds: float | None = None,
) -> Note:
    """Return a struck note that dies away in about `ring` seconds, its higher partials first. Each beats slowly."""
    waves = [
        (pitch * ratio + detune, rng.random(), level, ratio**0.7 / ring)
        for ratio, level in partials.items()
        for detune in (0, rng.uniform(0.2, 0.7))
    ]
    (pitches, phases, peaks, decays), length = np.transpose(waves), seconds or 6 * ring

    def levels(time: Array) -> Array:
        return np.asarray(peaks * np.exp(-time * decays) * np.expm1(-time / attack) ** 2 * (1 - time / length))

    return Note(pitches, phases, np.full(len(waves), rng.uniform(-0.8, 0.8) if pan is None else pan), levels, length)


def hall(rng: np.random.Generator, seconds: float) -> Array:
    """Return the echoes of a click in a hall: noise that dies away in about `seconds`, its treble first."""
    time = np.arange(int(1.2 * seconds * RATE)) / RATE
    treble = 1j * np.fft.rfftfreq(len(time), _HALL_TREBLE / RATE)
    low = np.fft.irfft(np.fft.rfft(rng.normal(size=len(time))) / (1 + 2**0.5 * treble + treble**2), len(time))
    echoes = (low + 0.35 * rng.normal(size=len(time)) * np.exp(-5 * time / seconds)) * np.exp(-6.9 * time / seconds)
    return np.asarray(echoes * -np.expm1(-time / 0.08))


class Reverb:
    """A stereo hall for a stream that comes in blocks of one length. Its width is a difference, which mono cancels."""

    def __init__(self, rng: np.random.Generator, seconds: float, block: int) -> None:
        echoes = np.array([hall(rng, seconds), 0.6 * hall(rng, seconds)], np.float32)
        parts = np.pad(echoes, ((0, 0), (0, -echoes.shape[1] % block))).reshape(2, -1, block)
        self._spectra = np.fft.rfft(parts, 2 * block)
        low = slice(round(2 * block * 100 / RATE), round(2 * block * _HALL_TREBLE / RATE))
        self._spectra /= np.sqrt((np.abs(self._spectra[0, :, low]) ** 2).sum(axis=0).mean())  # To keep the level.
        self._heard = np.zeros_like(self._spectra[0])  # The spectra of the latest blocks.
        self._tails: Array = np.zeros((2, block), np.float32)

    def echoes_of(self, samples: Floats) -> Floats:
        """Return the echoes alone, during the next block."""
        self._heard = np.roll(self._heard, 1, axis=0)
        self._heard[0] = np.fft.rfft((samples[:, 0] + samples[:, 1]) / 2, 2 * len(samples))
        now, later = np.split(np.fft.irfft((self._spectra * self._heard).sum(axis=1)), 2, axis=1)
        (middle, width), self._tails = now + self._tails, later
        return np.column_stack((middle + width, middle - width))
