"""What follows the pointer: the eraser, the editor's grid and cell cursor, and a pattern about to be placed."""

import numpy as np
import pygame

from galaxies.director.view import View
from galaxies.life.arrays import Cells
from galaxies.life.pattern import Box
from galaxies.light.frame import BIG_CELL
from galaxies.paint.software.cells import bead
from galaxies.paint.software.surfaces import size_of
from galaxies.ui.overlays.style import QUIET, TEXT, Colour, Sprite, Style

_GRID, _EVERY_TENTH = (15, 18, 30), (28, 34, 56)
_SMALLEST_GRID = 5


def square(side: int, stroke: int, colour: Colour) -> pygame.Surface:
    """An outline that shows on any look, white included."""
    surface = pygame.Surface((side + 2 * stroke,) * 2, pygame.SRCALPHA)
    pygame.draw.rect(surface, (0, 0, 0, 130), surface.get_rect(), 3 * stroke)
    pygame.draw.rect(surface, colour, (stroke, stroke, side, side), stroke)
    return surface


def grid_sprite(view: View, like: pygame.Surface, is_on_white: bool) -> Sprite:
    surface, board = pygame.Surface(view.size, 0, like), view.board
    left, top, width, height = view.rect
    thickness = 1 + int(view.scale) // 40
    for span, side, is_upright in ((view.across, board.width, True), (view.down, board.height, False)):
        for index in range(span.count + 1) if view.scale >= _SMALLEST_GRID else (0, span.count):
            at = span.pixel + round(index * view.scale) - 1
            line = pygame.Rect((at, top, thickness, height) if is_upright else (left, at, width, thickness))
            colour = _GRID if (span.first + index) % side % 10 else _EVERY_TENTH
            surface.fill(colour, line.clip(surface.get_rect()), pygame.BLEND_RGB_MAX)
    return Sprite(surface, (0, 0), blend=pygame.BLEND_RGB_SUB if is_on_white else pygame.BLEND_RGB_ADD)


def held_sprite(cells: Cells, view: View, style: Style) -> Sprite:
    """The cells exactly where a click would put them."""
    board = view.board
    size, first = np.array((board.width, board.height)), np.array((view.across.first, view.down.first))
    places = (cells - first) % size if board.wrap else cells - first
    places = places[Box(0, 0, view.across.count, view.down.count).holds(places)]
    if view.scale < 1:
        places = (places * view.scale).astype(np.int64)
    box, scale = Box.around(places), max(1, view.scale)
    mask = box.mask(places) if len(places) else np.zeros((1, 1), bool)
    side = round(scale)
    opacity = np.kron(mask, (255 * (bead(side) if side >= BIG_CELL else np.ones((side, side)))).astype(np.uint8))
    beads = pygame.Surface(size_of(opacity), pygame.SRCALPHA)
    beads.fill(TEXT)
    pygame.surfarray.pixels_alpha(beads)[:] = opacity.T
    beads = pygame.transform.scale_by(beads, scale / side)
    # A dark card behind it keeps the pattern clear of the life underneath. One cut by a seam goes without.
    margin = style.em // 3
    card = pygame.Surface(beads.get_rect().inflate(2 * margin, 2 * margin).size, pygame.SRCALPHA)
    if all(np.less_equal(box[2:], Box.around(cells)[2:])):
        style.box(card, card.get_rect(), (4, 6, 14, 185))
        style.box(card, card.get_rect(), QUIET, style.stroke)
    card.blit(beads, (margin, margin))
    left, top = view.across.pixel + round(box.left * scale), view.down.pixel + round(box.top * scale)
    return Sprite(card, (left - margin, top - margin))
