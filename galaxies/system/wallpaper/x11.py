"""A wallpaper on X11: a window of the desktop's own kind, which clicks pass through."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from Xlib import X, Xutil, error
from Xlib.display import Display
from Xlib.ext import dpms, screensaver, shape
from Xlib.protocol.event import ClientMessage

from galaxies.system.wallpaper.host import Rect, is_covered, no_wallpaper
from galaxies.system.wallpaper.x11_icons import Icons

_EVERY_WORKSPACE = 0xFFFFFFFF
_LONGEST_REQUEST = 20_000  # Rectangles.
_FROM_A_PAGER = 2  # A window manager may ignore the same request from an ordinary program.


class X11Host:
    """The `Host` for X11. A desktop with icons has a window of its own, so ours lies over that with a hole for each."""

    def __init__(self) -> None:
        self._display = Display()
        self._display.set_error_handler(lambda *_: None)  # Any window may go at any moment.
        self._root = self._display.screen().root
        self._root.change_attributes(event_mask=X.SubstructureNotifyMask | X.PropertyChangeMask)
        self._window: Any = None
        self._place: Rect = (0, 0, 1, 1)
        self._icons: Icons | None = None
        self._is_managed = self._is_covered = self._has_shown = False
        self._watched = {self._atom(name) for name in ("_NET_CLIENT_LIST_STACKING", "_XROOTPMAP_ID")}

    def adopt(self, window: int) -> None:
        self._window = ours = self._display.create_resource_object("window", window)
        # A tiling window manager would make an ordinary window of it, so there it goes unmanaged.
        self._is_managed = self._atom("_NET_WM_WINDOW_TYPE_DESKTOP") in self._numbers(self._root, "_NET_SUPPORTED")
        ours.change_attributes(override_redirect=not self._is_managed)
        self._set_atoms("_NET_WM_WINDOW_TYPE", "_NET_WM_WINDOW_TYPE_DESKTOP")
        self._set_atoms("WM_PROTOCOLS", "WM_DELETE_WINDOW")  # It is not to be offered the focus.
        ours.set_wm_hints(flags=Xutil.InputHint, input=False)
        ours.delete_property(self._atom("_NET_WM_BYPASS_COMPOSITOR"))
        ours.change_property(self._atom("_NET_WM_DESKTOP"), self._atom("CARDINAL"), 32, [_EVERY_WORKSPACE])
        for part in (shape.SK.Input, shape.SK.Bounding):  # Nothing shows until it is known to hide nothing.
            ours.shape_rectangles(shape.SO.Set, part, X.Unsorted, 0, 0, [])
        self._display.sync()

    def show_at(self, place: Rect) -> None:
        self._place, (left, top, width, height) = place, place
        self._window.configure(x=left, y=top, width=width, height=height)
        # Again, because a window manager gives its frame this shape only when it sees it change.
        self._window.shape_rectangles(shape.SO.Set, shape.SK.Input, X.Unsorted, 0, 0, [])
        for state in ("STICKY", "SKIP_TASKBAR", "SKIP_PAGER"):
            self._ask("_NET_WM_STATE", 1, self._atom(f"_NET_WM_STATE_{state}"), 0, _FROM_A_PAGER)
        self._find_icons()
        if not (self._cut_holes() or self._has_shown):
            raise no_wallpaper("this desktop's icons cannot be told from its picture")
        self._has_shown = True
        self._restack()
        self._is_covered = is_covered(place, self._windows_in_front())

    def is_in_sight(self) -> bool:
        events = [self._display.next_event() for _ in range(self._display.pending_events())]
        changes = [event for event in events if event.type != X.PropertyNotify or event.atom in self._watched]
        if changes:
            if self._find_icons() or (self._icons and any(map(self._icons.may_have_changed, changes))):
                self._cut_holes()
            self._restack()
            self._is_covered = is_covered(self._place, self._windows_in_front())
        return not (self._is_covered or self._is_screen_off())

    def has_gone(self) -> bool:
        return False

    def close(self) -> None:
        """Leave the server, which then undoes all that was asked of it."""
        with suppress(error.ConnectionClosedError):
            self._display.close()

    def _find_icons(self) -> bool:
        """Look for a desktop's own window on this monitor, and return whether one has come or gone."""
        desktop = next(filter(self._is_a_desktop_here, reversed(self._stack())), None)
        has_changed = desktop != (self._icons and self._icons.window)
        if has_changed:
            self._icons = desktop and Icons(self._display, desktop)
        return has_changed

    def _restack(self) -> None:
        """Lie just over a desktop's own window, or behind it if it is see-through. With none, lie at the very back."""
        ours, icons, stack = self._window, self._icons, self._stack()
        if not icons:
            if not self._is_managed and self._root.query_tree().children[0] != ours:
                ours.configure(stack_mode=X.Below)
        elif ours in stack and icons.window in stack:
            if not icons.is_see_through and ours.get_wm_transient_for() != icons.window:
                ours.set_wm_transient_for(icons.window)  # So that a click raises the two together.
            is_over = stack.index(ours) > stack.index(icons.window)
            if is_over == icons.is_see_through:
                self._ask("_NET_RESTACK_WINDOW", _FROM_A_PAGER, icons.window.id, X.Below if is_over else X.Above)
        self._display.flush()

    def _cut_holes(self) -> bool:
        """Show the window except where there are icons. If they cannot be told, show none of it and return False."""
        holes = self._icons.holes_in(self._place) if self._icons else []
        whole = [] if holes is None else [(0, 0, *self._place[2:])]
        self._display.grab_server()  # So that no icon blinks.
        self._window.shape_rectangles(shape.SO.Set, shape.SK.Bounding, X.Unsorted, 0, 0, whole)
        while holes:
            some, holes = holes[:_LONGEST_REQUEST], holes[_LONGEST_REQUEST:]
            self._window.shape_rectangles(shape.SO.Subtract, shape.SK.Bounding, X.Unsorted, 0, 0, some)
        self._display.ungrab_server()
        self._display.flush()
        return bool(whole)

    def _is_a_desktop_here(self, window: Any) -> bool:
        with suppress(error.XError):
            if self._atom("_NET_WM_WINDOW_TYPE_DESKTOP") not in self._numbers(window, "_NET_WM_WINDOW_TYPE"):
                return False
            corner, size = self._root.translate_coords(window, 0, 0), window.get_geometry()
            is_ours = window.get_wm_class() == self._window.get_wm_class()
            return not is_ours and is_covered(self._place, [(corner.x, corner.y, size.width, size.height)])
        return False

    def _windows_in_front(self) -> Iterator[Rect]:
        """Yield the place of all that shows over ours, which includes panels and a screen's lock."""
        ours, children = self._frame_of(self._window), self._root.query_tree().children
        desktop = self._icons and self._frame_of(self._icons.window)
        for window in children[children.index(ours) + 1 :] if ours in children else ():
            with suppress(error.XError):
                facts = window.get_attributes()
                if facts.map_state == X.IsViewable and facts.win_class == X.InputOutput and window != desktop:
                    size = window.get_geometry()
                    yield size.x, size.y, size.width, size.height

    def _is_screen_off(self) -> bool:
        display = self._display
        saver = display.has_extension(screensaver.extname) and self._root.screensaver_query_info()
        if saver and saver.state == screensaver.StateOn:
            return True
        return display.has_extension(dpms.extname) and bool((power := display.dpms_info()).state and power.power_level)

    def _frame_of(self, window: Any) -> Any:
        with suppress(error.XError):
            while (parent := window.query_tree().parent) != self._root:
                window = parent
        return window

    def _stack(self) -> list[Any]:
        """Return the managed windows, from the back."""
        numbers = self._numbers(self._root, "_NET_CLIENT_LIST_STACKING")
        return [self._display.create_resource_object("window", number) for number in numbers]

    def _numbers(self, window: Any, name: str) -> list[int]:
        found = window.get_full_property(self._atom(name), X.AnyPropertyType)
        return list(found.value) if found else []

    def _set_atoms(self, name: str, *values: str) -> None:
        self._window.change_property(self._atom(name), self._atom("ATOM"), 32, list(map(self._atom, values)))

    def _ask(self, request: str, *numbers: int) -> None:
        """Send a request about our window to the window manager."""
        message = ClientMessage(window=self._window, client_type=self._atom(request), data=(32, [*numbers, 0, 0][:5]))
        self._root.send_event(message, X.SubstructureRedirectMask | X.SubstructureNotifyMask)

    def _atom(self, name: str) -> int:
        return self._display.get_atom(name)
