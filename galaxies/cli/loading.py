"""Finding the PATTERN of a command, with a sign of life while a large file is read."""

import sys

from galaxies.life.pattern import Pattern
from galaxies.patterns.catalogue import find_pattern
from galaxies.views import console


def load_pattern(argument: str) -> Pattern:
    is_being_typed = argument == "-" and bool(sys.stdin and sys.stdin.isatty())
    # Only a terminal can take the line away again, so that a fault in the file is still told in one line.
    with console.working("Reading the pattern", is_wanted=sys.stderr.isatty() and not is_being_typed):
        return find_pattern(argument, keeps_tree=True)
