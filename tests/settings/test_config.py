"""The config file, as people type it."""

from pathlib import Path

import pytest

from galaxies.errors import UsageError
from galaxies.settings.config import read_config


def config_of(folder, text):
    (folder / "config.toml").write_text(text, encoding="utf-8")
    return read_config(folder / "config.toml")


@pytest.mark.parametrize("key", ["music", "shape", "background", "palette"])
def test_a_path_is_expanded_and_starts_from_the_config_folder(tmp_path, home, monkeypatch, key):
    monkeypatch.setenv("SOUNDS", str(tmp_path / "elsewhere"))
    meanings = {"$HOME/a": home / "a", "${SOUNDS}/a": tmp_path / "elsewhere/a", "mine/a": tmp_path / "mine/a"}
    for text, meaning in meanings.items():
        assert Path(config_of(tmp_path, f'{key} = "{text}"')[key]).expanduser() == meaning


def test_a_name_is_not_taken_for_a_path_unless_it_is_there(tmp_path):
    (tmp_path / "night").mkdir()
    config = config_of(tmp_path, 'palette = "aurora"\nbackground = "night"')
    assert config == {"palette": "aurora", "background": str(tmp_path / "night")}


@pytest.mark.parametrize(
    ("line", "mended"),
    [
        (r'music = "C:\Users\me\Music"', r"music = 'C:\Users\me\Music'"),
        (r'music = "D:\new\tunes"', r"music = 'D:\new\tunes'"),
        (r"music = C:\Music", r"music = 'C:\Music'"),
        ("chimes = True", "chimes = true"),
        ("palette = aurora  # the green one", 'palette = "aurora"'),
        ("sleep = 45m", 'sleep = "45m"'),
        ("palette = \u201caurora\u201d", 'palette = "aurora"'),
        (r'music = "Music\new"', r"music = 'Music\new'"),
        ("chimes = on", "chimes = true"),
        ("eco = on", 'eco = "on"'),
        ("dimensions = 360, 640", "dimensions = [360, 640]"),
        ("size = 640x360", 'size = "640x360"'),
        ("volume = 40%", "volume = 40"),
        ("scene = [ring, web]", 'scene = "ring, web"'),
        ("volume: 40", "volume = 40"),
        ('palette = "aurora', 'palette = "aurora"'),
    ],
)
@pytest.mark.parametrize("ending", ["", "\nreact = 9\n"])
def test_a_wrong_line_is_shown_with_the_way_to_write_it(tmp_path, line, mended, ending):
    with pytest.raises(UsageError) as caught:
        config_of(tmp_path, f"shuffle = true\n{line}{ending}")
    assert str(caught.value).endswith(f"line 2: cannot read {line} ; write it as: {mended}")


def test_a_no_break_space_is_named_as_it_cannot_be_seen(tmp_path):
    with pytest.raises(UsageError, match="cannot read volume<no-break space>= 40 ; write it as: volume = 40"):
        config_of(tmp_path, "volume\N{NO-BREAK SPACE}= 40")


def test_doubled_backslashes_are_right(tmp_path):
    assert config_of(tmp_path, r'words = "C:\\Music"') == {"words": r"C:\Music"}
