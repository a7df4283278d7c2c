"""Makes each `Frame` from the state of a show."""

import math
from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from galaxies.caches import Caches
from galaxies.camera.camera import ViewLayer
from galaxies.clock import FAST_SPEED, LONG_AGO, progress, seconds
from galaxies.geometry.view import Layout, View
from galaxies.light.backdrops import Backdrops
from galaxies.light.effects import Glints, Landings
from galaxies.light.flame import Flame, Flames
from galaxies.light.flashes import FlashLimiter
from galaxies.light.flat import FlatLight
from galaxies.light.frame import Frame, SkyLayer
from galaxies.light.music_levels import SILENCE, MusicLevels
from galaxies.light.nebula.brightness import Adaptation
from galaxies.light.nebula.colours import Mood
from galaxies.light.nebula.points import far_strength
from galaxies.light.nebula.response import MusicResponder
from galaxies.light.nebula.sky import Sky
from galaxies.light.nebula.sky_watcher import SkyWatcher
from galaxies.light.scenery import Scenery
from galaxies.show.events import Cue, EventReader
from galaxies.show.show import Show

_FADE_IN, _FIRST_BRIGHTNESS = 1.2, 0.15
_DIMMING_STEPS = 8
_USUAL_BACKDROP = 0.03  # The mean brightness that is assumed behind a scene that is fading out.
_REACT_CURVE = 0.8  # The power that turns `--react` into a strength.
_BRIGHTEST_WITH_FLAME, _ROOM_FOR_FLAME = 0.22, 0.11  # On average, as a share of full scale.


class FrameRequest(NamedTuple):
    """What a window or a film asks of one frame: its views, its time and its options."""

    view_layers: tuple[ViewLayer, ...]
    seconds: float  # When it reaches the eye, which in a film is not the show's time.
    lasting: float = math.inf  # Seconds of the show for which it stands. Cells ease only if that is under a generation.
    brightness: float = 1.0
    has_glow: bool = True  # Round the cells, close up.
    eases_all: bool = True  # Otherwise only the beads ease between generations.
    exact: bool = False  # Nothing eases or lingers, so that the picture is the state of the cells.
    cover: Hashable = None  # Whatever hides a large part of the picture.
    still_at_speed: float | None = None  # For one frame a generation: nothing drifts, and this speed sets the colours.
    layout: Layout | None = None  # For flat cells, if it is not the view's own.
    heard: MusicLevels = SILENCE

    @property
    def view(self) -> View:
        return self.view_layers[-1].view


def fade_in(now: int) -> float:
    """Return the brightness, up to 1, of the fade with which a show opens. `now` is in ticks."""
    return _FIRST_BRIGHTNESS + (1 - _FIRST_BRIGHTNESS) * progress(now, _FADE_IN)


