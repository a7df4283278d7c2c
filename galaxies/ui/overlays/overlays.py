"""Decides which overlays show, and where. Each is drawn again only when what it shows has changed."""

from collections import defaultdict

import pygame

from galaxies.clock import progress, ticks
from galaxies.director.camera import Point
from galaxies.latest import Latest
from galaxies.ui.overlays import tools
from galaxies.ui.overlays.dialogs import browser_sprite, prompt_sprite
from galaxies.ui.overlays.help import help_sprite
from galaxies.ui.overlays.readouts import readouts_sprite
from galaxies.ui.overlays.style import ACCENT, QUIET, TEXT, WARNING, Sprite, Style
from galaxies.ui.tools.browser import Browser
from galaxies.ui.workbench import Workbench

_HINT = "F1 for help  ·  Esc to quit"
_HINT_ENDS = ticks(6)
_EDITOR_HINT = "Click or Enter toggles  ·  Shift for purple  ·  Space runs  ·  Esc leaves"
_HELD_HINT = "Click or Enter places  ·  Shift for purple  ·  R turns  ·  F flips  ·  Esc drops"
_CURSOR_LINGERS = ticks(3)
_FADE = 0.6


class Overlays:
    def __init__(self, bench: Workbench, like: pygame.Surface) -> None:
        self._bench, self._like = bench, pygame.Surface((1, 1), 0, like)
        self._style = Latest[Style]()
        self._sprites: defaultdict[str, Latest[Sprite]] = defaultdict(Latest)
        self._cursor = Latest[pygame.Surface]()
        self._labels: dict[tuple[str, Point], pygame.Surface] = {}
        self._showing: list[Sprite] = []

    def sprites(self) -> list[Sprite]:
        """From bottom to top. An equal list draws an equal picture."""
        size = self._bench.camera.size
        style = self._style.get(size, lambda: Style(size))
        panels = self._panels(style)
        self._showing = [*self._tools(style), *panels, *self._messages(style, has_panel=bool(panels))]
        # What has been closed is forgotten, along with any large patterns that it was drawn from.
        for name in [name for name, latest in self._sprites.items() if latest.value not in self._showing]:
            del self._sprites[name]
        return self._showing

    def panel_at(self, pixel: Point) -> Sprite | None:
        solid = (sprite for sprite in reversed(self._showing) if sprite.buttons is not None)
        return next((sprite for sprite in solid if sprite.rect.collidepoint(pixel)), None)

    @property
    def wants_arrow(self) -> bool:
        """Whether the system's own cursor should show, as it does over panels and for aiming at cells."""
        bench = self._bench
        return bool(bench.dialog or bench.editor or bench.held or self.panel_at(bench.pointer))

    def _tools(self, style: Style) -> list[Sprite]:
        bench, sprites = self._bench, []
        view, board = bench.camera.viewport(), bench.show.universe.board
        if bench.editor:
            is_plain = bench.show.picture.look == "plain"
            sprites.append(
                self._sprites["grid"].get(
                    (view, is_plain), lambda: tools.grid_sprite(view, board, self._like, is_plain)
                )
            )
        if held := bench.held:
            cell = bench.cursor_cell
            sprites.append(
                self._sprites["held"].get(
                    (held, cell, view), lambda: tools.held_sprite(held.centred_on(*cell), view, board, style)
                )
            )
        elif bench.editor:
            side, (x, y) = round(view.scale) + 1, view.pixel_of(*bench.cursor_cell, board)
            cursor = self._cursor.get((side, ACCENT), lambda: tools.square(side, style.stroke, ACCENT))
            sprites.append(Sprite(cursor, (x - style.stroke - 1, y - style.stroke - 1)))
        elif not (bench.cursor_is_hidden or self.wants_arrow):
            opacity = progress(bench.pointer_moved_at + _CURSOR_LINGERS - bench.show.now, _FADE)
            cursor = self._cursor.get(
                (bench.eraser_side, TEXT), lambda: tools.square(bench.eraser_side, style.stroke, TEXT)
            )
            if opacity:
                sprites.append(Sprite(cursor, cursor.get_rect(center=bench.pointer).topleft, 0.8 * opacity))
        return sprites

    def _panels(self, style: Style) -> list[Sprite]:
        """Only the topmost shows, so that panels never overlap."""
        bench, show, dialog = self._bench, self._bench.show, self._bench.dialog
        if (page := bench.help_page) is not None:
            return [self._sprites["help"].get((style, page), lambda: help_sprite(style, page))]
        if isinstance(dialog, Browser):
            browsing = (style, dialog, dialog.query, dialog.selected)
            return [self._sprites["dialog"].get(browsing, lambda: browser_sprite(style, dialog))]
        if dialog:
            saving = (style, dialog, dialog.name, dialog.is_confirming)
            return [self._sprites["dialog"].get(saving, lambda: prompt_sprite(style, dialog))]
        if bench.readouts_are_open:
            life = (show.universe.generation, show.universe.edits, show.universe.purple_living)
            key = (style, life, show.paused, show.picture.flame)
            return [self._sprites["readouts"].get(key, lambda: readouts_sprite(style, show))]
        return []

    def _messages(self, style: Style, has_panel: bool) -> list[Sprite]:
        """Stacked up from the bottom of the window."""
        bench, now = self._bench, self._bench.show.now
        is_covered = bench.help_page is not None or bench.dialog
        messages = []
        if bench.held or bench.editor:
            messages += [] if is_covered else [(_HELD_HINT if bench.held else _EDITOR_HINT, QUIET, 1.0)]
        elif now < _HINT_ENDS and not has_panel:
            messages.append((_HINT, TEXT, progress(now, _FADE) * progress(_HINT_ENDS - now, 2 * _FADE)))
        for note in reversed(bench.show.notes.showing(now)):
            if note.is_warning or not is_covered:
                messages.append((note.text, WARNING if note.is_warning else TEXT, progress(note.end - now, _FADE)))

        size, sprites, bottom = style.window.size, [], style.room.bottom
        self._labels = {
            (text, size): self._labels.get((text, size)) or style.label(text, colour) for text, colour, _ in messages
        }
        for text, _, opacity in messages:
            rect = self._labels[text, size].get_rect(midbottom=(style.window.centerx, bottom))
            sprites.append(Sprite(self._labels[text, size], rect.topleft, opacity))
            bottom = rect.top - style.em // 3
        return sprites


def draw(target: pygame.Surface, sprites: list[Sprite]) -> None:
    for sprite in sprites:
        if not sprite.blend:
            sprite.surface.set_alpha(round(255 * sprite.opacity))
        target.blit(sprite.surface, sprite.position, special_flags=sprite.blend)
