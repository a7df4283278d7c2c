import io
import json
import zipfile
from pathlib import Path

import pytest

from galaxies.store.preferences import PREFERENCES, parse_preferences
from galaxies.store.universes import UNIVERSE, parse_show
from galaxies.store.versions import Format, NewerVersion

STORED = Path(__file__).with_name("stored")
VIEW = {"size": [9, 9], "pose": None, "shot": None, "shot_seconds": 0}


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


def test_version_2_holds_the_pace_and_the_view():
    saved = parse_show((STORED / "universe-2.npz").read_bytes())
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
        {"view": VIEW | {"shot": {"tilt": 90, "aim": [0, 0]}}},
        {"view": VIEW | {"size": [0, 9]}},
    ],
)
def test_an_impossible_pace_or_view_is_damage(odd):
    with zipfile.ZipFile(STORED / "universe-2.npz") as sound, zipfile.ZipFile(file := io.BytesIO(), "w") as changed:
        for name in sound.namelist():
            data = sound.read(name)
            changed.writestr(name, json.dumps(json.loads(data) | odd) if name.endswith(".json") else data)
    with pytest.raises(ValueError, match="out of range"):
        parse_show(file.getvalue())
