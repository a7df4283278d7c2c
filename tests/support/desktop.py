"""A virtual screen to run the real window on. The tests use it too."""

import os
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import numpy as np

from galaxies.geometry.arrays import Array, Bytes

Found = TypeVar("Found")


def wait_for(condition: Callable[[], Found], seconds: float = 20) -> Found:
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"nothing happened in {seconds} s")
        time.sleep(0.01)
    return found


@contextmanager
def running(*command: str, **options: object) -> Iterator[subprocess.Popen]:
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()


def is_showing(process: subprocess.Popen) -> bool:
    """The show begins to catch hang-ups just before its first frame."""
    caught = Path(f"/proc/{process.pid}/status").read_text().partition("SigCgt:")[2].split()[0]
    return bool(int(caught, 16) >> (signal.SIGHUP - 1) & 1)


class Desktop:
    def __init__(self, server: subprocess.Popen, framebuffer: Path, size: tuple[int, int]) -> None:
        self.server, self.display = server, f":{server.stdout.readline().strip()}"
        self._framebuffer, self._size = framebuffer, size

    @property
    def environment(self) -> dict[str, str]:
        return {**os.environ, "DISPLAY": self.display, "SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy"}

    def call(self, *command: object) -> str:
        done = subprocess.run(list(map(str, command)), env=self.environment, capture_output=True, text=True, timeout=30)
        return done.stdout.strip()

    def xdotool(self, *words: object) -> str:
        return self.call("xdotool", *words)

    def window(self) -> str:
        return wait_for(lambda: self.xdotool("search", "--onlyvisible", "--class", "^galaxies$"))

    def pixels(self) -> Bytes:
        """A live view of the screen, as [row, column, red green blue]."""
        return self.words("<u4")[..., None].view(np.uint8)[..., 2::-1]

    def words(self, kind: str) -> Array:
        """The same with one number a pixel, for a screen of any depth."""
        width, height = self._size
        size = np.dtype(kind).itemsize * width * height
        return np.memmap(self._framebuffer, np.uint8, "r")[-size:].view(kind).reshape(height, width)


@contextmanager
def virtual_desktop(width: int, height: int, depth: int = 24) -> Iterator[Desktop]:
    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(dir="/dev/shm"))
        shape = f"{width}x{height}x{depth}"
        screen = ("-screen", "0", shape, "-fbdir", folder, "-nocursor", "-noreset", "-nolisten", "tcp")
        quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        server = stack.enter_context(running("Xvfb", "-displayfd", "1", *screen, **quiet))
        desktop = Desktop(server, Path(folder, "Xvfb_screen0"), (width, height))
        stack.enter_context(running("openbox", env=desktop.environment, **quiet))
        # Openbox sleeps through a window that opens as it starts, so wait until it has obeyed a request.
        wait_for(lambda: desktop.xdotool("set_num_desktops", 1, "get_num_desktops") == "1")
        yield desktop
