"""Reading and writing files, so that a failure is one clear line and never harms what was there."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from galaxies import drafts
from galaxies.errors import GalaxiesError, cause
from galaxies.system.disks import replace_file

_LONGEST_NAME = 255


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Report whatever the system refuses inside the block as a failure to read `path`."""
    try:
        yield
    except OSError as error:
        raise GalaxiesError(f"cannot read {path}: {cause(error)}") from error


def read_at_most(path: Path, size: int) -> bytes | None:
    """None if it is any larger."""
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


def draft_beside(path: Path) -> Path:
    """A fresh hidden name in the same folder, from which a rename is atomic."""
    return path.with_name(drafts.new_name())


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
            drafts.clear_abandoned(path.parent, probe.stat())
            probe.write_bytes(b"\n")  # A full disk may still take an empty file.
        finally:
            probe.unlink(missing_ok=True)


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


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(data)


def unused_name(path: Path) -> Path:
    """`path`, or the first of name-2, name-3 and so on that does not exist."""
    candidate, number = path, 1
    while candidate.exists():
        number += 1
        candidate = path.with_stem(f"{path.stem}-{number}")
    return candidate
