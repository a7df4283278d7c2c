"""The default show for ten minutes with each painter, so that close shots and changes of scene count."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import Row, at_most
from benchmarks.window import at_rate, watched
from tests.support.desktop import virtual_desktop

_SECONDS = 600


def rows(folder: Path) -> Iterator[Row]:
    with virtual_desktop(3840, 2160) as desktop:
        ours = watched(desktop, folder, "--painter", "gl", seconds=_SECONDS, GALLIUM_NOOP="1")
        yield at_rate("OpenGL painter, our side only, 4K", ours, 60, 10)
    with virtual_desktop(1920, 1080) as desktop:
        ours = watched(desktop, folder, "--painter", "gl", seconds=_SECONDS, GALLIUM_NOOP="1")
        yield at_rate("OpenGL painter, our side only, 1080p", ours, 60, 7)
        yield at_most("Its longest frame", ours["longest_ms"], 16, " ms")
        default = watched(desktop, folder, seconds=_SECONDS)
        yield at_rate("Default show, 1080p, software painter", default, 30, 15)
        yield at_most("Its memory", default["megabytes"], 250, " MB", digits=0)
        yield at_most("Its p99 of work a frame", default["frame_ms_p99"], 33, " ms")
        yield at_most("Its longest frame", default["longest_ms"], 33, " ms")
        eco = watched(desktop, folder, "--eco", "on", seconds=_SECONDS)
        measured = f"{eco['rate']:.1f} pictures a second, {eco['share']:.1f}% of a core"
        yield Row("The same with `--eco on`", measured, "6%", eco["share"] <= 6, eco["share"])
