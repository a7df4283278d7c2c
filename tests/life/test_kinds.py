from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from galaxies import Pattern
from galaxies.life.kinds import classify
from galaxies.life.rules import Board
from galaxies.patterns.catalogue import CATALOGUE, named
from galaxies.patterns.reading import parse_text
from galaxies.patterns.writing import write_pattern

QUICK = [entry for entry in CATALOGUE if entry.gain and entry.name not in ("puffer", "noahs-ark")]


def beside_many_blocks(name):
    """So large that there is time to step it only a few times."""
    blocks = [named("block").cells - 20 * np.array((x + 2, y + 2)) for x in range(30) for y in range(30)]
    return Pattern(np.concatenate([named(name).cells, *blocks]))


@pytest.mark.parametrize("entry", QUICK, ids=lambda entry: entry.name)
def test_the_period_of_a_gun_or_puffer_is_found(entry):
    behaviour = classify(entry.pattern)
    assert (behaviour.kind, behaviour.period, behaviour.is_certain) == ("propagator", entry.period, True)
    assert f"gains {entry.gain} cells" in behaviour.fate
    assert ("gun" in behaviour.fate) == (entry.family == "gun")


@pytest.mark.parametrize(
    ("name", "kind", "period"), [("gosper-gun", "propagator", 30), ("gabriels-p138", "oscillator", 138)]
)
def test_a_large_pattern_is_not_called_random(name, kind, period):
    behaviour = classify(beside_many_blocks(name), effort=400)
    assert (behaviour.kind, behaviour.period, behaviour.is_certain) == (kind, period, True)


def test_a_gun_whose_stream_will_be_eaten_far_away_is_not_taken_for_one_that_grows_for_ever():
    gun = named("gosper-gun")
    gliders = parse_text("bo$2bo$3o7$9b2o$9bobo$11bo$11b2o!", "eater and glider").cells
    eater = gliders[5:] + np.array((22, 9)) + 2000
    behaviour = classify(Pattern(np.concatenate((gun.cells, eater))), effort=1024)
    assert not (behaviour.kind == "propagator" and behaviour.is_certain)


def test_a_methuselah_is_followed_until_it_settles():
    assert classify(named("b-heptomino"), 512).fate == "settles at generation 148 into 28 cells, some flying away"


def test_what_is_not_found_out_is_undetermined(cli, monkeypatch):
    monkeypatch.setattr("galaxies.cli.info.classify", lambda pattern: classify(pattern, effort=50))
    facts = cli("info", "lidka", "--json").json
    assert (facts["kind"], facts["certain"], facts["period"]) == ("random", False, None)
    assert "kind  undetermined" in cli("info", "lidka").out
    assert cli("info", "toad", "--json").json["certain"] is True


def test_growth_on_a_board_is_never_certain():
    assert not classify(replace(named("gosper-gun"), board=Board(2000, 2000)), effort=20_000).is_certain


def test_a_macrocell_file_is_classified_by_its_cells(cli):
    write_pattern(named("loafer"), Path("a.mc"))
    assert cli("info", "a.mc", "--json").json["speed"] == "c/7 orthogonal"


def test_dying_cells_count_towards_a_shape():
    behaviour = classify(parse_text("x = 2, y = 2, rule = /2/3\nAB$AB!", "ship"))
    assert (behaviour.kind, behaviour.period, behaviour.dx) == ("spaceship", 1, -1)
