"""Compose the soundtrack: `python music/compose.py [NAME ...]`, with the `assets` extra installed."""

import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import soundfile
from scipy import signal
from scipy.interpolate import PchipInterpolator

from galaxies.geometry.arrays import Array
from galaxies.sound import synthesiser
from galaxies.sound.tracks import KEYS, RATE, MusicalKey, frequency

SECONDS = 264
TRIMMED = 14  # From each end, so that a track opens and closes in full voice.
LOUDNESS = -20.0
BITRATE_96K = 0.78


class Studio:
    """One track in the making: a stereo bus, and the slow random curves that move everything on it."""

    def __init__(self, key: MusicalKey, seed: int) -> None:
        self.key = key
        self.rng = np.random.default_rng(seed)
        self.time = np.arange(SECONDS * RATE) / RATE
        self.bus = np.zeros((2, len(self.time)))

    def pitch(self, degree: int) -> float:
        return frequency(self.key.note(degree))

    def drift(self, seconds: float, time: Array | None = None) -> Array:
        """A smooth curve in 0 to 1 that turns about every `seconds`, and never repeats."""
        time = self.time if time is None else time
        return synthesiser.drift(self.rng, seconds, time[-1])(time)

    def add(self, sound: Array, start: float = 0.0, pan: float | Array = 0.0) -> None:
        """Panning is by level alone, so that nothing cancels in mono."""
        angle = (np.asarray(pan) + 1) * np.pi / 4
        self._mix(np.array((sound * np.cos(angle), sound * np.sin(angle))), start)

    def _mix(self, stereo: Array, start: float) -> None:
        part = self.bus[:, int(start * RATE) :][:, : stereo.shape[1]]
        part += stereo[:, : part.shape[1]]

    def swell(self, pitch: float, start: float, seconds: float, partials: dict[int, float], beat: float) -> None:
        self._mix(synthesiser.swell(self.rng, pitch, seconds, partials, beat).samples().T, start)

    def sine(self, pitch: float, time: Array) -> Array:
        return np.sin(2 * np.pi * (pitch * time + self.rng.random()))

    def noise(self, centre: float, octaves: float) -> Array:
        """Noise in a bell-shaped band, at a level of 1."""
        pitches = np.fft.rfftfreq(len(self.time), 1 / RATE).clip(1)
        band = np.exp(-0.5 * (np.log2(pitches / centre) / octaves) ** 2)
        sound = np.fft.irfft(band * np.exp(2j * np.pi * self.rng.random(len(band))))
        return sound / sound.std()

    def strike(
        self, pitch: float, start: float, level: float, ring: float, partials: dict[float, float], attack: float = 0.06
    ) -> None:
        self._mix(level * synthesiser.strike(self.rng, pitch, ring, partials, attack).samples().T, start)

    def moments(self, shortest: float, longest: float) -> Array:
        times = 6 + np.cumsum(self.rng.uniform(shortest, longest, int(SECONDS / shortest)))
        return times[times < SECONDS - 30]

    def reverberate(self, seconds: float, wet: float) -> None:
        def hall(dry: Array) -> Array:
            tail = signal.oaconvolve(dry, synthesiser.hall(self.rng, seconds))[: len(dry)]
            return tail * dry.std() / tail.std()

        middle = self.bus.mean(axis=0)
        centre, width = hall(middle), 0.6 * hall(middle)
        self.bus = (1 - wet) * self.bus + wet * np.array((centre + width, centre - width))

    def mastered(self) -> Array:
        sound = signal.sosfilt(signal.butter(3, (45, 5000), "bandpass", fs=RATE, output="sos"), self.bus)
        # Ride the level gently, so that no passage is lost in a quiet room or startles in it.
        power = (sound**2).reshape(2, SECONDS, RATE).mean(axis=(0, 2))
        window = signal.windows.hann(15)
        level = np.convolve(power + 0.1 * power.mean(), window / window.sum(), "same")
        sound *= np.interp(self.time, np.arange(SECONDS) + 0.5, level**-0.22)
        fades = np.minimum((self.time - TRIMMED - 0.1) / 3, (SECONDS - TRIMMED - 0.5 - self.time) / 10).clip(0, 1)
        sound = (sound * np.sin(fades * np.pi / 2) ** 2)[:, TRIMMED * RATE : -TRIMMED * RATE]
        return sound * 10 ** ((LOUDNESS - loudness(sound)) / 20)


