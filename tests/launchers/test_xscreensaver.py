import shlex
from pathlib import PurePosixPath
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from galaxies.cli.show import build_parser
from galaxies.launchers.xscreensaver import missing_list, page, with_entry, without_entry

PROGRAM = PurePosixPath("/opt/bin/galaxies-screensaver")
WRITTEN_BY_IT = "selected:\t1\n\nprograms:\t\t\\\n\t\tmaze --root\t\\n\\\n- GL:\tgears --root\t\\n\\\n\n\nlock: True\n"


def commands(text):
    """As XScreenSaver reads them."""
    (line,) = (line for line in text.replace("\\\n", "").splitlines() if line.startswith("programs:"))
    return [" ".join(entry.split()) for entry in line.removeprefix("programs:").split("\\n") if entry.strip()]


@pytest.mark.parametrize("text", [WRITTEN_BY_IT, "programs: maze --root \\n - GL: gears --root\nlock: True\n"])
def test_ours_goes_last_so_that_the_selected_one_stays_selected(text):
    listed = with_entry(text, PROGRAM)
    assert commands(listed) == ["maze --root", "- GL: gears --root", f'"Galaxies" {PROGRAM} --root']
    assert listed.endswith("\nlock: True\n")


@given(st.lists(st.sampled_from(["programs:", "\\\n", "\\n", "\n", " ", "maze", "lock: 0\n", "# é", "\\", "\r"])))
def test_any_file_comes_back_byte_for_byte(pieces):
    text = "".join(pieces)
    added = missing_list(text)
    listed = with_entry(text + added, PROGRAM)
    assert str(PROGRAM) in listed and with_entry(listed, PROGRAM) == listed
    assert without_entry(listed).removesuffix(added) == text


def test_a_file_with_windows_line_ends_gains_ours_last_and_is_given_back_as_it_was():
    text = WRITTEN_BY_IT.replace("\n", "\r\n")
    listed = with_entry(text, PROGRAM)
    assert commands(listed.replace("\r", "")) == commands(with_entry(WRITTEN_BY_IT, PROGRAM))
    assert without_entry(listed) == text


@pytest.mark.parametrize(("before", "after"), [(0, 0), (1, -1), (2, 1)])
def test_once_it_has_rewritten_the_file_our_settings_are_kept_and_the_selection_follows(before, after):
    ours = f'-  "Galaxies"\t{PROGRAM}\t\\\n\t\t--root --speed 3\t\\n\\\n'
    text = WRITTEN_BY_IT.replace("- GL:", ours + "- GL:").replace("\t1\n", f"\t{before}\n")
    assert with_entry(text, PROGRAM) == text
    assert without_entry(text) == WRITTEN_BY_IT.replace("\t1\n", f"\t{after}\n")


@pytest.mark.parametrize("folder", ["my apps", "it's $HOME; `here`", "back\\nslash"])
def test_an_odd_path_stays_one_word(folder):
    program = PurePosixPath("/", folder, PROGRAM.name)
    listed = with_entry("programs:\n", program)
    command = listed.partition('"Galaxies"')[2].rpartition("\\n")[0].replace("\\\\", "\\")
    assert shlex.split(command) == ["env", str(program), "--root"]
    assert without_entry(listed) == "programs:\n"


def test_the_show_takes_every_setting_on_the_page():
    settings = [part.get("arg-set") or part.get("arg") for part in ElementTree.fromstring(page()).iter()]
    flags = [setting.replace("%", "7").split() for setting in settings if setting]
    assert len(flags) > 30
    for words in flags:
        build_parser().parse_args(words)
