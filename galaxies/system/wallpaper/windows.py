"""A wallpaper on Windows: a child of the shell's own window, between its picture and its icons."""

import ctypes
from collections.abc import Iterator
from ctypes import byref, c_int, c_long, c_void_p

from galaxies.system.wallpaper.host import Rect, is_covered, no_wallpaper
from galaxies.system.win32 import library

_SPLIT_THE_DESKTOP = 0x052C, 0xD, 1  # The message by which the shell gives its picture a window of its own.
_TIMEOUT_MS = 1000

_STYLE, _MORE_STYLE, _NEXT = -16, -20, 2
_CHILD_WITHOUT_INPUT = 0x40000000 | 0x08000000 | 0x04000000  # A child, disabled, and clipped by its siblings.
_NEVER_ACTIVE, _TOOL, _CLICK_THROUGH, _LAYERED, _NO_BITMAP = 0x08000000, 0x80, 0x20, 0x80000, 0x200000
_WITHOUT_FOCUS, _ONLY_RESTACK = 0x10, 0x13
_BY_ALPHA, _REPAINT_ALL, _CLOAKED, _SCREENSAVER_RUNNING = 2, 0x85, 14, 0x72


class WindowsHost:
    """The `Host` for Windows. The icons and the picture have a window each, or from 11 24H2 share one."""

    def __init__(self) -> None:
        self._user = user = library("user32")
        for name in ("FindWindowExW", "GetWindow", "GetTopWindow", "OpenInputDesktop", "SetParent"):
            getattr(user, name).restype = c_void_p
        self._window, self._place = c_void_p(), (0, 0, 1, 1)
        if not (shell := self._find(None, "Progman")):
            raise no_wallpaper("Explorer is not showing a desktop")
        user.SendMessageTimeoutW(shell, *_SPLIT_THE_DESKTOP, 0, _TIMEOUT_MS, None)
        self._is_shared = bool(user.GetWindowLongW(shell, _MORE_STYLE) & _NO_BITMAP)
        self._front = shell if self._is_shared else next(filter(self._icons_in, self._top_windows()), c_void_p())
        self._parent = shell if self._is_shared else self._find(None, "WorkerW", after=self._front)
        if not (self._front and self._parent and self._icons_in(self._front)):
            raise no_wallpaper("Explorer has no window behind its icons")

    def adopt(self, window: int) -> None:
        user, self._window = self._user, c_void_p(window)
        more = _NEVER_ACTIVE | _TOOL | _CLICK_THROUGH | _LAYERED * self._is_shared
        user.SetWindowLongW(self._window, _STYLE, _CHILD_WITHOUT_INPUT)
        user.SetWindowLongW(self._window, _MORE_STYLE, more)
        if self._is_shared:  # Its parent has no pixels to draw on.
            user.SetLayeredWindowAttributes(self._window, 0, 255, _BY_ALPHA)
        user.SetParent(self._window, self._parent)

    def show_at(self, place: Rect) -> None:
        user, self._place, corner = self._user, place, (c_long * 2)(*place[:2])
        user.ScreenToClient(self._parent, corner)
        icons = self._icons_in(self._front) if self._is_shared else None
        user.SetWindowPos(self._window, icons, *corner, *place[2:], _WITHOUT_FOCUS)
        if self._is_shared and (picture := self._find(self._parent, "WorkerW")):
            user.SetWindowPos(picture, c_void_p(1), 0, 0, 0, 0, _ONLY_RESTACK)  # To the very back.

    def is_in_sight(self) -> bool:
        user, is_saving = self._user, c_int()
        if not (desktop := c_void_p(user.OpenInputDesktop(0, False, 1))):  # The screen is locked.
            return False
        user.CloseDesktop(desktop)
        user.SystemParametersInfoW(_SCREENSAVER_RUNNING, 0, byref(is_saving), 0)
        return not (is_saving or is_covered(self._place, self._windows_in_front()))

    def has_gone(self) -> bool:
        return not self._user.IsWindow(self._window)

    def close(self) -> None:
        """Have the shell paint its own picture again. Call it once our window has been destroyed."""
        self._user.RedrawWindow(self._parent, None, None, _REPAINT_ALL)

    def _windows_in_front(self) -> Iterator[Rect]:
        user, rect, is_cloaked = self._user, (c_long * 4)(), c_int()
        for window in self._top_windows():
            if window.value in (self._front.value, self._parent.value):
                return
            if user.IsWindowVisible(window) and not user.GetWindowLongW(window, _MORE_STYLE) & _CLICK_THROUGH:
                is_cloaked.value = 0  # As on another virtual desktop.
                library("dwmapi").DwmGetWindowAttribute(window, _CLOAKED, byref(is_cloaked), ctypes.sizeof(is_cloaked))
                if not is_cloaked and user.GetWindowRect(window, rect):
                    yield rect[0], rect[1], rect[2] - rect[0], rect[3] - rect[1]

    def _top_windows(self) -> Iterator[c_void_p]:
        """Yield them from the front."""
        window = c_void_p(self._user.GetTopWindow(None))
        while window:
            yield window
            window = c_void_p(self._user.GetWindow(window, _NEXT))

    def _icons_in(self, window: c_void_p) -> c_void_p:
        return self._find(window, "SHELLDLL_DefView")

    def _find(self, parent: c_void_p | None, kind: str, after: c_void_p | None = None) -> c_void_p:
        return c_void_p(self._user.FindWindowExW(parent, after, kind, None))
