"""The help overlay, laid out from the key table and the legend on as many pages as the window needs."""

from collections.abc import Sequence

import pygame

from galaxies.light.palettes.palette import Palette
from galaxies.ui.keys import KEY_GROUPS, Binding, press
from galaxies.ui.overlays.legend import Entry, draw_entry, legend, widest_entry
from galaxies.ui.overlays.style import ACCENT, QUIET, TEXT, VIOLET, Sprite, Style

Row = Binding | Entry | str  # A string is a heading, or a gap if it is empty.

_TALLEST_COLUMN = 16
_SHIFT, _SHIFT_BRIEFLY = "Shift with a purple key makes purple life", "Shift: purple"


def help_sprite(style: Style, page: int, palette: Palette) -> Sprite:
    bindings = [binding for group in KEY_GROUPS.values() for binding in group]
    key_width = max(style.bold.size(binding.label)[0] for binding in bindings) + style.em * 3 // 4
    width = key_width + max(style.plain.size(binding.description)[0] for binding in bindings)
    width = max(width, widest_entry(style, palette))
    gutter, line = style.padding * 3 // 2, style.line
    inner = style.room.inflate(-2 * style.padding, -2 * style.padding)
    columns = _columns(min(2 * _TALLEST_COLUMN, max(2, inner.height // line - 1)), palette)
    across = max(1, min(len(columns), (inner.width + gutter) // (width + gutter)))
    if (
        len(roomy := _columns(min(_TALLEST_COLUMN, max(2, inner.height // line - 1)), palette)) * (width + gutter)
        < inner.width
    ):
        columns, across = roomy, len(roomy)
    pages = -(-len(columns) // across)
    page %= pages

    content = pygame.Rect(style.padding, style.padding, across * (width + gutter) - gutter, line)
    footer = content.move(0, max(map(len, columns)) * line + style.padding // 2)
    surface = style.panel(content.right + style.padding, footer.bottom + style.padding // 2)
    for index, column in enumerate(columns[page * across : (page + 1) * across]):
        for place, row in enumerate(column):
            rect = pygame.Rect(content.left + index * (width + gutter), content.top + place * line, width, line)
            if isinstance(row, str):
                style.write(surface, row, rect, QUIET, style.bold)
            elif isinstance(row, tuple):
                draw_entry(style, surface, rect, row)
            else:
                style.write(surface, row.label, rect, VIOLET if row.has_purple_version else ACCENT, style.bold)
                style.write(surface, row.description, rect.move(key_width, 0), TEXT)
    turning = f"{page + 1}/{pages} · Enter for more" if pages > 1 else "Esc closes"
    footer.width -= style.write(surface, turning, footer, QUIET, align="midright").width + style.em
    style.write(surface, _SHIFT if style.plain.size(_SHIFT)[0] <= footer.width else _SHIFT_BRIEFLY, footer, VIOLET)
    turn_page = (surface.get_rect(), lambda bench: press(bench, "enter" if pages > 1 else "escape"))
    return Sprite(surface, style.centred(surface), buttons=(turn_page,))


def _columns(height: int, palette: Palette) -> list[list[Row]]:
    """Groups flow down columns, and are split only if taller than a whole column."""
    columns: list[list[Row]] = []
    groups: dict[str, Sequence[Row]] = {**KEY_GROUPS, **legend(palette)}
    for heading, bindings in groups.items():
        for start in range(0, len(bindings), height - 1):
            rows: list[Row] = [heading, *bindings[start : start + height - 1]]
            with_room = (column for column in columns if len(column) + 1 + len(rows) <= height)
            if column := next(with_room, None):
                column += ["", *rows]
            else:
                columns.append(rows)
    return columns
