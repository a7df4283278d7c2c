"""`python -m benchmarks.soak`: 12 simulated hours of autopilot, then 100,000 random inputs, in the window's own loop.

It fails on any exception, or if memory at rest grows by 5% once it has warmed up.
"""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import redirect_stderr
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import psutil
import pygame

from galaxies.clock import seconds, ticks
from galaxies.folders import bundled
from galaxies.light.looks import LOOKS, NEBULA
from galaxies.patterns.catalogue import CATALOGUE
from galaxies.show.history import UNDO_DEPTH
from galaxies.show.timeline import KEPT_TURNS
from galaxies.sound.finding import Music
from galaxies.store import values
from galaxies.store.autosaver import Remembering
from galaxies.store.store import Store
from galaxies.ui import keys
from galaxies.views.plan import Plan
from galaxies.views.window.application import Application
from galaxies.views.window.canvas import Canvas
from galaxies.views.window.opening import open_window
from galaxies.views.window.options import WindowOptions
from galaxies.views.window.own_window import OwnWindow

_KEYS = [
    *"abcdefghijklmnopqrstuvwxyz0123456789-=/[] ",
    "home",
    "delete",
    "up",
    "down",
    "left",
    "right",
    "f1",
    "f11",
    "backspace",
    "page down",
]
_KEYS += ["return", "escape"] * 4
_SIZES = ((480, 270), (1920, 1080), (333, 777), (1280, 720), (1001, 243), (7, 5))
_BAD_TEXTS = ("", "hello", "x = 1, y = 1, rule = B2/S\no!", "99999o!", "\x1b[2J\x00\u0301", "#Life 1.06\n1 two")
_BUNDLED = (("backgrounds", "*.jpg"), ("music", "*.mp3"))
_SAMPLES = 20


class Monkey:
    def __init__(self, window: OwnWindow, folder: Path, seed: int) -> None:
        self._window, self._rng = window, np.random.default_rng(seed)
        self._texts = [entry.rle for entry in CATALOGUE] + list(_BAD_TEXTS)
        self._files = [folder, folder / "missing.rle"]
        for index, text in enumerate(self._texts):
            self._files.append(folder / f"{index}.rle")
            self._files[-1].write_text(text, encoding="utf-8")

    def act(self) -> None:
        rng, chance = self._rng, self._rng.random()
        position = tuple(rng.integers(-20, np.array(self._window.surface().size) + 20).tolist())
        if chance < 0.55:
            self._press(self._any(_KEYS))
        elif chance < 0.72:
            self._post(pygame.MOUSEMOTION, pos=position, buttons=tuple(rng.random(3) < 0.4))
        elif chance < 0.88:
            self._post(
                self._any((pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)), pos=position, button=self._any((1, 1, 2, 3))
            )
        elif chance < 0.94:
            self._post(pygame.MOUSEWHEEL, y=self._any((-3, -1, 1, 3)))
        elif chance < 0.965:
            self._post(pygame.DROPFILE, file=str(self._any(self._files)))
        elif chance < 0.99:
            self._post(pygame.DROPTEXT, text=self._any(self._texts))
        else:
            self.resize(self._any(_SIZES))

    def resize(self, size: tuple[int, int]) -> None:
        window = self._window.window
        window.set_windowed()
        window.minimum_size, window.size = (1, 1), size

    def _press(self, name: str) -> None:
        mod = self._any((0, 0, 0, 0, pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL))
        key, text = (ord(name), name) if len(name) == 1 else (pygame.key.key_code(name), "")
        self._post(pygame.KEYDOWN, key=key, mod=mod, unicode=text, scancode=0)
        # No slash is typed into the save prompt, so that nothing is saved outside the scratch home.
        self._post(pygame.TEXTINPUT, text=text.replace("/", "é"))
        self._post(pygame.KEYUP, key=key, mod=mod, scancode=0)

    def _post(self, kind: int, **fields: object) -> None:
        pygame.event.post(pygame.Event(kind, fields))

    def _any(self, choices):
        return choices[self._rng.integers(len(choices))]


