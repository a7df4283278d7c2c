"""`galaxies render`: pictures and film."""

from argparse import Namespace
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from galaxies.cli.flags import Parser
from galaxies.cli.recipe import recipe
from galaxies.cli.staging import add_staging_flags, inputs_of, plan_from
from galaxies.errors import UsageError
from galaxies.life.open_universe import LAST_GENERATION
from galaxies.life.pattern import Pattern
from galaxies.life.universe import Universe
from galaxies.store import values
from galaxies.store.options import Group
from galaxies.store.resolving import Resolved, resolve
from galaxies.ui.keys import binding_of
from galaxies.views.assembly import fresh_seed
from galaxies.views.plan import Plan
from galaxies.views.report import Report
from galaxies.views.streams import libraries_hushed

if TYPE_CHECKING:
    from PIL.Image import Image

    from galaxies.views.film.shooting import FilmOptions

_FOR_A_STILL = ("--output=unwritten.png", "--generations=0", "--rng=0", "--painter=software", "--mute")
_CELLS_AROUND = 10
_USUAL_DURATION = 30
_USUAL_FPS, _USUAL_GENERATIONS_A_SECOND = 30, 5


def build_parser() -> Parser:
    parser = Parser("render", "[PATTERN] -o OUT [options]", "Make a picture or a film. No display is needed.")
    kinds = ".mp4, .webm, .gif, .png or .jpg (the last frame), or numbered as out/img-%%03d.png"
    parser.add_argument("-o", "--output", type=values.file_to_write, required=True, metavar="OUT", help=kinds)
    length = parser.add_argument_group("the length")
    clock = length.add_mutually_exclusive_group()
    clock.add_argument("--duration", type=values.duration, metavar="TIME", help=f"of show time ({_USUAL_DURATION}s)")
    clock.add_argument(
        "--generations",
        type=values.generations(LAST_GENERATION),
        metavar="N",
        help="N+1 frames, one a generation, 5 a second",
    )
    length.add_argument(
        "--timelapse", type=values.number(0.01, 100_000), metavar="N", help="seconds of show in each second (1)"
    )
    length.add_argument(
        "--start", type=values.duration, metavar="TIME", help="let this much show pass before the film begins"
    )
    length.add_argument("--loop", action="store_const", const=True, help="its end runs into its beginning")
    add_staging_flags(parser, (Group.UNIVERSE, Group.PICTURE, Group.SOUND, Group.RESULTS))
    return parser


def main(words: list[str]) -> None:
    print(f"Made with --rng {run(words, {})['rng']}")


def run(words: list[str], brought: Mapping[str, Any]) -> Report:
    """`brought` has what Python can give and words cannot: a pattern or universe, and scenes that are functions."""
    parser = build_parser()
    arguments = parser.parse_args(words)
    vars(arguments).update(brought)
    arguments.rng = fresh_seed() if arguments.rng is None else arguments.rng
    resolved = resolve(vars(arguments), config={})
    plan, options = _film_of(arguments, resolved)

    from galaxies.views.film.rendering import render

    def recipe_with(painter: str) -> str:
        return recipe(parser, words, {"rng": arguments.rng, "painter": painter}, brought)

    with libraries_hushed():
        return render(plan, options, list(inputs_of(arguments, resolved, plan)), recipe_with)


def still(words: list[str], life: Pattern | Universe) -> "Image":
    """As it is now."""
    arguments = build_parser().parse_args([*words, *_FOR_A_STILL])
    arguments.pattern = life
    if isinstance(life, Pattern) and not (life.board or arguments.cell):  # It needs no room to grow.
        sides = zip(arguments.size, life.box[2:], strict=True)
        arguments.cell = min(pixels // (cells + _CELLS_AROUND) for pixels, cells in sides) or None

    from galaxies.views.film.rendering import last_frame

    return last_frame(*_film_of(arguments, resolve(vars(arguments), config={})))


def _film_of(arguments: Namespace, resolved: Resolved) -> "tuple[Plan, FilmOptions]":
    plan = replace(plan_from(arguments, resolved), names=bool(arguments.names))
    generations = arguments.generations
    is_timed = any(value is not None for value in (arguments.duration, arguments.timelapse, arguments.start))
    if generations is not None and is_timed:
        raise UsageError("--timelapse and --start go with --duration, not with --generations")
    if generations is None and not is_timed and plan.pattern:
        generations = plan.pattern.steps
    if generations is not None and not resolved.is_flag("react"):
        plan = replace(plan, react=0)  # So that the frames are the same at any rate.
    if plan.edges == "none" and not arguments.pattern:
        raise UsageError("--unbounded needs a PATTERN, as scenes need a board to fill")

    from galaxies.views.film.looping import fitted_to_loop
    from galaxies.views.film.pictures import NUMBER
    from galaxies.views.film.shooting import FilmOptions

    is_sized_by_life = plan.edges == "none" and bool(
        NUMBER.search(arguments.output.name) or (plan.cell and not arguments.size)
    )
    _check_presses(plan, generations is not None, is_sized_by_life)
    usual_fps = _USUAL_FPS if generations is None else arguments.speed or _USUAL_GENERATIONS_A_SECOND
    options = FilmOptions(
        output=arguments.output,
        size=arguments.size,
        fps=arguments.fps or usual_fps,
        duration=_USUAL_DURATION if arguments.duration is None else arguments.duration,
        timelapse=arguments.timelapse or 1,
        generations=generations,
        start=arguments.start or 0,
        is_sized_by_life=is_sized_by_life,
        report=arguments.report,
        force=bool(arguments.force),
    )
    return plan, fitted_to_loop(plan, options, has_length=arguments.duration is not None) if arguments.loop else options


def _check_presses(plan: Plan, by_generation: bool, is_sized_by_life: bool) -> None:
    for key in sorted({press.key for press in plan.presses}):
        binding = binding_of(key)
        if by_generation and binding and binding.changes_pace:
            raise UsageError(
                f"--press: '{key}' changes the pace, but this film has one frame a generation; use --duration"
            )
        if is_sized_by_life and (not binding or binding.needs_board):
            raise UsageError(
                f"--press: '{key}' needs a bounded board; frames sized by --unbounded take picture and sound keys"
            )