def loudness(sound: Array) -> float:
    """Close to LUFS: the mean power after a treble shelf and a bass cut, without the quiet passages."""
    shelved = sound + 0.58 * signal.sosfilt(signal.butter(1, 1700, "highpass", fs=RATE, output="sos"), sound)
    weighted = signal.sosfilt(signal.butter(2, 50, "highpass", fs=RATE, output="sos"), shelved)
    power = (weighted**2).sum(axis=0).reshape(-1, int(0.4 * RATE)).mean(axis=1)
    return float(-0.691 + 10 * np.log10(power[power > 0.1 * power.mean()].mean()))


def first_light(studio: Studio) -> None:
    """Wide major chords, each growing out of the last, that brighten like a dawn."""
    chords = [(0, 3, 6, 7), (-1, 2, 5, 8), (-2, 1, 4, 8), (0, 3, 7, 11), (-3, 4, 6, 10), (-1, 5, 7, 13), (0, 3, 6, 12)]
    for start in (0, 66, 132):
        studio.swell(studio.pitch(-5), start, 130, {1: 0.35, 2: 0.3, 3: 0.2}, beat=0.1)
    for index, chord in enumerate(chords):
        dullness = 2.1 - 0.8 * np.sin(np.pi * (index + 0.5) / 8)
        for voice, degree in enumerate(chord):
            pitch = studio.pitch(degree)
            partials = {n: 0.6 * n**-dullness for n in (1, 2, 3, 4, 6, 8) if n * pitch < 3600}
            studio.swell(pitch, index * 33 + voice * 2.5, 60 if index else 50, partials, beat=0.3)
    studio.reverberate(11, wet=0.5)


def carrier_wave(studio: Studio) -> None:
    """One low note whose overtones come and go, and a faint pulse like a distant beacon."""
    root, time = studio.pitch(0), studio.time
    focus = 1.0 + 2.6 * studio.drift(17)
    for harmonic in (1, 2, 3, 4, 6, 7, 8, 9, 12, 14, 16, 18):
        level = harmonic**-0.9 * (0.5 / harmonic + np.exp(-(((np.log2(harmonic) - focus) / 0.45) ** 2)))
        for side in (-1, 1):
            tone = studio.sine(root * harmonic + side * studio.rng.uniform(0.03, 0.25), time)
            studio.add(level * tone * (0.3 + studio.drift(13)), pan=0.7 * side)
    for start in studio.moments(14, 26):
        pitch, gap = studio.pitch(studio.rng.choice([10, 12, 13, 15])), studio.rng.uniform(0.9, 1.7)
        for echo in range(7):
            studio.strike(pitch, start + echo * gap, 0.09 * 0.68**echo, 0.6, {1: 1, 2: 0.08})
    studio.reverberate(9, wet=0.45)


def solar_wind(studio: Studio) -> None:
    """Gusts of dark noise that set a harp of narrow resonances singing."""
    gust = studio.drift(11)
    for rank, centre in enumerate((130, 240, 430, 760)):
        level = 0.3 * 0.62**rank * (0.15 + gust) ** (1 + 0.6 * rank)
        for side in (-1, 1):
            studio.add(level * studio.noise(centre, 0.4), pan=side * studio.drift(9))
    for degree in (-5, 0, 3, 5, 6, 7, 8, 9, 10, 11, 13, 15):
        pitch = studio.pitch(degree)
        level = (0.25 + gust) * (0.4 * (degree <= 3) + studio.drift(15) ** 3) * min(1, 330 / pitch)
        studio.add(level * studio.noise(pitch, 0.7 / pitch), pan=1.6 * studio.drift(20) - 0.8)
    studio.reverberate(8, wet=0.4)


