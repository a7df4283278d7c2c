"""Images that the card draws on and then reads."""

from collections.abc import Sequence
from typing import cast

import moderngl

from galaxies.geometry.view import Point
from galaxies.paint.gl.programs import compile_program, set_blend, set_uniforms


class Offscreen:
    """A framebuffer of any size, with a texture for each of `kinds`, which are moderngl's types of number."""

    def __init__(self, context: moderngl.Context, kinds: Sequence[str] = ("f1",)) -> None:
        self._context, self._kinds = context, kinds
        self._framebuffer = self._made((1, 1))
        self._stretch = context.vertex_array(compile_program(context, "whole", "stretch"), [])

    @property
    def textures(self) -> Sequence[moderngl.Texture]:
        return cast(Sequence[moderngl.Texture], self._framebuffer.color_attachments)

    def use(self, size: Point) -> moderngl.Framebuffer:
        """Begin to draw on it, at some size."""
        stale: tuple[moderngl.Texture | moderngl.Framebuffer, ...] = ()
        if self._framebuffer.size != size:
            stale = *self.textures, self._framebuffer
            self._framebuffer = self._made(size)
        self._framebuffer.use()  # moderngl goes back to the last one used, which must still exist.
        for part in stale:
            part.release()
        return self._framebuffer

    def draw_on(self, target: moderngl.Framebuffer, light: float, cover: float) -> None:
        """Stretch a share `light` of it over `target`, where it hides a share `cover` of what is there."""
        target.use()
        self.textures[0].use(0)
        set_uniforms(self._stretch.program, light=light, cover=cover)
        set_blend(self._context, "premultiplied")
        self._stretch.render(moderngl.TRIANGLES, 3)

    def _made(self, size: Point) -> moderngl.Framebuffer:
        textures = [self._context.texture(size, 4, dtype=kind) for kind in self._kinds]
        for texture in textures:
            texture.repeat_x = texture.repeat_y = False
        return self._context.framebuffer(textures)
