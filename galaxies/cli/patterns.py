"""`galaxies patterns`: the catalogue."""

import json
import shutil
import sys
import textwrap

from galaxies.cli.flags import Parser
from galaxies.errors import GalaxiesError
from galaxies.patterns.catalogue import CATALOGUE
from galaxies.system.terminal import is_terminal
from galaxies.text import excerpt

_FIELDS = ("name", "kind", "period", "description", "family", "discoverer", "year")
_NAME_WIDTH, _LABEL_WIDTH = 24, 17


def build_parser() -> Parser:
    parser = Parser("patterns", "[WORD...] [--json]", "List the named patterns. A name works wherever a file does.")
    searching = "only those of a family (gun, puffer, methuselah), or with these words"
    parser.add_argument("words", nargs="*", metavar="WORD", help=searching)
    parser.add_argument("--json", action="store_true", help="print JSON")
    return parser


def main(words: list[str]) -> None:
    arguments = build_parser().parse_intermixed_args(words)
    query = " ".join(arguments.words)
    entries = [entry for entry in CATALOGUE if entry.matches(query)]
    if arguments.json:
        print(json.dumps([{field: getattr(entry, field) for field in _FIELDS} for entry in entries]))
        return
    if not entries:
        families = ", ".join(dict.fromkeys(entry.family for entry in CATALOGUE))
        raise GalaxiesError(f"no pattern matches {excerpt(query)}; the families are {families}")
    width = shutil.get_terminal_size().columns if is_terminal(sys.stdout) else 1000
    for entry in entries:
        line = f"{entry.name:<{_NAME_WIDTH}}{entry.label:<{_LABEL_WIDTH}}{entry.summary}"
        print(textwrap.fill(line, max(60, width), subsequent_indent=" " * (_NAME_WIDTH + _LABEL_WIDTH)))
