"""The dialogs that ask one question: which generation, which rule, which file name, or whether to open a pattern."""

import os
from collections.abc import Callable
from pathlib import Path

from galaxies.errors import GalaxiesError
from galaxies.life.open_universe import LAST_GENERATION
from galaxies.life.pattern import Pattern
from galaxies.life.plane.hashlife import can_use_hashlife
from galaxies.life.rules.notation import parse_rule, title_of
from galaxies.life.snapshots import LayerCopy
from galaxies.patterns.formats.source import MAX_CELLS
from galaxies.show import time_travel
from galaxies.show.show import Show
from galaxies.show.time_travel import FastForward
from galaxies.show.timeline import TimelinePath
from galaxies.system import folders
from galaxies.text import capitalised, parse_count
from galaxies.ui.tools.dialog import Dialog, Prompt
from galaxies.ui.tools.stack import Tool, ToolLevel


class GenerationPrompt(Prompt):
    """The prompt that asks for a generation, and then shows its progress until it arrives or is stopped."""

    title, example = "Go to a generation", "Such as 5000, 1e9 or 2^30"

    def __init__(self, show: Show) -> None:
        super().__init__()
        self._show = show
        self.fast_forward: FastForward | None = None
        self._has_gone_back = False

    @property
    def advice(self) -> str:
        if self.fast_forward:
            return f"At {self.fast_forward.reached:,} · Esc stops here"
        return f"This is {self._show.universe.generation:,} · +100 goes on, and -100 back"

    @property
    def progress(self) -> float | None:
        if not (run := self.fast_forward):
            return None
        return (run.reached - run.start) / max(1, run.goal - run.start)

    def answer(self, key: str) -> bool:
        if key == "enter" and not self.fast_forward and self.field.text.strip():
            self._read_goal()
        return key == "enter" or self.fast_forward is not None

    def go_to(self, goal: int) -> None:
        self._show.clock.paused = True
        self.fast_forward = FastForward(self._show, goal, keeps_ages=self._has_gone_back)
        self.title = f"Going to {goal:,}"

    def work(self) -> bool:
        if self.fast_forward and self.fast_forward.advance():
            self.is_finished = True
        return self.fast_forward is not None

    def close(self) -> None:
        if self.fast_forward:
            self.fast_forward.stop()
            if not self._show.limit:
                self._show.events.note(f"Generation {self._show.universe.generation:,}, paused. Space runs on")

    def _read_goal(self) -> None:
        now, words = self._show.universe.generation, self.field.text.strip()
        sign = words[0] if words.startswith(("+", "-")) else ""
        if (count := parse_count(words.removeprefix(sign))) is None:
            self.problem = "That is not a whole number, such as 5000 or 1e9"
            return
        goal = {"": count, "+": now + count, "-": now - count}[sign]
        if not 0 <= goal <= LAST_GENERATION:
            self.problem = f"Generations go from 0 to {LAST_GENERATION:,}"
        elif goal >= now:
            self.go_to(goal)
        elif path := self._path_back_to(goal):
            time_travel.go_back(self._show, path)
            self._has_gone_back = True
            self.go_to(goal)
        else:
            self.problem = f"Generation {goal:,} is further back than is kept"

    def _path_back_to(self, goal: int) -> TimelinePath | None:
        """Return a path back from which `goal` can be reached, if any.

        With no scene to sow it, a run can be made again from its beginning.
        """
        show, timeline = self._show, self._show.history.timeline
        path = timeline.path_back(show.universe, show.universe.generation - goal)
        if path and path.place.generation + path.onward == goal:
            return path
        path = timeline.path_to_run_start(show.universe)
        is_replayable = path and path.place.segment.start and not path.place.segment.start.scene_state
        return path if path and is_replayable and path.place.generation <= goal else None


class RulePrompt(Prompt):
    """The prompt that asks for a rule, by name or by notation."""

    title, example = "Change the rule", "Such as HighLife, Star Wars or B36/S23"

    def __init__(self, show: Show) -> None:
        super().__init__()
        self._show = show

    @property
    def advice(self) -> str:
        return f"This is {title_of(self._show.universe.rule)}"

    def answer(self, key: str) -> bool:
        if key == "enter" and self.field.text.strip():
            try:
                self._show.change_rule(parse_rule(self.field.text))
            except GalaxiesError as error:
                self.problem = capitalised(str(error))
            else:
                self.is_finished = True
                self._show.events.note(f"The rule is {title_of(self._show.universe.rule)}. Ctrl+Z changes it back")
        return key == "enter"


class SavePrompt(Dialog):
    """The dialog that asks for a file name to save as, and asks again before overwriting."""

    def __init__(self, cells: LayerCopy | Pattern, save: Callable[["SavePrompt"], None], name: str = "") -> None:
        super().__init__(name)
        self.cells = cells  # As they were when asked for, however long the typing takes.
        self.is_confirming = False
        self._save = save

    @property
    def name(self) -> str:
        return self.field.text

    @property
    def path(self) -> Path:
        """The file to save to. A bare name goes in the patterns folder, where the browser finds it."""
        name = os.path.expanduser(self.name.strip())
        return folders.patterns_folder() / (name if Path(name).suffix[1:].isalpha() else name + self.usual_suffix)

    @property
    def usual_suffix(self) -> str:
        rule = self.cells.rule
        return ".mc" if self.cells.population > MAX_CELLS and rule and can_use_hashlife(rule) else ".rle"

    def text_changed(self) -> None:
        self.is_confirming = False

    def answer(self, key: str) -> bool:
        if self.is_confirming:
            self.is_finished = key in ("y", "Y")
            self.is_confirming = key not in ("n", "N", "backspace")
        elif key != "enter":
            return False
        elif self.name.strip():
            self.is_confirming = os.path.lexists(self.path)
            self.is_finished = not self.is_confirming
        if self.is_finished:
            self._save(self)
        return True


class Offer(Tool):
    """An offer to open, as the universe, a pattern that cannot be stamped here."""

    level = ToolLevel.DIALOG
    is_modal = True

    def __init__(self, reason: str, accept: Callable[[], None]) -> None:
        self.reason, self._accept = reason, accept

    def press(self, key: str) -> bool:
        self.is_finished = key in ("enter", "shift+enter", "y", "Y", "n", "N")
        if self.is_finished and key not in ("n", "N"):
            self._accept()
        return True

    def click(self, shift: bool) -> bool:
        return True
