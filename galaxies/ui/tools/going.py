"""Going to a generation: ask which, and then show the way there until it arrives or is stopped."""

import re
from decimal import Decimal

from galaxies.life.open_universe import LAST_GENERATION
from galaxies.show.journey import Journey
from galaxies.show.show import Show
from galaxies.ui.tools.dialog import Dialog, typed

_NUMBER = re.compile(r"(?P<plain>[0-9]+(?:\.[0-9]+)?(?:e[0-9]{1,3})?)|(?P<base>[0-9]+)\^(?P<power>[0-9]{1,3})")


class GoPrompt(Dialog):
    def __init__(self, show: Show) -> None:
        self._show = show
        self.text = self.problem = ""
        self.journey: Journey | None = None

    @property
    def title(self) -> str:
        return f"Going to {self.journey.goal:,}" if self.journey else "Go to a generation"

    @property
    def advice(self) -> str:
        if self.journey:
            return f"At {self.journey.reached:,} · Esc stops here"
        return f"This is {self._show.universe.generation:,} · +100 goes 100 on"

    @property
    def share(self) -> float:
        journey = self.journey
        return (journey.reached - journey.start) / max(1, journey.goal - journey.start) if journey else 0

    def press(self, key: str) -> bool:
        if self.journey:
            return True
        if key != "enter":
            self.text, self.problem = typed(self.text, key), ""
        elif self.text.strip():
            self._set_out()
        return True

    def work(self) -> bool:
        if self.journey and self.journey.advance():
            self.is_finished = True
        return self.journey is not None

    def close(self) -> None:
        if self.journey:
            self.journey.stop()
            if not self._show.limit:
                self._show.events.note(f"Generation {self._show.universe.generation:,}, paused. Space runs on")

    def _set_out(self) -> None:
        now, words = self._show.universe.generation, re.sub(r"[\s,_]", "", self.text.lower())
        count = _whole_number(words.removeprefix("+"))
        if count is None:
            self.problem = "That is not a whole number, such as 5000 or 1e9"
        elif (goal := count + now * words.startswith("+")) > LAST_GENERATION:
            self.problem = f"The last is {LAST_GENERATION:,}"
        elif goal < now:
            self.problem = f"That has passed: this is {now:,}"
        else:
            self._show.clock.paused = True
            self.journey = Journey(self._show, goal)


def _whole_number(text: str) -> int | None:
    if not (number := _NUMBER.fullmatch(text)):
        return None
    value = Decimal(number["plain"] or int(number["base"]) ** int(number["power"]))
    return int(value) if value == int(value) else None
