"""What SDL cannot do with a window on Windows. A window is given by its handle."""

import ctypes
import subprocess
import sys
from ctypes import byref, c_long, c_void_p
from pathlib import Path

_STYLE, _CHILD = -16, 0x40000000
_USUAL_INPUT_METHOD = 0x10


def _library(name: str) -> ctypes.CDLL:
    if sys.platform == "win32":
        return ctypes.WinDLL(name)
    raise OSError(f"only Windows has {name}")


def inner_size(window: int) -> tuple[int, int] | None:
    """None if there is no such window."""
    rect = (c_long * 4)()
    return (rect[2], rect[3]) if _library("user32").GetClientRect(c_void_p(window), byref(rect)) else None


def adopt(parent: int, child: int) -> None:
    """The child then fills the parent, and goes when it goes."""
    user = _library("user32")
    user.SetWindowLongW(c_void_p(child), _STYLE, _CHILD)
    user.SetParent(c_void_p(child), c_void_p(parent))
    user.MoveWindow(c_void_p(child), 0, 0, *inner_size(parent) or (1, 1), True)


def allow_input_method(window: int, is_allowed: bool) -> None:
    """SDL's own switch would also cost the characters that tell `?` from `/`."""
    _library("imm32").ImmAssociateContextEx(c_void_p(window), None, _USUAL_INPUT_METHOD if is_allowed else 0)


def edit_as_text(path: Path) -> None:
    """A fresh Windows does not know what opens a .toml file."""
    subprocess.run(["notepad.exe", path])
