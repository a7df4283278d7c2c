"""Sending key names to a running show, which only the same user can reach.

Each show listens on a socket, or on Windows a named pipe, and leaves a file in a private folder. The file's name says
when the show began and what kind it is, and it holds the secret that a sender must prove that it knows.
"""

import secrets
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from multiprocessing import ProcessError
from multiprocessing.connection import Client, Listener
from pathlib import Path
from typing import Literal

import platformdirs

from galaxies.errors import GalaxiesError, UsageError
from galaxies.system.processes import Overdue, time_limit

Kind = Literal["show", "wallpaper"]

_LONGEST_MESSAGE = 4096  # Bytes.
_TIMEOUT = 5  # Seconds.
_FAILURES = OSError, EOFError, ProcessError


class Receiver(AbstractContextManager["Receiver"]):
    """A show's end. Keys that `checked` lets through wait in `keys`. It raises UsageError for any that it refuses."""

    def __init__(self, kind: Kind, checked: Callable[[list[str]], list[str]]) -> None:
        """Begin to listen. Raises OSError."""
        self.keys: deque[str] = deque()
        self._checked, self._secret, self._is_open = checked, secrets.token_bytes(32), True
        self.file = _folder() / f"{time.time_ns() // 1000:x}.{kind}"
        self._listener = Listener(_address_of(self.file), backlog=8, authkey=self._secret)
        draft = self.file.with_suffix(".new")
        draft.write_bytes(self._secret)
        draft.replace(self.file)
        threading.Thread(target=self._serve, daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self._is_open = False
        with suppress(*_FAILURES):
            Client(_address_of(self.file)).close()  # It wakes the thread.
        self._listener.close()
        self.file.unlink(missing_ok=True)

    def _serve(self) -> None:
        while self._is_open:
            with suppress(*_FAILURES), self._listener.accept() as sender:
                try:
                    self.keys += self._checked(sender.recv_bytes(_LONGEST_MESSAGE).decode(errors="replace").split("\n"))
                    sender.send_bytes(b"")
                except UsageError as refusal:
                    sender.send_bytes(str(refusal).encode())


def running_shows(kind: Kind | None = None) -> list[Path]:
    """Return the file of each show, or each of one kind, the latest first. Some may have crashed."""
    kinds = (f".{kind}",) if kind else (".show", ".wallpaper")
    return sorted((file for file in _folder().iterdir() if file.suffix in kinds), reverse=True)


def send(show: Path, keys: list[str]) -> bool:
    """Send some keys, and return False if that show has gone. Raises GalaxiesError if it refuses them or is stuck."""
    if any("\n" in key for key in keys) or len(message := "\n".join(keys).encode(errors="replace")) > _LONGEST_MESSAGE:
        raise UsageError(f"expected the names of keys, in {_LONGEST_MESSAGE:,} bytes at most")
    try:
        with time_limit(_TIMEOUT), Client(_address_of(show), authkey=show.read_bytes()) as receiver:
            receiver.send_bytes(message)
            refusal = receiver.recv_bytes()
    except Overdue:
        raise GalaxiesError("the show does not answer") from None
    except (FileNotFoundError, ConnectionRefusedError):
        for leftover in (show, show.with_suffix("")):
            leftover.unlink(missing_ok=True)
        return False
    except _FAILURES:  # It is just ending.
        return False
    if refusal:
        raise UsageError(refusal.decode())
    return True


def _address_of(file: Path) -> str:
    return rf"\\.\pipe\galaxies-{file.stem}" if sys.platform == "win32" else str(file.with_suffix(""))


def _folder() -> Path:
    with warnings.catch_warnings(action="ignore"):  # That it has fallen back on another folder, which is as private.
        folder = platformdirs.user_runtime_path("galaxies", appauthor=False, ensure_exists=True)
    folder.chmod(0o700)
    return folder
