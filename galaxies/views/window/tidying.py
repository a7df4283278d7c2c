"""When the window gives freed memory back to the system."""

from galaxies.light.frame import Frame
from galaxies.system.libraries import release_free_memory

# In seconds. Taking memory again costs time, and the OpenGL painter has no large pictures to free.
_BETWEEN_TIDYINGS, _WITH_OPENGL = 8, 60


class Tidier:
    def __init__(self) -> None:
        self._tidied_at, self._was_dissolving = 0.0, False

    def follow(self, now: float, has_opengl: bool) -> None:
        if now > self._tidied_at + (_WITH_OPENGL if has_opengl else _BETWEEN_TIDYINGS):
            self._tidied_at = now
            release_free_memory()

    def before_painting(self, frame: Frame) -> None:
        """Two views need twice the pictures, and then give half of them back."""
        if len(frame.takes) > 1 and not self._was_dissolving:
            self._was_dissolving = True
            release_free_memory()

    def after_painting(self, frame: Frame) -> None:
        if self._was_dissolving and len(frame.takes) < 2:
            self._was_dissolving = False
            release_free_memory()
