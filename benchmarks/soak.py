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

from galaxies.cli.show import build_parser
from galaxies.cli.staging import plan_from
from galaxies.clock import seconds, ticks
from galaxies.patterns.catalogue import CATALOGUE
from galaxies.show.show import UNDO_DEPTH
from galaxies.store.store import Store
from galaxies.ui import keys
from galaxies.views.window.keeper import Keeper
from galaxies.views.window.loop import Loop
from galaxies.views.window.options import WindowOptions
from galaxies.views.window.screen import open_screen

_KEYS = [*"abcdefghiklmnoprstvwxz0123456789-=/ ", "up", "down", "left", "right", "f1", "f11", "backspace", "page down"]
_KEYS += ["return", "escape"] * 4
_SIZES = ((480, 270), (1920, 1080), (333, 777), (1280, 720), (1001, 243), (7, 5))
_BAD_TEXTS = ("", "hello", "x = 1, y = 1, rule = B2/S\no!", "99999o!", "\x1b[2J\x00\u0301", "#Life 1.06\n1 two")
_SAMPLES = 20


class Monkey:
    def __init__(self, loop: Loop, folder: Path, seed: int) -> None:
        self._loop, self._rng = loop, np.random.default_rng(seed)
        self._texts = [entry.rle for entry in CATALOGUE] + list(_BAD_TEXTS)
        self._files = [folder, folder / "missing.rle"]
        for index, text in enumerate(self._texts):
            self._files.append(folder / f"{index}.rle")
            self._files[-1].write_text(text, encoding="utf-8")

    def act(self) -> None:
        rng, chance = self._rng, self._rng.random()
        position = tuple(rng.integers(-20, np.array(self._loop.bench.camera.size) + 20).tolist())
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
        window = self._loop.screen.window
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
    plan = plan_from(build_parser().parse_args(["--rng", str(seed), "--chimes"]))
    options = WindowOptions("windowed", size)
    loop = Loop(open_screen(options), plan, options, Keeper(Store(), {}, {}))
    show, monkey = loop.bench.show, Monkey(loop, folder, seed)
    process, readings = psutil.Process(), []

    def beat(elapsed: float) -> None:
        now = seconds(show.now)
        loop.listen(now)
        loop.draw()
        loop.advance(elapsed, now)
        readings.append(process.memory_info().rss / 1e6)

    def sample(phase: str) -> Sample:
        taken = Sample(phase, readings[-1], float(np.mean(readings)))
        readings.clear()
        return taken

    def come_to_rest() -> None:
        """Memory follows the window's size and what is open, so it is compared in one state."""
        beat(1)
        for key in ["escape"] * 5 + ["z"] * UNDO_DEPTH:
            keys.press(loop.bench, key)
        show.picture.look, show.picture.flame = "nebula", False
        for window_size in ((64, 64), size):
            monkey.resize(window_size)
            loop.bench.camera.show_all()
            beat(2)
        rested = show.now + ticks(10)
        while show.now < rested:
            beat(1)

    try:
        for count in range(1, _SAMPLES + 1):
            while show.now < ticks(3600 * hours * count / _SAMPLES) or not readings:
                beat(2)
            yield sample("autopilot")
        for _ in range(_SAMPLES):
            for count in range(inputs // _SAMPLES):
                monkey.act()
                if count % 3 == 0:
                    beat(1 / 30)
            come_to_rest()
            yield sample("input")
    finally:
        loop.close()
        pygame.quit()


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=float, default=12)
    parser.add_argument("--inputs", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with TemporaryDirectory() as home, Path(os.devnull).open("w") as sink, redirect_stderr(sink):
        for name in [name for name in os.environ if name.startswith("XDG_")]:
            del os.environ[name]
        os.environ.update(HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        samples = list(soak(Path(home), (1920, 1080), arguments.hours, arguments.inputs, arguments.seed))
    is_flat = True
    for phase in ("autopilot", "input"):
        # The first quarter of each phase warms it up. The second is held against the last.
        quarters = np.split(np.array([sample[1:] for sample in samples if sample.phase == phase]), 4)
        early, late = quarters[1].mean(axis=0), quarters[3].mean(axis=0)
        for name, before, after in zip(("at rest", "in use"), early, late, strict=True):
            print(f"{phase}, {name}: from {before:.0f} to {after:.0f} MB, {after / before - 1:+.1%}")
        is_flat &= late[0] < 1.05 * early[0]
    return is_flat


if __name__ == "__main__":
    sys.exit(not main())
