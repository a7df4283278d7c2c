"""`python -m benchmarks.soak`: 48 simulated hours of autopilot, then 100,000 random inputs, in the window's own loop.

It fails on any exception, if memory or the number of OpenGL objects grows once it has warmed up, or if the inputs
have missed a key or a tool.
"""

import argparse
import ctypes
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, redirect_stderr
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import psutil
import pygame

from benchmarks.monkey import Monkey
from galaxies.clock import seconds, ticks
from galaxies.settings import values
from galaxies.settings.table import Settings
from galaxies.show.history import UNDO_DEPTH
from galaxies.show.timeline import KEPT_STEPS
from galaxies.storage.autosaver import SaveOptions
from galaxies.storage.store import Store
from galaxies.system.libraries import release_free_memory
from galaxies.ui import keys
from galaxies.ui.tools.stack import Tool
from galaxies.views.plan import plan_from
from galaxies.views.window.application import Application
from galaxies.views.window.own_window import OwnWindow, open_window
from galaxies.views.window.renderer import WindowRenderer
from galaxies.views.window.window import Placement
from tests.support.desktop import virtual_desktop

_LONG_BEATS, _SHORT_BEATS, _FRAME = 30, 12, 1 / 60  # On autopilot they take turns.
_SAMPLES = 20  # In each phase.
_INPUTS_A_FRAME = 3
_SHAPES = ((1, 1), (0.25, 0.25), (0.2, 1), (1, 0.3), (0.004, 0.005))  # Shares of the first size, taken in turn.
_MOST_GROWTH = {"memory at rest": 0.05, "memory in use": 0.1, "OpenGL objects": 0.1}
_GL_KINDS = ("Texture", "Buffer", "Framebuffer", "Renderbuffer", "VertexArray", "Program")


class Sample(NamedTuple):
    """In the order of `_MOST_GROWTH`."""

    at_rest: float  # MB, with no tool open and the window at its first size.
    in_use: float  # MB, the mean over all frames since the last sample.
    gl_objects: float


