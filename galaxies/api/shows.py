"""`picture`, `render` and `play`, which turn keywords into settings and hand them to a view."""

import difflib
import os
import re
from argparse import ArgumentTypeError
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from PIL import Image

from galaxies.errors import GalaxiesError, KeywordError, UsageError, explaining_system_errors
from galaxies.life.pattern import Pattern, PatternLike, as_pattern
from galaxies.life.universe import Universe
from galaxies.settings import values
from galaxies.settings.table import EDGE_SWITCHES, FILM_GROUPS, SETTINGS, WINDOW_GROUPS, Settings, names_in
from galaxies.system.libraries import prepare_libraries
from galaxies.views import console

File = str | os.PathLike[str]

_PICTURE_KEYWORDS = ("size", "cell", "look", "palette", "background", "flame")
_USUAL_PICTURE = {"size": (1280, 720), "palette": "galaxies", "background": "black"}
_FLAG = re.compile(r"(?<![\w'/-])--(?P<no>no-)?(?P<name>[a-z]+(?:-[a-z]+)*)|\bPATTERN\b")


def picture(subject: PatternLike | Universe, **keywords: Any) -> Image.Image:
    """Return a picture of a pattern or a universe as it is now, in the `nebula` look unless told otherwise.

    The keywords are `size` (1280 by 720), `cell`, `look`, `palette`, `background` and `flame`. Raises GalaxiesError.
    """
    with _called_from_python():
        from galaxies.views.film.rendering import still

        given = {name: value for name, value in keywords.items() if value is not None}
        life = subject if isinstance(subject, Universe) else as_pattern(subject, keeps_tree=True)
        return still(_settings_of(_USUAL_PICTURE | given, _PICTURE_KEYWORDS, life))


def render(output: File, pattern: PatternLike | Universe | None = None, **keywords: Any) -> dict[str, Any]:
    """Make a picture or a film, as `galaxies render` does, and return its report. Its flags are the keywords.

    `pattern` may be a name or a file too, and `scene` a function that takes a Stage. Raises GalaxiesError.
    """
    with _called_from_python():
        from galaxies.views.film import rendering

        try:
            path = values.file_to_write(os.fspath(output))
        except (ArgumentTypeError, TypeError) as error:
            raise UsageError(f"output: {error}") from None
        return rendering.render(_settings_of(keywords, names_in(FILM_GROUPS), pattern), path)


def play(pattern: PatternLike | Universe | None = None, **keywords: Any) -> dict[str, Any]:
    """Open the show, as `galaxies` does, and return its report once it has ended. Its flags are the keywords.

    `pattern` may be a name or a file too, and `scene` a function that takes a Stage. Call it from the main thread,
    while your own program has no pygame window. Raises GalaxiesError.
    """
    with _called_from_python():
        from galaxies.views.window import start

        return start.play(_settings_of(keywords, names_in(WINDOW_GROUPS), pattern))


def _settings_of(keywords: Mapping[str, object], names: Collection[str], pattern: object) -> Settings:
    known, given = [*names, *(EDGE_SWITCHES if "edges" in names else ())], dict(keywords)
    for name, value in keywords.items():
        if name not in known:
            close = difflib.get_close_matches(name.lower(), known, n=1)
            advice = f"did you mean {close[0]}?" if close else f"the keywords are {', '.join(known)}"
            raise KeywordError(f"there is no keyword {name!r}; {advice}")
        if (name in EDGE_SWITCHES or not SETTINGS[name].read) and value not in (True, False, None):
            raise KeywordError(f"{name} must be True or False, not {value!r}")
        if name in EDGE_SWITCHES and given.pop(name):
            if given.get("edges"):
                raise UsageError("give only one of edges, periodic and unbounded")
            given["edges"] = EDGE_SWITCHES[name]
    if not isinstance(pattern, str | os.PathLike | Pattern | Universe | None):
        raise KeywordError(f"expected a Pattern, a Universe, a name or a file, not {type(pattern).__name__}")
    return Settings.of(given, os.fspath(pattern) if isinstance(pattern, os.PathLike) else pattern)


@contextmanager
def _called_from_python() -> Iterator[None]:
    """Leave the caller's environment as it was, and have errors name keywords where they would name flags."""
    before = dict(os.environ)
    try:
        prepare_libraries()
        with console.as_a_library(), explaining_system_errors():
            yield
    except GalaxiesError as error:
        error.args = (_FLAG.sub(_as_keyword, str(error)),)
        raise
    finally:
        for name in os.environ.keys() - before.keys():
            del os.environ[name]
        os.environ.update({name: value for name, value in before.items() if os.environ.get(name) != value})


def _as_keyword(flag: re.Match[str]) -> str:
    name = (flag["name"] or "pattern").replace("-", "_")
    if name in EDGE_SWITCHES or (name in SETTINGS and not SETTINGS[name].read):
        return f"{name}={not flag['no']}"
    return name if name in (*SETTINGS, "pattern", "output") else flag[0]
