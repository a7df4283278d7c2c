"""Saving the universe as a pattern file: ask for a name, and ask again before overwriting."""

import os
from collections.abc import Callable
from pathlib import Path

from galaxies import folders
from galaxies.life.hashlife import can_leap
from galaxies.life.pattern import Pattern
from galaxies.life.snapshots import LayerCopy
from galaxies.patterns.source import MAX_CELLS
from galaxies.ui.tools.dialog import Dialog


class SavePrompt(Dialog):
    def __init__(self, cells: LayerCopy | Pattern, save: Callable[["SavePrompt"], None], name: str = "") -> None:
        super().__init__(name)
        self.cells = cells  # As they were when asked for, however long the typing takes.
        self.is_confirming = False
        self._save = save

    @property
    def name(self) -> str:
        return self.field.text

    @property
    def path(self) -> Path:
        """A bare name goes in the patterns folder, where the browser finds it."""
        name = os.path.expanduser(self.name.strip())
        return folders.patterns_folder() / (name if Path(name).suffix[1:].isalpha() else name + self.usual_suffix)

    @property
    def usual_suffix(self) -> str:
        return ".mc" if self.cells.population > MAX_CELLS and self.cells.rule and can_leap(self.cells.rule) else ".rle"

    def retyped(self) -> None:
        self.is_confirming = False

    def answer(self, key: str) -> bool:
        if self.is_confirming:
            self.is_finished = key in ("y", "Y")
            self.is_confirming = key not in ("n", "N", "backspace")
        elif key != "enter":
            return False
        elif self.name.strip():
            self.is_confirming = os.path.lexists(self.path)
            self.is_finished = not self.is_confirming
        if self.is_finished:
            self._save(self)
        return True
