"""`python -m benchmarks.soak`: a simulated week of autopilot, then 50,000 random inputs, in the window's own loop.

It fails on any exception, on a breach of the flash limit, if memory or the number of OpenGL objects grows once it has
warmed up, or if it has missed a scene, a shot, a source of sound, a key or a tool.
"""

import argparse
import ctypes
import gc
import math
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, redirect_stderr
from dataclasses import replace
from functools import _lru_cache_wrapper
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import psutil
import pygame

from benchmarks.monkey import Monkey
from galaxies.clock import DEFAULT_SPEED, seconds, ticks
from galaxies.light.frame import Frame
from galaxies.paint.decals import Decal
from galaxies.scenes.built_in import SCENES
from galaxies.settings import values
from galaxies.settings.table import SHOT_KINDS, Settings
from galaxies.show.history import UNDO_DEPTH
from galaxies.show.timeline import KEPT_STEPS
from galaxies.sound.player import SOURCE_NAMES
from galaxies.storage.autosaver import SaveOptions
from galaxies.storage.store import Store
from galaxies.system.libraries import release_free_memory
from galaxies.ui import keys
from galaxies.ui.tools.stack import Tool
from galaxies.views.plan import plan_from
from galaxies.views.window.application import Application
from galaxies.views.window.open_window import open_window
from galaxies.views.window.own_window import OwnWindow
from galaxies.views.window.renderer import WindowRenderer
from galaxies.views.window.window import Placement
from tests.support.desktop import virtual_desktop
from tests.support.flashes import mashing, most_swings_in_a_second
from tests.support.pulse import sound_server

# Between visits the life is slow and pictures are few, or a week would take most of a day.
_SLOW_SPEED, _SLOW_FRAME = 0.5, 60  # Generations a second, and seconds.
_BETWEEN_VISITS, _VISIT = 2400, 2  # Seconds.
_FPS, _MOST_SWINGS = 30, 3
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


class MeasuringRenderer(WindowRenderer):
    """A renderer that notes the mean brightness of each frame, as a share of full scale, while it has `levels`."""

    levels: list[float] | None = None

    def show(self, frame: Frame, decals: Sequence[Decal]) -> bool:
        was_painted = super().show(frame, decals)
        if self.levels is not None:
            picture = self.screenshot(frame) if self.painter_name == "gl" else self._window.surface()
            self.levels.append(np.dot(pygame.transform.average_color(picture)[:3], (0.2126, 0.7152, 0.0722)) / 255)
        return was_painted


