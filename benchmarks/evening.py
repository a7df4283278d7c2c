"""`python -m benchmarks.evening FOLDER`: simulated evenings, purple's spread, and a check for flashes.

It prints the figures and leaves a contact sheet of each evening in FOLDER.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from tests.support.evenings import (
    Evening,
    brightnesses,
    contact_sheet,
    mashing,
    most_swings_in_a_second,
    purple_share,
    watch,
)

_HOURS = 3
_EVENINGS = ((1920, 1080), 1, "cuts"), ((1920, 1080), 2, "glide"), ((1920, 1080), 3, "cuts"), ((480, 270), 4, "cuts")


def _row(evening: Evening) -> str:
    figures = (
        f"{evening.longest_lull:.1f} s",
        f"{evening.lively_share:.1%}",
        f"{evening.longest_empty_view} s",
        f"{len(evening.scenes)} of {len(set(evening.scenes))} kinds",
        evening.never_close,
        f"{evening.original_share:.0%}",
        f"{evening.captions.total()} of {len(evening.captions)} kinds",
        evening.wrong_captions,
    )
    return " | ".join(map(str, figures))


def main(folder: Path) -> bool:
    folder.mkdir(parents=True, exist_ok=True)
    print("| Evening | No new cell | Lively | Empty view | Scenes | Never close | Original | Captions | Wrong |")
    print("|---" * 9 + "|")
    is_met = True
    with ProcessPoolExecutor() as pool:
        watching = [pool.submit(watch, *setting, _HOURS * 3600) for setting in _EVENINGS]
        for ((width, height), seed, camera), watched in zip(_EVENINGS, watching, strict=True):
            evening = watched.result()
            contact_sheet(evening.thumbnails).save(folder / f"evening-{width}x{height}-{seed}.png")
            print(f"| {width}x{height}, {seed}, {camera} | {_row(evening)} |", flush=True)
            is_met &= evening.is_good
        least_purple = min(pool.map(purple_share, range(1, 9)))
    print(f"\nLeast purple 90 s after Shift+G, of eight seeds: {least_purple:.0%}")
    presses = mashing(400, 190, np.random.default_rng(1))
    swings = most_swings_in_a_second(brightnesses((1920, 1080), 600, presses, camera="cuts"))
    print(f"Most swings of 10% in one second, over ten minutes: {swings}")
    return is_met and least_purple >= 0.25 and swings <= 3


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
