"""The help overlay, laid out from the key table, with a legend of what the colours mean."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import pygame

from galaxies.light.palettes import Palette
from galaxies.ui.keys import FIRST_KEYS, SHOW_KEYS, WORKBENCH_KEYS, Binding, press
from galaxies.ui.overlays.style import ACCENT, QUIET, TEXT, VIOLET, Colour, Sprite, Style

# A colour, its name and what it means. A line that runs on has only the last.
LegendEntry = tuple[Colour | None, str, str]
Row = Binding | LegendEntry | str  # A string is a heading, or a gap if it is empty.

_NAME_AT, _MEANING_AT = 1.1, 5.3  # In ems from the left of a legend entry.
_TALLEST_COLUMN, _TALLEST_FIRST_COLUMN, _BANNER_ROWS = 16, 7, 3  # Rows.
_BANNER_COLOUR = (58, 28, 92, 240)
_SHIFT_HINT, _SHORT_SHIFT_HINT = "Shift with a purple key makes purple life", "Shift: purple"


class _Page(NamedTuple):
    columns: list[list[Row]]
    key_width: int
    width: int  # Of a column.


def help_sprite(style: Style, page: int, palette: Palette) -> Sprite:
    """Draw one page of the help, of as many as the window needs.

    The keys that matter most come first, under a banner for Shift+G. The show's other keys follow, and the workbench
    begins a page of its own.
    """
    pages = [
        *_pages(style, FIRST_KEYS, palette, _TALLEST_FIRST_COLUMN, spared=_BANNER_ROWS),
        *_pages(style, {**_other_show_keys(), **_legend(palette)}, palette),
        *_pages(style, WORKBENCH_KEYS, palette),
    ]
    page %= len(pages)
    (columns, key_width, width), gutter, line = pages[page], _gutter(style), style.line

    top = style.padding + (0 if page else _BANNER_ROWS * line)
    content = pygame.Rect(style.padding, top, len(columns) * (width + gutter) - gutter, line)
    footer = content.move(0, max(map(len, columns)) * line + style.padding // 2)
    surface = style.panel(content.right + style.padding, footer.bottom + style.padding // 2)
    if not page:
        _draw_banner(style, surface, pygame.Rect(content.left, style.padding, content.width, top - style.padding))
    for index, column in enumerate(columns):
        for place, row in enumerate(column):
            rect = pygame.Rect(content.left + index * (width + gutter), content.top + place * line, width, line)
            if isinstance(row, str):
                style.write(surface, row, rect, QUIET, style.bold)
            elif isinstance(row, tuple):
                _draw_entry(style, surface, rect, row)
            else:
                style.write(surface, row.label, rect, VIOLET if row.has_purple_version else ACCENT, style.bold)
                style.write(surface, row.description, rect.move(key_width, 0), TEXT)
    is_before_workbench = pages[(page + 1) % len(pages)].columns[0][0] == next(iter(WORKBENCH_KEYS))
    onward = "Enter for the workbench" if is_before_workbench else "Enter for more"
    turning = f"{page + 1}/{len(pages)} · {onward if page + 1 < len(pages) else 'Esc closes'}"
    footer.width -= style.write(surface, turning, footer, QUIET, align="midright").width + style.em
    if any(isinstance(row, Binding) and row.has_purple_version for column in columns for row in column):
        style.write(
            surface,
            _SHIFT_HINT if style.plain.size(_SHIFT_HINT)[0] <= footer.width else _SHORT_SHIFT_HINT,
            footer,
            VIOLET,
        )
    return Sprite(surface, style.centred(surface), buttons=((surface.get_rect(), partial(press, key="enter")),))


def _other_show_keys() -> dict[str, list[Binding]]:
    first = [binding for group in FIRST_KEYS.values() for binding in group]
    return {heading: [binding for binding in group if binding not in first] for heading, group in SHOW_KEYS.items()}


def _draw_banner(style: Style, surface: pygame.Surface, rect: pygame.Rect) -> None:
    """Draw the invitation to press Shift+G in `rect`, with a gap below it."""
    rect = pygame.Rect(rect.topleft, (rect.width, rect.height - style.em // 2))
    style.box(surface, rect, _BANNER_COLOUR)
    row = pygame.Rect(rect.left, rect.centery - style.line, rect.width, style.line)
    style.write(surface, "Shift+G for purple life", row, VIOLET, style.large, "center")
    style.write(surface, "It infects the life that it touches", row.move(0, style.line), TEXT, align="center")


def _legend(palette: Palette) -> dict[str, list[LegendEntry]]:
    """Return the entries that say what the colours mean, by heading."""
    return {
        "Close up: one bead a cell": [
            (palette.new, "New", "born in an empty place"),
            (palette.settled, "Settled", "all other life"),
            (palette.living_purple, "Living", "purple that infects"),
            (palette.dormant_purple, "Dormant", "purple that yields, until"),
            (None, "", "a lively stamp wakes it"),
            (palette.dormant_purple, "Egg", "purple too quiet to wake"),
            (None, "", "itself, such as Shift+O"),
        ],
        "Far off: a long exposure": [
            (palette.core, "Core", "where life is thickest"),
            (palette.arms, "Arms", "where life has been"),
            (palette.knots, "Knots", "where it has just flared"),
        ],
    }


def _widest_entry(style: Style, palette: Palette) -> int:
    meanings = (meaning for entries in _legend(palette).values() for _, _, meaning in entries)
    return round(_MEANING_AT * style.em) + max(style.plain.size(meaning)[0] for meaning in meanings)


def _draw_entry(style: Style, surface: pygame.Surface, rect: pygame.Rect, entry: LegendEntry) -> None:
    colour, name, meaning = entry
    if colour:
        pygame.draw.aacircle(surface, colour, (rect.left + 0.4 * style.em, rect.centery), 0.36 * style.em)
        style.write(surface, name, rect.move(_NAME_AT * style.em, 0), TEXT, style.bold)
    style.write(surface, meaning, rect.move(_MEANING_AT * style.em, 0), TEXT)


def _gutter(style: Style) -> int:
    return style.padding * 3 // 2


def _pages(
    style: Style, groups: Mapping[str, Sequence[Row]], palette: Palette, tallest: int = _TALLEST_COLUMN, spared: int = 0
) -> list[_Page]:
    """Lay `groups` out in columns of `tallest` rows, or twice that in a narrow window, leaving `spared` rows free."""
    bindings = [row for rows in groups.values() for row in rows if isinstance(row, Binding)]
    key_width = max(style.bold.size(binding.label)[0] for binding in bindings) + style.em * 3 // 4
    width = key_width + max(style.plain.size(binding.description)[0] for binding in bindings)
    width = max(width, _widest_entry(style, palette))
    inner, pitch = style.room.inflate(-2 * style.padding, -2 * style.padding), width + _gutter(style)
    rows = max(2, inner.height // style.line - 1 - spared)
    columns = _columns(min(tallest, rows), groups)
    if len(columns) * pitch >= inner.width:
        columns = _columns(min(2 * tallest, rows), groups)
    across = max(1, (inner.width + _gutter(style)) // pitch)
    return [_Page(columns[first : first + across], key_width, width) for first in range(0, len(columns), across)]


def _columns(height: int, groups: Mapping[str, Sequence[Row]]) -> list[list[Row]]:
    """Flow `groups` down columns of `height` rows, splitting a group only if it is taller than a whole column."""
    columns: list[list[Row]] = []
    for heading, bindings in groups.items():
        for start in range(0, len(bindings), height - 1):
            rows: list[Row] = [heading, *bindings[start : start + height - 1]]
            with_room = (column for column in columns if len(column) + 1 + len(rows) <= height)
            if column := next(with_room, None):
                column += ["", *rows]
            else:
                columns.append(rows)
    return columns
