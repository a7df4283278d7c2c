"""Saves what a show should remember: every few minutes, soon after an edit, and at its end."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path

from galaxies.director.camera import Bookmark
from galaxies.director.performance import Moment
from galaxies.jobs import BackgroundJobs
from galaxies.life.snapshots import LayerCopy
from galaxies.show.history import Work
from galaxies.show.show import Show
from galaxies.store.drawings import keep_drawing
from galaxies.store.store import Store
from galaxies.store.universes import SavedShow, show_bytes
from galaxies.store.versions import Facts

SAVE_EVERY, SAVE_AFTER_EDIT = 180, 5  # Seconds.


@dataclass(frozen=True)
class Remembering:
    store: Store
    known: Facts  # The preferences that need not be saved unless they change.
    config: Facts  # What the config file says now of the options that are remembered.


class Autosaver(AbstractContextManager["Autosaver"]):
    def __init__(self, remembering: Remembering, show: Show, choices: Callable[[], Facts]) -> None:
        self._store, self._known, self._config = remembering.store, dict(remembering.known), remembering.config
        self._show, self._choices = show, choices
        self._jobs = BackgroundJobs()
        self._due: float = SAVE_EVERY
        self._unsaved: dict[int, Work] = {}  # Kept until written, so that the next save makes up for a failed one.
        self._drawing_paths: dict[int, Path] = {}
        self._has_failed = False

    def __exit__(self, *_: object) -> None:
        self._jobs.settle()
        self._start_saving()
        self._jobs.settle()
        self._pass_on_warnings()

    def follow(self, now: float) -> None:
        """Call every frame, with the real seconds since the show began."""
        if self._show.history.has_unclaimed_work:
            self._due = min(self._due, now + SAVE_AFTER_EDIT)
        if now >= self._due and not self._jobs:
            self._due = now + SAVE_EVERY
            self._start_saving()
        self._jobs.deliver()
        self._pass_on_warnings()

    def _start_saving(self) -> None:
        show = self._show
        self._unsaved |= {work.number: work for work in show.history.claim_work(show.universe)}
        for work in self._unsaved.values():
            self._jobs.start(partial(self._keep, work), self._forget, self._fail)
        try:
            layers = show.universe.copy_layers()
        except MemoryError:
            self._fail("out of memory")
            return
        pace = {"autopilot": show.autopilot.is_on, "paused": show.clock.paused, "speed": show.clock.chosen_speed}
        choices = self._choices() | {"config": self._config}
        self._jobs.start(partial(self._save_choices, choices), self._known.update, self._fail)
        saving = partial(self._save_show, layers, pace, show.camera.bookmark(), show.autopilot.moment)
        self._jobs.start(saving, lambda _: None, self._fail)

    def _keep(self, work: Work) -> Work:
        data = show_bytes(replace(_saved(work.checkpoint.layers()), view=work.view))
        path = self._drawing_paths.get(work.number)
        self._drawing_paths[work.number] = keep_drawing(data, datetime.now(), path, is_stamped=not work.is_drawing)
        return work

    def _forget(self, work: Work) -> None:
        del self._unsaved[work.number]

    def _save_choices(self, choices: Facts) -> Facts:
        self._store.save_preferences({name: value for name, value in choices.items() if value != self._known.get(name)})
        return choices

    def _save_show(self, layers: LayerCopy, pace: Facts, view: Bookmark, moment: Moment | None) -> None:
        saved = replace(_saved(layers), pace=pace, config=self._config, is_fixed=self._show.theatre.is_fixed)
        self._store.save_show(replace(saved, view=view, moment=moment))

    def _fail(self, problem: str) -> None:
        if not self._has_failed:  # Once is enough to say so.
            self._show.events.warn(f"Nothing will be remembered: {problem}")
        self._has_failed = True

    def _pass_on_warnings(self) -> None:
        while self._store.warnings:
            self._show.events.warn(self._store.warnings.pop(0))


def _saved(layers: LayerCopy) -> SavedShow:
    return SavedShow(layers.bands.board, layers.rule, layers.snapshot())
