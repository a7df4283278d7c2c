"""Starting a show in a window: the config file, what is remembered, and the universe that `--resume` carries on."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from galaxies.errors import GalaxiesError, UsageError
from galaxies.light.backdrops import is_bundled
from galaxies.light.palettes import find_palette
from galaxies.scenes.forms import FormScene
from galaxies.settings.config import read_config
from galaxies.settings.precedence import Remembered, rememberable, resolve
from galaxies.settings.table import DRIFT, Settings, flag_of
from galaxies.sound.listening import check_input
from galaxies.storage.autosaver import SaveOptions
from galaxies.storage.store import Store
from galaxies.storage.universes import SavedShow
from galaxies.system import folders
from galaxies.system.overwriting import refuse_to_overwrite
from galaxies.system.streams import libraries_hushed
from galaxies.views.plan import Plan, find_pictures, form_scene_of, plan_from
from galaxies.views.report import Report, check_report_path
from galaxies.views.window import loop
from galaxies.views.window.window import Placement, Shape

_NOT_WITH_RESUME = ("words", "shape", "dimensions", "edges", "rule", "rng")


def play(given: Settings, host_window: int | None = None) -> Report:
    """Run the show until it is ended. `host_window` is another program's window to draw in."""
    if given.resume:
        fresh = ["a PATTERN"] * (given.pattern is not None)
        fresh += [flag_of(name) for name in _NOT_WITH_RESUME if given.is_given(name)]
        if fresh:
            raise UsageError(f"--resume carries on with the last universe, so it cannot take {fresh[0]}")
    config = read_config(folders.config_file())
    configured = resolve(given, config)
    store = Store() if configured.rng is None else None
    preferences = store.load_preferences() if store else {}
    saved = store.load_show() if store and configured.resume else None
    remembered = [Remembered(preferences, preferences.get("config", {}))]
    if saved:  # A screensaver that stood still would burn the screen.
        goes_on = {"paused": False} if configured.screensaver or configured.wallpaper else {}
        remembered.append(Remembered(saved.pace | goes_on, saved.config))
    settings = resolve(given, config, remembered)

    plan = _with_own_choices(plan_from(settings), configured, preferences.get("first_background"))
    if store and settings.resume:
        plan = _resumed(plan, saved)
    if settings.is_given("listen_to") and settings.listen_to is not None:
        with settings.blaming("listen_to"):
            check_input(settings.listen_to)
    if settings.report:
        refuse_to_overwrite({"--report": settings.report}, plan.inputs())
        check_report_path(settings.report, settings.force)
    save_options = SaveOptions(
        store,
        known=rememberable(vars(resolve(Settings(), config))) | preferences | _fallbacks(plan),
        config=rememberable(config),
        not_saved=("volume",) if settings.mute else (),
        resumed_owner=saved.owner if saved else None,
        resumed_scene_state=plan.scene_state,
        form_scene=next((scene for scene in plan.own_scenes if isinstance(scene, FormScene)), None),
    )
    if store:
        plan = replace(plan, warnings=(*store.warnings, *plan.warnings))
        store.warnings.clear()
    placement = _placement(settings, host_window, preferences.get("mini_position"))
    with libraries_hushed():
        # A screensaver or a wallpaper never saves, so that it cannot overwrite the viewer's universe.
        return loop.run_window(plan, placement, None if settings.screensaver or settings.wallpaper else save_options)


def _with_own_choices(plan: Plan, configured: Settings, first_background: str | None) -> Plan:
    """Offer the viewer's drawings, and the config file's palette and pictures whatever has been chosen since."""
    plan, pictures = replace(plan, lists_drawings=True), plan.pictures
    if pictures.drifts:
        first = (path for path in pictures.paths if first_background in (path.stem, str(path.absolute())))
        plan = replace(plan, pictures=replace(pictures, first=next(first, None)))
    if configured.palette != plan.settings.palette:
        with suppress(GalaxiesError):
            plan = replace(plan, own_palette=find_palette(configured.palette))
    if configured.background != plan.settings.background:
        with suppress(GalaxiesError):
            if not all(map(is_bundled, (own := find_pictures(configured.background)).paths)):
                plan = replace(plan, own_pictures=own)
    return plan


def _fallbacks(plan: Plan) -> dict[str, object]:
    """Return what is used in the place of a choice that cannot be read, and must not be remembered as one."""
    lost = {"palette": not plan.palette, "background": plan.pictures.drifts and not plan.pictures.folder}
    return {name: DRIFT for name, is_lost in lost.items() if is_lost and getattr(plan.settings, name).lower() != DRIFT}


def _resumed(plan: Plan, saved: SavedShow | None) -> Plan:
    """Return the plan for carrying on with a saved show.

    Words and shapes are stored. A scene file is code, and runs only if `--scene` names it again.
    """
    if not saved:
        return replace(plan, warnings=(*plan.warnings, "There is no saved universe to resume, so this is a fresh one"))
    view, state = None if plan.settings.is_given("cell") else saved.view, saved.scene_state
    plan = replace(plan, resumed=saved.layers(), view=view, is_fixed=saved.is_fixed, is_viewers_own=bool(saved.owner))
    if plan.scenes:
        name = next((name for name in plan.scenes if state and Path(name).name == Path(state.scene).name), None)
        if not (state and name):
            raise UsageError("--resume carries on with the last universe, so --scene must name the scene that it had")
        return replace(plan, scene_state=replace(state, scene=name))
    if state and saved.form:
        plan = replace(plan, own_scenes=(form_scene_of(saved.form),), settings=replace(plan.settings, hold=True))
    return replace(plan, scene_state=state)


def _placement(settings: Settings, host_window: int | None, position: list[int] | None) -> Placement:
    is_windowed = settings.size if settings.windowed is None else settings.windowed
    shape: Shape = "mini" if settings.mini else "windowed" if is_windowed else "full screen"
    shape = "full screen" if settings.screensaver else shape
    if settings.wallpaper:
        for name in ("mini", "windowed", "size", "screensaver"):
            if settings.is_given(name) and getattr(settings, name):
                raise UsageError(f"--wallpaper cannot go with {flag_of(name)}")
        shape = "wallpaper"
    elif settings.display == "all" and shape != "full screen" and settings.is_given("display"):
        if any(settings.is_given(name) and getattr(settings, name) for name in ("mini", "windowed", "size")):
            raise UsageError("--display all fills every monitor, so it cannot go with --mini, --windowed or --size")
        shape = "full screen"
    return Placement(
        shape,
        settings.size,
        display=0 if settings.display == "all" else settings.display,
        covers_all_monitors=settings.display == "all" and shape in ("full screen", "wallpaper") and host_window is None,
        mini_position=(position[0], position[1]) if position and not settings.is_given("display") else None,
        host_window=host_window,
    )
