"""The endless music, and the synthesiser that it shares."""

import json
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

from galaxies.show.events import Cue, Landing
from galaxies.sound.endless import Composer, ShowState, show_state
from galaxies.sound.finding import find_music
from galaxies.sound.soundtrack import Soundtrack
from galaxies.sound.synthesiser import Note, Reverb
from galaxies.sound.tracks import RATE
from galaxies.system.folders import bundled
from tests.support.shows import events_of, galaxy_session, press, state_of, wait
from tests.support.tones import sound_of, write_tone

FAR = ShowState("spiral", closeness=0, purple=0)


def listened(composer, seconds):
    pieces = list(islice(composer.pieces(), round(seconds * RATE / 2**15)))
    return np.concatenate([piece.samples for piece in pieces]), pieces[-1].playing.key


@cache
def two_minutes(seed, scene=FAR):
    return listened(Composer(np.random.default_rng(seed), scene), 120)


def power_by_note(samples):
    """The share of the power at each MIDI note."""
    power = np.abs(np.fft.rfft(samples.mean(axis=1) * np.hanning(len(samples)))) ** 2
    notes = np.rint(69 + 12 * np.log2(np.fft.rfftfreq(len(samples), 1 / RATE).clip(9) / 440)).astype(int)
    return np.bincount(notes, power) / power.sum()


def test_a_note_is_the_sum_of_its_waves_wherever_it_is_cut():
    note = Note(
        np.array((220.5, 3001.0)), np.array((0.1, 0.7)), np.array((-1.0, 0.5)), lambda t: t * (4 - t) / (4, 8), 4
    )
    time = np.arange(4 * RATE)[:, None] / RATE
    waves = note.levels(time) * np.sin(2 * np.pi * (note.pitches * time + note.phases))
    angles = (note.pans + 1) * np.pi / 4
    np.testing.assert_allclose(note.samples(), waves @ np.column_stack((np.cos(angles), np.sin(angles))), atol=2e-3)
    np.testing.assert_allclose(note.samples(70_001, 999), note.samples()[70_001:71_000], atol=1e-4)
    assert not note.samples(-500, 300).any() and not note.samples(4 * RATE, 300).any()


def test_the_reverb_carries_on_across_blocks_as_if_there_were_none():
    noise = np.random.default_rng(1).normal(size=(8192, 2)).astype(np.float32)

    def echoes(block):
        reverb = Reverb(np.random.default_rng(2), 0.1, block)
        sound = np.concatenate([reverb.echoes_of(part) for part in noise.reshape(-1, block, 2)])
        return sound / sound.std()

    np.testing.assert_allclose(echoes(1024), echoes(8192), atol=1e-3)


@pytest.mark.long
@pytest.mark.parametrize("seed", [1, 2])
def test_it_is_even_in_key_mono_safe_and_fit_for_small_speakers_and_has_no_click(seed):
    samples, key = two_minutes(seed)
    levels = 10 * np.log10((samples[: 110 * RATE].reshape(-1, 10 * RATE) ** 2).mean(axis=1))[2:]
    assert levels.min() > -34 and levels.max() < -17 and np.abs(samples).max() < 0.7
    assert np.abs(np.diff(samples, 4, axis=0)).max() < 0.002
    power = power_by_note(samples)
    assert power[np.isin((np.arange(len(power)) - key.root) % 12, key.steps)].sum() > 0.97 and power[51:108].sum() > 0.5
    assert 0.75 < samples.mean(axis=1).std() / samples.std() < 0.98


def test_the_seed_decides_it():
    again, _ = listened(Composer(np.random.default_rng(1), FAR), 3)
    assert np.array_equal(again, two_minutes(1)[0][: len(again)]) and not np.allclose(
        again, two_minutes(2)[0][: len(again)]
    )


@pytest.mark.long
def test_purple_darkens_it_and_close_up_the_voices_come_forward():
    (far, bright), (_, dark) = two_minutes(1), listened(Composer(np.random.default_rng(1), FAR._replace(purple=0.5)), 1)
    assert dark.root == bright.root and (8 in dark.steps, 8 in bright.steps) == (True, False)
    near, _ = two_minutes(1, FAR._replace(closeness=1))
    assert power_by_note(near)[:52].sum() < 0.7 * power_by_note(far)[:52].sum()


def test_a_new_scene_has_a_new_key():
    composer = Composer(np.random.default_rng(1), FAR)
    pieces = composer.pieces()
    keys = [next(pieces).playing.key for _ in range(3)]
    composer.scene = FAR._replace(name="web")
    assert keys[0] == keys[2] and next(pieces).playing.key.root != keys[0].root


@pytest.mark.long
@pytest.mark.parametrize("shot", ["whole", "among"])
def test_among_the_cells_births_ring_and_glint_and_no_cell_is_changed(shot):
    session, silent = (galaxy_session((320, 180), shot=shot) for _ in range(2))
    session.sound.source, sound = "endless", Soundtrack(session.parts.player)
    for second in range(1, 13):
        wait(session, 1)
        sound.until(second)
    wait(silent, 12)
    births = [cue for cue in events_of(session, Cue) if cue.kind == "birth"]
    assert (len(births) >= 2) == (shot == "among") == (show_state(session.show).closeness > 0.9)
    assert len(events_of(session, Landing)) == len(births)
    assert state_of(session.show.universe) == state_of(silent.show.universe)


def test_the_menu_goes_round_the_three_sources():
    session, titles = galaxy_session((64, 48), music=find_music(bundled("music"))), []
    sound = Soundtrack(session.parts.player)
    press(session, "enter", *["down"] * 7)
    for second, key in enumerate(("", "right", "left"), start=1):
        press(session, *key.split())
        sound.until(second)
        titles.append(session.sound.playing.title)
    press(session, "left")
    assert titles[0] == titles[2] != titles[1] == "Endless" and session.sound.source == "listening"


@pytest.mark.long
def test_it_plays_in_a_film_and_a_file_of_that_name_is_written_with_a_dot(cli):
    flags = ("render", "--size", "32x32", "--fps", 5, "--duration", 3, "--rng", 1, "--report", "r.json", "-o", "a.mp4")
    write_tone(Path("endless"), 300, 4)
    for music, title in (("./endless", "endless"), ("endless", "Endless")):
        assert cli(*flags, "--music", music).status == 0 and sound_of("a.mp4").std() > 0.005
        assert json.loads(Path("r.json").read_text())["track"] == title
        assert f"--music {music} ".encode() in Path("a.mp4").read_bytes()
