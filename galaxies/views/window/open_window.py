"""Starting SDL's video, and opening whichever kind of window is asked for."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import pygame

from galaxies.errors import GalaxiesError
from galaxies.system.libraries import keep_one_heap
from galaxies.system.video import is_unseen, prepare_sdl, tune_video
from galaxies.system.wallpaper.starting import prepare_for_wallpaper
from galaxies.views.window.own_window import OwnWindow
from galaxies.views.window.wallpaper import WallpaperWindow
from galaxies.views.window.window import Placement, PreviewWindow, Window, X11Window, no_window


@contextmanager
def open_window(placement: Placement, is_screensaver: bool = False) -> Iterator[Window]:
    """Start SDL's video, and open whichever kind of window `placement` asks for."""
    try:
        with closing(_opened(placement, is_screensaver)) as window:
            yield window
    finally:
        pygame.quit()


def _opened(placement: Placement, is_screensaver: bool) -> Window:
    if not getattr(pygame, "IS_CE", False):
        raise GalaxiesError(
            "pygame has overwritten pygame-ce; run: pip uninstall -y pygame && pip install --force-reinstall pygame-ce"
        )
    keep_one_heap()
    if placement.shape == "wallpaper":
        prepare_for_wallpaper()
    prepare_sdl(is_screensaver or placement.shape != "full screen", placement.host_window, placement.shape == "mini")
    try:
        pygame.display.init()
        driver = pygame.display.get_driver()
        if is_unseen(driver):
            raise pygame.error("there is no display")
        tune_video(driver)
        pygame.font.init()
        if placement.host_window is None:
            return WallpaperWindow(placement) if placement.shape == "wallpaper" else OwnWindow(placement)
        return X11Window(placement.host_window) if driver == "x11" else PreviewWindow(placement.host_window)
    except pygame.error as error:
        raise no_window(error) from error
