import re

import pytest

from galaxies.geometry.patch import Patch
from galaxies.life.analysis.kinds import classify
from galaxies.life.plane.tiles import Plane
from galaxies.life.rules.rule import LIFE
from galaxies.patterns.catalogue import CATALOGUE, named
from galaxies.patterns.reading import parse_text
from tests.support.planes import later, plane_of
from tests.support.reference import cell_set, shape_of


def after(name, generations):
    plane = Plane(LIFE, named(name).cells)
    for _ in range(generations):
        plane.step()
    return plane.cells()


def each(*families):
    entries = [entry for entry in CATALOGUE if entry.family in families]
    return pytest.mark.parametrize("entry", entries, ids=lambda entry: entry.name)


def test_every_family_is_put_to_the_proof_below():
    proven = {"still life", "oscillator", "spaceship", "gun", "puffer", "rake", "spacefiller", "methuselah", "reaction"}
    assert {entry.family for entry in CATALOGUE} == proven
    assert len({frozenset(shape_of(entry.pattern.cells)) for entry in CATALOGUE}) == len(CATALOGUE) >= 80


@each("still life", "oscillator", "spaceship")
def test_it_comes_back_after_just_its_period(entry):
    behaviour = classify(entry.pattern)
    assert (behaviour.kind, behaviour.period) == (entry.family, entry.period)
    assert [behaviour.dx, behaviour.dy] == (entry.stride or [0, 0])


@pytest.mark.long
@each("gun", "puffer", "rake")
def test_it_gains_the_same_in_every_period_and_only_a_gun_stays_behind(entry):
    cells = later(plane_of(entry.pattern), 60 * 1344 if entry.name == "noahs-ark" else 8192)
    for periods in (12, 1200):
        assert later(cells, periods * entry.period).population - cells.population == periods * entry.gain > 0
    home = Patch.covering(entry.pattern.box, level=0, grain=6)
    now, soon, next_period = (cell_set(later(cells, wait).split(home)[0].cells()[0]) for wait in (0, 6, entry.period))
    assert (now != soon and now == next_period) == (entry.family == "gun")


@each("spacefiller")
def test_it_fills_half_of_a_diamond(entry):
    cells = later(plane_of(entry.pattern), 4096)
    assert cells.population == pytest.approx(cells.box.area / 4, rel=0.02)
    assert cells.box.width > 4096


@pytest.mark.long
@each("methuselah", "reaction")
def test_it_settles_when_it_is_said_to(entry):
    run = [later(plane_of(entry.pattern), entry.lifespan - 1)]
    for _ in range(13):
        run.append(later(run[-1], 1))
    cells, (before, *settled) = run[-1], (cells.population for cells in run)
    assert settled[0] == entry.remains
    assert settled[:7] == settled[6:]
    if run[1].box == run[13].box:
        assert cell_set(run[0].cells()[0]) != cell_set(run[6].cells()[0])
    else:  # Gliders are leaving, so only the population repeats.
        assert before != settled[5]
    assert later(cells, 6 * 4096).population == entry.remains
    assert all(number == f"{entry.lifespan:,}" for number in re.findall(r"([\d,]+) generations", entry.description))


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


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("guns", ["gosper-gun", "new-gun", "ak-94", "b-52-bomber", "simkin-gun"]),
        ("Rake", ["space-rake"]),
        ("gosper 1970", ["queen-bee-shuttle", "gosper-gun"]),
        ("p138", ["gabriels-p138"]),
    ],
)
def test_the_catalogue_is_searched_by_family_or_by_any_words(cli, words, names):
    assert [entry["name"] for entry in cli("patterns", *words.split(), "--json").json] == names


def test_a_fruitless_search_lists_the_families(cli):
    cli("patterns", "unicorn").assert_refused(1, "unicorn", "methuselah")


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
