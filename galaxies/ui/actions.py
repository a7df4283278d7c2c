"""What each key does. The table in `keys` gives them their keys."""

from collections.abc import Callable
from itertools import pairwise

from galaxies.director import shapes
from galaxies.patterns.catalogue import named
from galaxies.show import edits
from galaxies.show.modes import Mode
from galaxies.show.settings import DARK_LOOKS
from galaxies.ui.tools.browser import Browser
from galaxies.ui.tools.saving import SavePrompt
from galaxies.ui.workbench import Request, Workbench

Action = Callable[[Workbench], None]

_VOLUME_STEP = 5


def _on_or_off(bench: Workbench, name: str, is_on: bool) -> None:
    bench.show.note(f"{name} {'on' if is_on else 'off'}")


def ask(request: Request) -> Action:
    return lambda bench: bench.requests.append(request)


def start(bench: Workbench) -> None:
    bench.show.paused = False


def stop(bench: Workbench) -> None:
    bench.show.paused = True


def toggle_pause(bench: Workbench) -> None:
    bench.show.paused = not bench.show.paused
    bench.show.note("Paused" if bench.show.paused else "Running")


def step(bench: Workbench) -> None:
    stop(bench)
    bench.show.step()


def set_speed(bench: Workbench, speed: int) -> None:
    bench.show.speed = speed
    bench.show.note(f"{speed} generations a second")


def clear(bench: Workbench) -> None:
    had_modes = bench.show.modes or bench.show.autopilot.is_on
    edits.clear(bench.show)
    if had_modes:
        bench.show.note("Cleared, and every mode is off. Press a for the autopilot")


def reset(bench: Workbench) -> None:
    edits.reset(bench.show)


def scatter(bench: Workbench, share: float) -> None:
    edits.scatter(bench.show, share)


def thin(bench: Workbench, share: float) -> None:
    edits.thin(bench.show, share)


def kill_purple(bench: Workbench) -> None:
    bench.show.kill_purple()
    bench.show.note("Purple is dormant")


def undo(bench: Workbench) -> None:
    bench.show.note("Undone" if bench.show.undo() else "Nothing to undo")


def toggle_mode(bench: Workbench, purple: bool, kind: type[Mode]) -> None:
    show = bench.show
    running = show.modes.get(kind.name)
    if not running:
        show.start(kind(purple, due=show.clock))
    elif running.purple == purple:
        del show.modes[kind.name]
    else:
        running.purple = purple
    _on_or_off(bench, f"Purple {kind.title}" if purple else kind.title, kind.name in show.modes)


def toggle_autopilot(bench: Workbench) -> None:
    autopilot = bench.show.autopilot
    autopilot.switch(not autopilot.is_on)
    _on_or_off(bench, "Autopilot", autopilot.is_on)


def gun_at_centre(bench: Workbench, purple: bool) -> None:
    universe = bench.show.universe
    edits.stamp_gun(bench.show, (universe.width // 2, universe.height // 2), purple)


def gun_at_cursor(bench: Workbench, purple: bool) -> None:
    edits.stamp_gun(bench.show, bench.cursor_cell, purple)


def stamp_at_cursor(bench: Workbench, purple: bool, name: str) -> None:
    edits.stamp_at(bench.show, named(name), bench.cursor_cell, purple)


def spaceship(bench: Workbench, purple: bool) -> None:
    edits.stamp_anywhere(bench.show, named("middleweight-spaceship"), purple)


def short_line(bench: Workbench, purple: bool) -> None:
    edits.stamp_anywhere(bench.show, shapes.line(int(bench.show.rng.integers(5, 41))), purple)


def kaleidoscope(bench: Workbench) -> None:
    edits.stamp(bench.show, shapes.kaleidoscope_line(bench.show.rng, bench.show.universe), purple=False)


def change_volume(bench: Workbench, direction: int) -> None:
    sound = bench.show.sound
    sound.volume = min(100, max(0, sound.volume + direction * _VOLUME_STEP))
    bench.show.note(f"Volume {sound.volume}%")


def next_track(bench: Workbench) -> None:
    bench.show.sound.skips += 1
    bench.show.sound.paused = False


def toggle_music(bench: Workbench) -> None:
    sound = bench.show.sound
    sound.paused = not sound.paused
    bench.show.note("Music paused" if sound.paused else "Music playing")


def toggle_chimes(bench: Workbench) -> None:
    bench.show.sound.chimes = not bench.show.sound.chimes
    _on_or_off(bench, "Chimes", bench.show.sound.chimes)


def black_background(bench: Workbench) -> None:
    bench.show.picture.change_background(None, bench.show.now)


def another_background(bench: Workbench) -> None:
    show = bench.show
    if background := show.picture.another_background(show.scenery_rng):
        show.picture.change_background(background, show.now)


def next_look(bench: Workbench) -> None:
    picture = bench.show.picture
    following = dict(pairwise(DARK_LOOKS))
    picture.look = following.get(picture.look, DARK_LOOKS[0])
    bench.show.glare.jolt(bench.show.now)
    bench.show.note(f"Look: {picture.look}")


def toggle_flame(bench: Workbench) -> None:
    bench.show.picture.flame = not bench.show.picture.flame
    bench.show.observe()
    bench.show.glare.jolt(bench.show.now)
    _on_or_off(bench, "Flame", bench.show.picture.flame)


def toggle_help(bench: Workbench) -> None:
    bench.help_page = 0 if bench.help_page is None else None
    bench.show.notes.clear()


def toggle_readouts(bench: Workbench) -> None:
    bench.readouts_are_open = not bench.readouts_are_open


def browse(bench: Workbench) -> None:
    bench.open_dialog(Browser)


def save(bench: Workbench) -> None:
    bench.open_dialog(lambda: SavePrompt(bench.show))
