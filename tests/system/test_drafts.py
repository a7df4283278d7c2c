import os
import subprocess
import sys
import time

from galaxies.system import files
from galaxies.system.files import draft_beside, write_atomically

WRITER = """
import sys
from pathlib import Path
from galaxies.system.files import draft_beside, replacing
output = Path(sys.argv[1])
with replacing(output) as draft:
    draft.write_text("half")
    (frames := draft_beside(output)).mkdir()
    (frames / "img-000.png").touch()
    print(flush=True)
    sys.stdin.read()
"""


def names_in(folder):
    return {path.name for path in folder.iterdir()}


def aged(path, hours):
    path.touch()
    os.utime(path, (time.time() - 3600 * hours,) * 2)
    return path.name


def test_drafts_stay_while_their_writer_lives_and_go_once_it_is_killed(home):
    command = [sys.executable, "-c", WRITER, home / "film"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        left = {aged(path, hours=1000) for path in home.iterdir()}
        write_atomically(home / "a", b"")
        assert (len(left), names_in(home)) == (2, left | {"a"})
        for name in left:
            aged(home / name, hours=0)
        writer.kill()
    write_atomically(home / "a", b"")
    assert names_in(home) == {"a"}


def test_a_draft_from_an_unknown_writer_goes_after_a_day(home):
    aged(home / ".galaxies-00000000-1-0123456789ab.part", hours=25)
    recent = (".galaxies-00000000-99999999-0123456789ab.part",)
    not_ours = (".galaxies-notes.part", "film.part", ".galaxies-0123456789ab.part.txt")
    kept = {aged(home / name, hours=23) for name in recent} | {aged(home / name, hours=1000) for name in not_ours}
    kept.add(aged(draft_beside(home / "a"), hours=1000))
    write_atomically(home / "a", b"")
    assert names_in(home) == kept | {"a"}


def test_another_users_draft_stays(home):
    name = aged(home / ".galaxies-00000000-1-0123456789ab.part", hours=1000)
    mode, number, device, links, owner, *rest = home.stat()
    files.clear_abandoned(home, os.stat_result((mode, number, device, links, owner + 1, *rest)))
    assert names_in(home) == {name}
