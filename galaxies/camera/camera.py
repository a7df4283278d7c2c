"""The camera, which follows the director's shots until the viewer takes over."""

import copy
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from galaxies.caches import Caches
from galaxies.camera.patches import seen_from
from galaxies.camera.shots import CameraPath, Move, Shot, between
from galaxies.camera.tracker import Tracker
from galaxies.clock import LONG_AGO, Clock, eased, progress, seconds, ticks
from galaxies.geometry.boxes import Board, Box
from galaxies.geometry.view import Point, Pose, View
from galaxies.life.open_universe import OpenUniverse
from galaxies.scenes.scene import Framing
from galaxies.settings.table import ShotKind

RETURNING = 0.9  # Seconds, for the director to take the camera back.
TILTING = 1.4  # Seconds, between a tilted view and the editor's, which is face on.
_HURRYING = 0.9  # Seconds.
_TO_CHOSEN_KIND = 2.5  # Seconds.
_HELD_AFTER_POINTING = ticks(4)
_FIRST_SHOT, _GROWING_SHOT = Shot("the whole", length=13), Shot("the whole", length=32)


@dataclass(frozen=True)
class Bookmark:
    """A saved view to come back to."""

    size: Point
    pose: Pose | None  # The viewer's, if any.
    framing: Framing | None = None
    seconds: float = 0.0  # For which the board had been shown.
    body: Box | None = None  # On the open plane.


class ViewLayer(NamedTuple):
    """One view, and its share of the picture. While two dissolve, they have different slots."""

    view: View
    share: float = 1.0
    slot: int = 0
    is_former: bool = False  # Of the universe that was shown before this one.
    is_moving: bool = False


