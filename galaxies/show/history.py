"""What the viewer has done to the universe: the steps that undo takes back, and the work that is worth keeping."""

from collections import deque
from dataclasses import dataclass
from enum import Enum, auto

from galaxies.director.autopilot import Autopilot
from galaxies.director.camera import Camera
from galaxies.life.universe import Universe
from galaxies.show.checkpoints import Checkpoint, CheckpointMaker, size_of
from galaxies.show.events import EventLog
from galaxies.show.timeline import Keepsake, Mark, Place, Timeline
from galaxies.show.works import Draft, Work, Works
from galaxies.text import counted

UNDO_DEPTH = 24
UNDO_BUDGET = 256 * 2**20  # Bytes.


class Change(Enum):
    EDIT = auto()
    MORE = auto()  # More of the last edit, as in a drag.
    FRESH_START = auto()  # All that was there makes way.
    LAUNCH = auto()  # By a mode, and so neither the viewer's work nor to be undone.


@dataclass(frozen=True)
class UndoStep:
    kept: Keepsake
    place: Place | None  # On the timeline.
    draft: Draft | None  # The drawing that was being made.
    is_viewers: bool
    is_drawing: bool  # A finished drawing, as it was before it ran.
    is_fresh_start: bool  # What came after has nothing to do with it.


class History:
    def __init__(self, autopilot: Autopilot, camera: Camera, events: EventLog) -> None:
        self._autopilot, self._clock, self._camera, self._events = autopilot, autopilot.clock, camera, events
        self._maker = CheckpointMaker()
        self._steps: deque[UndoStep] = deque(maxlen=UNDO_DEPTH)
        self._undone: deque[UndoStep] = deque(maxlen=UNDO_DEPTH)
        self.timeline = Timeline(self._keepsake, lambda: autopilot.is_performing)
        self.is_viewers = False  # The universe comes of a pattern or a drawing, and not of a scene or a soup.
        self.has_started_afresh = False
        self._works = Works()
        self._draft: Draft | None = None  # None while edits are only stamps in a running show.
        self._is_just_edited = False  # Since the last work was taken.
        self.is_just_drawn = False  # Edited while paused, and not run since.
        self._has_run_out = False

    @property
    def has_unclaimed_work(self) -> bool:
        return self._is_just_edited or self._works.has_unclaimed

    def before(self, change: Change, universe: Universe) -> None:
        if change in (Change.EDIT, Change.FRESH_START):
            self._remember(universe, is_fresh_start=change is Change.FRESH_START)
            self._undone.clear()
        self.timeline.mark(Mark.EDIT)
        if change is Change.LAUNCH:
            return
        is_edit = change is not Change.FRESH_START
        self.is_just_drawn = is_edit and self._clock.paused
        is_running = not self._clock.paused
        is_drawing = is_edit and (self._clock.paused or self._camera.is_editing())
        if not is_edit or is_drawing != bool(self._draft) or (self._draft and self._draft.is_running != is_running):
            self._take_work(universe)
            self._draft = self._works.new_draft(is_running) if is_drawing else None
        elif self._draft and change is Change.EDIT:  # This edit may rub it out.
            self._take_work(universe)
        self.is_viewers = is_edit and (self.is_viewers or is_drawing)
        self.has_started_afresh |= not is_edit
        self._is_just_edited = is_edit

    def count_as_drawn(self) -> None:
        """The universe is a drawing that was kept before, so undo should bring it back once it has run."""
        self.is_just_drawn = True

    def before_step(self, universe: Universe) -> None:
        if self.is_just_drawn and universe.population:
            self._remember(universe, is_drawing=True)
            self._is_just_edited = bool(self._draft)
        self.is_just_drawn = False
        self._take_work(universe)
        if self._draft and not self._draft.is_running:  # What a drawing turns into must not be kept in its place.
            self._draft = None
        self.timeline.before_step(universe)

    def before_going_back(self, universe: Universe, crosses_an_edit: bool) -> None:
        """Running on would not make an edit again, so undo must be able to."""
        self._take_work(universe)
        if crosses_an_edit:
            self._remember(universe)
            self._undone.clear()
        self.is_just_drawn = False

    def undo(self, universe: Universe) -> UndoStep | None:
        return self._move(universe, self._steps, self._undone)

    def redo(self, universe: Universe) -> UndoStep | None:
        return self._move(universe, self._undone, self._steps)

    def _move(self, universe: Universe, source: deque[UndoStep], other: deque[UndoStep]) -> UndoStep | None:
        if not source:
            return None
        self._take_work(universe)
        step = source.pop()
        if left := self._step_for(universe, self.is_just_drawn, step.is_fresh_start):
            other.append(left)
        # Paused, what this leaves can be run and brought back again.
        self.is_just_drawn = self._clock.paused or step.is_drawing
        self._draft, self.is_viewers = step.draft, step.is_viewers
        return step

    def claim_work(self, universe: Universe) -> list[Work]:
        """The work that has not been asked for before."""
        self._take_work(universe)
        return self._works.claim()

    def _take_work(self, universe: Universe) -> None:
        if self._is_just_edited and self._draft and not universe.population:
            self._draft = self._works.finish(self._draft)
        elif self._is_just_edited and universe.population and (checkpoint := self._checkpoint(universe)):
            self._draft = self._works.add(self._draft, checkpoint, self._camera.bookmark())
        self._is_just_edited = False

    def _remember(self, universe: Universe, is_drawing: bool = False, is_fresh_start: bool = False) -> None:
        if not (step := self._step_for(universe, is_drawing, is_fresh_start)):
            return
        self._steps.append(step)
        depth = len(self._steps)
        while size_of([step.kept.checkpoint for step in self._steps]) > UNDO_BUDGET:
            self._steps.popleft()
        has_run_out = len(self._steps) < depth
        if has_run_out and not (self._has_run_out and self._steps):
            self._events.warn(f"Undo is out of memory, and reaches back {counted(len(self._steps), 'change')}")
        self._has_run_out = has_run_out

    def _step_for(self, universe: Universe, is_drawing: bool, is_fresh_start: bool) -> UndoStep | None:
        place, kept = self.timeline.place_of(universe), self._keepsake(universe)
        return kept and UndoStep(kept, place, self._draft, self.is_viewers, is_drawing, is_fresh_start)

    def _keepsake(self, universe: Universe) -> Keepsake | None:
        checkpoint = self._checkpoint(universe)
        return Keepsake(checkpoint, self._camera.bookmark(), self._autopilot.moment) if checkpoint else None

    def _checkpoint(self, universe: Universe) -> Checkpoint | None:
        try:
            return self._maker.checkpoint(universe)
        except MemoryError:
            self._steps.clear()
            self._events.warn("Out of memory: nothing before this can be undone")
            return None
