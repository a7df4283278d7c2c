"""The viewer's own moves of the camera: zooming, panning and orbiting."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from galaxies.camera.camera import RETURNING, TILTING, Camera
from galaxies.camera.shots import STEEPEST
from galaxies.camera.tracker import Tracker, scale_for
from galaxies.geometry.view import Point, Pose

# The scales, in pixels a cell, through which the wheel steps.
ZOOM_STEPS = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128)
_SMALLEST_ZOOM = 1.1  # A step nearer than this to where the camera is, is skipped.

_ZOOMING, _DRAGGING = 0.35, 0.12  # Seconds.
_ORBIT = 120  # Degrees, for a drag as long as the picture's shorter side.
_WIDER_THAN_THE_BODY = 8  # Times further from which the open plane may be seen, even if there is no more to see.


def zoomed_on_board(scale: float, steps: int, widest: float) -> float:
    """Return the scale after so many steps of the wheel. The way out ends at `widest`."""
    scales = [step for step in ZOOM_STEPS if step > _SMALLEST_ZOOM * widest]
    ahead = _ahead(scale, steps, scales)
    return _after(scale, steps, ahead if steps > 0 else [*ahead, widest])


def zoomed_on_plane(scale: float, steps: int, widest: float) -> float:
    """Return the scale after so many steps of the wheel. The way out goes on by halves until it has passed `widest`."""
    halvings = [2.0**power for power in range(math.floor(math.log2(widest)), 0)]
    scales = [*halvings, *(step for step in ZOOM_STEPS if step >= 1)]
    return _after(scale, steps, _ahead(scale, steps, scales))


def zoom(camera: Camera, steps: int, pixel: Point) -> None:
    """Zoom in or out, keeping what is under `pixel` there. All the way out, the director takes over again."""
    if camera.tracker:
        _zoom_on_plane(camera, camera.tracker, steps, pixel)
        return
    camera_path = camera.camera_path
    wanted = zoomed_on_board(camera.goal.scale, steps, camera_path.widest_scale)
    if wanted != camera_path.widest_scale:
        _zoom_to(camera, wanted, pixel)
    elif camera.framing and camera_path.is_flat:
        camera.ease_to(Pose(camera_path.board.width / 2, camera_path.board.height / 2, wanted), _ZOOMING)
    else:
        camera.ease_to(None, RETURNING if camera.framing else _ZOOMING)


def close_in(camera: Camera, cell: Point, pixel: Point, scale: float) -> None:
    """Go to a flat view with a cell under a pixel: by a cut, unless the angle changes."""
    pose = Pose(0, 0, scale).holding((cell[0] + 0.5, cell[1] + 0.5), pixel, camera.size)
    camera.ease_to(pose, 0 if camera.pose.is_flat else TILTING)


def pan(camera: Camera, dx: float, dy: float, pixel: Point | None = None) -> None:
    """Drag what is under `pixel` by so many pixels. With none, or one in the sky, drag the picture's middle."""
    goal, (width, height) = _viewers_goal(camera), camera.size
    is_on_board = (
        pixel and camera.view.covers(pixel) and camera.view.covers((pixel[0] + round(dx), pixel[1] + round(dy)))
    )
    across, down = (pixel[0] + 0.5 - width / 2, pixel[1] + 0.5 - height / 2) if pixel and is_on_board else (0, 0)
    x, y = goal.offset_at(np.array((across, across + dx)), np.array((down, down + dy)), camera.size)
    camera.ease_to(replace(goal, x=goal.x + float(x[0] - x[1]), y=goal.y + float(y[0] - y[1])), _DRAGGING)


def orbit(camera: Camera, dx: float, dy: float) -> None:
    """Swing the camera round what it looks at, as if the board's near side were dragged. Only scenes have depth."""
    if camera.camera_path.has_depth:
        goal, degrees = _viewers_goal(camera), _ORBIT / min(camera.size)
        tilt = min(max(goal.tilt - degrees * dy, 0), STEEPEST)
        camera.ease_to(replace(goal, turn=(goal.turn - degrees * dx) % 360, tilt=tilt), _DRAGGING)


def look_at(camera: Camera, x: float, y: float) -> None:
    """Cut to a view that is centred on a place."""
    camera.ease_to(replace(camera.goal, x=x, y=y), 0)


def _viewers_goal(camera: Camera) -> Pose:
    return camera.camera_path.flattened(chosen) if (chosen := camera.viewers_pose) else camera.goal


def _ahead(scale: float, steps: int, scales: Sequence[float]) -> list[float]:
    if steps > 0:
        return [step for step in scales if step > _SMALLEST_ZOOM * scale]
    return [step for step in reversed(scales) if step < scale / _SMALLEST_ZOOM]


def _after(scale: float, steps: int, ahead: Sequence[float]) -> float:
    return ahead[min(abs(steps), len(ahead)) - 1] if ahead and steps else scale


def _zoom_on_plane(camera: Camera, tracker: Tracker, steps: int, pixel: Point) -> None:
    """Zoom on the open plane.

    On the way out the tracker takes over at its own scale. Further steps go on, until all the life shows.
    """
    scale, trackers = camera.goal.scale, tracker.destination(camera.size).scale
    widest = min(trackers / _WIDER_THAN_THE_BODY, scale_for(tracker.universe.whole.box, camera.size))
    wanted = zoomed_on_plane(scale, steps, widest)
    if camera.viewers_pose and wanted <= trackers < scale:
        camera.ease_to(None, RETURNING)
    else:
        _zoom_to(camera, wanted, pixel)


def _zoom_to(camera: Camera, scale: float, pixel: Point) -> None:
    if camera.pose.tilt and not camera.view.covers(pixel):  # In the sky there is nothing to hold.
        pixel = camera.size[0] // 2, camera.size[1] // 2
    place = camera.view.to_plane(*camera.view.place_at(pixel))
    camera.ease_to(
        replace(camera.camera_path.flattened(camera.pose), scale=scale).holding(place, pixel, camera.size), _ZOOMING
    )
    camera.snap_to_pixels()
