import pygame
import pytest
from PIL import Image

from galaxies.sound.finding import find_music
from galaxies.system import folders
from galaxies.views.window.choices import choices_of
from tests.support.applications import driving
from tests.support.shows import open_tools, plan_of, warnings_of
from tests.support.tones import write_tone


@pytest.fixture
def app(tmp_path):
    for name in ("album/10.wav", "album/2.wav"):
        write_tone(tmp_path / name, 300, 9)
    for name in ("album/cover.jpg", "photos/a.jpg", "photos/b.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        Image.new("RGB", (8, 8), "navy").save(tmp_path / name)
    plan = plan_of(paused=True, music=find_music(folders.bundled("music")))
    with driving(plan, (32, 32)) as app:
        app.wait_for_music()
        yield app


def drop(app, *paths):
    for path in paths:
        app.post(pygame.DROPFILE, file=str(path))
    app.tick()
    app.session.drops.jobs.settle()
    app.wait(1, tick=0.1)
    app.wait_for_music()


@pytest.mark.parametrize("names", [["album"], ["album/cover.jpg", "album/10.wav", "album/2.wav"]])
def test_an_album_plays_from_its_start_and_its_cover_is_left_alone(app, tmp_path, names):
    app.session.sound.paused = True
    drop(app, *(tmp_path / name for name in names))
    assert (app.session.sound.playing.title, len(app.session.sound.tracks), app.session.sound.paused) == ("2", 2, False)
    assert (app.session.scenery.backgrounds.current, open_tools(app.session), warnings_of(app.session)) == (
        None,
        [],
        [],
    )


@pytest.mark.parametrize("name", ["photos/a.jpg", "photos"])
def test_a_picture_or_a_folder_of_them_is_shown_and_remembered(app, tmp_path, name):
    drop(app, tmp_path / name)
    assert app.session.scenery.backgrounds.current.parent == tmp_path / "photos"
    assert choices_of(app.session)["background"] == str(tmp_path / name)


@pytest.mark.parametrize(("name", "phrase"), [("a.mp3", "Cannot play"), ("a.m3u", "no such"), ("a.jpg", "Cannot show")])
def test_what_cannot_be_used_changes_nothing(app, tmp_path, name, phrase):
    before = app.session.sound.playing, choices_of(app.session)
    (tmp_path / name).write_text("nothing")
    drop(app, tmp_path / name)
    (note,) = warnings_of(app.session)
    assert phrase in note and (app.session.sound.playing, choices_of(app.session)) == before


def test_a_film_among_photos_does_not_make_them_music(app, tmp_path):
    (tmp_path / "photos/clip.mp4").write_bytes(b"film")
    drop(app, tmp_path / "photos")
    assert (app.session.scenery.backgrounds.folder, warnings_of(app.session)) == (tmp_path / "photos", [])
