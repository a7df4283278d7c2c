"""The menu: what each row shows and how it changes, and the tool that takes its keys."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from galaxies.clock import DEFAULT_SPEED, FAST_SPEED, seconds
from galaxies.light.backgrounds import Backgrounds
from galaxies.light.looks import LOOKS
from galaxies.settings.table import CAMERA_STYLES, DRIFT, SETTINGS, SHOT_KINDS
from galaxies.sound.player import SOURCE_NAMES
from galaxies.system import folders
from galaxies.text import printable
from galaxies.ui.cursor import ARROWS
from galaxies.ui.session import Session
from galaxies.ui.tools.stack import Tool, ToolLevel

Choice = TypeVar("Choice")

_SPEEDS = (1, 3, 8, DEFAULT_SPEED, 30, FAST_SPEED)
_SLEEPS = (None, 15, 30, 45, 60, 90, 120, 180)  # Minutes.


@dataclass(frozen=True)
class Row:
    """A row of the menu: what it shows, and how it changes."""

    name: str
    value: Callable[[Session], str]
    change: Callable[[Session, int], None]  # To the next choice with 1, and to the one before with -1.
    repeats: bool = False  # While a key is held.


def cycled(choices: Sequence[Choice], present: object, way: int) -> Choice:
    """Return the choice after `present`, or with a `way` of -1 the one before, wrapping round.

    From something that is not among the choices, it is the first or the last.
    """
    place = next((place for place, choice in enumerate(choices) if choice == present), -1 if way > 0 else 0)
    return choices[(place + way) % len(choices)]


def change_palette(session: Session, way: int) -> None:
    scenery = session.scenery
    scenery.chosen_palette = cycled([None, *scenery.palettes], scenery.chosen_palette, way)


def palette_name(session: Session) -> str:
    scenery = session.scenery
    return scenery.sky_palette.name if scenery.chosen_palette else f"{DRIFT} ({scenery.sky_palette.name})"


def change_camera(session: Session, way: int) -> None:
    camera = session.show.camera
    camera.choose_style(cycled(CAMERA_STYLES, camera.style, way))


def change_setting(session: Session, way: int, name: str) -> None:
    """Flip a switch, or take a percentage one step."""
    value, setting = getattr(session.settings.now, name), SETTINGS[name]
    session.settings.change(**{name: min(100, max(0, value + way * setting.menu_step)) if setting.read else not value})


def change_track(session: Session, way: int) -> None:
    session.sound.skips += way
    session.sound.paused = False


def scene_name(session: Session) -> str:
    """Return the running scene's name, without the folders that a scene file's name includes."""
    return printable(Path(_scene(session)).name)


def _row_of(name: str, label: str) -> Row:
    """Return the row for a setting whose declaration asks for one."""
    is_switch = not SETTINGS[name].read

    def value(session: Session) -> str:
        now = getattr(session.settings.now, name)
        return _on_or_off(now) if is_switch else f"{now}%"

    return Row(label, value, partial(change_setting, name=name), repeats=not is_switch)


def _scene(session: Session) -> str:
    autopilot = session.show.autopilot
    return str(autopilot.scene) if autopilot.is_running_scene else "none"


def _change_scene(session: Session, way: int) -> None:
    show = session.show
    queue = show.autopilot.queue
    show.go_to_scene(queue.pick(cycled(list(queue.scenes), _scene(session), way)))


def _change_hold(session: Session, way: int) -> None:
    session.show.autopilot.is_held = not session.show.autopilot.is_held


def _change_shot(session: Session, way: int) -> None:
    camera = session.show.camera
    camera.choose_kind(cycled([None, *SHOT_KINDS], camera.chosen_kind, way))


def _change_look(session: Session, way: int) -> None:
    session.settings.change(look=cycled(list(LOOKS), session.settings.now.look, way))
    session.chosen_in_menu["look"] = session.settings.now.look


def background_name(session: Session) -> str:
    backgrounds = session.scenery.backgrounds
    source = backgrounds.folder.name if backgrounds.folder else DRIFT
    return printable(f"{source} ({backgrounds.name})" if backgrounds.drifts else backgrounds.name)


def _change_background(session: Session, way: int) -> None:
    backgrounds = session.scenery.backgrounds
    present = (backgrounds.folder or DRIFT) if backgrounds.drifts else backgrounds.current
    choice = cycled(_background_choices(backgrounds), present, way)
    if isinstance(choice, str) or (choice and choice == backgrounds.own_folder):
        backgrounds.change_with_scenes(through_own=choice != DRIFT, suitable=session.scenery.palette.backgrounds)
    else:
        backgrounds.choose(choice)


def _background_choices(backgrounds: Backgrounds) -> list[Path | str | None]:
    own = [backgrounds.own_folder] if backgrounds.own_folder else backgrounds.own_pictures
    return [DRIFT, *own, *folders.bundled_backgrounds(), None]


def _change_speed(session: Session, way: int) -> None:
    clock = session.show.clock
    if further := [speed for speed in _SPEEDS[::way] if way * speed > way * clock.speed]:
        clock.choose_speed(further[0])
        session.chosen_in_menu["speed"] = clock.speed


def _change_music(session: Session, way: int) -> None:
    session.sound.source, session.sound.paused = cycled(SOURCE_NAMES, session.sound.source, way), False


def _track(session: Session) -> str:
    sound = session.sound
    if sound.paused:
        return "paused"
    return str((sound.listening if sound.source == "listening" else sound.playing) or "none")


def _sleep(session: Session) -> str:
    end = session.sleep.end
    return "off" if end is None else f"in {max(1, math.ceil(seconds(end - session.show.clock.now) / 60))} min"


def _change_sleep(session: Session, way: int) -> None:
    timer = session.sleep
    minutes = cycled(_SLEEPS, timer.length and timer.length / 60, way)
    timer.length, timer.set_at = minutes and 60 * minutes, session.show.clock.now


def _change_full_screen(session: Session, way: int) -> None:
    session.requests.append("full screen")


def _on_or_off(is_on: bool) -> str:
    return "on" if is_on else "off"


ROWS = (
    Row("Scene", scene_name, _change_scene),
    Row("Palette", palette_name, change_palette),
    Row("Camera", lambda session: session.show.camera.style, change_camera),
    Row("Shot", lambda session: session.show.camera.chosen_kind or "auto", _change_shot),
    Row("Look", lambda session: session.scenery.look.name, _change_look),
    Row("Background", background_name, _change_background),
    Row("Speed", lambda session: f"{session.show.clock.speed:,.10g} a second", _change_speed),
    Row("Music", lambda session: session.sound.source, _change_music),
    Row("Track", _track, change_track),
    *(_row_of(name, setting.menu) for name, setting in SETTINGS.items() if setting.menu),
    Row("Sleep", _sleep, _change_sleep),
    Row("Hold the scene", lambda session: _on_or_off(session.show.autopilot.is_held), _change_hold),
    Row("Full screen", lambda session: _on_or_off(session.is_full_screen), _change_full_screen),
)


class Menu(Tool):
    """The menu as a tool, for arrows or the mouse. Any key that it has no use for works as usual."""

    level = ToolLevel.DIALOG
    is_modal = True

    def __init__(self, session: Session) -> None:
        self._session = session
        self.selected = 0

    def press(self, key: str) -> bool:
        if key in ARROWS:
            way, down = ARROWS[key]
            self.selected = (self.selected + down) % len(ROWS)
            if way:
                self.change(self.selected, way)
        self.is_finished = key == "enter"
        return key in ARROWS or self.is_finished

    def repeats(self, key: str) -> bool:
        return key in ("up", "down") or (key in ARROWS and ROWS[self.selected].repeats)

    def change(self, row: int, way: int) -> None:
        self.selected = row
        ROWS[row].change(self._session, way)

    def turn_wheel(self, steps: int) -> bool:
        return self.press("up" if steps > 0 else "down")

    def click(self, shift: bool) -> bool:
        """Close the menu, as the click was beside it."""
        self.is_finished = True
        return True
