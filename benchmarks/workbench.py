"""What going back costs, and what keeping the means to costs a show that never does."""

import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import Row, at_most, cost_of
from galaxies.clock import ticks
from galaxies.patterns.catalogue import named
from galaxies.settings.table import Settings
from galaxies.show.show import Show
from galaxies.show.timeline import Timeline
from galaxies.ui.keys import press
from galaxies.views.assembly import assemble
from galaxies.views.plan import Plan

_SIZE, _SECONDS, _STEPS_BACK = (1920, 1080), 600, 1000


def _slowest_step_back(plan: Plan, keys: str) -> float:
    """In milliseconds of processor time, once the life has run for a while."""
    parts, times = assemble(plan, _SIZE, can_glide=False), []
    for key in keys:
        press(parts.session, key)
    parts.show.advance_to(ticks(100))
    for _ in range(_STEPS_BACK):
        generation, began = parts.show.universe.generation, time.process_time()
        press(parts.session, "backspace")
        times.append(time.process_time() - began)
        assert parts.show.universe.generation == generation - 1
    return 1000 * max(times)


def default_show(keeps_the_past: bool) -> Show:
    show = assemble(Plan(Settings(rng=1)), _SIZE, can_glide=False).show
    if not keeps_the_past:
        show.history.timeline = _NoTimeline(lambda _: None, lambda: False)
    return show


def _share_added() -> float:
    """Per cent of a core. Two default shows take turns."""
    keeping, forgetting, added = default_show(True), default_show(False), 0.0
    for second in range(1, _SECONDS + 1):
        for show in (keeping, forgetting)[:: 1 if second % 2 else -1]:
            began = time.process_time()
            show.advance_to(ticks(second))
            added += (time.process_time() - began) * (1 if show is keeping else -1)
    assert keeping.universe.fingerprint() == forgetting.universe.fingerprint()
    return 100 * added / _SECONDS


def _peak_megabytes(keeps_the_past: bool) -> float:
    code = f"from {__name__} import default_show; default_show({keeps_the_past}).advance_to({ticks(_SECONDS)})"
    return cost_of(sys.executable, "-c", code, repeats=1).megabytes


class _NoTimeline(Timeline):
    def before_step(self, universe: object) -> None:
        pass


def rows(folder: Path) -> Iterator[Row]:
    plain, scene = _slowest_step_back(Plan(Settings(rng=1)), "xG"), _slowest_step_back(Plan(Settings(rng=1)), "")
    plane = _slowest_step_back(Plan(Settings(rng=1), named("acorn")), "")
    measured = f"{plain:.0f} ms ({scene:.0f} ms in the opening scene, and {plane:.0f} ms for acorn on the open plane)"
    work = f"The slowest of {_STEPS_BACK:,} steps back on the plain stage, 1080p"
    yield Row(work, measured, "50 ms", plain <= 50, plain)
    share, megabytes = _share_added(), _peak_megabytes(True) - _peak_megabytes(False)
    yield at_most("What keeping the past adds to the default show, over ten minutes", share, 1, "% of a core", digits=2)
    yield at_most("What it adds to the peak of memory", megabytes, 50, " MB", digits=0)
