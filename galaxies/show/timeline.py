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

KEPT_TURNS = 1000
BUDGET, SPARE_BUDGET = 256 * 2**20, 8 * 2**20  # Bytes: for those turns, and for as many more as fit.

_LARGEST_KEPT = 4096 * 4096  # Cells. One checkpoint of a larger board could take the whole budget.
_STRETCH, _STRETCH_ON_THE_PLANE = 200, 50  # Turns. A step back replays up to so many.
_THICK = 50_000  # Cells, from which a checkpoint of the plane is dearer than its steps.
_OVERHEAD, _OVERHEAD_OF_AN_EDIT = 6000, 400  # Bytes.


class Mark(Enum):
    """A run begins here."""

    EDIT = auto()
    OPENING = auto()


Entry = int | Edit | Mark  # A number is the generations of a step or a leap.


class RestorePoint(NamedTuple):
    """All that is needed to put a universe back on stage."""

    checkpoint: Checkpoint
    view: Bookmark
    moment: SceneState | None  # Of the scene that was going on.


@dataclass(eq=False)
class TimelineSegment:
    """Entries are only ever added, so a place in it stays good until it is forgotten."""

    start: RestorePoint | None  # None once it is forgotten.
    before: "Place | None"
    home: "Place | None"  # As of its start.
    size: int
    entries: list[Entry] = field(default_factory=list)


class Place(NamedTuple):
    stretch: TimelineSegment
    passed: int  # Entries.

    @property
    def entries(self) -> list[Entry]:
        return self.stretch.entries[: self.passed]

    @property
    def generation(self) -> int:
        first = self.stretch.start.checkpoint.generation if self.stretch.start else 0
        return first + sum(entry for entry in self.entries if isinstance(entry, int))

    @property
    def home(self) -> "Place | None":
        """Where its run began."""
        marks = [count for count, entry in enumerate(self.entries, start=1) if isinstance(entry, Mark)]
        return Place(self.stretch, marks[-1]) if marks else self.stretch.home

    def with_those_before(self) -> Iterator["Place"]:
        """Itself, and the end of each earlier stretch that is still kept."""
        place: Place | None = self
        while place and place.stretch.start:
            yield place
            place = place.stretch.before


class TimelinePath(NamedTuple):
    """To an earlier generation: back to a place, and then so many on."""

    place: Place
    onward: int = 0
    crosses_an_edit: bool = False


class Timeline:
    def __init__(self, keep: Callable[[Universe], RestorePoint | None], is_in_a_scene: Callable[[], bool]) -> None:
        self._keep, self._is_in_a_scene = keep, is_in_a_scene
        self._stretches: deque[TimelineSegment] = deque()
        self._place: Place | None = None
        self._followed: tuple[Universe | None, int, int] = None, 0, 0  # With its generation and edits at that place.
        self._turns = 0  # In this stretch.
        self._mark: Mark | None = Mark.OPENING

    @property
    def size(self) -> int:
        """In bytes, with what checkpoints share counted for each."""
        return sum(stretch.size for stretch in self._stretches)

    def mark(self, mark: Mark) -> None:
        """The change that is being made begins a run."""
        self._mark = mark

    def place_of(self, universe: Universe) -> Place | None:
        """Where it is now. Whatever has changed it without being written down calls for a checkpoint."""
        edits, universe.journal = universe.journal or [], None
        if universe.width * universe.height > _LARGEST_KEPT:
            self._place = None
            return None
        start = self._place and self._place.stretch.start
        is_followed = self._followed == (universe, universe.generation, universe.edits - len(edits))
        if start and is_followed and bool(start.moment) == self._is_in_a_scene():
            for edit in edits:
                self._add(edit)
        else:
            self._begin_stretch(universe)
        if self._mark:
            self._add(self._mark)
        self.resume_at(self._place, universe)
        return self._place

    def before_step(self, universe: Universe) -> None:
        if self.place_of(universe) and self._turns >= _stretch_for(universe):
            self._begin_stretch(universe)

    def stepped(self, universe: Universe, generations: int) -> None:
        self._add(generations)
        self._turns += 1
        self._followed = universe, universe.generation, universe.edits

    def resume_at(self, place: Place | None, universe: Universe) -> None:
        """The universe is as it was there."""
        if place and place != self._place:
            self._turns = sum(isinstance(entry, int) for entry in place.entries)
        self._place, self._mark, self._followed = place, None, (universe, universe.generation, universe.edits)
        universe.journal = None if isinstance(universe, OpenUniverse) else []

    def way_back(self, universe: Universe, generations: int) -> TimelinePath | None:
        here, crosses_an_edit = self.place_of(universe), False
        for place in here.with_those_before() if here else ():
            for passed in reversed(range(place.passed)):
                entry = place.stretch.entries[passed]
                if isinstance(entry, int) and entry >= generations:
                    return TimelinePath(Place(place.stretch, passed), entry - generations, crosses_an_edit)
                generations -= entry if isinstance(entry, int) else 0
                crosses_an_edit |= entry is Mark.EDIT
        return None

    def way_home(self, universe: Universe) -> TimelinePath | None:
        here = self.place_of(universe)
        home = here and here.home
        return TimelinePath(home) if home and home.stretch.start else None

    def _add(self, entry: Entry) -> None:
        if not self._place:
            return
        stretch, passed = self._place
        has_branched = passed < len(stretch.entries)
        if has_branched:  # Undo may still want the other way.
            stretch = TimelineSegment(
                stretch.start, stretch.before, stretch.home, stretch.size, stretch.entries[:passed]
            )
            self._stretches.append(stretch)
        stretch.entries.append(entry)
        if isinstance(entry, Sowing | Erasing):
            stretch.size += _OVERHEAD_OF_AN_EDIT + sum(part.nbytes for part in entry if isinstance(part, np.ndarray))
        self._place = Place(stretch, passed + 1)
        if has_branched or stretch.size > BUDGET:
            self._forget()

    def _begin_stretch(self, universe: Universe) -> None:
        start, before = self._keep(universe), self._place
        if not start:
            self._place = None
            return
        self._stretches.append(
            TimelineSegment(start, before, before and before.home, size_of([start.checkpoint]) + _OVERHEAD)
        )
        self._place, self._turns = Place(self._stretches[-1], 0), 0
        self._forget()

    def _forget(self) -> None:
        if not self._place:
            return
        home = self._place.home
        needed, size, turns = {home.stretch} if home else set(), 0, 0
        for place in self._place.with_those_before():
            size += place.stretch.size
            if turns >= KEPT_TURNS or size > BUDGET:
                break
            needed.add(place.stretch)
            turns += sum(isinstance(entry, int) for entry in place.entries)
        size, kept = self.size, deque[TimelineSegment]()
        for stretch in self._stretches:
            if size <= SPARE_BUDGET or stretch in needed:
                kept.append(stretch)
            else:
                size -= stretch.size
                stretch.start, stretch.before, stretch.home, stretch.entries = None, None, None, []
        self._stretches = kept


def _stretch_for(universe: Universe) -> int:
    is_quick_to_keep = isinstance(universe, OpenUniverse) and (universe.is_far or universe.population < _THICK)
    return _STRETCH_ON_THE_PLANE if is_quick_to_keep else _STRETCH


def replay(universe: Universe, place: Place) -> None:
    """From the start of its stretch."""
    universe.journal = None
    for entry in place.entries:
        if isinstance(universe, OpenUniverse) and isinstance(entry, int):
            universe.jump(entry)
        elif isinstance(entry, int):
            universe.step(entry)
        elif not isinstance(entry, Mark):
            universe.redo(entry)
