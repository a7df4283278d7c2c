"""A plague of purple in a milky way."""

import numpy as np

from galaxies.scenes.built_in.fields import clouds, hot_core, polar, random_sign, vignette
from galaxies.scenes.stage import Script, Stage, bell

_OUTBREAK, _SLEEP, _WAKING, _END = 0.05, 0.45, 0.6, 1.0  # Shares of the scene.
_TAKEN = 0.0, 0.5, 0.2, 0.9  # The share of the band that purple holds at each.


def plague(stage: Stage) -> Script:
    """Spread purple along a band of star clouds, make it dormant so that it loses ground, and wake it again."""
    middle, arching, way = stage.between(-0.3, 0.3), stage.between(-0.16, 0.16), random_sign(stage)
    aside = stage.y - arching * (stage.x**2 - 0.5) + 0.025 * stage.noise(0.5)
    width = 0.21 + 0.1 * bell(stage.x - middle, 0.5)
    rift = bell(aside - 0.05 * stage.noise(0.45) - 0.02 * stage.noise(0.14), 0.04)
    yield
    band = bell(aside, width) * clouds(stage, 1.4) * np.exp(0.7 * stage.noise(0.25)) * np.maximum(1 - 1.8 * rift, 0)
    bulge = np.hypot((stage.x - middle) / 1.5, aside + 0.1 * random_sign(stage))
    field = vignette(stage) ** 0.5 * np.minimum(0.3 * band, 1.2) + hot_core(stage, bulge, 25)
    yield
    # Purple creeps too slowly to cross it by itself, so it is sown behind a front.
    order = polar(stage, way * stage.between(0.45, 0.7) * stage.reach)[0] * (1 + 0.16 * stage.noise(0.3))
    fronts, has_slept = np.sort(order[field >= min(0.05, field.max())]), False
    while True:
        share = float(np.interp(stage.progress, (_OUTBREAK, _SLEEP, _WAKING, _END), _TAKEN))
        taken = order < fronts[int(share * len(fronts))]
        if stage.progress >= _SLEEP and not has_slept:
            stage.kill_purple()
            has_slept = True
        if _SLEEP <= stage.progress < _WAKING:
            # Sowing purple would wake it, and ordinary life would win it all back, so its ground lies fallow.
            yield from stage.tend(field, clearance=np.where(taken, 0, np.inf))
        else:
            yield from stage.tend(field, purple=taken)
