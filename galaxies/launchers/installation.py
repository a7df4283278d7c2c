"""Installing the launcher's files, and removing them again. Whatever is not ours is left as it is."""

import hashlib
import json
import os
import shutil
import subprocess
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from galaxies.errors import GalaxiesError
from galaxies.launchers import xscreensaver
from galaxies.launchers.description import Index, LauncherFiles, OwnFile
from galaxies.system import folders
from galaxies.system.files import check_writable, read_if_there, write_atomically, writing
from galaxies.system.folders import abbreviated

_RECEIPT_VERSION = 1
_LONGEST_INDEXING = 60  # Seconds.


class Installation:
    """The installer and remover of one system's launcher files. `tell` is given a line for each thing done."""

    def __init__(self, launcher: LauncherFiles, tell: Callable[[str], None]) -> None:
        self._launcher, self._tell, self._receipt = launcher, tell, load_receipt()
        self._files = {file.path: file for file in (*launcher.files, launcher.at_log_in) if file}

    def install(self, at_log_in: bool | None = None) -> None:
        """Install the files. Unless `at_log_in` says, the wallpaper starts at log-in only if it did before."""
        self._make_room_for(receipt_file())
        try:
            for file in self._launcher.files:
                self._put(file)
            if starter := self._launcher.at_log_in:
                if at_log_in or (at_log_in is None and self._is_ours(starter.path)):
                    self._put(starter)
                elif self._is_ours(starter.path):
                    self._delete(starter.path)
            for index in self._launcher.indexes:
                self._add_to(index)
            if self._launcher.xscreensaver_program:
                self._add_to_xscreensaver(self._launcher.xscreensaver_program)
        finally:
            self._receipt.save()
        for line in self._launcher.advice:
            self._tell(line)

    def remove(self) -> None:
        paths = [path for path in {*map(Path, self._receipt.files), *self._files} if os.path.lexists(path)]
        ours = sorted(filter(self._is_ours, paths))
        for path in sorted(set(paths) - set(ours)):
            self._tell(f"Left {abbreviated(path)}, which is not ours or has been changed")
        for path in ours:
            self._delete(path)
        for index in self._launcher.indexes:
            if any(path.parent == index.sources for path in ours):
                self._remove_from(index)
        was_listed = self._remove_from_xscreensaver()
        with writing(receipt_file()), suppress(FileNotFoundError, NotADirectoryError):
            receipt_file().unlink()
        _clear_away(folder for folder in self._receipt.folders if os.path.isdir(folder))
        if not (paths or was_listed):
            self._tell("Nothing was installed")

    def _delete(self, path: Path) -> None:
        with writing(path):
            path.unlink()
        self._tell(f"Removed {abbreviated(path)}")

    def _is_ours(self, path: Path) -> bool:
        if path.is_symlink() or not path.is_file():
            return False
        with writing(path):
            content, file = path.read_bytes(), self._files.get(path)
        if file and (content == file.content or (file.mark and file.mark in content)):
            return True
        return _digest(content) == self._receipt.files.get(str(path))

    def _make_room_for(self, path: Path) -> None:
        self._receipt.folders += [str(folder) for folder in path.parents if not os.path.lexists(folder)]
        check_writable(path)

    def _put(self, file: OwnFile) -> None:
        path, is_there = file.path, os.path.lexists(file.path)
        if is_there and not self._is_ours(path):
            self._tell(f"Left out {file.purpose}, as {abbreviated(path)} is not ours or has been changed")
            return
        is_current = is_there and path.read_bytes() == file.content
        if not is_current:
            self._make_room_for(path)
            write_atomically(path, file.content)
        if file.is_executable:
            path.chmod(0o755)
        self._receipt.files[str(path)] = _digest(file.content)
        self._tell(f"{'Kept' if is_current else 'Wrote'} {file.purpose}: {abbreviated(path)}")

    def _add_to(self, index: Index) -> None:
        before = set(index.folder.rglob("*"))
        self._run(index)
        made = self._receipt.index_made.setdefault(str(index.folder), [])
        made += sorted(map(str, set(index.folder.rglob("*")) - before))
        self._receipt.index_covered.setdefault(str(index.folder), self._others_in(index))

    def _remove_from(self, index: Index) -> None:
        """Rebuild `index` without our files, and delete it if we began it and no other program has come to use it."""
        if index.cache.exists():
            self._run(index)
        if self._others_in(index) == self._receipt.index_covered.get(str(index.folder)):
            made = self._receipt.index_made.get(str(index.folder), [])
            _clear_away(name for name in made if Path(name).is_relative_to(index.folder))

    def _others_in(self, index: Index) -> list[str]:
        ours = {*self._receipt.files, *self._receipt.index_made.get(str(index.folder), ())}
        return sorted(set(map(str, index.sources.glob("*"))) - ours)

    def _run(self, index: Index) -> None:
        if not shutil.which(index.tool):
            self._tell(f'"Open with" may be out of date, as there is no {index.tool}')
            return
        try:
            subprocess.run([index.tool, index.folder], capture_output=True, timeout=_LONGEST_INDEXING, check=True)
        except (OSError, subprocess.SubprocessError):
            self._tell(f'"Open with" may be out of date, as {index.tool} failed')

    def _add_to_xscreensaver(self, program: Path) -> None:
        path, text = xscreensaver.preferences_file(), _xscreensaver_text()
        is_new, missing = not os.path.lexists(path), xscreensaver.missing_list(text)
        listed = xscreensaver.with_entry(text + missing, program)
        if listed != text:
            write_atomically(path, os.fsencode(listed))
        self._receipt.made_xscreensaver_file |= is_new
        self._receipt.xscreensaver_list = missing or self._receipt.xscreensaver_list
        self._tell(f"{'Kept' if listed == text else 'Wrote'} XScreenSaver's entry in {abbreviated(path)}")

    def _remove_from_xscreensaver(self) -> bool:
        """Remove our entry from XScreenSaver's list, and return whether there was one."""
        path, text = xscreensaver.preferences_file(), _xscreensaver_text()
        if (unlisted := xscreensaver.without_entry(text)) == text:
            return False
        unlisted = unlisted.removesuffix(self._receipt.xscreensaver_list)
        if unlisted or not self._receipt.made_xscreensaver_file:
            write_atomically(path, os.fsencode(unlisted))
        else:
            with writing(path):
                path.unlink()
        self._tell(f"Removed XScreenSaver's entry from {abbreviated(path)}")
        return True


