"""The director, which chooses the camera's shots and joins them into flights."""

import math
from collections import deque
from collections.abc import Iterator
from contextlib import nullcontext

import numpy as np

from galaxies.camera.camera import Camera
from galaxies.camera.composing import LENGTHS, STAMP, ShotComposer
from galaxies.camera.own_life import OWN_LENGTH, WHOLE_BOARD, OwnLifeFramer
from galaxies.camera.shots import Move, Shot
from galaxies.camera.survey import Place, Survey
from galaxies.clock import LONG_AGO, Clock, ticks
from galaxies.geometry.sizes import close_scale
from galaxies.life.universe import Universe
from galaxies.scenes.autopilot import Autopilot
from galaxies.settings.table import SHOT_KINDS, ShotKind

# For the viewer's own life.
_OWN_SCALE = 14  # Pixels a cell at 1080p, at most.
_MOST_LOST = 0.3  # The share of the life that may have left the picture.
_ALIKE_SCALES, _ALIKE_ASIDE = (0.9, 1.35), 0.12  # Ratios, and pictures, within which a new shot is not worth a move.
_LEFT_ALONE = ticks(20)  # After the viewer's last touch.

_ATTENTION = ticks(30)  # For which the camera stays with a stamp, after the viewer's last touch.
_MARGIN = 0.08  # The share of the picture, on each side, in which a stamp does not count as shown.

_OPENING = 6  # Seconds for which the first scene is seen whole, before the dive.
_BRIEFEST = 5  # Seconds, of any shot.
_OVERVIEWS = "whole", "approach"  # They show all of a scene, which ends on one of them.
_BETWEEN_CHECKS = ticks(1.5)

# The odds of each kind of shot after each other. A flight mostly sinks step by step, and then climbs.
_NEXT: dict[ShotKind, dict[ShotKind, float]] = {
    "whole": {"approach": 5, "horizon": 3, "among": 2},
    "approach": {"horizon": 5, "among": 2, "whole": 2},
    "horizon": {"among": 3, "approach": 2, "whole": 3},
    "among": {"horizon": 5, "approach": 3, "whole": 2},
}
_MOST_LOW_SHOTS, _MOST_LOW_STILLS = 3, 2  # In a row. A camera that cuts must be frugal, and cells are dear.
_LONGEST_TRAVEL = 32  # Seconds.

# For the music, in seconds.
_AHEAD_OF_A_CHANGE = 0.45  # So that the middle of the dissolve falls on it.
_LONGEST_WAIT = 8  # For which a shot goes on, if the song is about to change.
_BETWEEN_CUTS = 7

_FEWEST_CELLS = 12  # A view with fewer shows nothing.
_CONQUERED = 0.9  # The share of the life that is purple when it has finished spreading.
_LARGEST_SURVEYED = 4096 * 4096  # Cells.


