"""Makes what the window shows: a frame, and the overlays on it."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from galaxies.clock import seconds
from galaxies.light.frame import Frame
from galaxies.light.heard import SILENCE
from galaxies.light.inbetweens import is_calm
from galaxies.light.lighting import Viewing, fade_in
from galaxies.paint.decals import Decal
from galaxies.sound.speaker import Speaker
from galaxies.ui.overlays.overlays import Overlays
from galaxies.ui.tools.editor import Editor
from galaxies.views.assembly import Parts

_SMOOTH_FOR_STARS = 12  # Generations a second. They change so slowly that at this speed they need no easing.
_GLOWS_A_SECOND = 10  # At most.


class Slide(NamedTuple):
    frame: Frame
    decals: Sequence[Decal]


class Conditions(NamedTuple):
    """The window's, as far as they decide a frame."""

    frame_seconds: float
    has_opengl: bool
    affords_glow: bool
    may_listen: bool
    wakefulness: float


class SlideMaker:
    def __init__(self, parts: Parts, overlays: Overlays, speaker: Speaker, has_controls: bool) -> None:
        self._show, self._bench, self._lighting = parts.show, parts.bench, parts.lighting
        self._overlays, self._speaker, self._has_controls = overlays, speaker, has_controls
        self._latest: deque[Slide] = deque(maxlen=2)

    def slide(self, conditions: Conditions, painted_in: float = 0) -> Slide:
        """Of the show as it is now, to be painted in so many seconds."""
        self._show.get_ready_to_be_seen()
        decals = self._overlays.sprites() if self._has_controls else self._overlays.captions()
        slide = Slide(self.frame(conditions, painted_in), decals)
        if conditions.has_opengl:
            self._latest.append(slide)
        else:  # In software an in-between would cost more, as it has to be painted.
            self._latest.clear()
        return slide

    def may_ease(self, count: int) -> bool:
        """Whether, to go by the last two slides, in-betweens would do for all but the last of so many more."""
        if len(self._latest) < 2:
            return False
        older, newer = self._latest
        return not newer.decals and is_calm(older.frame, newer.frame, count)

    def eased_slides(self, count: int, conditions: Conditions, painted_in: float) -> list[Slide]:
        """So many after the last slide, ending with one of the show as it is now."""
        before, last = self._latest[-1].frame, self.slide(conditions, painted_in)
        slides, now = [], seconds(self._show.clock.now)
        for index in range(1, count):
            time = now - (count - index) * conditions.frame_seconds
            slides.append(Slide(self._lighting.between(before, last.frame, index / count, time), ()))
        slides.append(last)
        self._latest.extend(slides)
        return slides

    def frame(self, conditions: Conditions, painted_in: float = 0) -> Frame:
        clock, tools = self._show.clock, self._bench.tools
        is_listening = self._lighting.follows_music and conditions.may_listen
        viewing = Viewing(
            self._show.camera.takes(),
            seconds(clock.now),
            lasting=conditions.frame_seconds,
            brightness=fade_in(clock.now) * conditions.wakefulness,
            glow_every=self._glow_every(conditions),
            eases_stars=clock.speed < _SMOOTH_FOR_STARS,
            exact=bool(tools.find(Editor)),
            cover=tools.from_the_top()[0].level,
            heard=self._speaker.heard(ahead=painted_in + conditions.frame_seconds) if is_listening else SILENCE,
            swells_everywhere=conditions.has_opengl,
        )
        return self._lighting.frame(viewing)

    def _glow_every(self, conditions: Conditions) -> int:
        """The glow changes little from one generation to the next, and is most of a close view's cost."""
        if not conditions.affords_glow:
            return 0
        clock = self._show.clock
        return 1 if clock.paused else 1 + int(clock.speed / clock.stride / _GLOWS_A_SECOND)