class Lighting:
    """Works out the frames of a show, in the look, palette and background that `scenery` has.

    A film `waits` for a scene's gas to be finished, and a window does not.
    """

    def __init__(self, show: Show, scenery: Scenery, waits: bool = True) -> None:
        self._show, self._scenery = show, scenery
        self._sky_watcher, self._flat = SkyWatcher(show, scenery, waits), FlatLight()
        self._flames, self._landings = Flames(), Landings(show.events)
        self._responder, self._glints = MusicResponder(), Glints()
        self._limiter, self._cached = FlashLimiter(), Caches()
        self._adaptations = Adaptation(), Adaptation()  # For the two slots.
        self._cues, self._purple_changed_at = EventReader(show.events, Cue), LONG_AGO
        show.add_watcher(self._sky_watcher)

    @property
    def responds_to_music(self) -> bool:
        """Whether the picture responds to the music at present."""
        return self._scenery.look.glows and self._scenery.settings.now.react > 0 and not self._show.clock.paused

    @property
    def notes_answered(self) -> int:
        """How many struck notes the light has answered."""
        return self._glints.count

    def frame(self, request: FrameRequest) -> Frame:
        return self._sky_frame(request) if self._scenery.look.glows else self._flat_frame(request)

    def _sky_frame(self, request: FrameRequest) -> Frame:
        mood, skies = self._mood(request), self._skies(request.view_layers)
        staged = sum(layer.share * sky.is_staged for layer, sky in skies)
        # In a scene our pictures turn with the sky. The viewer's own stay put, as they are there to be seen.
        pictures = self._backdrops(request)
        turning = pictures.dimmed(ours=self._scenery.backgrounds.strength_in_a_scene, viewers=0)._replace(drift=(0, 0))
        backdrops = pictures.dimmed(ours=_in_steps(1 - staged), viewers=1)
        behind_all = backdrops.level + staged * turning.level / 2  # The haze hides about half of it.
        reserved_level = behind_all + (_ROOM_FOR_FLAME if self._scenery.settings.now.flame else 0)
        music = self._music_levels(request)
        self._responder.update(music, request.seconds, self._star_time(request))
        view_layers = []
        for layer, sky in skies:
            # What is fading out does not ease, and so need be painted at most once a generation.
            is_fading = layer is not skies[-1][0]
            behind = _USUAL_BACKDROP if layer.is_former else reserved_level
            picture = sky.picture(layer.view, mood._replace(ease=1) if is_fading else mood, behind, layer.slot)
            picture = self._adaptations[layer.slot].apply(picture, request.seconds)
            picture = self._responder.apply(picture, behind, layer.slot, is_fading)
            background = turning.dimmed(far_strength(layer.view), 0) if sky.is_staged else Backdrops()
            view_layers.append(SkyLayer(picture, layer.share, layer.slot, layer.is_former, layer.is_moving, background))
        level = sum(layer.share * layer.picture.level for layer in view_layers)
        flame = self._flame(request, mood.purple)
        flame_gain = 1.0
        if flame and flame.level:
            flame_gain = min(1.0, max(0.0, _BRIGHTEST_WITH_FLAME - behind_all - level) / flame.level)
            level += flame_gain * flame.level
        level += sum(layer.share * layer.background.level for layer in view_layers)
        gain = self._flash_gain(level, backdrops, request)
        if gain < 1:
            backdrops = backdrops.dimmed(ours=_in_steps(gain), viewers=1)
            view_layers = [self._dimmed(layer, gain) for layer in view_layers]
        now, palette = self._show.clock.now, self._scenery.palette
        foremost = max(view_layers, key=lambda layer: layer.share)
        flares = () if request.exact else self._landings.flares(view_layers, now, palette)
        return Frame(
            request.view.size,
            tuple(view_layers),
            backdrops,
            flame and replace(flame, gain=gain * flame_gain),
            self._landings.ripples(foremost.picture.view, now, palette, gain=1),
            request.brightness,
            self._glints.visible(music, view_layers, request.seconds, palette) + flares,
        )

    def _music_levels(self, request: FrameRequest) -> MusicLevels:
        if request.exact or not self.responds_to_music:
            return SILENCE
        return request.heard.scaled((self._scenery.settings.now.react / 100) ** _REACT_CURVE)

    def _star_time(self, request: FrameRequest) -> float:
        """Return a value that changes whenever the stars may, so that the response to the music changes with them."""
        return request.seconds if request.eases_all or self._show.clock.paused else self._show.universe.turns

    def _skies(self, view_layers: tuple[ViewLayer, ...]) -> list[tuple[ViewLayer, Sky]]:
        sky, former = self._sky_watcher.sky, self._sky_watcher.former
        if not view_layers[0].is_former:
            return [(layer, sky) for layer in view_layers]
        fading, present = view_layers
        return [(fading, former), (present, sky)] if former else [(present._replace(share=1), sky)]

    def _dimmed(self, layer: SkyLayer, gain: float) -> SkyLayer:
        picture = layer.picture
        dimmed = self._cached(layer.slot, (picture, gain), lambda: picture._replace(gain=gain * picture.gain))
        return layer._replace(picture=dimmed, background=layer.background.dimmed(_in_steps(gain), 0))

    def _flat_frame(self, request: FrameRequest) -> Frame:
        """Return a frame of flat cells. Its brightness goes into its colours, so that both painters round alike."""
        view, universe = request.view, self._show.universe
        look = replace(self._scenery.look, palette=self._scenery.palette)
        cells = (universe, request.layout or view.layout, view.size, look, self._is_hot(request))
        flame = self._flame(request, purple=float(universe.purple_living))
        if look.is_print:
            return Frame(view.size, self._flat.cells(*cells, gain=1), Backdrops(), flame, ripples=())
        level = self._flat.level(*cells) + (flame.level if flame else 0)
        backdrops = self._backdrops(request)
        flash_gain = self._flash_gain(level, backdrops, request)
        gain = request.brightness * flash_gain
        return Frame(
            view.size,
            self._flat.cells(*cells, gain=gain),
            backdrops.dimmed(request.brightness * _in_steps(flash_gain), request.brightness),
            flame and replace(flame, gain=gain),
            self._landings.ripples(view, self._show.clock.now, self._scenery.palette, request.brightness),
        )

    def _flash_gain(self, level: float, backdrops: Backdrops, request: FrameRequest) -> float:
        """Return the flash limiter's gain. Our backdrops are added to `level`, as they brighten when a scene ends."""
        scenery = self._scenery
        setting = (scenery.look, scenery.chosen_palette, scenery.settings.now.flame, request.exact, request.cover)
        return self._limiter.gain(level + backdrops.dimmed(ours=1, viewers=0).level, setting, request.seconds)

    def _backdrops(self, request: FrameRequest) -> Backdrops:
        drifted_for = 0 if request.still_at_speed else seconds(self._show.clock.played)
        return self._scenery.backgrounds.backdrops(request.view.size, drifted_for)

    def _flame(self, request: FrameRequest, purple: float) -> Flame | None:
        if not self._scenery.settings.now.flame:
            return None
        burning_for = seconds(self._show.clock.played)
        return self._flames.flame(self._show.universe, request.view, burning_for, purple, self._scenery.look.is_print)

    def _is_hot(self, request: FrameRequest) -> bool:
        return (request.still_at_speed or self._show.clock.speed) >= FAST_SPEED

    def _mood(self, request: FrameRequest) -> Mood:
        clock = self._show.clock
        # A frame shows how far the cells will have come by its end, so that each generation is seen whole once.
        ease = 1.0 if request.exact else min(1.0, clock.phase + clock.speed * request.lasting)
        heat = float(self._is_hot(request))
        has_embers = self._show.universe.rule.states > 2
        return Mood(ease, heat, self._purple_mood(), request.exact, has_embers, request.has_glow, request.eases_all)

    def _purple_mood(self) -> float:
        """Return `Mood.purple`. Purple wakes with a flare that overshoots, and dies by draining slowly."""
        for cue in self._cues.unread():
            if cue.kind in ("waking", "death"):
                self._purple_changed_at = cue.time
        elapsed = self._show.clock.now - self._purple_changed_at
        if self._show.universe.purple_living:
            return 1.6 * (0.3 + 0.7 * progress(elapsed, 0.5)) - 0.6 * progress(elapsed, 2.5)
        return 1 - progress(elapsed, 2)


def _in_steps(share: float) -> float:
    """Round a background's brightness to a few steps, because every change means painting it again."""
    return round(share * _DIMMING_STEPS) / _DIMMING_STEPS
