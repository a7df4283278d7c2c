"""Shows a scene afresh whenever its file is saved."""

from contextlib import suppress

import pygame

from galaxies.director.scenes.own import SceneFile
from galaxies.show.show import Show
from galaxies.views.plan import Plan

_BETWEEN_LOOKS = 0.3  # Seconds.

_State = tuple[int, int] | None


class SceneFiles:
    """A handler. An editor may empty or remove a file as it saves, so a change must last for two looks."""

    def __init__(self, plan: Plan, show: Show) -> None:
        self._show, self._looked_at = show, 0.0
        self._loaded = {scene: _state_of(scene) for scene in plan.own_scenes if isinstance(scene, SceneFile)}
        self._seen = dict(self._loaded)

    def handle(self, event: pygame.Event, now: float) -> None:
        pass

    def finish_input(self, now: float) -> None:
        if now < self._looked_at + _BETWEEN_LOOKS:
            return
        self._looked_at = now
        for file, loaded in self._loaded.items():
            before, state = self._seen[file], _state_of(file)
            self._seen[file] = state
            if state and state == before and state != loaded:
                self._loaded[file] = state
                programme = self._show.autopilot.programme
                programme.add(file)
                self._show.go_to_scene(programme.pick(file.name))


def _state_of(file: SceneFile) -> _State:
    with suppress(OSError):
        status = file.path.stat()
        return status.st_mtime_ns, status.st_size
    return None
