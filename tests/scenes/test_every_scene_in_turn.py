from itertools import groupby

import pytest

from galaxies.camera.survey import Survey
from galaxies.clock import DEFAULT_SPEED, ticks
from galaxies.light.palettes import ORIGINAL
from galaxies.scenes.built_in import SCENES
from galaxies.settings.table import Settings
from galaxies.show.events import EventReader, Title
from galaxies.views.assembly import assemble
from galaxies.views.plan import Plan, find_pictures
from tests.support.captions import CaptionChecker

SCENE_TIME = 42
LIVELY = 0.0002  # The share of the board that is newly born.
ONE_GLIDER = 5


def longest_run(flags):
    return max((len(list(run)) for flag, run in groupby(flags) if flag), default=0)


@pytest.mark.long
def test_a_round_of_every_scene_stays_lively_comes_close_and_is_rightly_named():
    settings = Settings(rng=1, camera="cuts", names=True, scene_time=SCENE_TIME)
    parts = assemble(Plan(settings, pictures=find_pictures("drift")), (240, 135))
    show, camera, checker = parts.show, parts.show.camera, CaptionChecker()
    (titles := EventReader(show.events, Title)).unread()
    scenes, seen_close, born, in_view, in_original_colours, sightings = [show.autopilot.scene], set(), [], [], [], []
    for generation in range(1, len(SCENES) * SCENE_TIME * DEFAULT_SPEED + 1):
        show.advance_to(ticks(generation / DEFAULT_SPEED))
        universe = show.universe
        born.append(universe.new_population / (universe.width * universe.height))
        in_original_colours.append(parts.session.scenery.palette is ORIGINAL)
        scenes += [show.autopilot.scene for _ in titles.unread()]
        if camera.move.shot.kind == "among" and camera.seconds > camera.move.arrives:
            seen_close.add(len(scenes) - 1)
        if caption := parts.session.captions.caption():
            assert checker.is_right(caption, universe)
            sightings.append(caption.sighting)
        if generation % DEFAULT_SPEED == 0:
            in_view.append(Survey(universe).cells_in(camera.view, least_scale=camera.pose.scale / 2))

    assert set(scenes) == set(SCENES)
    assert seen_close >= {place for place, name in enumerate(scenes[:-1]) if "among" in SCENES[name].shots}
    assert longest_run(share == 0 for share in born) <= 20 * DEFAULT_SPEED
    assert sum(share > LIVELY for share in born) >= 0.8 * len(born)
    assert longest_run(cells < ONE_GLIDER for cells in in_view) <= 10
    assert sum(in_original_colours) >= len(in_original_colours) / 3
    assert len(list(groupby(sightings, id))) >= 5
