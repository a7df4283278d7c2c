"""The OpenGL painter in the real window, on Mesa's drivers."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import Row, at_most
from benchmarks.window import at_rate, watched
from tests.support.desktop import virtual_desktop


def rows(folder: Path) -> Iterator[Row]:
    with virtual_desktop(3840, 2160) as desktop:
        # This driver takes every call and draws nothing, which leaves our own processor time.
        ours = watched(desktop, folder, "--painter", "gl", GALLIUM_NOOP="1")
        yield at_rate("OpenGL painter, our side only, 4K, the opening and its dive", ours, 60, 10)
    with virtual_desktop(1920, 1080) as desktop:
        weak = watched(desktop, folder, "--painter", "gl", seconds=30, LIBGL_ALWAYS_SOFTWARE="1")
        a_picture = 1000 * weak["cpu_seconds"] / weak["pictures"]
        yield at_most("OpenGL painter on llvmpipe, 1080p: processor time a picture", a_picture, 150, " ms", digits=0)
