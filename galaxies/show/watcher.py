"""What a show tells those who follow it."""

from galaxies.life.arrays import Mask
from galaxies.life.patch import Patch
from galaxies.life.universe import Universe


class Watcher:
    """Follows every turn of the board, however few of them are shown."""

    def stepped(self, universe: Universe) -> None:
        """A generation has passed, or on the open plane perhaps many."""

    def start_afresh(self, universe: Universe) -> None:
        """The universe has been wiped, or is another one."""

    def moved(self, was: Patch, now: Patch) -> None:
        """The board stands for another patch of the open plane."""

    def scene_begins(self, is_first: bool) -> None:
        """Just before its universe comes on stage."""

    def erased(self, cells: Mask) -> None:
        """The viewer has rubbed out a place."""

    def opened(self) -> None:
        """What has run unseen is about to be shown."""
