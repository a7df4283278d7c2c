"""Galaxies: Conway's Game of Life as ambient art, and the exact engine behind it."""

import importlib
from typing import TYPE_CHECKING

from galaxies.errors import PatternError

if TYPE_CHECKING:
    from galaxies.life.pattern import Pattern
    from galaxies.life.universe import Universe
    from galaxies.patterns.reading import read_pattern

__version__ = "1.0.0"
__all__ = ["Pattern", "PatternError", "Universe", "read_pattern"]

_HOMES = {"Pattern": "life.pattern", "Universe": "life.universe", "read_pattern": "patterns.reading"}


def __getattr__(name: str) -> object:
    """These load on first use, because the command must configure numpy before anything imports it."""
    if name not in _HOMES:
        raise AttributeError(f"module 'galaxies' has no attribute {name!r}")
    return getattr(importlib.import_module(f"galaxies.{_HOMES[name]}"), name)
