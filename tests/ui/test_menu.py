import pygame
import pytest

from galaxies.sound.finding import Music
from galaxies.sound.tracks import Track
from galaxies.system import folders
from galaxies.ui.menu import ROWS
from galaxies.ui.overlays.overlays import Overlays
from tests.support.applications import driving
from tests.support.shows import empty_session, open_tools, plan_of, press, resize, tiny_galaxy_session, wait

PLACES = {row.name: place for place, row in enumerate(ROWS)}


def shown(session):
    return {row.name: row.value(session) for row in ROWS}


def values_going_right(session, name, steps):
    press(session, "enter", *["down"] * PLACES[name])
    values = []
    for _ in range(steps):
        press(session, "right")
        values.append(shown(session)[name])
    press(session, "enter")
    return values


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Scene", ["barred", "ring"]),
        ("Palette", ["galaxies", "infrared"]),
        ("Camera", ["cuts", "still", "glide"]),
        ("Look", ["classic", "ghost", "contrast", "plain", "nebula"]),
        ("Speed", ["30 a second", "60 a second", "60 a second"]),
        ("Volume", ["65%", "70%"]),
        ("Chimes", ["on", "off"]),
        ("Captions", ["on", "off"]),
        ("Sleep", ["in 15 min", "in 30 min"]),
        ("Hold the scene", ["on", "off"]),
    ],
)
def test_the_arrows_change_one_row_and_no_other(name, values):
    before = shown(session := tiny_galaxy_session())
    assert values_going_right(session, name, len(values)) == values
    others = before.keys() - {name, "Palette" if name == "Scene" else name}
    assert [shown(session)[other] for other in others] == [before[other] for other in others]
    assert not open_tools(session)


def test_the_backgrounds_go_round_through_drift_and_black():
    ours = folders.bundled_backgrounds()
    values = values_going_right(empty_session(gallery=tuple(ours)), "Background", len(ours) + 2)
    assert values[0].startswith("drift (") and values[1:] == [*(path.stem for path in ours), "black"]


def test_the_track_goes_on_and_back():
    tracks = tuple(map(Track, sorted(folders.bundled("music").glob("*.mp3"))))
    with driving(plan_of(music=Music(tracks)), (96, 64)) as app:
        titles = []
        for keys in (["enter", *["down"] * PLACES["Track"]], ["right"], ["left"]):
            press(app.session, *keys)
            app.wait(4, tick=0.5)
            titles.append(shown(app.session)["Track"])
    assert titles[0] == titles[2] != titles[1] and "none" not in titles


def test_the_sleep_timer_counts_down_from_when_it_was_set_and_ends_the_show():
    with driving(plan_of(paused=True), (32, 32)) as app:
        app.wait(100, tick=10)
        values_going_right(app.session, "Sleep", 1)
        app.wait(14 * 60, tick=10)
        assert shown(app.session)["Sleep"] == "in 1 min" and app.application.is_running
        app.wait(70, tick=10)
        assert not app.application.is_running


@pytest.mark.parametrize("size", [(480, 270), (270, 480), (1920, 1080)])
def test_all_of_it_fits_and_every_row_can_be_clicked(size):
    pygame.font.init()
    resize(session := empty_session(), size)
    wait(session, 9)
    press(session, "enter")
    (sprite,) = Overlays(session, pygame.Surface((1, 1), 0, 32)).sprites()
    assert pygame.Rect(0, 0, *size).contains(sprite.rect) and len(sprite.buttons) == 2 * len(ROWS)


def test_the_mouse_changes_a_row_and_a_click_beside_closes_it_and_erases_nothing():
    with driving(plan_of(paused=True, board=(90, 160)), (480, 270)) as app:

        def click(pixel):
            for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                app.post(kind, pos=pixel, button=1)
            app.tick()

        press(app.session, "5", "enter")
        app.wait(2)  # A click that comes with the focus is ignored.
        population = app.show.universe.population
        menu = next(sprite for sprite in Overlays(app.session, app.window.surface()).sprites() if sprite.buttons)
        quieter, _ = menu.buttons[2 * PLACES["Volume"]]
        click(quieter.move(menu.position).center)
        assert app.session.settings.now.volume == 55
        click((60, 135))
        assert not open_tools(app.session) and app.show.universe.population == population


def test_enter_belongs_to_an_open_tool():
    press(session := empty_session(), "e", "enter")
    assert open_tools(session) == ["Editor"] and session.show.universe.population == 1


def test_a_speed_that_nobody_chose_is_not_remembered():
    (session := empty_session()).show.clock.hurry(8)
    next(row for row in ROWS if row.name == "Speed").change(session, 1)
    assert "speed" not in session.chosen_in_menu
