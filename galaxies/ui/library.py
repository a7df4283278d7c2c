"""What the browser lists: kept drawings, saved patterns and the catalogue."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from galaxies.geometry.arrays import Mask, cells_of
from galaxies.geometry.boxes import Box
from galaxies.geometry.patch import Patch
from galaxies.life.pattern import Pattern
from galaxies.life.plane import tree_parts
from galaxies.life.rules.notation import title_of
from galaxies.life.rules.rule import LIFE
from galaxies.patterns.catalogue import CATALOGUE, Entry
from galaxies.patterns.identity import identity_of
from galaxies.patterns.reading import SUFFIXES, read_file
from galaxies.storage.drawings import Drawing, list_drawings
from galaxies.system import folders
from galaxies.system.other_process import in_other_process_if
from galaxies.text import counted, plain_name
from galaxies.ui.pattern_files import is_large_file

_LARGEST_THUMBNAIL = 512


@dataclass(frozen=True, eq=False)
class Preview:
    """What the browser draws of an item, which is small however large its pattern is."""

    kind: str
    description: str
    size: str = ""
    thumbnail: Mask | None = None


@dataclass(frozen=True)
class Item:
    """One row of the browser: a catalogue entry, a saved file or a kept drawing."""

    name: str
    source: Entry | Path | Drawing

    @property
    def is_built_in(self) -> bool:
        return isinstance(self.source, Entry)

    def matches(self, query: str) -> bool:
        if isinstance(self.source, Entry):
            return self.source.matches(query)
        return all(plain_name(word) in plain_name(f"{self.name} saved") for word in query.split())

    def preview(self) -> Preview:
        """Return the item's preview, which is slow for a large file. Raises GalaxiesError."""
        if isinstance(self.source, Entry):
            return _preview(self.source.pattern, self.source.label, self.source.summary)
        if isinstance(self.source, Drawing):
            description = "As you left it. It opens in place of this universe, which Ctrl+Z brings back."
            return _preview(self.source.load().layers().pattern(), "drawing", description)
        return in_other_process_if(is_large_file(self.source), partial(_preview_of_file, self.source))


def library(lists_drawings: bool) -> list[Item]:
    """Return the browser's items. All drawings but the latest come last, so that they do not bury the rest."""
    drawings = [Item(drawing.title, drawing) for drawing in list_drawings()] if lists_drawings else []
    saved = [Item(path.name, path) for path in folders.files_in(folders.patterns_folder(), (*SUFFIXES, ""))]
    return [*saved, *drawings[:1], *(Item(entry.name, entry) for entry in CATALOGUE), *drawings[1:]]


def shrunk(cells: Mask, scale: float) -> Mask:
    """Return `cells` scaled down by `scale`, with a cell set wherever any lands."""
    places = (np.argwhere(cells.T) * scale).astype(np.int64)
    return Box.around(places).mask(places)


def _preview_of_file(path: Path) -> Preview:
    pattern = read_file(path, keeps_tree=True)
    kind = identity_of(replace(pattern, board=None)).behaviour.in_words
    return _preview(pattern, kind, f"{title_of(pattern.rule or LIFE)}. Saved as {folders.abbreviated(path)}")


def _preview(pattern: Pattern, kind: str, description: str) -> Preview:
    box = pattern.box
    size = f"{box.width} \N{MULTIPLICATION SIGN} {box.height}, {counted(pattern.population, 'cell')}"
    if not pattern.population:
        return Preview(kind, description, size)
    if pattern.tree:
        level = (box.longer_side // _LARGEST_THUMBNAIL).bit_length()
        places = cells_of(tree_parts.counts(pattern.tree, Patch.covering(box, level)))
    else:
        places = pattern.shape() // -(-max(box.width, box.height) // _LARGEST_THUMBNAIL)
    return Preview(kind, description, size, Box.around(places).mask(places))
