"""Loading shaders, and setting their uniforms."""

from importlib.resources import files

import moderngl

from galaxies.paint.gl.orders import Orders

Value = float | tuple[float, ...]


class Program:
    def __init__(self, orders: Orders, vertex: str, fragment: str, switches: tuple[str, ...] = ()) -> None:
        sources = source_of(f"{vertex}.vert", switches), source_of(f"{fragment}.frag", switches)
        self._orders, self.compiled = orders, orders.context.program(*sources)
        members = ((name, self.compiled[name]) for name in self.compiled)
        self._uniforms = {name: member for name, member in members if isinstance(member, moderngl.Uniform)}
        self._values: dict[str, Value] = {}

    def set(self, **uniforms: Value) -> None:
        """A driver drops the uniforms that it finds no use for, so those are passed over."""
        for name, value in uniforms.items():
            if value != self._values.get(name) and name in self._uniforms:
                self._values[name] = value
                self._orders.add(setattr, self._uniforms[name], "value", value)


def source_of(name: str, switches: tuple[str, ...]) -> str:
    """GLSL has no `#include` of its own."""
    version, rest = _read(name).split("\n", 1)
    rest = rest.replace('#include "sky.glsl"', _read("sky.glsl"))
    return "\n".join((version, *(f"#define {switch}" for switch in switches), rest))


def _read(name: str) -> str:
    return (files(__package__) / "shaders" / name).read_text("utf-8")
