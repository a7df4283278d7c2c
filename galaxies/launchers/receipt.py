"""What `install` has done, so that `remove` can undo exactly that."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from galaxies import folders
from galaxies.errors import GalaxiesError
from galaxies.files import read_if_there, write_atomically

_VERSION = 1


def receipt_file() -> Path:
    return folders.state_folder() / "desktop.json"


@dataclass
class Receipt:
    files: dict[str, str] = field(default_factory=dict)  # With the SHA-256 of each.
    folders: list[str] = field(default_factory=list)  # That were not there before.
    # For each folder that has been indexed: what that made, and the other programs' files that it then covered.
    index_made: dict[str, list[str]] = field(default_factory=dict)
    index_covered: dict[str, list[str]] = field(default_factory=dict)
    xscreensaver_list: str = ""  # What was added to its file, to hold our entry.
    made_xscreensaver_file: bool = False

    def save(self) -> None:
        write_atomically(receipt_file(), json.dumps({"version": _VERSION} | asdict(self), indent=2).encode())


def load_receipt() -> Receipt:
    path = receipt_file()
    if (data := read_if_there(path)) is None:
        return Receipt()
    try:
        facts = json.loads(data)
        version = facts.pop("version")
        if version != _VERSION:
            raise GalaxiesError(f"{path} is of version {version}, from a newer Galaxies")
        receipt = Receipt(**facts)
        _check(receipt)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise GalaxiesError(f"{path} is damaged; delete it, and try again") from None
    return receipt


def _check(receipt: Receipt) -> None:
    if [type(value) for value in asdict(receipt).values()] != [type(value) for value in asdict(Receipt()).values()]:
        raise TypeError
    for names in (list(receipt.files), receipt.folders, *receipt.index_made.values(), *receipt.index_covered.values()):
        if not all(Path(name).is_absolute() and "\0" not in name for name in names):
            raise ValueError
