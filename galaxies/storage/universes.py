"""The format of universe.npz and of kept drawings: a universe, and how it was being shown.

For the open plane it also holds the patch that the board stands for, all of the cells as a tree or as a list, and the
colours of those outside the board.
"""

import io
import math
import zipfile
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np
from PIL import Image

from galaxies.camera.camera import Bookmark
from galaxies.clock import FASTEST_SPEED, SLOWEST_SPEED
from galaxies.geometry.arrays import Array
from galaxies.geometry.boxes import MAX_SIDE, Board, Box
from galaxies.geometry.patch import Patch
from galaxies.geometry.view import Pose
from galaxies.life.board.bands import Bands
from galaxies.life.board.counters import digits_for
from galaxies.life.listed_colours import NO_COLOURS, ListedColours, cells_at, keys_of
from galaxies.life.open_universe import LAST_GENERATION
from galaxies.life.plane.hashlife import can_use_hashlife
from galaxies.life.plane.quadtree import LEAF_SIDE, packed
from galaxies.life.plane_cells import PlaneCells, TileCells, TreeCells
from galaxies.life.purple import BARREN_LIMIT
from galaxies.life.rules.notation import parse_rule
from galaxies.life.rules.rule import Rule
from galaxies.life.snapshots import LayerCopy, PlaneState, Snapshot
from galaxies.scenes.scene import Framing
from galaxies.scenes.scene_run import SceneState
from galaxies.storage.versions import Facts, Format, require

_MASKS = ("alive", "purple", "was_dead", "vacant")
_LISTED_CELLS = ("listed_alive", "listed_was_alive", "listed_was_alive_earlier")
_PLANE_ARRAYS = ("leaves", "branches", "cells", "states", *_LISTED_CELLS, "listed_ages", "listed_purple")
_LARGEST_ARRAY = 2**30  # Bytes.
_FARTHEST = 2**10 * LAST_GENERATION  # Cells from the origin, for a camera.
_DEEPEST_ROOT = 56  # As a level of the quadtree.
_FARTHEST_TILE = 2**34  # Cells from the origin.
_LARGEST_COUNT = 2**53  # For ages, generations, seconds and seeds.
_EARLIER_OWNER = "an earlier version"
_SMALLEST_WINDOWFUL = 200  # Cells. A board with a shorter side than this was asked for.
_STEEPEST_TILT, _LARGEST_FILLING = 80, 100


@dataclass(frozen=True)
class SavedShow:
    """A universe and how it was being shown, as a file holds them."""

    board: Board
    rule: Rule
    snapshot: Snapshot
    pace: Facts = field(default_factory=dict)  # The options `autopilot`, `paused` and `speed`, as far as known.
    config: Facts = field(default_factory=dict)  # What the config file said of those.
    view: Bookmark | None = None
    scene_state: SceneState | None = None  # Of the scene that was going on.
    is_fixed: bool = False  # Scenes keep to this board.
    owner: str | None = None  # If it is the viewer's own pattern or drawing: a token for the run that began it.
    form: str | Image.Image | None = None  # The words or the shape that its scene grows into.

    def layers(self) -> LayerCopy:
        return LayerCopy.of(self.snapshot, Bands(self.board), self.rule)


def show_bytes(saved: SavedShow) -> bytes:
    """Return `saved` as the bytes of an .npz file."""
    snapshot, view = saved.snapshot, saved.view
    facts = {
        "width": saved.board.width,
        "height": saved.board.height,
        "wrap": saved.board.wrap,
        "rule": str(saved.rule),
        "generation": snapshot.generation,
        "purple_living": snapshot.purple_living,
        "barren_steps": snapshot.barren_steps,
        "pace": saved.pace,
        "config": saved.config,
        "view": view and asdict(view),
        "moment": saved.scene_state and asdict(saved.scene_state),
        "is_fixed": saved.is_fixed,
        "owner": saved.owner,
        "words": saved.form if isinstance(saved.form, str) else None,
        "plane": snapshot.beyond and asdict(snapshot.beyond.patch),
        "lists_colours": bool(snapshot.beyond),
    }
    arrays = {name: getattr(snapshot, name) for name in (*_MASKS, "ages")}
    arrays |= {f"embers_{place}": digit for place, digit in enumerate(snapshot.embers)}
    arrays |= _plane_arrays(snapshot.beyond) | _colour_arrays(snapshot.beyond.colours) if snapshot.beyond else {}
    arrays |= {"shape": np.asarray(saved.form)} if isinstance(saved.form, Image.Image) else {}
    np.savez_compressed(file := io.BytesIO(), **arrays)
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("universe.json", UNIVERSE.write(facts))
    return file.getvalue()


