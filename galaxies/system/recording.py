"""Recording what the computer plays, or a named input, with the soundcard library. Use it in a process of its own."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from galaxies.errors import GalaxiesError, UsageError
from galaxies.text import excerpt, printable

_BETWEEN_POLLS = 1  # Seconds between checks of which output is in use.
_DONT_MOVE = 0x200  # PA_STREAM_DONT_MOVE.


class CannotRecord(GalaxiesError):
    """A failure that will not mend itself."""


def check_input(name: str) -> None:
    """Raise UsageError if no one input has this name, or GalaxiesError if that cannot be told."""
    with _library() as soundcard:
        _named_input(soundcard, name)


def recorded(name: str | None, rate: int, block: int) -> Iterator[tuple[str, NDArray[np.float32]]]:
    """Yield a device's name with each block of its samples, as [sample, channel]. Raises GalaxiesError.

    With no `name`, that is whichever output is in use, and never a microphone.
    """
    if name is None and sys.platform == "darwin":
        raise CannotRecord("macOS needs a loopback device, such as BlackHole; install one and name it with --listen-to")
    with _library() as soundcard:
        while True:
            device = _loopback(soundcard) if name is None else _named_input(soundcard, name)
            title = printable(device.name)
            with suppress(_OutputChanged), device.recorder(rate, min(2, device.channels), block) as recorder:
                while True:
                    for _ in range(_BETWEEN_POLLS * rate // block):
                        yield title, np.broadcast_to(recorder.record(block), (block, 2)).astype(np.float32)
                    if name is None and not _is_loopback_of(device, soundcard.default_speaker()):
                        raise _OutputChanged


class _OutputChanged(Exception):
    pass


@contextmanager
def _library() -> Iterator[Any]:
    """Load the library, and turn the many ways in which it fails into one."""
    try:
        import soundcard
    except (OSError, NotImplementedError):
        raise CannotRecord("it needs PulseAudio or PipeWire, and the library libpulse") from None
    except AssertionError:
        raise GalaxiesError("no PulseAudio or PipeWire server is running") from None
    if sys.platform == "linux":
        # When a device goes, PulseAudio moves its recordings to another, which may be a microphone.
        server, connect = soundcard.pulseaudio._pulse, soundcard.pulseaudio._pulse._pa_stream_connect_record
        server._pa_stream_connect_record = lambda *facts: connect(*facts[:-1], facts[-1] | _DONT_MOVE)
    try:
        yield soundcard
    except (RuntimeError, LookupError, AssertionError, TypeError):
        raise GalaxiesError("the sound device or its server has gone") from None


def _inputs(soundcard: Any) -> list[Any]:
    return list(soundcard.all_microphones(include_loopback=sys.platform != "darwin"))


def _loopback(soundcard: Any) -> Any:
    """Return the copy of the output that is in use. The library's own search guesses, and might find a microphone."""
    speaker = soundcard.default_speaker()
    for device in _inputs(soundcard):
        if _is_loopback_of(device, speaker) and device.isloopback:
            return device
    raise GalaxiesError("the sound system offers no copy of what it plays")


def _is_loopback_of(device: Any, speaker: Any) -> bool:
    return device.id in (speaker.id, f"{speaker.id}.monitor")


def _named_input(soundcard: Any, name: str) -> Any:
    """Return the input that has this name or id, or else the only one whose name holds it."""
    inputs, wanted = _inputs(soundcard), name.strip().casefold()
    exact = [device for device in inputs if wanted in (device.name.casefold(), str(device.id).casefold())]
    found = exact[:1] or [device for device in inputs if wanted and wanted in device.name.casefold()]
    if len(found) == 1:
        return found[0]
    names = ", ".join(f"'{printable(device.name)}'" for device in found or inputs)
    if found:
        raise UsageError(f"{excerpt(name)} could be any of {names}")
    raise UsageError(
        f"there is no input {excerpt(name)}; " + (f"the inputs are {names}" if inputs else "there are none")
    )
