"""A scene's title, the ring and name that follow an object, the introduction and the clock."""

import math
import textwrap
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

import pygame

from galaxies.caches import Caches
from galaxies.paint.typeface import Typeface
from galaxies.patterns.species import Species
from galaxies.show.events import Title
from galaxies.text import printable
from galaxies.ui.captions import Caption
from galaxies.ui.introduction import Remark
from galaxies.ui.overlays.style import TEXT, VIOLET, Colour, Sprite, Style
from galaxies.ui.session import Session

_RING_ROOM = 1.1  # Cells between an object and its ring.
_RING_OPACITY = 0.55
_INK, _QUIET_INK = (20, 22, 30), (70, 76, 92)  # On white.
_PALE = (190, 198, 216)
_SHADE_ROUNDS = 2
_LONGEST_LINE, _REMARK_LINES = 80, 3  # Letters, and lines.
_CLOCK_OPACITY = 0.7
_CLOCK_ROOM, _CLOCK_WANDERS = 3.5, 4  # Ems: from the edges, to clear a task bar, and how far in from there it may be.
_CLOCK_PERIODS = 47, 71  # Minutes, across and down.


class ClockFace(NamedTuple):
    """The time of day, and a count of minutes that says where it stands."""

    text: str
    minute: int


class CaptionSprites:
    """The maker of the title, ring, name and remark sprites, which are cached from frame to frame."""

    def __init__(self, session: Session) -> None:
        self._session, self._cached = session, Caches()

    def sprites(self, style: Style) -> list[Sprite]:
        captions, is_print = self._session.captions, self._session.scenery.look.is_print
        sprites = self._of_caption(caption, style, is_print) if (caption := captions.caption()) else []
        if showing := captions.title():
            title, opacity = showing
            words = self._cached("title", (title, style, is_print), lambda: _title(title, style, is_print))
            corner = style.room.inflate(-style.margin, -style.margin // 2).topleft
            sprites.append(Sprite(words, corner, opacity))
        if introducing := self._session.introduction.remark():
            remark, opacity = introducing
            words = self._cached("remark", (remark, style, is_print), lambda: _remark(remark, style, is_print))
            place = words.get_rect(midbottom=(style.window.centerx, style.room.bottom - style.line * 3 // 2))
            # It leaves room for a note below it, and an object's name gives way, so that there is one thing to read.
            sprites = [replace(sprite, opacity=sprite.opacity * (1 - opacity)) for sprite in sprites if opacity < 1]
            sprites.append(Sprite(words, place.topleft, opacity))
        return sprites

    def of_clock(self, face: ClockFace, style: Style) -> Sprite:
        """Return the clock, near the bottom right. It moves a little each minute, so that it cannot burn in."""
        is_print = self._session.scenery.look.is_print
        line = face.text, _INK if is_print else TEXT, style.title
        words = self._cached("clock", (line, style), lambda: _shaded(style, [line], is_print))
        room, wanders = (1, 1.5) if style.is_small else (_CLOCK_ROOM, _CLOCK_WANDERS)
        right, bottom = (
            side - round(style.em * (room + wanders * math.sin(math.pi * face.minute / period) ** 2))
            for side, period in zip(style.window.size, _CLOCK_PERIODS, strict=True)
        )
        return Sprite(words, words.get_rect(bottomright=(right, bottom)).topleft, _CLOCK_OPACITY)

    def _of_caption(self, caption: Caption, style: Style, is_print: bool) -> list[Sprite]:
        show, species = self._session.show, caption.sighting.species
        view = show.camera.view
        x, y, reach = caption.sighting.circle(show.universe.generation + show.clock.phase - 1)
        middle, radius = view.pixel_of(x, y), min(round((reach + _RING_ROOM) * view.scale_at(x, y)), min(view.size))
        ring = self._cached("ring", (radius, style, is_print), lambda: _ring(radius, style, is_print))
        words = self._cached("name", (species.name, style, is_print), lambda: _name(species, style, is_print))
        place = words.get_rect(midleft=(middle[0] + radius + style.em // 4, middle[1]))
        # The side is decided by where it set out from, so that the name does not jump across.
        if view.pixel_of(*caption.sighting.circle(caption.since)[:2])[0] + radius + 2 * words.width > view.size[0]:
            place.right = middle[0] - radius - style.em // 4
        return [
            Sprite(ring, ring.get_rect(center=middle).topleft, _RING_OPACITY * caption.opacity),
            Sprite(words, place.topleft, caption.opacity),
        ]


def _ring(radius: int, style: Style, is_print: bool) -> pygame.Surface:
    colour = _INK if is_print else TEXT
    surface = pygame.Surface((2 * radius + 4,) * 2, pygame.SRCALPHA)
    surface.fill((*colour, 0))
    pygame.draw.aacircle(surface, colour, surface.get_rect().center, radius, style.stroke)
    return surface


def _name(species: Species, style: Style, is_print: bool) -> pygame.Surface:
    kind = f"{species.kind}, period {species.period}" if species.period > 1 else species.kind
    colours = (_INK, _QUIET_INK) if is_print else (TEXT, _PALE)
    return _shaded(style, [(species.name, colours[0], style.bold), (kind, colours[1], style.plain)], is_print)


def _title(title: Title, style: Style, is_print: bool) -> pygame.Surface:
    colours = (_INK, _QUIET_INK) if is_print else (TEXT, _PALE)
    lines = [(title.text, colours[0], style.title if title.kind == "scene" else style.large)]
    lines += [(title.author, colours[1], style.title)] if title.author else []
    letters = min(_LONGEST_LINE, 2 * style.room.width // style.em)
    lines += [(line, colours[1], style.plain) for line in _wrapped(title.remark, letters, _REMARK_LINES)]
    return _shaded(
        style, [("".join(_wrapped(text, letters, 1)), colour, font) for text, colour, font in lines], is_print
    )


def _wrapped(text: str, letters: int, lines: int) -> list[str]:
    return textwrap.wrap(printable(text[: 2 * letters * lines]), max(2, letters), max_lines=lines, placeholder="…")


def _remark(remark: Remark, style: Style, is_print: bool) -> pygame.Surface:
    colour = _INK if is_print else VIOLET if remark.is_invitation else TEXT
    font = style.bold if style.is_small else style.large
    return _shaded(style, [(line, colour, font) for line in remark.lines], is_print, is_centred=True)


def _shaded(
    style: Style, lines: list[tuple[str, Colour, Typeface]], is_print: bool, is_centred: bool = False
) -> pygame.Surface:
    """Return `lines` on a soft shadow of themselves, which keeps them legible over a bright core with no panel."""
    rendered, margin = [font.render(text, colour) for text, colour, font in lines], style.em // 2
    tops = [0, *accumulate(round(0.86 * line.height) for line in rendered[:-1])]
    size = max(line.width for line in rendered), tops[-1] + rendered[-1].height
    words = pygame.Surface((size[0] + 2 * margin, size[1] + 2 * margin), pygame.SRCALPHA)
    for top, line in zip(tops, rendered, strict=True):
        words.blit(line, ((words.width - line.width) // 2 if is_centred else margin, margin + top))
    shadow = pygame.transform.box_blur(pygame.transform.box_blur(words, margin // 2), margin // 2)
    shadow.fill((255, 255, 255, 0), special_flags=pygame.BLEND_RGBA_MAX if is_print else pygame.BLEND_RGBA_SUB)
    for _ in range(_SHADE_ROUNDS):
        shadow.blit(shadow.copy(), special_flags=pygame.BLEND_RGBA_ADD)
    shadow.blit(words)
    return shadow
