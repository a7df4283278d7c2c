import pytest

from galaxies.life.kinds import classify
from galaxies.life.plane import Plane
from galaxies.life.rules import LIFE
from galaxies.patterns.catalogue import CATALOGUE, named
from galaxies.patterns.reading import parse_text
from tests.support.reference import shape_of


def after(name, generations):
    plane = Plane(LIFE, named(name).cells)
    for _ in range(generations):
        plane.step()
    return plane.cells()


@pytest.mark.parametrize("entry", CATALOGUE, ids=lambda entry: entry.name)
def test_each_entry_behaves_as_stated(entry):
    behaviour = classify(entry.pattern)
    assert (behaviour.kind, behaviour.period) == (entry.kind, entry.period)


@pytest.mark.parametrize(
    ("name", "remains"),
    [
        ("honey-farm-seed", named("honey-farm").cells),
        ("block-and-beehive", named("block").cells),
        ("eater-and-glider", parse_text("2o$obo$2bo$2b2o!", "eater").cells),
        ("eater-and-spaceship", parse_text("2o$obo$2bo$2b2o!", "eater").cells),
    ],
)
def test_demonstrations_end_as_described(name, remains):
    assert shape_of(after(name, 60)) == shape_of(remains)


def test_acorn_settles_with_633_cells():
    assert len(after("acorn", 5206)) == 633


def test_info_finds_the_speed(cli):
    glider, ship = cli("info", "glider", "--json").json, cli("info", "--json", "LWSS").json
    assert (glider["kind"], glider["period"], glider["dx"], glider["dy"]) == ("spaceship", 4, 1, 1)
    assert (ship["dx"], ship["dy"], ship["speed"], ship["population"]) == (2, 0, "c/2 orthogonal", 9)
    assert "oscillator" in cli("info", "Kok's galaxy").out


def test_patterns_lists_the_catalogue(cli):
    assert [entry["name"] for entry in cli("patterns", "--json").json] == [entry.name for entry in CATALOGUE]
    assert len(cli("patterns").out.splitlines()) == len(CATALOGUE)


def test_a_misspelt_name_gets_a_suggestion(cli):
    cli("run", "pulsr").assert_refused(1, "did you mean pulsar?")
