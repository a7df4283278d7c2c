"""Windows shortcuts, made by the shell itself through COM."""

import ctypes
import sys
from contextlib import ExitStack
from ctypes import byref, c_int, c_void_p, c_wchar_p
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID

_SHELL_LINK = UUID("00021401-0000-0000-c000-000000000046")
_I_SHELL_LINK = UUID("000214f9-0000-0000-c000-000000000046")
_I_PERSIST_FILE = UUID("0000010b-0000-0000-c000-000000000046")
_IN_THIS_PROCESS = 1
# Places in those two interfaces' tables of methods.
_QUERY_INTERFACE, _RELEASE, _SAVE, _SET_DESCRIPTION, _SET_ICON, _SET_PATH = 0, 2, 6, 7, 17, 20

if sys.platform == "win32":

    def shortcut_bytes(target: Path, icon: Path, description: str) -> bytes:
        """Raises OSError."""
        com, link, file = ctypes.OleDLL("ole32"), c_void_p(), c_void_p()
        com.CoInitialize(None)
        with ExitStack() as stack:
            stack.callback(ctypes.WinDLL("ole32").CoUninitialize)
            com.CoCreateInstance(_SHELL_LINK.bytes_le, None, _IN_THIS_PROCESS, _I_SHELL_LINK.bytes_le, byref(link))
            stack.callback(_call, link, _RELEASE)
            _call(link, _SET_PATH, c_wchar_p(str(target)))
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

    def shortcut_bytes(target: Path, icon: Path, description: str) -> bytes:
        raise OSError("only Windows makes shortcuts")
