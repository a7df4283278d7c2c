"""Sizes that suit a picture, from a small window to 4K."""

import math

from galaxies.geometry.view import Point


def relative_size(size: Point) -> float:
    """Return the size of a picture relative to 1080p, by its shorter side."""
    return min(size) / 1080


def pixel_ratio(size: Point) -> float:
    """Return how many pixels of a picture stand for one of a 1080p picture, each way, and at least 1."""
    return max(1.0, relative_size(size))


def close_scale(at_1080p: float, size: Point) -> float:
    """Return a close shot's pixels a cell at this size. A small picture shows fewer cells, so they are still beads."""
    share = relative_size(size)
    return at_1080p * (share if share > 1 else math.sqrt(share))


def default_cell(size: Point) -> int:
    """Return the side of a cell: 2 px at 1080p and 4 px at 4K, so that every screen holds much the same universe."""
    return 1 if min(size) < 400 else max(2, round(min(size) / 540))


def plain_size(size: Point) -> Point:
    """Return the columns and rows of the board that just fills a picture, at the default size of cell."""
    return max(1, size[0] // default_cell(size)), max(1, size[1] // default_cell(size))
