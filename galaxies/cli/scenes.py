"""The scenes that `--scene`, `--words` and `--shape` ask for."""

import os

from galaxies import folders
from galaxies.director.scenes.lettering import legible
from galaxies.director.scenes.likeness import Likeness
from galaxies.director.scenes.own import Function, OwnScene, SceneFile, SceneFunction
from galaxies.errors import GalaxiesError, UsageError
from galaxies.light.silhouette import read_silhouette
from galaxies.store import values
from galaxies.store.resolving import Resolved


def scenes_from(options: Resolved, has_pattern: bool) -> tuple[tuple[str, ...], tuple[OwnScene, ...]]:
    """Their names, and those of them that are the viewer's own."""
    openings = [options.origin(name) for name in ("scene", "words", "shape") if options[name] is not None]
    if len(openings := openings + ["a PATTERN"] * has_pattern) > 1:
        raise UsageError(f"{openings[0]} and {openings[1]} are both openings; give one of them")
    scenes: list[str | OwnScene]
    if options["words"] is not None:
        with options.using("words") as text:
            scenes = [Likeness("words", legible(text))]
    elif options["shape"]:
        with options.using("shape") as path:
            scenes = [Likeness("shape", read_silhouette(path))]
    else:
        with options.using("scene") as asked:
            scenes = [_found(scene, options.is_flag("scene")) for scene in asked or ()]
    names = tuple(scene if isinstance(scene, str) else scene.name for scene in scenes)
    return names, tuple(scene for scene in scenes if not isinstance(scene, str))


def _found(scene: str | Function, is_flag: bool) -> str | OwnScene:
    if callable(scene):
        return SceneFunction(scene)
    if not values.is_scene_file(scene):
        return scene
    # Taken from the working folder, a name in the config file would run whatever happened to lie there.
    path = values.path(scene) if is_flag else folders.config_file().parent / values.path(scene)
    if not os.path.isfile(path):
        raise GalaxiesError(f"there is no file {path}")
    return SceneFile(path)
