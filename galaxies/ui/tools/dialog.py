"""What the tools with a line of text have in common."""

import re

from galaxies.text import printable
from galaxies.ui.tools.stack import Tool, ToolLevel

_LONGEST_TEXT = 200


class TextField:
    """A line of editable text, with a caret."""

    def __init__(self, text: str = "") -> None:
        self.text, self.caret = text, len(text)

    def press(self, key: str) -> None:
        before, after = self.text[: self.caret], self.text[self.caret :]
        word_start = len(re.sub(r"\w*\W*$", "", before, count=1))
        word_end = len(self.text) - len(re.sub(r"^\W*\w*", "", after))
        moves = {"left": self.caret - 1, "right": self.caret + 1, "home": 0, "end": len(self.text)}
        moves |= {"ctrl+left": word_start, "ctrl+right": word_end, "ctrl+a": 0, "ctrl+e": len(self.text)}
        deletions = {"backspace": "left", "delete": "right", "ctrl+u": "home", "ctrl+k": "end"}
        deletions |= {"ctrl+backspace": "ctrl+left", "ctrl+delete": "ctrl+right"}
        if key in moves or key in deletions:
            place = min(max(moves[deletions.get(key, key)], 0), len(self.text))
            start, stop = sorted((place, self.caret)) if key in deletions else (place, place)
            self.text, self.caret = self.text[:start] + self.text[stop:], start
        elif key == "space" or (len(key) == 1 and key.isprintable()):
            self._insert(" " if key == "space" else key)

    def paste(self, text: str) -> None:
        self._insert(printable(text.strip()[:_LONGEST_TEXT].partition("\n")[0].strip()))

    def _insert(self, text: str) -> None:
        text = text[: _LONGEST_TEXT - len(self.text)]
        self.text, self.caret = self.text[: self.caret] + text + self.text[self.caret :], self.caret + len(text)


class Dialog(Tool):
    """A modal tool with a text field. No key gets past it but Ctrl+V, as only the window can reach the clipboard."""

    level = ToolLevel.DIALOG
    takes_text = is_modal = True

    def __init__(self, text: str = "") -> None:
        self.field = TextField(text)

    def press(self, key: str) -> bool:
        if key == "ctrl+v":
            return False
        if not self.answer(key):
            text = self.field.text
            self.field.press(key)
            if self.field.text != text:
                self.text_changed()
        return True

    def paste(self, text: str) -> None:
        self.field.paste(text)
        self.text_changed()

    def answer(self, key: str) -> bool:
        """Handle `key` if it is for the dialog itself and not for its field, and return whether it was."""
        return False

    def text_changed(self) -> None:
        pass

    def click(self, shift: bool) -> bool:
        return True


class Prompt(Dialog):
    """A question, whose wrong answer is explained under the field."""

    title = example = problem = ""

    @property
    def advice(self) -> str:
        return ""

    @property
    def progress(self) -> float | None:
        """The share that is done of any work that the answer has begun."""
        return None

    def text_changed(self) -> None:
        self.problem = ""
