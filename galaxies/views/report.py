"""The JSON report that `--report` asks for."""

import json
import time
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np

from galaxies.system.files import check_writable, write_atomically
from galaxies.system.overwriting import refuse_other_kind
from galaxies.views.assembly import ShowParts

Report = dict[str, Any]

_LONGEST_REPORT = 2**16  # Bytes.


class Timing:
    """How long a run and its frames took. A histogram holds a night of frames in as little memory as a minute."""

    def __init__(self) -> None:
        self._counts: Counter[float] = Counter()
        self.seconds = self.cpu_seconds = 0.0
        self.start()

    def start(self) -> None:
        self._started, self._cpu_started = time.perf_counter(), time.process_time()

    def stop(self) -> None:
        self.seconds, self.cpu_seconds = time.perf_counter() - self._started, time.process_time() - self._cpu_started

    def add_frame(self, seconds: float) -> None:
        self._counts[float(f"{1000 * seconds:.3g}")] += 1

    @property
    def frames(self) -> int:
        return self._counts.total()

    def milliseconds(self, percentile: int) -> float:
        """Return the time that a frame took at a percentile."""
        if not self._counts:
            return 0.0
        times, counts = zip(*sorted(self._counts.items()), strict=True)
        return float(times[np.searchsorted(np.cumsum(counts), self.frames * percentile / 100)])


def check_report_path(path: Path, force: bool) -> None:
    """Fail early if a report cannot be written to `path`, or would replace another kind of file."""
    check_writable(path)
    if not force:
        refuse_other_kind(path, "a report", _is_report)


def write_report(path: Path, report: Report) -> None:
    write_atomically(path, (json.dumps(report, indent=2) + "\n").encode())


def report_of(parts: ShowParts, timing: Timing, painter: str, pictures: int) -> Report:
    """Return the report on a show that has ended, in which `painter` painted so many `pictures`."""
    show, universe, session = parts.show, parts.show.universe, parts.session
    playing = session.sound.playing
    return {
        "frames": timing.frames,
        "seconds": round(timing.seconds, 3),
        "cpu_seconds": round(timing.cpu_seconds, 3),
        "frame_ms_p50": timing.milliseconds(50),
        "frame_ms_p99": timing.milliseconds(99),
        "rows": universe.height,
        "columns": universe.width,
        "generation": universe.generation,
        "population": universe.population + universe.dying_population,
        "average_age": universe.average_age,
        "purple_population": universe.purple_population,
        "purple_living": universe.purple_living,
        "paused": show.clock.paused,
        "modes": [name for name in ("pulse", "gliders") if name in show.modes] + ["autopilot"] * show.autopilot.is_on,
        "track": playing and playing.title,
        "artist": (playing and playing.artist) or None,
        "listening": session.sound.listening,
        "notes": parts.lighting.notes_answered,
        "volume": session.settings.now.volume,
        "rng": parts.seed,
        "painter": painter,
        "pictures": pictures,
        "scene": show.autopilot.scene and Path(show.autopilot.scene).name,
        "palette": session.scenery.palette.name,
        "background": session.scenery.backgrounds.name,
        "camera": {name: round(getattr(show.camera.pose, name), 4) for name in ("x", "y", "scale", "turn", "tilt")},
        "shot": show.camera.shot_kind,
    }


def _is_report(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return set(json.loads(file.read(_LONGEST_REPORT))) >= {"frames", "cpu_seconds", "population"}
    except (OSError, ValueError, TypeError, RecursionError):
        return False
