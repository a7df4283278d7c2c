"""The viewer's choices, as they are remembered. What only happens to be showing is not among them."""

from galaxies.light.backdrops import is_ours
from galaxies.light.backgrounds import Backgrounds
from galaxies.settings.table import DRIFT, SETTINGS
from galaxies.store.versions import Facts
from galaxies.ui.workbench import Workbench


def choices_of(bench: Workbench) -> Facts:
    scenery, palette = bench.scenery, bench.scenery.chosen_palette
    names = (name for name, setting in SETTINGS.items() if setting.remembered == "in preferences")
    choices = {name: getattr(bench.settings.now, name) for name in names} | {
        "look": None if scenery.look.is_print else scenery.look.name,
        "palette": palette.source or palette.name if palette else DRIFT,
        "background": _background(scenery.backgrounds),
        "camera": bench.show.camera.chosen_style,
    }
    return bench.chosen_in_menu | {name: value for name, value in choices.items() if value is not None}


def _background(backgrounds: Backgrounds) -> str:
    if backgrounds.drifts:
        return str(backgrounds.folder.absolute()) if backgrounds.folder else DRIFT
    if not (picture := backgrounds.current):
        return "black"
    return picture.stem if is_ours(picture) else str(picture.absolute())
