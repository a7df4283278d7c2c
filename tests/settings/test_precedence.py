import pytest

from galaxies.cli.show import build_parser
from galaxies.settings.precedence import Remembered, resolve
from galaxies.settings.table import SETTINGS, WINDOW_GROUPS, Source, names_in


def resolved(words, config, *remembered):
    parser = build_parser()
    return resolve(parser.settings_of(parser.parse_args(words.split()), names_in(WINDOW_GROUPS)), config, remembered)


def test_each_value_knows_its_source():
    options = resolved("--speed 3", {"speed": 9, "flame": True, "volume": 5}, Remembered({"volume": 7}, {"volume": 5}))
    found = {
        name: (getattr(options, name), options.sources.get(name, Source.DEFAULT))
        for name in ("speed", "volume", "flame", "look")
    }
    assert found == {
        "speed": (3, Source.GIVEN),
        "volume": (7, Source.REMEMBERED),
        "flame": (True, Source.CONFIG),
        "look": ("nebula", Source.DEFAULT),
    }


@pytest.mark.parametrize("name", [name for name in names_in(WINDOW_GROUPS) if not SETTINGS[name].read])
@pytest.mark.parametrize("value", [True, False])
def test_a_switch_beats_the_config_file_and_the_memory(name, value):
    others = {"screensaver": True, name: not value}
    assert (
        getattr(resolved(f"--{'' if value else 'no-'}{name}", others, Remembered({name: not value}, others)), name)
        == value
    )


@pytest.mark.parametrize(
    ("words", "config", "name", "value"),
    [
        ("--rule Life:T40,30", {"dimensions": [9, 9]}, "dimensions", None),
        ("--rule Life", {"dimensions": [9, 9]}, "dimensions", [9, 9]),
        ("--size 90x90", {"windowed": False}, "windowed", None),
        ("--mini", {"screensaver": True}, "screensaver", False),
        ("--windowed", {"mini": True}, "mini", False),
        ("--volume 0", {"mute": True}, "mute", False),
        ("--rng 0", {"resume": True}, "resume", False),
        ("--screensaver", {"volume": 50}, "mute", True),
    ],
)
def test_a_flag_sets_aside_what_the_config_file_says_against_it(words, config, name, value):
    assert getattr(resolved(words, config), name) == value
