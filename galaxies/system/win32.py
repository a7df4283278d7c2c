"""What SDL and Python cannot do on Windows: borrowed windows, input methods and shortcuts.

A window is given by its handle.
"""

import ctypes
import struct
import subprocess
import sys
from contextlib import ExitStack
from ctypes import byref, c_int, c_long, c_void_p, c_wchar_p
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID

_CHILD = 0x40000000
_USUAL_INPUT_METHOD = 0x10

_SHELL_LINK = UUID("00021401-0000-0000-c000-000000000046")
_I_SHELL_LINK = UUID("000214f9-0000-0000-c000-000000000046")
_I_PERSIST_FILE = UUID("0000010b-0000-0000-c000-000000000046")
_IN_THIS_PROCESS = 1
# Places in those two interfaces' tables of methods.
_QUERY_INTERFACE, _RELEASE, _SAVE, _SET_DESCRIPTION, _SET_ARGUMENTS, _SET_ICON, _SET_PATH = 0, 2, 6, 7, 11, 17, 20

if sys.platform == "win32":

    def shortcut_bytes(target: Path, icon: Path, description: str, arguments: str = "") -> bytes:
        """Return the content of a .lnk file for `target`, made by the shell itself through COM. Raises OSError."""
        com, link, file = ctypes.OleDLL("ole32"), c_void_p(), c_void_p()
        com.CoInitialize(None)
        with ExitStack() as stack:
            stack.callback(ctypes.WinDLL("ole32").CoUninitialize)
            com.CoCreateInstance(_SHELL_LINK.bytes_le, None, _IN_THIS_PROCESS, _I_SHELL_LINK.bytes_le, byref(link))
            stack.callback(_call, link, _RELEASE)
            _call(link, _SET_PATH, c_wchar_p(str(target)))
            _call(link, _SET_ARGUMENTS, c_wchar_p(arguments))
            _call(link, _SET_ICON, c_wchar_p(str(icon)), c_int(0))
            _call(link, _SET_DESCRIPTION, c_wchar_p(description))
            _call(link, _QUERY_INTERFACE, ctypes.c_char_p(_I_PERSIST_FILE.bytes_le), ctypes.pointer(file))
            stack.callback(_call, file, _RELEASE)
            draft = Path(stack.enter_context(TemporaryDirectory()), "shortcut.lnk")
            _call(file, _SAVE, c_wchar_p(str(draft)), c_int(0))
            return draft.read_bytes()

    def _call(interface: c_void_p, place: int, *arguments: object) -> None:
        methods = ctypes.cast(interface, ctypes.POINTER(ctypes.POINTER(c_void_p))).contents
        signature = ctypes.WINFUNCTYPE(ctypes.HRESULT, c_void_p, *map(type, arguments))
        signature(methods[place])(interface, *arguments)

else:

    def shortcut_bytes(target: Path, icon: Path, description: str, arguments: str = "") -> bytes:
        raise OSError("only Windows makes shortcuts")


def inner_size(window: int) -> tuple[int, int] | None:
    """Return the size of a window's client area, or None if there is no such window."""
    rect = (c_long * 4)()
    return (rect[2], rect[3]) if library("user32").GetClientRect(c_void_p(window), byref(rect)) else None


def hidden_child(parent: int) -> int:
    """Create a hidden child window, which goes when `parent` does, and return its handle.

    SDL can make no such window, but it passes on the messages of this one.
    """
    create = library("user32").CreateWindowExW
    create.restype = c_void_p
    return create(0, "STATIC", "", _CHILD, 0, 0, 1, 1, c_void_p(parent), None, None, None) or 0


def destroy(window: int) -> None:
    library("user32").DestroyWindow(c_void_p(window))


def show_pixels(window: int, pixels: bytes, size: tuple[int, int]) -> None:
    """Draw `pixels` in `window`. They come row by row from the top, as blue, green, red and a spare byte."""
    user, (width, height) = library("user32"), size
    user.GetDC.restype = c_void_p
    context = c_void_p(user.GetDC(c_void_p(window)))
    header = struct.pack("<IiiHH24x", 40, width, -height, 1, 32)  # A BITMAPINFOHEADER.
    library("gdi32").SetDIBitsToDevice(context, 0, 0, width, height, 0, 0, 0, height, pixels, header, 0)
    user.ReleaseDC(c_void_p(window), context)


def allow_input_method(window: int, is_allowed: bool) -> None:
    """Turn a window's input method on or off. SDL's own switch would also lose the characters that tell ? from /."""
    library("imm32").ImmAssociateContextEx(c_void_p(window), None, _USUAL_INPUT_METHOD if is_allowed else 0)


def edit_as_text(path: Path) -> None:
    """Open `path` in Notepad, as a fresh Windows does not know what opens a .toml file."""
    subprocess.run(["notepad.exe", path])


def library(name: str) -> ctypes.CDLL:
    """Return one of the system's libraries. Raises OSError on any other system."""
    if sys.platform == "win32":
        return ctypes.WinDLL(name)
    raise OSError(f"only Windows has {name}")
