from dataclasses import replace

import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st

from galaxies.folders import bundled
from galaxies.light.frame import Quality
from galaxies.light.shades import shades_of
from galaxies.paint.software.painter import SoftwarePainter
from galaxies.paint.software.surfaces import blank_surface
from tests.support.shows import drag, empty_bench, frame_of, painted, pixels_of, press, resize, wait

points = st.tuples(st.integers(0, 119), st.integers(0, 79))
keys = st.sampled_from([*"125zxgGRZtfen9+", "space", "ctrl+z", "enter", "/"])
inputs = st.one_of(
    st.tuples(st.just("key"), keys),
    st.tuples(st.just("pan"), points),
    st.tuples(st.just("zoom"), st.integers(-3, 5)),
    st.tuples(st.just("drag"), points),
    st.tuples(st.just("wait"), st.sampled_from([0.01, 0.1, 1])),
    st.tuples(st.just("resize"), st.sampled_from([(120, 80), (50, 33), (201, 99)])),
    st.tuples(st.just("quality"), st.sampled_from(Quality)),
)


@settings(max_examples=60)
@given(st.lists(inputs, min_size=5, max_size=20), st.booleans())
@example([("zoom", 2), ("pan", (30, 9)), ("key", "space"), ("key", "g"), ("drag", (9, 9))], True)
def test_a_long_lived_painter_equals_a_fresh_one(script, wrap):
    bench, quality = empty_bench(60, 40, wrap=wrap, background=bundled("backgrounds") / "rift.jpg"), Quality.FULL
    painter, camera = SoftwarePainter(blank_surface((1, 1))), bench.show.camera
    press(bench, "2")
    for kind, value in script:
        match kind:
            case "key":
                press(bench, value)
            case "pan":
                camera.pan(*value)
            case "zoom":
                bench.turn_wheel(value)
            case "drag":
                drag(bench, bench.cursor.pixel, value)
            case "wait":
                wait(bench, value)
            case "resize":
                resize(bench, value)
            case "quality":
                quality = value
        frame = replace(frame_of(bench), quality=quality)
        np.testing.assert_array_equal(frame.shades.cells, shades_of(bench.show.universe, frame.look.glows))
        np.testing.assert_array_equal(pixels_of(painted(frame, painter)), pixels_of(painted(frame)))


def test_a_frame_keeps_its_picture_whatever_the_show_does_next():
    press(bench := empty_bench(flame=True), "2", "G")
    wait(bench, 3)
    before = pixels_of(painted(frame := frame_of(bench)))
    wait(bench, 3)
    press(bench, "t", "z", "5")
    np.testing.assert_array_equal(pixels_of(painted(frame)), before)
