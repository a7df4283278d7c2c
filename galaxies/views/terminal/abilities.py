"""What the terminal in use can show: which characters, which colours, and whether its cursor moves."""

import sys
from collections.abc import Callable
from dataclasses import dataclass

from blessed import Terminal

from galaxies.system.terminal import colour_is_wanted, starting_blessed, terminal_has_few_glyphs, terminal_is_dumb
from galaxies.views.terminal.sketch import ASCII, BLOCKS, UNICODE, Glyphs

Ink = Callable[[str], str]


@dataclass(frozen=True)
class Abilities:
    glyphs: Glyphs
    moves_cursor: bool
    setting: Ink = str
    warning: Ink = str
    cell: Ink = str
    faint: Ink = str


def open_terminal() -> Terminal:
    with starting_blessed():
        # To blessed, None means no escape codes at all. It would otherwise take a dumb terminal for an xterm.
        return Terminal(force_styling=None if terminal_is_dumb() else False)


def abilities_of(terminal: Terminal) -> Abilities:
    choices = (BLOCKS,) if terminal_has_few_glyphs() else (UNICODE, BLOCKS)
    glyphs = next((glyphs for glyphs in choices if glyphs.can_be_encoded(sys.stdout.encoding)), ASCII)
    moves_cursor = bool(terminal.move_xy(0, 0))
    if not colour_is_wanted():
        return Abilities(glyphs, moves_cursor)
    # Given 8 colours, blessed makes up codes for the bright ones. COLORTERM sways its count, so the code is checked.
    has_bright_colours = str(terminal.bright_cyan) in ("\x1b[96m", "\x1b[38;5;14m")
    cell, faint = (terminal.bright_cyan, terminal.bright_black) if has_bright_colours else (terminal.cyan, str)
    return Abilities(glyphs, moves_cursor, terminal.green, terminal.yellow, cell, faint)
