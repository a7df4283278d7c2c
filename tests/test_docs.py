"""The manual is held to the product."""

import importlib
import re
from pathlib import Path

import pytest

from galaxies import Pattern
from galaxies.life.rules.notation import RULE_NAMES
from galaxies.light.palettes import PALETTES, find_palette
from galaxies.patterns.catalogue import CATALOGUE
from galaxies.patterns.species import SPECIES
from galaxies.scenes.built_in import SCENES
from galaxies.settings.config import read_config
from galaxies.ui.keys import KEY_GROUPS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_every_key_is_documented():
    lines = (page("keys-and-options.md") + page("playing.md")).splitlines()
    documented = {line.split("|")[1].strip(" *") for line in lines if line[:1] == "|"}
    assert {binding.label for group in KEY_GROUPS.values() for binding in group} <= documented


@pytest.mark.parametrize(
    ("command", "names"),
    [("show", ["keys-and-options.md"]), ("run", ["patterns.md"]), ("render", ["film.md", "keys-and-options.md"])],
)
def test_every_flag_is_documented(command, names):
    help_text = importlib.import_module(f"galaxies.cli.{command}").build_parser().format_help()
    flags = set(re.findall(r"^  (?:-\w.*?, )?(--[a-z-]+)", help_text, re.MULTILINE)) - {"--help"}
    assert len(flags) > 15
    assert flags <= set(re.findall(r"--[a-z-]+", "".join(map(page, names))))


def test_the_help_leads_with_what_most_people_want():
    help_text = importlib.import_module("galaxies.cli.show").build_parser().format_help()
    flags = re.findall(r"^  (--[a-z-]+)", help_text, re.MULTILINE)
    assert flags[:7] == ["--version", "--mini", "--windowed", "--music", "--mute", "--sleep", "--words"]


def test_every_scene_is_documented():
    assert set(SCENES) <= set(re.findall(r"`([a-z-]+)`", page("watching.md")))


def test_every_palette_is_documented_and_the_example_works(tmp_path):
    text = page("watching.md")
    assert set(PALETTES) <= set(re.findall(r"`([a-z-]+)`", text))
    assert f"one of {len(SPECIES)} common" in text
    (example := tmp_path / "example.toml").write_text(text.split("```toml")[1].split("```")[0])
    assert find_palette(str(example)).backgrounds == ("aurora", "veil")


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for file, heading in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", path.read_text(encoding="utf-8")):
        target = path.parent / (file or path.name)
        assert target.exists()
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8")) if heading else [""]
        assert heading in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]


def test_the_examples_of_pattern_files_can_be_read():
    examples = re.findall(r"```text\n(.*?)```", page("formats.md"), re.DOTALL)
    assert [Pattern.from_text(example).population for example in examples] == [33, 3]


def test_the_example_of_a_config_file_can_be_read(tmp_path):
    (example := tmp_path / "config.toml").write_text(page("settings.md").split("```toml")[1].split("```")[0])
    assert read_config(example)["scene_time"] == 600


def test_every_rule_name_and_family_is_documented():
    text = " ".join((page("formats.md") + page("patterns.md")).split())
    assert [name for name in RULE_NAMES if name not in text] == []
    assert [entry.family for entry in CATALOGUE if f"`{entry.family}`" not in text] == []
    assert f"{len(CATALOGUE)} classic patterns" in text
