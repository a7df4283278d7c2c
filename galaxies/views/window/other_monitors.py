"""`--display all`, as the first monitor sees it. Each other one has a process, since OpenGL allows only one window.

first monitor ──── its plan, then sent keys, on stdin ────▶ follower
              ◀─── keys and heartbeats, on stdout ──────────

Either learns that the other has ended, however it did, when that pipe breaks.
"""

import os
import pickle
import threading
from contextlib import AbstractContextManager, suppress
from dataclasses import replace

import pygame

from galaxies.errors import GalaxiesError
from galaxies.scenes.own import SceneFunction
from galaxies.settings.table import Settings
from galaxies.sound.finding import NO_MUSIC
from galaxies.system.monitors import monitors
from galaxies.system.other_process import start_module
from galaxies.views.plan import Plan
from galaxies.views.window.window import Placement, Window

_BETWEEN_COUNTS = 1.0  # Seconds.
_FOR_THE_FIRST_ALONE = ("up", "down", "c", "C", "s", "S", "w", "W", "f11", "escape")
_TIMEOUT = 2.0  # Seconds to wait for a follower's thread to end.


class OtherMonitors(AbstractContextManager["OtherMonitors"]):
    """The handler that keeps a follower on each further monitor. If one fails, leaving its `with` block raises that."""

    def __init__(self, plan: Plan, placement: Placement, window: Window) -> None:
        self._plan, self._placement, self._window = plan, placement, window
        self._count, self._counted_at, self._has_changed = len(monitors()), 0.0, False
        self._followers = self._start_followers() if placement.covers_all_monitors else []

    def __exit__(self, failure: object, *_: object) -> None:
        problems = [follower.problem for follower in self._followers if follower.problem]
        for follower in self._followers:
            follower.end()
        if problems and not failure:
            raise GalaxiesError(problems[0])

    def handle(self, event: pygame.Event, now: float) -> None:
        pass

    def finish_input(self, now: float) -> None:
        """Restart the followers if the monitors change, as the system piles an unplugged one's window on another."""
        if not self._placement.covers_all_monitors or now < self._counted_at + _BETWEEN_COUNTS:
            return
        before, self._count, self._counted_at = self._count, len(monitors()), now
        if self._count != before:
            while self._followers:
                self._followers.pop().end()
        elif self._has_changed:  # By now the desktop has settled.
            self._window.fit_to_monitor()
            self._followers = self._start_followers()
        self._has_changed = self._count != before

    def pass_on(self, key: str) -> None:
        """Press a key on the other monitors too, unless it is for the sound or the window, which the first has."""
        if key not in _FOR_THE_FIRST_ALONE:
            for follower in self._followers:
                follower.press(key)

    def _start_followers(self) -> list["_Follower"]:
        return [_Follower(monitor, self._plan, self._placement) for monitor in range(1, self._count)]


class _Follower:
    """The process for one further monitor, and the thread that reads its pipe."""

    def __init__(self, monitor: int, plan: Plan, placement: Placement) -> None:
        self.problem: str | None = None
        self._monitor, self._is_dismissed, self._is_running = monitor, False, False
        self._process = start_module("galaxies.views.window.follower")
        own = replace(placement, display=monitor, covers_all_monitors=False, is_follower=True)
        orders = _follower_plan(plan, monitor), own
        self._listening = threading.Thread(target=self._listen, args=(orders,), daemon=True)
        self._listening.start()

    def press(self, key: str) -> None:
        if self._is_running and self._process.stdin:
            with suppress(OSError, ValueError):  # It has just ended.
                os.write(self._process.stdin.fileno(), f"{key}\n".encode())

    def end(self) -> None:
        """Kill the process, which has nothing to save."""
        self._is_dismissed = True
        self._process.kill()
        self._listening.join(_TIMEOUT)

    def _listen(self, orders: tuple[Plan, Placement]) -> None:
        process, complaint = self._process, "its process ended unexpectedly"
        assert process.stdin and process.stdout
        with suppress(OSError, EOFError, pickle.UnpicklingError, pygame.error), process:
            pickle.dump(orders, process.stdin)
            process.stdin.flush()
            while True:
                message, self._is_running = pickle.load(process.stdout), True
                match message:
                    case (kind, fields):
                        pygame.event.post(pygame.Event(kind, fields))
                    case str(words):
                        complaint = words
        status = process.wait()
        if self._is_dismissed:
            return
        if status:
            self.problem = f"the sky on monitor {self._monitor} failed: {complaint}"
        with suppress(pygame.error):
            pygame.event.post(pygame.Event(pygame.QUIT))


def _follower_plan(plan: Plan, monitor: int) -> Plan:
    """Return the plan for a further monitor: a universe of its own, and none of the sound, keys or saving."""
    seed = None if plan.settings.rng is None else plan.settings.rng + monitor
    settings = replace(plan.settings, rng=seed, paused=False, report=None, quit_after=None)
    settings = replace(settings, volume=0, chimes=False, listen=False, music=None)
    settings = replace(settings, pattern=None, scene=(), given={})  # What Python gave may not fit in a pipe.
    if plan.resumed:
        settings = replace(settings, autopilot=None, speed=Settings.speed)
    if any(isinstance(scene, SceneFunction) for scene in plan.own_scenes):
        plan = replace(plan, scenes=(), own_scenes=())
    fresh = replace(plan, settings=settings, resumed=None, scene_state=None, view=None, is_fixed=False)
    return replace(fresh, music=NO_MUSIC, presses=(), lists_drawings=False, warnings=())
