"""The autopilot's scenes. Each is a script that sows an empty universe and tends it for a while."""

from collections.abc import Callable
from dataclasses import dataclass

from galaxies.director.scenes import discs, machines, mirrors, outbreaks
from galaxies.director.stage import Script, Stage


@dataclass(frozen=True)
class Scene:
    script: Callable[[Stage], Script]
    opening: int  # Generations to run unseen when a show opens with this scene.


SCENES = {
    "spiral": Scene(discs.spiral, 110),
    "collision": Scene(discs.collision, 100),
    "cluster": Scene(discs.cluster, 130),
    "mandala": Scene(mirrors.mandala, 80),
    "kaleidoscope": Scene(mirrors.kaleidoscope, 150),
    "fleets": Scene(machines.fleets, 200),
    "guns": Scene(machines.guns, 130),
    "big-bang": Scene(outbreaks.big_bang, 0),
    "comets": Scene(outbreaks.comets, 130),
    "plague": Scene(outbreaks.plague, 100),
}
