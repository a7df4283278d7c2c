"""Following what other programs play. A second process records and analyses it, and hands over nothing but levels.

That also keeps the show safe from a sound server that dies or hangs, which the recording library does not survive.
"""

import contextlib
import math
import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from functools import partial
from typing import IO, NamedTuple

from galaxies.errors import GalaxiesError, UsageError
from galaxies.light.music_levels import SILENCE, MusicLevels
from galaxies.show.events import EventLog
from galaxies.sound.analysis import HOP, AnalysedBlock, AudioAnalyser, LevelHistory
from galaxies.sound.tracks import RATE
from galaxies.system import recording
from galaxies.system.other_process import in_other_process, start_module

# In seconds.
_BETWEEN_TRIES = 3
_LONGEST_START, _LONGEST_HUSH = 20, 3  # Without word from the other process. Even silence has its levels.


class Heard(NamedTuple):
    """A message from the other process: a device's name and its latest levels. Any other is a `GalaxiesError`."""

    device: str
    levels: AnalysedBlock


def check_input(name: str) -> None:
    """Raise UsageError, with the names that there are, if the sound system is working and has no input of this one."""
    try:
        in_other_process(partial(recording.check_input, name))
    except UsageError:
        raise
    except GalaxiesError:
        return  # The show says so, and goes on.


class Listener:
    """The show's side, which starts the other process again whenever it fails, and says why only once."""

    def __init__(self, input_name: str | None, events: EventLog) -> None:
        """Listen to the input of some name, or with None to what the computer is playing."""
        self.device: str | None = None  # While it is being heard.
        self._input_name, self._events = input_name, events
        self._process: subprocess.Popen[bytes] | None = None
        self._messages: deque[Heard | GalaxiesError] = deque()
        self._levels, self._complaint = LevelHistory(), ""
        self._now = self._due = 0.0  # When to start the process, or if it is running to give it up.

    def update(self, is_wanted: bool, now: float) -> None:
        """Start, stop or watch over the listening. Call often, with the time in seconds."""
        self._due += max(0.0, now - self._now - 1)  # While the show was suspended, it could hear nothing.
        self._now = now
        self._take_messages()
        if not is_wanted:
            self.stop()
            self.device, self._complaint, self._due = None, "", 0.0
        elif now >= self._due and self._process:
            self._fail(GalaxiesError("the sound system does not answer"))
        elif now >= self._due:
            self._start()

    def heard(self) -> MusicLevels:
        """Return the very latest levels."""
        self._take_messages()
        return self._levels.latest() if self.device else SILENCE

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()
        self._process, self._messages = None, deque()

    def _start(self) -> None:
        try:
            self._process = start_module(__name__, *([] if self._input_name is None else [self._input_name]))
        except GalaxiesError as error:
            self._fail(error)
            return
        self._levels, self._due = LevelHistory(), self._now + _LONGEST_START
        threading.Thread(target=_read_all, args=(self._process, self._messages), daemon=True).start()

    def _take_messages(self) -> None:
        while self._messages:
            if isinstance(message := self._messages.popleft(), GalaxiesError):
                self._fail(message)
                return
            if message.device != self.device:
                self._events.note(f"Listening to {message.device}")
            self.device, self._complaint, self._due = message.device, "", self._now + _LONGEST_HUSH
            self._levels.add(message.levels)
            self._levels.forget_before(message.levels.start)

    def _fail(self, error: GalaxiesError) -> None:
        self.stop()
        if not self._complaint:
            self._events.warn(f"Cannot listen: {error}")
        is_hopeless = isinstance(error, recording.CannotRecord)
        self.device, self._complaint = None, str(error)
        self._due = math.inf if is_hopeless else self._now + _BETWEEN_TRIES


def _read_all(process: "subprocess.Popen[bytes]", messages: deque[Heard | GalaxiesError]) -> None:
    with process, contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
        while process.stdout:
            messages.append(pickle.load(process.stdout))
    messages.append(GalaxiesError("the sound system has stopped"))


def _listen(input_name: str | None, show: IO[bytes]) -> None:
    analyser = AudioAnalyser()
    try:
        for device, samples in recording.recorded(input_name, RATE, HOP):
            pickle.dump(Heard(device, analyser.analyse(samples)), show)
            show.flush()
    except GalaxiesError as error:
        pickle.dump(error, show)
        show.flush()


def _end_with_the_show() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    from galaxies.sound import listening  # So that the show knows the classes in our messages by their usual names.

    threading.Thread(target=_end_with_the_show, daemon=True).start()
    listening._listen(sys.argv[1] if sys.argv[1:] else None, sys.stdout.buffer)
    os._exit(0)  # The library's own clean-up may wait for a server that has gone.
