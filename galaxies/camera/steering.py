"""The viewer's own moves of the camera: zooming and panning."""

import math
from collections.abc import Sequence
from dataclasses import replace

from galaxies.camera.camera import RETURNING, Camera
from galaxies.camera.tracker import Tracker, scale_for
from galaxies.geometry.view import Point, Pose

# The scales, in pixels a cell, through which the wheel steps.
ZOOM_STEPS = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128)
_SMALLEST_ZOOM = 1.1  # A step nearer than this to where the camera is, is skipped.

_ZOOMING, _DRAGGING = 0.35, 0.12  # Seconds.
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
    """Cut to a flat view with a cell under a pixel."""
    camera.ease_to(Pose(0, 0, scale).holding((cell[0] + 0.5, cell[1] + 0.5), pixel, camera.size), 0)


def pan(camera: Camera, dx: float, dy: float) -> None:
    """Drag the view by so many pixels."""
    goal = camera.camera_path.flattened(chosen) if (chosen := camera.viewers_pose) else camera.goal
    camera.ease_to(goal.dragged(dx, dy), _DRAGGING)


def look_at(camera: Camera, x: float, y: float) -> None:
    """Cut to a view that is centred on a place."""
    camera.ease_to(replace(camera.goal, x=x, y=y), 0)


def _ahead(scale: float, steps: int, scales: Sequence[float]) -> list[float]:
    if steps > 0:
        return [step for step in scales if step > _SMALLEST_ZOOM * scale]
    return [step for step in reversed(scales) if step < scale / _SMALLEST_ZOOM]


def _after(scale: float, steps: int, ahead: Sequence[float]) -> float:
    return ahead[min(abs(steps), len(ahead)) - 1] if ahead else scale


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
    place = camera.view.to_plane(*camera.view.place_at(pixel))
    camera.ease_to(replace(camera.pose, scale=scale).holding(place, pixel, camera.size), _ZOOMING)
    camera.snap_to_pixels()
