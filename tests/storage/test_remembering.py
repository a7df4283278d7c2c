import json
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from galaxies.geometry.patch import Patch
from galaxies.life.open_universe import universe_from
from galaxies.patterns.reading import parse_text
from galaxies.storage.preferences import parse_preferences
from galaxies.storage.store import Store
from galaxies.storage.universes import SavedShow, parse_show, show_bytes
from galaxies.system import folders
from tests.support.shows import empty_session, plane_session, press, state_of, wait
from tests.support.strategies import seeds

STORED = Path(__file__).with_name("stored")


def configure(text):
    folders.config_file().parent.mkdir(parents=True, exist_ok=True)
    folders.config_file().write_text(text)


def opened(data):
    return universe_from(parse_show(data).layers())


def saved_files():
    return {path.name: path.read_bytes() for path in folders.state_folder().glob("*.*")}


def test_choices_come_back_and_flags_beat_them(show):
    show("--volume", 30, keys="up t c /")
    show()
    preferences = Store().load_preferences()
    assert [preferences[key] for key in ("volume", "look", "chimes", "background")] == [35, "classic", True, "black"]
    assert show("--mute")["volume"] == 0
    assert show(keys="?")["volume"] == 35
    background = Store().load_preferences()["background"]
    assert show("--volume", 10)["volume"] == 10
    assert Store().load_preferences()["background"] == background != "black"


def test_what_is_chosen_from_the_sofa_comes_back(show):
    show(keys="u d enter down down down left down left down down right down down down down down down down right")
    report = show("--quit-after", 1)
    assert (report["palette"], report["generation"]) == ("infrared", 30)
    preferences = Store().load_preferences()
    assert [preferences[key] for key in ("camera", "shot", "look", "names")] == ["still", "among", "plain", False]


def test_what_only_happened_to_be_showing_is_not_remembered(show):
    assert show(keys="j +")["palette"] != "galaxies"
    assert Store().load_preferences().keys() <= {"config"}


@pytest.mark.parametrize("is_bundled", [True, False])
def test_a_background_saved_by_version_1_opens_the_show_and_only_the_viewers_own_stays(show, tmp_path, is_bundled):
    Image.new("RGB", (8, 8)).save(own := tmp_path / "mine.png")
    picture = tmp_path / "an old install" / "backgrounds" / "embers.jpg" if is_bundled else own
    folders.state_folder().mkdir(parents=True)
    (folders.state_folder() / "preferences.json").write_text(json.dumps({"version": 1, "background": str(picture)}))
    assert picture.stem in show()["background"]
    assert (picture.stem in show(keys="j")["background"]) is not is_bundled


def test_a_remembered_palette_that_has_been_spoiled_or_lost_does_not_stop_the_show(show):
    Path("mine.toml").write_text('arms = "red"')
    show("--palette", "mine.toml")
    assert show()["palette"] == "mine"
    Path("mine.toml").write_text("arms = red")
    assert "line 1" in show()["warnings"]
    Path("mine.toml").write_text('arms = "blue"')
    assert show()["palette"] == "mine"
    Path("mine.toml").unlink()
    assert show()["palette"] == "galaxies"


def test_the_config_file_gives_defaults_and_wins_again_when_it_is_changed(show):
    configure('volume = 20\npaused = true\nautopilot = false\ndimensions = [70, 80]\nrule = "B36/S23"\n')
    first = show(keys="up")
    assert [first[key] for key in ("volume", "paused", "modes", "rows", "columns")] == [25, True, [], 70, 80]
    second = show("--no-paused", "--autopilot")
    assert [second[key] for key in ("volume", "paused", "modes")] == [25, False, ["autopilot"]]
    configure("volume = 90")
    assert show()["volume"] == 90


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("look = 'ghost'\nvolume = = 3", ["line 2"]),
        ("volum = 3", ["'volum'", "did you mean volume"]),
        ("volume = 300", ["'volume'", "0 to 100"]),
        ("mini = 'yes'", ["'mini'", "true or false"]),
        ("dimensions = 5", ["'dimensions'", "[ROWS, COLUMNS]"]),
        ("[window]\nmini = true", ["'window'"]),
    ],
)
def test_a_mistake_in_the_config_file_names_the_line_or_key(cli, text, phrases):
    configure(text)
    cli().assert_refused(2, "config.toml", *phrases)


