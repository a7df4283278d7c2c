"""Galaxies: Conway's Game of Life as ambient art, and the exact engine behind it."""

import importlib
from typing import TYPE_CHECKING

from galaxies.errors import GalaxiesError, PatternError, SceneError

if TYPE_CHECKING:
    from galaxies.api.patterns import evolve, info, named_pattern, write_pattern
    from galaxies.api.shows import picture, play, render
    from galaxies.life.pattern import Pattern
    from galaxies.life.universe import Universe
    from galaxies.patterns.reading import read_pattern
    from galaxies.scenes.stage import Stage

__version__ = "2.0.0"
__all__ = [
    "GalaxiesError",
    "Pattern",
    "PatternError",
    "SceneError",
    "Stage",
    "Universe",
    "evolve",
    "info",
    "named_pattern",
    "picture",
    "play",
    "read_pattern",
    "render",
    "write_pattern",
]

_HOMES = {
    "Pattern": "life.pattern",
    "Stage": "scenes.stage",
    "Universe": "life.universe",
    "read_pattern": "patterns.reading",
    **dict.fromkeys(("evolve", "info", "named_pattern", "write_pattern"), "api.patterns"),
    **dict.fromkeys(("picture", "play", "render"), "api.shows"),
}


def __getattr__(name: str) -> object:
    """Import a public name on first use, because the command must configure numpy before anything imports it."""
    if name not in _HOMES:
        raise AttributeError(f"module 'galaxies' has no attribute {name!r}")
    return getattr(importlib.import_module(f"galaxies.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
