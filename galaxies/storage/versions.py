"""Stored formats carry a version. An older file is brought up to date, one migration after another."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Facts = dict[str, Any]


class NewerVersion(Exception):
    pass


@dataclass(frozen=True)
class Format:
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
    if not condition:
        raise ValueError("a stored value is out of range")


def problem_of(error: Exception) -> str:
    return "is from a newer Galaxies" if isinstance(error, NewerVersion) else "is damaged"