def far_bells(studio: Studio) -> None:
    """Bells across a valley, in short falling phrases, over a hum."""
    for start in range(0, SECONDS - 60, 30):
        for degree in (-5, 0, studio.rng.choice([1, 3, 4])):
            studio.swell(studio.pitch(degree), start, 90, {1: 0.13, 2: 0.07, 3: 0.025}, beat=0.2)
    bell = {0.5: 0.35, 1: 1, 2: 0.4, 3.01: 0.14, 4.16: 0.07, 5.43: 0.025}
    for start in studio.moments(9, 17):
        degree = studio.rng.integers(6, 13)
        for _ in range(studio.rng.integers(1, 5)):
            studio.strike(studio.pitch(degree), start, studio.rng.uniform(0.14, 0.3), 4.0, bell)
            degree -= studio.rng.integers(1, 3)
            start += studio.rng.uniform(1.6, 3.6)
    studio.reverberate(14, wet=0.62)


def the_long_orbit(studio: Studio) -> None:
    """Wordless voices, each circling with a period of its own, so that their chords never recur."""
    for start in (0, 66, 132):
        studio.swell(studio.pitch(-5), start, 130, {1: 0.3, 2: 0.25, 3: 0.12, 4: 0.1}, beat=0.12)
    for degree, period in ((0, 31), (3, 37), (4, 53), (5, 41), (6, 29), (7, 59), (8, 43), (11, 67)):
        pitch = studio.pitch(degree)
        for start in np.arange(studio.rng.uniform(0, 0.8 * period) * bool(degree), SECONDS - 25, period):
            time = studio.time[: int(studio.rng.uniform(17, 25) * RATE)]
            vowel = 380 + 380 * studio.drift(8, time)
            for pan in (-0.7, 0.0, 0.7):
                phase = 2 * np.pi * pitch * np.cumsum(1 + 0.006 * (studio.drift(0.8, time) - 0.5)) / RATE
                voice = sum(
                    np.sin(n * phase) / n**1.3 * (0.15 + np.exp(-(((n * pitch - vowel) / 230) ** 2)))
                    for n in range(1, int(2800 / pitch) + 1)
                )
                studio.add(0.5 * voice * np.sin(np.pi * time / time[-1]) ** 2, start, pan)
    studio.reverberate(13, wet=0.65)


