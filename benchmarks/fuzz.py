"""`python -m benchmarks.fuzz TARGET [SECONDS]`: fuzz a reader with atheris, which must be installed.

The targets are patterns, rules, playlist, state and config. A finding is written to the current folder.
"""

import io
import os
import sys
import zipfile
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

with atheris.instrument_imports(include=["galaxies"]):
    from galaxies.errors import PatternError, RuleError, UsageError
    from galaxies.life.open_universe import universe_from
    from galaxies.life.rules.notation import parse_rule, parse_rule_and_board
    from galaxies.life.universe import Universe
    from galaxies.patterns.catalogue import named
    from galaxies.patterns.formats.macrocell import rough_population
    from galaxies.patterns.formats.source import Source
    from galaxies.patterns.reading import SUFFIXES, parse_bytes
    from galaxies.patterns.writing import writer_for
    from galaxies.settings.config import read_config
    from galaxies.sound.playlist_files import LIST_FORMATS, Locator
    from galaxies.storage.store import Store
    from galaxies.storage.universes import SavedShow, show_bytes
    from galaxies.system import folders
    from galaxies.text import decode


def patterns(data: bytes) -> None:
    with suppress(PatternError):
        rough_population(Source("fuzz", decode(data)), 1000)
        pattern = parse_bytes(data, "fuzz" + SUFFIXES[len(data) % len(SUFFIXES)])
        if pattern.population < 1000:
            again = parse_bytes(writer_for(Path("again.rle"))(pattern).encode(), "again.rle")
            assert sorted(again.shape().tolist()) == sorted(pattern.shape().tolist())


def rules(data: bytes) -> None:
    try:
        rule, _ = parse_rule_and_board(data.decode("utf-8", "replace"))
    except RuleError:
        return
    assert parse_rule(str(rule)).without_centre() == rule.without_centre()


def playlist(data: bytes) -> None:
    locator = Locator(folders.state_folder(), is_unicode=False)
    for entries_in in LIST_FORMATS.values():
        for entry in entries_in(decode(data)):
            locator.find(entry)


def state(data: bytes) -> None:
    """Zip's checksums would turn away nearly every change, so the data also goes inside a sound archive."""
    folder, wrapped = folders.state_folder(), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(_SAVED)) as sound, zipfile.ZipFile(wrapped, "w") as archive:
        replaced = "universe.json" if data[:1] == b"{" else "ages.npy"
        for name in sound.namelist():
            archive.writestr(name, data if name == replaced else sound.read(name))
    for content in (data, wrapped.getvalue()):
        for name in ("universe.npz", "preferences.json"):
            (folder / name).write_bytes(content)
        Store().load_preferences()
        if saved := Store().load_show():
            universe_from(saved.layers()).step()
        for path in folder.iterdir():
            path.unlink()


def config(data: bytes) -> None:
    (path := folders.state_folder() / "config.toml").write_bytes(data)
    with suppress(UsageError):
        read_config(path)


def _saved() -> bytes:
    universe = Universe(9, 9)
    universe.place(named("glider"), 1, 1, purple=True)
    return show_bytes(SavedShow(universe.board, universe.rule, universe.snapshot(), {"autopilot": True, "speed": 15}))


_SAVED = _saved()
_SEEDS = {
    patterns: [
        *(
            writer_for(Path(f"a{suffix}"))(named("glider")).encode()
            for suffix in (".rle", ".cells", ".lif", ".seed", ".txt", "")
        ),
        b"#CXRLE Pos=-1,2\n#r 23/3\nx = 3, y = 1, rule = LifeHistory:T8,9 2AF$B!",
        b"#Life 1.05\n#R 23/3\n#P -1 2\n.*\n\n**\n#P\n*",
        b"#version=2.0\n(o) ellipse: 1, 1, 4, 8\n(x) rectangle: 0 0 2 2",
        b"[M2]\n#R B3/S23\n.*$**$\n4 1 0 0 1\n5 0 2 2 0\n",
        b"#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#BOARD 30x20\n#WRAP 1\n#L 2A.C$\n#L .B\n",
        b"Code: Select all\nx = 3, y = 1, rule = 2/34/99\nA2pB$qX!\n[code]x = 1, y = 1\no![/code]",
        b"xq4_153zy1w6/b36s23",
    ],
    rules: [
        b"B3/S23:T40,30",
        b"23/3V",
        b"R5,C0,M1,S34..58,B34..45,NM:P9",
        b"R2,C2,S1,3-5,B2,NN",
        b"B2-a/S12",
        b"g4b2s345",
        b"MAPAAD//w/3",
        b"Day & Night",
    ],
    playlist: [b"#EXTM3U\r\n#EXTINF:1,a\r\na.mp3\r\nfile:///C:/b%20c.ogg\r\n..\\d.wav"],
    state: [
        _SAVED,
        *(zipfile.ZipFile(io.BytesIO(_SAVED)).read(name) for name in ("universe.json", "ages.npy")),
        b'{"version": 1, "volume": 5, "look": "ghost", "mini_position": [1, 2], "chimes": true, "config": {}}',
    ],
    config: [
        b'volume = 3\nlook = "ghost"\ndimensions = [3, 4]\nmini = true\nsleep = "4m"\nmusic = "~/a"\nrule = "B3/S"'
    ],
}

if __name__ == "__main__":
    target = next((target for target in _SEEDS if [target.__name__] == sys.argv[1:2]), None) or sys.exit(__doc__)
    with TemporaryDirectory() as corpus, TemporaryDirectory() as scratch:
        os.environ["XDG_STATE_HOME"] = scratch
        folders.state_folder().mkdir()
        for index, seed in enumerate(_SEEDS[target]):
            Path(corpus, str(index)).write_bytes(seed)
        seconds = sys.argv[2] if len(sys.argv) > 2 else 180
        atheris.Setup([sys.argv[0], corpus, f"-max_total_time={seconds}", "-timeout=10", "-rss_limit_mb=3000"], target)
        atheris.Fuzz()
