"""The `Sky`, which makes pictures of a universe, and the watcher that keeps it in step with the show."""

import numpy as np

from galaxies.caches import Caches
from galaxies.clock import LONG_AGO, ticks
from galaxies.geometry.arrays import Mask
from galaxies.geometry.patch import Patch
from galaxies.geometry.view import Ranges, View
from galaxies.life.universe import Universe, version_of
from galaxies.light.nebula import glow
from galaxies.light.nebula.balance import Balance, balance
from galaxies.light.nebula.beads import NONE_LIT, bead_ends, bead_twins, lit_cells
from galaxies.light.nebula.brightness import Gains, gains
from galaxies.light.nebula.colours import Mood, colour_of, sky_colours
from galaxies.light.nebula.exposure import ROUND, Exposure
from galaxies.light.nebula.haze import Haze, Keyframe
from galaxies.light.nebula.knots import NO_KNOTS, Bursts, Knots, knot_colours, knots
from galaxies.light.nebula.maps import blurred, softened
from galaxies.light.nebula.picture import BeadTones, SkyPicture, StarTones
from galaxies.light.nebula.starlight import ExposureSnapshot
from galaxies.light.nebula.stars import NO_STARS, Stars, StarTracker, far_stars, star_ends, stars, steady_star_ends
from galaxies.light.palettes import Palette
from galaxies.light.scenery import Scenery
from galaxies.show.active_universe import Watcher
from galaxies.show.show import Show

# Stars, knots and haze each move on in a different generation of a round, to keep frames even.
_STARS_TURN, _KNOTS_TURN = 2, 3
_STARS_ROUND = 2 * ROUND  # Generations. Placing stars is the slowest part of a far view.
_ERASER_SPREAD, _ERASER_DEPTH = 9, 4.5  # Texels, and an optical depth. Light has no hard edges.
_NO_TWINS = np.arange(256, dtype=np.uint8)

# Taking light away is slow, so all that a drag of the eraser has covered in this time is taken at once.
_BETWEEN_ERASINGS = ticks(0.2)
_LONGEST_ABSENCE = 150  # Generations. A flat look may only be passed through, so the sky is kept up so long.


