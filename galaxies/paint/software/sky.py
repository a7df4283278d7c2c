"""Paints a layer of the sky on a 32-bit surface, by the formula in `light.nebula.picture`."""

import math

import numpy as np
import pygame

from galaxies.caches import Caches, Gradual
from galaxies.geometry.arrays import Bytes
from galaxies.geometry.sizes import pixel_ratio
from galaxies.light.frame import SkyLayer
from galaxies.light.nebula.picture import Glow, SkyPicture
from galaxies.light.nebula.points import placed_far_stars, placed_stars
from galaxies.light.nebula.soft_light import HazeMaps, mixed_bytes
from galaxies.light.sky_background import HIDING
from galaxies.paint.software.points import PointPainter
from galaxies.paint.software.soft_light import Grid, background_pixels, glow_pixels, haze_pixels, strengths_on
from galaxies.paint.software.stars import StarPainter
from galaxies.paint.software.swell import SwellPainter, add_swell
from galaxies.paint.surfaces import Scratch, pixels_of, surface_on

# Pixels from one sample to the next, at 1080p.
_HAZE_STEP, _COARSE_STEP, _GLOW_STEP = 2, 5, 8
_MAGNIFIED = 2  # The side of a cell, at 1080p, from which the haze has no detail that needs fine samples.
_SMALL = 400  # A picture with a shorter side than this can afford samples half as far apart.
_STEPS_AHEAD, _STEPS_BEHIND, _STEPS_PREPARED = 2, 3, 8  # Of a keyframe, that are worked out in one frame.
_REFOCUSING = 12  # Frames in which one resolution dissolves into the other.


