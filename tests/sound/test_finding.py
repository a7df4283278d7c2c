import os
import unicodedata
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from galaxies.errors import GalaxiesError
from galaxies.sound.finding import find_music
from galaxies.sound.playlist_files import LIST_FORMATS, Locator

NAME = "It\u2019s Café \u2013 R&B 100%.mp3"
ESCAPED = NAME.replace("&", "&amp;")


def paths_of(music):
    return tuple(track.path for track in music.tracks)


def touch(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    return tuple(folder / name for name in names)


def names_in(path):
    return [track.path.relative_to(path).as_posix() for track in find_music(path).tracks]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.m3u", f"#EXTM3U\r\n#EXTINF:1,a\r\n\r\nAlbum/{NAME}\r\n"),
        ("a.M3U", f'"album\\{NAME.upper()}"\r'),
        ("a.m3u", f".\\Album\\{NAME}"),
        ("a.m3u8", quote(f"Album/{NAME}")),
        ("a.m3u8", quote(unicodedata.normalize("NFD", f"Album/{NAME}"))),
        ("a.m3u", f"HERE/Album/{NAME}"),
        ("a.m3u", f"URI/Album/{quote(NAME)}"),
        ("a.m3u", f"D:\\My Music\\Album\\{NAME}"),
        ("a.m3u", f"\\\\nas\\music\\Album\\{NAME}"),
        ("a.m3u", f"file:///C:/Music/Album/{quote(NAME)}"),
        ("a.m3u", f"file://localhost/Users/a/Music/Album/{quote(NAME)}"),
        ("a.m3u", "Album/"),
        ("a.m3u", "a.m3u\nAlbum/inner.m3u"),
        ("a.pls", f"[playlist]\nFile1=Album/{NAME}\nTitle1=x\nNumberOfEntries=1\n"),
        ("a.cue", f'TITLE "x"\nFILE "Album\\{NAME}" MP3\n  TRACK 01 AUDIO\n'),
        ("a.xspf", f"<playlist><location>x</location><trackList><track><location>Album/{quote(NAME)}</location>"),
        ("a.wpl", f'<?wpl version="1.0"?><smil><body><seq><media src="Album\\{ESCAPED}" tid="1"/>'),
        ("a.asx", f'<ASX><Entry><REF HREF = "Album\\{NAME}"/></Entry></ASX>'),
    ],
)
def test_playlists_as_players_write_them(tmp_path, name, text, encoding):
    tracks = touch(tmp_path, f"Album/{NAME}")
    (tmp_path / "Album/inner.m3u").write_text(NAME, encoding="utf-8")
    (tmp_path / name).write_bytes(
        text.replace("HERE", str(tmp_path)).replace("URI", tmp_path.as_uri()).encode(encoding)
    )
    music = find_music(tmp_path / name)
    assert (paths_of(music), music.loss) == (tracks, None)


def test_a_name_that_looks_encoded_is_taken_as_it_is_and_a_list_keeps_its_order(tmp_path):
    tracks = touch(tmp_path, "b%20c.mp3", "a.mp3", "b c.mp3")
    (tmp_path / "lists").mkdir()
    (tmp_path / "lists/a.pls").write_text("File10=../a.mp3\nFile2=../b%20c.mp3")
    assert tuple(track.path.resolve() for track in find_music(tmp_path / "lists/a.pls").tracks) == tracks[:2]


def test_what_a_list_has_lost_is_told_once(tmp_path, cli):
    tracks = touch(tmp_path, "a.mp3")
    (tmp_path / "a.m3u").write_text("".join(f"/gone/{n // 10}/{n}.mp3\n" for n in range(5000)) + "a.mp3")
    music = find_music(tmp_path / "a.m3u")
    assert (paths_of(music), music.loss) == (tracks, "5,000 tracks, such as /gone/0/0.mp3: there is no such file")
    (tmp_path / "a.m3u").write_text("http://radio.invalid/a.mp3")
    cli("--size", "64x48", "--rng", 1, "--quit-after", 0.1, "--music", "a.m3u").assert_refused(0, "only files")
    cli("render", "-o", "a.mp4", "--music", "a.m3u").assert_refused(1, "would be silent", "only files")


@pytest.mark.long
@given(
    st.text(st.sampled_from('ab/\\.%0~:<>"=é\0\n') | st.characters(codec="utf-8"), max_size=30),
    st.sampled_from(["", "file:", "C:"]),
)
def test_any_entry_is_found_or_not(text, start):
    for entries_in in LIST_FORMATS.values():
        for entry in entries_in(start + text):
            found = Locator(Path(__file__).parent).find(entry)
            assert found is None or os.path.lexists(found)


def test_a_folder_is_in_the_order_that_people_mean(tmp_path):
    names = ["1 Part.mp3", "2 part.MP3", "10 Part.ogg", "CD 2/b.m4a", "CD 10/a.flac", "Été.wav", "F.mp3", "F 2.mp3"]
    touch(tmp_path, *reversed(names), "cover.jpg", "album.m3u")
    assert names_in(tmp_path) == names


def test_what_systems_hide_in_a_folder_is_left_out_but_a_hidden_folder_may_be_named(tmp_path):
    hidden = [".Trash-1000/files", "a/.AppleDouble", "$RECYCLE.BIN/S-1", "__MACOSX", "a/@eaDir"]
    touch(tmp_path, "a/b.mp3", "a/._b.mp3", *(f"{folder}/b.mp3" for folder in hidden))
    assert names_in(tmp_path) == ["a/b.mp3"]
    assert names_in(tmp_path / ".Trash-1000") == ["files/b.mp3"]


@pytest.mark.skipif(os.name == "nt", reason="needs links and pipes")
def test_links_are_followed_once_and_never_upwards(tmp_path):
    touch(tmp_path, "albums/one/a.mp3", "albums/two/b.mp3")
    (folder := tmp_path / "chosen").mkdir()
    links = {"1": "../albums/one", "again": "1", "up": "..", "self": ".", "knot": "knot", "gone.mp3": "nowhere"}
    for name, target in (links | {"1/back": folder}).items():
        (folder / name).symlink_to(target)
    os.mkfifo(folder / "pipe.mp3")
    assert names_in(folder) == ["1/a.mp3"]


def test_a_folder_with_no_music_is_refused(tmp_path):
    with pytest.raises(GalaxiesError, match="holds no mp3"):
        find_music(tmp_path)


def test_a_cue_sheet_that_names_the_wav_finds_what_was_made_from_it(tmp_path):
    (tmp_path / "Album.flac").touch()
    assert Locator(tmp_path).find("album.WAV") == tmp_path / "Album.flac"
