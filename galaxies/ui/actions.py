"""What each key does. The table in `keys` gives them their keys."""

from collections.abc import Callable
from itertools import pairwise

from galaxies.clock import FASTEST_STEPPING, SLOWEST_SPEED
from galaxies.light.looks import DARK_LOOKS, NEBULA
from galaxies.patterns.catalogue import named
from galaxies.scenes import soups
from galaxies.show import edits
from galaxies.show.modes import Mode
from galaxies.ui import menu
from galaxies.ui.menu import Menu
from galaxies.ui.session import Request, Session
from galaxies.ui.tools.editor import Editor
from galaxies.ui.tools.stack import Help, Readouts, Tool, ToolLevel

Action = Callable[[Session], None]


def ask(request: Request) -> Action:
    """Return an action that passes `request` to the window."""
    return lambda session: session.requests.append(request)


def start(session: Session) -> None:
    session.show.clock.paused = False


def stop(session: Session) -> None:
    session.show.clock.paused = True


def toggle_pause(session: Session) -> None:
    session.show.clock.paused = not session.show.clock.paused
    session.show.events.note("Paused" if session.show.clock.paused else "Running")


def step(session: Session) -> None:
    stop(session)
    session.show.step()


def set_speed(session: Session, speed: float) -> None:
    session.show.clock.choose_speed(speed)
    session.chosen_in_menu["speed"] = None
    session.notes.clear()
    session.show.events.note(f"{speed:,.10g} generation{'' if speed == 1 else 's'} a second")


def change_speed(session: Session, factor: float) -> None:
    present = session.show.clock.chosen_speed
    speed = float(f"{present * factor:.3g}")
    # Doubling from the usual speed would pass over the fastest at which cells keep their colours.
    if min(speed, present) < FASTEST_STEPPING < max(speed, present):
        speed = FASTEST_STEPPING
    set_speed(session, min(max(speed, SLOWEST_SPEED), session.show.active.fastest_speed))


def clear(session: Session) -> None:
    had_modes = session.show.modes or session.show.autopilot.is_on
    edits.clear(session.show)
    if had_modes:
        session.show.events.note("Cleared, and every mode is off. Press a or j for the scenes again")


def reset(session: Session) -> None:
    _say_if_taking_over(session)
    edits.reset(session.show)


def scatter(session: Session, share: float) -> None:
    _say_if_taking_over(session)
    edits.scatter(session.show, share)


def thin(session: Session, share: float) -> None:
    _say_if_taking_over(session)
    edits.thin(session.show, share)


def kill_purple(session: Session) -> None:
    session.show.kill_purple()
    session.show.events.note("Purple is dormant")


def toggle_mode(session: Session, purple: bool, kind: type[Mode]) -> None:
    """Start a mode, stop it, or if it is running in the other colour, change its colour."""
    show = session.show
    running = show.modes.get(kind.name)
    if not running:
        show.start(kind(purple, due=show.clock.played))
    elif running.purple == purple:
        del show.modes[kind.name]
    else:
        running.purple = purple
    _say_on_or_off(session, f"Purple {kind.title}" if purple else kind.title, kind.name in show.modes)


def toggle_autopilot(session: Session) -> None:
    """Turn the autopilot on or off. A scene that was only stopped goes on; otherwise the next one begins."""
    autopilot = session.show.autopilot
    autopilot.is_on = not autopilot.is_on
    if autopilot.is_on and not autopilot.scene_run:
        change_scene(session, 1)
        return
    if autopilot.is_on:
        session.tools.close(ToolLevel.EDITOR)
        start(session)
    _say_on_or_off(session, "Autopilot", autopilot.is_on)


def change_scene(session: Session, way: int) -> None:
    show, queue = session.show, session.show.autopilot.queue
    was_viewers = not show.autopilot.scene_run and show.universe.population
    session.tools.close(ToolLevel.EDITOR)
    if session.file_actions.gallery.is_on:
        session.file_actions.gallery.move(way)
        return
    show.go_to_scene(queue.next() if way > 0 else queue.previous())
    session.notes.clear()
    if was_viewers:
        show.events.note("Ctrl+Z brings your universe back")
    elif not session.settings.now.names:
        show.events.note(f"Scene: {menu.scene_name(session)}")


def toggle_hold(session: Session) -> None:
    autopilot = session.show.autopilot
    if not (autopilot.is_running_scene or autopilot.is_held or session.file_actions.gallery.is_on):
        session.show.events.note("There is no scene to hold. Press j for one")
        return
    autopilot.is_held = not autopilot.is_held
    session.show.events.note(
        "Holding this scene. Press y to let it go" if autopilot.is_held else "Scenes move on again"
    )


