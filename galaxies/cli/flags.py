"""The parser, and the flags that several commands share. One flag means one thing everywhere."""

import argparse
from typing import NoReturn

from galaxies.errors import UsageError
from galaxies.store.option import EDGE_SWITCHES, EDGES, UNIVERSE_OPTIONS, Option

Flags = argparse._ActionsContainer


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


def add_option(flags: Flags, option: Option) -> None:
    if not option.read:
        flags.add_argument(option.flag, action=argparse.BooleanOptionalAction, help=option.help)
        return
    count = len(option.metavar) if isinstance(option.metavar, tuple) else None
    flags.add_argument(option.flag, type=option.read, nargs=count, metavar=option.metavar, help=option.help)


def add_universe_flags(flags: Flags) -> None:
    for option in UNIVERSE_OPTIONS:
        add_option(flags, option)


def add_edge_flags(flags: Flags) -> None:
    edges = flags.add_mutually_exclusive_group()
    add_option(edges, EDGES)
    for name, value in EDGE_SWITCHES.items():
        help_text = f"the same as --edges {value}"
        edges.add_argument(f"--{name}", dest=EDGES.name, action="store_const", const=value, help=help_text)


def chosen_board(arguments: argparse.Namespace) -> tuple[tuple[int, int] | None, str | None]:
    """The width and height, and the edges, as far as the flags give them. A board in --rule counts too."""
    board = arguments.rule and arguments.rule[1]
    dimensions = (board.width, board.height) if board else None
    if arguments.dimensions:
        dimensions = arguments.dimensions[1], arguments.dimensions[0]
    return dimensions, arguments.edges or (("wrap" if board.wrap else "dead") if board else None)