class Soak:
    def __init__(self, application: Application, window: OwnWindow, monkey: Monkey) -> None:
        self.tools_opened: set[type[Tool]] = set()
        self._application, self._window, self._monkey = application, window, monkey
        self._session, self._clock, self._size = application.session, application.show.clock, window.size
        self._process, self._readings = psutil.Process(), list[float]()

    def on_autopilot(self, hours: float) -> Iterator[Sample]:
        for count in range(1, _SAMPLES + 1):
            while self._clock.now < ticks(3600 * hours * count / _SAMPLES) or not self._readings:
                for _ in range(_LONG_BEATS):
                    self._tick(2)
                for _ in range(_SHORT_BEATS):
                    self._tick(_FRAME)
            yield self._sample(in_use=float(np.mean(self._readings)))

    def under_input(self, inputs: int) -> Iterator[Sample]:
        """Memory follows the window's size, so each sample spends as long in each size."""
        for _ in range(_SAMPLES):
            for across, down in _SHAPES:
                self._resize((max(1, round(across * self._size[0])), max(1, round(down * self._size[1]))))
                for count in range(inputs // _SAMPLES // len(_SHAPES)):
                    self._monkey.act(self._window.size)
                    if count % _INPUTS_A_FRAME == 0:
                        self._tick(1 / 30)
            in_use = float(np.mean(self._readings))
            self._come_to_rest()
            yield self._sample(in_use)

    def _tick(self, elapsed: float) -> None:
        self._application.is_running = True  # Esc must not end it.
        self._application.handle_events(now := seconds(self._clock.now))
        self._application.draw()
        self._application.advance(elapsed, now)
        self._readings.append(self._process.memory_info().rss / 1e6)
        self.tools_opened.update(map(type, self._session.tools.from_the_top()))

    def _sample(self, in_use: float) -> Sample:
        at_rest, self._readings = self._readings[-1], []
        return Sample(at_rest, in_use, _gl_objects() if self._application.has_opengl else 0)

    def _resize(self, size: tuple[int, int]) -> None:
        window = self._window.window
        window.set_windowed()
        window.minimum_size, window.size = (1, 1), size

    def _come_to_rest(self) -> None:
        """Memory follows the window's size and what is open, so it is compared in one state."""
        session = self._session
        self._tick(1)
        while session.tools.close_topmost():
            pass
        session.sleep.length = None  # If the menu has set it, it would stop the clock for good.
        # Undo and the past are filled with emptiness.
        session.settings.change(look="classic", flame=False)
        session.show.camera.resize((64, 64))
        for key in ["-"] + ["z"] * UNDO_DEPTH + ["n"] * (KEPT_STEPS * 7 // 5) + ["space"]:
            keys.press(session, key)
        session.settings.change(look="nebula")
        for size in ((64, 64), self._size):
            self._resize(size)
            session.turn_wheel(-99)
            self._tick(2)
        rested = self._clock.now + ticks(20)
        while self._clock.now < rested:
            self._tick(1)
        pygame.mixer.stop()  # The device runs in real time, so chimes would still be ringing, at 1.6 MB each.
        gc.collect()  # Up to 8 MB may be waiting for Python's next full collection.
        release_free_memory()  # The window does so only now and then.
        self._tick(0)


def _gl_objects() -> int:
    """As the driver counts them. Names are handed out in order, so a long run of unused ones is the end."""
    library, total = ctypes.CDLL("libGL.so.1"), 0
    newest = ctypes.c_uint()
    library.glGenTextures(1, ctypes.byref(newest))
    library.glDeleteTextures(1, ctypes.byref(newest))
    for kind in _GL_KINDS:
        exists = getattr(library, f"glIs{kind}")
        exists.restype = ctypes.c_ubyte
        total += sum(map(exists, range(1, newest.value + 10_000)))
    return total


def is_flat(phase: str, samples: list[Sample]) -> bool:
    """The first quarter warms it up. The second is compared with the last."""
    _, early, _, late = (quarter.mean(axis=0) for quarter in np.split(np.array(samples), 4))
    verdict = True
    for (name, most), before, after in zip(_MOST_GROWTH.items(), early, late, strict=True):
        if before:
            print(f"{phase}, {name}: from {before:.0f} to {after:.0f}, {after / before - 1:+.1%}", flush=True)
            verdict &= after < (1 + most) * before
    return verdict


def _has_tried_everything(soak: Soak, monkey: Monkey) -> bool:
    tools, kinds = set(), [Tool]
    while kinds:
        kind = kinds.pop()
        kinds += kind.__subclasses__()
        if not kind.__subclasses__():
            tools.add(kind)
    missed = sorted(keys.BINDINGS.keys() - monkey.keys_pressed) + [kind.__name__ for kind in tools - soak.tools_opened]
    print(f"Of {len(keys.BINDINGS)} keys and {len(tools)} tools, it missed: {', '.join(missed) or 'none'}")
    return not missed


def _isolate(stack: ExitStack, painter: str, size: tuple[int, int]) -> Path:
    """Gives a scratch home."""
    home = stack.enter_context(TemporaryDirectory())
    for name in [name for name in os.environ if name.startswith("XDG_")]:
        del os.environ[name]
    os.environ.update(HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    if painter == "gl":
        os.environ.update(stack.enter_context(virtual_desktop(*size)).environment)
    return Path(home)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=float, default=48)
    parser.add_argument("--inputs", type=int, default=100_000)
    parser.add_argument("--painter", choices=("software", "gl"), default="software")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=values.size, default=(1920, 1080))
    arguments = parser.parse_args()
    plan = replace(plan_from(Settings(rng=arguments.seed, chimes=True, eco="off")), lists_drawings=True)
    options = Placement("windowed", arguments.size)
    with Path(os.devnull).open("w") as sink, redirect_stderr(sink), ExitStack() as stack:
        monkey = Monkey(_isolate(stack, arguments.painter, arguments.size), arguments.seed)
        window = stack.enter_context(open_window(options))
        renderer = stack.enter_context(WindowRenderer(window, arguments.painter))
        application = stack.enter_context(Application(window, renderer, plan, options, SaveOptions(Store(), {}, {})))
        soak = Soak(application, window, monkey)
        verdicts = [is_flat("autopilot", list(soak.on_autopilot(arguments.hours)))]
        before = renderer.pictures
        verdicts.append(is_flat("input", list(soak.under_input(arguments.inputs))))
        print(f"It painted {before:,} pictures on autopilot, and {renderer.pictures - before:,} under input")
        return all((*verdicts, _has_tried_everything(soak, monkey)))


if __name__ == "__main__":
    sys.exit(not main())