class Director:
    """The chooser of the camera's shots, from what is happening. It only looks, and never changes a cell."""

    def __init__(self, camera: Camera, autopilot: Autopilot, clock: Clock, rng: np.random.Generator) -> None:
        self._camera, self._autopilot, self._clock, self._rng = camera, autopilot, clock, rng
        self._touched_at = self._checked_at = clock.now
        self._speed = clock.speed  # As the shot was chosen.
        self._subjects: deque[str] = deque(maxlen=3)  # Of the latest close shots.
        self._composer = ShotComposer(camera, autopilot, clock, rng)
        self._is_opening = True  # Until the show's first dive.
        self._change_in, self._is_music_quiet = math.inf, False
        self.start_afresh()

    def start_afresh(self) -> None:
        """Forget what has been seen, as there is a new universe."""
        self._own_life, self._has_been_close = OwnLifeFramer(), False
        self._low_shots = 0  # Since the whole was last seen.
        self._attends_until = LONG_AGO  # To what the viewer has placed.
        self._flares: deque[Place] = deque(maxlen=8)

    def viewer_acted(self) -> None:
        """Note that the viewer has just acted, so that the camera stays for a while."""
        self._touched_at = self._clock.now
        self.mode_launched()

    def mode_launched(self) -> None:
        """Stay longer with what the viewer has started, if the camera is with it."""
        if self._is_attending:
            self._attend()

    def stamp_placed(self, place: Place, size: float, face_on: bool = False) -> None:
        """Show at once, and stay with, what the viewer has placed. With its surroundings it is `size` cells across."""
        camera = self._camera
        if camera.tracker or camera.style == "still" or camera.viewers_pose or camera.is_editing():
            return
        shot = self._composer.of_stamp(place, size, face_on)
        if camera.framing or shot.kind != "whole":
            self._attend()
        if not self._shows_as_well_as(shot, place, face_on):
            camera.hurry_to_shot(shot)
        elif camera.move.shot.subject != STAMP and camera.framing:
            camera.hold_until_next_shot()

    def flooded(self, universe: Universe) -> None:
        """Show at once the cells that the viewer has scattered all over a scene's board, unless they show already."""
        camera = self._camera
        if camera.shot_kind in _OVERVIEWS and not camera.chosen_kind:
            self._attend()
            camera.hurry_to_shot(self._composer.of_stamp((universe.width / 2, universe.height / 2), 1, face_on=False))

    def flared(self, place: Place) -> None:
        """Note a flare-up, as a possible subject for a close shot."""
        self._flares.append(place)

    def hear(self, change_in: float, is_quiet: bool) -> None:
        """Note the seconds until the song changes, which are below 0 just after it has, and whether it is quiet."""
        self._change_in, self._is_music_quiet = change_in, is_quiet

    def keep_to_chosen_kind(self, universe: Universe) -> None:
        """Cut to the kind of shot that the viewer has chosen, if anything has put the camera back to the whole."""
        camera = self._camera
        kind = camera.chosen_kind
        if not kind or kind not in self._kinds or camera.shot_kind in (None, kind) or camera.move.shot.subject == STAMP:
            return
        with self._composer.for_a_glide():
            shot = self._composer.whole() if kind == "whole" else self._composer.of_lively_place(kind, Survey(universe))
        camera.cut_to_shot(shot)

    def frame_at_once(self, universe: Universe) -> None:
        """Cut to a pattern that has just been opened on a board, where it might otherwise be a speck."""
        camera = self._camera
        if not (camera.tracker or camera.style == "still" or universe.width * universe.height > _LARGEST_SURVEYED):
            camera.cut_to_shot(self._shot_of_own_life(universe))

    def after_step(self, universe: Universe, stride: int) -> None:
        """Start a new shot if one is due. Call it after each step or jump, of `stride` generations."""
        camera, scene_run = self._camera, self._autopilot.scene_run
        is_read = scene_run and scene_run.scene.is_read
        self.keep_to_chosen_kind(universe)
        if camera.tracker:
            camera.tracker.after_step(stride, camera.size, camera.style, camera.is_viewer_pointing)
        elif camera.style == "still" or self._is_attending or universe.width * universe.height > _LARGEST_SURVEYED:
            return
        elif is_read:
            if camera.awaits_direction and (camera.move.shot.subject == STAMP or camera.is_held):
                self._start_shot(WHOLE_BOARD)
        elif camera.framing or scene_run:
            if camera.awaits_direction and self._is_shot_due(universe):
                self._start_shot_of_scene(universe)
        else:
            self._own_life.watch(universe)
            if camera.awaits_direction:
                self._frame_own_life(universe)

    def _start_shot(self, shot: Shot, glides: bool = False) -> None:
        if self._cuts_to_the_music:
            self._camera.hurry_to_shot(shot)
        else:
            self._camera.start_shot(shot, glides)
        self._speed = self._clock.speed
        self._is_opening = False
        self._low_shots = 0 if shot.kind == "whole" else self._low_shots + 1
        if shot.kind == "among":
            self._has_been_close = True
            self._subjects.append(shot.subject)

    def _frame_own_life(self, universe: Universe) -> None:
        camera, clock = self._camera, self._clock
        if clock.now < max(self._touched_at, camera.pointed_at) + _LEFT_ALONE:
            return
        if camera.needs_a_shot or self._is_spoiled(universe, fewest=(1 - _MOST_LOST) * universe.population):
            shot = self._shot_of_own_life(universe)
            if self._is_much_like_the_present(shot):
                camera.extend_shot(OWN_LENGTH / 3)
            else:
                self._start_shot(shot)

    def _shot_of_own_life(self, universe: Universe) -> Shot:
        camera = self._camera
        scales = camera.camera_path.whole(0).scale, close_scale(_OWN_SCALE, camera.size)
        return self._own_life.shot(universe, camera.size, scales, self._clock.speed, camera.camera_path.glides)

    def _is_much_like_the_present(self, shot: Shot) -> bool:
        camera = self._camera
        if camera.is_held or any(shot.velocity) or any(camera.move.shot.velocity):
            return False
        pose, wanted = camera.pose, camera.camera_path.pose(Move(shot), camera.seconds)
        aside = math.dist((pose.x, pose.y), (wanted.x, wanted.y)) * pose.scale / min(camera.size)
        return _ALIKE_SCALES[0] < wanted.scale / pose.scale < _ALIKE_SCALES[1] and aside < _ALIKE_ASIDE

    def _is_shot_due(self, universe: Universe) -> bool:
        camera = self._camera
        awaits_change = 0 < self._change_in < camera.move.ends + _LONGEST_WAIT - camera.seconds and not camera.is_held
        is_due = self._cuts_to_the_music or (camera.needs_a_shot and not awaits_change)
        is_due |= self._opens_with_a_dive and camera.seconds >= _OPENING and not self._is_music_quiet
        return is_due or self._is_short_of_time() or self._is_spoiled(universe, _FEWEST_CELLS)

    def _start_shot_of_scene(self, universe: Universe) -> None:
        composer, survey, kind = self._composer, Survey(universe), self._next_kind()
        is_barren = universe.new_population < _FEWEST_CELLS and not self._camera.chosen_kind
        if kind == "whole" or is_barren:
            self._start_shot(composer.whole())
        elif self._is_opening and kind == "among":
            glides = self._opens_with_a_dive and not self._cuts_to_the_music
            with composer.for_a_glide() if glides else nullcontext():
                shot = composer.of_lively_place(kind, survey)
            self._start_shot(shot, glides)
        else:
            shots = self._close_shots(survey) if kind == "among" else self._wide_shots(kind, survey)
            self._start_shot(next(filter(self._is_within_reach, shots), None) or composer.of_lively_place(kind, survey))

    @property
    def _cuts_to_the_music(self) -> bool:
        """Whether the song is changing, and the present shot has had long enough for another to take its place."""
        camera = self._camera
        has_lasted = camera.seconds + min(0, self._change_in) > camera.move.began + _BETWEEN_CUTS
        return self._change_in < _AHEAD_OF_A_CHANGE and has_lasted and camera.camera_path.has_depth

    @property
    def _opens_with_a_dive(self) -> bool:
        """Whether the show's first dive is still to come. A camera for which gliding is dear does that one too."""
        camera = self._camera
        may_glide = camera.chosen_style in (None, "glide") and not camera.saves_power
        return self._is_opening and may_glide and not camera.chosen_kind and "among" in self._kinds

    @property
    def _kinds(self) -> tuple[ShotKind, ...]:
        """The kinds of shot that may be used now. What must be read is only ever seen whole."""
        camera, scene_run = self._camera, self._autopilot.scene_run
        if camera.framing and camera.framing.is_read:
            return ("whole",)
        if camera.chosen_kind and camera.camera_path.has_depth:
            return (camera.chosen_kind,)
        return ("whole", *scene_run.scene.shots) if scene_run else SHOT_KINDS

    def _is_within_reach(self, shot: Shot) -> bool:
        camera = self._camera
        return camera.camera_path.move_to(shot, camera.pose, camera.seconds).travel < _LONGEST_TRAVEL

    def _is_short_of_time(self) -> bool:
        """Return whether to end this shot early: a brief scene must come close soon, and any must end far off."""
        camera, left, dive = self._camera, self._autopilot.seconds_left, self._composer.usual_dive
        if len(set(self._kinds)) == 1:
            return False
        if camera.move.shot.kind not in _OVERVIEWS:
            return left < dive
        is_last_chance = _BRIEFEST < left - 2 * dive < LENGTHS["among"][0]
        return is_last_chance and not self._has_been_close and camera.seconds > camera.move.began + _BRIEFEST

    def _next_kind(self) -> ShotKind:
        """Choose the next kind of shot. A scene first comes close, and then is flown over while there is time."""
        kinds, left, is_spreading = self._kinds, self._autopilot.seconds_left, self._is_purple_spreading
        if "whole" not in kinds:
            return kinds[0]
        if self._is_music_quiet:
            is_whole = self._camera.move.shot.kind == "whole"
            return "approach" if is_whole and "approach" in kinds and self._can_fly_low("approach") else "whole"
        if "among" in kinds and not (self._has_been_close or is_spreading):
            return "among" if left > 2 * self._composer.usual_dive + _BRIEFEST else "whole"
        # While purple spreads, the camera stays where its front can be seen.
        odds = {
            kind: chance
            for kind, chance in _NEXT[self._camera.move.shot.kind].items()
            if kind in kinds and (kind == "whole" or self._can_fly_low(kind)) and not (is_spreading and kind == "among")
        }
        if not odds:
            return "whole"
        return list(odds)[self._rng.choice(len(odds), p=np.divide(list(odds.values()), sum(odds.values())))]

    def _can_fly_low(self, kind: ShotKind) -> bool:
        composer = self._composer
        needed = composer.usual_dive + LENGTHS[kind][0] + (0 if kind in _OVERVIEWS else composer.usual_dive)
        has_time = self._autopilot.seconds_left > needed
        sees_horizon = kind != "horizon" or composer.can_see_horizon
        most = _MOST_LOW_SHOTS if self._camera.camera_path.glides else _MOST_LOW_STILLS
        return has_time and sees_horizon and self._low_shots < most

    @property
    def _is_purple_spreading(self) -> bool:
        """Whether the viewer's purple is living, and has not yet taken nearly everything."""
        if not (scene_run := self._autopilot.scene_run) or not scene_run.scene_board.has_viewers_purple:
            return False
        universe = scene_run.scene_board.universe
        return universe.purple_population < _CONQUERED * universe.population

    def _wide_shots(self, kind: ShotKind, survey: Survey) -> Iterator[Shot]:
        """Yield shots of purple's front, and of what the scene points out."""
        if front := survey.front():
            yield self._composer.of_place(kind, "purple's front", front)
        scene_run = self._autopilot.scene_run
        if kind == "approach" and scene_run and (pointed_out := scene_run.scene_board.point_of_interest):
            yield self._composer.of_place(kind, pointed_out.name, pointed_out.place)

    def _close_shots(self, survey: Survey) -> list[Shot]:
        """Return a close shot of what the scene points out, or else of several things, the longest unseen first."""
        composer, shots = self._composer, []
        if scene_run := self._autopilot.scene_run:
            board = scene_run.scene_board
            if (pointed_out := board.point_of_interest) and not self._has_been_close:
                return [composer.of_place("among", pointed_out.name, pointed_out.place)]
            shots = [composer.of_protected(protected, board) for protected in board.protected_patterns]
        if front := survey.front():
            shots.append(composer.of_place("among", "purple's front", front))
        if flare := max(self._flares, key=survey.activity_round, default=None):
            shots.append(composer.of_place("among", "a flare-up", flare))
        shots.append(composer.of_lively_place("among", survey))
        last_seen = {subject: place for place, subject in enumerate(self._subjects)}
        return sorted(filter(None, shots), key=lambda shot: (last_seen.get(shot.subject, -1), -round(shot.angle.tilt)))

    def _is_spoiled(self, universe: Universe, fewest: float) -> bool:
        """Return whether the shot has lost its subject, by a change of speed or by showing too few cells."""
        camera, clock = self._camera, self._clock
        shot = camera.move.shot
        if any(shot.velocity) and clock.speed != self._speed:
            return True
        is_checked = shot.kind == "among" and camera.seconds >= max(camera.move.arrives, camera.move.began + _BRIEFEST)
        if not is_checked or clock.now < self._checked_at + _BETWEEN_CHECKS:
            return False
        self._checked_at = clock.now
        return shot.subject != STAMP and Survey(universe).cells_in(camera.view, shot.scale / 3) < fewest

    def _attend(self) -> None:
        self._attends_until, self._is_opening, self._has_been_close = self._clock.now + _ATTENTION, False, True

    @property
    def _is_attending(self) -> bool:
        return self._clock.now < self._attends_until

    def _shows_as_well_as(self, shot: Shot, place: Place, face_on: bool) -> bool:
        """Return whether a place is well inside the picture, and nearly as large there as it would be in `shot`."""
        view = self._camera.view
        is_close = shot.kind != "whole"
        margin = _MARGIN if is_close else 0
        is_inside = all(
            margin <= at / side <= 1 - margin for at, side in zip(view.pixel_of(*place), view.size, strict=True)
        )
        is_large = not is_close or 0.6 < view.scale_at(*place) / shot.scale < (1.3 if face_on else math.inf)
        return is_inside and is_large and (view.pose.is_flat or not face_on)
