"""The window's loop, which runs on the real clock, and sees that every way of ending is an orderly one."""

import gc
import math
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from galaxies.errors import GalaxiesError
from galaxies.storage.autosaver import SaveOptions
from galaxies.system.processes import catching_quit_signals
from galaxies.system.x11 import catching_lost_display
from galaxies.views import console
from galaxies.views.plan import Plan
from galaxies.views.report import Report, Timing, report_of, write_report
from galaxies.views.window.application import Application, Handler
from galaxies.views.window.open_window import open_window
from galaxies.views.window.other_monitors import OtherMonitors
from galaxies.views.window.remote_control import RemoteKeys, receiving
from galaxies.views.window.renderer import WindowRenderer
from galaxies.views.window.window import Placement

# In seconds. Keys and music are seen to this often at any frame rate: usually, and in a show that is left alone.
_LONGEST_PERIOD, _LONGEST_IDLE_PERIOD = 1 / 15, 1 / 6
_LONGEST_STALL = 0.15  # Time beyond this is forgotten, so that a stall or a suspend causes no burst of catching up.


def run_window(
    plan: Plan,
    placement: Placement,
    save_options: SaveOptions | None,
    *handlers: Handler,
    sent: deque[str] | None = None,
) -> Report:
    """Open a window, and run a show in it until it is ended. A further monitor's is `sent` its keys by the first."""
    with (
        open_window(placement, plan.settings.screensaver) as window,
        receiving(placement.shape == "wallpaper") if sent is None else nullcontext(sent) as sent_keys,
        OtherMonitors(plan, placement, window) as others,
        WindowRenderer(window, plan.settings.painter) as renderer,
        Application(window, renderer, plan, placement, save_options, (others, *handlers)) as application,
    ):
        application.handlers.append(RemoteKeys(sent_keys, application.session, others.pass_on))
        timing = Timing()

        def finish() -> Report:
            timing.stop()
            application.close()
            report = report_of(application.parts, timing, renderer.painter_name, renderer.pictures)
            if plan.settings.report:
                write_report(plan.settings.report, report)
            return report

        with (
            catching_quit_signals(lambda: application.session.requests.append("quit")),
            catching_lost_display(window.driver, lambda: _finish_without_display(finish)),
        ):
            application.begin()
            timing.start()
            with _garbage_collector_frozen():
                _loop(application, renderer, timing)
            return finish()


def _loop(application: Application, renderer: WindowRenderer, timing: Timing) -> None:
    """Run until the show ends. It advances after the frame is drawn, so that a slow generation delays no frame."""
    timer = FrameTimer()
    while application.is_running:
        timer.wait(application.choose_frame_seconds(), application.is_idle)
        waited = renderer.seconds_waited
        has_input = application.handle_events(timer.now)
        is_frame = (has_input or timer.is_frame_due) and application.is_visible
        was_painted = is_frame and application.draw()
        application.advance(timer.elapsed, timer.now)

        work = timer.seconds_since_waking() - (renderer.seconds_waited - waited)
        if is_frame:
            timing.add_frame(work)
        if was_painted and not application.show.camera.is_passing:  # What is slow then will soon be over.
            application.glow_budget.count_frame(timer.now, work)


class FrameTimer:
    """The loop's timer, which measures out time in whole periods so that motion stays even."""

    def __init__(self) -> None:
        self.now = self.elapsed = 0.0  # Real seconds since the start, and the seconds to give the show.
        self.is_frame_due = True
        self._started, self._due, self._count = time.perf_counter(), 0.0, 0

    def wait(self, frame_seconds: float, is_idle: bool) -> None:
        """Sleep until the next turn of the loop.

        A long frame is divided into several periods, only one of which draws.
        """
        periods_a_frame = math.ceil(frame_seconds / (_LONGEST_IDLE_PERIOD if is_idle else _LONGEST_PERIOD) - 1e-9)
        period = frame_seconds / periods_a_frame
        time.sleep(max(0.0, self._started + self._due + period - time.perf_counter()))
        self.now = time.perf_counter() - self._started
        periods = max(1, int((self.now - self._due) / period))
        self._due, self._count = self._due + periods * period, self._count + 1
        self.elapsed = period * min(periods, 1 + int(_LONGEST_STALL / period))
        self.is_frame_due = self._count % periods_a_frame == 0

    def seconds_since_waking(self) -> float:
        return time.perf_counter() - self._started - self.now


@contextmanager
def _garbage_collector_frozen() -> Iterator[None]:
    """Keep Python from searching all that has been imported for cycles, which takes longer than a frame."""
    was_frozen = gc.get_freeze_count() > 0  # By a program that has called `play`.
    gc.freeze()
    try:
        yield
    finally:
        if not was_frozen:
            gc.unfreeze()


def _finish_without_display(finish: Callable[[], object]) -> int:
    """Save what can be saved, say what has happened, and return the exit status."""
    problem = "the display has gone"
    try:
        finish()
    except GalaxiesError as error:
        problem += f", and {error}"
    console.complain(problem)
    return GalaxiesError.exit_status