class Sky:
    """Observes a universe, and makes pictures of it in the nebula look.

    Pictures depend on the generations observed, and never on how many were asked for. `staged` is for a scene's
    universe, which is shown as a galaxy and fades out before its edges.
    """

    _bursts: tuple[Bursts, Bursts]  # Last round's and this one's.

    def __init__(self, universe: Universe, staged: bool, palette: Palette) -> None:
        self._universe, self.is_staged, self.palette = universe, staged, palette
        self._colours = sky_colours(palette)
        self._exposure, self._star_tracker = Exposure(universe), StarTracker(universe)
        self._wrap = universe.board.wrap and not staged  # Whether light spreads round the edges.
        self._cached, self._view_caches = Caches(), (Caches(), Caches())
        self._restart(is_grown=False)

    def observe(self) -> None:
        """Add the present generation to the sky. Call once after each."""
        self._exposure.observe()
        self._age += 1
        self._haze.observe(self._keyframe, self._exposure.is_steady)
        if self._age % _STARS_ROUND == _STARS_TURN:
            self._star_tracker.observe()
            self._starry_haze = self._haze.now
        if self._age % ROUND == _KNOTS_TURN:
            self._bursts = self._bursts[1], self._present_bursts()

    def prime(self) -> None:
        """Show at once, at full strength, what has been observed so far, or else the cells as they are."""
        self._exposure.brighten_to_full()
        self._restart(is_grown=True)

    def moved(self, was: Patch, now: Patch) -> "Sky":
        """Return a sky that carries on from this one, once the board stands for another patch of the open plane."""
        sky = Sky(self._universe, self.is_staged, self.palette)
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

    def picture(self, view: View, mood: Mood, background: float = 0, slot: int = 0) -> SkyPicture:
        """Return the picture of the sky from `view`.

        `background` is the mean brightness, from 0 to 1, of what will lie behind. The gain leaves room for it. Two
        views that are asked for in turn have a `slot` each, so that neither throws away the other's caches.
        """
        asked, cached = (view, mood, background), self._view_caches[slot]
        return cached("picture", (asked, self._state_key), lambda: self._picture(*asked, cached))

    def _picture(self, view: View, mood: Mood, background: float, cached: Caches) -> SkyPicture:
        """Return the steady picture with the exact pose and easing, which are all that most frames differ in."""
        shares, settled = balance(view, self.is_staged, mood.exact, self._colours), mood._replace(ease=1)
        rounded, ranges = cached("outline", view, lambda: (view.rounded(), view.ranges(glow.REACH)))
        setting = rounded, ranges if shares.calm_beads else None, shares, settled, background
        steady = cached("steady", (self._state_key, setting), lambda: self._steady_picture(*setting, cached))
        stars, beads = steady.star_tones, steady.bead_tones
        star_steps = (self._age - _STARS_TURN) % _STARS_ROUND + (mood.ease if mood.eases_stars else 1)
        return steady._replace(
            view=view,
            haze_blend=self._haze.blend(mood.ease),
            knot_blend=((self._age - _KNOTS_TURN) % ROUND + mood.ease) / ROUND,
            star_tones=StarTones(stars.ends, star_steps / _STARS_ROUND, stars.strength),
            bead_tones=BeadTones(beads.ends, mood.ease),
        )

    @property
    def _state_key(self) -> object:
        return self._age, self._colours, self._bursts, version_of(self._universe)

    def _steady_picture(
        self, view: View, ranges: Ranges | None, shares: Balance, mood: Mood, background: float, cached: Caches
    ) -> SkyPicture:
        """Return the picture from a rounded view, with nothing eased. It has beads only if there are `ranges`."""
        self._haze.develop()
        universe, beads, bead_glow = self._universe, NONE_LIT, None
        if ranges:
            life, tone = (version_of(universe), ranges), (self._colours, mood.heat, mood.purple)
            beads = cached("beads", life, lambda: lit_cells(universe, ranges))
            if shares.glow and mood.has_glow:
                bead_glow = cached("glow", (life, tone), lambda: glow.glow(beads, universe.board, ranges, *tone))
        star_rounds = (self._age - _STARS_TURN) // _STARS_ROUND
        picture = SkyPicture(
            view=view,
            gain=1.0,
            soft_gain=1.0,
            level=0.0,
            responsive_level=0.0,
            far_stars=self._cached("far stars", view.size, lambda: far_stars(view.size)),
            far_tones=StarTones(steady_star_ends(self._colours), strength=shares.far_stars),
            haze_before=self._haze.before.finished(),
            haze=self._haze.now.finished(),
            haze_blend=self._haze.stepped_blend,  # So that the gain need seldom be judged again.
            haze_steps=self._haze.steps,
            haze_tint=shares.haze,
            haze_highlights=shares.highlights,
            knots=self._knots() if shares.knots else NO_KNOTS,
            knot_colours=knot_colours(self._colours, mood.heat, mood.purple),
            knot_blend=1.0,
            knot_strength=shares.knots,
            glow=bead_glow,
            glow_strength=shares.glow,
            stars=self._stars() if shares.stars else NO_STARS,
            star_tones=StarTones(star_ends(self._colours, star_rounds, mood.purple), strength=shares.stars),
            beads=beads,
            bead_tones=self._bead_tones(mood, shares),
            bead_twins=bead_twins(self._colours, mood.exact) if ranges else _NO_TWINS,
        )
        parts = beads, bead_glow, picture.stars, picture.haze, picture.haze_blend, picture.knots
        judged = cached("gain", (view, parts, mood, background), lambda: self._gains(picture, mood, background, cached))
        return picture._replace(
            haze_tint=colour_of(judged.warming * picture.haze_tint),
            gain=judged.gain,
            soft_gain=judged.soft_gain,
            level=judged.level,
            responsive_level=judged.responsive_level,
        )

    def _gains(self, picture: SkyPicture, mood: Mood, background: float, cached: Caches) -> Gains:
        """Return the gains at the balance of the rounded view, so that they do not depend on when they were judged."""
        shares = balance(picture.view, self.is_staged, mood.exact, self._colours)
        judged = picture._replace(
            haze_tint=shares.haze,
            haze_highlights=shares.highlights,
            knot_strength=shares.knots,
            glow_strength=shares.glow,
            star_tones=StarTones(steady_star_ends(self._colours), strength=shares.stars),
            bead_tones=self._bead_tones(mood, shares),
        )
        return gains(judged, background, self._colours.afterglow if self.is_staged else (1, 1, 1), cached)

    def _bead_tones(self, mood: Mood, shares: Balance) -> BeadTones:
        if not shares.calm_beads:
            return BeadTones()
        return BeadTones(bead_ends(self._colours, mood, shares.calm_beads, shares.stirring_beads))

    def _knots(self) -> Knots:
        return self._cached("knots", self._bursts, lambda: knots(*self._bursts, self._exposure.texel))

    def _stars(self) -> Stars:
        """Return the stars, dimmed by the haze of when they were found, so a new haze need not place them again."""
        history, haze = self._star_tracker.history, self._starry_haze.finished()
        return self._cached("stars", (history, haze), lambda: stars(history, self._universe.bands, haze.image))

    def _restart(self, is_grown: bool) -> None:
        self._age, self._haze = 0, Haze(self._keyframe(), is_grown)
        self._bursts = (self._present_bursts(),) * 2
        self._star_tracker.restart()
        self._starry_haze = self._haze.now

    def _keyframe(self) -> Keyframe:
        universe = self._universe
        exposures = ExposureSnapshot(*self._exposure.long_maps(), universe.purple_living, self._wrap, self.is_staged)
        return Keyframe(exposures, self._colours, universe.width, universe.height)

    def _present_bursts(self) -> Bursts:
        exposure = self._exposure
        maps = exposure.recent.copy(), exposure.busy + exposure.recent, exposure.purple > exposure.recent / 2
        return Bursts(*maps, self._wrap, self.is_staged)


