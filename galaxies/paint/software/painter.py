"""Paints a frame with the processor alone. Unless it is live, a picture depends on its frame alone."""

from collections.abc import Iterable
from functools import partial

import pygame

from galaxies.caches import Latest
from galaxies.light.backdrops import Backdrops
from galaxies.light.flat import FlatCells
from galaxies.light.frame import Frame, SkyLayer
from galaxies.paint.decals import Decal, coarse_flame, light_decals
from galaxies.paint.software.flat import FlatPainter
from galaxies.paint.software.sky import SkyPainter
from galaxies.paint.surfaces import Scratch, dim

_BLENDS = {"over": 0, "add": pygame.BLEND_RGB_ADD, "subtract": pygame.BLEND_RGB_SUB}
_STRIP = 64  # Rows of a background that are dimmed at a time.
_UNSEEN = 0.03  # Until it has this share, the view that is fading in is only got ready.
_HURRY = 1.2  # Much faster, and its catching up would show as a jump.


class SoftwarePainter:
    """Paints frames on pygame surfaces that have the format of `like`. If it `is_live`, it takes short cuts."""

    def __init__(self, like: pygame.Surface, is_live: bool = False) -> None:
        self._is_live = is_live
        self._scratch, self._flat = Scratch(like), FlatPainter(like)
        self._skies: dict[int, SkyPainter] = {}
        self._view_layers: tuple[SkyLayer, ...] = ()
        self._fading = Latest[pygame.Surface]()
        self._background = Latest[pygame.Surface | None]()

    @property
    def is_refocusing(self) -> bool:
        """Whether a live painter should be given the same frame again, to finish sharpening it."""
        return any(sky.is_refocusing for sky in self._skies.values())

    def paint(self, target: pygame.Surface, frame: Frame, decals: Iterable[Decal] = ()) -> None:
        key = (frame.backdrops, frame.size)
        background = self._background.get(key, lambda: self._mixed_background(frame.backdrops, target))
        if isinstance(frame.life, FlatCells):
            self._skies = {}
            if background:
                self._flat.paint_with(background, frame.life, target)
            else:
                self._flat.paint(frame.life, target)
        else:
            self._paint_sky(frame.life, target, background)
        if frame.flame:
            coarse = coarse_flame(frame.flame, target)
            target.blit(
                self._scratch.smoothed("spare", coarse.surface, frame.size), special_flags=_BLENDS[coarse.blend]
            )
        draw_decals(light_decals(frame, target), target)
        dim(target, frame.brightness)
        draw_decals(decals, target)

    def picture(self, frame: Frame, decals: Iterable[Decal] = ()) -> pygame.Surface:
        """Paint a frame, and return it on a surface that the next call reuses."""
        self.paint(surface := self._scratch.get("picture", frame.size), frame, decals)
        return surface

    def _paint_sky(
        self, view_layers: tuple[SkyLayer, ...], target: pygame.Surface, background: pygame.Surface | None
    ) -> None:
        self._skies = {
            layer.slot: self._skies.get(layer.slot) or SkyPainter(self._scratch, self._is_live) for layer in view_layers
        }
        earlier, self._view_layers = self._view_layers, view_layers
        *fading, present = view_layers
        # A scene's end comes with a change of background, each step of which would have both skies painted again.
        is_under_both = any(layer.is_former for layer in fading)
        own_background = None if is_under_both else background
        share = _share_shown(1 - sum(layer.share for layer in fading))
        if share:
            self._skies[present.slot].paint(present, target, own_background)
        else:
            self._skies[present.slot].prepare(present, target)
        for layer in fading:
            key = layer.picture, layer.background, layer.is_moving, own_background, target.size
            last = self._fading.get(key, partial(self._paint_fading, layer, target.size, own_background))
            if layer.is_former and earlier and layer.picture is earlier[0].picture:
                del self._skies[layer.slot]  # It has come to rest, and the memory is better spent on the next scene.
            alpha = round(255 * (1 - share))
            last.set_alpha(alpha if alpha < 255 else None)  # SDL takes over ten times as long to blend with 255.
            target.blit(last)
        if is_under_both and background:
            target.blit(background, special_flags=pygame.BLEND_RGB_ADD)
        if not fading:
            self._fading = Latest[pygame.Surface]()

    def _paint_fading(
        self, layer: SkyLayer, size: tuple[int, int], background: pygame.Surface | None
    ) -> pygame.Surface:
        """Paint the view that is fading out on a surface of its own, as it changes less often than its share does."""
        last = self._fading.value
        surface = last if last and last.size == size else self._scratch.fresh(size)
        self._skies[layer.slot].paint(layer, surface, background)
        return surface

    def _mixed_background(self, backdrops: Backdrops, like: pygame.Surface) -> pygame.Surface | None:
        """Return the backdrops mixed into one background, or None if there are none.

        It is always a new surface, by which painters know that it has changed. It may share the last one's pixels.
        """
        layers = []
        for backdrop, share in backdrops.pictures:
            whole = pygame.image.frombuffer(backdrop.pixels, backdrop.size, "BGRA")
            layers.append((whole.subsurface(backdrops.drift, like.size), share))
        if not layers:
            return None
        (first, share), *others = layers
        if share == 1 and not others:
            return first
        (mixed := self._scratch.get("background", like.size)).blit(first)
        dim(mixed, share)
        for layer, share in others:
            for top in range(0, like.height, _STRIP):
                faded = self._scratch.get("strip", (like.width, _STRIP))
                faded.blit(layer, (0, -top))
                dim(faded, share)
                mixed.blit(faded, (0, top), special_flags=pygame.BLEND_RGB_ADD)
        return mixed.subsurface(mixed.get_rect())


def _share_shown(share: float) -> float:
    """Return the share at which to show the view that is fading in. It starts late, and hurries to catch up."""
    hurried = _HURRY * (share - _UNSEEN)
    return max(0.0, min(share, hurried))


def draw_decals(decals: Iterable[Decal], target: pygame.Surface) -> None:
    for decal in decals:
        if decal.blend == "over":
            decal.surface.set_alpha(round(255 * decal.opacity))
        target.blit(decal.surface, decal.position, special_flags=_BLENDS[decal.blend])
