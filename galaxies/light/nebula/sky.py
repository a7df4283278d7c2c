"""Watches a universe, and makes pictures of it."""

from dataclasses import replace

import numpy as np

from galaxies.director.view import View
from galaxies.latest import Caches
from galaxies.life.arrays import Floats, Mask
from galaxies.life.patch import Patch
from galaxies.life.universe import Universe, edition_of
from galaxies.light.nebula import glow
from galaxies.light.nebula.balance import Balance, balance
from galaxies.light.nebula.bead_colours import bead_colours, bead_twins
from galaxies.light.nebula.blur import blurred, softened
from galaxies.light.nebula.brightness import Gains, gains
from galaxies.light.nebula.colours import Mood, sky_colours
from galaxies.light.nebula.exposure import ROUND, Exposure
from galaxies.light.nebula.haze import PERIOD, Version
from galaxies.light.nebula.knots import NO_KNOTS, Bursts, Knots, knot_colours, knots
from galaxies.light.nebula.lit_cells import NONE_LIT, LitCells, lit_cells
from galaxies.light.nebula.picture import Map, SkyPicture
from galaxies.light.nebula.starlight import Plate
from galaxies.light.nebula.stars import NO_STARS, Stars, StarWatch, far_stars, star_colours, stars, steady_star_colours
from galaxies.light.palettes.palette import Palette

# Stars, knots and haze each move on in a different generation of a round, to keep frames even.
_STARS_TURN, _KNOTS_TURN = 2, 3
_STARS_ROUND = 2 * ROUND  # Generations. Placing stars is the dearest part of a far view.
_ERASER_SPREAD, _ERASER_DEPTH = 9, 4.5  # Texels, and an optical depth. Light has no hard edges.
_HAZE_HELD = 2 * ROUND  # Generations. Once it has grown, the haze changes so slowly that it may be kept that long.
_GROWN = 2 * PERIOD
_FIRST_LIGHT = PERIOD - 8  # It is developed in haste, or a new scene would be dark for too long.
_NO_COLOURS = np.zeros((256, 3), np.float32)
_NO_TWINS = np.arange(256, dtype=np.uint8)


