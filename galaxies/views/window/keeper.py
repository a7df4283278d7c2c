"""Saves what a show should remember, every few minutes and at its end."""

from collections.abc import Mapping
from typing import Any

from galaxies.clock import ticks
from galaxies.director.camera import Point
from galaxies.errors import GalaxiesError
from galaxies.show.settings import DARK_LOOKS
from galaxies.show.show import Show
from galaxies.store.store import SavedShow, Store
from galaxies.views.window.chores import Chores

_INTERVAL = ticks(180)


class Keeper:
    def __init__(self, store: Store, known: Mapping[str, Any], config: Mapping[str, Any]) -> None:
        """`known` is what need not be saved unless it changes; `config` is what the config file says now."""
        self._store = store
        self._known, self._config = dict(known), dict(config)
        self._due = _INTERVAL
        self._has_failed = False

    def keep(self, show: Show, mini_position: Point | None, chores: Chores, is_last: bool = False) -> None:
        if is_last or show.now >= self._due:
            self._due = show.now + _INTERVAL
            universe = show.universe
            saved = SavedShow(universe.board, universe.rule, universe.snapshot(), show.autopilot.is_on)
            preferences = self._preferences(show, mini_position)
            chores.start("Nothing will be remembered", lambda: self._save(preferences, saved))
        self.pass_on_warnings(show)

    def pass_on_warnings(self, show: Show) -> None:
        while self._store.warnings:
            show.warn(self._store.warnings.pop(0))

    def _preferences(self, show: Show, mini_position: Point | None) -> dict[str, Any]:
        picture = show.picture
        preferences = {
            "volume": show.sound.volume,
            "look": picture.look if picture.look in DARK_LOOKS else None,
            "background": str(picture.background.absolute()) if picture.background else "black",
            "chimes": show.sound.chimes,
            "mini_position": list(mini_position) if mini_position else None,
            "config": self._config,
        }
        return {key: value for key, value in preferences.items() if value is not None}

    def _save(self, preferences: dict[str, Any], saved: SavedShow) -> None:
        try:
            self._store.save_preferences(
                {key: value for key, value in preferences.items() if value != self._known.get(key)}
            )
            self._known |= preferences
            self._store.save_show(saved)
        except GalaxiesError:
            if not self._has_failed:  # Once is enough to say so.
                self._has_failed = True
                raise