@dataclass
class Receipt:
    """A record of what `Installation.install` has done, so that `remove` can undo exactly that."""

    files: dict[str, str] = field(default_factory=dict)  # With the SHA-256 of each.
    folders: list[str] = field(default_factory=list)  # That were not there before.
    # For each folder that has been indexed: what that made, and the other programs' files that it then covered.
    index_made: dict[str, list[str]] = field(default_factory=dict)
    index_covered: dict[str, list[str]] = field(default_factory=dict)
    xscreensaver_list: str = ""  # What was added to its file, to hold our entry.
    made_xscreensaver_file: bool = False

    def save(self) -> None:
        write_atomically(receipt_file(), json.dumps({"version": _RECEIPT_VERSION} | asdict(self), indent=2).encode())


def receipt_file() -> Path:
    return folders.state_folder() / "desktop.json"


def load_receipt() -> Receipt:
    path = receipt_file()
    if (data := read_if_there(path)) is None:
        return Receipt()
    try:
        facts = json.loads(data)
        version = facts.pop("version")
        if version != _RECEIPT_VERSION:
            raise GalaxiesError(f"{path} is of version {version}, from a newer Galaxies")
        receipt = Receipt(**facts)
        _check_receipt(receipt)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise GalaxiesError(f"{path} is damaged; delete it, and try again") from None
    return receipt


def _check_receipt(receipt: Receipt) -> None:
    if [type(value) for value in asdict(receipt).values()] != [type(value) for value in asdict(Receipt()).values()]:
        raise TypeError
    for names in (list(receipt.files), receipt.folders, *receipt.index_made.values(), *receipt.index_covered.values()):
        if not all(Path(name).is_absolute() and "\0" not in name for name in names):
            raise ValueError


def _xscreensaver_text() -> str:
    """Return XScreenSaver's preferences, decoded so that bytes that are not text pass through unchanged."""
    path = xscreensaver.preferences_file()
    return os.fsdecode(path.read_bytes()) if path.is_file() else ""


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _clear_away(names: Iterable[str]) -> None:
    """Delete the files in `names`, and those of the folders that are empty by then."""
    for path in sorted(map(Path, names), reverse=True):
        with suppress(OSError):
            path.rmdir() if path.is_dir() else path.unlink()