def parse_show(data: bytes) -> SavedShow:
    """Return the show in the bytes of an .npz file. A damaged file may raise almost any exception."""
    with np.load(io.BytesIO(data), allow_pickle=False) as archive:
        facts = UNIVERSE.read(archive["universe.json"])
        require(all(type(facts[key]) is int for key in ("width", "height", "generation", "barren_steps")))
        require(all(type(facts[key]) is bool for key in ("wrap", "purple_living", "is_fixed")))
        board = Board(facts["width"], facts["height"], facts["wrap"])
        area = board.width * board.height
        for member in archive.zip.infolist():
            is_any_size = member.filename.removesuffix(".npy") in (*_PLANE_ARRAYS, "shape", "universe.json")
            require(member.file_size < (_LARGEST_ARRAY if is_any_size else 8 * area + 2**16))
        (alive, purple, was_dead, vacant), ages = (archive[name] for name in _MASKS), archive["ages"]
        rule = parse_rule(facts["rule"])
        embers = tuple(archive[f"embers_{place}"] for place in range(digits_for(rule.states)))
        colours = _colours(archive) if facts["lists_colours"] else NO_COLOURS
        beyond = _plane(facts["plane"], archive, board, rule, colours) if facts["plane"] else None
        form = _shape(archive["shape"]) if "shape" in archive else facts["words"]
    require(all(isinstance(facts[key], str | None) for key in ("owner", "words")))
    for mask in (alive, purple, was_dead, vacant, *embers):
        require(mask.dtype == np.uint8 and mask.shape == (-(-area // 8),))
    require(ages.dtype.kind == "u" and ages.shape == (np.bitwise_count(alive).sum(),))
    require(ages.max(initial=0) < _LARGEST_COUNT and 0 <= facts["generation"] < _LARGEST_COUNT)
    require(0 <= facts["barren_steps"] <= BARREN_LIMIT and isinstance(facts["config"], dict))
    counters = (facts["generation"], facts["purple_living"], facts["barren_steps"])
    return SavedShow(
        board,
        rule,
        Snapshot(alive, purple, was_dead, vacant, ages, *counters, embers, beyond),
        _pace(facts["pace"]),
        facts["config"],
        _view(facts["view"], _FARTHEST if beyond else MAX_SIDE) if facts["view"] else None,
        _scene_state(facts["moment"]) if facts["moment"] else None,
        facts["is_fixed"],
        facts["owner"] if len(ages) or beyond else None,
        form,
    )


def _plane_arrays(beyond: PlaneState) -> dict[str, Array]:
    if isinstance(beyond.whole, TreeCells):
        leaves, branches = packed(beyond.whole.tree)
        return {"leaves": leaves, "branches": branches}
    cells, states = beyond.whole.cells()
    return {"cells": cells, "states": np.ones(len(cells), np.uint8) if states is None else states}


def _colour_arrays(colours: ListedColours) -> dict[str, Array]:
    lists = map(cells_at, (colours.alive, colours.was_alive, colours.was_alive_earlier))
    arrays = dict(zip(_LISTED_CELLS, lists, strict=True))
    return arrays | {"listed_ages": colours.ages, "listed_purple": colours.is_purple}


def _colours(arrays: Mapping[str, Array]) -> ListedColours:
    lists, ages, is_purple = [arrays[name] for name in _LISTED_CELLS], arrays["listed_ages"], arrays["listed_purple"]
    require(all(cells.dtype == np.int64 and cells.shape[1:] == (2,) for cells in lists))
    require(ages.dtype == np.int64 and is_purple.dtype == bool and ages.shape == is_purple.shape == (len(lists[0]),))
    require(((ages >= 0) & (ages < _LARGEST_COUNT)).all())
    alive, last, earlier = map(keys_of, lists)
    require(all((keys[:-1] <= keys[1:]).all() for keys in (alive, last, earlier)))
    return ListedColours(alive, ages, is_purple, last, earlier)


def _plane(facts: Facts, arrays: Mapping[str, Array], board: Board, rule: Rule, colours: ListedColours) -> PlaneState:
    require(all(type(number) is int and abs(number) <= _FARTHEST for number in facts.values()))
    patch = Patch(**facts)
    require(
        0 <= patch.level < _DEEPEST_ROOT and patch.board == board and Patch.covering(patch.box, patch.level) == patch
    )
    whole = _tree(arrays, rule) if can_use_hashlife(rule) else _tiles(arrays, rule)
    require(len(colours.alive) <= whole.population)
    return PlaneState(whole, patch, colours)


def _tree(arrays: Mapping[str, Array], rule: Rule) -> PlaneCells:
    leaves, branches = arrays["leaves"], arrays["branches"]
    require(
        leaves.dtype == branches.dtype == np.uint32 and (leaves.shape[1:], branches.shape[1:]) == ((LEAF_SIDE,), (4,))
    )
    whole = TreeCells.of_packed(rule, leaves, branches)
    require(whole.tree.root.level <= _DEEPEST_ROOT)
    return whole


def _tiles(arrays: Mapping[str, Array], rule: Rule) -> PlaneCells:
    cells, states = arrays["cells"], arrays["states"]
    require(cells.dtype == np.int64 and states.dtype == np.uint8 and cells.shape == (*states.shape, 2))
    require(np.abs(cells).max(initial=0) < _FARTHEST_TILE and int(states.max(initial=0)) < rule.states)
    return TileCells.of(rule, cells, states)


def _shape(levels: Array) -> Image.Image:
    require(levels.dtype == np.uint8 and levels.ndim == 2 and levels.size > 0)
    return Image.fromarray(levels)


def _pace(pace: Facts) -> Facts:
    for name, value in pace.items():
        is_speed = name == "speed" and _is_number(value) and SLOWEST_SPEED <= value <= FASTEST_SPEED
        require(is_speed or (name in ("autopilot", "paused") and type(value) is bool))
    return pace


def _view(view: Facts, reach: int) -> Bookmark:
    width, height = view["size"]
    require(all(type(side) is int and 0 < side <= 4 * MAX_SIDE for side in (width, height)))
    require(_is_number(view["seconds"]) and 0 <= view["seconds"] < _LARGEST_COUNT)
    pose, framing = view["pose"] and _pose(view["pose"], reach), view["framing"] and _framing(view["framing"])
    body = _body(view["body"]) if view["body"] else None
    return Bookmark((width, height), pose or None, framing or None, view["seconds"], body)


def _body(numbers: list[int]) -> Box:
    require(all(type(number) is int and abs(number) <= _FARTHEST for number in numbers) and min(numbers[2:]) >= 0)
    return Box(*numbers)


def _pose(facts: Facts, reach: int) -> Pose:
    require(all(_is_number(value) and abs(value) <= 4 * reach for value in facts.values()))
    pose = Pose(**facts)
    require(pose.scale >= 1 / reach and 0 <= pose.tilt <= _STEEPEST_TILT and 0.1 <= pose.lens <= 10)
    return pose


def _framing(facts: Facts) -> Framing:
    framing = Framing(**facts)
    require(all(_is_number(value) and abs(value) <= 360 for name, value in facts.items() if name != "is_read"))
    require(type(framing.is_read) is bool)
    require(0 <= framing.tilt <= _STEEPEST_TILT and 0.1 <= framing.filling <= _LARGEST_FILLING)
    return framing


def _scene_state(facts: Facts) -> SceneState:
    state = SceneState(**facts)
    require(type(state.scene) is str)
    require(all(type(count) is int and 0 <= count < _LARGEST_COUNT for count in (state.seed, state.generation)))
    require(all(_is_number(time) and 0 <= time < _LARGEST_COUNT for time in (state.seconds, state.length - 1)))
    return state


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and math.isfinite(value)


def _from_version_1(facts: Facts) -> Facts:
    """Migrate from version 1, which kept no pause, speed or view."""
    autopilot = facts.pop("autopilot")
    # As then, a config file can hold the autopilot back, but does not start it.
    shown = {"pace": {"autopilot": autopilot}, "config": {"autopilot": True}, "view": None}
    is_fixed = min(facts["width"], facts["height"]) < _SMALLEST_WINDOWFUL
    return facts | shown | {"is_fixed": is_fixed}


def _from_version_2(facts: Facts) -> Facts:
    """Migrate from version 2, whose scenes could not be resumed and had one shot, which also said how to zoom in."""
    if view := facts["view"]:
        shot = view["shot"]
        framing = shot and {name: shot[name] for name in ("tilt", "turn", "spin", "filling")}
        view = {"size": view["size"], "pose": view["pose"], "framing": framing, "seconds": view["shot_seconds"]}
    return facts | {"view": view, "moment": None}


def _from_version_3(facts: Facts) -> Facts:
    """Migrate from version 3, which always held a board, and whose rules had two states and so no embers."""
    return facts | {"plane": None, "view": facts["view"] and facts["view"] | {"body": None}}


def _from_version_4(facts: Facts) -> Facts:
    """Migrate from version 4, which named no owner. With no scene or autopilot, it may be a pattern left running."""
    may_be_pattern = facts["pace"].get("autopilot") is False and not facts["pace"].get("paused")
    return facts | {"words": None, "owner": _EARLIER_OWNER if may_be_pattern else None}


def _from_version_5(facts: Facts) -> Facts:
    """Migrate from version 5, in which only the cells on the open plane's board had colours."""
    return facts | {"lists_colours": False}


UNIVERSE = Format((_from_version_1, _from_version_2, _from_version_3, _from_version_4, _from_version_5))
