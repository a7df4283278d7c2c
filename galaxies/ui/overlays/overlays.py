"""Which overlays show, and where. Each is drawn again only when what it shows has changed."""

from collections import defaultdict
from collections.abc import Callable

import pygame

from galaxies.caches import Latest
from galaxies.clock import progress, ticks
from galaxies.geometry.view import Point
from galaxies.life.universe import version_of
from galaxies.ui.menu import ROWS, Menu
from galaxies.ui.overlays import lessons, pointer
from galaxies.ui.overlays.captions import CaptionSprites, ClockFace
from galaxies.ui.overlays.dialogs import browser_sprite, offer_sprite, prompt_sprite, save_sprite
from galaxies.ui.overlays.help import help_sprite
from galaxies.ui.overlays.menu_panel import menu_sprite
from galaxies.ui.overlays.readouts import figures_of, readouts_sprite
from galaxies.ui.overlays.style import ACCENT, QUIET, TEXT, WARNING, Colour, Sprite, Style
from galaxies.ui.session import Session, expiry_of
from galaxies.ui.tools.browser import Browser
from galaxies.ui.tools.dialog import Prompt
from galaxies.ui.tools.editor import Editor
from galaxies.ui.tools.eraser import eraser_side
from galaxies.ui.tools.held_pattern import HeldPattern
from galaxies.ui.tools.prompts import Offer, SavePrompt
from galaxies.ui.tools.selection import Selection
from galaxies.ui.tools.stack import Help, Readouts

_HINT = "Enter for the menu  ·  F1 for help  ·  Esc to quit"
_HINT_ENDS = ticks(6)
_EDITOR_HINT = "Click draws · Shift: purple · Ctrl+drag selects · Q explains · Space runs · Esc"
_SELECTION_HINT = "Drag or arrows move · R turns · F flips · Delete · Ctrl+C, X or S · Esc lets go"
_BLANK_HINT = "Press E, then click to draw cells  ·  Space runs them  ·  F1 for help"
_HELD_HINT = "Click or Enter places  ·  Shift for purple  ·  R turns  ·  F flips  ·  Esc drops"
_CURSOR_LINGERS = ticks(3)
_FADE = 0.6  # Seconds.


