"""The rows of the menu: what each shows, and how it changes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from galaxies import folders
from galaxies.clock import DEFAULT_SPEED, TOP_SPEED, seconds
from galaxies.light.backgrounds import Backgrounds
from galaxies.light.looks import LOOKS
from galaxies.settings.table import CAMERA_STYLES, DRIFT, SETTINGS
from galaxies.text import printable
from galaxies.ui.workbench import Workbench

Choice = TypeVar("Choice")

_SPEEDS = (1, 3, 8, DEFAULT_SPEED, 30, TOP_SPEED)
_SLEEPS = (None, 15, 30, 45, 60, 90, 120, 180)  # Minutes.


@dataclass(frozen=True)
class Row:
    name: str
    value: Callable[[Workbench], str]
    change: Callable[[Workbench, int], None]  # To the next choice with 1, and to the one before with -1.
    repeats: bool = False  # While a key is held.


def stepped(choices: Sequence[Choice], present: object, way: int) -> Choice:
    """Round and round. From something that is not among them, it is the first or the last."""
    place = next((place for place, choice in enumerate(choices) if choice == present), -1 if way > 0 else 0)
    return choices[(place + way) % len(choices)]


def change_palette(bench: Workbench, way: int) -> None:
    scenery = bench.scenery
    scenery.chosen_palette = stepped([None, *scenery.palettes], scenery.chosen_palette, way)


def palette_name(bench: Workbench) -> str:
    scenery = bench.scenery
    return scenery.sky_palette.name if scenery.chosen_palette else f"{DRIFT} ({scenery.sky_palette.name})"


def change_camera(bench: Workbench, way: int) -> None:
    camera = bench.show.camera
    camera.choose_style(stepped(CAMERA_STYLES, camera.style, way))


def change_setting(bench: Workbench, way: int, name: str) -> None:
    """Flip a switch, or take a percentage one step."""
    value, setting = getattr(bench.settings.now, name), SETTINGS[name]
    bench.settings.change(**{name: min(100, max(0, value + way * setting.menu_step)) if setting.read else not value})


def _row_of(name: str, label: str) -> Row:
    """Return the row for a setting whose declaration asks for one."""
    is_switch = not SETTINGS[name].read

    def value(bench: Workbench) -> str:
        now = getattr(bench.settings.now, name)
        return _on_or_off(now) if is_switch else f"{now}%"

    return Row(label, value, partial(change_setting, name=name), repeats=not is_switch)


def change_track(bench: Workbench, way: int) -> None:
    bench.sound.skips += way
    bench.sound.paused = False


def _scene(bench: Workbench) -> str:
    autopilot = bench.show.autopilot
    return str(autopilot.scene) if autopilot.is_performing else "none"


def scene_name(bench: Workbench) -> str:
    """A file's is its whole path."""
    return printable(Path(_scene(bench)).name)


def _change_scene(bench: Workbench, way: int) -> None:
    show = bench.show
    programme = show.autopilot.programme
    show.go_to_scene(programme.pick(stepped(list(programme.scenes), _scene(bench), way)))


def _change_hold(bench: Workbench, way: int) -> None:
    bench.show.autopilot.is_held = not bench.show.autopilot.is_held


def _change_look(bench: Workbench, way: int) -> None:
    bench.settings.change(look=stepped(list(LOOKS), bench.settings.now.look, way))
    bench.chosen_in_menu["look"] = bench.settings.now.look


def _background(bench: Workbench) -> str:
    backgrounds = bench.scenery.backgrounds
    name = backgrounds.current.stem if backgrounds.current else "black"
    source = backgrounds.folder.name if backgrounds.folder else DRIFT
    return printable(f"{source} ({name})" if backgrounds.drifts else name)


def _change_background(bench: Workbench, way: int) -> None:
    backgrounds = bench.scenery.backgrounds
    present = (backgrounds.folder or DRIFT) if backgrounds.drifts else backgrounds.current
    choice = stepped(_background_choices(backgrounds), present, way)
    if isinstance(choice, str) or (choice and choice == backgrounds.own_folder):
        backgrounds.let_drift(through_own=choice != DRIFT, suitable=bench.scenery.palette.backgrounds)
    else:
        backgrounds.choose(choice)


def _background_choices(backgrounds: Backgrounds) -> list[Path | str | None]:
    own = [backgrounds.own_folder] if backgrounds.own_folder else backgrounds.own_pictures
    return [DRIFT, *own, *folders.bundled_backgrounds(), None]


def _change_speed(bench: Workbench, way: int) -> None:
    clock = bench.show.clock
    further = [speed for speed in _SPEEDS[::way] if way * speed > way * clock.speed]
    clock.speed = bench.chosen_in_menu["speed"] = further[0] if further else clock.speed


def _track(bench: Workbench) -> str:
    return "paused" if bench.sound.paused else str(bench.sound.playing or "none")


def _sleep(bench: Workbench) -> str:
    end = bench.sleep.end
    return "off" if end is None else f"in {max(1, math.ceil(seconds(end - bench.show.clock.now) / 60))} min"


def _change_sleep(bench: Workbench, way: int) -> None:
    timer = bench.sleep
    minutes = stepped(_SLEEPS, timer.length and timer.length / 60, way)
    timer.length, timer.set_at = minutes and 60 * minutes, bench.show.clock.now


def _change_full_screen(bench: Workbench, way: int) -> None:
    bench.requests.append("full screen")


def _on_or_off(is_on: bool) -> str:
    return "on" if is_on else "off"


ROWS = (
    Row("Scene", scene_name, _change_scene),
    Row("Palette", palette_name, change_palette),
    Row("Camera", lambda bench: bench.show.camera.style, change_camera),
    Row("Look", lambda bench: bench.scenery.look.name, _change_look),
    Row("Background", _background, _change_background),
    Row("Speed", lambda bench: f"{bench.show.clock.speed:,.10g} a second", _change_speed),
    Row("Track", _track, change_track),
    *(_row_of(name, setting.menu) for name, setting in SETTINGS.items() if setting.menu),
    Row("Sleep", _sleep, _change_sleep),
    Row("Hold the scene", lambda bench: _on_or_off(bench.show.autopilot.is_held), _change_hold),
    Row("Full screen", lambda bench: _on_or_off(bench.is_full_screen), _change_full_screen),
)
