"""Galaxies: Conway's Game of Life as ambient art, and the exact engine behind it."""

from galaxies.errors import PatternError
from galaxies.life.pattern import Pattern
from galaxies.life.universe import Universe
from galaxies.patterns.reading import read_pattern

__version__ = "1.0.0"
__all__ = ["Pattern", "PatternError", "Universe", "read_pattern"]
