"""What the viewer has done to the universe: the steps that undo takes back, and the work that is worth keeping."""

from collections import deque
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count

from galaxies.camera.camera import Bookmark, Camera
from galaxies.life.board.bands import count as count_cells
from galaxies.life.snapshots import LayerCopy
from galaxies.life.universe import Universe
from galaxies.scenes.autopilot import Autopilot
from galaxies.show.checkpoints import Checkpoint, CheckpointMaker, size_of
from galaxies.show.events import EventLog
from galaxies.show.timeline import Mark, RestorePoint, Timeline, TimelinePlace
from galaxies.text import counted

UNDO_DEPTH = 24
UNDO_BUDGET = 256 * 2**20  # Bytes.

_STAMPED = 0  # The `Work.number` that all edits to a running show share.
# A drawing that loses no more than this share of its cells, or than so many cells, has only been corrected.
_CORRECTED_SHARE, _CORRECTED_CELLS = 0.25, 2


@dataclass(frozen=True)
class Work:
    """The universe as an edit left it, waiting to be saved. A later one with the same number takes its place."""

    number: int
    checkpoint: Checkpoint
    view: Bookmark

    @property
    def is_drawing(self) -> bool:
        """Whether it was made while paused, or in the editor."""
        return self.number != _STAMPED


@dataclass
class Draft:
    """A drawing that may still be added to."""

    number: int
    is_running: bool  # It is being drawn while the life runs, so it loses cells by itself.
    fullest: Work | None = None


