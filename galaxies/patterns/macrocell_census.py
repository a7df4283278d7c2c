"""The population of a long macrocell file, without building its tree, so that a refusal is quick."""

import numpy as np

from galaxies.life.arrays import Array
from galaxies.patterns.source import Source

_CHUNK = 2**19  # Characters.
_LEVELS_COUNTED = 64  # Any higher node is the same few cells in more empty space, or is far too many.


def rough_population(source: Source, most: int) -> int:
    """Exact for a sound file, until it has passed `most`. For a faulty one it may be anything."""
    text = source.without("#").text
    start = text.find("\n", text.find("[")) + 1  # After the line that names the format.
    populations, count = np.zeros(text.count("\n") + 2, np.int64), 1
    while start < len(text):
        stop = text.find("\n", start + _CHUNK) + 1 or len(text)
        stars, branches = _nodes_in(text[start:stop].encode("ascii", "replace"))
        numbers = count + np.flatnonzero(stars < 0)
        if len(numbers) != len(branches):
            return most + 1
        populations[count : count + len(stars)] = stars
        levels = branches[:, 0].clip(0, _LEVELS_COUNTED)
        for level in np.flatnonzero(np.bincount(levels)):
            at = np.flatnonzero(levels == level)
            children = branches[at, 1:]
            parts = children & 1 if level == 1 else populations.take(children, mode="clip")
            populations[numbers[at]] = np.minimum(parts @ (1, 1, 1, 1), most + 1)
        if populations[numbers].max(initial=0) > most:
            return most + 1
        start, count = stop, count + len(stars)
    return int(populations.max())


def _nodes_in(data: bytes) -> tuple[Array, Array]:
    """For each node its live cells, or -1 if it is a branch; and the five numbers of each branch."""
    marks = np.frombuffer(b"\n" + data.translate(None, b" \t") + b"\n", np.uint8)
    is_end = marks == ord("\n")
    starts = np.flatnonzero(is_end[:-1] & ~is_end[1:]) + 1
    stars = np.add.reduceat(marks == ord("*"), starts, dtype=np.int8) if len(starts) else np.empty(0, np.int8)
    stars[marks[starts] >= ord("0")] = -1
    digits = data.translate(None, bytes(set(range(256)) - set(b"0123456789 \t\n"))).strip()
    numbers = np.fromstring(digits, np.int32, sep=" ")
    return stars, numbers[: len(numbers) // 5 * 5].reshape(-1, 5)
