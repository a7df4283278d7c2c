"""Playing to a real sound server, and listening to one."""

import ctypes
import json
import sys
import time
from pathlib import Path

import numpy as np
import pytest
import soundfile

from galaxies.sound.finding import find_music
from galaxies.system import recording
from tests.support.applications import driving
from tests.support.beats import RATE, write_beats
from tests.support.desktop import wait_for
from tests.support.programs import needs
from tests.support.pulse import sound_server
from tests.support.shows import last_note, plan_of, press, warnings_of

pytestmark = [needs("pulseaudio", "pactl"), pytest.mark.long]
BRIEFLY = ("--size", "96x64", "--rng", 1, "--report", "r.json", "--quit-after")


@pytest.fixture
def server(monkeypatch):
    with sound_server() as server:
        for name, value in server.variables.items():
            monkeypatch.setenv(name, value)
        yield server


def run_until(app, condition):
    """Run the show by the real clock."""
    last = time.monotonic()

    def tick():
        nonlocal last
        app.tick(-last + (last := time.monotonic()))
        return condition()

    wait_for(tick)


def test_a_drone_cut_into_three_files_has_no_gap_or_click_while_python_is_busy(server, tmp_path):
    drone = 0.5 * np.sin(2 * np.pi * 110 * np.arange(48_000 * 14) / 48_000)
    for number, part in enumerate(np.split(drone, (151_111, 222_333))):
        soundfile.write(tmp_path / f"{number}.flac", part, 48_000)
    holding_the_lock, titles = ctypes.PyDLL(None).usleep, set()
    with (
        server.recording() as heard,
        driving(plan_of(paused=True, music=find_music(tmp_path), volume=100), (32, 32)) as app,
    ):
        run_until(app, lambda: app.now > 1.7 and app.session.sound.playing)
        began = len(heard())
        while len(heard()) < began + 4.5 * RATE:
            holding_the_lock(300_000)
            app.tick(0.3)
            titles.add(app.session.sound.playing.title)
        played = heard()[began + RATE // 2 :]
    assert titles == {"0", "1", "2"} and played.max() == pytest.approx(0.5, abs=0.01)
    assert np.abs(np.diff(played, 2)).max() < 0.0005  # One lost sample would make it 0.008.


def test_the_light_answers_what_another_program_plays_and_galaxies_is_silent(server, cli):
    write_beats(Path("beats.wav"), np.arange(0.5, 30, 0.7), 30)
    with server.playing("beats.wav"):
        assert cli(*BRIEFLY, 5, "--listen", "--chimes", "--mute").err == ""
    report = json.loads(Path("r.json").read_text())
    assert (report["listening"], report["track"]) == ("Monitor of Speakers", None) and report["notes"] >= 2


def test_it_follows_the_output_and_outlives_the_server_and_never_has_the_microphone(server):
    with driving(plan_of(paused=True, listen=True), (32, 32)) as app:
        sound, recorded = app.session.sound, set()

        def hears(device):
            recorded.update(server.recorded_sources())
            return sound.listening == device

        run_until(app, lambda: hears("Monitor of Speakers"))
        assert not server.pactl("list", "short", "sink-inputs")
        server.pactl("set-default-sink", "phones")
        run_until(app, lambda: hears("Monitor of Phones"))
        assert last_note(app.session) == "Listening to Monitor of Phones" and not warnings_of(app.session)
        server.pactl("unload-module", server.pactl("list", "short", "modules").splitlines()[2].split()[0])
        run_until(app, lambda: hears("Monitor of Speakers"))
        assert recorded - {None} == {"speakers.monitor", "phones.monitor"}

        told = len(warnings_of(app.session))
        server.stop()
        run_until(app, lambda: not sound.listening)
        until = app.now + 4
        run_until(app, lambda: app.now > until)
        server.start()
        run_until(app, lambda: sound.listening)
        assert len(warnings_of(app.session)) == told + 1

        press(app.session, "left")
        run_until(app, lambda: not server.recorded_sources())


def test_a_microphone_is_heard_only_by_name_and_an_unknown_name_lists_them(server, cli):
    cli(*BRIEFLY, 1, "--listen-to", "mic").assert_refused(2, "no input 'mic'", "'Monitor of Phones', 'Sine source")
    cli(*BRIEFLY, 1, "--listen-to", "monitor").assert_refused(
        2, "could be any of 'Monitor of Speakers', 'Monitor of Phones'"
    )
    with driving(plan_of(paused=True, listen_to="SINE"), (32, 32)) as app:
        run_until(app, lambda: app.application.parts.player.heard(0).low)
        assert server.recorded_sources() == ["microphone"]
    wait_for(lambda: not server.recorded_sources())


def test_with_no_server_one_line_says_so_and_the_show_goes_on():
    with driving(plan_of(paused=True, listen=True), (32, 32)) as app:
        run_until(app, lambda: warnings_of(app.session))
        assert warnings_of(app.session) == ["Cannot listen: no PulseAudio or PipeWire server is running"]


def test_on_macos_one_line_says_what_is_needed(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(recording.CannotRecord, match=r"BlackHole.*--listen-to"):
        next(recording.recorded(None, RATE, 1024))
