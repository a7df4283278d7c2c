import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

from galaxies.life.open_universe import universe_from
from galaxies.scenes.scene import Framing
from galaxies.storage.preferences import PREFERENCES, parse_preferences
from galaxies.storage.universes import UNIVERSE, parse_show
from galaxies.storage.versions import Format, NewerVersion

STORED = Path(__file__).with_name("stored")
VIEW = {"size": [9, 9], "pose": None, "framing": None, "seconds": 0}


def changed(stored, facts):
    with zipfile.ZipFile(STORED / stored) as sound, zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
        for name in sound.namelist():
            data = sound.read(name)
            copy.writestr(name, json.dumps(json.loads(data) | facts) if name.endswith(".json") else data)
    return file.getvalue()


def test_migrations_run_in_turn_from_the_files_own_version():
    kind = Format((lambda facts: {"b": facts["a"] + 1}, lambda facts: {"c": facts["b"] * 10}))
    files = (b'{"version": 1, "a": 1}', b'{"version": 2, "b": 2}', kind.write({"c": 20}))
    assert [kind.read(data) for data in files] == [{"c": 20}] * 3
    with pytest.raises(NewerVersion):
        kind.read(b'{"version": 4}')


def test_a_file_of_every_version_is_kept_here_and_opens():
    for version in range(1, UNIVERSE.version + 1):
        assert len(parse_show((STORED / f"universe-{version}.npz").read_bytes()).snapshot.ages) > 0
    for version in range(1, PREFERENCES.version + 1):
        assert parse_preferences((STORED / f"preferences-{version}.json").read_bytes())["volume"] == 35


def test_a_scenes_shot_in_version_2_becomes_its_framing():
    shot = {"tilt": 50, "turn": 9, "spin": 0.5, "filling": 1.1, "aim": [0, 0]}
    view = parse_show(
        changed("universe-2.npz", {"view": {"size": [9, 9], "pose": None, "shot": shot, "shot_seconds": 7}})
    ).view
    assert (view.framing, view.seconds) == (Framing(50, 9, 0.5, 1.1), 7)


@pytest.mark.parametrize("version", [2, 3])
def test_later_versions_hold_the_pace_and_the_view(version):
    saved = parse_show((STORED / f"universe-{version}.npz").read_bytes())
    assert (saved.pace, saved.view.size, saved.view.pose.scale) == (
        {"autopilot": False, "paused": True, "speed": 3},
        (96, 64),
        12,
    )


@pytest.mark.parametrize("odd", [{"palette": "new"}, {"look": "future"}, {"look": []}, {"mini_position": 5}])
def test_an_unknown_or_impossible_preference_is_dropped_alone(odd):
    assert parse_preferences(json.dumps({"version": 1, "volume": 35, **odd}).encode()) == {"volume": 35}


@pytest.mark.parametrize(
    "odd",
    [
        {"pace": {"speed": 0}},
        {"pace": {"look": "plain"}},
        {"view": VIEW | {"pose": {"x": 1, "y": 1, "scale": 0}}},
        {"view": VIEW | {"pose": {"x": 1, "y": float("nan"), "scale": 1}}},
        {"view": VIEW | {"framing": {"tilt": 90}}},
        {"view": VIEW | {"size": [0, 9]}},
        {"moment": {"scene": "ring", "seed": -1, "length": 9}},
        {"moment": {"scene": "ring", "seed": 1, "length": 0}},
    ],
)
def test_an_impossible_pace_or_view_is_damage(odd):
    with pytest.raises(ValueError, match="out of range"):
        parse_show(changed("universe-3.npz", odd))


def test_version_4_holds_the_open_plane():
    saved = parse_show((STORED / "universe-4.npz").read_bytes())
    assert (saved.snapshot.generation, saved.snapshot.beyond.whole.population) == (2**30, 178_957_021)
    assert (saved.snapshot.beyond.patch.board, saved.view.body.width) == (saved.board, 36)


@pytest.mark.parametrize("odd", [{"level": -1}, {"left": 1}, {"top": 0.5}, {"width": 32}])
def test_an_impossible_patch_is_damage(odd):
    patch = json.loads(zipfile.ZipFile(STORED / "universe-4.npz").read("universe.json"))["plane"]
    with pytest.raises(ValueError, match="out of range"):
        parse_show(changed("universe-4.npz", {"plane": patch | odd}))


def test_an_open_plane_from_before_version_6_runs_on_with_no_listed_colours():
    universe = universe_from(parse_show((STORED / "universe-4.npz").read_bytes()).layers())
    assert not universe.knows_all_ages
    universe.step(30)
    assert universe.population == 178_957_021 + 5


def test_version_6_holds_the_colours_of_a_plane_that_is_seen_from_far_off():
    universe = universe_from(parse_show((STORED / "universe-6.npz").read_bytes()).layers())
    assert (universe.is_far, universe.purple_population, universe.purple_living) == (True, 5, True)
    assert universe.average_age == pytest.approx((4 * 40 + 6) / 9)  # A block, and a purple glider.


@pytest.mark.parametrize(
    ("name", "spoil"),
    [
        ("listed_alive", np.flipud),
        ("listed_was_alive", np.ravel),
        ("listed_ages", np.negative),
        ("listed_purple", lambda purple: purple[1:]),
    ],
)
def test_impossible_listed_colours_are_damage(name, spoil):
    with np.load(STORED / "universe-6.npz") as sound:
        arrays, facts = {key: sound[key] for key in sound if key != "universe.json"}, sound["universe.json"]
    np.savez(file := io.BytesIO(), **arrays | {name: spoil(arrays[name])})
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("universe.json", facts)
    with pytest.raises(ValueError, match="out of range"):
        parse_show(file.getvalue())
