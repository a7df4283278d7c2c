"""The `Sky`, which observes a universe and makes pictures of it."""

from dataclasses import replace

import numpy as np

from galaxies.caches import Caches
from galaxies.geometry.arrays import Mask
from galaxies.geometry.filters import blurred
from galaxies.geometry.patch import Patch
from galaxies.geometry.view import View
from galaxies.life.board.bands import Layer
from galaxies.life.universe import Universe, version_of
from galaxies.light.nebula import glow
from galaxies.light.nebula.beads import NONE_LIT, Beads, bead_ends, canonical_shades, lit_cells, visible
from galaxies.light.nebula.brightness import gains
from galaxies.light.nebula.colours import Mood, sky_colours
from galaxies.light.nebula.embers import EmberTracker, ember_ends
from galaxies.light.nebula.exposure import HURRIED_FOR, ROUND, Exposure, ExposureSnapshot
from galaxies.light.nebula.far_stars import NO_FAR_STARS, FarStars, behind_dust, far_stars
from galaxies.light.nebula.gas_sheets import SheetMaker
from galaxies.light.nebula.handover import Handover, handover
from galaxies.light.nebula.haze import Haze, Keyframe
from galaxies.light.nebula.knots import NO_KNOTS, Bursts, Knots, knot_colours, knots
from galaxies.light.nebula.maps import softened
from galaxies.light.nebula.picture import BeadTones, Glow, SkyPicture, StarTones
from galaxies.light.nebula.stars import (
    NO_STARS,
    Stars,
    StarTracker,
    star_ends,
    stars,
    steady_star_ends,
    with_viewers_life,
)
from galaxies.light.palettes import Palette
from galaxies.scenes.scene_run import SceneRun

# Stars, knots and haze each move on in a different generation of a round, to keep frames even.
_STARS_TURN, _KNOTS_TURN = 2, 3
_STARS_ROUND = 2 * ROUND  # Generations. Placing stars is the slowest part of a far view.
_ERASER_SPREAD, _ERASER_DEPTH = 9, 4.5  # Texels, and an optical depth. Light has no hard edges.


