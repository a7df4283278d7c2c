"""Saving the universe as a pattern file: ask for a name, and ask again before overwriting."""

import os
from pathlib import Path

from galaxies import folders
from galaxies.errors import GalaxiesError
from galaxies.life.arrays import cells_of
from galaxies.life.pattern import Origin, Pattern
from galaxies.life.universe import Universe
from galaxies.patterns.writing import write_pattern
from galaxies.show.show import Show
from galaxies.ui.tools.browser import typed


def pattern_of(universe: Universe) -> Pattern:
    return Pattern(cells_of(universe.alive), rule=universe.rule, board=universe.board, origin=Origin.TOP_LEFT)


class SavePrompt:
    def __init__(self, show: Show) -> None:
        self._show = show
        self._pattern = pattern_of(show.universe)  # As it was when asked for, however long the typing takes.
        self.name = ""
        self.is_confirming = False
        self.is_done = False

    @property
    def path(self) -> Path:
        """A bare name goes in the patterns folder, where the browser finds it."""
        name = os.path.expanduser(self.name.strip())
        return folders.patterns_folder() / (name if Path(name).suffix[1:].isalpha() else f"{name}.rle")

    def press(self, key: str) -> None:
        if self.is_confirming:
            if key in ("y", "Y"):
                self._save()
            self.is_confirming = key not in ("y", "Y", "n", "N", "backspace")
        elif key != "enter":
            self.name = typed(self.name, key)
        elif self.name.strip():
            self.is_confirming = os.path.lexists(self.path)
            if not self.is_confirming:
                self._save()

    def _save(self) -> None:
        try:
            write_pattern(self._pattern, self.path)
        except GalaxiesError as error:
            self._show.warn(f"Not saved: {error}")
        else:
            self._show.note(f"Saved {folders.abbreviated(self.path)}")
            self.is_done = True