def next_palette(session: Session) -> None:
    """Choose the next palette, or after the last let them drift again.

    While they drift, it goes on from the palette that shows.
    """
    scenery = session.scenery
    if scenery.chosen_palette:
        menu.change_palette(session, 1)
    else:
        scenery.chosen_palette = menu.cycled(scenery.palettes, scenery.palette, 1)
    session.show.events.note(f"Palette: {menu.palette_name(session)}")


def next_camera(session: Session) -> None:
    """Choose the next camera style. On the open plane the first press only takes the camera back from the viewer."""
    camera = session.show.camera
    if camera.tracker and camera.bookmark().pose:
        camera.return_to_director()
    else:
        menu.change_camera(session, 1)
    session.show.events.note(f"Camera: {session.show.camera.style}")


def open_menu(session: Session) -> None:
    make_way_for_dialog(session)
    session.tools.open(Menu(session))


def gun_at_centre(session: Session, purple: bool) -> None:
    edits.stamp_gun(session.show, session.show.camera.centre, purple)


def gun_at_cursor(session: Session, purple: bool) -> None:
    if not session.cursor.is_in_the_sky:
        edits.stamp_gun(session.show, session.cursor.cell, purple)


def stamp_at_cursor(session: Session, purple: bool, name: str) -> None:
    if not session.cursor.is_in_the_sky:
        edits.stamp_at(session.show, named(name), session.cursor.cell, purple)


def spaceship(session: Session, purple: bool) -> None:
    edits.stamp_anywhere(session.show, named("middleweight-spaceship"), purple)


def short_line(session: Session, purple: bool) -> None:
    edits.stamp_anywhere(session.show, soups.line(int(session.show.rng.integers(5, 41))), purple)


def kaleidoscope(session: Session) -> None:
    edits.stamp_kaleidoscope(session.show)


def change_volume(session: Session, direction: int) -> None:
    menu.change_setting(session, direction, "volume")
    session.show.events.note(f"Volume {session.settings.now.volume}%")


def stop_music(session: Session) -> None:
    if not session.sound.paused:
        toggle_music(session)


def toggle_music(session: Session) -> None:
    sound = session.sound
    sound.paused = not sound.paused
    session.show.events.note("Music paused" if sound.paused else "Music playing")


def toggle_chimes(session: Session) -> None:
    session.settings.change(chimes=not session.settings.now.chimes)
    _say_on_or_off(session, "Chimes", session.settings.now.chimes)


def black_background(session: Session) -> None:
    session.scenery.backgrounds.choose(None)
    session.show.events.note("Background: black")


def another_background(session: Session) -> None:
    backgrounds = session.scenery.backgrounds
    backgrounds.choose(backgrounds.another() or backgrounds.current)
    session.show.events.note(f"Background: {menu.background_name(session)}")


def next_look(session: Session) -> None:
    following = dict(pairwise(DARK_LOOKS.values()))
    session.settings.change(look=following.get(session.scenery.look, NEBULA).name)
    session.show.events.note(f"Look: {session.scenery.look.name}")


def toggle_flame(session: Session) -> None:
    session.settings.change(flame=not session.settings.now.flame)
    _say_on_or_off(session, "Flame", session.settings.now.flame)


def toggle_help(session: Session) -> None:
    _toggle(session, Help, Help)
    session.notes.clear()


def toggle_readouts(session: Session) -> None:
    _toggle(session, Readouts, Readouts)


def toggle_editor(session: Session) -> None:
    if session.show.autopilot.is_on and not session.tools.find(Editor):
        session.show.events.note("You have taken over. Press a or j for the scenes again")
    session.tools.close(ToolLevel.DIALOG)
    _toggle(session, Editor, lambda: Editor(session.show, session.cursor))


def browse(session: Session) -> None:
    make_way_for_dialog(session)
    session.file_actions.browse()


def save(session: Session) -> None:
    make_way_for_dialog(session)
    session.file_actions.ask_to_save()


def make_way_for_dialog(session: Session) -> None:
    """Close the help, and clear the notes."""
    session.tools.close(ToolLevel.HELP)
    session.notes.clear()


def _say_on_or_off(session: Session, name: str, is_on: bool) -> None:
    session.show.events.note(f"{name} {'on' if is_on else 'off'}")


def _say_if_taking_over(session: Session) -> None:
    if session.show.autopilot.is_running_scene:
        session.show.events.note("You have taken over. Press j for the scenes again")


def _toggle(session: Session, kind: type[Tool], make: Callable[[], Tool]) -> None:
    if session.tools.find(kind):
        session.tools.close(kind.level)
    else:
        session.tools.open(make())
