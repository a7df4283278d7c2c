import os
from functools import partial

import pytest

from galaxies.errors import GalaxiesError, PatternError
from galaxies.patterns.reading import read_file
from galaxies.system.other_process import in_other_process
from galaxies.ui import pattern_files
from galaxies.ui.library import Item
from tests.support.reference import shape_of
from tests.support.shows import empty_session, press


@pytest.mark.long
def test_a_large_pattern_is_written_read_and_previewed_by_another_process(tmp_path, monkeypatch):
    press(session := empty_session(500, 300, cell=1), "5")
    layers, path = session.show.universe.copy_layers(), tmp_path / "a.rle"
    for name in ("write_pattern", "write_rle"):  # This process could not do it.
        monkeypatch.setattr(pattern_files, name, None)
    assert pattern_files.write(layers, path) == []
    assert pattern_files.as_rle(layers) == path.read_text()
    assert shape_of(pattern_files.read(path).cells) == shape_of(layers.pattern().cells)
    assert Item("a", path).preview().thumbnail.sum() == session.show.universe.population


def test_a_failure_in_the_other_process_is_the_same_one_line():
    with pytest.raises(PatternError, match="The pasted text, line 2: unexpected 'q'"):
        pattern_files.parse("x = 1, y = 1\n" + "bo" * pattern_files.LARGE_TEXT + "q!")
    with pytest.raises(GalaxiesError, match="was ended"):
        in_other_process(partial(os._exit, 9))


def test_a_very_deep_tree_goes_to_another_process_and_back(tmp_path):
    """Two cells, 2**601 apart."""
    lines = ["[M2]", "*$", *(f"{level} {level - 3} 0 0 0" for level in range(4, 602)), "602 599 0 0 599"]
    (path := tmp_path / "deep.mc").write_text("\n".join(lines))
    pattern = in_other_process(partial(read_file, path, keeps_tree=True))
    assert (pattern.population, pattern.box.width) == (2, 2**601 + 1)
