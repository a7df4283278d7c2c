"""Encoding a surface as a picture file."""

import io
from collections.abc import Mapping
from typing import Any

import pygame
from PIL.PngImagePlugin import PngInfo

from galaxies.paint.surfaces import image_of


def encoded(surface: pygame.Surface, kind: str = "PNG", effort: int = 6, notes: Mapping[str, str] = {}) -> bytes:
    """Return the bytes of a picture file. Left to write the file itself, Pillow can miss that the disk is full.

    A PNG keeps all the notes, and a JPEG only the one named Comment.
    """
    settings: dict[str, Any] = {}
    if kind == "JPEG":
        settings = {"quality": 95, "subsampling": "4:4:4", "comment": notes.get("Comment", "").encode()}
    elif kind == "PNG":
        settings = {"compress_level": effort, "pnginfo": PngInfo()}
        for name, text in notes.items():
            settings["pnginfo"].add_text(name, text)
    image_of(surface).save(file := io.BytesIO(), kind, **settings)
    return file.getvalue()
