"""An experiment animated in the terminal, with keys."""

import sys
import time
from collections import deque

from galaxies.life.arrays import Cells
from galaxies.life.boxes import Box
from galaxies.life.steady import Experiment
from galaxies.system.terminal import reattach_keyboard
from galaxies.views.terminal.abilities import Abilities, abilities_of, open_terminal
from galaxies.views.terminal.holding import RESUMED, HeldTerminal
from galaxies.views.terminal.sketch import GENERATIONS_SHOWN, sketch_of
from galaxies.views.terminal.trial import Trial

_SHORTEST_FRAME = 1 / 30
_COLUMNS_AROUND = 3  # The border, and a last column that would make some terminals wrap.
_ROWS_AROUND = 4  # The border, the status and the keys.


def run_interactive(trial: Trial) -> Experiment | None:
    """None if the user left before it began."""
    has_keys = reattach_keyboard()
    terminal = open_terminal()
    abilities = abilities_of(terminal)
    for name, value in trial.settings().items():
        print(abilities.setting(f"{name:>14}  {value}"))
    for warning in trial.warnings:
        print(abilities.warning(f"Warning: {warning}"))
    with HeldTerminal(terminal) as held:
        held.hold(terminal.cbreak)
        if has_keys:
            print("\nSpace starts, Esc leaves.", flush=True)
            while (key := held.key()) != " ":
                if key == "q":
                    return None
        held.hold(terminal.fullscreen, terminal.hidden_cursor)
        return _Animation(held, abilities, trial, has_keys).play()


class _Animation:
    def __init__(self, held: HeldTerminal, abilities: Abilities, trial: Trial, has_keys: bool) -> None:
        self._held, self._abilities, self._trial, self._has_keys = held, abilities, trial, has_keys
        self._is_stepping = trial.step and has_keys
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
        self._run, self._frame = self._trial.begin(), self._trial.first_frame
        self._recent: deque[Cells] = deque([self._run.world.cells()], maxlen=GENERATIONS_SHOWN)
        self._is_paused = self._is_stepping
        self._due = time.monotonic() + 1 / self._trial.max_update

    def _catch_up(self) -> None:
        """Faster than the terminal can draw, several generations pass in one frame."""
        began, interval = time.monotonic(), 1 / self._trial.max_update
        self._due = max(self._due, began - _SHORTEST_FRAME)
        while not self._run.finished and max(self._due, time.monotonic()) < began + _SHORTEST_FRAME:
            time.sleep(max(0, self._due - time.monotonic()))
            self._step()
            self._due += interval

    def _step(self) -> None:
        self._run.step()
        if self._trial.ghost:
            self._recent.appendleft(self._run.world.cells())

    def _draw(self) -> None:
        if self._abilities.moves_cursor:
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
        """Only the lines that changed are written, in one go, so that nothing flickers."""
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
        run, trial, abilities = self._run, self._trial, self._abilities
        generations = list(self._recent) if trial.ghost else [run.world.cells()]
        self._frame = self._frame.joined(Box.around(generations[0]))
        room = max(1, columns - _COLUMNS_AROUND), max(1, rows - _ROWS_AROUND)
        sketch = sketch_of(generations, self._frame, *room, trial.ghost, abilities.glyphs)
        status = f"Generation {run.generation:,} of {trial.generations:,}   Population {run.world.population:,}"
        if sketch.cells_per_mark > 1:
            status += f"   Scale 1:{sketch.cells_per_mark}"
        lines = [*self._bordered(sketch.lines), status[: columns - 1], abilities.faint(self._key_help()[: columns - 1])]
        return lines[:rows]

    def _bordered(self, lines: list[str]) -> list[str]:
        glyphs, faint = self._abilities.glyphs, self._abilities.faint
        top_left, top_right, bottom_left, bottom_right = list(glyphs.corners)
        across, side = glyphs.across * len(lines[0]), faint(glyphs.down)
        body = [side + self._abilities.cell(line) + side for line in lines]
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
