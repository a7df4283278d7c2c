"""From a show, as it is now, to a frame."""

import math
from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from galaxies.clock import LONG_AGO, TOP_SPEED, progress, seconds
from galaxies.director.camera import Take
from galaxies.director.view import Layout, View
from galaxies.latest import Caches
from galaxies.light.backdrops import Backdrops
from galaxies.light.flame import Flame, Flames
from galaxies.light.flash_limiter import FlashLimiter
from galaxies.light.flat import FlatLight
from galaxies.light.frame import Frame, SkyTake
from galaxies.light.glints import Glints
from galaxies.light.heard import SILENCE, Heard
from galaxies.light.nebula.colours import Mood
from galaxies.light.nebula.response import Responder
from galaxies.light.nebula.sky import Sky
from galaxies.light.nebula.watching import SkyWatcher
from galaxies.light.ripples import Ripples
from galaxies.light.scenery import Scenery
from galaxies.show.events import Cue, EventReader
from galaxies.show.show import Show

_FADE_IN, _FIRST_BRIGHTNESS = 1.2, 0.15
_DIMMING, _DIMMING_STEPS = 0.55, 8  # Of a background, which at full strength would wash out a scene's dust lanes.
_USUAL_BACKDROP = 0.03  # Its level, so dimmed.
_REACT_CURVE = 0.8
_BRIGHTEST_WITH_FLAME, _ROOM_FOR_FLAME = 0.22, 0.11  # On average, as a share of full scale.


class Viewing(NamedTuple):
    """How one frame is to be seen."""

    takes: tuple[Take, ...]
    seconds: float  # When it reaches the eye, which in a film is not the show's time.
    lasting: float = math.inf  # Seconds of the show for which it stands. Cells ease only if that is under a generation.
    brightness: float = 1.0
    has_glow: bool = True  # Round the cells, close up.
    eases_stars: bool = True  # Otherwise they change only once a generation.
    exact: bool = False  # Nothing eases or lingers, so that the picture is the state of the cells.
    cover: Hashable = None  # Whatever hides a large part of the picture.
    still_at_speed: float | None = None  # For one frame a generation: nothing drifts, and this speed sets the colours.
    layout: Layout | None = None  # For flat cells, if it is not the view's own.
    heard: Heard = SILENCE

    @property
    def view(self) -> View:
        return self.takes[-1].view


def fade_in(now: int) -> float:
    return _FIRST_BRIGHTNESS + (1 - _FIRST_BRIGHTNESS) * progress(now, _FADE_IN)


