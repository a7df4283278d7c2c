"""Saving the universe as a pattern file: ask for a name, and ask again before overwriting."""

import os
from collections.abc import Callable
from pathlib import Path

from galaxies import folders
from galaxies.life.snapshots import LayerCopy
from galaxies.ui.tools.dialog import Dialog, typed


class SavePrompt(Dialog):
    def __init__(self, layers: LayerCopy, save: Callable[["SavePrompt"], None], name: str = "") -> None:
        self.layers = layers  # The universe as it was when asked for, however long the typing takes.
        self.name = name
        self.is_confirming = False
        self._save = save

    @property
    def path(self) -> Path:
        """A bare name goes in the patterns folder, where the browser finds it."""
        name = os.path.expanduser(self.name.strip())
        return folders.patterns_folder() / (name if Path(name).suffix[1:].isalpha() else f"{name}.rle")

    def press(self, key: str) -> bool:
        if self.is_confirming:
            self.is_finished = key in ("y", "Y")
            self.is_confirming = key not in ("n", "N", "backspace")
        elif key != "enter":
            self.name = typed(self.name, key)
        elif self.name.strip():
            self.is_confirming = os.path.lexists(self.path)
            self.is_finished = not self.is_confirming
        if self.is_finished:
            self._save(self)
        return True