class Sample(NamedTuple):
    phase: str
    at_rest: float  # MB, with no tool open and the window at its first size.
    in_use: float  # MB, the mean over all frames since the last sample.


def soak(folder: Path, size: tuple[int, int], hours: float, inputs: int, seed: int) -> Iterator[Sample]:
    gallery, tracks = (tuple(sorted(bundled(name).glob(kind))) for name, kind in _BUNDLED)
    plan = Plan(
        seed=seed, gallery=gallery, drifting_background=True, chimes=True, music=Music(tracks), lists_drawings=True
    )
    options = WindowOptions("windowed", size)
    with (
        open_window(options) as window,
        Canvas(window, "software") as canvas,
        Application(window, canvas, plan, options, Remembering(Store(), {}, {})) as application,
    ):
        yield from _samples(application, Monkey(window, folder, seed), hours, inputs)


def _samples(application: Application, monkey: Monkey, hours: float, inputs: int) -> Iterator[Sample]:
    bench, clock, size = application.bench, application.show.clock, application.show.camera.size
    process, readings = psutil.Process(), []

    def beat(elapsed: float) -> None:
        application.beat(seconds(clock.now), elapsed)
        readings.append(process.memory_info().rss / 1e6)

    def sample(phase: str) -> Sample:
        taken = Sample(phase, readings[-1], float(np.mean(readings)))
        readings.clear()
        return taken

    def come_to_rest() -> None:
        """Memory follows the window's size and what is open, so it is compared in one state."""
        beat(1)
        for key in ["escape"] * 5 + ["-"] + ["z"] * UNDO_DEPTH:
            keys.press(bench, key)
        # The past is kept as undo is, and is likewise filled with emptiness.
        bench.picture.look, bench.picture.flame = LOOKS["classic"], False
        application.show.camera.resize((64, 64))
        for key in ["z"] + ["n"] * (KEPT_TURNS * 7 // 5) + ["space"]:
            keys.press(bench, key)
        bench.picture.look = NEBULA
        for window_size in ((64, 64), size):
            monkey.resize(window_size)
            bench.turn_wheel(-99)
            beat(2)
        rested = clock.now + ticks(10)
        while clock.now < rested:
            pygame.mixer.stop()  # The device runs in real time, so chimes would still be ringing, at 1.6 MB each.
            beat(1)

    for count in range(1, _SAMPLES + 1):
        while clock.now < ticks(3600 * hours * count / _SAMPLES) or not readings:
            beat(2)
        yield sample("autopilot")
    for _ in range(_SAMPLES):
        for count in range(inputs // _SAMPLES):
            monkey.act()
            if count % 3 == 0:
                beat(1 / 30)
        come_to_rest()
        yield sample("input")


def growth(samples: list[Sample], phase: str) -> tuple[Sample, Sample]:
    """The first quarter of a phase warms it up. This gives the means of the second and of the last."""
    quarters = np.split(np.array([sample[1:] for sample in samples if sample.phase == phase]), 4)
    return Sample(phase, *quarters[1].mean(axis=0)), Sample(phase, *quarters[3].mean(axis=0))


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=float, default=12)
    parser.add_argument("--inputs", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=values.size, default=(1920, 1080))
    arguments = parser.parse_args()
    with TemporaryDirectory() as home, Path(os.devnull).open("w") as sink, redirect_stderr(sink):
        for name in [name for name in os.environ if name.startswith("XDG_")]:
            del os.environ[name]
        os.environ.update(HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        samples = list(soak(Path(home), arguments.size, arguments.hours, arguments.inputs, arguments.seed))
    is_flat = True
    for phase in ("autopilot", "input"):
        early, late = growth(samples, phase)
        for name, before, after in zip(("at rest", "in use"), early[1:], late[1:], strict=True):
            print(f"{phase}, {name}: from {before:.0f} to {after:.0f} MB, {after / before - 1:+.1%}")
        # Under random input the memory in use follows the window's size, so only that at rest can be judged.
        is_flat &= late.at_rest < 1.05 * early.at_rest and (phase == "input" or late.in_use < 1.05 * early.in_use)
    return is_flat


if __name__ == "__main__":
    sys.exit(not main())
