"""Scenes that the viewer has written, in a file or as a function. Whatever goes wrong in one is a SceneError."""

import math
import numbers
import runpy
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from galaxies.errors import SceneError
from galaxies.scenes.scene import Scene
from galaxies.scenes.stage import Script, Stage, check_scripts
from galaxies.settings.table import SHOT_KINDS
from galaxies.system.processes import Overdue, time_limit
from galaxies.text import printable

Function = Callable[[Stage], Script | None]

PATIENCE = 5  # Seconds that a scene may keep the window waiting.

_USUAL_SIZE = (1536, 1024)
_LOADING = 2  # Times the patience, as imports can be slow.
_SIDES, _TILTS, _TURNS, _SPINS = (64, 4096), (0, 80), (-360, 360), (-10, 10)


class OwnScene(Protocol):
    """A scene that is not built in, and so has to be loaded."""

    @property
    def name(self) -> str: ...

    def load(self, patience: float = PATIENCE) -> Scene:
        """Return the scene, and never raise.

        One that cannot be loaded fails once it is run. So does one that goes for `patience` seconds without yielding.
        """


@dataclass(frozen=True)
class SceneFile:
    """A Python file that defines a function named `scene`."""

    path: Path

    @property
    def name(self) -> str:
        return str(self.path)

    def load(self, patience: float = PATIENCE) -> Scene:
        try:
            with _blaming(str(self.path), _LOADING * patience), _importing_from(self.path.absolute().parent):
                function = runpy.run_path(str(self.path), run_name="galaxies_scene").get("scene")
            if not callable(function):
                raise SceneError(f"{self.path} has no function named scene")
            return _scene_of(function, self.path.stem, str(self.path), patience)
        except SceneError as error:
            return _failing(error)


@dataclass(frozen=True)
class SceneFunction:
    """A scene function that was passed to the API."""

    function: Function
    namesakes: int = 0  # How many other scenes already have its function's name.

    @property
    def name(self) -> str:
        return f"{self._function_name}-{self.namesakes + 1}" if self.namesakes else self._function_name

    @property
    def _function_name(self) -> str:
        return str(getattr(self.function, "__name__", "scene"))

    def load(self, patience: float = PATIENCE) -> Scene:
        code = getattr(getattr(self.function, "func", self.function), "__code__", None)  # It may be a partial.
        try:
            return _scene_of(self.function, self._function_name, code.co_filename if code else self.name, patience)
        except SceneError as error:
            return _failing(error)


def _scene_of(function: Function, name: str, file: str, patience: float) -> Scene:
    """Build a scene from a function and its attributes, such as `scene.size = (1280, 1280)`."""

    def number(attribute: str, value: object, ends: tuple[int, int]) -> float:
        if not (isinstance(value, numbers.Real) and ends[0] <= float(value) <= ends[1]):
            raise SceneError(f"{file}: {attribute} must be from {ends[0]} to {ends[1]}, not {value!r}")
        return float(value)

    def script(stage: Stage) -> Script:
        with _blaming(file, patience):
            steps = iter(function(stage) or ())
        while True:
            with _blaming(file, patience):
                for failure in filter(None, (gas.failure for gas in stage.gases)):
                    raise failure
                if next(steps, None) is not None:
                    raise SceneError(f"{file}: a scene yields nothing; write 'yield from' before stage.tend or wait")
                check_scripts(stage)
            yield  # Once it has returned, life goes on without it.

    size = getattr(function, "size", _USUAL_SIZE)
    if not (isinstance(size, tuple | list) and len(size) == 2):
        raise SceneError(f"{file}: size must be a pair like (1536, 1024), not {size!r}")
    short, long = sorted(math.ceil(number("each side of size", side, _SIDES)) for side in size)
    tilt, turn, spin = (
        number(attribute, getattr(function, attribute, 0), ends)
        for attribute, ends in (("tilt", _TILTS), ("turn", _TURNS), ("spin", _SPINS))
    )
    title = printable(str(getattr(function, "title", name.replace("_", " ").capitalize())))
    shots = getattr(function, "shots", SHOT_KINDS)
    if not (isinstance(shots, tuple | list) and all(kind in SHOT_KINDS for kind in shots)):
        raise SceneError(f"{file}: shots must be a list of some of {', '.join(SHOT_KINDS)}, not {shots!r}")
    framing = (tilt, tilt), (turn, turn), spin
    return Scene(script, title, (long, short), *framing, adds_patterns=False, shots=tuple(shots))


def _failing(error: SceneError) -> Scene:
    """Return a scene that raises `error` as soon as it is run."""

    def script(stage: Stage) -> Script:
        raise SceneError(str(error)) from error.__cause__
        yield

    return Scene(script, "", _USUAL_SIZE)


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Put `folder` on the import path, so that a scene, like any script, can import what lies beside it."""
    before = sys.path.copy()
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path[:] = before


@contextmanager
def _blaming(file: str, patience: float) -> Iterator[None]:
    """Turn any failure or overrun into a SceneError that names the last line of `file` that it passed through."""
    try:
        with time_limit(patience):
            yield
    except SceneError:
        raise
    except (Exception, SystemExit, Overdue) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
        words = f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError) and error.filename == file:
            lines, words = [error.lineno], f"{type(error).__name__}: {error.msg}"
        elif isinstance(error, Overdue):
            words = f"it ran for {patience:g} s without yielding; a loop needs 'yield', or 'yield from' stage.tend"
        place = f"{file}, line {lines[-1]}" if lines else file
        raise SceneError(f"{place}: {words}".removesuffix(": ")) from error
