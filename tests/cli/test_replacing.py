"""No output replaces a file of another kind, and a file that is rewritten in place keeps all that it holds."""

from pathlib import Path

import pytest
from PIL import Image

import galaxies
from galaxies.patterns import replacing

GLIDER = "x = 3, y = 3\nbo$2bo$3o!\n"
SMALL = ("glider", "--generations", 1, "--size", "64x48", "--painter", "software", "--mute")


@pytest.mark.parametrize(
    ("name", "text", "lost"),
    [
        ("a.rle", GLIDER + GLIDER, "its second pattern"),
        ("a.rle", GLIDER + "Found on a Tuesday.\n", "the text after its '!'"),
        ("a.rle", "Look at this:\n" + GLIDER, "the text round it"),
        ("a.rle", "x = 3, y = 1, rule = LifeHistory\nABD!\n", "its LifeHistory marks"),
        ("a.rle", "#N One\n#N Two\n" + GLIDER, "its line '#N Two'"),
        ("a.rle", "#R -22 -57\n" + GLIDER, "its line '#R -22 -57'"),
        ("a.mc", "[M2]\n#R LifeHistory\n1 1 2 0 4\n", "its LifeHistory marks"),
        ("a.mc", "[M2]\n#G 4000\n***$\n", "its line '#G 4000'"),
        ("a.lif", "#Life 1.05\n#D A blinker\n#P 0 0\n***\n", "its line '#D A blinker'"),
        ("a.seed", "#version=2.0\n# Mine\n(o) cell: 1, 1\n", "its line '# Mine'"),
        ("a.cells", "x = 3, y = 1, rule = B3/S23:T9,9\n3o!\n", "the 9x9 torus"),
        ("a.txt", GLIDER, "its open plane"),
    ],
)
def test_a_file_is_not_rewritten_if_anything_in_it_would_be_lost(cli, name, text, lost):
    Path(name).write_text(text)
    cli("run", name, "--generations", 0, "-o", name, "--force").assert_refused(2, f"and lose {lost};")
    assert Path(name).read_text() == text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.rle", f"#N A\n#C See example.org/{'long-' * 30}\n#C\n#C   indented\nx = 3, y = 1, rule = B36/S23\n3o!\n"),
        ("a.cells", "!Name: A\n!Rule: B36/S23\n!one\n!\n!two\nOOO\n"),
        ("a.lif", "#Life 1.06\n#R B36/S23\n0 0\n1 0\n"),
        ("a.txt", "3 3\n7\n...\nooo\n...\n"),
    ],
)
def test_a_file_that_is_converted_in_place_stays_as_it_was(cli, name, text):
    Path(name).write_text(text)
    assert cli("run", name, "--generations", 0, "-o", name).status == 0
    assert Path(name).read_text() == text


@pytest.mark.parametrize("suffix", [".cells", ".lif", ".seed", ".txt", ".grid"])
def test_a_lost_board_is_a_warning(cli, suffix):
    finished = cli("run", "glider", "--dimensions", 9, 12, "-o", f"a{suffix}")
    assert finished.err == f"galaxies: warning: a{suffix} has no place for the 12x9 board with dead edges; .rle has\n"


@pytest.mark.parametrize("text", ["Buy milk\n", "! Buy milk\n", "Dear Sir,\n" + GLIDER, "12 3\n4\n"])
def test_notes_are_replaced_only_by_force(cli, text):
    Path("notes.txt").write_text(text)
    cli("run", "glider", "-o", "notes.txt").assert_refused(2, "notes.txt is already there", "--force")
    with pytest.raises(galaxies.GalaxiesError, match="is not a pattern"):
        galaxies.write_pattern(galaxies.named_pattern("glider"), "notes.txt")
    assert Path("notes.txt").read_text() == text
    assert cli("run", "glider", "-o", "notes.txt", "--force").status == 0
    assert galaxies.read_pattern("notes.txt").population == 5


@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.cells", "a.lif", "a.seed", "a.txt", "a", "a.txt.gz"])
@pytest.mark.parametrize("share", [0, 0.5])
def test_a_run_replaces_its_own_output_however_long(cli, monkeypatch, name, share):
    monkeypatch.setattr(replacing, "_HEAD", 200 if "." in name else 4000)
    Path(name).touch()
    for _ in range(2):
        assert cli("run", "--random", share, "--rng", 1, "--dimensions", 20, 30, "-o", name).status == 0


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.gif", "a.mp4", "a.webm", "a-%02d.png", "a-%02d.ppm"])
def test_a_render_replaces_only_a_render(cli, name):
    theirs = Path(name.replace("%02d", "01"))
    Image.new("RGB", (8, 8)).save(theirs, "JPEG" if name.endswith("jpg") else "PNG")
    before = theirs.read_bytes()
    cli("render", *SMALL, "-o", name).assert_refused(2, f"{theirs} is already there", "--force")
    assert theirs.read_bytes() == before
    assert cli("render", *SMALL, "-o", name, "--force").status == 0
    assert cli("render", *SMALL, "-o", name).status == 0


@pytest.mark.parametrize("content", [b"PK\x03\x04\xff thesis", b'{"frames": 3}', b"7"])
def test_a_report_replaces_only_a_report(cli, content):
    Path("thesis.docx").write_bytes(content)
    words = ("render", *SMALL, "-o", "a.png", "--report", "thesis.docx")
    cli(*words).assert_refused(2, "is not a report")
    cli("--report", "thesis.docx").assert_refused(2, "is not a report")
    assert Path("thesis.docx").read_bytes() == content
    assert [cli(*words, "--force").status, cli(*words).status] == [0, 0]
