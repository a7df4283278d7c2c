"""Opening and saving patterns. The reading and writing is done in the background, as a file may be huge."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from galaxies.camera.camera import Bookmark
from galaxies.errors import GalaxiesError
from galaxies.life.open_universe import universe_from
from galaxies.life.pattern import Pattern
from galaxies.life.snapshots import LayerCopy
from galaxies.life.universe import Universe
from galaxies.patterns.catalogue import Entry
from galaxies.settings.table import LiveSettings
from galaxies.show.opening import Opening
from galaxies.show.show import Show
from galaxies.storage.drawings import Drawing
from galaxies.system import folders
from galaxies.system.jobs import BackgroundJobs
from galaxies.text import capitalised
from galaxies.ui import pattern_files
from galaxies.ui.cursor import Cursor
from galaxies.ui.gallery import Gallery
from galaxies.ui.library import Item, library
from galaxies.ui.tools.browser import Browser
from galaxies.ui.tools.held_pattern import HeldPattern
from galaxies.ui.tools.prompts import Offer, SavePrompt
from galaxies.ui.tools.selection import Selection
from galaxies.ui.tools.stack import ToolLevel, ToolStack


class FileActions:
    """The browsing, opening, pasting and saving of patterns in a session."""

    def __init__(
        self, show: Show, settings: LiveSettings, cursor: Cursor, tools: ToolStack, lists_drawings: bool
    ) -> None:
        self._settings, self._lists_drawings = settings, lists_drawings
        self.before_browsing: Callable[[], None] = lambda: None
        self._show, self._cursor, self._tools = show, cursor, tools
        # Apart, so that a slow preview holds up neither what was chosen nor a save.
        self.previewing, self._reading, self.writing = BackgroundJobs(), BackgroundJobs(), BackgroundJobs()
        self.gallery = Gallery(show, settings, self._reading, self._present)

    def deliver(self) -> None:
        """Act on the background jobs that have finished."""
        for jobs in (self.previewing, self._reading, self.writing):
            jobs.deliver()

    def settle(self, timeout: float | None = None) -> None:
        """Wait for what the viewer has asked to open or save."""
        for jobs in (self._reading, self.writing):
            jobs.settle(timeout)

    def browse(self) -> None:
        self.before_browsing()
        try:
            self._tools.open(Browser(library(self._lists_drawings), self._choose, self.previewing))
        except GalaxiesError as error:
            self._show.events.warn(str(error))

    def chosen_cells(self) -> LayerCopy | Pattern:
        """Return the selection's cells if there is one, and otherwise the universe's."""
        if selection := self._tools.find(Selection):
            return replace(selection.pattern, cells=selection.pattern.shape())
        return self._show.universe.copy_layers()

    def ask_to_save(self) -> None:
        self._tools.open(SavePrompt(self.chosen_cells(), self._save))

    def drop(self, path: str | Path) -> None:
        self._read(partial(pattern_files.read, path))

    def paste(self, text: str) -> None:
        self._read(partial(pattern_files.parse, text))

    def _choose(self, item: Item, opens: bool) -> None:
        take = self._open_pattern if opens else self._pick_up
        if isinstance(item.source, Entry):
            take(item.source.pattern)
        elif isinstance(item.source, Drawing):
            self._reading.start(partial(_loaded, item.source), self._open_drawing, self._show.events.warn)
        else:
            self._reading.start(partial(pattern_files.read, item.source), take, self._show.events.warn)

    def _read(self, load: Callable[[], Pattern]) -> None:
        self._reading.start(load, self._pick_up, self._show.events.warn)

    def _pick_up(self, pattern: Pattern) -> None:
        """Hang `pattern` on the cursor, or if it cannot be placed here, offer to open it as the universe."""
        if not pattern.population:
            self._show.events.warn("That pattern has no live cells")
            return
        self._close(ToolLevel.HELP, ToolLevel.DIALOG, ToolLevel.SELECTION)
        try:
            self._tools.open(HeldPattern(self._show, self._cursor, pattern))
        except GalaxiesError as error:
            self._tools.open(Offer(capitalised(str(error)), partial(self._open_pattern, pattern)))
            return
        for warning in pattern.warnings:
            self._show.events.warn(warning)

    def _open_pattern(self, pattern: Pattern) -> None:
        try:
            universe, warnings = (opening := Opening(pattern)).universe(self._show.camera.size)
        except GalaxiesError as error:
            self._show.events.warn(f"Not opened: {error}")
            return
        self._present(opening, universe)
        self._show.events.note(f"Opened {pattern.name or 'the pattern'}. Ctrl+Z brings the last universe back")
        for warning in warnings:
            self._show.events.warn(warning)

    def _present(self, opening: Opening, universe: Universe) -> None:
        self._open(universe, None)
        self._show.introduce(opening.pattern, 1 if self._settings.now.is_given("speed") else opening.pace)

    def _open_drawing(self, loaded: tuple[Universe, Bookmark | None]) -> None:
        self._open(*loaded)
        self._show.clock.paused = True
        self._show.history.count_as_drawn()
        self._show.events.note("Opened your drawing, paused. Space runs it")

    def _open(self, universe: Universe, view: Bookmark | None) -> None:
        self._close(ToolLevel.HELP, ToolLevel.DIALOG, ToolLevel.HELD_PATTERN, ToolLevel.SELECTION)
        self._show.open(universe, view)
        self._cursor.return_to_mouse()

    def _close(self, *levels: ToolLevel) -> None:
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
                self._tools.open(SavePrompt(prompt.cells, self._save, prompt.name))

        events.note(f"Saving {path.name}…")
        self.writing.start(partial(pattern_files.write, prompt.cells, path), saved, failed)


def _loaded(drawing: Drawing) -> tuple[Universe, Bookmark | None]:
    saved = drawing.load()
    return universe_from(saved.layers()), saved.view
