"""How files are hidden and replaced."""

import os
import stat
import sys
import time
from pathlib import Path

_PAUSES_FOR_A_BUSY_FILE = (0.01, 0.03, 0.1, 0.2, 0.4, 0.8, 1.5)  # Seconds.
# Any of these may be on a disk that came from another system.
_SYSTEM_FOLDERS = frozenset(
    (
        "$recycle.bin",
        "recycler",
        "recycled",
        "system volume information",
        "__macosx",
        "lost+found",
        "network trash folder",
        "@eadir",
        "@recycle",
        "#recycle",
        "#snapshot",
    )
)


def is_hidden(entry: os.DirEntry[str]) -> bool:
    """Whether a file manager would leave it out, as it does the trash and what systems keep for themselves."""
    if entry.name.startswith(".") or entry.name.casefold() in _SYSTEM_FOLDERS:
        return True
    if sys.platform == "win32":
        return entry.is_dir() and bool(entry.stat().st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN)
    return False


def replace_file(source: Path, target: Path) -> None:
    """Windows refuses while another program has either open, as virus scanners and indexers do for a moment."""
    for pause in _PAUSES_FOR_A_BUSY_FILE if sys.platform == "win32" else ():
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(pause)
    source.replace(target)