def test_a_pattern_beats_the_config_file_and_a_flag_beats_both(show):
    configure('rule = "B36/S23"\ndimensions = [9, 9]\nautopilot = true\nresume = true')
    Path("a.rle").write_text("x = 2, y = 1, rule = B2/S:T20,30\n2o!")
    report = show("a.rle", keys="n")
    assert [report[key] for key in ("population", "rows", "modes", "warnings")] == [4, 30, [], ""]
    assert show("a.rle", "--autopilot")["modes"] == ["autopilot"]


def test_a_missing_path_in_the_config_file_names_the_key(cli):
    configure('music = "nowhere"')
    cli().assert_refused(1, "config.toml", "key 'music'")


def test_resume_continues_exactly(show):
    first = show("--quit-after", 0.4, keys="z 3 G")
    resumed = show("--resume", "--paused")
    fields = ("generation", "population", "average_age", "purple_population", "purple_living", "modes")
    assert [resumed[field] for field in fields] == [first[field] for field in fields]
    assert first["generation"] == 6 and first["purple_living"] and not first["modes"]


def test_a_scene_goes_on_when_it_is_resumed_unless_the_autopilot_is_turned_off(show):
    first = show(keys="j")
    state = Store().load_show().scene_state
    assert show("--resume", "--quit-after", 1)["scene"] == first["scene"] == state.scene
    later = Store().load_show().scene_state
    assert (later.seed, later.generation) == (state.seed, state.generation + 15)
    assert show("--resume", "--no-autopilot")["scene"] is None


def test_the_config_files_own_palette_and_pictures_stay_on_offer(show, tmp_path):
    (pictures := tmp_path / "pictures").mkdir()
    for name in "ab":
        Image.new("RGB", (8, 8)).save(pictures / f"{name}.png")
    Path("mine.toml").write_text('arms = "red"')
    configure("palette = 'mine.toml'\nbackground = 'pictures'")
    pinned = show(keys="u ?")["background"]
    report = show(keys="? enter down left")
    assert report["palette"] == "mine" and {pinned, report["background"]} == {"a", "b"}
    show(keys="/")
    show(keys="enter down down down down down right right")
    assert Store().load_preferences()["background"] == str(pictures)


def test_a_saved_universe_has_the_same_future():
    press(session := empty_session(), "2", "G")
    wait(session, 3)
    universe = session.show.universe
    copy = opened(show_bytes(SavedShow(universe.board, universe.rule, universe.snapshot())))
    for _ in range(9):
        assert state_of(copy) == state_of(universe)
        copy.step()
        universe.step()


def test_what_version_1_stored_still_opens():
    universe = opened((STORED / "universe-1.npz").read_bytes())
    assert (universe.width, universe.height, universe.generation, universe.purple_living) == (37, 21, 300, True)
    assert (universe.population, universe.purple_population, universe.age.max(), universe.new.sum()) == (9, 5, 300, 1)
    assert parse_preferences((STORED / "preferences-1.json").read_bytes())["mini_position"] == [40, 50]


@pytest.mark.parametrize("config", ["", "autopilot = true", "speed = 60"])
def test_a_drawing_saved_by_version_1_resumes_as_it_did(show, config):
    configure(config)
    folders.state_folder().mkdir(parents=True, exist_ok=True)
    (folders.state_folder() / "universe.npz").write_bytes(data := (STORED / "drawing-1.npz").read_bytes())
    report = show("--resume")
    assert (report["generation"], report["modes"], report["warnings"]) == (6 if "60" in config else 1, [], "")
    (expected := opened(data)).step(report["generation"])
    assert state_of(universe_from(Store().load_show().layers())) == state_of(expected)


def test_flags_beat_what_is_resumed_and_the_config_file(show):
    configure("dimensions = [9, 9]")
    assert show("--rule", "Life:T40,30", keys="z o 9 space")["rows"] == 30
    report = show("--resume", "--autopilot", "--no-paused", "--speed", 60)
    assert (report["modes"], report["paused"], report["generation"]) == (["autopilot"], False, 6)


@pytest.mark.long
def test_seeded_runs_renders_and_screensavers_leave_the_state_alone(show, cli):
    show("--volume", 30)
    before = saved_files()
    assert show("--rng", 1, keys="t")["volume"] != 30
    assert show("--screensaver")["volume"] == 0
    assert show("--screensaver", "--volume", 5)["volume"] == 5
    cli("render", "--size", "32x32", "--duration", 0, "-o", "a.png", "--report", "r.json")
    assert json.loads(Path("r.json").read_text())["volume"] != 30
    assert saved_files() == before


