"""The autopilot's scenes. Each is a script that sows an empty universe and tends it for as long as it is asked to."""

from galaxies.scenes.built_in import discs, encounters, fleets, globular, guns
from galaxies.scenes.built_in.fields import ROTATION
from galaxies.scenes.built_in.nebulae import (
    big_bang,
    black_hole,
    comets,
    kaleidoscope,
    mandala,
    pillars,
    plague,
    supernova,
    web,
)
from galaxies.scenes.scene import Scene
from galaxies.settings.table import ShotKind

_DISC, _WIDE, _SCREEN = (1280, 1280), (1536, 1024), (1664, 992)
_ANY = (-180, 180)
_ARMS = 360 / ROTATION
_NO_HORIZON: tuple[ShotKind, ...] = ("whole", "approach", "among")  # For what has no core to rise there.

OPENING = "spiral"
# fmt: off
SCENES = {
    # The script, its title and size, its tilts and turns, and its spin.
    "spiral": Scene(discs.spiral, "A spiral galaxy", _DISC, (36, 68), (-135, 225), 0.45, filling=1.06,
                    arms_turn=_ARMS),
    "barred": Scene(discs.barred, "A barred spiral", _DISC, (34, 56), _ANY, 0.4, filling=1.02, arms_turn=_ARMS),
    "ring": Scene(discs.ring, "A ring galaxy", _DISC, (36, 60), _ANY, 0.35),
    "edge-on": Scene(discs.edge_on, "A galaxy, edge on", (1312, 1280), (73, 79), (-3, 3), 0, filling=0.9,
                     arms_turn=_ARMS),
    "collision": Scene(encounters.collision, "Two galaxies collide", _DISC, (38, 56), (-58, -32), 0.1),
    "cluster": Scene(encounters.cluster, "A group of galaxies", _DISC, (44, 56), _ANY, 0.35),
    "streams": Scene(encounters.streams, "Tidal streams", _DISC, (42, 56), _ANY, 0.3, filling=1.05,
                     arms_turn=2 * _ARMS),
    "guns": Scene(guns.guns, "A radio galaxy", _DISC, (20, 40), (-62, -28), 0.06, filling=1.1, adds_patterns=False,
                  shots=_NO_HORIZON),
    "fleets": Scene(fleets.fleets, "A jellyfish galaxy", _WIDE, (15, 45), (-22, 40), 0.05, filling=1.05,
                    adds_patterns=False, shots=_NO_HORIZON),
    "globular": Scene(globular.globular, "A globular cluster", _SCREEN, (0, 14), (-10, 10), 0.05, filling=1.15),
    "supernova": Scene(supernova.supernova, "A supernova", _SCREEN, (0, 16), (-16, 12), 0.05, filling=1.05,
                       shots=_NO_HORIZON),
    "black-hole": Scene(black_hole.black_hole, "A black hole", _SCREEN, (0, 6), (-18, 8), 0.03, filling=1.1,
                        shots=_NO_HORIZON),
    "pillars": Scene(pillars.pillars, "Pillars of dust", _SCREEN, (0, 6), (-2, 2), 0, filling=1.18,
                     shots=_NO_HORIZON),
    "web": Scene(web.web, "The cosmic web", _SCREEN, (6, 16), (-4, 2), 0.03, filling=1.22, shots=_NO_HORIZON),
    "plague": Scene(plague.plague, "A purple plague", _SCREEN, (0, 12), (-16, 12), 0.03, filling=1.25,
                    shots=_NO_HORIZON),
    "comets": Scene(comets.comets, "Comets", _SCREEN, (0, 14), (-4, 6), -0.02, filling=1.15, shots=_NO_HORIZON),
    "big-bang": Scene(big_bang.big_bang, "A big bang", _SCREEN, (4, 20), (-10, 14), -0.04, filling=1.15, opening=110,
                      shots=_NO_HORIZON),
    "mandala": Scene(mandala.mandala, "A mandala", _DISC, (22, 40), _ANY, 0.5, filling=0.95, adds_patterns=False,
                     shots=_NO_HORIZON),
    "kaleidoscope": Scene(kaleidoscope.kaleidoscope, "A kaleidoscope", _SCREEN, (4, 18), (-14, 0), 0.06,
                          filling=1.05, adds_patterns=False, shots=_NO_HORIZON),
}
# fmt: on
