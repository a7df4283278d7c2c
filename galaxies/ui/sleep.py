"""The sleep timer, which `--sleep` and the menu set."""

from dataclasses import dataclass

from galaxies.clock import ticks


@dataclass
class SleepTimer:
    length: float | None = None  # Seconds.
    set_at: int = 0  # In running time.

    @property
    def end(self) -> int | None:
        return None if self.length is None else self.set_at + ticks(self.length)