class SkyPainter:
    """Paints a `SkyLayer`. Nothing is kept in `scratch` from one picture to the next, so painters can share it.

    If it `is_live`, soft light is coarser while the camera moves, and changes in steps while it does not.
    """

    def __init__(self, scratch: Scratch, is_live: bool) -> None:
        self._cached, self._scratch, self._is_live = Caches(), scratch, is_live
        self._points, self._swell = PointPainter(is_live), SwellPainter(everywhere=not is_live)
        self._stars, self._far_stars = StarPainter(), StarPainter()
        self._refocus, self._is_behind, self._is_coarse = _Refocus(), False, False

    @property
    def is_refocusing(self) -> bool:
        """Whether the same layer would look different if it were painted again."""
        return self._refocus.frames_left > 0 or self._is_behind

    def paint(self, layer: SkyLayer, target: pygame.Surface, background: pygame.Surface | None = None) -> None:
        """Fill `target`, which like `background` is of the view's size. A changed background must be a new surface."""
        layer = self._without_stalling(layer, target)
        picture, grid = layer.picture, self._grid(layer, target)
        view, ramps, blend = picture.view, picture.handover, self._haze_blend(layer)
        ends = picture.haze_before, picture.haze
        haze_key: tuple[object, ...] = grid, ramps, ends, blend, _soft_gain(picture), layer.is_moving
        haze = self._cached("haze", haze_key, lambda: grid.surface(self._haze(layer, blend, grid)))
        if self._is_live:
            haze = self._refocus.eased(haze, grid.step, ends)
            haze_key += (self._refocus.frames_left,)
        glow = picture.glow and (picture.glow_before, picture.glow, picture.glow_blend)
        embers = len(picture.embers.shade) and (picture.embers, picture.ember_tones.colours().tobytes())
        swell = layer.is_moving and picture.swell
        key = haze_key, swell, glow, embers, picture.far_stars, _rounded(picture.gain), layer.background, background
        under = self._cached("under", key, lambda: self._under_the_beads(layer, haze, grid, background))
        self._points.paint_beads(picture, under, target)
        self._stars.paint(
            (picture.stars, view, ramps.stars),
            placed_stars,
            picture.star_tones.colours() * picture.gain,
            target,
            under_key=None if len(picture.beads.shade) else key,
        )
        if not layer.is_moving:
            self._swell.paint(picture, haze, haze_key, target)
        self._points.paint_knots(picture, target)
        if not layer.is_moving:
            self._keyframe(picture.haze, picture, grid).advance(_STEPS_AHEAD)  # It is not needed for its first frames.

    def prepare(self, layer: SkyLayer, like: pygame.Surface, steps: int = _STEPS_PREPARED) -> None:
        """Do some of the slow work for a layer like this one."""
        picture, grid = layer.picture, self._grid(layer, like)
        if not layer.is_moving:
            before, now = (self._keyframe(haze, picture, grid) for haze in (picture.haze_before, picture.haze))
            (now if before.is_finished else before).advance(steps)

    def _without_stalling(self, layer: SkyLayer, like: pygame.Surface) -> SkyLayer:
        """Return what to paint of a layer. A keyframe takes several frames, so a window makes do until then."""
        picture, self._is_behind = layer.picture, False
        if layer.is_moving or not self._is_live:
            return layer
        before, now = (
            self._keyframe(haze, picture, self._grid(layer, like)) for haze in (picture.haze_before, picture.haze)
        )
        if before.is_finished and (now.is_finished or not self._haze_blend(layer)):
            self._is_coarse = False
            return layer
        self._is_behind, self._is_coarse = True, not before.is_finished or self._is_coarse
        self.prepare(layer, like, _STEPS_BEHIND)
        if self._is_coarse:
            return layer._replace(is_moving=True)
        return layer._replace(picture=picture._replace(haze_blend=0))

    def _haze(self, layer: SkyLayer, blend: float, grid: Grid) -> Bytes:
        picture = layer.picture
        if layer.is_moving:
            ends = picture.haze_before, picture.haze
            mixed = self._cached("mixed", (ends, blend), lambda: picture.haze_before.towards(picture.haze, blend))
            before = now = Gradual(haze_pixels(mixed, picture.handover, grid)).finished()
        else:
            before = self._keyframe(picture.haze_before, picture, grid).finished()
            now = self._keyframe(picture.haze, picture, grid).finished() if blend else before
        gain = _soft_gain(picture)
        return before if now is before and gain == 1 else mixed_bytes(before, now, blend, gain)

    def _keyframe(self, haze: HazeMaps, picture: SkyPicture, grid: Grid) -> Gradual[Bytes]:
        """Return the soft light of one keyframe. It is on show twice, fading in and out, but is worked out once."""
        known: dict[HazeMaps, Gradual[Bytes]] = self._cached("keyframes", (grid, picture.handover), dict)
        for stale in known.keys() - {picture.haze_before, picture.haze}:
            del known[stale]
        if haze not in known:
            known[haze] = Gradual(haze_pixels(haze, picture.handover, grid))
        return known[haze]

    def _under_the_beads(
        self, layer: SkyLayer, haze: pygame.Surface, grid: Grid, background: pygame.Surface | None
    ) -> pygame.Surface:
        """Return the soft light, the backgrounds, the far stars and the embers, at full size."""
        picture, view = layer.picture, grid.view
        light = self._scratch.get("haze", haze.size)
        pixels_of(light)[:] = pixels_of(haze)
        if layer.background.pictures:
            sky = self._cached("sky", (layer.background, grid), lambda: background_pixels(layer.background, grid))
            seen = self._cached("seen", (layer.background, haze), lambda: _past_the_haze(grid.surface(sky), haze))
            light.blit(seen, special_flags=pygame.BLEND_RGB_ADD)
        if layer.is_moving:  # All of it is painted afresh anyway.
            add_swell(haze, picture.swell, light)
        if picture.glow_before and picture.glow:
            glow = pygame.transform.smoothscale(self._glow(picture.glow_before, picture.glow, picture, grid), haze.size)
            light.blit(glow, special_flags=pygame.BLEND_PREMULTIPLIED)
        under = self._cached("whole", (view.size, grid.shifts), lambda: self._scratch.fresh(view.size))
        if grid.step == 1:
            under.blit(light)
        else:
            pygame.transform.smoothscale(light, view.size, under)
        if background:
            under.blit(background, special_flags=pygame.BLEND_RGB_ADD)
        colours = picture.far_tones.colours() * _rounded(picture.gain)
        self._far_stars.paint((picture.far_stars, view), placed_far_stars, colours, under)
        self._points.paint_embers(picture._replace(gain=_rounded(picture.gain)), under)
        return under

    def _glow(self, before: Glow, now: Glow, picture: SkyPicture, haze_grid: Grid) -> pygame.Surface:
        grid, ramp = Grid(picture.view, _step(_GLOW_STEP, picture), haze_grid.shifts), picture.handover.glow
        strengths = self._cached("glow strengths", (grid, ramp), lambda: strengths_on(grid, ramp))
        pixels = glow_pixels(now, strengths, _soft_gain(picture), grid)
        if picture.glow_blend < 1:
            pixels = mixed_bytes(glow_pixels(before, strengths, _soft_gain(picture), grid), pixels, picture.glow_blend)
        return grid.surface(pixels)

    def _grid(self, layer: SkyLayer, like: pygame.Surface) -> Grid:
        is_magnified = layer.picture.view.cell_sides[0] >= _MAGNIFIED * pixel_ratio(layer.picture.view.size)
        step = _COARSE_STEP if is_magnified or (self._is_live and layer.is_moving) else _HAZE_STEP
        return Grid(layer.picture.view, _step(step, layer.picture), like.get_shifts()[:3])

    def _haze_blend(self, layer: SkyLayer) -> float:
        """Return the haze's blend, which in a window is rounded down to a step, as mixing the haze is slow."""
        picture = layer.picture
        if not self._is_live:
            return picture.haze_blend
        return max(0, math.ceil(picture.haze_blend * picture.haze_steps - 1e-6) - 1) / picture.haze_steps


