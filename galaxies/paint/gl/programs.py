"""Loading shaders, setting their uniforms, and the ways to blend what they draw."""

from importlib.resources import files
from typing import Literal

import moderngl
import numpy as np

from galaxies.paint.gl.constants import declarations

Blend = Literal["replace", "over", "premultiplied", "add", "subtract", "brighter"]

# An equation, and the factors of the source and the destination.
_BLENDS: dict[Blend, tuple[int, tuple[int, int]]] = {
    "replace": (moderngl.FUNC_ADD, (moderngl.ONE, moderngl.ZERO)),
    "over": (moderngl.FUNC_ADD, (moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA)),
    "premultiplied": (moderngl.FUNC_ADD, (moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA)),
    "add": (moderngl.FUNC_ADD, (moderngl.ONE, moderngl.ONE)),
    "subtract": (moderngl.FUNC_REVERSE_SUBTRACT, (moderngl.ONE, moderngl.ONE)),
    "brighter": (moderngl.MAX, (moderngl.ONE, moderngl.ONE)),
}


def set_blend(context: moderngl.Context, blend: Blend) -> None:
    equation, context.blend_func = _BLENDS[blend]
    context.blend_equation = equation, equation


def compile_program(context: moderngl.Context, vertex: str, fragment: str, *switches: str) -> moderngl.Program:
    """Compile two shaders of the shaders folder, with each of the `switches` defined as a macro."""
    return context.program(source_of(f"{vertex}.vert", switches), source_of(f"{fragment}.frag", switches))


def set_uniforms(program: moderngl.Program, **uniforms: object) -> None:
    """Set those of the uniforms that the program has. A driver drops any that it finds no use for."""
    for name, value in uniforms.items():
        if not isinstance(uniform := program.get(name, None), moderngl.Uniform):
            continue
        if isinstance(value, np.ndarray):
            uniform.write(value)
        else:
            uniform.value = value


def source_of(name: str, switches: tuple[str, ...]) -> str:
    """Return a shader's source with our constants and sky.glsl included, as GLSL has no `#include` of its own."""
    version, rest = _read(name).split("\n", 1)
    rest = rest.replace('#include "sky.glsl"', declarations() + "\n" + _read("sky.glsl"))
    return "\n".join((version, *(f"#define {switch}" for switch in switches), rest))


def _read(name: str) -> str:
    return (files(__package__) / "shaders" / name).read_text("utf-8")
