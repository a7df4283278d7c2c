"""The `galaxies` command. As it ends, it prints the most processor time, in ms, that it took between two sleeps."""

import os
import sys
import threading
import time

from galaxies.cli.main import main
from galaxies.system.libraries import prepare_libraries


class Stopwatch:
    def __init__(self) -> None:
        self.longest, self._woke_at, self._sleep = 0.0, float("inf"), time.sleep

    def sleep(self, seconds: float) -> None:
        if threading.current_thread() is not threading.main_thread():
            return self._sleep(seconds)
        self.longest = max(self.longest, time.thread_time() - self._woke_at)
        self._sleep(seconds)
        self._woke_at = time.thread_time()
        return None


if os.environ.get("GALLIUM_NOOP"):  # A driver that draws nothing would fail its trial.
    prepare_libraries()
    from galaxies.paint.gl import starting

    starting._painted_wrongly = lambda painter: None
stopwatch = Stopwatch()
time.sleep = stopwatch.sleep
status = main()
print(1000 * stopwatch.longest)
sys.exit(status)
