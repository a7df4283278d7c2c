"""Reading and writing files, so that a failure is one clear line and never harms what was there.

An output is first written as a draft: a hidden file or folder beside it, which is then renamed.
"""

import os
import re
import secrets
import shutil
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from galaxies.errors import GalaxiesError, cause
from galaxies.system.processes import is_running, process_space

_PAUSES_FOR_A_BUSY_FILE = (0.01, 0.03, 0.1, 0.2, 0.4, 0.8, 1.5)  # Seconds.
# Any of these may be on a disk that came from another system.
_SYSTEM_FOLDERS = (
    *("$recycle.bin", "recycler", "recycled", "system volume information", "__macosx", "lost+found"),
    *("network trash folder", "@eadir", "@recycle", "#recycle", "#snapshot"),
)
_DRAFT_PREFIX = ".galaxies-"
_DRAFT_NAME = re.compile(r"\.galaxies-(?P<space>[0-9a-f]{8})-(?P<process>[0-9]{1,10})-[0-9a-f]{12}\.part")
_ABANDONED_AFTER = 24 * 3600  # Seconds without a change, for a draft whose writer cannot be looked up.
_LONGEST_NAME = 255


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Report whatever the system refuses inside the block as a failure to read `path`."""
    try:
        yield
    except OSError as error:
        raise GalaxiesError(f"cannot read {path}: {cause(error)}") from error


def read_at_most(path: Path, size: int) -> bytes | None:
    """Return the content of a file, or None if it has more than `size` bytes."""
    with reading(path), path.open("rb") as file:
        data = file.read(size + 1)
    return data if len(data) <= size else None


def read_if_there(path: Path) -> bytes | None:
    with reading(path), suppress(FileNotFoundError, NotADirectoryError):
        return path.read_bytes()
    return None


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Report whatever the system refuses inside the block as a failure to write `path`."""
    try:
        yield
    except OSError as error:
        raise GalaxiesError(f"cannot write {path}: {cause(error)}") from error


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(data)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft to write. It takes the place of `path` only if the block succeeds."""
    check_writable(path)
    target = Path(os.path.realpath(path))
    draft = draft_beside(target)
    try:
        with writing(path):
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            with suppress(OSError):  # There may be no older file, or no permissions on this disk.
                shutil.copymode(target, draft)
            replace_file(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def check_writable(path: Path) -> None:
    """Create missing folders, clear abandoned drafts, and fail now if writing `path` would fail later."""
    with writing(path):
        path = Path(os.path.realpath(path))
        if path.exists() and not path.is_file():
            raise OSError("it is a folder" if path.is_dir() else "it is not an ordinary file")
        if path.exists() and not os.access(path, os.W_OK):
            raise OSError("it is read-only")
        if any(folder.is_file() for folder in path.parents):
            raise OSError("part of its path is a file, not a folder")
        if len(path.name) > _LONGEST_NAME:  # Windows would say only that there is no such file.
            raise OSError("its name is too long")
        path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileNotFoundError):  # Now that its folder exists, the disk will object to an impossible name.
            path.lstat()
        probe = draft_beside(path)
        try:
            probe.touch()
            clear_abandoned(path.parent, probe.stat())
            probe.write_bytes(b"\n")  # A full disk may still take an empty file.
        finally:
            probe.unlink(missing_ok=True)


def replace_file(source: Path, target: Path) -> None:
    """Rename `source` over `target`, retrying on Windows.

    Windows refuses while another program has either open, as virus scanners and indexers do for a moment.
    """
    for pause in _PAUSES_FOR_A_BUSY_FILE if sys.platform == "win32" else ():
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(pause)
    source.replace(target)


def draft_beside(path: Path) -> Path:
    """Return a fresh hidden path in the same folder as `path`, from which a rename is atomic."""
    return path.with_name(_draft_name())


def clear_abandoned(folder: Path, fresh: os.stat_result) -> None:
    """Delete the user's drafts in `folder` whose writers have gone.

    `fresh` describes a file just made in the folder. It gives our owner and the time, as that disk sees them.
    """
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.startswith(_DRAFT_PREFIX):
                with suppress(OSError):
                    _clear_if_abandoned(Path(entry), fresh)


def unused_name(path: Path) -> Path:
    """Return `path`, or the first of name-2, name-3 and so on that does not exist."""
    candidate, number = path, 1
    while candidate.exists():
        number += 1
        candidate = path.with_stem(f"{path.stem}-{number}")
    return candidate


def is_hidden(entry: os.DirEntry[str]) -> bool:
    """Return whether a file manager would hide `entry`, as it does the trash and what systems keep for themselves."""
    if entry.name.startswith(".") or entry.name.casefold() in _SYSTEM_FOLDERS:
        return True
    if sys.platform == "win32":
        return entry.is_dir() and bool(entry.stat().st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN)
    return False


def _draft_name() -> str:
    """Return a new name for a draft. It holds the writer's process id, so a later run can tell if it is abandoned."""
    return f"{_DRAFT_PREFIX}{process_space()}-{os.getpid()}-{secrets.token_hex(6)}.part"


def _clear_if_abandoned(path: Path, fresh: os.stat_result) -> None:
    name, status = _DRAFT_NAME.fullmatch(path.name), path.lstat()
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
