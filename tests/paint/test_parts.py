"""Each part of a picture, taken alone, shows in both painters and is alike in them.

Whole pictures cannot tell this: the far stars, say, are less than the difference that is allowed between two.
"""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from galaxies.light.backdrops import Backdrop, Backdrops
from galaxies.light.frame import Glint, Ripple
from galaxies.light.nebula import shapes
from galaxies.light.nebula.beads import NONE_LIT
from galaxies.light.nebula.far_stars import NO_FAR_STARS
from galaxies.light.nebula.handover import OFF
from galaxies.light.nebula.knots import NO_KNOTS
from galaxies.light.nebula.stars import NO_STARS
from galaxies.paint.decals import Decal
from galaxies.paint.software.painter import SoftwarePainter
from galaxies.paint.surfaces import blank_surface
from galaxies.system.folders import bundled
from tests.support.graphics import gl_painter
from tests.support.shows import frame_of, galaxy_session, look_from, painted, pixels_of, press, wait

FAR, LOW, NEAR = 0.6, 0.9, 14  # Pixels a cell.
BLOCK = 10
GRADIENT = Backdrop(
    (330, 190), (np.arange(330 * 190, dtype="<u4") * 9973 | 0xFF000000).tobytes(), 0.5, is_bundled=False
)


@cache
def frame_at(scale):
    session = galaxy_session((320, 180), background=bundled("backgrounds") / "veil.jpg")
    wait(session, 4)
    look_from(session, scale, tilt=75 if scale == LOW else 40)
    press(session, "f")
    return frame_of(session)


def sky(**changes):
    """Return a change to the sky of a frame. A value may be a function of the picture."""

    def change(frame):
        (layer,) = frame.life
        parts = {name: value(layer.picture) if callable(value) else value for name, value in changes.items()}
        return frame._replace(life=(layer._replace(picture=layer.picture._replace(**parts)),))

    return change


def whole(**changes):
    return lambda frame: frame._replace(**changes)


def without(*kinds):
    return sky(handover=lambda picture: picture.handover._replace(**dict.fromkeys(kinds, OFF)))


def turning(backdrops):
    return lambda frame: frame._replace(life=(frame.life[0]._replace(background=backdrops(frame.life[0].background)),))


def dustless(picture):
    return replace(picture.haze, disc=picture.haze.disc * np.array((1, 1, 1, 0), np.uint8))


def stars_as_bright_as(brightness):
    def few(picture):
        stars = picture.stars
        some = {name: getattr(stars, name)[::40] for name in ("x", "y", "kind")}
        return replace(stars, **some, brightness=np.full(len(some["x"]), brightness, np.float32))

    return lambda frame: sky(stars=few)(without("haze", "mist", "bulges", "knots")(frame))


def black(picture):
    return replace(picture.haze, disc=np.zeros_like(picture.haze.disc))


def no_glow(picture):
    return replace(picture.glow, image=np.zeros_like(picture.glow.image))


def unchanged(frame):
    return frame


