"""The window itself: full screen, windowed or Mini, or a window that XScreenSaver lends."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import numpy as np
import pygame

from galaxies import system
from galaxies.director.view import Point
from galaxies.errors import GalaxiesError, UsageError
from galaxies.light.palettes import ORIGINAL
from galaxies.paint.gl.starting import GL_VERSION
from galaxies.paint.surfaces import blank_surface
from galaxies.patterns.catalogue import named
from galaxies.views.window.options import Shape, WindowOptions

_MINI_SIZE = (480, 270)
_SMALLEST = (320, 240)
_MINI_MARGIN = 60


@contextmanager
def open_window(options: WindowOptions) -> Iterator["Window"]:
    try:
        with closing(_opened(options)) as window:
            yield window
    finally:
        pygame.quit()


def _opened(options: WindowOptions) -> "Window":
    if not getattr(pygame, "IS_CE", False):
        raise GalaxiesError(
            "pygame has overwritten pygame-ce; run: pip uninstall -y pygame && pip install --force-reinstall pygame-ce"
        )
    system.keep_one_heap()
    system.prepare_sdl(options.screensaver or options.shape != "full screen", options.host_window)
    try:
        pygame.display.init()
        if system.is_unseen(pygame.display.get_driver()):
            raise pygame.error("there is no display")
        system.tune_video(pygame.display.get_driver())
        pygame.font.init()
        return Window() if options.host_window is not None else OwnWindow(options)
    except pygame.error as error:
        raise _no_window(error) from error


def _no_window(error: pygame.error) -> GalaxiesError:
    return GalaxiesError(f"cannot open a window: {error}; 'galaxies run' and 'galaxies render' need none")


class Window:
    """Another program's window. Only `set_mode` can draw in one, and its shape is not ours to change."""

    mini_position: Point | None = None

    def __init__(self) -> None:
        self._surface = pygame.display.set_mode((0, 0), pygame.FULLSCREEN)

    @property
    def driver(self) -> str:
        return pygame.display.get_driver()

    @property
    def size(self) -> Point:
        return self.surface().size

    def make_opengl_context(self) -> None:
        """In a window that is not yet seen. Raises pygame.error."""
        raise pygame.error("the window is another program's")

    def appear(self, with_opengl: bool) -> None:
        pass

    def close(self) -> None:
        pass

    def pixel_format(self) -> pygame.Surface:
        return self.surface()

    def surface(self) -> pygame.Surface:
        return self._surface

    def flip(self) -> None:
        pygame.display.flip()

    def toggle(self, shape: Shape) -> None:
        pass

    def moved(self) -> None:
        pass

    def focus(self) -> None:
        pass

    def pixel(self, position: Point) -> Point:
        return position


