from unittest.mock import patch

import pygame
import pytest

from galaxies.light.palettes import find_palette
from galaxies.paint.typeface import Typeface
from galaxies.ui.keys import KEY_GROUPS
from galaxies.ui.overlays.help import help_sprite
from galaxies.ui.overlays.style import Style
from tests.support.shows import empty_session, open_tools, press

SIZES = [(1920, 1080), (480, 270), (270, 480)]
FIRST = ["g", "p", "h", "m", "r", "Enter", "j Shift+J", "Space", "Up Down", "w", "Esc"]
BINDINGS = [binding for group in KEY_GROUPS.values() for binding in group]


def page_of(size, page):
    """Return where a page of the help lies, and its words as they are drawn."""
    pygame.font.init()
    with patch.object(Typeface, "render", autospec=True, side_effect=Typeface.render) as render:
        rect = help_sprite(Style(size), page, find_palette("galaxies")).rect
    return rect, [call.args[1] for call in render.call_args_list]


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_first_page_has_a_dozen_keys_with_stamps_first_and_fits(size):
    rect, words = page_of(size, 0)
    assert words[0] == "Shift+G for purple life"
    assert [word for word in words if word in {binding.label for binding in BINDINGS}] == FIRST
    assert pygame.Rect((0, 0), size).contains(rect)
    assert not any(word.endswith("…") for word in words)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_every_key_is_on_just_one_page(size):
    count = next(int(word[2:].split()[0]) for word in page_of(size, 0)[1] if word.startswith("1/"))
    words = [word for page in range(count) for word in page_of(size, page)[1]]
    assert {words.count(binding.description) for binding in BINDINGS} == {1}


def test_shift_g_closes_the_help_so_that_its_gun_can_be_seen():
    press(session := empty_session(), "f1", "enter", "u")
    assert open_tools(session) == ["Help"]
    press(session, "G")
    assert open_tools(session) == [] and session.show.universe.purple_living
