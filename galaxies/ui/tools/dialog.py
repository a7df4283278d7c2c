"""What the tools with a line of text have in common."""

from galaxies.ui.tools.stack import Level, Tool

_LONGEST_TEXT = 200


class Dialog(Tool):
    """Nothing gets past it."""

    level = Level.DIALOG
    takes_text = is_modal = True

    def click(self, shift: bool) -> bool:
        return True


def typed(text: str, key: str) -> str:
    """A line of text after one more key."""
    if key == "backspace":
        return text[:-1]
    character = " " if key == "space" else key
    return (text + character)[:_LONGEST_TEXT] if len(character) == 1 and character.isprintable() else text
