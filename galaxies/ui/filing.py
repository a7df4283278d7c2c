"""Opening and saving patterns. The reading and writing is done in the background, as a file may be huge."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from galaxies import folders
from galaxies.errors import GalaxiesError
from galaxies.jobs import BackgroundJobs
from galaxies.life.pattern import Pattern
from galaxies.life.snapshots import LayerCopy
from galaxies.patterns.catalogue import Entry
from galaxies.show.show import Show
from galaxies.store.drawings import Drawing
from galaxies.store.universes import SavedShow
from galaxies.ui import pattern_files
from galaxies.ui.cursor import Cursor
from galaxies.ui.library import Item, library
from galaxies.ui.tools.browser import Browser
from galaxies.ui.tools.held_pattern import HeldPattern
from galaxies.ui.tools.saving import SavePrompt
from galaxies.ui.tools.stack import Level, ToolStack


class Filing:
    def __init__(self, show: Show, cursor: Cursor, tools: ToolStack, lists_drawings: bool) -> None:
        self._lists_drawings = lists_drawings
        self._show, self._cursor, self._tools = show, cursor, tools
        # Apart, so that a slow preview holds up neither what was chosen nor a save.
        self._previewing, self._reading, self.writing = BackgroundJobs(), BackgroundJobs(), BackgroundJobs()

    def deliver(self) -> None:
        for jobs in (self._previewing, self._reading, self.writing):
            jobs.deliver()

    def settle(self, patience: float | None = None) -> None:
        """Wait for what the viewer has asked to open or save."""
        for jobs in (self._reading, self.writing):
            jobs.settle(patience)

    def browse(self) -> None:
        try:
            self._tools.open(Browser(library(self._lists_drawings), self._choose, self._previewing))
        except GalaxiesError as error:
            self._show.events.warn(str(error))

    def ask_to_save(self) -> None:
        self._tools.open(SavePrompt(self._show.universe.copy_layers(), self._save))

    def drop(self, path: str | Path) -> None:
        self._read(partial(pattern_files.read, path))

    def paste(self, text: str) -> None:
        self._read(partial(pattern_files.parse, text))

    def _choose(self, item: Item) -> None:
        if isinstance(item.source, Entry):
            self._pick_up(item.source.pattern)
        elif isinstance(item.source, Drawing):
            self._reading.start(partial(_loaded, item.source), lambda both: self._open(*both), self._show.events.warn)
        else:
            self.drop(item.source)

    def _read(self, load: Callable[[], Pattern]) -> None:
        self._reading.start(load, self._pick_up, self._show.events.warn)

    def _pick_up(self, pattern: Pattern) -> None:
        try:
            held = HeldPattern(self._show, self._cursor, pattern)
        except GalaxiesError as error:
            self._show.events.warn(str(error))
            return
        for warning in pattern.warnings:
            self._show.events.warn(warning)
        self._close(Level.HELP, Level.DIALOG)
        self._tools.open(held)

    def _open(self, saved: SavedShow, layers: LayerCopy) -> None:
        show = self._show
        self._close(Level.HELP, Level.DIALOG, Level.HELD_PATTERN)
        show.open(layers, saved.view)
        show.modes.clear()
        show.autopilot.is_on = False
        show.clock.paused = True
        self._cursor.return_to_mouse()
        show.events.note("Opened your drawing, paused. Space runs it")

    def _close(self, *levels: Level) -> None:
        for level in levels:
            self._tools.close(level)

    def _save(self, prompt: SavePrompt) -> None:
        events, path = self._show.events, prompt.path

        def saved(warnings: list[str]) -> None:
            events.note(f"Saved {folders.abbreviated(path)}")
            for warning in warnings:
                events.warn(warning)

        def failed(problem: str) -> None:
            events.warn(f"Not saved: {problem}")
            if not self._tools.takes_text:
                self._tools.open(SavePrompt(prompt.layers, self._save, prompt.name))

        events.note(f"Saving {path.name}…")
        self.writing.start(partial(pattern_files.write, prompt.layers, path), saved, failed)


def _loaded(drawing: Drawing) -> tuple[SavedShow, LayerCopy]:
    saved = drawing.load()
    return saved, saved.layers()
