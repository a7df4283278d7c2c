"""A window of our own: full screen, windowed or Mini."""

import pygame

from galaxies.errors import UsageError
from galaxies.geometry.view import Point
from galaxies.paint.gl.starting import GL_VERSION
from galaxies.paint.icon import icon
from galaxies.paint.surfaces import blank_surface
from galaxies.system import win32
from galaxies.system.monitors import DrawableSize, enable_vsync, monitors, window_scale
from galaxies.system.video import knows_window_position
from galaxies.views.window.window import Placement, Shape, Window, no_window

# In points, which on a display at 200% are two pixels.
_MINI_SIZE = (480, 270)
_SMALLEST = (320, 240)
_MINI_MARGIN = 60  # So much of it must be in sight.
_ICON_SIDE = 64


def no_such_monitor(number: int, count: int) -> UsageError:
    return UsageError(f"--display must be from 0 to {count - 1} here, not {number}")


class OwnWindow(Window):
    """A window of our own: full screen, windowed or Mini."""

    def __init__(self, placement: Placement) -> None:
        super().__init__()
        desktops = pygame.display.get_desktop_sizes()
        if placement.display >= len(desktops):
            raise no_such_monitor(placement.display, len(desktops))
        self._desktop = desktops[placement.display]
        self._centred = (pygame.WINDOWPOS_CENTERED | placement.display,) * 2
        self._shape = placement.shape
        self._large_shape: Shape = "windowed" if placement.shape == "windowed" else "full screen"
        self._is_settling = True
        self._scale, self._ruler = window_scale(placement.display), DrawableSize()
        windowed = self._desktop[0] * 2 // 3, self._desktop[1] * 2 // 3
        self._sizes = {"windowed": windowed, "mini": self._scaled(_MINI_SIZE)}
        if placement.size:
            self._sizes["mini" if placement.shape == "mini" else "windowed"] = placement.size
        self.mini_position = placement.mini_position
        self._window: pygame.Window | None = None
        self._has_opengl = False

    @property
    def window(self) -> pygame.Window:
        if not self._window:
            raise pygame.error("the window is not open")
        return self._window

    @property
    def size(self) -> Point:
        return self._ruler.pixels_of(self.window) if self._has_opengl else super().size

    @property
    def density(self) -> float:
        return self._scale * self.size[0] / self.window.size[0]

    @property
    def is_full_screen(self) -> bool:
        return self._shape == "full screen"

    @property
    def is_mini(self) -> bool:
        return self._shape == "mini"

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
        """Show the window. One that has had OpenGL can take no other painting, so for software it is replaced."""
        if with_opengl:
            self.window.show()
            enable_vsync()
            return
        position = self._window.position if self._window and self._shape == "windowed" else None
        if self._window and self._shape != "full screen":
            self._sizes[self._shape] = self._window.size
        self._destroy()
        try:
            self._create(with_opengl=False)
            self._screen()  # On Wayland this makes the window anew, and it forgets that it was full screen.
            if self._shape == "full screen":
                self.window.set_fullscreen(desktop=True)
            if position:
                self.window.position = position
        except pygame.error as error:
            raise no_window(error) from error

    def close(self) -> None:
        self._destroy()

    def _destroy(self) -> None:
        """Destroy the window at once, as the garbage collector's late clean-up could destroy the next one."""
        if self._window:
            self._window.destroy()
        self._window = None

    def pixel_format(self) -> pygame.Surface:
        return blank_surface((1, 1)) if self._has_opengl else self.surface()

    def _screen(self) -> pygame.Surface:
        return self.window.get_surface()

    def _show_screen(self) -> None:
        self.window.flip()

    def toggle(self, shape: Shape) -> None:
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

    def fit_to_monitor(self) -> None:
        if self.is_full_screen and (present := monitors()):
            self.window.set_windowed()
            self.window.position, self.window.size = present[0].topleft, present[0].size
            self.window.set_fullscreen(desktop=True)

    def moved(self) -> None:
        if self._shape == "mini" and knows_window_position(self.driver):
            # A window manager first shifts a window by the size of its frame, which would add up run by run.
            if self._is_settling and self.mini_position:
                self.window.position = self.mini_position
            self.mini_position, self._is_settling = self.window.position, False

    def focus(self) -> None:
        self.window.focus()

    def expect_text(self, is_expected: bool) -> None:
        """Allow an input method only for text, as one for Japanese, say, would swallow the letter keys."""
        if self.driver == "windows":
            win32.allow_input_method(self.window.handle, is_expected)

    def pixel(self, position: Point) -> Point:
        """Return the pixel under the mouse, which on a high-density screen moves in points that are larger."""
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
            allow_high_dpi=self._ruler.works or not with_opengl,
        )
        self._has_opengl, self._is_settling = with_opengl, True
        smallest = self._scaled(_SMALLEST)
        window.minimum_size = (min(smallest[0], window.size[0]), min(smallest[1], window.size[1]))
        window.set_icon(pygame.image.frombytes(icon(_ICON_SIDE).tobytes(), (_ICON_SIDE, _ICON_SIDE), "RGBA"))

    def _scaled(self, points: Point) -> Point:
        return round(points[0] * self._scale), round(points[1] * self._scale)

    def _position(self) -> Point:
        """Return where to put the window. Mini forgets a place that is off every monitor."""
        if self._shape == "mini" and self.mini_position:
            mini = pygame.Rect(self.mini_position, self._sizes["mini"])
            grip = min(_MINI_MARGIN, *mini.size)
            if any(min(mini.clip(monitor).size) >= grip for monitor in monitors()):
                return self.mini_position
            self.mini_position = None
        return self._centred[0], self._centred[1]