class SkyWatcher(Watcher):
    """Keeps a sky in step with a show, whichever universe is active.

    After long in a flat look, the sky begins again from the cells as they are.
    """

    def __init__(self, show: Show, scenery: Scenery) -> None:
        self._show, self._scenery = show, scenery
        self.former: Sky | None = None  # Of the last scene, for as long as that fades.
        self._sky: Sky | None = None
        self._erased: Mask | None = None
        self._erased_at = LONG_AGO
        self._absence = 0
        self._has_missed_life = show.universe.population > 0

    @property
    def sky(self) -> Sky:
        """The sky of the active universe, which is made, recoloured and erased from as needed."""
        if not self._sky:
            is_staged = self._show.camera.framing is not None
            self._sky = Sky(self._show.universe, is_staged, self._scenery.sky_palette)
            if is_staged and self._has_missed_life:
                self._sky.prime()
        if self._sky.palette is not self._scenery.sky_palette:
            self._sky.recolour(self._scenery.sky_palette)
        if self._erased is not None and self._show.clock.now >= self._erased_at + _BETWEEN_ERASINGS:
            self._sky.erase(self._erased)
            self._erased, self._erased_at = None, self._show.clock.now
        return self._sky

    def scene_begins(self, is_first: bool) -> None:
        self.former = self._sky
        if self.former:
            self.former.stop()
        self._scenery.scene_begins(is_first)

    def start_afresh(self, universe: Universe) -> None:
        self._sky, self._erased, self._has_missed_life = None, None, universe.population > 0
        if not self._show.autopilot.scene_run:
            self._scenery.scenes_end()

    def stepped(self, universe: Universe) -> None:
        if self.former and not self._show.camera.shows_former_scene:
            self.former = None
        self._absence = 0 if self._scenery.look.glows else self._absence + 1
        if not self._absence or (self._sky and self._absence <= _LONGEST_ABSENCE):
            self.sky.observe()
        else:
            self._sky, self._erased, self._has_missed_life = None, None, True

    def moved(self, was: Patch, now: Patch) -> None:
        self._sky, self._erased = self._sky and self._sky.moved(was, now), None

    def erased(self, cells: Mask) -> None:
        if self._sky:
            self._erased = cells if self._erased is None else self._erased | cells

    def opened(self) -> None:
        if self._sky:
            self._sky.prime()
