"""Saving what a show should remember: every few minutes, soon after an edit, and at its end."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from pathlib import Path

from galaxies.life.snapshots import LayerCopy
from galaxies.scenes.forms import FormScene
from galaxies.scenes.scene_run import SceneState
from galaxies.show.history import Work
from galaxies.show.show import Show
from galaxies.storage.drawings import Kind, keep_drawing
from galaxies.storage.store import Store
from galaxies.storage.universes import SavedShow, show_bytes
from galaxies.storage.versions import Facts
from galaxies.system.jobs import BackgroundJobs

SAVE_EVERY, SAVE_AFTER_EDIT = 180, 5  # Seconds.


@dataclass(frozen=True)
class SaveOptions:
    """Where a show is saved, and what was known when it began."""

    store: Store | None = None  # With none, only drawings are kept.
    known: Facts = field(default_factory=dict)  # The preferences that need not be saved unless they change.
    config: Facts = field(default_factory=dict)  # What the config file says now of the options that are remembered.
    not_saved: tuple[str, ...] = ()  # Preferences that are for this run alone.
    resumed_owner: str | None = None
    resumed_scene_state: SceneState | None = None
    form_scene: FormScene | None = None


class Autosaver(AbstractContextManager["Autosaver"]):
    """A context manager that saves a show's preferences, universe and drawings in the background."""

    def __init__(self, save_options: SaveOptions, show: Show, choices: Callable[[], Facts]) -> None:
        self._store, self._known, self._config = save_options.store, dict(save_options.known), save_options.config
        self._save_options, self._show, self._choices = save_options, show, choices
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

    def save_if_due(self, now: float) -> None:
        """Start a save if one is due. Call it every frame, with the real seconds since the show began."""
        if self._show.history.has_unclaimed_work:
            self._due = min(self._due, now + SAVE_AFTER_EDIT)
        if now >= self._due and not self._jobs:
            self._due = now + SAVE_EVERY
            self._start_saving()
        self._jobs.deliver()
        self._pass_on_warnings()

    def save_drawings_now(self) -> None:
        """Write the drawings that are waiting, so that the browser can list them."""
        self._jobs.settle()
        self._start_keeping_work()
        self._jobs.settle()

    def _start_keeping_work(self) -> None:
        works = self._show.history.claim_work(self._show.universe)
        self._unsaved |= {work.number: work for work in works if work.is_drawing or self._store}
        for work in self._unsaved.values():
            self._jobs.start(partial(self._keep, work), self._forget, self._fail)

    def _start_saving(self) -> None:
        show = self._show
        self._start_keeping_work()
        if not self._store:
            return
        try:
            layers = show.universe.copy_layers()
        except MemoryError:
            self._fail("out of memory")
            return
        choices = {name: value for name, value in self._choices().items() if name not in self._save_options.not_saved}
        choices["config"] = self._config
        changes = {name: value for name, value in choices.items() if value != self._known.get(name)}
        self._jobs.start(
            partial(self._store.save_preferences, changes), lambda _: self._known.update(choices), self._fail
        )
        self._jobs.start(partial(_save_show, self._store, layers, self._facts(self._store)), lambda _: None, self._fail)

    def _facts(self, store: Store) -> Facts:
        """Return the fields of a SavedShow that say how the universe is being shown."""
        show, form_scene = self._show, self._save_options.form_scene
        history, state = show.history, show.autopilot.state
        if not (history.has_started_afresh or show.autopilot.scene):  # A later run may yet name the scene's file.
            state = self._save_options.resumed_scene_state
        is_left_running = history.is_viewers_own and not (history.is_just_drawn or show.autopilot.scene_run)
        owner = (not history.has_started_afresh and self._save_options.resumed_owner) or store.token
        return {
            "pace": {"autopilot": show.autopilot.is_on, "paused": show.clock.paused, "speed": show.clock.chosen_speed},
            "config": self._config,
            "view": show.camera.bookmark(),
            "scene_state": state,
            "is_fixed": show.active.is_fixed,
            "owner": owner if is_left_running else None,
            "form": form_scene.form if form_scene and state and state.scene == form_scene.name else None,
        }

    def _keep(self, work: Work) -> Work:
        data = show_bytes(replace(_saved(work.checkpoint.layers()), view=work.view))
        kind, path = Kind.DRAWN if work.is_drawing else Kind.STAMPED, self._drawing_paths.get(work.number)
        self._drawing_paths[work.number] = keep_drawing(data, datetime.now(), kind, path)
        return work

    def _forget(self, work: Work) -> None:
        del self._unsaved[work.number]

    def _fail(self, problem: str) -> None:
        if not self._has_failed:  # Once is enough to say so.
            self._show.events.warn(f"Nothing will be remembered: {problem}")
        self._has_failed = True

    def _pass_on_warnings(self) -> None:
        while self._store and self._store.warnings:
            self._show.events.warn(self._store.warnings.pop(0))


def _save_show(store: Store, layers: LayerCopy, facts: Facts) -> None:
    store.save_show(replace(_saved(layers), **facts))


def _saved(layers: LayerCopy) -> SavedShow:
    return SavedShow(layers.bands.board, layers.rule, layers.snapshot())
