"""`picture`, `render` and `play`: the command's own roads, taken with keywords and Python's values."""

import os
from argparse import ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Unpack

from PIL import Image

from galaxies.api.keywords import File, PictureKeywords, PlayKeywords, RenderKeywords, text_of, words_for
from galaxies.cli import render as rendering
from galaxies.cli import show as showing
from galaxies.director.scenes import SCENES
from galaxies.errors import GalaxiesError, KeywordError, UsageError, failure_of
from galaxies.life.pattern import Pattern
from galaxies.life.universe import Universe
from galaxies.store.values import scenes_among
from galaxies.system.libraries import prepare_libraries

_USUAL_PICTURE = {"size": (1280, 720), "palette": "galaxies", "background": "black"}


def picture(subject: Pattern | Universe, **keywords: Unpack[PictureKeywords]) -> Image.Image:
    """A pattern or a universe as it is now, fitted to `size` (1280 by 720), in the `nebula` look unless told otherwise.

    Raises GalaxiesError.
    """
    if not isinstance(subject, Pattern | Universe):
        raise KeywordError(f"expected a Pattern or a Universe, not {type(subject).__name__}")
    words = words_for(_USUAL_PICTURE | keywords, PictureKeywords.__annotations__)
    with _as_a_guest():
        return rendering.still(words, subject)


def render(
    output: File, pattern: File | Pattern | Universe | None = None, **keywords: Unpack[RenderKeywords]
) -> dict[str, Any]:
    """Make a picture or a film, as `galaxies render` does. Its flags are the keywords, and its report is the result.

    `pattern` may be a name or a file too, and `scene` a function that takes a Stage. Raises GalaxiesError.
    """
    words, brought = _brought(pattern, keywords.get("scene"))
    flags = words_for({**keywords, "scene": None}, RenderKeywords.__annotations__)
    with _as_a_guest():
        return rendering.run([f"--output={text_of(output)}", *flags, *words], brought)


def play(pattern: File | Pattern | Universe | None = None, **keywords: Unpack[PlayKeywords]) -> dict[str, Any]:
    """Open the show, as `galaxies` does, and give its report once it has ended. Its flags are the keywords.

    `pattern` may be a name or a file too, and `scene` a function that takes a Stage. Call it from the main thread,
    while your own program has no pygame window. Raises GalaxiesError.
    """
    words, brought = _brought(pattern, keywords.get("scene"))
    flags = words_for({**keywords, "scene": None}, PlayKeywords.__annotations__)
    with _as_a_guest():
        return showing.run([*flags, *words], brought)


def _brought(pattern: object, scene: object) -> tuple[list[str], dict[str, object]]:
    """What of these can be said in words, and what cannot."""
    words: list[str] = []
    brought: dict[str, object] = {}
    if scene is not None:
        scenes = scene if isinstance(scene, list | tuple) else [scene]
        brought["scene"] = tuple(found for one in scenes for found in ([one] if callable(one) else _scenes_named(one)))
    if isinstance(pattern, Pattern | Universe):
        brought["pattern"] = pattern
    elif isinstance(pattern, str | os.PathLike):
        words += ["--", text_of(pattern)]
    elif pattern is not None:
        raise KeywordError(f"expected a Pattern, a Universe, a name or a file, not {type(pattern).__name__}")
    return words, brought


def _scenes_named(text: object) -> tuple[str, ...]:
    try:
        return scenes_among(SCENES)(text_of(text))
    except ArgumentTypeError as error:
        raise UsageError(f"scene {error}") from None


@contextmanager
def _as_a_guest() -> Iterator[None]:
    """SDL and others are set up through the environment, which belongs to the caller."""
    before = dict(os.environ)
    try:
        prepare_libraries()
        yield
    except OSError as error:
        raise GalaxiesError(failure_of(error)) from error
    finally:
        for name in os.environ.keys() - before.keys():
            del os.environ[name]
        os.environ.update({name: value for name, value in before.items() if os.environ.get(name) != value})
