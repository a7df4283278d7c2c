"""The autopilot's scenes. Each is a script that sows an empty universe and tends it for as long as it is asked to."""

from galaxies.scenes.built_in import (
    big_bang,
    comets,
    discs,
    encounters,
    fleets,
    guns,
    nebulae,
    plague,
    stars,
    symmetric,
)
from galaxies.scenes.built_in.fields import ROTATION
from galaxies.scenes.scene import Scene
from galaxies.settings.table import ShotKind

_DISC, _WIDE = (1280, 1280), (1536, 1024)
_ANY = (-180, 180)
_ARMS = 360 / ROTATION
_NO_HORIZON: tuple[ShotKind, ...] = ("whole", "approach", "among")  # For what has no core to rise there.
_AS_A_PICTURE: tuple[ShotKind, ...] = ("whole", "among")  # For what has its shape only from in front.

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
    "globular": Scene(stars.globular, "A globular cluster", _DISC, (0, 20), _ANY, 0.3, filling=1.15,
                      shots=_NO_HORIZON),
    "supernova": Scene(stars.supernova, "A supernova", _DISC, (15, 35), (-40, 30), 0.15, filling=1.1,
                       shots=_NO_HORIZON),
    "black-hole": Scene(stars.black_hole, "A black hole", _WIDE, (0, 8), (-28, 22), 0.04, filling=1.05,
                        shots=_AS_A_PICTURE),
    "pillars": Scene(nebulae.pillars, "Pillars of dust", _WIDE, (0, 12), (-6, 6), 0.02, filling=1.08,
                     shots=_AS_A_PICTURE),
    "web": Scene(nebulae.web, "The cosmic web", _WIDE, (18, 34), (-14, 2), 0.12, filling=1.15, shots=_NO_HORIZON),
    "plague": Scene(plague.plague, "A purple plague", _WIDE, (0, 20), (-24, 16), 0.06, filling=1.15,
                    shots=_NO_HORIZON),
    "comets": Scene(comets.comets, "Comets", _WIDE, (20, 36), (-14, 14), -0.06, filling=1.15, opening=110,
                    shots=_NO_HORIZON),
    "big-bang": Scene(big_bang.big_bang, "A big bang", _DISC, (30, 54), _ANY, -0.3, opening=110),
    "mandala": Scene(symmetric.mandala, "A mandala", _DISC, (25, 50), _ANY, 0.5, filling=0.95, adds_patterns=False,
                     shots=("whole",)),
    "kaleidoscope": Scene(symmetric.kaleidoscope, "A kaleidoscope", _WIDE, (10, 30), (-14, 0), 0.12,
                          filling=1.1, adds_patterns=False, shots=("whole",)),
}
# fmt: on
