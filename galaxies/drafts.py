"""The hidden files and folders that outputs are written in first: naming them, and clearing abandoned ones."""

import os
import re
import secrets
import shutil
import stat
from contextlib import suppress
from pathlib import Path

from galaxies.system.processes import is_running, process_space

_PREFIX = ".galaxies-"
_NAME = re.compile(r"\.galaxies-(?P<space>[0-9a-f]{8})-(?P<process>[0-9]{1,10})-[0-9a-f]{12}\.part")
_ABANDONED_AFTER = 24 * 3600  # Seconds without a change, for a draft whose writer cannot be looked up.


def new_name() -> str:
    """It says which process is writing, so that a later one can tell whether that is still so."""
    return f"{_PREFIX}{process_space()}-{os.getpid()}-{secrets.token_hex(6)}.part"


def clear_abandoned(folder: Path, fresh: os.stat_result) -> None:
    """`fresh` describes a file just made in the folder. It gives our owner and the time, as that disk sees them."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.startswith(_PREFIX):
                with suppress(OSError):
                    _clear_if_abandoned(Path(entry), fresh)


def _clear_if_abandoned(path: Path, fresh: os.stat_result) -> None:
    name, status = _NAME.fullmatch(path.name), path.lstat()
    if not name or status.st_uid != fresh.st_uid:
        return
    if name["space"] == process_space():
        is_abandoned = not is_running(int(name["process"]))
    else:
        is_abandoned = fresh.st_mtime - status.st_mtime > _ABANDONED_AFTER
    if is_abandoned and stat.S_ISDIR(status.st_mode):
        shutil.rmtree(path)
    elif is_abandoned and stat.S_ISREG(status.st_mode):
        path.unlink()
