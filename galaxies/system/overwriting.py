"""Keeping outputs from replacing inputs, each other or files of another kind, however their paths are spelt."""

import os
import sys
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from galaxies.errors import UsageError

_STDIN = Path("-")

_Identity = tuple[int, int] | str  # A device and a file's number on it, or else a full path.


def refuse_to_overwrite(outputs: Mapping[str, Path | None], inputs: Iterable[tuple[str, Path]]) -> None:
    """Raise UsageError if an output would replace an input or another output.

    Each path comes with the name that the user knows it by, such as "--report". The input `-` is stdin.
    """
    wanted = {name: path for name, path in outputs.items() if path}
    _refuse_clashes(wanted)
    existing = {identity: name for name, path in wanted.items() if (identity := _output_identity(path))}
    if not existing:
        return
    for input_name, path in inputs:
        if (identity := _input_identity(path)) in existing:
            name = existing[identity]
            raise UsageError(f"{name} would replace {wanted[name]}, which is read as {input_name}; give another name")


def refuse_other_kind(path: Path, kind: str, is_of_kind: Callable[[Path], bool], force: str = "--force") -> None:
    """Raise UsageError if `path` is a file with something in it that is not a `kind`, such as "a pattern"."""
    real = Path(os.path.realpath(path))
    if os.path.isfile(real) and real.stat().st_size and not is_of_kind(path if os.path.exists(path) else real):
        raise UsageError(f"{path} is already there, and is not {kind}; give another name, or {force} to replace it")


def would_replace(output: Path, source: Path) -> bool:
    identity = _output_identity(output)
    return identity is not None and identity == _input_identity(source)


def _refuse_clashes(outputs: Mapping[str, Path]) -> None:
    names: dict[object, str] = {}
    for name, path in outputs.items():
        place = _output_identity(path) or _future_place(path)
        if place in names:
            raise UsageError(f"{names[place]} and {name} name the same file")
        names[place] = name


def _output_identity(path: Path) -> _Identity | None:
    """Return the identity of the file that writing `path` would replace. new/../a is a, even with no folder new."""
    return _identity(os.path.realpath(path))


def _input_identity(path: Path) -> _Identity | None:
    if path == _STDIN and sys.stdin:
        with suppress(OSError, ValueError):
            status = os.fstat(sys.stdin.fileno())
            return status.st_dev, status.st_ino
    return _identity(path)


def _identity(path: Path | str) -> _Identity | None:
    """Return a key that is the same for every path to one file, or None if there is no such file."""
    try:
        status = Path(path).stat()
    except (OSError, ValueError):
        return None
    # Some network disks give every file the number 0.
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.normcase(os.path.realpath(path))


def _future_place(path: Path) -> str:
    """Return a key for a file that does not exist yet. Case and accents are folded, as many disks fold them."""
    return unicodedata.normalize("NFC", os.path.realpath(path)).casefold()
