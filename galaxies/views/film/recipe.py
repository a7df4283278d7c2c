"""The command that makes a render again, as it is stored in the file. It names files, but not their folders."""

import os
import shlex
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath

from galaxies.scenes.own import SceneFunction
from galaxies.settings.table import ENDLESS, SETTINGS, Settings, flag_of

COMMAND = "galaxies render"

_MAY_BE_PATHS = ("music", "background", "palette", "shape")


def recipe(settings: Settings, output: Path, painter: str) -> str:
    """Return the command, with the seed and the painter that chance and the machine decided on."""
    given = {**settings.given, "rng": settings.rng, "painter": painter}
    if settings.scene:
        names = (f"{SceneFunction(one).name}.py" if callable(one) else PurePath(one).name for one in settings.scene)
        given["scene"] = ",".join(names)
    words = list(_with_flag("--output", output.name))
    if isinstance(settings.pattern, str):
        pattern = _without_folders(settings.pattern)
        words.append(f"./{pattern}" if pattern.startswith("-") and pattern != "-" else pattern)
    words += (word for name in SETTINGS if name in given for word in _spelt(name, given[name]))
    in_python = [] if isinstance(settings.pattern, str | None) else ["the pattern"]
    if any(map(callable, settings.scene)):
        in_python.append("the scene")
    remark = f"  # and, given in Python, {' and '.join(in_python)}" if in_python else ""
    return f"{COMMAND} {shlex.join(words)}{remark}"


def _spelt(name: str, value: object) -> Iterator[str]:
    """Yield the command-line words that give a setting its value."""
    setting, flag = SETTINGS[name], flag_of(name)
    parts = list(map(str, value)) if isinstance(value, Iterable) and not isinstance(value, str) else [str(value)]
    if name in ("report", "force"):
        return
    if not setting.read:
        yield flag if value else f"--no-{flag[2:]}"
    elif isinstance(setting.metavar, tuple):
        yield from (flag, *parts)
    else:
        for text in parts if setting.is_list else ["x".join(parts)]:
            short = _without_folders(text) if name in _MAY_BE_PATHS else text
            is_file_named_endless = short == ENDLESS and text != ENDLESS
            yield from _with_flag(flag, f"./{short}" if is_file_named_endless else short)


def _with_flag(flag: str, text: str) -> tuple[str, ...]:
    return (f"{flag}={text}",) if text.startswith("-") else (flag, text)


def _without_folders(text: str) -> str:
    is_home = os.path.realpath(os.path.expanduser(text)) == os.path.realpath(Path.home())  # Its name is the user's.
    return "." if is_home else PurePath(os.path.normpath(text)).name or "."
