"""The JSON report that `--report` asks for."""

import json
from collections import Counter
from pathlib import Path

import numpy as np

from galaxies.files import write_atomically
from galaxies.show.show import Show


class FrameTimes:
    """A histogram, so that a night of frames takes no more memory than a minute."""

    def __init__(self) -> None:
        self._counts: Counter[float] = Counter()

    def add(self, seconds: float) -> None:
        self._counts[float(f"{1000 * seconds:.3g}")] += 1

    @property
    def frames(self) -> int:
        return self._counts.total()

    def milliseconds(self, percentile: int) -> float:
        if not self._counts:
            return 0.0
        times, counts = zip(*sorted(self._counts.items()), strict=True)
        return float(times[np.searchsorted(np.cumsum(counts), self.frames * percentile / 100)])


def write_report(path: Path, show: Show, times: FrameTimes, seconds: float, cpu: float, track: str | None) -> None:
    universe = show.universe
    report = {
        "frames": times.frames,
        "seconds": round(seconds, 3),
        "cpu_seconds": round(cpu, 3),
        "frame_ms_p50": times.milliseconds(50),
        "frame_ms_p99": times.milliseconds(99),
        "rows": universe.height,
        "columns": universe.width,
        "generation": universe.generation,
        "population": universe.population,
        "average_age": universe.average_age,
        "purple_population": universe.purple_population,
        "purple_living": universe.purple_living,
        "paused": show.paused,
        "modes": [name for name in ("pulse", "gliders") if name in show.modes] + ["autopilot"] * show.autopilot.is_on,
        "track": track,
        "volume": show.sound.volume,
    }
    write_atomically(path, (json.dumps(report, indent=2) + "\n").encode())
