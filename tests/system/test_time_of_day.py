import locale
import subprocess
import time

import pytest

from galaxies.system.time_of_day import time_of_day
from tests.support.programs import needs


def at(hour, minute):
    return time.struct_time((2026, 3, 4, hour, minute, 12, 2, 63, 0))


@pytest.mark.long
@needs("localedef")
@pytest.mark.parametrize(
    ("language", "morning", "evening"),
    [("en_US", "9:05 AM", "9:57 PM"), ("fi_FI", "09.05", "21.57"), ("ja_JP", "09時05分", "21時57分")],
)
def test_it_is_written_as_the_user_writes_it_with_no_seconds(monkeypatch, tmp_path, language, morning, evening):
    subprocess.run(["localedef", "-i", language, "-f", "UTF-8", tmp_path / f"{language}.UTF-8"], check=True)
    monkeypatch.setenv("LOCPATH", str(tmp_path))
    monkeypatch.setenv("LC_ALL", f"{language}.UTF-8")
    before = locale.setlocale(locale.LC_TIME)
    assert (time_of_day(at(9, 5)), time_of_day(at(21, 57))) == (morning, evening)
    assert locale.setlocale(locale.LC_TIME) == before


def test_a_language_that_is_not_installed_gives_the_24_hour_clock(monkeypatch):
    monkeypatch.setattr(locale, "setlocale", lambda _, name=None: locale._setlocale(_, "xx_XX" if name == "" else name))
    assert time_of_day(at(21, 5)) == "21:05"
