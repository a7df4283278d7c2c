"""What is being named: the scene that has just begun, and now and then an object in a close shot."""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from galaxies.caches import Latest
from galaxies.clock import LONG_AGO, progress, ticks
from galaxies.geometry.boxes import Box
from galaxies.geometry.view import View
from galaxies.life.universe import Universe, version_of
from galaxies.patterns.sightings import Sighting, sightings
from galaxies.patterns.species import SPECIES, shapes_of
from galaxies.settings.table import LiveSettings
from galaxies.show.active_universe import Watcher
from galaxies.show.events import EventReader, Title
from galaxies.show.show import Show

_NO_TITLE = Title(LONG_AGO, "")
_FADE = 0.7  # Seconds.
_TITLE_SHOWN, _TITLE_WAITS = ticks(5), ticks(6)
_NAME_SHOWN, _BETWEEN_NAMES, _BETWEEN_SEARCHES = ticks(7), ticks(9), ticks(1.5)
_PROBATION = 20  # Generations for which an object must have lasted, so that no passing shape is named.
_SMALLEST_CELL = 5.0  # Pixels.
_LEAST_SLANT = 0.3  # Seen from any lower, a shape cannot be made out.
_SMALLEST_TITLED = 100  # Cells a side. On a smaller board a scene looks nothing like its title.
_LARGEST_RING = 0.22  # Its radius, as a share of the picture's longer side.
_SEARCHED = 110, 80  # Cells, at most.
_EDGE = 0.1  # The share of the picture, on each side, in which nothing is named.

# How much further from the middle, in pictures, something may be and still be preferred.
_WORTH = {"spaceship": 0.4, "oscillator": 0.3, "still life": 0.15}
_COMMONEST, _COMMONNESS, _STALENESS = ("Block", "Blinker", "Beehive"), 0.25, 0.3


@dataclass(frozen=True)
class Caption:
    """An object that is being named, and how far its name has faded in."""

    sighting: Sighting
    opacity: float
    since: int  # The generation in which it was found.


