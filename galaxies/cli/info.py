"""`galaxies info`: what a pattern is, found by running it."""

import json

from galaxies.cli.flags import Parser, add_pattern
from galaxies.cli.loading import load_pattern
from galaxies.life.analysis.kinds import classify, facts_of
from galaxies.text import counted
from galaxies.views import console

_MOST_COMMENTS = 8


def build_parser() -> Parser:
    description = "Describe a pattern, and find its kind by running it, for half a minute at most."
    parser = Parser("info", "PATTERN [--json]", description)
    add_pattern(parser, is_required=True)
    parser.add_argument("--json", action="store_true", help="print JSON")
    return parser


def main(words: list[str]) -> None:
    arguments = build_parser().parse_args(words)
    pattern = load_pattern(arguments.pattern)
    for warning in pattern.warnings:
        console.warn(warning)
    with console.working("Running the pattern"):
        behaviour = classify(pattern)
    facts = facts_of(pattern, behaviour)
    if arguments.json:
        print(json.dumps(facts))
        return
    for name, value in (facts | {"kind": behaviour.in_words, "certain": None, "generations": None}).items():
        if value is not None and (name not in ("dx", "dy") or behaviour.kind == "spaceship"):
            print(f"{name:>10}  {value}")
    print(f"{'effort':>10}  ran for {counted(behaviour.generations, 'generation')}")
    for comment in filter(None, pattern.comments[:_MOST_COMMENTS]):
        print(f"{'':>10}  {comment}")
