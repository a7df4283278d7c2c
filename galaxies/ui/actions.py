"""What each key does. The table in `keys` gives them their keys."""

from collections.abc import Callable
from itertools import pairwise

from galaxies.clock import FASTEST_STEPPING, SLOWEST_SPEED
from galaxies.director import shapes
from galaxies.light.looks import DARK_LOOKS, NEBULA
from galaxies.patterns.catalogue import named
from galaxies.show import edits
from galaxies.show.modes import Mode
from galaxies.ui import menu_rows
from galaxies.ui.tools.editor import Editor
from galaxies.ui.tools.menu import Menu
from galaxies.ui.tools.panels import Help, Readouts
from galaxies.ui.tools.stack import Level, Tool
from galaxies.ui.workbench import Request, Workbench

Action = Callable[[Workbench], None]


def _on_or_off(bench: Workbench, name: str, is_on: bool) -> None:
    bench.show.events.note(f"{name} {'on' if is_on else 'off'}")


def ask(request: Request) -> Action:
    return lambda bench: bench.requests.append(request)


def start(bench: Workbench) -> None:
    bench.show.clock.paused = False


def stop(bench: Workbench) -> None:
    bench.show.clock.paused = True


def toggle_pause(bench: Workbench) -> None:
    bench.show.clock.paused = not bench.show.clock.paused
    bench.show.events.note("Paused" if bench.show.clock.paused else "Running")


def step(bench: Workbench) -> None:
    stop(bench)
    bench.show.step()


def set_speed(bench: Workbench, speed: float) -> None:
    bench.show.clock.speed = speed
    bench.chosen_in_menu["speed"] = None
    bench.notes.clear()
    bench.show.events.note(f"{speed:,.10g} generation{'' if speed == 1 else 's'} a second")


def change_speed(bench: Workbench, factor: float) -> None:
    show = bench.show
    speed = float(f"{show.clock.speed * factor:.3g}")
    # Doubling from the usual speed would pass over the fastest at which cells keep their colours.
    has_passed_over = min(speed, show.clock.speed) < FASTEST_STEPPING < max(speed, show.clock.speed)
    set_speed(
        bench, min(max(FASTEST_STEPPING if has_passed_over else speed, SLOWEST_SPEED), show.theatre.fastest_speed)
    )


def clear(bench: Workbench) -> None:
    had_modes = bench.show.modes or bench.show.autopilot.is_on
    edits.clear(bench.show)
    if had_modes:
        bench.show.events.note("Cleared, and every mode is off. Press a or j for the scenes again")


def reset(bench: Workbench) -> None:
    _say_if_taking_over(bench)
    edits.reset(bench.show)


def scatter(bench: Workbench, share: float) -> None:
    _say_if_taking_over(bench)
    edits.scatter(bench.show, share)


def thin(bench: Workbench, share: float) -> None:
    _say_if_taking_over(bench)
    edits.thin(bench.show, share)


def _say_if_taking_over(bench: Workbench) -> None:
    if bench.show.autopilot.is_performing:
        bench.show.events.note("You have taken over. Press j for the scenes again")


def kill_purple(bench: Workbench) -> None:
    bench.show.kill_purple()
    bench.show.events.note("Purple is dormant")


def toggle_mode(bench: Workbench, purple: bool, kind: type[Mode]) -> None:
    show = bench.show
    running = show.modes.get(kind.name)
    if not running:
        show.start(kind(purple, due=show.clock.played))
    elif running.purple == purple:
        del show.modes[kind.name]
    else:
        running.purple = purple
    _on_or_off(bench, f"Purple {kind.title}" if purple else kind.title, kind.name in show.modes)


def toggle_autopilot(bench: Workbench) -> None:
    """A scene that was only stopped goes on. Otherwise the next one begins."""
    autopilot = bench.show.autopilot
    autopilot.is_on = not autopilot.is_on
    if autopilot.is_on and not autopilot.performance:
        change_scene(bench, 1)
        return
    if autopilot.is_on:
        bench.tools.close(Level.EDITOR)
        start(bench)
    _on_or_off(bench, "Autopilot", autopilot.is_on)


def change_scene(bench: Workbench, way: int) -> None:
    show, programme = bench.show, bench.show.autopilot.programme
    was_viewers = not show.autopilot.performance and show.universe.population
    bench.tools.close(Level.EDITOR)
    show.go_to_scene(programme.next() if way > 0 else programme.previous())
    bench.notes.clear()
    if was_viewers:
        show.events.note("Ctrl+Z brings your universe back")
    elif not bench.settings.now.names:
        show.events.note(f"Scene: {menu_rows.scene_name(bench)}")


