import numpy as np
import pytest

from galaxies.geometry.boxes import Box
from galaxies.views.terminal.sketch import ASCII, BLOCKS, UNICODE, Sketch, sketch_of

GLIDER = np.array([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])


@pytest.mark.parametrize(
    ("glyphs", "room", "expected"),
    [
        (ASCII, (6, 3), Sketch(["  ##  ", "    ##", "######"], 1)),
        (ASCII, (3, 2), Sketch([" '.", "'''"], 1)),
        (ASCII, (2, 1), Sketch(["::"], 2)),
        (BLOCKS, (2, 1), Sketch(["██"], 2)),
        (UNICODE, (2, 1), Sketch(["⠬⠆"], 1)),
    ],
)
def test_a_glider_in_less_and_less_room(glyphs, room, expected):
    assert sketch_of([GLIDER], Box(0, 0, 3, 3), *room, ghost=False, glyphs=glyphs) == expected


def test_ghosts_fade_behind_the_living():
    generations = [np.array([(0, 0), (age, 0)]) for age in range(4)]
    assert sketch_of(generations, Box(0, 0, 4, 1), 4, 1, ghost=True, glyphs=ASCII).lines == ["#+:."]


def test_an_old_code_page_has_blocks_but_no_braille():
    assert [glyphs.can_be_encoded("cp437") for glyphs in (UNICODE, BLOCKS, ASCII)] == [False, True, True]
