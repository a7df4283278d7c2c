"""The part of the help that says what the colours mean."""

import pygame

from galaxies.light.palettes.palette import Palette
from galaxies.ui.overlays.style import TEXT, Colour, Style

Entry = tuple[Colour | None, str, str]  # A colour, its name and what it means. A line that runs on has only the last.

_NAME_AT, _MEANING_AT = 1.1, 5.3  # In ems.


def legend(palette: Palette) -> dict[str, list[Entry]]:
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


def widest_entry(style: Style, palette: Palette) -> int:
    meanings = (meaning for entries in legend(palette).values() for _, _, meaning in entries)
    return round(_MEANING_AT * style.em) + max(style.plain.size(meaning)[0] for meaning in meanings)


def draw_entry(style: Style, surface: pygame.Surface, rect: pygame.Rect, entry: Entry) -> None:
    colour, name, meaning = entry
    if colour:
        pygame.draw.aacircle(surface, colour, (rect.left + 0.4 * style.em, rect.centery), 0.36 * style.em)
        style.write(surface, name, rect.move(_NAME_AT * style.em, 0), TEXT, style.bold)
    style.write(surface, meaning, rect.move(_MEANING_AT * style.em, 0), TEXT)