@pytest.mark.long
@pytest.mark.parametrize(("content", "problem"), [(b"\x00junk", "damaged"), (b'{"version": 99}', "newer")])
@pytest.mark.parametrize("flags", [[], ["--resume"]])
def test_damaged_or_newer_state_is_set_aside_with_a_note(show, content, problem, flags):
    folders.state_folder().mkdir(parents=True)
    for name in ("preferences.json", "universe.npz"):
        (folders.state_folder() / name).write_bytes(content)
    assert problem in show(*flags)["warnings"]
    assert saved_files()["preferences-set-aside.json"] == saved_files()["universe-set-aside.npz"] == content
    assert show("--resume")["warnings"] == ""


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(seeds, st.binary(min_size=1, max_size=3))
def test_a_mangled_universe_loads_whole_or_not_at_all(place, junk):
    data = (STORED / "universe-1.npz").read_bytes()
    place %= len(data)
    folders.state_folder().mkdir(parents=True, exist_ok=True)
    (folders.state_folder() / "universe.npz").write_bytes(data[:place] + junk + data[place + len(junk) :])
    saved = (store := Store()).load_show()
    assert state_of(universe_from(saved.layers())) == state_of(opened(data)) if saved else store.warnings


def test_two_copies_keep_each_others_choices(show, monkeypatch):
    show(keys="t")
    with monkeypatch.context() as patch:  # This copy started before the first one had saved.
        patch.setattr(Store, "load_preferences", lambda self: {})
        show(keys="up")
    assert [Store().load_preferences()[key] for key in ("look", "volume")] == ["classic", 65]


def test_a_failed_save_loses_nothing_and_does_not_end_the_show(show, monkeypatch):
    show()
    before = saved_files()
    replace = Path.replace

    def refuse(draft, target):
        if target.parent == folders.state_folder():
            raise PermissionError(13, os.strerror(13))
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", refuse)
    assert show(keys="up")["warnings"].count("Nothing will be remembered") == 1
    assert saved_files() == before


@pytest.mark.long
@pytest.mark.parametrize("flags", ["gosper-gun --speed 100000000", "acorn --rule B2/S/C4 --speed 100", "--unbounded"])
def test_the_open_plane_comes_back_whole_with_its_view(show, flags):
    left = show(*flags.split(), keys="V 0.1:space")
    back = show("--resume")
    facts = ("generation", "population", "purple_population", "rows", "columns", "average_age")
    assert [back[fact] for fact in facts] == [left[fact] for fact in facts]
    assert left["population"] > 0 and not back["warnings"]
    # The show's time waits for a long leap only while a key is still to come.
    assert show("--resume", keys="space 0.1:space")["generation"] > left["generation"]


@pytest.mark.parametrize("line", ['edges = "wrap"', "periodic = true"])
def test_the_config_file_can_keep_patterns_on_a_torus(show, line):
    configure(line)
    assert show("glider", "--cell", 2)["columns"] == 48
    assert show("glider", "--cell", 2, "--unbounded")["columns"] > 1000


def test_purple_and_ages_are_stored_from_far_off():
    session = plane_session("r-pentomino")
    press(session, "G", *"n" * 40)
    universe, near = session.show.universe, session.show.universe.patch
    before = state_of(universe)
    universe.move_to(Patch.covering(near.box, 4))
    again = opened(show_bytes(SavedShow(universe.board, universe.rule, universe.snapshot())))
    again.move_to(near)
    assert state_of(again) == before and again.purple_population


def test_dying_cells_far_from_the_patch_are_stored():
    universe = plane_session(parse_text("x = 9, y = 1, rule = 345/2/4\nAB90000.CBA!", "a"), cell=4).show.universe
    again = opened(show_bytes(SavedShow(universe.board, universe.rule, universe.snapshot())))
    assert again.whole.cells()[1].tolist() == [1, 2, 3, 2, 1]


def test_a_screensaver_too_says_that_it_has_set_a_file_aside(show):
    folders.state_folder().mkdir(parents=True)
    (folders.state_folder() / "preferences.json").write_text("{")
    assert "set aside" in show("--screensaver")["warnings"]
