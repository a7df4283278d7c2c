"""What follows the pointer: the eraser, the editor's grid and cell cursor, and a pattern about to be placed."""

import numpy as np
import pygame

from galaxies.geometry.arrays import Array, Cells
from galaxies.geometry.boxes import Box
from galaxies.geometry.view import Point, View
from galaxies.light.flat import BIG_CELL
from galaxies.paint.surfaces import size_of
from galaxies.ui.overlays.style import BLUE, QUIET, TEXT, Colour, Sprite, Style

# The usual line and every tenth: added to a dark look, and taken from white, where a projector washes them out.
_LINES = ((15, 18, 30), (28, 34, 56)), ((56, 54, 48), (104, 100, 90))
_SMALLEST_GRID = 5  # Pixels a cell.


def square(side: int, stroke: int, colour: Colour) -> pygame.Surface:
    """Return a square outline that shows on any look, white included."""
    surface = pygame.Surface((side + 2 * stroke,) * 2, pygame.SRCALPHA)
    pygame.draw.rect(surface, (0, 0, 0, 130), surface.get_rect(), 3 * stroke)
    pygame.draw.rect(surface, colour, (stroke, stroke, side, side), stroke)
    return surface


def grid_sprite(view: View, like: pygame.Surface, is_on_white: bool) -> Sprite:
    surface, board = pygame.Surface(view.size, 0, like), view.board
    left, top, width, height = view.layout.rect
    thickness = 1 + int(view.scale) // 40
    column, row = view.patch.box[:2] if view.patch else (0, 0)
    axes = (view.layout.across, board.width, column, True), (view.layout.down, board.height, row, False)
    for span, side, origin, is_upright in axes:
        for index in range(span.count + 1) if view.scale >= _SMALLEST_GRID else (0, span.count):
            at = span.pixel + round(index * view.scale) - 1
            line = pygame.Rect((at, top, thickness, height) if is_upright else (left, at, width, thickness))
            colour = _LINES[is_on_white][(origin + (span.first + index) % side) % 10 == 0]
            surface.fill(colour, line.clip(surface.get_rect()), pygame.BLEND_RGB_MAX)
    return Sprite(surface, (0, 0), blend="subtract" if is_on_white else "add")


def selection_sprite(box: Box, view: View, style: Style) -> Sprite:
    """Draw the part of the selection's box that is in the picture, as the whole may be far larger."""
    x, y = view.pixel_of(box.left + box.width / 2, box.top + box.height / 2)
    across, down = (side * view.scale / view.block / 2 + style.stroke for side in box[2:])
    (left, right), (top, bottom) = (
        np.clip((middle - reach, middle + reach), -style.em, side + style.em).round().astype(int).tolist()
        for middle, reach, side in ((x, across, view.size[0]), (y, down, view.size[1]))
    )
    surface = pygame.Surface((max(1, right - left), max(1, bottom - top)), pygame.SRCALPHA)
    surface.fill((*BLUE, 36))
    pygame.draw.rect(surface, (0, 0, 0, 150), surface.get_rect(), 3 * style.stroke)
    pygame.draw.rect(surface, BLUE, surface.get_rect(), 2 * style.stroke)
    return Sprite(surface, (left, top))


def held_sprite(cells: Cells, view: View, style: Style) -> Sprite:
    """Draw a held pattern's cells exactly where a click would put them."""
    cells = view.patch.blocks_of(cells) if view.patch else cells
    seen = cells % (view.board.width, view.board.height) if view.board.wrap else cells
    seen = seen[Box(0, 0, view.board.width, view.board.height).holds(seen)]
    across, down, scale = view.project(*(seen.T + 0.5))
    side = max(1, round(min(float(np.median(view.cell_side(scale))), min(view.size) / 4))) if len(seen) else 1
    corners = np.rint(np.column_stack((across, down)) - side / 2).astype(np.int64)
    corners = corners[Box(-side, -side, view.size[0] + side, view.size[1] + side).holds(corners)]
    box = Box.around(corners)
    beads = _beads(corners - box[:2], (box.width + side - 1, box.height + side - 1), side)
    # A dark card behind it keeps the pattern clear of the life underneath. One cut by a seam goes without.
    margin = style.em // 3
    card = pygame.Surface(beads.get_rect().inflate(2 * margin, 2 * margin).size, pygame.SRCALPHA)
    if not view.board.wrap or all(np.less_equal(box[2:], np.multiply(Box.around(cells)[2:], view.scale) + 1)):
        style.box(card, card.get_rect(), (4, 6, 14, 185))
        style.box(card, card.get_rect(), QUIET, style.stroke)
    card.blit(beads, (margin, margin))
    return Sprite(card, (box.left - margin, box.top - margin))


def _beads(corners: Cells, size: Point, side: int) -> pygame.Surface:
    opacity = np.zeros(np.maximum(size[::-1], 1), np.uint8)
    shape = (255 * _bead(side)).astype(np.uint8)
    x, y = corners.T[:, :, None, None]
    np.maximum.at(opacity, (y + np.arange(side)[:, None], x + np.arange(side)), shape[None].repeat(len(corners), 0))
    beads = pygame.Surface(size_of(opacity), pygame.SRCALPHA)
    beads.fill(TEXT)
    pygame.surfarray.pixels_alpha(beads)[:] = opacity.T
    return beads


def _bead(side: int) -> Array:
    """Return how much of each pixel one cell covers. Only a big one is round."""
    if side < BIG_CELL:
        return np.ones((side, side))
    offsets = (np.arange(side) + 0.5) / side * 2 - 1
    radius = np.hypot(offsets, offsets[:, None])
    return np.clip((0.94 - radius) / max(0.16, 2 / side) + 0.6, 0, 1) * (1 - 0.22 * radius**2)
