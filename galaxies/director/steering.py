"""The viewer's own moves of the camera."""

from dataclasses import replace

from galaxies.director.camera import RETURNING, Camera
from galaxies.director.pose import Pose
from galaxies.director.tracker import Tracker, scale_for
from galaxies.director.view import Point
from galaxies.director.zooming import zoomed_on_board, zoomed_on_plane

_ZOOMING, _DRAGGING = 0.35, 0.12  # Seconds.
_WIDER_THAN_THE_BODY = 8  # Times further from which the open plane may be seen, even if there is no more to see.


def zoom(camera: Camera, steps: int, pixel: Point) -> None:
    """In or out, keeping what is under `pixel` there. All the way out, the director takes over again."""
    if camera.tracker:
        _zoom_on_plane(camera, camera.tracker, steps, pixel)
        return
    dolly = camera.dolly
    wanted = zoomed_on_board(camera.goal.scale, steps, dolly.widest_scale)
    if wanted != dolly.widest_scale:
        _zoom_to(camera, wanted, pixel)
    elif camera.framing and dolly.is_flat:
        camera.ease_to(Pose(dolly.board.width / 2, dolly.board.height / 2, wanted), _ZOOMING)
    else:
        camera.ease_to(None, RETURNING if camera.framing else _ZOOMING)


def close_in(camera: Camera, cell: Point, pixel: Point, scale: float) -> None:
    """Cut to a flat view with a cell under a pixel."""
    camera.ease_to(Pose(0, 0, scale).holding((cell[0] + 0.5, cell[1] + 0.5), pixel, camera.size), 0)


def pan(camera: Camera, dx: float, dy: float) -> None:
    goal = camera.dolly.upright(chosen) if (chosen := camera.viewers_pose) else camera.goal
    camera.ease_to(goal.dragged(dx, dy), _DRAGGING)


def look_at(camera: Camera, x: float, y: float) -> None:
    camera.ease_to(replace(camera.goal, x=x, y=y), 0)


def _zoom_on_plane(camera: Camera, tracker: Tracker, steps: int, pixel: Point) -> None:
    """On the way out the tracker takes over at its own scale. Another step goes on, until all the life shows."""
    scale, trackers = camera.goal.scale, tracker.destination(camera.size).scale
    widest = min(trackers / _WIDER_THAN_THE_BODY, scale_for(tracker.universe.whole.box, camera.size))
    wanted = zoomed_on_plane(scale, steps, widest)
    if camera.viewers_pose and wanted <= trackers < scale:
        camera.ease_to(None, RETURNING)
    else:
        _zoom_to(camera, wanted, pixel)


def _zoom_to(camera: Camera, scale: float, pixel: Point) -> None:
    place = camera.view.outward(*camera.view.place_at(pixel))
    camera.ease_to(replace(camera.pose, scale=scale).holding(place, pixel, camera.size), _ZOOMING)
    camera.round_off()
