"""The viewer's choices, as they are remembered. What only happens to be showing is not among them."""

from galaxies.light.backdrops import is_ours
from galaxies.light.backgrounds import Backgrounds
from galaxies.light.palettes import DRIFT
from galaxies.store.versions import Facts
from galaxies.ui.workbench import Workbench


def choices_of(bench: Workbench) -> Facts:
    picture, palette = bench.picture, bench.picture.scenery.chosen_palette
    choices = {
        "volume": bench.sound.volume,
        "chimes": bench.sound.chimes,
        "shuffle": bench.sound.shuffle,
        "react": picture.react,
        "look": None if picture.look.is_print else picture.look.name,
        "palette": palette.source or palette.name if palette else DRIFT,
        "background": _background(picture.backgrounds),
        "camera": bench.show.camera.chosen_style,
        "names": picture.names,
    }
    return bench.chosen_in_menu | {name: value for name, value in choices.items() if value is not None}


def _background(backgrounds: Backgrounds) -> str:
    if backgrounds.drifts:
        return str(backgrounds.folder.absolute()) if backgrounds.folder else DRIFT
    if not (picture := backgrounds.current):
        return "black"
    return picture.stem if is_ours(picture) else str(picture.absolute())
