"""The manual is held to the product."""

import importlib
import re
from pathlib import Path

import pytest

from galaxies.life.rules.notation import RULE_NAMES
from galaxies.light.palettes import PALETTES, find_palette
from galaxies.patterns.catalogue import CATALOGUE
from galaxies.patterns.species import SPECIES
from galaxies.scenes.built_in import SCENES
from galaxies.ui.keys import KEY_GROUPS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_every_key_is_documented():
    lines = (page("keys-and-options.md") + page("workbench.md")).splitlines()
    documented = {line.split("|")[1].strip(" *") for line in lines if line[:1] == "|"}
    assert {binding.label for group in KEY_GROUPS.values() for binding in group} <= documented


@pytest.mark.parametrize(
    ("command", "names"),
    [("show", ["keys-and-options.md"]), ("run", ["laboratory.md"]), ("render", ["film.md", "keys-and-options.md"])],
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
    assert set(SCENES) <= set(re.findall(r"`([a-z-]+)`", page("director.md")))


def test_every_palette_is_documented_and_the_example_works(tmp_path):
    text = page("director.md")
    assert set(PALETTES) <= set(re.findall(r"`([a-z-]+)`", text))
    assert f"one of {len(SPECIES)} common" in text
    (example := tmp_path / "example.toml").write_text(text.split("```toml")[1].split("```")[0])
    assert find_palette(str(example)).backgrounds == ("aurora", "veil")


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    links = re.findall(r"\]\(([^)#:]+)[)#]", path.read_text(encoding="utf-8"))
    assert [link for link in links if not (path.parent / link).exists()] == []


def test_every_rule_name_and_family_is_documented():
    text = " ".join(page("laboratory.md").split())
    assert [name for name in RULE_NAMES if name not in text] == []
    assert [entry.family for entry in CATALOGUE if f"`{entry.family}`" not in text] == []
    assert f"{len(CATALOGUE)} classic patterns" in text
