"""What SDL cannot do with a window on Windows. A window is given by its handle."""

import ctypes
import struct
import subprocess
import sys
from ctypes import byref, c_long, c_void_p
from pathlib import Path

_CHILD = 0x40000000
_USUAL_INPUT_METHOD = 0x10


def _library(name: str) -> ctypes.CDLL:
    if sys.platform == "win32":
        return ctypes.WinDLL(name)
    raise OSError(f"only Windows has {name}")


def inner_size(window: int) -> tuple[int, int] | None:
    """None if there is no such window."""
    rect = (c_long * 4)()
    return (rect[2], rect[3]) if _library("user32").GetClientRect(c_void_p(window), byref(rect)) else None


def hidden_child(parent: int) -> int:
    """It goes when its parent does. SDL can make no such window, but it passes on the messages of this one."""
    create = _library("user32").CreateWindowExW
    create.restype = c_void_p
    return create(0, "STATIC", "", _CHILD, 0, 0, 1, 1, c_void_p(parent), None, None, None) or 0


def destroy(window: int) -> None:
    _library("user32").DestroyWindow(c_void_p(window))


def show_pixels(window: int, pixels: bytes, size: tuple[int, int]) -> None:
    """They come row by row from the top, as blue, green, red and a spare byte."""
    user, (width, height) = _library("user32"), size
    user.GetDC.restype = c_void_p
    context = c_void_p(user.GetDC(c_void_p(window)))
    header = struct.pack("<IiiHH24x", 40, width, -height, 1, 32)  # A BITMAPINFOHEADER.
    _library("gdi32").SetDIBitsToDevice(context, 0, 0, width, height, 0, 0, 0, height, pixels, header, 0)
    user.ReleaseDC(c_void_p(window), context)


def allow_input_method(window: int, is_allowed: bool) -> None:
    """SDL's own switch would also cost the characters that tell `?` from `/`."""
    _library("imm32").ImmAssociateContextEx(c_void_p(window), None, _USUAL_INPUT_METHOD if is_allowed else 0)


def edit_as_text(path: Path) -> None:
    """A fresh Windows does not know what opens a .toml file."""
    subprocess.run(["notepad.exe", path])
