import numpy as np
import pytest
from PIL import Image, ImageDraw

from galaxies.light.silhouette import read_silhouette

NOTHING = (0, 0, 0, 0)


def is_form_at(path, *places):
    """Places are shares of the form's width and height."""
    form = np.asarray(read_silhouette(path))
    return [bool(form[int(y * len(form)), int(x * form.shape[1])] > 127) for x, y in places]


def test_black_and_white_on_nothing_both_show(tmp_path):
    pen = ImageDraw.Draw(logo := Image.new("RGBA", (300, 140), NOTHING))
    pen.rectangle((20, 20, 119, 119), "black")
    pen.ellipse((180, 20, 279, 119), "white")
    logo.save(tmp_path / "a.png")
    assert is_form_at(tmp_path / "a.png", (0.2, 0.5), (0.5, 0.5), (0.8, 0.5), (0.99, 0.01)) == [
        True,
        False,
        True,
        False,
    ]


@pytest.mark.parametrize(("badge", "inlay"), [("black", "white"), ("white", "navy")])
def test_what_is_inlaid_in_a_badge_is_not_lost(tmp_path, badge, inlay):
    pen = ImageDraw.Draw(logo := Image.new("RGBA", (200, 200), NOTHING))
    pen.ellipse((10, 10, 190, 190), badge)
    pen.rectangle((80, 80, 120, 120), inlay)
    logo.save(tmp_path / "a.png")
    assert is_form_at(tmp_path / "a.png", (0.2, 0.5), (0.5, 0.5), (0.02, 0.02)) == [True, False, False]


@pytest.mark.long
@pytest.mark.parametrize(("ink", "paper"), [("black", "white"), ("white", "black")])
@pytest.mark.parametrize("frame", [1, 6, 20])
def test_a_frame_does_not_make_a_negative(tmp_path, ink, paper, frame):
    pen = ImageDraw.Draw(logo := Image.new("RGB", (200, 200), paper))
    pen.rectangle((0, 0, 199, 199), outline=ink, width=frame)
    pen.ellipse((50, 50, 150, 150), ink)
    logo.save(tmp_path / "a.png")
    assert is_form_at(tmp_path / "a.png", (0.5, 0.5), (0.05, 0.05)) == [True, False]


def test_an_svg_is_drawn_with_its_copies_clips_and_text(tmp_path):
    (tmp_path / "a.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="40mm" height="10mm" viewBox="0 0 40 10">'
        '<clipPath id="top"><rect width="40" height="5"/></clipPath><rect id="a" width="10" height="10"/>'
        '<g clip-path="url(#top)"><use href="#a" x="12"/></g>'
        '<text x="30" y="10" font-size="14" font-family="No Such Font">H</text></svg>'
    )
    assert is_form_at(tmp_path / "a.svg", (0.1, 0.8), (0.45, 0.2), (0.45, 0.8), (0.99, 0.8)) == [
        True,
        True,
        False,
        True,
    ]


@pytest.mark.parametrize(("paper", "ink", "mark"), [("white", "black", "#ffcc00"), ("black", "white", "#0033cc")])
def test_a_coloured_mark_counts_and_so_does_ink_that_touches_the_edge(tmp_path, paper, ink, mark):
    pen = ImageDraw.Draw(logo := Image.new("RGB", (300, 100), paper))
    pen.rectangle((0, 0, 30, 99), ink)
    pen.ellipse((200, 0, 299, 99), mark)
    logo.save(tmp_path / "a.png")
    assert is_form_at(tmp_path / "a.png", (0.05, 0.5), (0.4, 0.5), (0.85, 0.5)) == [True, False, True]


def test_an_icon_with_rounded_corners_keeps_its_letter(tmp_path):
    pen = ImageDraw.Draw(icon := Image.new("RGBA", (200, 200), NOTHING))
    pen.rounded_rectangle((0, 0, 199, 199), 30, "#1877f2")
    pen.rectangle((90, 40, 110, 160), "white")
    icon.save(tmp_path / "a.png")
    assert is_form_at(tmp_path / "a.png", (0.2, 0.5), (0.5, 0.5)) == [True, False]
