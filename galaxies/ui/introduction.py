"""The three captions by which the first minute explains itself, on a viewer's first few runs."""

from typing import NamedTuple

from galaxies.clock import LONG_AGO, progress, ticks
from galaxies.scenes.built_in import OPENING
from galaxies.scenes.scene_run import SceneRun
from galaxies.settings.table import LiveSettings
from galaxies.show.show import Show
from galaxies.storage.versions import Facts
from galaxies.ui.tools.stack import ToolStack

_RUNS = 3
_SHOWN, _FADE = ticks(8), 1.2  # The fade is in seconds.


class Remark(NamedTuple):
    """One caption of the introduction."""

    begins: int  # In running time.
    lines: tuple[str, ...]
    is_invitation: bool = False


# Timed to the opening dive: as it sets out, as the cells come clear, and at rest among them. Each is also true of a
# camera that keeps its distance.
_REMARKS = (
    Remark(ticks(9), ("This galaxy is made of cells,", "playing Conway's Game of Life")),
    Remark(ticks(24), ("Each cell lives or dies", "by its eight neighbours")),
    Remark(ticks(40), ("Press Shift+G", "to let purple life loose"), is_invitation=True),
)


class Introduction:
    """The chooser of which remark to show. It says nothing until it has been told to `begin`."""

    def __init__(self, show: Show, settings: LiveSettings, tools: ToolStack) -> None:
        self._show, self._settings, self._tools = show, settings, tools
        self._scene_run: SceneRun | None = None  # The one to introduce.
        self._earlier_runs, self._was_shown = 0, False
        self._accepted_at: int | None = None

    def begin(self, preferences: Facts) -> None:
        """Introduce the scene that is running, if it is a fresh opening galaxy and the viewer is still new."""
        self._earlier_runs = preferences.get("introductions", 0)
        self._accepted_at = LONG_AGO if preferences.get("has_tried_purple") else None
        autopilot = self._show.autopilot
        if self._earlier_runs < _RUNS and autopilot.scene == OPENING and not self._settings.now.resume:
            self._scene_run = autopilot.scene_run

    def notice_key(self, key: str) -> None:
        """Withdraw the invitation, if `key` is the one that it asks for."""
        if key == "G" and self._accepted_at is None:
            self._accepted_at = self._show.clock.now

    def remark(self) -> tuple[Remark, float] | None:
        """Return the remark that shows and its opacity, if any. A run counts once one has faded in fully."""
        now = self._show.clock.now
        remark = next((remark for remark in _REMARKS if 0 < now - remark.begins < _SHOWN), None)
        if not (remark and self._may_speak()):
            return None
        ends = remark.begins + _SHOWN
        if remark.is_invitation and self._accepted_at is not None:
            ends = min(ends, self._accepted_at + ticks(_FADE))
        opacity = progress(now - remark.begins, _FADE) * progress(ends - now, _FADE)
        self._was_shown |= opacity == 1
        return (remark, opacity) if opacity else None

    def to_remember(self) -> Facts:
        """Return the preferences that this run has changed or confirmed, for the next one's `begin`."""
        count = {"introductions": self._earlier_runs + 1} if self._was_shown else {}
        return count | ({} if self._accepted_at is None else {"has_tried_purple": True})

    def _may_speak(self) -> bool:
        show = self._show
        is_opening = show.autopilot.is_running_scene and show.autopilot.scene_run is self._scene_run
        is_watching = self._settings.now.names and self._tools.is_bare and not show.clock.paused
        return is_opening and is_watching and show.universe.rule.is_life
