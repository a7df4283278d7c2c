"""The way by which the universe came to be as it is: a checkpoint now and then, and every step and edit between."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from galaxies.camera.camera import Bookmark
from galaxies.life.open_universe import OpenUniverse
from galaxies.life.universe import Edit, Erasing, Sowing, Universe
from galaxies.scenes.scene_run import SceneState
from galaxies.show.checkpoints import Checkpoint, size_of

KEPT_STEPS = 1000  # Steps or jumps.
BUDGET, SPARE_BUDGET = 256 * 2**20, 8 * 2**20  # Bytes: for those steps, and for as many more as fit.

_LARGEST_KEPT = 4096 * 4096  # Cells. One checkpoint of a larger board could take the whole budget.
_SEGMENT_STEPS, _SEGMENT_STEPS_ON_THE_PLANE = 200, 50  # Steps. A step back replays up to so many.
_THICK = 50_000  # Cells, from which a checkpoint of the plane is dearer than its steps.
_OVERHEAD_OF_A_SEGMENT, _OVERHEAD_OF_AN_EDIT = 6000, 400  # Bytes.


class Mark(Enum):
    """A timeline entry at which a run begins. Rewinding goes back to the latest."""

    EDIT = auto()
    OPENING = auto()


Entry = int | Edit | Mark  # A number is the generations of a step or a jump.


class RestorePoint(NamedTuple):
    """All that is needed to make a universe the active one again."""

    checkpoint: Checkpoint
    view: Bookmark
    scene_state: SceneState | None  # Of the scene that was going on.


@dataclass(eq=False)
class TimelineSegment:
    """A restore point, and the entries that followed it.

    Entries are only ever added, so a place in the segment stays good until the segment is forgotten.
    """

    start: RestorePoint | None  # None once it is forgotten.
    before: "TimelinePlace | None"
    run_start: "TimelinePlace | None"  # As of its start.
    size: int
    entries: list[Entry] = field(default_factory=list)


class TimelinePlace(NamedTuple):
    """A position on the timeline: a segment, and how many of its entries have passed."""

    segment: TimelineSegment
    passed: int

    @property
    def entries(self) -> list[Entry]:
        return self.segment.entries[: self.passed]

    @property
    def generation(self) -> int:
        first = self.segment.start.checkpoint.generation if self.segment.start else 0
        return first + sum(entry for entry in self.entries if isinstance(entry, int))

    @property
    def run_start(self) -> "TimelinePlace | None":
        """The place where this place's run began."""
        marks = [count for count, entry in enumerate(self.entries, start=1) if isinstance(entry, Mark)]
        return TimelinePlace(self.segment, marks[-1]) if marks else self.segment.run_start

    def with_those_before(self) -> Iterator["TimelinePlace"]:
        """Yield this place, and then the end of each earlier segment that is still kept."""
        place: TimelinePlace | None = self
        while place and place.segment.start:
            yield place
            place = place.segment.before


class TimelinePath(NamedTuple):
    """The way to an earlier generation: back to `place`, and then `onward` generations forward."""

    place: TimelinePlace
    onward: int = 0
    crosses_an_edit: bool = False