class Soak:
    def __init__(
        self, application: Application, window: OwnWindow, renderer: MeasuringRenderer, monkey: Monkey
    ) -> None:
        self.seen: set[object] = set()  # Scenes, shots, sources of sound and kinds of tool.
        self.most_swings = 0
        self._application, self._window, self._renderer, self._monkey = application, window, renderer, monkey
        self._session, self._clock, self._size = application.session, application.show.clock, window.size
        self._process, self._readings = psutil.Process(), list[float]()

    def on_autopilot(self, hours: float) -> Iterator[Sample]:
        """After each visit there is a new scene, another kind of shot and another source of sound."""
        fewest = math.ceil(4 * len(SCENES) / _SAMPLES)  # Memory follows the scene, so each quarter needs a round.
        visits = max(fewest, round(3600 * hours / _BETWEEN_VISITS / _SAMPLES))
        shots, sources, began = cycle((None, *SHOT_KINDS)), cycle(SOURCE_NAMES), self._clock.now
        for count in range(1, _SAMPLES * visits + 1):
            self._session.settings.change(look="nebula", flame=False)
            self._session.show.camera.choose_kind(next(shots))
            self._session.sound.source = next(sources)
            keys.press(self._session, "j")
            self._clock.speed = _SLOW_SPEED
            while (left := seconds(began - self._clock.now) + 3600 * hours * count / _SAMPLES / visits) > 1:
                self._tick(min(left, _SLOW_FRAME))
            self._visit()
            if count % visits == 0:
                yield self._sample()

    def _visit(self) -> None:
        """Watch every frame at the usual speed, while someone does their worst to make the screen flash."""
        self._clock.speed, self._renderer.levels = DEFAULT_SPEED, []
        presses = mashing(0, _VISIT, self._monkey.rng)
        for frame in range(_VISIT * _FPS):
            while presses and presses[0].time <= ticks(frame / _FPS):
                keys.press(self._session, presses.pop(0).key)
            self._tick(1 / _FPS)
        self.most_swings = max(self.most_swings, most_swings_in_a_second(self._renderer.levels))
        self._renderer.levels = None

    def under_input(self, inputs: int) -> Iterator[Sample]:
        """Memory follows what is done, so each sample tries every size, and the second half replays the first."""
        start = self._monkey.rng.bit_generator.state
        for sample in range(_SAMPLES):
            if sample == _SAMPLES // 2:
                self._monkey.rng.bit_generator.state = start
            for across, down in _SHAPES:
                self._resize((max(1, round(across * self._size[0])), max(1, round(down * self._size[1]))))
                for count in range(inputs // _SAMPLES // len(_SHAPES)):
                    self._monkey.act(self._window.size)
                    if count % _INPUTS_A_FRAME == 0:
                        self._tick(1 / _FPS)
            yield self._sample()

    def _tick(self, elapsed: float) -> None:
        self._application.is_running = True  # Esc must not end it.
        self._application.handle_events(now := seconds(self._clock.now))
        self._application.draw()
        self._application.advance(elapsed, now)
        self._readings.append(self._process.memory_info().rss / 1e6)
        show, sound = self._session.show, self._session.sound
        self.seen.update(
            map(type, self._session.tools.from_the_top()), (show.autopilot.scene, show.camera.move.shot.kind)
        )
        self.seen.add("listening" if sound.listening else sound.playing and sound.source)

    def _sample(self) -> Sample:
        in_use = float(np.mean(self._readings))
        self._come_to_rest()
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
        session.sound.source = "playlist"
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
        _empty_bounded_caches()
        gc.collect()  # Up to 8 MB may be waiting for Python's next full collection.
        release_free_memory()  # The window does so only now and then.
        self._tick(0)


def _empty_bounded_caches() -> None:
    """Empty each `lru_cache` that has a limit. They vary by 25 MB with the last zoom, which would hide a leak."""
    for one in gc.get_objects():
        if isinstance(one, _lru_cache_wrapper) and one.cache_info().maxsize is not None:
            one.cache_clear()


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
    """The first quarter warms it up. The medians of the second and the last are compared."""
    _, early, _, late = (np.median(quarter, axis=0) for quarter in np.split(np.array(samples), 4))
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
    groups = {"scenes": SCENES, "shots": SHOT_KINDS, "sources": SOURCE_NAMES, "keys": keys.BINDINGS, "tools": tools}
    missed = [str(one) for group in groups.values() for one in group if one not in soak.seen | monkey.keys_pressed]
    counts = ", ".join(f"{len(group)} {name}" for name, group in groups.items())
    print(f"Of {counts}, it missed: {', '.join(missed) or 'none'}")
    return not missed


def _isolate(stack: ExitStack, painter: str, size: tuple[int, int]) -> Path:
    """Give the show a private sound server to listen to, and return its scratch home."""
    home = stack.enter_context(TemporaryDirectory())
    for name in [name for name in os.environ if name.startswith("XDG_")]:
        del os.environ[name]
    os.environ.update(stack.enter_context(sound_server()).variables)
    os.environ.update(HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    if painter == "gl":
        os.environ.update(stack.enter_context(virtual_desktop(*size)).environment)
    return Path(home)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=float, default=7 * 24)
    parser.add_argument("--inputs", type=int, default=50_000)
    parser.add_argument("--painter", choices=("software", "gl"), default="software")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=values.size, default=(192, 108))
    arguments = parser.parse_args()
    plan = replace(
        plan_from(Settings(rng=arguments.seed, chimes=True, eco="off", scene_time=_BETWEEN_VISITS / 2)),
        lists_drawings=True,
    )
    options = Placement("windowed", arguments.size)
    with Path(os.devnull).open("w") as sink, redirect_stderr(sink), ExitStack() as stack:
        monkey = Monkey(_isolate(stack, arguments.painter, arguments.size), arguments.seed)
        window = stack.enter_context(open_window(options))
        renderer = stack.enter_context(MeasuringRenderer(window, arguments.painter))
        application = stack.enter_context(Application(window, renderer, plan, options, SaveOptions(Store(), {}, {})))
        soak = Soak(application, window, renderer, monkey)
        verdicts = [is_flat("autopilot", list(soak.on_autopilot(arguments.hours)))]
        print(f"Most swings of 10% in one second: {soak.most_swings}", flush=True)
        before = renderer.pictures
        verdicts.append(is_flat("input", list(soak.under_input(arguments.inputs))))
        print(f"It painted {before:,} pictures on autopilot, and {renderer.pictures - before:,} under input")
        return all((*verdicts, soak.most_swings <= _MOST_SWINGS, _has_tried_everything(soak, monkey)))


if __name__ == "__main__":
    sys.exit(not main())