# Each has a distance, and the changes that give a frame without it and with it.
PARTS = {
    "far stars": (FAR, sky(far_stars=NO_FAR_STARS), unchanged),
    "stars": (FAR, sky(stars=NO_STARS), unchanged),
    "wings": (FAR, stars_as_bright_as(shapes.WINGED), stars_as_bright_as(shapes.SPIKED)),
    "spikes": (FAR, stars_as_bright_as(shapes.SPIKED), stars_as_bright_as(2 * shapes.SPIKED)),
    "glitter": (FAR, unchanged, sky(star_tones=lambda picture: picture.star_tones._replace(glitter=(1.8,) * 16))),
    "knots": (FAR, sky(knots=NO_KNOTS), unchanged),
    "easing of knots": (FAR, sky(knot_blend=0), sky(knot_blend=1)),
    "haze": (FAR, without("haze"), unchanged),
    "mist": (FAR, without("haze", "mist"), without("haze")),
    "bulges": (LOW, without("bulges"), unchanged),
    "dust before the bulge": (LOW, sky(haze_before=dustless, haze=dustless), unchanged),
    "easing of haze": (FAR, *(sky(haze_before=black, haze_blend=blend, haze_steps=100) for blend in (0.3, 0.8))),
    "swell": (FAR, unchanged, sky(swell=0.5)),
    "gain": (FAR, sky(gain=0.4), sky(gain=0.8)),
    "beads": (NEAR, sky(beads=NONE_LIT), unchanged),
    "glow": (NEAR, sky(glow=None, glow_before=None), unchanged),
    "easing of glow": (NEAR, *(sky(glow_before=no_glow, glow_blend=blend) for blend in (0.2, 0.9))),
    "embers": (NEAR, sky(embers=NONE_LIT), unchanged),
    "sinking of embers": (
        NEAR,
        unchanged,
        sky(embers=lambda picture: replace(picture.embers, fall=9 * picture.embers.fall)),
    ),
    "background": (FAR, turning(lambda _: Backdrops()), turning(lambda ours: ours.dimmed(2, 0))),
    "the viewer's background": (FAR, unchanged, whole(backdrops=Backdrops(((GRADIENT, 0.3),)))),
    "ripples": (FAR, unchanged, whole(ripples=(Ripple((90, 90), 40, (90, 140, 250)),))),
    "glints": (FAR, unchanged, whole(glints=(Glint((60, 40), (250, 200, 160), 1),))),
    "fading": (FAR, whole(brightness=0.5), unchanged),
    "flame": (NEAR, unchanged, lambda frame: frame._replace(flame=frame_at(NEAR).flame)),
}


def light_of(part, paint):
    """Return what a part adds to each block of the picture."""
    scale, *changes = PARTS[part]
    without, with_it = (pixels_of(paint(change(frame_at(scale)._replace(flame=None)))) for change in changes)
    return (with_it - without).reshape(180 // BLOCK, BLOCK, 320 // BLOCK, BLOCK, 3).sum(axis=(1, 3))


@pytest.mark.long
@pytest.mark.parametrize("part", PARTS)
def test_the_software_painter_shows_it(part):
    assert np.abs(light_of(part, painted)).sum() > 2000


@pytest.mark.long
@pytest.mark.parametrize("part", PARTS)
def test_the_opengl_painter_shows_it_alike(part):
    gl = gl_painter()
    ours, theirs = light_of(part, gl.picture), light_of(part, painted)
    gl.context.release()
    allowed = 0.35 if part == "spikes" else 0.15  # The software painter leaves out their faintest dots.
    assert np.abs(ours - theirs).sum() < allowed * np.abs(theirs).sum()


@pytest.mark.parametrize("new_painter", [gl_painter, lambda: SoftwarePainter(blank_surface((1, 1)))])
def test_a_decal_has_its_opacity_and_a_background_drifts(new_painter):
    painter, frame = (
        new_painter(),
        turning(lambda _: Backdrops())(sky(gain=0, knots=NO_KNOTS)(frame_at(FAR)))._replace(flame=None),
    )
    (white := blank_surface((9, 9))).fill("white")
    faint = pixels_of(painter.picture(frame._replace(backdrops=Backdrops()), [Decal(white, (0, 0), opacity=0.4)]))
    assert faint[4, 4] == pytest.approx([102] * 3, abs=2)
    first, drifted = (
        pixels_of(painter.picture(frame._replace(backdrops=Backdrops(((GRADIENT, 1),), drift))))
        for drift in ((0, 0), (3, 2))
    )
    assert np.abs(first[2:, 3:] - drifted[:-2, :-3]).max() <= 1 < np.abs(first - drifted).max()


def test_a_texture_that_a_frame_did_not_use_is_freed():
    gl, frame, surface = gl_painter(), frame_at(FAR), blank_surface((9, 9))
    gl.picture(frame, [Decal(surface, (0, 0))])
    texture = gl._images._textures[surface]
    gl.picture(frame)
    gl.picture(frame)
    assert type(texture.mglo).__name__ == "InvalidObject"
    gl.context.release()
