"""Slow work with files, done on another thread so that the picture never hitches."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import datetime

import pygame

from galaxies import folders
from galaxies.errors import GalaxiesError
from galaxies.files import unused_name, write_atomically, writing
from galaxies.paint.software.surfaces import encoded
from galaxies.show.show import Show

_MOST_WAITING = 4


class Chores:
    def __init__(self, show: Show) -> None:
        self._show = show
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._pending: list[tuple[str, Future[str | None]]] = []

    @property
    def is_busy(self) -> bool:
        return len(self._pending) >= _MOST_WAITING

    def start(self, failure: str, chore: Callable[[], str | None]) -> None:
        """A chore may return a note for the screen. If it fails, the warning begins with `failure`."""
        self._pending.append((failure, self._worker.submit(chore)))

    def report(self) -> None:
        while self._pending and self._pending[0][1].done():
            failure, chore = self._pending.pop(0)
            try:
                if note := chore.result():
                    self._show.note(note)
            except GalaxiesError as error:
                self._show.warn(f"{failure}: {error}")

    def finish(self) -> None:
        self._worker.shutdown()
        self.report()


def save_screenshot(picture: pygame.Surface) -> str:
    path = folders.pictures_folder() / f"galaxies-{datetime.now():%Y-%m-%d-%H%M%S}.png"
    with writing(path):
        path = unused_name(path)
    write_atomically(path, encoded(picture, effort=3))
    return f"Saved {folders.abbreviated(path)}"
