"""`galaxies patterns`: the catalogue."""

import json
import shutil
import sys
import textwrap

from galaxies.cli.flags import Parser
from galaxies.patterns.catalogue import CATALOGUE


def build_parser() -> Parser:
    parser = Parser("patterns", "[--json]", "List the named patterns. A name works wherever a file does.")
    parser.add_argument("--json", action="store_true", help="print JSON")
    return parser


def main(words: list[str]) -> None:
    if build_parser().parse_args(words).json:
        fields = ("name", "kind", "period", "description")
        print(json.dumps([{field: getattr(entry, field) for field in fields} for entry in CATALOGUE]))
        return
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 1000
    for entry in CATALOGUE:
        period = f" p{entry.period}" if entry.period and entry.period > 1 else ""
        line = f"{entry.name:<25}{entry.kind + period:<16}{entry.description}"
        print(textwrap.fill(line, max(60, width), subsequent_indent=" " * (25 + 16)))