class UnsavedWork:
    """The viewer's work that waits to be saved, and which later edits may be saved in its place."""

    def __init__(self) -> None:
        self._numbers = count(_STAMPED + 1)
        self._unclaimed: dict[int, Work] = {}

    @property
    def has_unclaimed(self) -> bool:
        return bool(self._unclaimed)

    def new_draft(self, is_running: bool) -> Draft:
        return Draft(next(self._numbers), is_running)

    def add(self, draft: Draft | None, checkpoint: Checkpoint, view: Bookmark) -> Draft | None:
        """Record the next state of a drawing, and return the draft to go on with.

        With no draft, the state is that of a running show. A drawing that has lost much is kept as it was at its
        fullest, and what is left of it becomes a new one.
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


class Change(Enum):
    """The kind of a change to the cells, which decides how undo treats it."""

    EDIT = auto()
    MORE = auto()  # More of the last edit, as in a drag.
    FRESH_START = auto()  # All that was there makes way.
    LAUNCH = auto()  # By a mode, and so neither the viewer's work nor to be undone.


@dataclass(frozen=True)
class UndoStep:
    """A state that undo or redo can return to."""

    restore_point: RestorePoint
    place: TimelinePlace | None  # On the timeline.
    draft: Draft | None  # The drawing that was being made.
    is_viewers_own: bool
    is_drawing: bool  # A finished drawing, as it was before it ran.
    is_fresh_start: bool  # What came after has nothing to do with it.


class History:
    """The undo and redo stacks, the timeline, and the work that waits to be saved."""

    def __init__(self, autopilot: Autopilot, camera: Camera, events: EventLog) -> None:
        self._autopilot, self._clock, self._camera, self._events = autopilot, autopilot.clock, camera, events
        self._maker = CheckpointMaker()
        self._steps: deque[UndoStep] = deque(maxlen=UNDO_DEPTH)
        self._undone: deque[UndoStep] = deque(maxlen=UNDO_DEPTH)
        self.timeline = Timeline(self._restore_point, lambda: autopilot.is_running_scene)
        self.is_viewers_own = False  # The universe comes of a pattern or a drawing, and not of a scene or a soup.
        self.has_started_afresh = False
        self._unsaved = UnsavedWork()
        self._draft: Draft | None = None  # None while edits are only stamps in a running show.
        self._is_just_edited = False  # Since the last work was recorded.
        self.is_just_drawn = False  # Edited while paused, and not run since.
        self._has_run_out = False  # Of memory for undo.

    @property
    def has_unclaimed_work(self) -> bool:
        return self._is_just_edited or self._unsaved.has_unclaimed

    def before(self, change: Change, universe: Universe) -> None:
        """Record `universe` as it is just before a change."""
        if change in (Change.EDIT, Change.FRESH_START):
            self._push_undo(universe, is_fresh_start=change is Change.FRESH_START)
            self._undone.clear()
        self.timeline.mark(Mark.EDIT)
        if change is Change.LAUNCH:
            return
        is_edit = change is not Change.FRESH_START
        self.is_just_drawn = is_edit and self._clock.paused
        is_running = not self._clock.paused
        is_drawing = is_edit and (self._clock.paused or self._camera.is_editing())
        if not is_edit or is_drawing != bool(self._draft) or (self._draft and self._draft.is_running != is_running):
            self._record_work(universe)
            self._draft = self._unsaved.new_draft(is_running) if is_drawing else None
        elif self._draft and change is Change.EDIT:  # This edit may rub it out.
            self._record_work(universe)
        self.is_viewers_own = is_edit and (self.is_viewers_own or is_drawing)
        self.has_started_afresh |= not is_edit
        self._is_just_edited = is_edit

    def count_as_drawn(self) -> None:
        """Treat the universe as a drawing that was kept before, so that undo brings it back once it has run."""
        self.is_just_drawn = True

    def before_step(self, universe: Universe) -> None:
        """Record `universe` as it is just before a generation passes."""
        if self.is_just_drawn and universe.population:
            self._push_undo(universe, is_drawing=True)
            self._is_just_edited = bool(self._draft)
        self.is_just_drawn = False
        self._record_work(universe)
        if self._draft and not self._draft.is_running:  # What a drawing turns into must not be kept in its place.
            self._draft = None
        self.timeline.before_step(universe)

    def before_going_back(self, universe: Universe, crosses_an_edit: bool) -> None:
        """Prepare to go back along the timeline. Running on would not make an edit again, so undo must be able to."""
        self._record_work(universe)
        if crosses_an_edit:
            self._push_undo(universe)
            self._undone.clear()
        self.is_just_drawn = False

    def undo(self, universe: Universe) -> UndoStep | None:
        """Pop and return the step for the caller to restore, or None if there is nothing to undo."""
        return self._move(universe, self._steps, self._undone)

    def redo(self, universe: Universe) -> UndoStep | None:
        """Pop and return the step for the caller to restore, or None if there is nothing to redo."""
        return self._move(universe, self._undone, self._steps)

    def claim_work(self, universe: Universe) -> list[Work]:
        """Return the work that has not been claimed before."""
        self._record_work(universe)
        return self._unsaved.claim()

    def _move(self, universe: Universe, source: deque[UndoStep], other: deque[UndoStep]) -> UndoStep | None:
        if not source:
            return None
        self._record_work(universe)
        step = source.pop()
        if left := self._step_for(universe, self.is_just_drawn, step.is_fresh_start):
            other.append(left)
        # Paused, what this leaves can be run and brought back again.
        self.is_just_drawn = self._clock.paused or step.is_drawing
        self._draft, self.is_viewers_own = step.draft, step.is_viewers_own
        return step

    def _record_work(self, universe: Universe) -> None:
        if self._is_just_edited and self._draft and not universe.population:
            self._draft = self._unsaved.finish(self._draft)
        elif self._is_just_edited and universe.population and (checkpoint := self._checkpoint(universe)):
            self._draft = self._unsaved.add(self._draft, checkpoint, self._camera.bookmark())
        self._is_just_edited = False

    def _push_undo(self, universe: Universe, is_drawing: bool = False, is_fresh_start: bool = False) -> None:
        if not (step := self._step_for(universe, is_drawing, is_fresh_start)):
            return
        self._steps.append(step)
        depth = len(self._steps)
        while size_of([step.restore_point.checkpoint for step in self._steps]) > UNDO_BUDGET:
            self._steps.popleft()
        has_run_out = len(self._steps) < depth
        if has_run_out and not (self._has_run_out and self._steps):
            self._events.warn(f"Undo is out of memory, and reaches back {counted(len(self._steps), 'change')}")
        self._has_run_out = has_run_out

    def _step_for(self, universe: Universe, is_drawing: bool, is_fresh_start: bool) -> UndoStep | None:
        place, point = self.timeline.place_of(universe), self._restore_point(universe)
        return point and UndoStep(point, place, self._draft, self.is_viewers_own, is_drawing, is_fresh_start)

    def _restore_point(self, universe: Universe) -> RestorePoint | None:
        checkpoint = self._checkpoint(universe)
        return RestorePoint(checkpoint, self._camera.bookmark(), self._autopilot.state) if checkpoint else None

    def _checkpoint(self, universe: Universe) -> Checkpoint | None:
        try:
            return self._maker.checkpoint(universe)
        except MemoryError:
            self._steps.clear()
            self._events.warn("Out of memory: nothing before this can be undone")
            return None


def _cells_lost(earlier: LayerCopy, now: LayerCopy) -> int:
    """Return how many cells have died between two copies.

    On the open plane, only the cells in view can be compared, and only if the view has not moved.
    """
    fall = earlier.population - now.population
    places = [(layers.bands.board, layers.beyond and layers.beyond.patch) for layers in (earlier, now)]
    return max(fall, count_cells(earlier.alive & ~now.alive)) if places[0] == places[1] else fall
