import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from galaxies import Pattern
from galaxies.geometry.boxes import Board
from galaxies.life.analysis.kinds import classify
from galaxies.life.rules.rule import LIFE
from galaxies.patterns.catalogue import CATALOGUE, named
from galaxies.patterns.reading import parse_text
from galaxies.patterns.writing import write_pattern
from tests.support.golly import by_bgolly
from tests.support.programs import needs

QUICK = [entry for entry in CATALOGUE if entry.gain and entry.name not in ("puffer", "noahs-ark")]


def beside_many_blocks(name):
    """So large that there is time to step it only a few times."""
    blocks = [named("block").cells - 20 * np.array((x + 2, y + 2)) for x in range(30) for y in range(30)]
    return Pattern(np.concatenate([named(name).cells, *blocks]))


@pytest.mark.long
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


@pytest.mark.long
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


@pytest.mark.parametrize(
    ("text", "fate"),
    [
        ("x = 27, y = 30\n3o$o$bo4$7bo$8bo$6b3o18$24b2o$23bo2bo$23bobo$24bo!", "into 17 cells"),
        ("x = 8, y = 8, rule = B3/S23:P8,8\nbo$2bo$3o!", "becomes a still life"),
    ],
)
def test_what_meets_something_later_is_followed_until_it_has(text, fate):
    behaviour = classify(parse_text(text, "collision"))
    assert (behaviour.kind, behaviour.is_certain) == ("random", True)
    assert fate in behaviour.fate
    assert "generation 0" not in behaviour.fate


@pytest.mark.long
def test_ships_that_will_collide_have_not_settled():
    ships = "x = 10011, y = 9, rule = /2/3\nAB$AB3$3.BA10001.AB$3.BA10001.AB3$10009.BA$10009.BA!"
    behaviour = classify(parse_text(ships, "ships"))
    assert "into 8 cells" in behaviour.fate or not behaviour.is_certain


def test_a_glider_that_crosses_the_edge_of_a_torus_keeps_its_speed():
    behaviour = classify(parse_text("#CXRLE Pos=1,1\nx = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!", "glider"))
    assert (behaviour.kind, behaviour.period, behaviour.dx, behaviour.dy) == ("spaceship", 4, 1, 1)


def collision(seed):
    """A glider or two aimed at a small object, from near or far."""
    rng = np.random.default_rng(seed)
    target = named(rng.choice(["block", "beehive", "loaf", "boat", "blinker", "toad"])).turned(rng.integers(4))
    parts = [target.shape()]
    for side in (-1, 1)[: rng.integers(1, 3)]:
        glider = named("glider").shape() - rng.choice([12, 40, 700, 3000]) + (rng.integers(-4, 5), 0)
        parts.append(-side * glider)
    return Pattern(np.concatenate(parts), rule=LIFE)


@pytest.mark.long
@needs("bgolly")
@pytest.mark.parametrize("seed", range(10))
def test_what_is_certain_of_a_collision_is_what_bgolly_finds(tmp_path, seed):
    pattern = collision(seed)
    behaviour = classify(pattern, effort=600)
    assert behaviour.is_certain
    ending, generation = re.fullmatch(r"(.*) at generation ([0-9]+).*", behaviour.fate).groups()
    when = int(generation)

    def population_at(generation):
        return len(by_bgolly(tmp_path, pattern, generation).cells)

    far = 120 * 2**14
    assert population_at(when) == population_at(when + far)
    assert (population_at(when) == 0) == (ending == "dies out")
    if ending == "settles":
        assert f"into {population_at(when)} cells" in behaviour.fate
        assert population_at(when - 1) != population_at(when - 1 + far)


def test_quadratic_growth_is_told_from_steady_growth():
    behaviour = classify(named("max"), effort=1000)
    assert (behaviour.kind, behaviour.is_certain) == ("propagator", False) and "quadratically" in behaviour.fate


def test_a_large_puffer_is_followed_by_its_engine(monkeypatch):
    monkeypatch.setattr("galaxies.life.analysis.far_future.FarFuture._as_puffer", lambda *_: None)
    entry = next(entry for entry in CATALOGUE if entry.name == "blinker-puffer")
    one = entry.pattern.cells
    behaviour = classify(Pattern(np.concatenate([one + np.array((0, 64 * n)) for n in range(32)])), effort=250)
    assert behaviour.period == entry.period and f" {32 * entry.gain} cells every" in behaviour.fate
