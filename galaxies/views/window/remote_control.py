"""`galaxies send`, as the show sees it: keys that come from outside its window."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

import pygame

from galaxies.errors import GalaxiesError, UsageError, cause
from galaxies.system import remote
from galaxies.text import excerpt
from galaxies.ui import keys
from galaxies.ui.session import Session

_HANDING_OVER = 3  # Seconds, at most, for an earlier wallpaper to go.


class RemoteKeys:
    """The handler that presses the keys that have been sent, and `passes_on` each to any other monitors."""

    def __init__(self, sent: deque[str], session: Session, passes_on: Callable[[str], None]) -> None:
        self._sent, self._session, self._passes_on = sent, session, passes_on

    def handle(self, event: pygame.Event, now: float) -> None:
        pass

    def finish_input(self, now: float) -> None:
        while self._sent:
            key = self._sent.popleft()
            with self._session.cursor.at_the_centre():
                keys.act_on(self._session, key)  # Past any open tool, so that nothing is typed into a dialog.
            self._passes_on(key)


@contextmanager
def receiving(is_wallpaper: bool) -> Iterator[deque[str]]:
    """Yield the queue in which sent keys arrive. A wallpaper first sends any earlier one away."""
    with ExitStack() as stack:
        try:
            receiver = stack.enter_context(remote.Receiver("wallpaper" if is_wallpaper else "show", _checked))
        except OSError as error:
            if is_wallpaper:
                raise GalaxiesError(
                    f"a wallpaper could not be stopped, as it cannot make its socket: {cause(error)}"
                ) from None
            receiver = None  # A show has its own keys.
        if receiver and is_wallpaper:
            _end_wallpapers_before(receiver)
        yield receiver.keys if receiver else deque()


def _end_wallpapers_before(receiver: remote.Receiver) -> None:
    deadline = time.monotonic() + _HANDING_OVER
    for earlier in (file for file in remote.running_shows("wallpaper") if file < receiver.file):
        with suppress(GalaxiesError):
            remote.send(earlier, ["quit"])
        while earlier.exists() and time.monotonic() < deadline:
            time.sleep(0.05)


def _checked(words: list[str]) -> list[str]:
    """Return the names of some keys. Raises UsageError unless all of them may be sent."""
    names = []
    for word in words:
        name = keys.key_named("escape" if word.lower() == "quit" else word)
        if not (name and (binding := keys.binding_of(name))):
            raise UsageError(f"the show has no key {excerpt(word)}; expected one like j, G, space, up or quit")
        if binding.needs_a_viewer:
            raise UsageError(f"{excerpt(word)} opens a dialog or a tool, or uses the clipboard, so it cannot be sent")
        names.append(name)
    return names