def slow_pulsar(studio: Studio) -> None:
    """A soft drum at forty beats a minute. A dark chord breathes between its beats, and a few notes answer them."""
    beat = 1.5
    chords = [(0, 3, 6), (-1, 2, 6), (-2, 1, 5), (0, 4, 7), (-3, 3, 6), (-1, 4, 8), (-2, 3, 7), (0, 3, 6)]
    for index, chord in enumerate(chords):
        for degree in chord:
            pitch = studio.pitch(degree)
            # The bass is left to the drum.
            partials = {n: 0.42 * n**-1.4 * min(1, n * pitch / 330) ** 2 for n in range(1, int(2800 / pitch))}
            studio.swell(pitch, index * 28, 62, partials, beat=0.25)
    studio.bus *= 0.3 + 0.7 * np.sin(np.pi * (studio.time % beat / beat) ** 1.5) ** 2
    for start in studio.moments(11, 20):
        start, degree = (start // beat + 0.5) * beat, studio.rng.integers(9, 15)
        for echo in range(studio.rng.integers(3, 7)):
            pitch = studio.pitch(degree - 2 * (echo % 2))
            studio.strike(pitch, start + echo * beat, 0.13 * 0.8**echo, 0.7, {1: 1, 2: 0.3, 3: 0.22, 5: 0.05})
    studio.reverberate(6, wet=0.3)
    # The drum stays dry, or it would lose its edge. Its overtones are what a small speaker plays of it.
    time, force = studio.time[: int(beat * RATE)], 0.55 + 0.45 * studio.drift(30)
    phase = 2 * np.pi * studio.pitch(-5) * (time + 0.02 * (1 - np.exp(-time / 0.05)))
    skin = sum(np.sin(n * phase) * np.exp(-time * n**0.6 / 0.3) * n**-1.1 for n in range(1, 7))
    drum = skin * (1 - np.exp(-time / 0.009)) ** 2 * (1 - time / beat)
    for count, start in enumerate(np.arange(0, SECONDS, beat)):
        studio.add(0.75 * force[int(start * RATE)] * (0.8 if count % 2 else 1) * drum, start)


def ice_rings(studio: Studio) -> None:
    """Swarms of tiny glass notes that climb, thicken and thin out, with clear sky between them."""
    for start in range(0, SECONDS - 60, 40):
        for degree in (-5, studio.rng.choice([-3, -2, 1, 2])):
            studio.swell(studio.pitch(degree), start, 100, {1: 0.1, 2: 0.045, 3: 0.02}, beat=0.15)
    for start in (10, *studio.moments(11, 19)):
        length, lowest, climb = studio.rng.uniform(14, 24), studio.rng.integers(2, 8), studio.rng.uniform(4, 9)
        for share in studio.rng.beta(2.2, 2.6, studio.rng.integers(35, 130)):
            pitch = studio.pitch(int(lowest + climb * share + studio.rng.integers(0, 5)))
            level = 0.1 * studio.rng.uniform(0.45, 1) ** 2 * min(1, (600 / pitch) ** 0.6)
            studio.strike(pitch, start + share * length, level, 0.32, {1: 1, 2: 0.12, 3: 0.04}, attack=0.005)
    studio.reverberate(7, wet=0.4)


def redshift(studio: Studio) -> None:
    """Bowed fifths that sink for ever, as new ones fade in above them. They rest on each note of the scale."""
    time, key = studio.time, studio.key
    arrivals = np.cumsum(studio.rng.uniform(13, 21, SECONDS // 13)) - 13
    rests = np.column_stack((arrivals, arrivals + studio.rng.uniform(2, 5, len(arrivals)))).ravel()
    notes = np.repeat([key.note(-step) - key.root for step in range(len(arrivals))], 2)
    octaves = PchipInterpolator(rests, notes / 12, extrapolate=False)(time.clip(rests[0], rests[-1]))
    centre = 340 * 2 ** (0.9 * studio.drift(24) - 0.45)
    for octave in range(9):
        for ratio, share in ((1, 1.0), (1.5, 0.55)):
            pitch = studio.pitch(0) * ratio * 2 ** (octaves + octave)
            level = share * np.exp(-0.5 * (np.log2(pitch / centre) / 1.15) ** 2) * (1 - pitch / 4000).clip(0)
            for side in (-1, 1):
                bowed = pitch + 0.004 * pitch**0.8 * (studio.drift(2.5) - 0.5 + 0.4 * side)
                tone = np.sin(2 * np.pi * np.cumsum(bowed) / RATE)
                studio.add(level * tone * (0.25 + studio.drift(9)), pan=0.65 * side * studio.drift(14))
    studio.reverberate(7, wet=0.4)


PIECES: dict[str, Callable[[Studio], None]] = {
    piece.__name__.replace("_", "-"): piece
    for piece in (first_light, carrier_wave, solar_wind, far_bells, the_long_orbit, slow_pulsar, ice_rings, redshift)
}


def record(name: str) -> None:
    studio = Studio(KEYS[name], seed=list(PIECES).index(name))
    PIECES[name](studio)
    path = Path(__file__).with_name(f"{name}.mp3")
    with soundfile.SoundFile(path, "w", RATE, 2, bitrate_mode="CONSTANT", compression_level=BITRATE_96K) as file:
        file.title, file.artist, file.album = name.replace("-", " ").title(), "Galaxies", "Galaxies"
        for block in np.array_split(studio.mastered().T, SECONDS):
            file.write(block)


if __name__ == "__main__":
    for name in sys.argv[1:] or PIECES:
        record(name)
