"""An experiment animated in the terminal, with keys."""

import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass

from blessed import Terminal

from galaxies.geometry.arrays import Cells
from galaxies.geometry.boxes import Box
from galaxies.life.analysis.runs import Experiment
from galaxies.system.terminal import (
    catch_suspend,
    colour_is_wanted,
    reattach_keyboard,
    starting_blessed,
    suspend,
    terminal_has_few_glyphs,
    terminal_is_dumb,
)
from galaxies.views.terminal.run_plan import RunPlan
from galaxies.views.terminal.sketch import ASCII, BLOCKS, GENERATIONS_SHOWN, UNICODE, Glyphs, sketch_of

Style = Callable[[str], str]
TerminalState = Callable[[], AbstractContextManager[object]]  # Such as full screen, or a hidden cursor.

RESUMED = "resumed"
_LONGEST_WAIT = 0.25  # Seconds, so that a resize or a Ctrl+Z is soon noticed.
_SHORTEST_FRAME = 1 / 30  # Seconds.
_COLUMNS_AROUND = 3  # The border, and a last column that would make some terminals wrap.
_ROWS_AROUND = 4  # The border, the status and the keys.


def run_interactive(plan: RunPlan) -> Experiment | None:
    """Print the settings and animate the run. Return it as it ended, or None if the user left before it began."""
    has_keys = reattach_keyboard()
    terminal = open_terminal()
    capabilities = capabilities_of(terminal)
    for name, value in plan.settings().items():
        print(capabilities.setting(f"{name:>14}  {value}"))
    for warning in plan.warnings:
        print(capabilities.warning(f"Warning: {warning}"))
    with HeldTerminal(terminal) as held:
        held.hold(terminal.cbreak)
        if has_keys:
            print("\nSpace starts, Esc leaves.", flush=True)
            while (key := held.key()) != " ":
                if key == "q":
                    return None
        held.hold(terminal.fullscreen, terminal.hidden_cursor)
        return _Animation(held, capabilities, plan, has_keys).play()


@dataclass(frozen=True)
class Capabilities:
    """What the terminal in use can show: which characters, which colours, and whether its cursor moves."""

    glyphs: Glyphs
    moves_cursor: bool
    setting: Style = str
    warning: Style = str
    cell: Style = str
    faint: Style = str


def open_terminal() -> Terminal:
    with starting_blessed():
        # To blessed, None means no escape codes at all. It would otherwise take a dumb terminal for an xterm.
        return Terminal(force_styling=None if terminal_is_dumb() else False)


def capabilities_of(terminal: Terminal) -> Capabilities:
    choices = (BLOCKS,) if terminal_has_few_glyphs() else (UNICODE, BLOCKS)
    glyphs = next((glyphs for glyphs in choices if glyphs.can_be_encoded(sys.stdout.encoding)), ASCII)
    moves_cursor = bool(terminal.move_xy(0, 0))
    if not colour_is_wanted():
        return Capabilities(glyphs, moves_cursor)
    # Given 8 colours, blessed makes up codes for the bright ones. COLORTERM sways its count, so the code is checked.
    has_bright_colours = str(terminal.bright_cyan) in ("\x1b[96m", "\x1b[38;5;14m")
    cell, faint = (terminal.bright_cyan, terminal.bright_black) if has_bright_colours else (terminal.cyan, str)
    return Capabilities(glyphs, moves_cursor, terminal.green, terminal.yellow, cell, faint)


class HeldTerminal(ExitStack):
    """A terminal held in the states that animation needs, and given back on exit and for Ctrl+Z."""

    def __init__(self, terminal: Terminal) -> None:
        super().__init__()
        self.terminal = terminal
        self._states: list[TerminalState] = []
        self._wants_to_suspend = False
        catch_suspend(self._ask_to_suspend)

    def hold(self, *states: TerminalState) -> None:
        self._states += states
        for state in states:
            self.enter_context(state())

    def key(self, timeout: float = _LONGEST_WAIT) -> str:
        """Return a key in lower case, with Esc as q; "" if none came; or RESUMED if the screen must be redrawn."""
        if self._wants_to_suspend:
            states, self._states, self._wants_to_suspend = self._states, [], False
            self.close()
            suspend()
            self.hold(*states)
            return RESUMED
        key = self.terminal.inkey(min(timeout, _LONGEST_WAIT), esc_delay=0.05)
        return "q" if key.name == "KEY_ESCAPE" else key.lower()

    def _ask_to_suspend(self) -> None:
        self._wants_to_suspend = True


