"""The viewer's work, as it waits to be saved, and which later edits may be saved in its place."""

from dataclasses import dataclass
from itertools import count

from galaxies.director.camera import Bookmark
from galaxies.life.bands import count as count_cells
from galaxies.life.snapshots import LayerCopy
from galaxies.show.checkpoints import Checkpoint

_STAMPED = 0  # The number that all edits to a running show share.
# A drawing that loses no more than this share of its cells, or than so many cells, has only been corrected.
_CORRECTED_SHARE, _CORRECTED_CELLS = 0.25, 2


@dataclass(frozen=True)
class Work:
    """The universe as an edit left it. A later one with the same number takes its place."""

    number: int
    checkpoint: Checkpoint
    view: Bookmark

    @property
    def is_drawing(self) -> bool:
        """Made while paused, or in the editor."""
        return self.number != _STAMPED


@dataclass
class Draft:
    """A drawing that may still be added to."""

    number: int
    is_running: bool  # It is being drawn while the life runs, so it loses cells by itself.
    fullest: Work | None = None


class Works:
    def __init__(self) -> None:
        self._numbers = count(_STAMPED + 1)
        self._unclaimed: dict[int, Work] = {}

    @property
    def has_unclaimed(self) -> bool:
        return bool(self._unclaimed)

    def new_draft(self, is_running: bool) -> Draft:
        return Draft(next(self._numbers), is_running)

    def add(self, draft: Draft | None, checkpoint: Checkpoint, view: Bookmark) -> Draft | None:
        """Take the next state of a drawing, or with no draft of a running show, and return the draft to go on with.

        A drawing that has lost much is kept as it was at its fullest, and what is left of it becomes a new one.
        """
        is_fullest = True
        if draft and draft.fullest and not draft.is_running:
            earlier, now = draft.fullest.checkpoint.layers(), checkpoint.layers()
            if _cells_lost(earlier, now) > max(_CORRECTED_CELLS, _CORRECTED_SHARE * earlier.population):
                draft = self.finish(draft)
            else:
                is_fullest = now.population >= earlier.population
        work = Work(draft.number if draft else _STAMPED, checkpoint, view)
        self._unclaimed[work.number] = work
        if draft and is_fullest:
            draft.fullest = work
        return draft

    def finish(self, draft: Draft) -> Draft:
        """Keep a drawing as it was at its fullest, and return the draft of a new one."""
        if draft.fullest:
            self._unclaimed[draft.number] = draft.fullest
        return self.new_draft(draft.is_running)

    def claim(self) -> list[Work]:
        unclaimed, self._unclaimed = self._unclaimed, {}
        return list(unclaimed.values())


def _cells_lost(earlier: LayerCopy, now: LayerCopy) -> int:
    """On the open plane, only the cells in view can be compared, and only if the view has not moved."""
    fall = earlier.population - now.population
    places = [(layers.bands.board, layers.beyond and layers.beyond.patch) for layers in (earlier, now)]
    return max(fall, count_cells(earlier.alive & ~now.alive)) if places[0] == places[1] else fall
