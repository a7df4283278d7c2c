"""The pattern browser: the viewer's drawings and saved patterns and the catalogue, narrowed by typing."""

from collections.abc import Callable, Sequence

from galaxies.errors import GalaxiesError
from galaxies.storage.drawings import Drawing
from galaxies.system.jobs import BackgroundJobs
from galaxies.text import capitalised, plain_name
from galaxies.ui.library import Item, Preview
from galaxies.ui.tools.dialog import Dialog

_MOVES = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8}
_UNREAD = Preview("…", "Reading…")


class Browser(Dialog):
    """The dialog that lists patterns. `choose` is told the item, and whether it is to be opened as the universe."""

    def __init__(self, items: Sequence[Item], choose: Callable[[Item, bool], None], jobs: BackgroundJobs) -> None:
        super().__init__()
        self._all = self.items = items
        self.selected = 0
        self.is_confirming = False  # That the selected drawing is to be deleted.
        self.problem = ""
        self.choose = choose
        self._jobs = jobs
        self._previews: dict[Item, Preview] = {}

    @property
    def preview_state(self) -> tuple[int, int]:
        """A value that changes whenever there is a new preview to show, or room to start on one."""
        return len(self._previews), len(self._jobs)

    def preview(self, item: Item) -> Preview:
        """Return the preview of `item`, or a placeholder until it has been read.

        A file is read only once it is asked for, and one at a time, so that scrolling past many costs nothing.
        """
        if item not in self._previews and item.is_built_in:
            self._previews[item] = item.preview()
        if item not in self._previews and not self._jobs:
            self._jobs.start(
                item.preview,
                on_success=lambda preview: self._previews.update({item: preview}),
                on_failure=lambda problem: self._previews.update({item: Preview("unreadable", problem)}),
            )
        return self._previews.get(item, _UNREAD)

    @property
    def drawing(self) -> Drawing | None:
        """The selected item, if it is one that can be deleted."""
        source = self.items[self.selected].source if self.items else None
        return source if isinstance(source, Drawing) else None

    def answer(self, key: str) -> bool:
        self.problem = ""
        if self.is_confirming:
            self.is_confirming = False
            if key in ("y", "Y") and self.drawing:
                self._delete(self.drawing)
        elif key == "delete" and self.drawing and self.field.caret == len(self.field.text):
            self.is_confirming = True
        elif key in ("enter", "shift+enter") and self.items:
            self.choose(self.items[self.selected], key != "enter")
        elif key in _MOVES:
            self.selected = max(0, min(len(self.items) - 1, self.selected + _MOVES[key]))
        else:
            return False
        return True

    def _delete(self, drawing: Drawing) -> None:
        try:
            drawing.delete()
        except GalaxiesError as error:
            self.problem = capitalised(str(error))
            return
        self._all, self.items = (
            [item for item in items if item.source != drawing] for items in (self._all, self.items)
        )
        self.selected = max(0, min(self.selected, len(self.items) - 1))

    def text_changed(self) -> None:
        self.is_confirming = False
        query, self.selected = self.field.text, 0
        matching = (item for item in self._all if item.matches(query))
        self.items = sorted(matching, key=lambda item: not plain_name(item.name).startswith(plain_name(query)))

    def turn_wheel(self, steps: int) -> bool:
        return self.press("up" if steps > 0 else "down")
