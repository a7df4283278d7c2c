"""Loading shaders, and setting their uniforms."""

from collections.abc import Iterable
from importlib.resources import files
from typing import Any

import moderngl
import numpy as np


class Program:
    def __init__(self, context: moderngl.Context, vertex: str, fragment: str, switches: Iterable[str] = ()) -> None:
        folder = files(__package__) / "shaders"
        version, rest = (folder / f"{fragment}.frag").read_text("utf-8").split("\n", 1)
        source = "\n".join((version, *(f"#define {switch}" for switch in switches), rest))
        self.compiled = context.program((folder / f"{vertex}.vert").read_text("utf-8"), source)
        members = ((name, self.compiled[name]) for name in self.compiled)
        self._uniforms = {name: member for name, member in members if isinstance(member, moderngl.Uniform)}
        self._values: dict[str, Any] = {}

    def set(self, **uniforms: Any) -> None:
        """A driver drops the uniforms that it finds no use for, so those are passed over."""
        for name, given in uniforms.items():
            value = given.T.ravel().tolist() if isinstance(given, np.ndarray) else given
            if name in self._uniforms and value != self._values.get(name):
                self._uniforms[name].value = self._values[name] = value
