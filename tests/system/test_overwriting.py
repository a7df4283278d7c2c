import os
from pathlib import Path

import pytest

from galaxies.errors import UsageError
from galaxies.system.overwriting import refuse_to_overwrite

pytestmark = pytest.mark.skipif(os.name == "nt", reason="making links needs a privilege on Windows")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.rle").write_text("o!")
    Path("copy.rle").write_text("o!")
    Path("soft.rle").symlink_to("a.rle")
    Path("hard.rle").hardlink_to("a.rle")
    Path("here").symlink_to(".")
    Path("dangling").symlink_to("b.png")


@pytest.mark.parametrize("spelling", ["a.rle", "new/../a.rle", "here/a.rle", "soft.rle", "hard.rle"])
def test_an_input_is_safe_under_any_spelling(spelling):
    inputs = [("--music", Path("missing")), ("PATTERN", Path("a.rle").absolute())]
    with pytest.raises(UsageError, match=f"--report would replace {spelling}, which is read as PATTERN"):
        refuse_to_overwrite({"--output": None, "--report": Path(spelling)}, inputs)


@pytest.mark.parametrize(
    "names", [("a.rle", "hard.rle"), ("b.png", "here/b.png"), ("b.png", "dangling"), ("new/b", "here/new/c/../b")]
)
def test_two_outputs_are_never_one_file(names):
    with pytest.raises(UsageError, match="--output and --report name the same file"):
        refuse_to_overwrite({"--output": Path(names[0]), "--report": Path(names[1])}, [])


def test_outputs_whose_names_differ_only_in_case_are_refused_on_any_disk():
    with pytest.raises(UsageError, match="same file"):
        refuse_to_overwrite({"--output": Path("b.png"), "--report": Path("B.PNG")}, [])


def test_different_files_pass_and_nothing_is_left_behind():
    before = set(Path().iterdir())
    outputs = {"--output": Path("copy.rle"), "--report": Path("New/a.rle"), "--other": Path("New/b.rle")}
    refuse_to_overwrite(outputs, [("PATTERN", Path(name)) for name in ("a.rle", "-", "x" * 5000, "a\0", "here")])
    assert set(Path().iterdir()) == before