class Sky:
    """Observes a universe, and makes pictures of it in the nebula look.

    Pictures depend on the generations observed, and never on how many were asked for. `staged` is for a scene's
    universe, which is shown as a galaxy and fades out before its edges.
    """

    _bursts: tuple[Bursts, Bursts]  # Last round's and this one's.
    _has_core: bool  # These two are as in the latest keyframe.
    _has_arms: bool

    def __init__(
        self,
        universe: Universe,
        staged: bool,
        palette: Palette,
        sheet_maker: SheetMaker | None = None,
        scene_run: SceneRun | None = None,
    ) -> None:
        self._universe, self.is_staged, self.palette = universe, staged, palette
        self._sheet_maker = sheet_maker or SheetMaker(waits=True)
        self._has_sketched = False  # Whether it has made a keyframe of gas that was not finished.
        self.scene_run = scene_run  # Until the viewer takes over. Its gas outlasts that.
        self._colours = sky_colours(palette)
        self._exposure, self._star_tracker = Exposure(universe), StarTracker(universe)
        self._ember_tracker = EmberTracker(universe) if staged else None
        self._wrap = universe.board.wrap and not staged  # Whether light spreads round the edges.
        self._cached, self._view_caches = Caches(), (Caches(), Caches())
        self._restart(is_grown=False)

    def observe(self) -> None:
        """Add the present generation to the sky. Call once after each."""
        self._exposure.observe()
        self._age += 1
        if self._ember_tracker:
            self._ember_tracker.observe()
        self._haze.observe(self._keyframe, self._is_steady)
        if self._age % _STARS_ROUND == _STARS_TURN:
            self._star_tracker.observe()
            self._starry_haze = self._haze.now
        if self._age % ROUND == _KNOTS_TURN:
            self._bursts = self._bursts[1], self._present_bursts()

    def prime(self) -> None:
        """Show at once, at full strength, what has been observed so far, or else the cells as they are."""
        self._exposure.brighten_to_full()
        self._restart(is_grown=True)

    def hurry(self) -> None:
        """Catch up within a second or two with life that has changed all over."""
        self._exposure.hurry()
        self._haze.hurry(HURRIED_FOR)

    def show_finished_gas(self, at_once: bool) -> None:
        """Replace any sketches of gas that are showing: soon, or in a pause at once."""
        if at_once and (self._haze.before.has_sketches or self._haze.now.has_sketches):
            self._restart(self._haze.is_grown)
        elif self._has_sketched:
            self._haze.hurry(0)
        self._has_sketched = False

    def moved(self, was: Patch, now: Patch) -> "Sky":
        """Return a sky that carries on from this one, once the board stands for another patch of the open plane."""
        sky = Sky(self._universe, self.is_staged, self.palette, self._sheet_maker, self.scene_run)
        sky._exposure.copy_from(self._exposure, was, now)
        sky._restart(self._haze.is_grown)
        return sky

    def stop(self) -> None:
        """Free what only a sky that still observes needs, to make room for the next."""
        self._haze.freeze()
        self._starry_haze.freeze()

    def recolour(self, palette: Palette) -> None:
        self.palette, self._colours = palette, sky_colours(palette)
        self._haze.recolour(self._colours)

    def erase(self, cells: Mask) -> None:
        """Take the light away from round `cells`, which the viewer has erased."""
        erased = softened(self._exposure.touched(cells).astype(np.float32), self._wrap)
        kept = np.exp(-_ERASER_DEPTH * (erased + blurred(erased, _ERASER_SPREAD, self._wrap)))
        self._exposure.dim(kept)
        self._haze.darken(kept)
        self._bursts = self._bursts[0].dimmed(kept), self._bursts[1].dimmed(kept)
        self._star_tracker.erase(cells)
        if self._ember_tracker:
            self._ember_tracker.erase(cells)

    def picture(self, view: View, mood: Mood, background: float = 0, slot: int = 0) -> SkyPicture:
        """Return the picture of the sky from `view`.

        `background` is the mean brightness, from 0 to 1, of what will lie behind. The gain leaves room for it. Two
        views that are asked for in turn have a `slot` each, so that neither throws away the other's caches.
        """
        asked, cached = (view, mood, background), self._view_caches[slot]
        return cached("picture", (asked, self._state_key), lambda: self._picture(*asked, cached))

    def _picture(self, view: View, mood: Mood, background: float, cached: Caches) -> SkyPicture:
        """Return the steady picture with the exact pose and easing, which are all that most frames differ in."""
        setting = cached("rounded", view, view.rounded), mood._replace(ease=1), background
        steady = cached("steady", (self._state_key, setting), lambda: self._steady_picture(*setting, cached))
        ease = mood.ease if mood.eases_all else 1
        star_steps = (self._age - _STARS_TURN) % _STARS_ROUND + ease
        return steady._replace(
            view=view,
            haze_blend=self._haze.blend(mood.ease),
            knot_blend=((self._age - _KNOTS_TURN) % ROUND + ease) / ROUND,
            star_tones=StarTones(steady.star_tones.ends, star_steps / _STARS_ROUND),
            bead_tones=BeadTones(steady.bead_tones.ends, mood.ease),
            ember_tones=BeadTones(steady.ember_tones.ends, ease),
            glow_blend=ease,
        )

    @property
    def _state_key(self) -> object:
        return self._age, self._colours, self._bursts, version_of(self._universe)

    def _steady_picture(self, view: View, mood: Mood, background: float, cached: Caches) -> SkyPicture:
        """Return the picture from a rounded view, with nothing eased."""
        self._haze.develop()
        ramps, colours = handover(view.size, self.is_staged, mood.exact), self._colours
        beads, bead_glow, embers = self._close_light(view, ramps, mood, cached)
        glow_before = self._last_glow(bead_glow, cached)
        farthest, _ = view.cell_sides
        picture = SkyPicture(
            view=view,
            handover=ramps,
            gain=1.0,
            soft_gain=1.0,
            level=0.0,
            responsive_level=0.0,
            far_stars=self._far_stars(view, cached) if self.is_staged and not mood.exact else NO_FAR_STARS,
            far_tones=StarTones(steady_star_ends(colours)),
            haze_before=self._haze.before.finished(),
            haze=self._haze.now.finished(),
            haze_blend=self._haze.blend(1),
            haze_steps=self._haze.steps,
            knots=self._knots() if ramps.knots.far and farthest < ramps.knots.end else NO_KNOTS,
            knot_colours=knot_colours(colours, mood.heat, mood.purple),
            knot_blend=1.0,
            glow_before=bead_glow and (glow_before or bead_glow),
            glow=bead_glow,
            glow_blend=1.0,
            stars=self._stars() if ramps.stars.far and farthest < ramps.stars.end else NO_STARS,
            star_tones=StarTones(steady_star_ends(colours)),
            beads=beads,
            bead_tones=BeadTones(bead_ends(colours, mood, self.is_staged)),
            canonical_shades=canonical_shades(colours, mood.exact),
            beads_tile=not self.is_staged,
            embers=embers,
            ember_tones=BeadTones(ember_ends(colours, mood.heat, mood.purple)),
        )
        twinkling = star_ends(colours, (self._age - _STARS_TURN) // _STARS_ROUND, mood.purple)
        return picture._replace(**gains(picture, background, cached)._asdict(), star_tones=StarTones(twinkling))

    def _close_light(self, view: View, ramps: Handover, mood: Mood, cached: Caches) -> tuple[Beads, Glow | None, Beads]:
        """Return the beads, their glow and the embers, for as much of the board as is near enough to show each."""
        universe, version, tone = self._universe, version_of(self._universe), (self._colours, mood.heat, mood.purple)
        beads, bead_glow, embers = NONE_LIT, None, NONE_LIT
        if near := view.ranges(glow.REACH, ramps.beads.smallest_side):
            vary, ends = self.is_staged and not mood.exact, bead_ends(self._colours, mood, self.is_staged)
            lit = cached("lit", (version, near, vary), lambda: lit_cells(universe, near, vary))
            beads = cached("beads", (lit, mood.exact), lambda: visible(lit, ends) if self.is_staged else lit)
            if mood.has_glow and (glowing := view.ranges(glow.REACH, ramps.glow.smallest_side)):
                bead_glow = cached("glow", (lit, glowing, tone), lambda: glow.glow(lit, universe.board, glowing, *tone))
        if (tracker := self._ember_tracker) and (sinking := view.ranges(glow.REACH, ramps.embers.smallest_side)):
            embers = cached("embers", (self._state_key, sinking), lambda: tracker.embers(sinking))
        return beads, bead_glow, embers

    def _last_glow(self, present: Glow | None, cached: Caches) -> Glow | None:
        """Keep the `present` glow, and return that of the generation before, if it was ever asked for."""
        glows: dict[int, Glow | None] = cached("glows", None, dict)
        last = glows.get(self._age - 1)
        glows.clear()
        glows.update({self._age - 1: last, self._age: present})
        return last

    def _far_stars(self, view: View, cached: Caches) -> FarStars:
        stars, gas = far_stars(view.board, view.size), self._haze.now.finished().gas
        return cached("far stars", (view, gas), lambda: behind_dust(stars, gas.sheets, view))

    def _knots(self) -> Knots:
        asked = *self._bursts, self._exposure.texel, self._has_arms
        return self._cached("knots", asked, lambda: knots(*asked))

    def _stars(self) -> Stars:
        """Return the stars, dimmed by the haze of when they were found, so a new haze need not place them again."""
        history, haze = self._star_tracker.history, self._starry_haze.finished()
        universe, is_among_gas = self._universe, bool(haze.gas.sheets) and not self._has_core
        settled = self._cached(
            "stars", (history, haze), lambda: stars(history, universe.bands, haze.clarity, is_among_gas)
        )
        if (life := self._viewers_life) is None:
            return settled
        alive, purple = (layers[0] for layers in universe.trail_layers())
        key = settled, version_of(universe)
        return self._cached("all stars", key, lambda: with_viewers_life(settled, life & alive, purple, universe.bands))

    def _restart(self, is_grown: bool) -> None:
        self._age, self._haze = 0, Haze(self._keyframe(), is_grown)
        self._bursts = (self._present_bursts(),) * 2
        self._star_tracker.restart()
        self._starry_haze = self._haze.now

    def _keyframe(self) -> Keyframe:
        universe = self._universe
        facts = universe.purple_living, self._wrap, self.is_staged, (universe.width, universe.height)
        stage, life = self._sheet_maker.stage, self._viewers_life
        # Life that the viewer has taken over has arms, or it could be seen only where there is gas.
        self._has_core, self._has_arms = (
            (stage.has_core, stage.has_arms or not self.scene_run) if stage else (True, True)
        )
        snapshot = ExposureSnapshot(*self._exposure.long_maps(), *facts, bool(self._has_core), bool(self._has_arms))
        if sheets := self._sheet_maker.sheets():
            viewers = None if life is None else self._exposure.shares(life & universe.trail_layers()[0][0])
            snapshot = replace(snapshot, sheets=sheets, viewers=viewers)
        keyframe = Keyframe(snapshot, self._colours)
        self._has_sketched |= keyframe.has_sketches
        return keyframe

    @property
    def _viewers_life(self) -> Layer | None:
        """The viewer's own life in a scene, which shines from far off."""
        return self.scene_run.scene_board.viewers_life if self.scene_run else None

    def _is_steady(self) -> bool:
        return not self._sheet_maker.sheets() and self._exposure.is_steady()  # Gas is always flaring.

    def _present_bursts(self) -> Bursts:
        exposure = self._exposure
        maps = exposure.recent.copy(), exposure.busy + exposure.recent, exposure.purple > exposure.recent / 2
        return Bursts(*maps, self._wrap, self.is_staged)
