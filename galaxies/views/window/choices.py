"""The viewer's choices, in the form in which they are remembered."""

from galaxies.light.backdrops import is_bundled
from galaxies.light.backgrounds import Backgrounds
from galaxies.settings.table import BLACK, DRIFT, SETTINGS
from galaxies.storage.versions import Facts
from galaxies.ui.session import Session


def choices_of(session: Session) -> Facts:
    """Return the viewer's choices, as they are remembered. What only happens to be showing is not among them."""
    scenery, palette = session.scenery, session.scenery.chosen_palette
    names = (name for name, setting in SETTINGS.items() if setting.remembered == "in preferences")
    choices = {name: getattr(session.settings.now, name) for name in names} | {
        "look": None if scenery.look.is_print else scenery.look.name,
        "palette": palette.source or palette.name if palette else DRIFT,
        "background": _background(scenery.backgrounds),
        "camera": session.show.camera.chosen_style,
        "shot": session.show.camera.chosen_kind or "auto",
    }
    return session.chosen_in_menu | {name: value for name, value in choices.items() if value is not None}


def _background(backgrounds: Backgrounds) -> str:
    if backgrounds.drifts:
        return str(backgrounds.folder.absolute()) if backgrounds.folder else DRIFT
    if not (picture := backgrounds.current):
        return BLACK
    return picture.stem if is_bundled(picture) else str(picture.absolute())
