from dataclasses import replace

import numpy as np
import pytest

from galaxies import Universe
from galaxies.geometry.arrays import pooled
from galaxies.life.rules.notation import parse_rule
from galaxies.scenes.built_in import SCENES
from galaxies.scenes.scene_run import SceneRun, SceneState
from tests.support.shows import galaxy_session, plan_of, set_up, state_of, wait

NEBULAE = [name for name, scene in SCENES.items() if ".nebulae." in scene.script.__module__]


def run_scene(scene, universe, seconds, generations=160):
    """All of its story, however few generations that is."""
    scene_run = SceneRun(SCENES[scene], SceneState(scene, 1, seconds), universe)
    for _ in range(generations):
        universe.step()
        scene_run.scene_board.after_step()
        scene_run.advance(1.2 * seconds / generations)
    return scene_run


def test_there_are_at_least_sixteen_and_the_released_names_remain():
    released = "spiral collision cluster big-bang mandala kaleidoscope guns fleets plague comets"
    assert len(SCENES) >= 16 and set(released.split()) <= set(SCENES)


@pytest.mark.long
@pytest.mark.parametrize("scene", SCENES)
def test_a_scene_varies_with_the_seed_and_stands_upright(scene):
    sessions = [set_up(plan_of(scenes=(scene,), rng=seed), (100, 190)) for seed in (1, 2)]
    for session in sessions:
        wait(session, 2)
        assert session.show.autopilot.scene == scene
        assert session.show.universe.new.any()
        assert session.show.universe.height >= session.show.universe.width
    assert state_of(sessions[0].show.universe) != state_of(sessions[1].show.universe)


@pytest.mark.long
@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize("size", [(1, 1), (90, 2), (21, 38)])
def test_a_scene_runs_past_its_end_on_a_tiny_board(scene, size):
    scene_run = run_scene(scene, universe := Universe(*size), seconds=100)
    assert scene_run.stage.progress > 1 and universe.edits > 0


@pytest.mark.long
@pytest.mark.parametrize("rule", ["R5,C0,M1,S34..58,B34..45,NM", "B2/S", "B3/S12345", "B36/S23", "B3678/S34678"])
@pytest.mark.parametrize("scene", ["spiral", "guns", "fleets", "globular"])
def test_under_another_rule_a_scene_is_neither_empty_nor_full(scene, rule):
    run_scene(scene, universe := Universe(400, 400, parse_rule(rule)), seconds=100, generations=100)
    assert 300 < universe.population < 0.25 * 400 * 400


@pytest.mark.parametrize("scene", NEBULAE)
def test_a_nebula_that_is_taken_up_again_has_the_same_gas_in_the_same_place(scene):
    def gas_of(state):
        scene_run = SceneRun(SCENES[scene], state, Universe(384, 320))
        for _ in range(20):
            scene_run.scene_board.after_step()
            scene_run.advance(0)
        return np.ravel([gas.field for gas in scene_run.stage.gases])

    first = SceneState(scene, 1, 100, seconds=50)
    same, other = (gas_of(replace(first, seed=seed, generation=750)) for seed in (1, 2))
    assert np.array_equal(gas_of(first), same) and np.abs(same - other).sum() > 0.1 * same.sum()


@pytest.mark.long
@pytest.mark.parametrize("scene", [scene for scene in SCENES if scene not in NEBULAE])
def test_a_galaxy_that_is_taken_up_again_has_the_same_shape(scene):
    def life_of(scene_run):
        universe, life = scene_run.scene_board.universe, 0
        for generation in range(90):
            universe.step()
            scene_run.scene_board.after_step()
            scene_run.advance(0)
            life += pooled(universe.alive.astype(np.float32), 16).ravel() if generation % 9 == 0 else 0
        return life

    first = SceneRun(SCENES[scene], SceneState(scene, 1, 100), Universe(384, 320))
    life_of(first)
    first.scene_board.seconds = 50
    life_of(first)
    same, other = (
        life_of(SceneRun(first.scene, replace(first.state, seed=seed), Universe(384, 320))) for seed in (1, 2)
    )
    form_scene = np.corrcoef(life_of(first), (same, other))[0]
    assert form_scene[1] > 0.7 and form_scene[1] > form_scene[2]


def test_the_mandala_is_symmetric_to_the_cell():
    wait(session := set_up(plan_of(scenes=("mandala",), rng=1), (301, 301)), 5)
    alive = session.show.universe.alive
    assert alive.any()
    np.testing.assert_array_equal(alive, alive.T)
    np.testing.assert_array_equal(alive, alive[::-1])


def test_life_is_thinner_where_a_field_is_lower():
    stage = SceneRun(SCENES["spiral"], SceneState("spiral", 1, 100), universe := Universe(800, 200)).stage
    field = np.array((0, 0.02, 0.08, 1), np.float32)[((stage.x / stage.reach + 1) * 2).astype(int).clip(0, 3)]
    for _ in stage.tend(field, generations=400):
        universe.step()
    nil, faint, dim, bright = (part[:, 20:-20].sum() for part in np.hsplit(universe.alive, 4))
    assert 5 * nil < faint < dim / 1.5 < bright / 2.2


@pytest.mark.long
def test_the_ships_of_the_fleets_fly_unharmed():
    session = galaxy_session(scenes=("fleets",))
    wait(session, 10)
    scene_board, alive = session.show.autopilot.scene_run.scene_board, session.show.universe.alive
    assert len(scene_board.protected_patterns) >= 3
    for protected in scene_board.protected_patterns:
        x, y = protected.room(scene_board.generation).T
        assert 1 <= alive[y, x].sum() / protected.pattern.population < 1.4