class Sky:
    """Pictures depend on the generations observed, and never on how many pictures were asked for.

    `staged` is for a scene's universe, which is shown as a galaxy and fades out before its edges.
    """

    _versions: list[Version]  # Fading out, fading in, and being developed.
    _bursts: tuple[Bursts, Bursts]  # Last round's and this one's.

    def __init__(self, universe: Universe, staged: bool, palette: Palette) -> None:
        self._universe, self.is_staged, self.palette = universe, staged, palette
        self._colours = sky_colours(palette)
        self._exposure, self._star_watch = Exposure(universe), StarWatch(universe)
        self._wrap = universe.board.wrap and not staged  # Whether light spreads round the edges.
        self._cached, self._reels = Caches(), (Caches(), Caches())
        self._restart(age=0)

    def observe(self) -> None:
        """Call once after each generation."""
        self._exposure.observe()
        self._age += 1
        if self._age % PERIOD == 0:
            self._versions = [*self._versions[1:], self._version()]
        if self._age == _FIRST_LIGHT:
            self._versions[2] = self._version()
        if self._age % _STARS_ROUND == _STARS_TURN:
            self._star_watch.observe()
            self._starry_haze = self._versions[1]
        if self._age % ROUND == _KNOTS_TURN:
            self._bursts = self._bursts[1], self._burst()

    def prime(self) -> None:
        """Show at once, at full strength, what has been observed so far, or else the cells as they are."""
        self._exposure.make_up_time()
        self._restart(age=_GROWN)

    def moved(self, was: Patch, now: Patch) -> "Sky":
        """For the same universe, once its board stands for another patch of the open plane."""
        sky = Sky(self._universe, self.is_staged, self.palette)
        sky._exposure.take_over(self._exposure, was, now)
        sky._restart(self._age)
        return sky

    def stop(self) -> None:
        """It will observe no more, and so makes room for the next sky."""
        self._versions[2] = self._versions[1]
        for version in (*self._versions, self._starry_haze):
            version.fix()

    def recolour(self, palette: Palette) -> None:
        self.palette, self._colours = palette, sky_colours(palette)
        recoloured = {version: version.recoloured(self._colours) for version in self._versions}
        self._versions = [recoloured[version] for version in self._versions]

    def erase(self, cells: Mask) -> None:
        """Call after the viewer has erased some cells, to take the light from there too."""
        erased = softened(self._exposure.touched(cells).astype(np.float32), self._wrap)
        kept = np.exp(-_ERASER_DEPTH * (erased + blurred(erased, _ERASER_SPREAD, self._wrap)))
        self._exposure.dim(kept)
        for version in set(self._versions):
            version.darken(kept)
        self._bursts = self._bursts[0].dimmed(kept), self._bursts[1].dimmed(kept)
        self._star_watch.erase(cells)

    def picture(self, view: View, mood: Mood, background: float = 0, reel: int = 0) -> SkyPicture:
        """`background` is the mean brightness, from 0 to 1, of what will lie behind. The gain leaves room for it.

        Two views that are asked for in turn have a reel each, so that neither throws away what the other keeps.
        """
        cached = self._reels[reel]
        life = (self._age, self._colours, self._bursts, edition_of(self._universe))
        return cached("picture", (life, view, mood, background), lambda: self._picture(view, mood, background, cached))

    def _picture(self, view: View, mood: Mood, background: float, cached: Caches) -> SkyPicture:
        shares, size = balance(view, self.is_staged, mood.exact, self._colours), view.size
        before, now, coming = self._versions
        haze_age = self._age % PERIOD
        taken_at = _FIRST_LIGHT if _FIRST_LIGHT <= self._age < PERIOD else 0
        coming.work_up_to((haze_age + 1 - taken_at) / (PERIOD - taken_at))
        held_age = haze_age - (haze_age % _HAZE_HELD if self._age >= _GROWN else 0)
        beads, bead_glow = self._beads(view, shares, mood, cached)
        picture = SkyPicture(
            view=view,
            gain=1.0,
            soft_gain=1.0,
            level=0.0,
            responsive_level=0.0,
            far_stars=self._cached("far stars", size, lambda: far_stars(size)),
            far_colours=steady_star_colours(self._colours),
            far_strength=shares.far_stars,
            haze_before=before.finished(),
            haze=now.finished(),
            haze_blend=(haze_age + mood.ease) / PERIOD,
            held_haze_blend=held_age / PERIOD,
            haze_tint=shares.haze,
            haze_highlights=shares.highlights,
            knots=self._knots() if shares.knots else NO_KNOTS,
            knot_colours=knot_colours(self._colours, mood.heat, mood.purple),
            knot_blend=((self._age - _KNOTS_TURN) % ROUND + mood.ease) / ROUND,
            knot_strength=shares.knots,
            glow=bead_glow,
            glow_strength=shares.glow,
            stars=self._stars() if shares.stars else NO_STARS,
            star_colours=self._star_colours(mood, shares.stars) if shares.stars else _NO_COLOURS,
            beads=beads,
            bead_colours=self._bead_colours(mood, shares),
            bead_twins=bead_twins(self._colours, mood.exact) if shares.calm_beads else _NO_TWINS,
        )
        judged = self._gains(picture, replace(mood, ease=1), background, cached)._asdict()
        return replace(picture, haze_tint=judged.pop("warming") * picture.haze_tint, **judged)

    def _gains(self, picture: SkyPicture, mood: Mood, background: float, cached: Caches) -> Gains:
        """Judged from a rounded pose and by the brighter end of the easing, and so only about once a generation."""
        view = picture.view.rounded()

        def judge() -> Gains:
            shares = balance(view, self.is_staged, mood.exact, self._colours)
            ends = [self._bead_colours(replace(mood, ease=ease), shares) for ease in (0, 1)]
            steady = replace(
                picture,
                view=view,
                haze_tint=shares.haze,
                haze_highlights=shares.highlights,
                knot_strength=shares.knots,
                glow_strength=shares.glow,
                star_colours=steady_star_colours(self._colours) * shares.stars,
            )
            return gains(steady, ends, background, self._colours.afterglow if self.is_staged else (1, 1, 1), cached)

        parts = picture.beads, picture.glow, picture.stars, picture.haze, picture.held_haze_blend, picture.knots
        return cached("gain", (view, parts, mood, background), judge)

    def _bead_colours(self, mood: Mood, shares: Balance) -> Floats:
        if not shares.calm_beads:
            return _NO_COLOURS
        return bead_colours(self._colours, mood, shares.calm_beads, shares.stirring_beads)

    def _star_colours(self, mood: Mood, strength: float) -> Floats:
        rounds, steps = divmod(self._age - _STARS_TURN, _STARS_ROUND)
        start, end = self._cached(
            "star colours",
            (rounds, self._colours, mood.purple),
            lambda: [star_colours(self._colours, rounds, blend, mood.purple) for blend in (0, 1)],
        )
        blend = (steps + (mood.ease if mood.eases_stars else 1)) / _STARS_ROUND
        return strength * (1 - blend) * start + strength * blend * end

    def _knots(self) -> Knots:
        return self._cached("knots", self._bursts, lambda: knots(*self._bursts, self._exposure.texel))

    def _stars(self) -> Stars:
        """They keep the haze that they were sighted against, so that a new one does not mean placing them again."""
        sightings, haze = self._star_watch.sightings, self._starry_haze.finished()
        return self._cached("stars", (sightings, haze), lambda: stars(sightings, self._universe.bands, haze.image))

    def _beads(self, view: View, shares: Balance, mood: Mood, cached: Caches) -> tuple[LitCells, Map | None]:
        if not shares.calm_beads:
            return NONE_LIT, None
        universe, ranges = self._universe, view.ranges(glow.REACH)
        beads = cached("beads", (edition_of(universe), ranges), lambda: lit_cells(universe, ranges))
        if not (shares.glow and mood.glow_every):
            return beads, None
        tone = self._colours, mood.heat, mood.purple
        life = (universe.turns // mood.glow_every, mood.glow_every, universe.edits, ranges, tone)
        return beads, cached("glow", life, lambda: glow.glow(beads, universe.board, ranges, *tone))

    def _restart(self, age: int) -> None:
        self._age = age
        self._versions = [self._version()] * 3
        self._bursts = (self._burst(),) * 2
        self._star_watch.restart()
        self._starry_haze = self._versions[1]

    def _version(self) -> Version:
        universe = self._universe
        plate = Plate(*self._exposure.lasting(), universe.purple_living, self._wrap, self.is_staged)
        return Version(plate, self._colours, universe.width, universe.height)

    def _burst(self) -> Bursts:
        exposure = self._exposure
        maps = exposure.recent.copy(), exposure.busy.copy(), exposure.purple.copy()
        return Bursts(*maps, self._wrap, self.is_staged)
