"""What going back costs, and what keeping the means to costs a show that never does."""

import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import Row, at_most
from galaxies.clock import ticks
from galaxies.patterns.catalogue import named
from galaxies.show.timeline import Timeline
from galaxies.ui.keys import press
from galaxies.views.assembly import assemble
from galaxies.views.plan import Plan

_SIZE, _SECONDS, _STEPS_BACK = (1920, 1080), 600, 1000


def _slowest_step_back(plan: Plan, keys: str) -> float:
    """In milliseconds of processor time, once the life has run for a while."""
    parts, times = assemble(plan, _SIZE, can_glide=False), []
    for key in keys:
        press(parts.bench, key)
    parts.show.advance_to(ticks(100))
    for _ in range(_STEPS_BACK):
        generation, began = parts.show.universe.generation, time.process_time()
        press(parts.bench, "backspace")
        times.append(time.process_time() - began)
        assert parts.show.universe.generation == generation - 1
    return 1000 * max(times)


def _cost_of_keeping() -> tuple[float, float]:
    """Per cent of a core, and the most megabytes. Two default shows take turns, and one of them keeps nothing."""
    keeping, forgetting = (assemble(Plan(seed=1), _SIZE, can_glide=False).show for _ in range(2))
    forgetting.history.timeline = _NoTimeline(lambda _: None, lambda: False)
    added = most = 0.0
    for second in range(1, _SECONDS + 1):
        for show in (keeping, forgetting)[:: 1 if second % 2 else -1]:
            began = time.process_time()
            show.advance_to(ticks(second))
            added += (time.process_time() - began) * (1 if show is keeping else -1)
        most = max(most, keeping.history.timeline.size)
    assert keeping.universe.fingerprint() == forgetting.universe.fingerprint()
    return 100 * added / _SECONDS, most / 1e6


class _NoTimeline(Timeline):
    def before_step(self, universe: object) -> None:
        pass


def rows(folder: Path) -> Iterator[Row]:
    plain, scene = _slowest_step_back(Plan(seed=1), "xG"), _slowest_step_back(Plan(seed=1), "")
    plane = _slowest_step_back(Plan(named("acorn"), seed=1), "")
    measured = f"{plain:.0f} ms ({scene:.0f} ms in the opening scene, and {plane:.0f} ms for acorn on the open plane)"
    work = f"The slowest of {_STEPS_BACK:,} steps back on the plain stage, 1080p"
    yield Row(work, measured, "50 ms", plain <= 50, plain)
    share, megabytes = _cost_of_keeping()
    yield at_most("What keeping the past adds to the default show, over ten minutes", share, 1, "% of a core", digits=2)
    yield at_most("The most that it holds", megabytes, 50, " MB", digits=0)
