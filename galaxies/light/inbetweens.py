"""The frames between two of the sky that are at most a generation apart. They cost far less than lighting each.

The later frame must not be past the end of the generation that the first in-between belongs to, as all of them show
its stars, knots and beads.
"""

from typing import TypeVar, cast

from galaxies.director.shots import between
from galaxies.director.view import View
from galaxies.light.frame import Frame, SkyTake
from galaxies.light.nebula.picture import SkyPicture
from galaxies.light.nebula.reel import STRAYING
from galaxies.light.nebula.tones import BeadTones, StarTones

Numbers = TypeVar("Numbers", bound=tuple[float, ...])

_WHOLLY = 0.999  # For rounding.


def is_calm(older: Frame, newer: Frame, frames: int) -> bool:
    """Whether so many more frames, going on as these two do, would hold nothing that cannot be eased."""
    if newer.flame or newer.ripples or len(older.takes) != len(newer.takes):
        return False
    pairs = zip(older.takes, newer.takes, strict=True)
    return bool(newer.takes) and all(_glides_gently(was.picture, now.picture, frames) for was, now in pairs)


def _glides_gently(older: SkyPicture, newer: SkyPicture, frames: int) -> bool:
    """Beads are found only so far round a view. The open plane changes boards with no warning."""
    if newer.view.patch:
        return False
    return not len(newer.beads.x) or newer.view.is_within(STRAYING / frames, older.view)


def takes_between(before: Frame, after: Frame, share: float) -> tuple[SkyTake, ...]:
    earlier = {take.reel: take for take in before.takes}
    return tuple([_take_between(earlier.get(take.reel), take, share) for take in after.takes])


def _take_between(before: SkyTake | None, after: SkyTake, share: float) -> SkyTake:
    if not before or before.picture.view.board != after.picture.view.board:  # It has just begun to fade in.
        return after._replace(share=share * after.share)
    picture = _picture_between(before.picture, after.picture, share)
    return SkyTake(picture, mix(before.share, after.share, share), after.reel, after.is_former)


def _picture_between(before: SkyPicture, after: SkyPicture, share: float) -> SkyPicture:
    if before is after:
        return after
    is_new_generation = before.bead_tones.blend > _WHOLLY and before.haze_blend != after.haze_blend
    return after._replace(
        view=_view_between(before.view, after.view, share),
        gain=mix(before.gain, after.gain, share),
        soft_gain=mix(before.soft_gain, after.soft_gain, share),
        haze_blend=_blend(before.haze_blend, after.haze_blend, share),
        haze_tint=_each_mixed(before.haze_tint, after.haze_tint, share),
        knot_blend=_blend(before.knot_blend, after.knot_blend, share),
        knot_strength=mix(before.knot_strength, after.knot_strength, share),
        glow_strength=mix(before.glow_strength, after.glow_strength, share),
        star_tones=_stars_between(before.star_tones, after.star_tones, share),
        bead_tones=_beads_between(before.bead_tones, after.bead_tones, is_new_generation, share),
        swell=mix(before.swell, after.swell, share),
    )


def _view_between(before: View, after: View, share: float) -> View:
    if before.pose == after.pose:
        return after
    return View(after.board, between(before.pose, after.pose, share, after.board), after.size)


def _stars_between(before: StarTones, after: StarTones, share: float) -> StarTones:
    blend, strength = _blend(before.blend, after.blend, share), mix(before.strength, after.strength, share)
    return StarTones(after.ends, blend, strength, after.glitter)


def _beads_between(before: BeadTones, after: BeadTones, is_new_generation: bool, share: float) -> BeadTones:
    blend = mix(0 if is_new_generation else before.blend, after.blend, share)
    return BeadTones(after.ends, blend, _each_mixed(before.boosts, after.boosts, share))


def _blend(before: float, after: float, share: float) -> float:
    """One that has fallen had reached its end, and has begun again between the next two of its kind."""
    return mix(before if before <= after else 0, after, share)


def _each_mixed(before: Numbers, after: Numbers, share: float) -> Numbers:
    if before == after:
        return after
    return cast(Numbers, tuple([mix(start, end, share) for start, end in zip(before, after, strict=True)]))


def mix(before: float, after: float, share: float) -> float:
    return before + share * (after - before)
