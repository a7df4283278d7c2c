"""The key table. The keyboard, `--press` and the help overlay all go by it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from galaxies.clock import DEFAULT_SPEED, FAST_SPEED
from galaxies.show.modes import Gliders, Pulse
from galaxies.ui import actions as do
from galaxies.ui import editing_actions as edit
from galaxies.ui import menu
from galaxies.ui.actions import Action
from galaxies.ui.cursor import ARROWS
from galaxies.ui.menu import Menu
from galaxies.ui.session import Session


@dataclass(frozen=True)
class Binding:
    """A row of the key table: its words in the help, and the action of each of its keys."""

    label: str
    description: str
    actions: dict[str, Action] = field(default_factory=dict)
    has_purple_version: bool = False
    changes_timing: bool = False  # So it has no place in a film of one frame a generation.
    needs_board: bool = True  # So it has no place in frames that grow with the life.
    needs_a_viewer: bool = False  # It opens something, or uses the clipboard, so it cannot be sent from outside.
    repeats: bool = False  # While it is held.


def _key(key: str, description: str, action: Action, **traits: bool) -> Binding:
    return Binding(key if len(key) == 1 else key.title(), description, {key: action}, **traits)


def _setting(key: str, description: str, action: Action) -> Binding:
    return _key(key, description, action, needs_board=False)


def _stamp(key: str, description: str, action: Callable[..., None], **details: object) -> Binding:
    """Return a binding whose capital letter stamps in purple."""
    actions: dict[str, Action] = {
        name: partial(action, purple=name.isupper(), **details) for name in (key, key.upper())
    }
    return Binding(key, description, actions, has_purple_version=True)


def _per_key(action: Callable[..., None], parameter: str, values: dict[str, float]) -> dict[str, Action]:
    """Return an action for each key of `values`, which passes that key's value as `parameter`."""
    return {key: partial(action, **{parameter: value}) for key, value in values.items()}


_FILLS = {"1": 0.06, "2": 0.12, "3": 0.2, "4": 0.3, "5": 0.45}
_THINNINGS = {"6": 0.1, "7": 0.35, "8": 0.7}
_SPEEDS: dict[str, float] = {"9": 3, "0": 8, "-": DEFAULT_SPEED, "+": FAST_SPEED, "=": FAST_SPEED}
_FACTORS = {"[": 0.5, "]": 2.0}
_LOUDER: dict[str, float] = {"up": 1, "down": -1}
_SCENE_WAYS: dict[str, float] = {"j": 1, "pagedown": 1, "J": -1, "pageup": -1}
_TRACK_BEFORE: dict[str, float] = {"shift+left": -1, "media-previous": -1}
_MUSIC_PAUSES: dict[str, Action] = {"left": do.toggle_music, "media-play": do.toggle_music, "media-stop": do.stop_music}

_SELECTING: dict[str, Action] = {f"ctrl+{way}": partial(edit.start_selecting, key=f"ctrl+{way}") for way in ARROWS}