class _Animation:
    def __init__(self, held: HeldTerminal, capabilities: Capabilities, plan: RunPlan, has_keys: bool) -> None:
        self._held, self._capabilities, self._plan, self._has_keys = held, capabilities, plan, has_keys
        self._is_stepping = plan.step and has_keys
        self._on_screen: list[str] = []
        self._size = (0, 0)
        self._is_paused, self._due = False, 0.0
        self._restart()

    def play(self) -> Experiment:
        while self._has_keys or not self._run.finished:
            self._draw()
            is_waiting = self._is_paused or self._run.finished
            key = self._held.key() if is_waiting else self._held.key(max(0, self._due - time.monotonic()))
            if key == "q" or (key == " " and self._run.finished):
                break
            if key == RESUMED:
                self._size = (0, 0)
            elif key == "x":
                self._restart()
            elif key == " " and self._is_stepping:
                self._step()
            elif key == " ":
                self._is_paused, self._due = not self._is_paused, time.monotonic()
            elif not is_waiting:
                self._catch_up()
        return self._run

    def _restart(self) -> None:
        self._run, self._frame = self._plan.begin(), self._plan.first_frame
        self._recent: deque[Cells] = deque([self._run.world.cells()], maxlen=GENERATIONS_SHOWN)
        self._is_paused = self._is_stepping
        self._due = time.monotonic() + 1 / self._plan.max_update

    def _catch_up(self) -> None:
        """Step the generations that are due. Faster than the terminal can draw, several pass in one frame."""
        began, interval = time.monotonic(), 1 / self._plan.max_update
        self._due = max(self._due, began - _SHORTEST_FRAME)
        while not self._run.finished and max(self._due, time.monotonic()) < began + _SHORTEST_FRAME:
            time.sleep(max(0, self._due - time.monotonic()))
            self._step()
            self._due += interval

    def _step(self) -> None:
        self._run.step()
        if self._plan.ghost:
            self._recent.appendleft(self._run.world.cells())

    def _draw(self) -> None:
        if self._capabilities.moves_cursor:
            self._draw_in_place()
        else:
            self._draw_below()

    def _draw_below(self) -> None:
        terminal = self._held.terminal
        lines = self._lines(terminal.width, terminal.height - 1)  # The cursor rests on a line of its own.
        if lines != self._on_screen:
            self._on_screen = lines
            print("", *lines, sep="\n", flush=True)

    def _draw_in_place(self) -> None:
        """Write only the lines that changed, in one go, so that nothing flickers."""
        terminal = self._held.terminal
        size = (terminal.width, terminal.height)
        clearing = "" if size == self._size else terminal.clear
        earlier = [] if clearing else self._on_screen
        self._size, self._on_screen = size, self._lines(*size)
        changes = (
            terminal.move_xy(0, row) + line + terminal.clear_eol
            for row, line in enumerate(self._on_screen + [""] * (len(earlier) - len(self._on_screen)))
            if earlier[row : row + 1] != [line]
        )
        sys.stdout.write(clearing + "".join(changes))
        sys.stdout.flush()

    def _lines(self, columns: int, rows: int) -> list[str]:
        run, plan, capabilities = self._run, self._plan, self._capabilities
        generations = list(self._recent) if plan.ghost else [run.world.cells()]
        self._frame = self._frame.joined(Box.around(generations[0]))
        room = max(1, columns - _COLUMNS_AROUND), max(1, rows - _ROWS_AROUND)
        sketch = sketch_of(generations, self._frame, *room, plan.ghost, capabilities.glyphs)
        status = f"Generation {run.generation:,} of {plan.generations:,}   Population {run.world.population:,}"
        if sketch.cells_per_mark > 1:
            status += f"   Scale 1:{sketch.cells_per_mark}"
        lines = [
            *self._bordered(sketch.lines),
            status[: columns - 1],
            capabilities.faint(self._key_help()[: columns - 1]),
        ]
        return lines[:rows]

    def _bordered(self, lines: list[str]) -> list[str]:
        glyphs, faint = self._capabilities.glyphs, self._capabilities.faint
        top_left, top_right, bottom_left, bottom_right = list(glyphs.corners)
        across, side = glyphs.across * len(lines[0]), faint(glyphs.down)
        body = [side + self._capabilities.cell(line) + side for line in lines]
        return [faint(top_left + across + top_right), *body, faint(bottom_left + across + bottom_right)]

    def _key_help(self) -> str:
        if not self._has_keys:
            return ""
        if self._run.finished:
            space = "Finished. Space reports"
        elif self._is_stepping:
            space = "Space steps"
        else:
            space = "Space resumes" if self._is_paused else "Space pauses"
        return f"{space}, x starts again, q ends"