class Timeline:
    """A record of steps and edits, from which a recent generation can be made again."""

    def __init__(
        self, restore_point_of: Callable[[Universe], RestorePoint | None], is_in_a_scene: Callable[[], bool]
    ) -> None:
        self._restore_point_of, self._is_in_a_scene = restore_point_of, is_in_a_scene
        self._segments: deque[TimelineSegment] = deque()
        self._place: TimelinePlace | None = None
        self._recorded: tuple[Universe | None, int, int] = None, 0, 0  # With its generation and edits at `_place`.
        self._steps = 0  # In this segment.
        self._mark: Mark | None = Mark.OPENING

    @property
    def size(self) -> int:
        """The memory used, in bytes, with what checkpoints share counted for each."""
        return sum(segment.size for segment in self._segments)

    def mark(self, mark: Mark) -> None:
        """Note that the change that is being made begins a run."""
        self._mark = mark

    def place_of(self, universe: Universe) -> TimelinePlace | None:
        """Return the present place of `universe`, or None if it cannot be kept.

        Any change that is not in its journal calls for a new checkpoint.
        """
        edits, universe.journal = universe.journal or [], None
        if universe.width * universe.height > _LARGEST_KEPT:
            self._place = None
            return None
        start = self._place and self._place.segment.start
        is_recorded = self._recorded == (universe, universe.generation, universe.edits - len(edits))
        if start and is_recorded and bool(start.scene_state) == self._is_in_a_scene():
            for edit in edits:
                self._add(edit)
        else:
            self._begin_segment(universe)
        if self._mark:
            self._add(self._mark)
        self.resume_at(self._place, universe)
        return self._place

    def before_step(self, universe: Universe) -> None:
        if self.place_of(universe) and self._steps >= _segment_steps_for(universe):
            self._begin_segment(universe)

    def stepped(self, universe: Universe, generations: int) -> None:
        self._add(generations)
        self._steps += 1
        self._recorded = universe, universe.generation, universe.edits

    def resume_at(self, place: TimelinePlace | None, universe: Universe) -> None:
        """Carry on recording from `place`, which `universe` must match."""
        if place and place != self._place:
            self._steps = sum(isinstance(entry, int) for entry in place.entries)
        self._place, self._mark, self._recorded = place, None, (universe, universe.generation, universe.edits)
        universe.journal = None if isinstance(universe, OpenUniverse) else []

    def path_back(self, universe: Universe, generations: int) -> TimelinePath | None:
        """Return the path to `generations` ago, or None if that is not kept."""
        here, crosses_an_edit = self.place_of(universe), False
        for place in here.with_those_before() if here else ():
            for passed in reversed(range(place.passed)):
                entry = place.segment.entries[passed]
                if isinstance(entry, int) and entry >= generations:
                    return TimelinePath(TimelinePlace(place.segment, passed), entry - generations, crosses_an_edit)
                generations -= entry if isinstance(entry, int) else 0
                crosses_an_edit |= entry is Mark.EDIT
        return None

    def path_to_run_start(self, universe: Universe) -> TimelinePath | None:
        """Return the path to where this run began, or None if that is not kept."""
        here = self.place_of(universe)
        run_start = here and here.run_start
        return TimelinePath(run_start) if run_start and run_start.segment.start else None

    def _add(self, entry: Entry) -> None:
        if not self._place:
            return
        segment, passed = self._place
        has_branched = passed < len(segment.entries)
        if has_branched:  # Undo may still want the other way.
            segment = TimelineSegment(
                segment.start, segment.before, segment.run_start, segment.size, segment.entries[:passed]
            )
            self._segments.append(segment)
        segment.entries.append(entry)
        if isinstance(entry, Sowing | Erasing):
            segment.size += _OVERHEAD_OF_AN_EDIT + sum(part.nbytes for part in entry if isinstance(part, np.ndarray))
        self._place = TimelinePlace(segment, passed + 1)
        if has_branched or segment.size > BUDGET:
            self._forget()

    def _begin_segment(self, universe: Universe) -> None:
        start, before = self._restore_point_of(universe), self._place
        if not start:
            self._place = None
            return
        self._segments.append(
            TimelineSegment(
                start, before, before and before.run_start, size_of([start.checkpoint]) + _OVERHEAD_OF_A_SEGMENT
            )
        )
        self._place, self._steps = TimelinePlace(self._segments[-1], 0), 0
        self._forget()

    def _forget(self) -> None:
        """Drop the oldest segments that are not needed, until the rest fit the spare budget."""
        if not self._place:
            return
        run_start = self._place.run_start
        needed, size, steps = {run_start.segment} if run_start else set(), 0, 0
        for place in self._place.with_those_before():
            size += place.segment.size
            if steps >= KEPT_STEPS or size > BUDGET:
                break
            needed.add(place.segment)
            steps += sum(isinstance(entry, int) for entry in place.entries)
        size, kept = self.size, deque[TimelineSegment]()
        for segment in self._segments:
            if size <= SPARE_BUDGET or segment in needed:
                kept.append(segment)
            else:
                size -= segment.size
                segment.start, segment.before, segment.run_start, segment.entries = None, None, None, []
        self._segments = kept


def replay(universe: Universe, place: TimelinePlace) -> None:
    """Bring `universe` from the start of the segment to `place`, by repeating its steps and edits."""
    universe.journal = None
    for entry in place.entries:
        if isinstance(universe, OpenUniverse) and isinstance(entry, int):
            universe.jump(entry)
        elif isinstance(entry, int):
            universe.step(entry)
        elif not isinstance(entry, Mark):
            universe.redo(entry)


def _segment_steps_for(universe: Universe) -> int:
    is_quick_to_keep = isinstance(universe, OpenUniverse) and (universe.is_far or universe.population < _THICK)
    return _SEGMENT_STEPS_ON_THE_PLANE if is_quick_to_keep else _SEGMENT_STEPS