class _Refocus:
    """Hides a change in the soft light's resolution. That comes as the camera starts or stops, and so hardly moves."""

    def __init__(self) -> None:
        self.frames_left = 0
        self._last: tuple[pygame.Surface, int] | None = None
        self._keyframes: set[HazeMaps] = set()
        self._former = pygame.Surface((1, 1))

    def eased(self, haze: pygame.Surface, step: int, keyframes: tuple[HazeMaps, HazeMaps]) -> pygame.Surface:
        """Return `haze`, whose samples are `step` pixels apart, under what is left of the last resolution's."""
        if self._keyframes.isdisjoint(keyframes):  # It is another sky, over which the last one would flash.
            self._last, self.frames_left = None, 0
        last, self._last, self._keyframes = self._last, (haze, step), set(keyframes)
        if last and last[1] != step:
            self._former, self.frames_left = haze.copy(), _REFOCUSING
            # The last samples lie past the end.
            inside = self._former.subsurface(0, 0, haze.width - 1, haze.height - 1)
            pygame.transform.smoothscale(last[0], inside.size, inside)
        self.frames_left = max(0, self.frames_left - 1) if self._former.size == haze.size else 0
        if not self.frames_left:
            return haze
        now, former = (pixels_of(surface)[..., None].view(np.uint8) for surface in (haze, self._former))
        return surface_on(mixed_bytes(now, former, self.frames_left / _REFOCUSING), haze.size, haze.get_shifts())


def _past_the_haze(background: pygame.Surface, haze: pygame.Surface) -> pygame.Surface:
    """Return what shows of a background, which dust and bright haze hide."""
    seen = haze.copy()
    clear = 255 - pixels_of(haze)[..., None].view(np.uint8)[..., 3]
    pixels_of(seen)[:] = clear * np.uint32(0x01010101)
    for _ in range(HIDING):
        seen.blit(haze, special_flags=pygame.BLEND_RGB_SUB)
    seen.blit(background, special_flags=pygame.BLEND_RGB_MULT)
    return seen


def _step(at_1080p: int, picture: SkyPicture) -> int:
    size = picture.view.size
    return at_1080p // 2 if min(size) < _SMALL else at_1080p * round(pixel_ratio(size))


def _soft_gain(picture: SkyPicture) -> float:
    return _rounded(picture.gain * picture.soft_gain)


def _rounded(gain: float) -> float:
    """Round a gain, so that the soft light, which is slow, is not painted again for a tremor that would not show."""
    return round(256 * gain) / 256
