"""How a notebook shows a pattern or a universe."""

import importlib
import io


def notebook_png(subject: object) -> bytes:
    """The painters lie far above the engine, so they are found by name, and only once a notebook asks."""
    importlib.import_module("galaxies").picture(subject, size=(640, 360)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()
