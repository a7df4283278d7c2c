"""Calls to OpenGL, written down to be made later."""

from collections.abc import Callable
from typing import Any

import moderngl

Call = Callable[..., object]
Order = tuple[Call, tuple[Any, ...], bool]  # With its arguments, and whether it marks the picture.
Blending = tuple[tuple[int, int], tuple[int, int]]  # Equations for colour and alpha, and two factors.


class Orders:
    """Later orders rely on what earlier ones have loaded and chosen, so each list must be carried out or passed over.

    A new texture may be made at once, as that disturbs no order. Writing to one or releasing it must wait its turn.
    """

    def __init__(self, context: moderngl.Context) -> None:
        self.context = context
        self._orders: list[Order] = []
        self._chosen: dict[object, object] = {}

    def take(self) -> list[Order]:
        orders, self._orders = self._orders, []
        return orders

    def forget_choices(self) -> None:
        self._chosen.clear()

    def add(self, call: Call, *arguments: object) -> None:
        self._orders.append((call, arguments, False))

    def draw(self, call: Call, *arguments: object) -> None:
        self._orders.append((call, arguments, True))

    def is_news(self, purpose: object, choice: object) -> bool:
        """Whether it differs from the last choice for that purpose, whose place it takes."""
        if self._chosen.get(purpose) == choice:
            return False
        self._chosen[purpose] = choice
        return True

    def bind(self, texture: moderngl.Texture, unit: int) -> None:
        if self.is_news(unit, texture):
            self.add(texture.use, unit)

    def blend(self, blending: Blending) -> None:
        equations, factors = blending
        if self.is_news("equations", equations):
            self.add(setattr, self.context, "blend_equation", equations)
        if self.is_news("factors", factors):
            self.add(setattr, self.context, "blend_func", factors)


def carry_out(orders: list[Order]) -> None:
    for call, arguments, _ in orders:
        call(*arguments)


def pass_over(orders: list[Order]) -> None:
    """Leaves the card as `carry_out` would, but for the picture."""
    for call, arguments, marks_picture in orders:
        if not marks_picture:
            call(*arguments)