SHOW_KEYS = {
    "Stamps": (
        _stamp("p", "Pulse of Life", do.toggle_mode, kind=Pulse),
        _stamp("h", "100 Gliders", do.toggle_mode, kind=Gliders),
        _stamp("g", "glider gun at the centre", do.gun_at_centre),
        _stamp("v", "glider gun at the cursor", do.gun_at_cursor),
        _stamp("m", "spaceship", do.spaceship),
        _stamp("o", "blinker at the cursor", do.stamp_at_cursor, name="blinker"),
        _stamp("r", "R-pentomino at the cursor", do.stamp_at_cursor, name="r-pentomino"),
        _stamp("l", "short line", do.short_line),
        Binding("k", "kaleidoscope line", {"k": do.kaleidoscope, "K": do.kaleidoscope}),
    ),
    "The evening": (
        _key("enter", "menu", do.open_menu, needs_a_viewer=True),
        Binding("j Shift+J", "next, previous scene", _per_key(do.change_scene, "way", _SCENE_WAYS)),
        _key("y", "hold this scene", do.toggle_hold),
        _setting("u", "next palette", do.next_palette),
        _key("d", "camera: glide, cuts, still", do.next_camera),
        _key("a", "autopilot", do.toggle_autopilot),
    ),
    "Life": (
        _key("space", "pause, resume", do.toggle_pause, changes_timing=True, needs_board=False),
        Binding("9 0 - +", "speed, slow to fast", _per_key(do.set_speed, "speed", _SPEEDS), changes_timing=True),
        Binding("1 to 5", "scatter cells, thin to dense", _per_key(do.scatter, "share", _FILLS)),
        Binding("6 to 8", "erase cells, few to many", _per_key(do.thin, "share", _THINNINGS)),
        _key("x", "a fresh random universe", do.reset),
        _key("z", "clear, and all modes off", do.clear),
        Binding("Shift+Z", "make purple dormant", {"Z": do.kill_purple}),
    ),
    "Picture and sound": (
        _setting("t", "next look", do.next_look),
        _setting("f", "flame", do.toggle_flame),
        _setting("?", "another background", do.another_background),
        _setting("/", "black background", do.black_background),
        Binding("Up Down", "volume", _per_key(do.change_volume, "direction", _LOUDER), needs_board=False, repeats=True),
        Binding(
            "Right", "next track", _per_key(menu.change_track, "way", {"right": 1, "media-next": 1}), needs_board=False
        ),
        Binding("Shift+Left", "previous track", _per_key(menu.change_track, "way", _TRACK_BEFORE), needs_board=False),
        Binding("Left", "pause, resume the music", _MUSIC_PAUSES, needs_board=False),
        _setting("c", "chimes", do.toggle_chimes),
        _setting("s", "save a screenshot", do.ask("screenshot")),
    ),
    "Mouse": (
        Binding("Left", "erase"),
        Binding("Right", "hide, show the cursor"),
        Binding("Wheel", "zoom"),
        Binding("Middle", "drag to pan; Shift orbits"),
    ),
    "Window": (
        _key("f11", "full screen (or Alt+Enter)", do.ask("full screen")),
        _key("w", "Mini, always on top", do.ask("mini")),
        Binding("F1 Tab", "help", {"f1": do.toggle_help, "tab": do.toggle_help}, needs_a_viewer=True),
        Binding("Esc", "close what is open, or quit", {"escape": do.ask("quit")}),
    ),
}
WORKBENCH_KEYS = {
    "Workbench": (
        _key("e", "editor", do.toggle_editor, changes_timing=True, needs_a_viewer=True),
        _key("i", "read-outs and buttons", do.toggle_readouts, needs_a_viewer=True),
        _key("b", "pattern browser", do.browse, needs_a_viewer=True),
        _key("ctrl+r", "change the rule", edit.change_rule, needs_a_viewer=True),
        _key("ctrl+z", "undo", edit.undo),
        _key("ctrl+y", "redo", edit.redo),
        _key("ctrl+s", "save the pattern", do.save, needs_a_viewer=True),
        _key("ctrl+c", "copy as RLE", edit.copy, needs_a_viewer=True),
        _key("ctrl+v", "paste a pattern", do.ask("paste"), needs_a_viewer=True),
    ),
    "Time": (
        _key("n", "one generation on", do.step, changes_timing=True, repeats=True),
        _key("backspace", "one generation back", edit.step_back, changes_timing=True, repeats=True),
        _key("home", "back to where this run began", edit.rewind, changes_timing=True),
        _key("ctrl+g", "go to a generation", edit.go_to_generation, changes_timing=True, needs_a_viewer=True),
        Binding("[ ]", "half, double the speed", _per_key(do.change_speed, "factor", _FACTORS), changes_timing=True),
    ),
    "In the editor": (
        Binding("Click Enter", "toggle a cell; with Shift, purple"),
        _key("q", "why each cell lives or dies", edit.explain, needs_a_viewer=True),
        Binding("Ctrl+Drag", "select; so do Ctrl and the arrows", _SELECTING, repeats=True, needs_a_viewer=True),
        _key("ctrl+a", "select all", edit.select_all, needs_a_viewer=True),
    ),
    "With a selection": (
        Binding("Drag Arrows", "move it"),
        Binding("r f", "turn it, flip it"),
        _key("ctrl+x", "cut it", edit.cut, needs_a_viewer=True),
        Binding("Delete", "clear it"),
    ),
}
KEY_GROUPS = SHOW_KEYS | WORKBENCH_KEYS

BINDINGS = {key: binding for group in KEY_GROUPS.values() for binding in group for key in binding.actions}
# With Shift+G, these are the dozen keys that the help opens on.
FIRST_KEYS = {
    "Stamps": [BINDINGS[key] for key in ("g", "p", "h", "m", "r")],
    "The evening": [BINDINGS[key] for key in ("enter", "j", "space", "up", "w", "escape")],
}
_FIELD_KEYS = ("backspace", "delete", "ctrl+backspace", "ctrl+delete", "ctrl+left", "ctrl+right", "left", "right")
_TOOL_KEYS = ("shift+enter", "end", "ctrl+e", "ctrl+k", "ctrl+u", *_FIELD_KEYS)
_OTHER_SPELLINGS = {"esc": "escape", "del": "delete", "return": "enter", " ": "space", "plus": "+", "minus": "-"}


def binding_of(key: str) -> Binding | None:
    """Return the binding of `key`, if any. A capital with no meaning of its own does what the small letter does."""
    return BINDINGS.get(key) or BINDINGS.get(key.lower())


def key_named(word: str) -> str | None:
    """Return the table's name for a key as a user might type it, or None if there is no such key."""
    if len(word) > 1:
        word = word.lower().replace("cmd+", "ctrl+")
        if word.startswith("shift+") and len(word) == len("shift+a") and word[-1].isalpha():
            word = word[-1].upper()
    word = _OTHER_SPELLINGS.get(word, word)
    return word if word in BINDINGS or word in _TOOL_KEYS or (len(word) == 1 and word.isprintable()) else None


def press(session: Session, key: str) -> None:
    """Offer `key` to the open tools, and if none takes it, run its binding."""
    if key.startswith("media-") or not session.tools.press(_for_tools(key)):
        act_on(session, key)
    else:
        session.tools.adapt_to_board()


def act_on(session: Session, key: str) -> None:
    """Run the binding of `key`, if it has one."""
    if binding := binding_of(key):
        (binding.actions.get(key) or binding.actions[key.lower()])(session)
        session.introduction.notice_key(key)
    session.tools.adapt_to_board()


def repeats(session: Session, key: str) -> bool:
    """Return whether `key` repeats while held. The system's own repeat would flip every toggle too."""
    key = _for_tools(key)
    if key in ARROWS and (open_menu := session.tools.find(Menu)):
        return open_menu.repeats(key)
    if (key in _FIELD_KEYS and session.tools.takes_text) or (key in ARROWS and session.tools.aims_at_cells):
        return True
    binding = binding_of(key)
    return bool(binding and binding.repeats)


def _for_tools(key: str) -> str:
    """Return `key` as the tools should see it. Shift is held to draw in purple, and the arrows must still move."""
    return "left" if key == "shift+left" else key
