"""An in-between must pass for the frame that would have been lit in its place."""

from itertools import pairwise

import numpy as np
import pytest

from galaxies.clock import seconds
from galaxies.light.heard import Heard, Strike
from galaxies.light.inbetweens import is_calm
from tests.support.shows import (
    empty_bench,
    frame_of,
    galaxy_bench,
    look_from,
    painted,
    pixels_of,
    plane_bench,
    press,
    wait,
)

FRAME = 1 / 60


def pairs_of(bench, goes, music=lambda now: {}):
    """Each in-between, with the lit frame of its moment. The show must be at the start of a generation."""
    before = None
    for _ in range(goes + 1):
        lit = []
        for _ in range(4):
            now = seconds(bench.show.clock.now)
            lit.append((now, frame_of(bench, lasting=FRAME, **music(now))))
            wait(bench, FRAME)
        last = lit[-1][1]
        for index, (now, frame) in enumerate(lit[:-1] if before else (), start=1):
            yield bench.parts.lighting.between(before, last, index / 4, now), frame
        before = last


def blends_of(picture):
    return picture.haze_blend, picture.knot_blend, picture.star_tones.blend, picture.bead_tones.blend


def corners_of(picture, seen_by):
    width, height = picture.view.size
    return np.array(seen_by.view.pixels(*picture.view.places(np.array((0, width)), np.array((0, height)))))


@pytest.mark.parametrize("speed", [15, 5])
def test_every_easing_goes_on_as_it_would_and_begins_again_when_it_would(speed):
    wait(bench := galaxy_bench((160, 90), speed=speed), 1)
    look_from(bench, 3)
    hazes = set()
    for eased, lit in pairs_of(bench, goes=150):
        ours, theirs = eased.takes[0].picture, lit.takes[0].picture
        assert blends_of(ours) == pytest.approx(blends_of(theirs))
        assert (ours.haze, ours.beads, ours.stars) == (theirs.haze, theirs.beads, theirs.stars)
        hazes.add(ours.haze)
    assert len(hazes) > 1


def test_through_a_dive_they_are_within_a_tenth_of_a_pixel_and_look_the_same():
    wait(bench := galaxy_bench((160, 90)), 14)
    scales = []
    for index, (eased, lit) in enumerate(pairs_of(bench, goes=180)):
        ours, theirs = eased.takes[0].picture, lit.takes[0].picture
        np.testing.assert_allclose(corners_of(ours, seen_by=theirs), ((0, 160), (0, 90)), atol=0.1)
        assert (*ours.haze_tint, ours.glow_strength) == pytest.approx(
            (*theirs.haze_tint, theirs.glow_strength), abs=0.02
        )
        scales.append(ours.view.scale)
        if index % 20 == 0:
            assert np.abs(pixels_of(painted(eased)) - pixels_of(painted(lit))).mean() < 1
    assert max(scales) > 3 * min(scales)


def test_through_a_change_of_scene_the_shares_follow_and_the_former_beads_keep_still():
    wait(bench := galaxy_bench((96, 64), scenes=("spiral", "ring"), scene_time=12), 11)
    look_from(bench, 8)
    formers = 0
    for eased, lit in pairs_of(bench, goes=120):
        shares = {take.reel: take.share for take in lit.takes}
        assert [take.share for take in eased.takes] == pytest.approx([shares[t.reel] for t in eased.takes], abs=0.002)
        for take in eased.takes:
            if take.is_former:
                formers += 1
                assert take.picture.bead_tones.blend == 1
    assert formers > 100


def test_a_view_that_was_not_there_before_fades_in_from_nothing():
    wait(bench := galaxy_bench((96, 64)), 2)
    before = frame_of(bench)
    press(bench, "j")
    wait(bench, 0.5)
    last = frame_of(bench)
    former, coming = bench.parts.lighting.between(before, last, 0.25, 2).takes
    assert coming.share == last.takes[1].share / 4 > 0 and former.share + coming.share == pytest.approx(1)


def test_a_struck_note_glints_on_time_and_a_beat_swells_smoothly():
    def music(now):
        strikes = (Strike(struck_at, 1, 0.5),) if now >= struck_at else ()
        return {"heard": Heard(float(bool(strikes)), 0, strikes, now)}

    wait(bench := galaxy_bench(), 2)
    struck_at = 2 + 9.5 * FRAME
    eased, lit = zip(*pairs_of(bench, goes=4, music=music), strict=True)
    ours, theirs = ([sum(glint.strength for glint in frame.glints) for frame in frames] for frames in (eased, lit))
    assert ours == pytest.approx(theirs, abs=0.08) and ours[3] == 0 and max(ours) > 0.4
    swells = [frame.takes[0].picture.swell for frame in eased]
    assert swells[2] == 0 and all(one < following for one, following in pairwise(swells[2:7]))


def is_calm_after(bench, change=lambda: None):
    older = frame_of(bench)
    change()
    wait(bench, FRAME)
    return is_calm(older, frame_of(bench), 4)


@pytest.mark.parametrize(("key", "expected"), [("", True), ("f", False), ("g", False), ("t", False)])
def test_flame_ripples_and_flat_looks_are_never_eased(key, expected):
    bench = empty_bench()
    assert is_calm_after(bench, lambda: press(bench, *key)) == expected


def test_nor_is_the_open_plane():
    assert not is_calm_after(plane_bench("glider"))


@pytest.mark.parametrize(("scale", "aside", "expected"), [(8, 0.061, True), (8, 0.07, False), (0.5, 0.08, True)])
def test_nor_is_a_glide_that_would_outrun_its_beads(scale, aside, expected):
    look_from(bench := galaxy_bench(), scale)
    assert is_calm_after(bench, lambda: look_from(bench, scale, aside=aside)) == expected