class Lighting:
    def __init__(self, show: Show, scenery: Scenery) -> None:
        self._show, self._scenery = show, scenery
        self._sky_watcher, self._flat = SkyWatcher(show, scenery), FlatLight()
        self._flames, self._ripples = Flames(), Ripples(show.events)
        self._responder, self._glints = Responder(), Glints()
        self._limiter, self._cached = FlashLimiter(), Caches()
        self._cues, self._purple_changed_at = EventReader(show.events, Cue), LONG_AGO
        show.add_watcher(self._sky_watcher)

    @property
    def follows_music(self) -> bool:
        return self._scenery.look.glows and self._scenery.settings.now.react > 0 and not self._show.clock.paused

    def frame(self, viewing: Viewing) -> Frame:
        return self._sky_frame(viewing) if self._scenery.look.glows else self._flat_frame(viewing)

    def _sky_frame(self, viewing: Viewing) -> Frame:
        mood, skies = self._mood(viewing), self._skies(viewing.takes)
        staged = sum(take.share * sky.is_staged for take, sky in skies)
        dimming = round(staged * _DIMMING_STEPS) / _DIMMING_STEPS * _DIMMING
        backdrops = self._backdrops(viewing).dimmed(1 - dimming, only_ours=True)  # The viewer's are there to be seen.
        room_left = backdrops.level + (_ROOM_FOR_FLAME if self._scenery.settings.now.flame else 0)
        heard = self._heard(viewing)
        self._responder.follow(heard, viewing.seconds, self._moment_of(viewing))
        takes = []
        for take, sky in skies:
            # What is fading out does not ease, and so need be painted at most once a generation.
            is_fading = take is not skies[-1][0]
            behind = _USUAL_BACKDROP if take.is_former else room_left
            picture = sky.picture(take.view, mood._replace(ease=1) if is_fading else mood, behind, take.reel)
            picture = self._responder.responding(picture, behind, take.reel, is_fading)
            takes.append(SkyTake(picture, take.share, take.reel, take.is_former))
        level = sum(take.share * take.picture.level for take in takes)
        flame = self._flame(viewing, mood.purple)
        flame_gain = 1.0
        if flame and flame.level:
            flame_gain = min(1.0, max(0.0, _BRIGHTEST_WITH_FLAME - backdrops.level - level) / flame.level)
            level += flame_gain * flame.level
        gain = self._exposure(level, viewing)
        if gain < 1:
            takes = [self._dimmed(take, gain) for take in takes]
        return Frame(
            viewing.view.size,
            tuple(takes),
            backdrops,
            flame and replace(flame, gain=gain * flame_gain),
            self._ripples.seen(viewing.view, self._show.clock.now, self._scenery.palette, gain=1),
            viewing.brightness,
            self._glints.seen(heard, takes, viewing.seconds, self._scenery.palette),
        )

    def _heard(self, viewing: Viewing) -> Heard:
        if viewing.exact or not self.follows_music:
            return SILENCE
        return viewing.heard.scaled((self._scenery.settings.now.react / 100) ** _REACT_CURVE)

    def _moment_of(self, viewing: Viewing) -> float:
        """Where stars change only once a generation, so does the response to the music."""
        return viewing.seconds if viewing.eases_stars or self._show.clock.paused else self._show.universe.turns

    def _skies(self, takes: tuple[Take, ...]) -> list[tuple[Take, Sky]]:
        sky, former = self._sky_watcher.sky, self._sky_watcher.former
        if takes[0].is_former:
            return [(takes[0], former), (takes[1], sky)] if former else [(takes[1]._replace(share=1), sky)]
        return [(take, sky) for take in takes]

    def _dimmed(self, take: SkyTake, gain: float) -> SkyTake:
        picture = take.picture
        dimmed = self._cached(take.reel, (picture, gain), lambda: picture._replace(gain=gain * picture.gain))
        return take._replace(picture=dimmed)

    def _flat_frame(self, viewing: Viewing) -> Frame:
        """Its brightness goes into its colours, so that both painters round them alike."""
        view, universe = viewing.view, self._show.universe
        look = replace(self._scenery.look, palette=self._scenery.palette)
        cells = (universe, viewing.layout or view.layout, view.size, look, self._is_hot(viewing))
        flame = self._flame(viewing, purple=float(universe.purple_living))
        if look.is_print:
            return Frame(view.size, self._flat.cells(*cells, gain=1), Backdrops(), flame, ripples=())
        level = self._flat.level(*cells) + (flame.level if flame else 0)
        gain = viewing.brightness * self._exposure(level, viewing)
        return Frame(
            view.size,
            self._flat.cells(*cells, gain=gain),
            self._backdrops(viewing).dimmed(viewing.brightness),
            flame and replace(flame, gain=gain),
            self._ripples.seen(view, self._show.clock.now, self._scenery.palette, viewing.brightness),
        )

    def _exposure(self, level: float, viewing: Viewing) -> float:
        scenery = self._scenery
        setting = (scenery.look, scenery.chosen_palette, scenery.settings.now.flame, viewing.exact, viewing.cover)
        return self._limiter.exposure(level, setting, viewing.seconds)

    def _backdrops(self, viewing: Viewing) -> Backdrops:
        drifted_for = 0 if viewing.still_at_speed else seconds(self._show.clock.played)
        return self._scenery.backgrounds.backdrops(viewing.view.size, drifted_for)

    def _flame(self, viewing: Viewing, purple: float) -> Flame | None:
        if not self._scenery.settings.now.flame:
            return None
        burning_for = seconds(self._show.clock.played)
        return self._flames.flame(self._show.universe, viewing.view, burning_for, purple, self._scenery.look.is_print)

    def _is_hot(self, viewing: Viewing) -> bool:
        return (viewing.still_at_speed or self._show.clock.speed) >= TOP_SPEED

    def _mood(self, viewing: Viewing) -> Mood:
        clock = self._show.clock
        # A frame shows how far the cells will have come by its end, so that each generation is seen whole once.
        ease = 1.0 if viewing.exact else min(1.0, clock.phase + clock.speed * viewing.lasting)
        heat = float(self._is_hot(viewing))
        has_embers = self._show.universe.rule.states > 2
        return Mood(ease, heat, self._purple_mood(), viewing.exact, has_embers, viewing.has_glow, viewing.eases_stars)

    def _purple_mood(self) -> float:
        """Purple wakes with a flare that overshoots, and dies by draining slowly."""
        for cue in self._cues.unread():
            if cue.kind in ("waking", "death"):
                self._purple_changed_at = cue.time
        elapsed = self._show.clock.now - self._purple_changed_at
        if self._show.universe.purple_living:
            return 1.6 * (0.3 + 0.7 * progress(elapsed, 0.5)) - 0.6 * progress(elapsed, 2.5)
        return 1 - progress(elapsed, 2)
