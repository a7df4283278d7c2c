"""Stored formats carry a version. An older file is brought up to date, one migration after another."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Facts = dict[str, Any]


class NewerVersion(Exception):
    """The error for a file that a newer Galaxies wrote."""


@dataclass(frozen=True)
class Format:
    """A versioned JSON format, and the migrations that bring older files up to date."""

    migrations: tuple[Callable[[Facts], Facts], ...] = ()  # From version 1 to 2, from 2 to 3, and so on.

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def read(self, data: bytes) -> Facts:
        facts: Facts = json.loads(data)
        version = facts.pop("version")
        if version > self.version:
            raise NewerVersion
        require(type(version) is int and version >= 1)
        for migrate in self.migrations[version - 1 :]:
            facts = migrate(facts)
        return facts

    def write(self, facts: Facts) -> bytes:
        return json.dumps({"version": self.version, **facts}, indent=2).encode()


def require(condition: object) -> None:
    """Raise ValueError, which marks a stored file as damaged, unless `condition` holds."""
    if not condition:
        raise ValueError("a stored value is out of range")


def problem_of(error: Exception) -> str:
    """Return what `error` says about a stored file, as words to follow the file's name."""
    return "is from a newer Galaxies" if isinstance(error, NewerVersion) else "is damaged"
