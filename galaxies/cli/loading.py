"""Loading the PATTERN of a command, with a progress line while a large file is read."""

import sys

from galaxies.life.pattern import Pattern
from galaxies.patterns.catalogue import find_pattern
from galaxies.system.terminal import is_terminal
from galaxies.views import console


def load_pattern(argument: str) -> Pattern:
    is_being_typed = argument == "-" and is_terminal(sys.stdin)
    # Only a terminal can take the line away again, so that a fault in the file is still told in one line.
    with console.working("Reading the pattern", is_wanted=is_terminal(sys.stderr) and not is_being_typed):
        return find_pattern(argument, keeps_tree=True)