class OwnWindow(Window):
    def __init__(self, options: WindowOptions) -> None:
        desktops = pygame.display.get_desktop_sizes()
        if options.display >= len(desktops):
            raise UsageError(f"--display must be from 0 to {len(desktops) - 1} here, not {options.display}")
        self._desktop = desktops[options.display]
        self._centred = (pygame.WINDOWPOS_CENTERED | options.display,) * 2
        self._shape = options.shape
        self._large_shape: Shape = "windowed" if options.shape == "windowed" else "full screen"
        self._is_settling = True
        self._sizes = {"windowed": (self._desktop[0] * 2 // 3, self._desktop[1] * 2 // 3), "mini": _MINI_SIZE}
        if options.size:
            self._sizes["mini" if options.shape == "mini" else "windowed"] = options.size
        is_on_screen = options.mini_position and all(
            abs(at) < sum(sides) - _MINI_MARGIN
            for at, sides in zip(options.mini_position, zip(*desktops, strict=True), strict=True)
        )
        self.mini_position = options.mini_position if is_on_screen else None
        self._window: pygame.Window | None = None
        self._has_opengl = False

    @property
    def window(self) -> pygame.Window:
        if not self._window:
            raise pygame.error("the window is not open")
        return self._window

    @property
    def size(self) -> Point:
        return self.window.size if self._has_opengl else self.surface().size

    def make_opengl_context(self) -> None:
        pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, GL_VERSION[0])
        pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, GL_VERSION[1])
        pygame.display.gl_set_attribute(pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE)
        pygame.display.gl_set_attribute(pygame.GL_CONTEXT_FLAGS, pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG)
        pygame.display.gl_set_attribute(pygame.GL_DEPTH_SIZE, 0)
        for channel in (pygame.GL_RED_SIZE, pygame.GL_GREEN_SIZE, pygame.GL_BLUE_SIZE):
            pygame.display.gl_set_attribute(channel, 8)
        self._create(with_opengl=True)

    def appear(self, with_opengl: bool) -> None:
        """A window that has had OpenGL can take no other painting, so for software it is replaced."""
        if with_opengl:
            self.window.show()
            return
        position = self._window.position if self._window and self._shape == "windowed" else None
        if self._window and self._shape != "full screen":
            self._sizes[self._shape] = self._window.size
        self.close()
        try:
            self._create(with_opengl=False)
            if position:
                self.window.position = position
        except pygame.error as error:
            raise _no_window(error) from error

    def close(self) -> None:
        """Left to the garbage collector, its late clean-up could destroy the next window."""
        if self._window:
            self._window.destroy()
        self._window = None

    def pixel_format(self) -> pygame.Surface:
        return blank_surface((1, 1)) if self._has_opengl else self.surface()

    def surface(self) -> pygame.Surface:
        return self.window.get_surface()

    def flip(self) -> None:
        self.window.flip()

    def toggle(self, shape: Shape) -> None:
        """Take a shape, or if it has it, leave it."""
        if self._shape != "full screen":
            self._sizes[self._shape] = self.window.size
        if shape == self._shape:
            shape = self._large_shape if shape == "mini" else "windowed"
        self._shape, self._large_shape = shape, self._large_shape if shape == "mini" else shape
        if shape == "full screen":
            self.window.always_on_top = False
            self.window.set_fullscreen(desktop=True)
        else:
            self._is_settling, position = True, self._position()
            self.window.set_windowed()
            self.window.restore()
            self.window.size = self._sizes[shape]
            self.window.position = position
            self.window.always_on_top = shape == "mini"

    def moved(self) -> None:
        if self._shape == "mini":
            # A window manager first shifts a window by the size of its frame, which would add up run by run.
            if self._is_settling and self.mini_position:
                self.window.position = self.mini_position
            self.mini_position, self._is_settling = self.window.position, False

    def focus(self) -> None:
        self.window.focus()

    def pixel(self, position: Point) -> Point:
        """On a high-density screen the mouse moves in points, which are larger than pixels."""
        scale = self.size[0] / self.window.size[0]
        return round(position[0] * scale), round(position[1] * scale)

    def _create(self, with_opengl: bool) -> None:
        self._window = window = pygame.Window(
            "Galaxies",
            self._sizes.get(self._shape, self._desktop),
            self._position(),
            opengl=with_opengl,
            hidden=with_opengl,
            fullscreen_desktop=self._shape == "full screen",
            always_on_top=self._shape == "mini",
            resizable=True,
            allow_high_dpi=not with_opengl,  # pygame cannot say how large a dense OpenGL window is.
        )
        self._has_opengl, self._is_settling = with_opengl, True
        window.minimum_size = (min(_SMALLEST[0], window.size[0]), min(_SMALLEST[1], window.size[1]))
        window.set_icon(_icon())

    def _position(self) -> Point:
        return (self.mini_position if self._shape == "mini" else None) or (self._centred[0], self._centred[1])


def _icon() -> pygame.Surface:
    """A glowing glider."""
    x, y = np.mgrid[:64, :64] - 31.5
    light = np.zeros((64, 64, 3)) + np.array((8, 10, 26))
    for index, (column, row) in enumerate(named("glider").cells - 1):
        distance = np.hypot(x - 15 * column, y - 15 * row)
        shine = np.clip(6.5 - distance, 0, 1) + 0.3 * np.exp(-((distance / 11) ** 2))
        light += shine[..., None] * np.array(ORIGINAL.new if index % 2 else ORIGINAL.settled)
    icon = pygame.Surface((64, 64), pygame.SRCALPHA)
    pygame.surfarray.pixels3d(icon)[:] = light.clip(0, 255)
    pygame.surfarray.pixels_alpha(icon)[:] = 255 * np.clip(32 - (x**6 + y**6) ** (1 / 6), 0, 1)
    return icon
