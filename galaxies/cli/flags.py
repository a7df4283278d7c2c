"""The parser, and the flags that several commands share. One flag means one thing everywhere."""

import argparse
from typing import NoReturn

from galaxies.errors import UsageError
from galaxies.life.rules import MAX_SIDE
from galaxies.store import values

Flags = argparse._ActionsContainer
SWITCH = argparse.BooleanOptionalAction


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str, usage: str, description: str, epilog: str | None = None) -> None:
        super().__init__(
            f"galaxies {command}".strip(),
            f"%(prog)s {usage}",
            description,
            epilog,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message.removeprefix('argument ')} (see {self.prog} --help)")


def add_pattern(flags: Flags, is_required: bool = False) -> None:
    help_text = "a file, a name from 'galaxies patterns', or - for stdin"
    flags.add_argument("pattern", nargs=None if is_required else "?", metavar="PATTERN", help=help_text)


def add_universe_flags(flags: Flags) -> None:
    side = values.whole(1, MAX_SIDE)
    flags.add_argument("--dimensions", nargs=2, type=side, metavar=("ROWS", "COLUMNS"), help="the size of the board")
    flags.add_argument("--rule", type=values.rule_and_board, help="such as B3/S23 or R5,C0,M1,S34..58,B34..45,NM")
    flags.add_argument("--rng", type=values.whole(0), metavar="N", help="the same N gives the same run")


def add_edge_flags(flags: Flags) -> None:
    edges = flags.add_mutually_exclusive_group()
    edges.add_argument(
        "--edges",
        type=values.one_of(("dead", "wrap", "none")),
        metavar="dead|wrap|none",
        help="what lies beyond the board",
    )
    edges.add_argument("--periodic", dest="edges", action="store_const", const="wrap", help="the same as --edges wrap")
    edges.add_argument("--unbounded", dest="edges", action="store_const", const="none", help="the same as --edges none")


def chosen_board(arguments: argparse.Namespace) -> tuple[tuple[int, int] | None, str | None]:
    """The width and height, and the edges, as far as the flags give them. A board in --rule counts too."""
    board = arguments.rule and arguments.rule[1]
    dimensions = (board.width, board.height) if board else None
    if arguments.dimensions:
        dimensions = arguments.dimensions[1], arguments.dimensions[0]
    return dimensions, getattr(arguments, "edges", None) or (("wrap" if board.wrap else "dead") if board else None)
