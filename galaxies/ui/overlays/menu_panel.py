"""The menu's panel."""

from collections.abc import Sequence

import pygame

from galaxies.ui.actions import Action
from galaxies.ui.menu import ROWS, Menu
from galaxies.ui.overlays.style import ACCENT, QUIET, RAISED, TEXT, Colour, Sprite, Style

_MENU_WIDTH, _MENU_NAMES_WIDTH = 24, 7  # In ems.
_TALLEST_MENU_ROW = 1.8  # In ems.


def menu_sprite(style: Style, menu: Menu, values: Sequence[str]) -> Sprite:
    """Draw the menu to one side, so that what it changes can be seen.

    A window too small for all the rows shows those round the selected one.
    """
    em, padding = style.em, style.padding // 2
    height = style.room.height - 2 * padding
    line = max(em, min(round(_TALLEST_MENU_ROW * em), height // len(ROWS)))
    visible = max(1, min(len(ROWS), height // line))
    first = max(0, min(menu.selected - visible // 2, len(ROWS) - visible))
    has_footer = height >= (visible + 1) * line
    surface = style.panel(min(style.room.width, _MENU_WIDTH * em), (visible + has_footer) * line + 2 * padding)
    buttons = []
    for index in range(first, first + visible):
        row = pygame.Rect(padding, padding + (index - first) * line, surface.width - 2 * padding, line)
        is_selected = index == menu.selected
        if is_selected:
            style.box(surface, row, RAISED)
        name = pygame.Rect(row.left + em // 2, row.top, min(_MENU_NAMES_WIDTH * em, row.width // 3 + em), line)
        back = pygame.Rect(name.right, row.top, 3 * em // 2, line)
        on = back.move_to(right=row.right)
        value = pygame.Rect(back.right, row.top, on.left - back.right, line)
        style.write(surface, ROWS[index].name, name, TEXT if is_selected else QUIET)
        style.write(surface, values[index], value, ACCENT if is_selected else TEXT, style.bold, "center")
        for rect, way in ((back, -1), (on, 1)):
            _draw_arrow(surface, rect, way, em, ACCENT if is_selected else QUIET)
        buttons += [(back, _changing(menu, index, -1)), (value.union(on), _changing(menu, index, 1))]
    if has_footer:
        footer = pygame.Rect(padding, padding + visible * line, surface.width - 2 * padding, line)
        style.write(surface, "Arrows choose · Enter closes", footer, QUIET, align="center")
    return Sprite(surface, surface.get_rect(midright=style.room.midright).topleft, buttons=tuple(buttons))


def _changing(menu: Menu, row: int, way: int) -> Action:
    return lambda _: menu.change(row, way)


def _draw_arrow(surface: pygame.Surface, rect: pygame.Rect, way: int, em: int, colour: Colour) -> None:
    (x, y), half = rect.center, em / 4
    corners = [(x - way * half / 2, y - half), (x + way * half / 2, y), (x - way * half / 2, y + half)]
    pygame.draw.polygon(surface, colour, corners)
    pygame.draw.aalines(surface, colour, True, corners)
