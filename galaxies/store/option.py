"""What an option is, and those that `run` shares with the show. It need not load the whole table for them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from galaxies.life.rules import MAX_SIDE
from galaxies.store import values


@dataclass(frozen=True)
class Option:
    name: str
    help: str
    read: Callable[[str], Any] | None = None  # None for a switch.
    metavar: str | tuple[str, ...] | None = None  # A tuple for several values.
    default: Any = None
    is_remembered: bool = False
    overrules: tuple[str, ...] = ()  # Given as a flag, it sets aside the config file's word on these.

    @property
    def flag(self) -> str:
        return f"--{self.name.replace('_', '-')}"


_FRESH = ("resume",)
UNIVERSE_OPTIONS = (
    Option("dimensions", "the size of the board", values.whole(1, MAX_SIDE), ("ROWS", "COLUMNS"), overrules=_FRESH),
    Option("rule", "such as B3/S23 or R5,C0,M1,S34..58,B34..45,NM", values.rule_and_board, overrules=_FRESH),
    Option("rng", "the same N gives the same run", values.whole(0), "N", overrules=_FRESH),
)
EDGES = Option(
    "edges", "what lies beyond the board", values.one_of(("dead", "wrap", "none")), "dead|wrap|none", overrules=_FRESH
)
EDGE_SWITCHES = {"periodic": "wrap", "unbounded": "none"}
