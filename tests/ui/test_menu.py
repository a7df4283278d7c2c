import pygame
import pytest

from galaxies import folders
from galaxies.sound.finding import Music
from galaxies.sound.tags import Track
from galaxies.ui.menu_rows import ROWS
from galaxies.ui.overlays.overlays import Overlays
from tests.support.applications import driving
from tests.support.shows import empty_bench, open_tools, plan_of, press, resize, tiny_galaxy_bench, wait

PLACES = {row.name: place for place, row in enumerate(ROWS)}


def shown(bench):
    return {row.name: row.value(bench) for row in ROWS}


def values_going_right(bench, name, steps):
    press(bench, "enter", *["down"] * PLACES[name])
    values = []
    for _ in range(steps):
        press(bench, "right")
        values.append(shown(bench)[name])
    press(bench, "enter")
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
    before = shown(bench := tiny_galaxy_bench())
    assert values_going_right(bench, name, len(values)) == values
    others = before.keys() - {name, "Palette" if name == "Scene" else name}
    assert [shown(bench)[other] for other in others] == [before[other] for other in others]
    assert not open_tools(bench)


def test_the_backgrounds_go_round_through_drift_and_black():
    ours = folders.bundled_backgrounds()
    values = values_going_right(empty_bench(gallery=tuple(ours)), "Background", len(ours) + 2)
    assert values[0].startswith("drift (") and values[1:] == [*(path.stem for path in ours), "black"]


def test_the_track_goes_on_and_back():
    tracks = tuple(map(Track, sorted(folders.bundled("music").glob("*.mp3"))))
    with driving(plan_of(music=Music(tracks)), (96, 64)) as app:
        titles = []
        for keys in (["enter", *["down"] * PLACES["Track"]], ["right"], ["left"]):
            press(app.bench, *keys)
            app.wait(4, beat=0.5)
            titles.append(shown(app.bench)["Track"])
    assert titles[0] == titles[2] != titles[1] and "none" not in titles


def test_the_sleep_timer_counts_down_from_when_it_was_set_and_ends_the_show():
    with driving(plan_of(paused=True), (32, 32)) as app:
        app.wait(100, beat=10)
        values_going_right(app.bench, "Sleep", 1)
        app.wait(14 * 60, beat=10)
        assert shown(app.bench)["Sleep"] == "in 1 min" and app.application.is_running
        app.wait(70, beat=10)
        assert not app.application.is_running


@pytest.mark.parametrize("size", [(480, 270), (270, 480), (1920, 1080)])
def test_all_of_it_fits_and_every_row_can_be_clicked(size):
    pygame.font.init()
    resize(bench := empty_bench(), size)
    wait(bench, 9)
    press(bench, "enter")
    (sprite,) = Overlays(bench, pygame.Surface((1, 1), 0, 32)).sprites()
    assert pygame.Rect(0, 0, *size).contains(sprite.rect) and len(sprite.buttons) == 2 * len(ROWS)


def test_the_mouse_changes_a_row_and_a_click_beside_closes_it_and_erases_nothing():
    with driving(plan_of(paused=True, board=(90, 160)), (480, 270)) as app:

        def click(pixel):
            for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                app.post(kind, pos=pixel, button=1)
            app.beat()

        press(app.bench, "5", "enter")
        app.wait(2)  # A click that comes with the focus is ignored.
        population = app.show.universe.population
        menu = next(sprite for sprite in Overlays(app.bench, app.window.surface()).sprites() if sprite.buttons)
        quieter, _ = menu.buttons[2 * PLACES["Volume"]]
        click(quieter.move(menu.position).center)
        assert app.bench.settings.now.volume == 55
        click((60, 135))
        assert not open_tools(app.bench) and app.show.universe.population == population


def test_enter_belongs_to_an_open_tool():
    press(bench := empty_bench(), "e", "enter")
    assert open_tools(bench) == ["Editor"] and bench.show.universe.population == 1