class Captions(Watcher):
    """The chooser of which title and which object's name to show."""

    def __init__(self, show: Show, settings: LiveSettings) -> None:
        self._show, self._settings = show, settings
        self._titles, self._title = EventReader(show.events, Title), _NO_TITLE
        self._sighting: Sighting | None = None
        self._found_in = self._probation = 0
        self._shown_at = self._next_search_at = 0
        self._recent_names: deque[str] = deque(maxlen=4)
        self._is_intact, self._species_to_load = Latest[bool](), iter(SPECIES)
        show.add_watcher(self)

    def title(self) -> tuple[Title, float] | None:
        """Return the title of a scene, a pattern or a song, and its opacity, or None if no title shows."""
        self._title = (self._titles.unread() or [self._title])[-1]
        shown_for = self._show.clock.now - self._title.time - (0 if self._title.is_at_once else _TITLE_WAITS)
        opacity = _opacity(round(shown_for / self._title.timelapse), _TITLE_SHOWN * (1 + bool(self._title.remark)))
        scene_run = self._show.autopilot.scene_run
        is_apt = self._title.kind != "scene" or (scene_run and scene_run.stage.short >= _SMALLEST_TITLED)
        return (self._title, opacity) if opacity and is_apt and self._settings.now.names and self._title.text else None

    def caption(self) -> Caption | None:
        """Return the caption that shows, if any.

        An edit may have come since the last generation, so the object is looked at once more.
        """
        sighting = self._sighting
        if not sighting or self._probation or not self._can_name_objects() or not self._holds(sighting):
            return None
        opacity = _opacity(self._show.clock.now - self._shown_at, _NAME_SHOWN)
        return Caption(sighting, opacity, self._found_in) if opacity else None

    def start_afresh(self, universe: Universe) -> None:
        self._sighting, latest = None, (self._titles.unread() or [self._title])[-1]
        self._title = _NO_TITLE if latest.kind == "pattern" else latest

    def stepped(self, universe: Universe) -> None:
        now = self._show.clock.now
        if self._settings.now.names and (name := next(self._species_to_load, None)):
            shapes_of(name)  # One at a time, or the first search would cost several frames.
        if self._sighting:
            self._update_sighting(self._sighting, now)
        elif self._settings.now.names and now >= self._next_search_at:
            self._next_search_at = now + _BETWEEN_SEARCHES
            if self._can_name_objects():
                self._sighting, self._probation = self._search(universe), _PROBATION
                self._found_in = universe.generation

    def _update_sighting(self, sighting: Sighting, now: int) -> None:
        """Count down a sighting's probation, and drop it once it is broken or has had its time."""
        was_shown = not self._probation
        if not self._holds(sighting) or (was_shown and now > self._shown_at + _NAME_SHOWN):
            self._sighting = None
            self._next_search_at = now + (min(_BETWEEN_NAMES, 2 * (now - self._shown_at)) if was_shown else 0)
        elif not was_shown:
            self._probation -= 1
            self._shown_at = now
            if not self._probation:
                self._recent_names.append(sighting.species.name)

    def _holds(self, sighting: Sighting) -> bool:
        universe = self._show.universe
        return self._is_intact.get((sighting, version_of(universe)), lambda: sighting.holds(universe))

    def _can_name_objects(self) -> bool:
        camera = self._show.camera
        is_close = camera.view.cell_sides[1] / camera.view.block >= _SMALLEST_CELL
        if not (self._settings.now.names and is_close) or camera.is_editing():
            return False
        is_steady = len(camera.view_layers()) == 1 and self._show.clock.stride == 1
        return is_steady and self._show.universe.rule.is_life

    def _search(self, universe: Universe) -> Sighting | None:
        view = self._show.camera.view
        if not (ranges := view.ranges(0, _SMALLEST_CELL * _LEAST_SLANT**0.5)):
            return None
        width, height = (min(most, len(span)) for most, span in zip(_SEARCHED, ranges, strict=True))
        x, y = _foreground(view)
        box = Box.centred(int(x), int(y), width, height)
        seen = [found for found in sightings(universe, box) if _is_well_in(found, view, universe.generation)]
        return min(seen, key=lambda found: self._dullness(found, view, universe.generation), default=None)

    def _dullness(self, sighting: Sighting, view: View, generation: int) -> float:
        """Return a score that is lowest for the sighting most worth naming."""
        species, (x, y, _) = sighting.species, sighting.circle(generation)
        aside = math.dist((x, y), _foreground(view)) * view.scale / max(view.size)
        is_common, is_stale = species.name in _COMMONEST, species.name in self._recent_names
        return aside - _WORTH[species.kind] + _COMMONNESS * is_common + _STALENESS * is_stale


def _foreground(view: View) -> tuple[float, float]:
    """Return the place where cells are best seen: in the middle of the picture, or below that in a low shot."""
    return view.to_plane(*view.place_at((view.size[0] // 2, round(view.size[1] * (0.5 + view.pose.tilt / 400)))))


def _is_well_in(sighting: Sighting, view: View, generation: int) -> bool:
    x, y, radius = sighting.circle(generation)
    is_inside = all(_EDGE < at / side < 1 - _EDGE for at, side in zip(view.pixel_of(x, y), view.size, strict=True))
    scale = view.scale_at(x, y)
    is_plain = scale >= _SMALLEST_CELL and view.slant(np.array(scale)) >= _LEAST_SLANT
    return bool(is_inside and is_plain and (radius + 1) * scale < _LARGEST_RING * max(view.size))


def _opacity(shown_for: int, length: int) -> float:
    """Return the opacity of something that fades in, and fades out at `length`."""
    return progress(shown_for, _FADE) * progress(length - shown_for, _FADE)
