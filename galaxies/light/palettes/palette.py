"""A palette: the few colours from which all of a picture's are worked out."""

from dataclasses import dataclass

Colour = tuple[int, int, int]


@dataclass(frozen=True)
class Palette:
    name: str
    core: Colour
    disc: Colour  # The light that a core sheds round it.
    arms: Colour
    clusters: Colour
    knots: Colour
    dust: Colour  # White, as seen through a thin cloud.
    new: Colour
    hot: Colour  # New, at top speed.
    settled: Colour
    backgrounds: tuple[str, ...] = ()  # Those of ours that suit it.
    source: str = ""  # The file that it was read from, unless it is one of ours.

    # Purple is the same in every palette, so that it always means the same.
    living_purple: Colour = (224, 118, 255)
    dormant_purple: Colour = (96, 60, 122)
    ghost: Colour = (190, 205, 235)


def deepened(colour: Colour, power: float) -> Colour:
    """Deeper and purer for a power above 1, and paler for one below."""
    red, green, blue = (round(255 * (part / 255) ** power) for part in colour)
    return red, green, blue
