"""Changing the rule: ask for a name or a notation."""

from galaxies.errors import GalaxiesError
from galaxies.life.notation import parse_rule
from galaxies.life.rule_words import title_of
from galaxies.show.show import Show
from galaxies.text import capitalised
from galaxies.ui.tools.dialog import Prompt


class RulePrompt(Prompt):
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
