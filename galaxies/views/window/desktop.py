"""What the show gives to the desktop and takes from it: screenshots and the clipboard."""

from datetime import datetime
from functools import partial
from pathlib import Path

import pygame

from galaxies.life.pattern import Pattern
from galaxies.paint.image_files import encoded
from galaxies.system import folders
from galaxies.system.files import unused_name, write_atomically, writing
from galaxies.system.jobs import BackgroundJobs
from galaxies.ui.pattern_files import as_rle
from galaxies.ui.session import Session
from galaxies.ui.tools.dialog import Dialog

_MOST_WAITING = 4


class Desktop:
    """The show's screenshots and clipboard, whose slow parts run in the background."""

    def __init__(self, session: Session, seed: int) -> None:
        self._session, self._events, self._seed = session, session.show.events, seed
        self.screenshots, self._copying = BackgroundJobs(), BackgroundJobs()

    @property
    def has_room_for_screenshot(self) -> bool:
        return len(self.screenshots) < _MOST_WAITING

    def deliver(self) -> None:
        """Finish the screenshots and copies whose background work is done."""
        self.screenshots.deliver()
        self._copying.deliver()

    def save_screenshot(self, picture: pygame.Surface) -> None:
        autopilot, notes = self._session.show.autopilot, {"Seed": str(self._seed)}
        if autopilot.scene_run:
            notes["Scene"] = Path(autopilot.scene_run.state.scene).name
        saving = partial(_write_screenshot, picture, notes)
        self.screenshots.start(
            saving, self._events.note, lambda problem: self._events.warn(f"No screenshot: {problem}")
        )

    def copy(self) -> None:
        cells, self._session.copied = self._session.copied, None
        if cells and len(self._copying) < _MOST_WAITING:
            what = "selection" if isinstance(cells, Pattern) else "universe"
            self._copying.start(partial(as_rle, cells), partial(self._put_on_clipboard, what), self._not_copied)

    def paste(self) -> None:
        self._copying.settle(timeout=0.25)  # A paste straight after a copy is of that copy.
        text, dialog = pygame.scrap.get_text(), self._session.tools.find(Dialog)
        if dialog:
            dialog.paste(text)
        else:
            self._session.file_actions.paste(text)

    def _put_on_clipboard(self, what: str, text: str) -> None:
        try:
            pygame.scrap.put_text(text)
        except pygame.error as error:
            self._not_copied(str(error))
        else:
            self._events.note(f"Copied the {what} as RLE")

    def _not_copied(self, problem: str) -> None:
        self._events.warn(f"Not copied: {problem}")


def _write_screenshot(picture: pygame.Surface, notes: dict[str, str]) -> str:
    """Write a screenshot to the pictures folder, and return the note that says where."""
    path = folders.pictures_folder() / f"galaxies-{datetime.now():%Y-%m-%d-%H%M%S}.png"
    with writing(path):
        path = unused_name(path)
    write_atomically(path, encoded(picture, effort=3, notes=notes))
    return f"Saved {folders.abbreviated(path)}"
