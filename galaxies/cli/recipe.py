"""The command that makes a render again, as it is stored in the file. It names files, but not their folders."""

import copy
import os
import shlex
from argparse import Action, BooleanOptionalAction
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePath

from galaxies.cli.flags import Parser
from galaxies.director.scenes.own import SceneFunction
from galaxies.store.values import scene_names

_MAY_BE_PATHS = ("pattern", "output", "music", "background", "palette", "shape")


def recipe(parser: Parser, words: list[str], settled: Mapping[str, object], brought: Mapping[str, object]) -> str:
    """`settled` has what chance or the machine decided. Of what Python has `brought`, only scenes can be named."""
    as_typed = copy.deepcopy(parser)
    actions: dict[str, Action] = {}
    for action in as_typed._actions:
        action.type = None
        actions.setdefault(action.dest, action)
    given = vars(as_typed.parse_args(words)) | {"report": None, "force": None} | dict(settled)
    in_python = ["the pattern"] * ("pattern" in brought)
    if isinstance(scenes := brought.get("scene"), tuple):
        given["scene"] = ",".join(SceneFunction(one).name + ".py" if callable(one) else one for one in scenes)
        in_python += ["the scene"] * any(map(callable, scenes))
    remark = f"  # and, given in Python, {' and '.join(in_python)}" if in_python else ""
    parts = [word for name, value in given.items() if value is not None for word in _spelt(actions[name], value)]
    return f"{parser.prog} {shlex.join(parts)}{remark}"


def _spelt(action: Action, value: object) -> Iterator[str]:
    if isinstance(action, BooleanOptionalAction):
        yield action.option_strings[not value]
    elif action.nargs == 0:
        yield action.option_strings[-1]
    elif isinstance(value, list) and action.nargs:
        yield from (action.option_strings[-1], *value)
    elif isinstance(value, list):
        yield from (word for item in value for word in _spelt(action, item))
    else:
        text = _without_folders(action.dest, str(value))
        if not action.option_strings:
            yield f"./{text}" if text.startswith("-") and text != "-" else text
        elif text.startswith("-"):
            yield f"{action.option_strings[-1]}={text}"
        else:
            yield from (action.option_strings[-1], text)


def _without_folders(name: str, text: str) -> str:
    if name == "scene":
        return ",".join(PurePath(scene).name for scene in scene_names(text))
    if name not in _MAY_BE_PATHS:
        return text
    path = PurePath(os.path.normpath(text))
    is_home = os.path.realpath(os.path.expanduser(text)) == os.path.realpath(Path.home())  # Its name is the user's.
    return "." if is_home else path.name or "."
