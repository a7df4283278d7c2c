"""The scenes that `--scene`, `--words` and `--shape` ask for."""

import os
from functools import partial

from PIL import Image, ImageOps

from galaxies import folders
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
            scenes = [likeness_of(text)]
    elif options["shape"]:
        with options.using("shape") as path:
            scenes = [likeness_of(read_silhouette(path))]
    else:
        with options.using("scene") as asked:
            scenes = [_found(scene, options.is_flag("scene")) for scene in asked or ()]
    names = tuple(scene if isinstance(scene, str) else scene.name for scene in scenes)
    return names, tuple(scene for scene in scenes if not isinstance(scene, str))


def likeness_of(form: str | Image.Image) -> Likeness:
    """Return the scene for some words, or for a shape. Raises UsageError."""
    if not isinstance(form, str):
        return Likeness("shape", form, partial(ImageOps.contain, form))

    from galaxies.paint.lettering import legible, lettering

    text = legible(form)
    return Likeness("words", text, partial(lettering, text))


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