def toggle_hold(bench: Workbench) -> None:
    autopilot = bench.show.autopilot
    if not (autopilot.is_performing or autopilot.is_held):
        bench.show.events.note("There is no scene to hold. Press j for one")
        return
    autopilot.is_held = not autopilot.is_held
    bench.show.events.note("Holding this scene. Press y to let it go" if autopilot.is_held else "Scenes move on again")


def next_palette(bench: Workbench) -> None:
    """While it drifts, it goes on from the palette that shows. After the last it drifts again."""
    scenery = bench.scenery
    if scenery.chosen_palette:
        menu_rows.change_palette(bench, 1)
    else:
        scenery.chosen_palette = menu_rows.stepped(scenery.palettes, scenery.palette, 1)
    bench.show.events.note(f"Palette: {menu_rows.palette_name(bench)}")


def next_camera(bench: Workbench) -> None:
    """On the open plane the first press only takes the camera back from the viewer."""
    camera = bench.show.camera
    if camera.tracker and camera.bookmark().pose:
        camera.give_back()
    else:
        menu_rows.change_camera(bench, 1)
    bench.show.events.note(f"Camera: {bench.show.camera.style}")


def open_menu(bench: Workbench) -> None:
    make_way_for_dialog(bench)
    bench.tools.open(Menu(bench))


def gun_at_centre(bench: Workbench, purple: bool) -> None:
    edits.stamp_gun(bench.show, bench.show.camera.centre, purple)


def gun_at_cursor(bench: Workbench, purple: bool) -> None:
    edits.stamp_gun(bench.show, bench.cursor.cell, purple)


def stamp_at_cursor(bench: Workbench, purple: bool, name: str) -> None:
    edits.stamp_at(bench.show, named(name), bench.cursor.cell, purple)


def spaceship(bench: Workbench, purple: bool) -> None:
    edits.stamp_anywhere(bench.show, named("middleweight-spaceship"), purple)


def short_line(bench: Workbench, purple: bool) -> None:
    edits.stamp_anywhere(bench.show, shapes.line(int(bench.show.rng.integers(5, 41))), purple)


def kaleidoscope(bench: Workbench) -> None:
    edits.stamp(bench.show, shapes.kaleidoscope_line(bench.show.rng, edits.field_of(bench.show)), purple=False)


def change_volume(bench: Workbench, direction: int) -> None:
    menu_rows.change_setting(bench, direction, "volume")
    bench.show.events.note(f"Volume {bench.settings.now.volume}%")


def change_track(bench: Workbench, way: int) -> None:
    menu_rows.change_track(bench, way)


def stop_music(bench: Workbench) -> None:
    if not bench.sound.paused:
        toggle_music(bench)


def toggle_music(bench: Workbench) -> None:
    sound = bench.sound
    sound.paused = not sound.paused
    bench.show.events.note("Music paused" if sound.paused else "Music playing")


def toggle_chimes(bench: Workbench) -> None:
    bench.settings.change(chimes=not bench.settings.now.chimes)
    _on_or_off(bench, "Chimes", bench.settings.now.chimes)


def black_background(bench: Workbench) -> None:
    bench.scenery.backgrounds.choose(None)


def another_background(bench: Workbench) -> None:
    backgrounds = bench.scenery.backgrounds
    backgrounds.choose(backgrounds.another() or backgrounds.current)


def next_look(bench: Workbench) -> None:
    following = dict(pairwise(DARK_LOOKS.values()))
    bench.settings.change(look=following.get(bench.scenery.look, NEBULA).name)
    bench.show.events.note(f"Look: {bench.scenery.look.name}")


def toggle_flame(bench: Workbench) -> None:
    bench.settings.change(flame=not bench.settings.now.flame)
    _on_or_off(bench, "Flame", bench.settings.now.flame)


def toggle_help(bench: Workbench) -> None:
    _toggle(bench, Help, Help)
    bench.notes.clear()


def toggle_readouts(bench: Workbench) -> None:
    _toggle(bench, Readouts, Readouts)


def toggle_editor(bench: Workbench) -> None:
    if bench.show.autopilot.is_on and not bench.tools.find(Editor):
        bench.show.events.note("You have taken over. Press a or j for the scenes again")
    bench.tools.close(Level.DIALOG)
    _toggle(bench, Editor, lambda: Editor(bench.show, bench.cursor))


def browse(bench: Workbench) -> None:
    make_way_for_dialog(bench)
    bench.filing.browse()


def save(bench: Workbench) -> None:
    make_way_for_dialog(bench)
    bench.filing.ask_to_save()


def _toggle(bench: Workbench, kind: type[Tool], make: Callable[[], Tool]) -> None:
    if bench.tools.find(kind):
        bench.tools.close(kind.level)
    else:
        bench.tools.open(make())


def make_way_for_dialog(bench: Workbench) -> None:
    bench.tools.close(Level.HELP)
    bench.notes.clear()