class Overlays:
    """The maker of all the sprites that are drawn over a session's picture."""

    def __init__(self, session: Session, like: pygame.Surface) -> None:
        self._session, self._like = session, pygame.Surface((1, 1), 0, like)
        self._style, self._captions = Latest[Style](), CaptionSprites(session)
        self._sprites: defaultdict[str, Latest[Sprite]] = defaultdict(Latest)
        self._cursor, self._legend = Latest[pygame.Surface](), Latest[pygame.Surface]()
        self._labels: dict[tuple[str, Style], pygame.Surface] = {}
        self._showing: list[Sprite] = []
        self.density = 1.0  # Pixels to a point.
        self.clock: ClockFace | None = None

    def sprites(self) -> list[Sprite]:
        """Return the sprites to draw, from bottom to top. An equal list draws an equal picture."""
        style = self._present_style()
        if self._is_idle():
            self._showing = self._captions.sprites(style) + self._clock(style)
            self._sprites.clear()
            return self._showing
        panels = self._panels(style)
        captions = self._captions.sprites(style)
        if any(panel.rect.colliderect(caption.rect) for panel in panels for caption in captions):
            captions = []
        captions += [
            clock for clock in self._clock(style) if not any(clock.rect.colliderect(one.rect) for one in panels)
        ]
        self._showing = [*captions, *self._tools(style), *panels, *self._messages(style, has_panel=bool(panels))]
        # What has been closed is forgotten, along with any large patterns that it was drawn from.
        for name in [name for name, latest in self._sprites.items() if latest.value not in self._showing]:
            del self._sprites[name]
        return self._showing

    def captions(self) -> list[Sprite]:
        """Return the captions and the clock alone, for a screensaver, a wallpaper or a film."""
        style = self._present_style()
        return (self._captions.sprites(style) if self._session.settings.now.names else []) + self._clock(style)

    def panel_at(self, pixel: Point) -> Sprite | None:
        """Return the topmost sprite under `pixel` that stops a click, if any."""
        solid = (sprite for sprite in reversed(self._showing) if sprite.buttons is not None)
        return next((sprite for sprite in solid if sprite.rect.collidepoint(pixel)), None)

    @property
    def wants_system_cursor(self) -> bool:
        """Whether the system's own cursor should show, as it does over panels and for aiming at cells."""
        open_tools = self._session.tools
        if open_tools.is_bare:
            return False
        return open_tools.is_modal or open_tools.aims_at_cells or bool(self.panel_at(self._session.cursor.pixel))

    def _is_idle(self) -> bool:
        """Return whether only captions can show, as for most of an evening, so that the rest need not be asked."""
        session, clock = self._session, self._session.show.clock
        has_lingering = clock.now < max(_HINT_ENDS, session.cursor.moved_at + _CURSOR_LINGERS)
        is_busy = has_lingering or clock.paused or session.classroom_board or session.notes.showing(clock.now)
        return session.tools.is_bare and not is_busy

    def _clock(self, style: Style) -> list[Sprite]:
        return [self._captions.of_clock(self.clock, style)] if self.clock else []

    def _present_style(self) -> Style:
        size = self._session.show.camera.size
        return self._style.get((size, self.density), lambda: Style(size, self.density))

    def _tools(self, style: Style) -> list[Sprite]:
        session, sprites = self._session, []
        view, is_print = session.show.camera.view, session.scenery.look.is_print
        editor = session.tools.find(Editor) if view.pose.is_flat else None  # Not until the camera is face on.
        held = None if session.cursor.is_in_the_sky else session.tools.find(HeldPattern)
        if view.pose.is_flat and (editor or session.show.universe.board == session.classroom_board):
            sprites += self._cached("grid", (view, is_print), lambda: pointer.grid_sprite(view, self._like, is_print))
        if editor and editor.explains and lessons.has_room_for_marks(view):
            universe = session.show.universe
            life = (version_of(universe), view, is_print)
            sprites += self._cached("marks", life, lambda: lessons.marks_sprite(universe, view, is_print))
        if selection := session.tools.find(Selection):
            box = selection.box
            sprites += self._cached("selection", (box, view), lambda: pointer.selection_sprite(box, view, style))
        elif held:
            pattern, cell = held.pattern, session.cursor.cell
            key = (pattern, cell, view)
            sprites += self._cached("held", key, lambda: pointer.held_sprite(pattern.centred_on(*cell), view, style))
        elif editor:
            side, (x, y) = round(view.scale) + 1, view.pixel_of(*session.cursor.cell)
            sprites.append(Sprite(self._square(side, style, ACCENT), (x - style.stroke - 1, y - style.stroke - 1)))
        elif not (session.cursor.is_hidden or self.wants_system_cursor):
            opacity = progress(session.cursor.moved_at + _CURSOR_LINGERS - session.show.clock.now, _FADE)
            if opacity:
                square = self._square(eraser_side(view.size), style, TEXT)
                sprites.append(Sprite(square, square.get_rect(center=session.cursor.pixel).topleft, 0.8 * opacity))
        return sprites

    def _square(self, side: int, style: Style, colour: Colour) -> pygame.Surface:
        return self._cursor.get((side, style, colour), lambda: pointer.square(side, style.stroke, colour))

    def _cached(self, name: str, key: object, make: Callable[[], Sprite]) -> list[Sprite]:
        return [self._sprites[name].get(key, make)]

    def _panels(self, style: Style) -> list[Sprite]:
        """Return the topmost open panel alone, so that panels never overlap."""
        open_tools, show, has_flame = self._session.tools, self._session.show, self._session.settings.now.flame
        if guide := open_tools.find(Help):
            palette = self._session.scenery.palette
            return self._cached("help", (style, guide.page, palette), lambda: help_sprite(style, guide.page, palette))
        if browser := open_tools.find(Browser):
            search = browser.field.text, browser.field.caret, len(browser.items), browser.selected
            browsing = style, browser, search, browser.preview_state, browser.is_confirming, browser.problem
            return self._cached("dialog", browsing, lambda: browser_sprite(style, browser))
        if prompt := open_tools.find(SavePrompt):
            saving = (style, prompt, prompt.name, prompt.field.caret, prompt.is_confirming)
            return self._cached("dialog", saving, lambda: save_sprite(style, prompt))
        if asked := open_tools.find(Prompt):
            words = (style, asked.title, asked.field.text, asked.field.caret, asked.problem, asked.advice)
            return self._cached("dialog", words, lambda: prompt_sprite(style, asked))
        if offer := open_tools.find(Offer):
            return self._cached("dialog", (style, offer), lambda: offer_sprite(style, offer))
        if menu := open_tools.find(Menu):
            values = [row.value(self._session) for row in ROWS]
            return self._cached(
                "dialog", (style, menu, menu.selected, values), lambda: menu_sprite(style, menu, values)
            )
        if open_tools.find(Readouts):
            selection, universe = open_tools.find(Selection), show.universe
            life = (show.population_log, universe.generation, universe.edits, universe.purple_living)
            reading = (style, life, show.clock.paused, show.clock.speed, has_flame, selection and selection.facts())
            return self._cached(
                "readouts", reading, lambda: readouts_sprite(style, show, figures_of(show, selection), has_flame)
            )
        return []

    def _hint(self) -> str | None:
        session = self._session
        for kind, hint in ((HeldPattern, _HELD_HINT), (Selection, _SELECTION_HINT), (Editor, _EDITOR_HINT)):
            if session.tools.find(kind):
                return hint
        is_for_drawing = session.show.plane or session.show.universe.board == session.classroom_board
        is_empty = not session.show.population_log.populations[-1]
        return _BLANK_HINT if is_for_drawing and session.show.clock.paused and is_empty else None

    def _messages(self, style: Style, has_panel: bool) -> list[Sprite]:
        """Return the hints and notes, stacked up from the bottom of the window."""
        open_tools, now = self._session.tools, self._session.show.clock.now
        is_covered = open_tools.is_modal or open_tools.find(Help)
        messages = []
        if not is_covered and (hint := self._hint()):
            messages.append((hint, QUIET if open_tools.aims_at_cells else TEXT, 1.0))
            if (selection := open_tools.find(Selection)) and not has_panel:
                messages.append(("  ·  ".join(selection.facts().values()), TEXT, 1.0))
        elif now < _HINT_ENDS and not has_panel:
            messages.append((_HINT, TEXT, progress(now, _FADE) * progress(_HINT_ENDS - now, 2 * _FADE)))
        for note in reversed(self._session.notes.showing(now)):
            if note.is_warning or not is_covered:
                messages.append(
                    (note.text, WARNING if note.is_warning else TEXT, progress(expiry_of(note) - now, _FADE))
                )

        sprites, bottom = [], style.room.bottom
        self._labels = {
            (text, style): self._labels.get((text, style)) or style.label(text, colour) for text, colour, _ in messages
        }
        labels = [(self._labels[text, style], opacity) for text, _, opacity in messages]
        if (editor := open_tools.find(Editor)) and editor.explains and not is_covered:
            labels.insert(1, (self._marks_legend(style), 1.0))
        for label, opacity in labels:
            rect = label.get_rect(midbottom=(style.window.centerx, bottom))
            sprites.append(Sprite(label, rect.topleft, opacity))
            bottom = rect.top - style.em // 3
        return sprites

    def _marks_legend(self, style: Style) -> pygame.Surface:
        show = self._session.show
        has_room = lessons.has_room_for_marks(show.camera.view)
        words = style, show.universe.rule, has_room, self._session.scenery.look.is_print
        return self._legend.get(words, lambda: lessons.marks_legend(*words))
