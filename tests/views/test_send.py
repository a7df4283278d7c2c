"""`galaxies send`."""

import json
import subprocess
import sys
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client

import pytest

from galaxies.system import remote
from galaxies.views.window.remote_control import receiving
from tests.support.desktop import running, wait_for
from tests.support.programs import GALAXIES


@pytest.mark.long
def test_keys_reach_a_real_show_and_quit_ends_it_in_good_order(cli, tmp_path):
    flags = ("--size", "160x90", "--scene", "spiral,mandala", "--report", tmp_path / "r.json")
    with running(*GALAXIES, *flags, stderr=subprocess.PIPE, text=True) as show:
        wait_for(remote.running_shows, 90)
        assert cli("send", "space", "z", "quit") == (0, "", "")
        assert (show.wait(60), show.stderr.read()) == (0, "")
    report = json.loads((tmp_path / "r.json").read_text())
    assert (report["paused"], report["population"]) == (True, 0)
    cli("send", "j").assert_refused(1, "no show is running")


def test_the_latest_show_gets_them_unless_a_kind_is_named(cli):
    with receiving(is_wallpaper=True) as wallpaper, receiving(False) as earlier, receiving(False) as latest:
        assert cli("send", "Shift+G", "UP").status == cli("send", "--wallpaper", "j").status == 0
        assert (list(wallpaper), list(earlier), list(latest)) == (["j"], [], ["G", "up"])


@pytest.mark.parametrize("key", ["enter", "b", "ctrl+s", "ctrl+v", "f1", "nonsense", "", "j\nj", "j" * 5000, "\x1b[2J"])
def test_a_key_that_opens_something_or_is_no_key_is_refused_with_all_beside_it(cli, key):
    with receiving(False) as sent:
        (finished := cli("send", "j", key)).assert_refused(2)
        assert not sent and "\x1b" not in finished.err


def test_a_show_that_crashed_is_passed_over_and_cleared_away(cli):
    with receiving(False) as sent, running(*GALAXIES, "--size", "160x90") as crashed:
        wait_for(lambda: len(remote.running_shows()) == 2, 90)
        crashed.kill()
        crashed.wait()
        assert cli("send", "j").status == 0
        assert list(sent) == ["j"] and len(remote.running_shows()) == 1


def test_a_sender_must_be_able_to_read_the_users_private_folder(cli):
    with receiving(False) as sent:
        (file,) = remote.running_shows()
        with pytest.raises(AuthenticationError):
            Client(remote._address_of(file), authkey=b"a guess")
        assert sys.platform == "win32" or file.parent.stat().st_mode & 0o777 == 0o700
        assert cli("send", "j").status == 0 and list(sent) == ["j"]
