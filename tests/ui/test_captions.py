from dataclasses import replace

import numpy as np
import pytest

from galaxies import Pattern, Universe
from galaxies.geometry.boxes import Box
from galaxies.life.analysis.kinds import classify
from galaxies.life.rules.notation import parse_rule
from galaxies.patterns.catalogue import named
from galaxies.patterns.sightings import sightings
from galaxies.patterns.species import SPECIES, pattern_of
from tests.support.captions import CaptionChecker
from tests.support.shows import empty_session, press, tiny_galaxy_session, wait

BOARD = Box(0, 0, 48, 48)


def found_in(universe):
    return [sighting.species for sighting in sightings(universe, BOARD)]


def close_on(name, **plan):
    session = empty_session(48, 32, cell=10, **{"names": True, **plan})
    session.show.universe.sow(named(name).centred_on(18, 11))
    wait(session, 2.5)
    return session


@pytest.mark.parametrize("name", SPECIES)
def test_each_object_is_known_in_every_phase_and_orientation(name):
    pattern, behaviour = pattern_of(name), classify(pattern_of(name))
    for side in (pattern, Pattern(cells=pattern.cells[:, ::-1])):
        for quarters in range(4):
            (universe := Universe(48, 48)).sow(side.turned(quarters).centred_on(24, 24))
            for _ in range(behaviour.period):
                (species,) = found_in(universe)
                assert (species.name, species.kind, species.period) == (name, behaviour.kind, behaviour.period)
                universe.step()


@pytest.mark.parametrize(
    ("name", "population", "kind", "period"),
    [
        ("Loaf", 7, "still life", 1),
        ("Boat", 5, "still life", 1),
        ("Ship", 6, "still life", 1),
        ("Tub", 4, "still life", 1),
        ("Pond", 8, "still life", 1),
        ("Long boat", 7, "still life", 1),
        ("Long ship", 8, "still life", 1),
        ("Barge", 6, "still life", 1),
        ("Long barge", 8, "still life", 1),
        ("Mango", 8, "still life", 1),
        ("Eater", 7, "still life", 1),
        ("Snake", 6, "still life", 1),
        ("Aircraft carrier", 6, "still life", 1),
        ("Ship-tie", 12, "still life", 1),
        ("Boat-tie", 10, "still life", 1),
        ("Half-bakery", 14, "still life", 1),
        ("Integral sign", 9, "still life", 1),
        ("Toad", 6, "oscillator", 2),
        ("Beacon", 8, "oscillator", 2),
        ("Clock", 6, "oscillator", 2),
        ("Traffic light", 12, "oscillator", 2),
        ("Figure eight", 18, "oscillator", 8),
    ],
)
def test_the_spellings_are_of_what_they_name(name, population, kind, period):
    behaviour = classify(pattern := pattern_of(name))
    assert (pattern.population, behaviour.kind, behaviour.period) == (population, kind, period)


def test_what_is_touched_by_something_else_is_not_named():
    (universe := Universe(48, 48)).sow(np.array([(20, 20), (21, 20), (20, 21), (21, 21), (23, 22)]))
    assert not found_in(universe)


def test_a_caption_follows_a_glider_and_fades():
    session, places = close_on("glider"), []
    while caption := session.captions.caption():
        assert caption.sighting.species.name == "Glider" and CaptionChecker().is_right(caption, session.show.universe)
        places.append(caption.sighting.circle(session.show.universe.generation)[0])
        wait(session, 1)
    assert 4 <= len(places) <= 7 and np.diff(places) == pytest.approx(15 / 4)


def test_a_caption_goes_at_once_when_its_object_is_spoiled():
    session = close_on("pulsar")
    caption = session.captions.caption()
    session.show.universe.sow(np.array([(18, 11)]))
    assert not session.captions.caption() and not CaptionChecker().is_right(caption, session.show.universe)


def test_the_checker_sees_a_wrong_name():
    caption = (session := close_on("beehive")).captions.caption()
    misnamed = replace(caption.sighting, species=replace(caption.sighting.species, name="Ship"))
    assert CaptionChecker().is_right(caption, session.show.universe)
    assert not CaptionChecker().is_right(replace(caption, sighting=misnamed), session.show.universe)


@pytest.mark.parametrize("plan", [{"names": False}, {"rule": parse_rule("B36/S23")}])
def test_nothing_is_named_when_captions_are_off_or_under_another_rule(plan):
    assert close_on("block").captions.caption() and not close_on("block", **plan).captions.caption()


def test_a_scene_has_a_brief_title_for_as_long_as_it_is_true():
    wait(session := tiny_galaxy_session(names=True, scenes=("ring", "web")), 2)
    assert session.captions.title()[0].text == "A ring galaxy" and session.captions.title()[1] == 1
    wait(session, 4)
    assert not session.captions.title()
    press(session, "j")
    wait(session, 2)
    assert session.captions.title()[0].text == "The cosmic web" and session.captions.title()[1] == 1
    press(session, "x")
    assert not session.captions.title()
