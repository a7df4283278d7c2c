"""Music, pictures and folders that are dropped on the window. A folder may be huge, so it is read in the background."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from galaxies.errors import GalaxiesError
from galaxies.light.photos import PICTURE_SUFFIXES, read_photo
from galaxies.light.scenery import Scenery
from galaxies.patterns.reading import SUFFIXES as PATTERN_SUFFIXES
from galaxies.show.events import EventLog
from galaxies.sound.finding import LIST_SUFFIXES, TRACK_SUFFIXES, Music, music_in
from galaxies.sound.playable import FILM_SUFFIXES
from galaxies.sound.player import PlayerState
from galaxies.system.folders import files_in
from galaxies.system.jobs import BackgroundJobs
from galaxies.text import counted, natural_order
from galaxies.ui.gallery import Gallery

_MUSIC_SUFFIXES = (*TRACK_SUFFIXES, *LIST_SUFFIXES)
_THUMBNAIL = (16, 16)


class _Patterns(NamedTuple):
    files: list[Path]


def is_media(path: Path) -> bool:
    """Return whether `path` is a folder, music or a picture, and so not a pattern file."""
    return os.path.isdir(path) or path.suffix.lower() in (*_MUSIC_SUFFIXES, *PICTURE_SUFFIXES)


class Drops:
    """The handler of dropped music, pictures and folders of patterns.

    What cannot be used is refused with a note, and what was playing or showing stays.
    """

    def __init__(self, scenery: Scenery, sound: PlayerState, gallery: Gallery, events: EventLog) -> None:
        self._scenery, self._sound, self._gallery, self._events = scenery, sound, gallery, events
        self.jobs = BackgroundJobs()

    def take(self, paths: Sequence[Path]) -> None:
        """Play or show `paths`, which were dropped together. Among music, a picture is taken for its cover."""
        paths = sorted(paths, key=lambda path: natural_order(path.name))
        self.jobs.start(partial(_media_in, paths), partial(self._use, paths), self._events.warn)

    def _use(self, paths: Sequence[Path], found: Music | _Patterns | list[Path]) -> None:
        if isinstance(found, Music):
            self._play(found)
        elif isinstance(found, _Patterns):
            self._gallery.play(found.files)
        else:
            self._show(found, paths[0] if len(paths) == 1 and os.path.isdir(paths[0]) else None)

    def _play(self, music: Music) -> None:
        self._sound.tracks, self._sound.source, self._sound.paused = music.tracks, "playlist", False
        if music.loss:
            self._events.warn(f"Left out {music.loss}")
        if not self._sound.settings.now.volume:
            self._events.warn("The volume is at 0. Press Up to hear your music")

    def _show(self, pictures: list[Path], folder: Path | None) -> None:
        backgrounds = self._scenery.backgrounds
        backgrounds.offer(pictures, folder)
        if len(pictures) == 1:
            backgrounds.choose(pictures[0])
            self._events.note(f"Background: {pictures[0].stem}")
        else:
            backgrounds.change_with_scenes(through_own=True, suitable=())
            self._events.note(f"Backgrounds: {counted(len(pictures), 'picture')}, one for each scene")


def _media_in(paths: Sequence[Path]) -> Music | _Patterns | list[Path]:
    """Return the patterns in `paths` if they are the most, or the music, or the pictures. Raises GalaxiesError."""
    pictures = [path for path in paths if path.suffix.lower() in PICTURE_SUFFIXES and not os.path.isdir(path)]
    music = music_in([path for path in paths if path not in pictures])
    has_only_films = all(track.path.suffix.lower() in FILM_SUFFIXES for track in music.tracks)
    if has_only_films:
        pictures += [picture for path in paths if os.path.isdir(path) for picture in files_in(path, PICTURE_SUFFIXES)]
    patterns = [file for path in paths if os.path.isdir(path) for file in files_in(path, PATTERN_SUFFIXES)]
    others = len(music.tracks) + len(pictures)
    if patterns and (not others or others < sum(file.suffix.lower() != ".txt" for file in patterns)):
        return _Patterns(patterns)
    is_camera_roll = has_only_films and len(pictures) > len(music.tracks) > 0
    if (music.tracks or music.loss) and not is_camera_roll:
        try:
            music.check_playable()
        except GalaxiesError as error:
            raise GalaxiesError(f"Cannot play {error}") from None
        return music
    if not pictures:
        raise GalaxiesError(f"{paths[0].name} holds no music, pictures or patterns")
    _check_any_shows(pictures)
    return [picture.absolute() for picture in pictures]


def _check_any_shows(pictures: Sequence[Path]) -> None:
    problems = []
    for picture in pictures:
        try:
            read_photo(picture, _THUMBNAIL)
        except GalaxiesError as error:
            problems.append(f"Cannot show {picture.name}: {error}")
        else:
            return
    raise GalaxiesError(problems[0])