class Camera:
    """The source of each frame's view. On the open plane a tracker replaces the director, and poses are the plane's."""

    move: Move
    tracker: Tracker | None
    _rides_from: Pose | None  # Where the tracker was when the viewer chose a view of the spaceship that it follows.
    _chosen: Pose | None  # By the viewer.
    _held: Pose | None  # Where it was when the viewer began to point.
    _easing_from: tuple[Pose, int, float] | None  # Where and when the viewer's last move began, and its seconds.
    _former: "tuple[Camera, int, float] | None"  # Of the last scene, when that began to fade, and for how many seconds.

    def __init__(self, board: Board, size: Point, clock: Clock, scale: float | None = None) -> None:
        self.size = size
        self.chosen_style: str | None = None
        self.chosen_kind: ShotKind | None = None
        self.usual_style = "glide"  # Where none is chosen, unless the look is flat.
        self.saves_power = False  # To spare a battery, it cuts where it would glide.
        self.is_look_flat: Callable[[], bool] = lambda: False
        self.is_editing: Callable[[], bool] = lambda: False
        self.pointed_at = LONG_AGO
        self._clock, self._cached, self._slot = clock, Caches(), 0
        self._asked_scale = scale
        self._cut_to(board)
        if scale and scale != self.pose.scale:
            self._chosen = replace(self.pose, scale=scale)

    @property
    def style(self) -> str:
        """The way that the camera moves at present: "glide", "cuts" or "still"."""
        usual = "glide" if self.tracker else "still" if self.is_look_flat() else self.usual_style
        style = self.chosen_style or usual
        return "cuts" if self.saves_power and style == "glide" else style

    def choose_style(self, style: str) -> None:
        self.return_to_director()
        self.chosen_style, self.saves_power = style, self.saves_power and style != "glide"

    def choose_kind(self, kind: ShotKind | None) -> None:
        """Keep to one kind of shot from now on, or with None let the director choose."""
        self.ease_to(None, _TO_CHOSEN_KIND)
        self.chosen_kind = kind

    @property
    def shot_kind(self) -> ShotKind | None:
        """The kind of the present shot, or of the one that it is on its way to. None if no director has the camera."""
        is_directed = self.camera_path.has_depth and not self._chosen and (self.style != "still" or self.chosen_kind)
        return self.move.shot.kind if is_directed else None

    def set_power_saving(self, saves_power: bool) -> None:
        """Start or stop sparing a battery, and ease into any change of style."""
        style, pose, self.saves_power = self.style, self.pose, saves_power
        if self.style != style and self._clock.now:
            self._easing_from = pose, self._clock.now, RETURNING

    def return_to_director(self) -> None:
        """Return control from the viewer to the director."""
        self.ease_to(None, RETURNING)

    @property
    def centre(self) -> Point:
        """The middle cell of the universe, wherever the camera looks."""
        return self.tracker.body.centre if self.tracker else (self._board.width // 2, self._board.height // 2)

    @property
    def seconds(self) -> float:
        """The seconds for which the board has been shown."""
        return seconds(self._clock.played - self._shown_at)

    @property
    def camera_path(self) -> CameraPath:
        is_flat = self.is_look_flat() or self.is_editing()
        settings = self._board, self.size, self.framing, is_flat, self.style == "glide"
        return self._cached("camera path", settings, lambda: CameraPath(*settings))

    @property
    def pose(self) -> Pose:
        """The present pose, which may be on the way to another."""
        return self._present_pose() if self.tracker else self.view.pose

    @property
    def destination(self) -> Pose:
        """The pose that the camera is heading for on the open plane."""
        return self.viewers_pose or (self.tracker.destination(self.size) if self.tracker else self.pose)

    @property
    def is_easing(self) -> bool:
        _, began, length = self._easing_from or (None, LONG_AGO, 0)
        return self._clock.now < began + ticks(length)

    @property
    def view(self) -> View:
        """The present view. It is the same object while nothing moves, as a view caches what it works out."""
        pose = self._present_pose()
        if self.tracker:
            patch = self.tracker.universe.patch
            return self._cached("view", (patch, pose, self.size), lambda: View.of_plane(patch, pose, self.size))
        return self._cached("view", (self._board, pose, self.size), lambda: View(self._board, pose, self.size))

    @property
    def is_moving(self) -> bool:
        is_directed = not (self._held or self._clock.paused) and (self.tracker is not None or not self._chosen)
        return self.is_easing or (is_directed and self._is_gliding)

    @property
    def is_passing(self) -> bool:
        """Whether it is moving only until it reaches a view that it will hold."""
        return self.is_easing or (self.is_moving and self.style != "glide")

    def view_layers(self) -> tuple[ViewLayer, ...]:
        """Return the present view, after the one that is dissolving into it, if any."""
        fading = self._former_scene() or self._former_shot()
        present = ViewLayer(self.view, 1, self._slot, is_moving=self.is_moving)
        if fading and not self.camera_path.is_flat:
            return fading, present._replace(share=1 - fading.share)
        return (present,)

    @property
    def shows_former_scene(self) -> bool:
        return self._former is not None and self._clock.now < self._former[1] + ticks(self._former[2])

    @property
    def awaits_direction(self) -> bool:
        """Whether the director may start a shot."""
        return self._follows_shots and not (self.is_viewer_pointing or self.is_easing or self.shows_former_scene)

    @property
    def is_viewer_pointing(self) -> bool:
        return self._clock.now < self.pointed_at + _HELD_AFTER_POINTING

    @property
    def is_held(self) -> bool:
        return self._held is not None

    @property
    def needs_a_shot(self) -> bool:
        return self.is_held or self.seconds >= self.move.ends

    def start_shot(self, shot: Shot, glides: bool = False) -> None:
        """Begin the move to `shot`. With `glides`, it is a glide even if the camera otherwise cuts."""
        camera_path, before = self.camera_path, self.pose
        self.move, self._held = camera_path.move_to(shot, self._held or self.move, self.seconds, glides), None
        if not self._is_gliding and self.pose != before:
            self._slot = 1 - self._slot

    def hurry_to_shot(self, shot: Shot) -> None:
        """Dissolve quickly to a shot, however the camera usually moves."""
        start = None if self.shows_former_scene or self._clock.paused else self.pose
        self.move, self._held, self._easing_from = Move(shot, self.seconds, _HURRYING, start), None, None
        self._slot = 1 - self._slot if start else self._slot

    def hold_until_next_shot(self) -> None:
        """Stay just here until the next shot."""
        self._held = self._held or self.goal

    def cut_to_shot(self, shot: Shot) -> None:
        """Cut to a shot. A view that the viewer has chosen still overrides it."""
        self.move, self._held = Move(shot, began=self.seconds), None

    def extend_shot(self, length: float) -> None:
        """Keep the present shot for another `length` seconds."""
        self.move = replace(self.move, shot=replace(self.move.shot, length=self.seconds - self.move.arrives + length))

    def show_the_whole(self) -> None:
        self.cut_to_shot(_FIRST_SHOT)

    def hold_while_pointing(self) -> None:
        """Stop any glide for a few seconds, as the viewer is pointing."""
        self.pointed_at = self._clock.now
        is_at_rest = not self.framing and self.move.shot.kind == "whole" and self.seconds > self.move.arrives
        if self._follows_shots and self._is_gliding and not (self._held or self.is_easing or is_at_rest):
            self._held = self.pose

    def dissolve_to(self, board: Board, framing: Framing | None, length: float, is_grown: bool) -> None:
        """Dissolve to a new scene, seen whole for longer if it has still to grow. A fixed board keeps its view."""
        former = self._left_behind()
        is_same_board = board == self._board and not (self.tracker or framing)
        kept = self._chosen if is_same_board else None
        self._cut_to(board, framing)
        self.move = Move(_FIRST_SHOT if is_grown else _GROWING_SHOT)
        self._chosen = kept
        self._former, self._slot = (former, self._clock.now, length), 1 - self._slot

    def bookmark(self) -> Bookmark:
        body = self.tracker.body if self.tracker else None
        return Bookmark(self.size, self.viewers_pose, self.framing, self.seconds if self.framing else 0, body)

    def track(self, universe: OpenUniverse, bookmark: Bookmark) -> Tracker:
        """Cut to the open plane, and return the tracker that follows its pattern."""
        self._cut_to(universe.board)
        self.tracker = Tracker(universe, self._clock, bookmark.body, self._asked_scale, self.chosen_style or "glide")
        self._settle_on(bookmark.pose)
        return self.tracker

    def go_to_bookmark(self, bookmark: Bookmark) -> None:
        """Go to a bookmark in the universe that is already being shown: by a cut, unless the angle changes."""
        if self.tracker:
            self.ease_to(bookmark.pose, 0)
            return
        left = self.pose
        self.cut_to_bookmark(self._board, bookmark)
        if self.framing and not self.is_look_flat():
            self._easing_from = left, self._clock.now, TILTING

    def cut_to_bookmark(self, board: Board, bookmark: Bookmark) -> None:
        """Cut to a bookmark on `board`, and fit it to the present size of the picture."""
        size = self.size
        self._cut_to(board, bookmark.framing)
        self.size, self._chosen = bookmark.size, bookmark.pose
        self._shown_at -= ticks(bookmark.seconds)
        self.move = Move(_FIRST_SHOT, began=max(0, bookmark.seconds - _FIRST_SHOT.length / 2))
        self.resize(size)

    def resize(self, size: Point) -> None:
        if self.tracker:
            self.size = size
        elif size != self.size:
            showed_all = self.goal.scale <= self.camera_path.widest_scale
            self.size, self._easing_from, self._former = size, None, None
            self.show_the_whole()
            if showed_all or self.goal.scale < self.camera_path.widest_scale:
                self._chosen = None

    def ease_to(self, pose: Pose | None, length: float) -> None:
        """Ease to a pose of the viewer's over `length` seconds. With None, the director takes over again."""
        self._easing_from = self.pose, self._clock.now, length
        self.show_the_whole()
        self._settle_on(pose)

    def snap_to_pixels(self) -> None:
        """Snap the viewer's pose to whole pixels, so that a drag moves it by exactly as many as the pointer."""
        self._chosen = self.goal

    @property
    def viewers_pose(self) -> Pose | None:
        """The pose that the viewer chose, if any. It moves with a tracked spaceship that was then in view."""
        if not (self._chosen and self.tracker and self._rides_from):
            return self._chosen
        chosen, now, then = self._chosen, self.tracker.pose(self.size), self._rides_from
        return replace(chosen, x=chosen.x + now.x - then.x, y=chosen.y + now.y - then.y)

    @property
    def goal(self) -> Pose:
        """The pose that the camera would have if it did not ease."""
        camera_path = self.camera_path
        if self.tracker:
            pose = self.viewers_pose or self.tracker.pose(self.size)
            is_gliding = self.tracker.is_moving and (self._rides_from or not self._chosen) and not camera_path.is_flat
            return pose if is_gliding else pose.in_whole_pixels(self.size)
        if self._chosen or (self.style == "still" and self.shot_kind in (None, "whole")):
            fixed = self._chosen or camera_path.at_rest
            return self._cached("fixed", (camera_path, fixed), lambda: self._crisp(camera_path.flattened(fixed)))
        moment = camera_path, self._held or self.move, self.seconds if self._is_gliding else None
        return self._cached("shot", moment, lambda: self._shot_pose(camera_path))

    def _cut_to(self, board: Board, framing: Framing | None = None) -> None:
        """Start afresh on a board. One with a framing is a scene's, and is drawn once even if its life wraps."""
        self._board, self.framing = replace(board, wrap=False) if framing else board, framing
        self._shown_at, self.move = self._clock.played, Move(_FIRST_SHOT)
        self._chosen = self._held = self._easing_from = self._former = self.tracker = self._rides_from = None

    def _left_behind(self) -> "Camera":
        """Return a second camera, which goes on with the present shot while that fades."""
        former = copy.copy(self)
        former._cached, former._former = Caches(), None
        if self.tracker:
            former._chosen, former._rides_from = self.pose, None
        return former

    @property
    def _follows_shots(self) -> bool:
        return self.style != "still" and not (self._chosen or self.tracker or self.is_editing())

    @property
    def _is_gliding(self) -> bool:
        return self.style == "glide" or (self.style == "cuts" and self.move.glides and self.seconds < self.move.arrives)

    def _former_scene(self) -> ViewLayer | None:
        if not (self._former and self.shows_former_scene):
            return None
        former, began, length = self._former
        share = 1 - progress(self._clock.now - began, length)
        return ViewLayer(former.view, share, 1 - self._slot, is_former=True, is_moving=former.is_moving)

    def _former_shot(self) -> ViewLayer | None:
        move = self.move
        if move.glides or not move.travel or self._clock.paused or not self._follows_shots:
            return None
        start, share = move.start, 1 - eased((self.seconds - move.began) / move.travel)
        if share and isinstance(start, Pose) and self._crisp(start) != self.pose:
            return ViewLayer(replace(self.view, pose=self._crisp(start)), share, 1 - self._slot)
        return None

    def _present_pose(self) -> Pose:
        if not self._easing_from or not self.is_easing:
            return self.goal
        start, began, length = self._easing_from
        share = seconds(self._clock.now - began) / length
        share = eased(share) if length > RETURNING else 1 - (1 - share) ** 3  # A brief move answers a hand at once.
        start = self.camera_path.flattened(start) if self.is_look_flat() else start
        return between(start, self.goal, share, self._board)

    def _shot_pose(self, camera_path: CameraPath) -> Pose:
        pose = camera_path.flattened(self._held) if self._held else camera_path.pose(self.move, self.seconds)
        # Whole pixels would make a glide stutter.
        is_gliding = camera_path.glides and not camera_path.is_flat and pose != camera_path.at_rest
        return pose if is_gliding else self._crisp(pose)

    def _crisp(self, pose: Pose) -> Pose:
        """Snap a flat pose to whole pixels, as only then are cells that lie square to the screen crisp."""
        return pose if not pose.is_flat else View(self._board, pose, self.size).in_whole_pixels()

    def _settle_on(self, pose: Pose | None) -> None:
        """Make `pose` the viewer's choice, kept on the board or tied to the spaceship that it shows."""
        if self.tracker:
            is_aboard = (
                pose and self.tracker.is_following and seen_from(pose, self.size).overlap(self.tracker.body).area
            )
            self._rides_from = self.tracker.pose(self.size) if is_aboard else None
        elif pose:
            x = self._on_board(pose.x, self._board.width, self.size[0] / pose.scale)
            pose = replace(pose, x=x, y=self._on_board(pose.y, self._board.height, self.size[1] / pose.scale))
        self._chosen = pose

    def _on_board(self, centre: float, side: int, seen: float) -> float:
        if self._board.wrap:
            return centre % side
        margin = 0 if self.framing else min(side, seen) / 2
        return min(max(centre, margin), side - margin)
