"""The background picture: covering the window, drifting very slowly, and cross-fading to the next."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from galaxies.clock import LONG_AGO, Clock, progress, ticks
from galaxies.errors import GalaxiesError
from galaxies.geometry.view import Point
from galaxies.light.backdrops import Backdrop, BackdropLoader, Backdrops, is_bundled
from galaxies.light.photos import HEIC_SUFFIXES, NEEDS_PLUGIN
from galaxies.settings.table import BLACK
from galaxies.show.events import EventLog
from galaxies.system import folders

_CROSS_FADE, _SLOW_CROSS_FADE = 1.5, 6  # Seconds: when the viewer asks for it, and with a scene.
_TIME_TO_LOAD = ticks(1)
# The strength of ours in a scene. One that only drifts by must not wash out the dust lanes.
_DRIFTING, _CHOSEN = 0.55, 1.4
_FADE_STEPS = 16  # Backgrounds are dark, so few will do, and each makes the software painter paint the sky again.
# The picture wanders by this share of the window, so that no star burns into the screen.
_DRIFT = 0.02
_DRIFT_PERIODS = (1300, 1900)


class Backgrounds:
    """Chooses the background picture from a gallery, and cross-fades from one to the next."""

    def __init__(
        self,
        first: Path | None,
        gallery: Sequence[Path],
        folder: Path | None,
        rng: np.random.Generator,
        clock: Clock,
        events: EventLog,
    ) -> None:
        self.current, self.gallery = first, list(gallery)
        self.drifts, self.folder = False, folder  # The folder that the gallery is, unless it is ours.
        self.waits = True  # Whether to wait for the viewer's own pictures. A window fades each in once it has loaded.
        self._rng, self._clock, self._events = rng, clock, events
        self._previous: Path | None = None
        self._changed_at, self._fade = LONG_AGO, _CROSS_FADE
        self._loader = BackdropLoader()
        self._pictures: tuple[tuple[Backdrop, float], ...] = ()
        self._at_rest: object = None  # The cache key of `_pictures`, once they have loaded and faded in.
        self._shown: list[Path] = []  # In this round of the gallery.
        self._earlier_strength = _DRIFTING
        self.offer(gallery, folder)

    @property
    def name(self) -> str:
        """The name of the present picture."""
        return self.current.stem if self.current else BLACK

    @property
    def strength_in_a_scene(self) -> float:
        """How bright our own pictures are behind a scene. It eases with the cross-fade."""
        wanted = _DRIFTING if self.drifts else _CHOSEN if self.current else self._earlier_strength
        return self._earlier_strength + self._share() * (wanted - self._earlier_strength)

    def offer(self, pictures: Sequence[Path], folder: Path | None) -> None:
        """Put the viewer's own among `pictures` on the menu. If one in `folder` is showing, the next is from there."""
        self.own_folder, self.own_pictures = folder, [path for path in pictures if not is_bundled(path)]
        if folder and self.current in self.own_pictures:
            self.folder, self.gallery = folder, list(pictures)

    def choose(self, background: Path | None) -> None:
        """Fade to `background`, or to black for None, and keep it whatever the scene."""
        self._earlier_strength, self.drifts = self.strength_in_a_scene, False
        self._change_to(background, self._clock.now, _CROSS_FADE)

    def change_with_scenes(self, through_own: bool, suitable: Sequence[str]) -> None:
        """Let the picture change with each scene, among ours or, with `through_own`, among the viewer's own."""
        self._earlier_strength = self.strength_in_a_scene
        self.drifts, self.folder = True, self.own_folder if through_own else None
        self.gallery = list(self.own_pictures) if through_own else folders.bundled_backgrounds()
        if self.current not in self.gallery:
            self._change_to(self.another(suitable), self._clock.now, _CROSS_FADE)

    def change_with_scene(self, suitable: Sequence[str]) -> None:
        """Fade to another picture, unless the viewer has chosen this one. The fade starts late, so that it can load."""
        if self.drifts and (background := self.another(suitable)):
            self._earlier_strength = _DRIFTING
            self._change_to(background, self._clock.now + _TIME_TO_LOAD, _SLOW_CROSS_FADE)

    def another(self, suitable: Sequence[str] = ()) -> Path | None:
        """Pick another picture from the gallery, or return None if there is no other.

        Those of ours that are named in `suitable` are preferred. Otherwise each has its turn before any comes again.
        """
        others = [path for path in self.gallery if path != self.current]
        named = [path for path in others if path.stem in suitable and is_bundled(path)]
        shown = set(self._shown)
        if shown.issuperset(others):
            self._shown, shown = [], set()
        others = named or [path for path in others if path not in shown]
        if not others:
            return None
        self._shown.append(others[self._rng.integers(len(others))])
        return self._shown[-1]

    def prepare(self, size: Point) -> None:
        """Begin to load the first picture."""
        if self.current:
            self._load(self.current, _with_drift(size), is_due=False)

    def backdrops(self, size: Point, drifted_for: float) -> Backdrops:
        """Return the pictures to show, loading them as needed. One that will not load is skipped with a warning."""
        x, y = (
            round(int(_DRIFT * side) * (0.5 + 0.5 * math.sin(math.tau * drifted_for / period)))
            for side, period in zip(size, _DRIFT_PERIODS, strict=True)
        )
        if self._at_rest != (self.current, size, self._changed_at):
            self._pictures = self._faded(_with_drift(size))
            is_at_rest = self._share() == 1 and self._loader.is_idle
            self._at_rest = (self.current, size, self._changed_at) if is_at_rest else None
        return Backdrops(self._pictures, (x, y))

    def _faded(self, size: Point) -> tuple[tuple[Backdrop, float], ...]:
        picture = self._next_picture(size)
        share = self._share()
        previous = self._load(self._previous, size) if self._previous and share < 1 else None
        shares = (picture, share), (previous, 1 - share)
        self._loader.keep_only((self.current, self._previous if share < 1 else None))
        return tuple((backdrop, share) for backdrop, share in shares if backdrop and share)

    def _change_to(self, background: Path | None, start: int, fade: float) -> None:
        if background != self.current:
            if self._clock.now >= self._changed_at:  # Otherwise the last one was never seen.
                self._previous = self.current
            self.current, self._changed_at, self._fade = background, start, fade

    def _share(self) -> float:
        return round(progress(self._clock.now - self._changed_at, self._fade) * _FADE_STEPS) / _FADE_STEPS

    def _next_picture(self, size: Point) -> Backdrop | None:
        """Return the picture that is fading in, or has faded in. The fade is put off until it has loaded."""
        while path := self.current:
            if backdrop := self._load(path, size, is_due=self._share() > 0):
                return backdrop
            if path == self.current:
                if self._share() and not self._waits_for(path):
                    self._changed_at = self._clock.now + 1
                break
        return None

    def _waits_for(self, path: Path) -> bool:
        return self.waits or is_bundled(path)

    def _load(self, path: Path, size: Point, is_due: bool = True) -> Backdrop | None:
        try:
            return self._loader.get(path, size, waits=is_due and self._waits_for(path))
        except GalaxiesError as error:
            self._leave_out(path, str(error))
            return None

    def _leave_out(self, path: Path, reason: str) -> None:
        """Drop a picture from the gallery, with any that need the same plug-in, as a phone may hold thousands."""
        alike = [other for other in self.gallery if reason == NEEDS_PLUGIN and other.suffix.lower() in HEIC_SUFFIXES]
        lost = {path, *alike}
        which = "the picture" if len(lost) == 1 else f"{len(lost):,} pictures, such as"
        self._events.warn(f"Skipped {which} {path.name}: {reason}")
        self.gallery = [other for other in self.gallery if other not in lost]
        self.own_pictures = [other for other in self.own_pictures if other not in lost]
        if path == self._previous:
            self._previous = None
        if path == self.current:
            self.current = self.another()


def _with_drift(size: Point) -> Point:
    return size[0] + int(_DRIFT * size[0]), size[1] + int(_DRIFT * size[1])
