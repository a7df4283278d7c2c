"""Why each cell lives or dies: its count of neighbours, a ring if it will be born, and a cross if it will die."""

from typing import NamedTuple

import numpy as np
import pygame
from font_source_sans_pro import SourceSansProSemibold

from galaxies.geometry.arrays import Array, Mask, cells_of
from galaxies.geometry.boxes import Board, Box
from galaxies.geometry.view import View
from galaxies.life.board.grid import Grid
from galaxies.life.rules.notation import sentence_for
from galaxies.life.rules.rule import Rule
from galaxies.life.universe import Universe
from galaxies.ui.overlays.style import TEXT, Colour, Sprite, Style

_SMALLEST_CELL = 12  # Pixels.

# On a dark background, and on a light one.
_FIGURE, _BIRTH, _DEATH = (
    ((236, 240, 250), (16, 18, 26)),
    ((110, 240, 160), (0, 128, 64)),
    ((255, 120, 105), (200, 20, 20)),
)
_BEAD_BACKING = (244, 240, 232, 235)


class CellFates(NamedTuple):
    """Why each cell in a box will live or die. Each array is indexed [row, column]."""

    neighbours: Array
    is_alive: Mask
    will_live: Mask


def fates_of(universe: Universe, box: Box) -> CellFates:
    """Return the count of neighbours, and the present and next state, of each cell in `box`."""
    rule, reach = universe.rule, universe.rule.order
    around, inner = Box(0, 0, *box.grown(reach)[2:]), Box(reach, reach, box.width, box.height)
    states = universe.states_in(box.grown(reach))
    neighbours = np.zeros((box.height, box.width), np.int16)
    for x, y in Box(0, 0, 1, 1).grown(reach).cells().tolist():
        if (x or y) and (rule.neighbourhood == "moore" or abs(x) + abs(y) <= reach):
            neighbours += states[around.slices_of(inner._replace(left=reach + x, top=reach + y))] == 1
    grid = Grid(Board(around.width, around.height, wrap=False), rule, cells_of(states), states[states > 0])
    grid.step()
    cells, later = grid.cells(), grid.states()
    return CellFates(
        neighbours, states[around.slices_of(inner)] == 1, inner.mask(cells if later is None else cells[later == 1])
    )


def has_room_for_marks(view: View) -> bool:
    return view.scale >= _SMALLEST_CELL and view.block == 1


def marks_sprite(universe: Universe, view: View, is_on_white: bool) -> Sprite:
    """Draw the count, and any ring or cross, on each cell in view."""
    surface, layout, side = pygame.Surface(view.size, pygame.SRCALPHA), view.layout, int(view.scale)
    left, top = view.patch.box[:2] if view.patch else (0, 0)
    box = Box(left + layout.across.first, top + layout.down.first, layout.across.count, layout.down.count)
    fates, marks = fates_of(universe, box), {}
    font = pygame.font.Font(SourceSansProSemibold, max(9, round(0.56 * side)))
    for row, column in np.argwhere((fates.neighbours > 0) | fates.is_alive | fates.will_live).tolist():
        facts = count, is_alive, will_live = tuple(part[row, column].item() for part in fates)
        if facts not in marks:
            marks[facts] = _mark(font, side, str(count), is_alive, will_live, is_on_white)
        surface.blit(marks[facts], (layout.across.pixel + column * view.scale, layout.down.pixel + row * view.scale))
    return Sprite(surface, (0, 0))


def marks_legend(style: Style, rule: Rule, has_room: bool, is_on_white: bool) -> pygame.Surface:
    """Draw a panel with the rule in a sentence, and what the marks mean."""
    font = style.plain if style.is_low else style.large
    side, gap, widest = round(1.15 * font.height), style.em // 2, max(1, style.room.width - 2 * style.padding)
    sentence = font.render(sentence_for(rule), TEXT, widest if font.size(sentence_for(rule))[0] > widest else 0)
    meanings = [
        ("2", False, False, "live neighbours"),
        ("3", False, True, "will be born"),
        ("1", True, False, "will die"),
    ]
    words = [font.render(meaning, TEXT) for *_, meaning in meanings]
    key_width = sum(side + gap + 2 * style.em + each.width for each in words) - 2 * style.em
    surface = style.panel(max(sentence.width, key_width) + 2 * style.padding, sentence.height + side + 3 * gap)
    surface.blit(sentence, sentence.get_rect(midtop=(surface.width // 2, gap)))
    line = pygame.Rect((surface.width - key_width) // 2, sentence.height + 2 * gap, key_width, side)
    if not has_room:
        style.write(surface, "Zoom in to see the counts", line, TEXT, font, "center")
    figures = pygame.font.Font(SourceSansProSemibold, round(0.56 * side))
    for (count, is_alive, will_live, _), meaning in zip(meanings, words, strict=True) if has_room else ():
        surface.fill((255, 255, 255) if is_on_white and not is_alive else (0, 0, 0), (line.topleft, (side, side)))
        surface.blit(_mark(figures, side, count, is_alive, will_live, is_on_white), line)
        line.left = (
            surface.blit(meaning, meaning.get_rect(midleft=(line.left + side + gap, line.centery))).right + 2 * style.em
        )
    return surface


def _mark(
    font: pygame.font.Font, side: int, count: str, is_alive: bool, will_live: bool, is_on_white: bool
) -> pygame.Surface:
    surface, middle, stroke = pygame.Surface((side, side), pygame.SRCALPHA), (side / 2, side / 2), max(1, side // 11)
    is_light = is_alive != is_on_white
    if is_alive and not is_on_white:  # A bead may be of any colour.
        pygame.draw.aacircle(surface, _BEAD_BACKING, middle, 0.3 * side)
    if will_live and not is_alive:
        pygame.draw.aacircle(surface, _BIRTH[is_light], middle, 0.44 * side, stroke)
    if is_alive and not will_live:
        _draw_cross(surface, _DEATH[0], stroke)
    figure = font.render(count, True, _FIGURE[is_light])
    figure = figure.subsurface(figure.get_bounding_rect())
    if figure.width > 0.7 * side:
        figure = pygame.transform.smoothscale_by(figure, 0.7 * side / figure.width)
    surface.blit(figure, figure.get_rect(center=middle))
    return surface


def _draw_cross(surface: pygame.Surface, colour: Colour, stroke: int) -> None:
    """Draw a cross with its middle left out, for the count."""
    middle = np.array(surface.size) / 2
    for way in np.array(((1, 1), (1, -1), (-1, 1), (-1, -1))):
        start, end = (middle + way * reach * surface.width for reach in (0.22, 0.44))
        pygame.draw.line(surface, colour, start.tolist(), end.tolist(), stroke * 3 // 2 + 1)
