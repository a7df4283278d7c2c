"""Loading shaders, and setting their uniforms."""

from importlib.resources import files

import moderngl

Value = float | tuple[float, ...]


class Program:
    """A Matrix arrives in a shader transposed, so there it multiplies from the right."""

    def __init__(self, context: moderngl.Context, vertex: str, fragment: str, switches: tuple[str, ...] = ()) -> None:
        self.compiled = context.program(_source(f"{vertex}.vert", switches), _source(f"{fragment}.frag", switches))
        members = ((name, self.compiled[name]) for name in self.compiled)
        self._uniforms = {name: member for name, member in members if isinstance(member, moderngl.Uniform)}
        self._values: dict[str, Value] = {}

    def set(self, **uniforms: Value) -> None:
        """A driver drops the uniforms that it finds no use for, so those are passed over."""
        for name, value in uniforms.items():
            if value != self._values.get(name) and name in self._uniforms:
                self._uniforms[name].value = self._values[name] = value


def _source(name: str, switches: tuple[str, ...]) -> str:
    version, rest = (files(__package__) / "shaders" / name).read_text("utf-8").split("\n", 1)
    return "\n".join((version, *(f"#define {switch}" for switch in switches), rest))
