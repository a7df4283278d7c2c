"""`galaxies run`: a pattern in the terminal."""

import json
import re
import sys
from argparse import ArgumentTypeError, Namespace
from dataclasses import replace
from pathlib import Path

import numpy as np

from galaxies.cli.flags import Parser, add_pattern, add_setting
from galaxies.cli.loading import load_pattern
from galaxies.errors import PatternError, RuleError, UsageError
from galaxies.geometry.arrays import NO_CELLS, Cells, Mask, cells_of
from galaxies.geometry.boxes import MAX_SIDE, Board, Box
from galaxies.life.analysis.runs import Result
from galaxies.life.pattern import Origin, Pattern
from galaxies.life.plane.hashlife import can_use_hashlife
from galaxies.life.rules.notation import parse_counts
from galaxies.life.rules.rule import LIFE, MAX_ORDER, Rule
from galaxies.patterns.formats.source import MAX_CELLS, expanded
from galaxies.patterns.replacing import holds_a_pattern, lost_by_rewriting
from galaxies.patterns.writing import check_board_fits, check_rule_fits, loss_warnings, write_pattern, writer_for
from galaxies.settings import values
from galaxies.settings.table import Settings
from galaxies.system.files import check_writable
from galaxies.system.overwriting import refuse_other_kind, refuse_to_overwrite, would_replace
from galaxies.system.terminal import is_terminal
from galaxies.text import counted
from galaxies.views import console
from galaxies.views.terminal.batch import run_batch
from galaxies.views.terminal.run_plan import RunPlan

_SHARED_SETTINGS = ("dimensions", "rule", "rng", "edges")  # Those that it shares with the show.
_USUAL_DIMENSIONS = (16, 16)
_USUAL_GENERATIONS = 50
_LONGEST_WATCHED = 999_999  # Generations.
_ROWS_AT_A_TIME = 256


def build_parser() -> Parser:
    parser = Parser("run", "[PATTERN] [options]", "Run a pattern in the terminal, and report its steady state.")
    add_pattern(parser)
    start = parser.add_argument_group("the start (16x16 with dead edges, unless the file says otherwise)")
    start.add_argument("--seed", metavar="FILE", help="the same as PATTERN")
    start.add_argument(
        "--random", type=values.number(0, 1), default=0.5, metavar="P", help="the share alive, with no pattern (0.5)"
    )
    for name in _SHARED_SETTINGS:
        add_setting(start, name)
    rule = parser.add_argument_group("the rule, in parts")
    rule.add_argument(
        "--neighbour",
        nargs=3,
        metavar=("moore|vonNeumann", "ORDER", "true|false"),
        help="the last says whether the centre counts (moore 1 false)",
    )
    rule.add_argument("--survival", nargs="*", metavar="N", help="counts, or ranges like 34...58 (2 3)")
    rule.add_argument("--birth", nargs="*", metavar="N", help="likewise (3)")
    run = parser.add_argument_group("the run")
    run.add_argument(
        "--generations", type=values.generations(), metavar="N", help=f"at most ({_USUAL_GENERATIONS}); 0 only converts"
    )
    run.add_argument(
        "--memory", type=values.whole(4, 512), default=16, metavar="N", help="past generations compared (16)"
    )
    run.add_argument("--keep-going", action="store_true", help="run on past a steady state")
    run.add_argument(
        "--max-update", type=values.number(1), default=5, metavar="N", help="generations a second on screen (5)"
    )
    run.add_argument("--step", action="store_true", help="Space advances one generation")
    run.add_argument("--ghost", action="store_true", help="the three generations before fade out")
    results = parser.add_argument_group("the results")
    results.add_argument(
        "-o",
        "--output",
        type=values.file_to_write,
        metavar="FILE",
        help="the last generation, as .rle, .mc, .cells, .lif, .seed, .txt or .grid",
    )
    add_setting(results, "force")
    results.add_argument("--print", action="store_true", help="every generation as rows of . and o")
    results.add_argument("--json", action="store_true", help="the report as JSON")
    return parser


def main(words: list[str]) -> None:
    arguments = (parser := build_parser()).parse_args(words)
    plan = run_plan_from(arguments, parser.settings_of(arguments, _SHARED_SETTINGS))
    is_conversion = plan.output and not plan.generations
    is_too_long_to_watch = plan.uses_hashlife and (plan.generations > _LONGEST_WATCHED or plan.population > MAX_CELLS)
    run: Result | None
    if is_terminal(sys.stdout) and not (arguments.json or arguments.print or is_conversion or is_too_long_to_watch):
        from galaxies.views.terminal.interactive import run_interactive

        run = run_interactive(plan)
    else:
        run = run_batch(plan, arguments.print)
    if run is None:
        return
    if plan.output:
        _write_result(plan, run, plan.output)
    print(json.dumps(plan.facts(run)) if arguments.json else "\n".join(plan.report(run)))


def run_plan_from(arguments: Namespace, settings: Settings) -> RunPlan:
    """Load the pattern, settle its board and rule, and check the output. Raises GalaxiesError."""
    name = _pattern_name(arguments)
    if arguments.output:
        _check_output(arguments.output)
    dimensions, edges = settings.board_size, settings.board_edges
    soup = None if name is not None else _soup(arguments.random, settings.rng, dimensions or _USUAL_DIMENSIONS)
    if name is not None:
        pattern = load_pattern(name)
    else:
        pattern = Pattern(NO_CELLS, f"random {arguments.random:g}", origin=Origin.TOP_LEFT)

    own = pattern.board
    edges = edges or _usual_edges(pattern, has_dimensions=dimensions is not None)
    dimensions = dimensions or ((own.width, own.height) if own else None)
    board = Board(*dimensions or _USUAL_DIMENSIONS, wrap=edges == "wrap")
    bounded = None if edges == "none" else board
    rule = _rule(arguments, settings.rule[0] if settings.rule else pattern.rule or LIFE, bounded)
    if soup is not None and not bounded:
        pattern, soup = replace(pattern, cells=cells_of(soup)), None
    if bounded or dimensions or not can_use_hashlife(rule):
        pattern = _expanded(pattern)
    start = pattern = pattern.under(rule)
    frame = pattern.box if pattern.population else Box(0, 0, 1, 1)
    if bounded or dimensions:
        start, frame = replace(pattern, cells=pattern.on_board(board)), Box(0, 0, board.width, board.height)
    warnings = pattern.warnings
    if bounded and not (inside := frame.holds(start.cells)).all():
        start = start.only(inside)
        warnings += (_out_of_bounds(pattern, start.cells, board),)

    generations = next(n for n in (arguments.generations, pattern.steps, _USUAL_GENERATIONS) if n is not None)
    is_in_place = bool(name and arguments.output and would_replace(arguments.output, Path(name)))
    if name and is_in_place:
        _check_in_place(arguments, Path(name), pattern.population - start.population, pattern)
    elif arguments.output and not arguments.force:
        refuse_other_kind(arguments.output, "a pattern", holds_a_pattern)
    if arguments.output:
        check_rule_fits(rule, arguments.output)
        warnings += tuple(loss_warnings(rule, bounded, arguments.output))
        if bounded:
            check_board_fits(bounded, arguments.output)
    return RunPlan(
        start=replace(start, steps=generations or pattern.steps or _USUAL_GENERATIONS),
        soup=soup,
        board=bounded,
        first_frame=frame,
        rule=rule,
        generations=generations,
        memory=arguments.memory,
        keep_going=arguments.keep_going,
        max_update=arguments.max_update,
        step=arguments.step,
        ghost=arguments.ghost,
        output=arguments.output,
        is_in_place=is_in_place,
        warnings=warnings,
    )


def _check_output(path: Path) -> None:
    try:
        writer_for(path)
    except PatternError as error:
        raise UsageError(f"--output: {error}") from None
    check_writable(path)


def _check_in_place(arguments: Namespace, source: Path, lost: int, pattern: Pattern) -> None:
    """Refuse to write over the source if that would lose anything, or run it further than was asked.

    A file may be converted onto itself, or advanced on request, but never trimmed or run by default.
    """
    if left_out := lost_by_rewriting(arguments.output):
        raise UsageError(f"--output would replace {arguments.output} and lose {left_out}; give another name")
    if lost:
        remedy = f"a board with room for the {counted(lost, 'cell')} outside it"
    elif arguments.generations is None and pattern.steps is None:
        remedy = "--generations (0 only converts)"
    else:
        return
    try:
        refuse_to_overwrite({"--output": arguments.output}, [("PATTERN", source)])
    except UsageError as refusal:
        raise UsageError(f"{refusal}, or {remedy}") from None


def _write_result(plan: RunPlan, run: Result, path: Path) -> None:
    with console.working(f"Writing {path.name}"):
        warnings = write_pattern(plan.result(run), path, must_read_back=plan.is_in_place)
    for warning in warnings:
        if warning not in plan.warnings:  # Those were given before the run.
            console.warn(warning)


def _usual_edges(pattern: Pattern, has_dimensions: bool) -> str:
    if pattern.board:
        return "wrap" if pattern.board.wrap else "dead"
    has_own_place = pattern.origin is not Origin.ANYWHERE
    return "dead" if has_dimensions or has_own_place else "none"


def _pattern_name(arguments: Namespace) -> str | None:
    """Return the pattern's name or file, if any. A word after a list of counts is that, and is taken off the list."""
    names = [name for name in (arguments.pattern, arguments.seed) if name is not None]
    for counts in (arguments.survival, arguments.birth):
        if counts and not re.fullmatch(r"-?[0-9][-0-9.,]*", counts[-1]):
            names.append(counts.pop())
    if len(names) > 1:
        raise UsageError(f"give one pattern, not {' and '.join(names)}")
    return names[0] if names else None


def _soup(share: float, seed: int | None, dimensions: tuple[int, int]) -> Mask:
    """Return a random board with about `share` of its cells alive."""
    rng, alive = np.random.default_rng(seed), np.empty(dimensions[::-1], bool)
    with console.working("Scattering cells"):
        for top in range(0, len(alive), _ROWS_AT_A_TIME):
            rows = alive[top : top + _ROWS_AT_A_TIME]
            rows[:] = rng.random(rows.shape, np.float32) < share
    return alive


def _expanded(pattern: Pattern) -> Pattern:
    try:
        return expanded(pattern)
    except PatternError as error:
        raise PatternError(f"{pattern.name}: {error} on a board or under this rule") from None


def _out_of_bounds(pattern: Pattern, kept: Cells, board: Board) -> str:
    """Return the warning about cells that lie outside the board."""
    lost = pattern.population - len(kept)
    problem = f"{counted(lost, 'cell')} {'lies' if lost == 1 else 'lie'} outside the board and will be left out"
    size = pattern.size_to_fit()
    if not size or max(size) > MAX_SIDE:
        return f"{problem}; only --unbounded would fit"
    rows, columns = max(size[1], board.height), max(size[0], board.width)
    return f"{problem}; {rows} rows and {columns} columns would fit (--dimensions {rows} {columns})"


def _rule(arguments: Namespace, rule: Rule, board: Board | None) -> Rule:
    """Return `rule` as changed by --neighbour, --survival and --birth. Raises UsageError."""
    parts = [name for name in ("neighbour", "survival", "birth") if getattr(arguments, name) is not None]
    if arguments.rule and parts:
        raise UsageError(f"--rule already says what --{parts[0]} does; give one of them")
    if parts and rule.table is not None:
        raise UsageError(f"--{parts[0]} cannot change a part of {rule}, which does more than count; use --rule")
    bare = _neighbourhood(arguments.neighbour) if arguments.neighbour else rule
    if board and (arguments.neighbour or bare.order > 1) and 2 * bare.order >= min(board.width, board.height):
        flag = "--neighbour" if arguments.neighbour else f"rule {rule}"
        side = min(board.width, board.height)
        raise UsageError(
            f"{flag}: the order must be less than half the board's shorter side ({side}), not {bare.order}"
        )
    counts = {}
    for name in ("survival", "birth"):
        words = getattr(arguments, name)
        words = map(str, getattr(rule, name)) if words is None else words
        try:
            counts[name] = frozenset(count for word in words for count in parse_counts(word, bare.size))
        except RuleError as error:
            raise UsageError(f"--{name}: {error}") from None
    if board is None and 0 in counts["birth"]:
        raise UsageError("a rule with B0 would fill the unbounded plane; give it a board with --dimensions")
    return replace(bare, birth=counts["birth"], survival=counts["survival"], states=rule.states)


def _neighbourhood(words: list[str]) -> Rule:
    readers = {
        "type": values.one_of(("moore", "vonNeumann")),
        "order": values.whole(1, MAX_ORDER),
        "centre": values.one_of(("true", "false")),
    }
    read = {}
    for (part, reader), word in zip(readers.items(), words, strict=True):
        try:
            read[part] = str(reader(word))
        except ArgumentTypeError as error:
            raise UsageError(f"--neighbour: the {part} {error}") from None
    return Rule(
        neighbourhood="moore" if read["type"] == "moore" else "vonNeumann",
        order=int(read["order"]),
        centre=read["centre"] == "true",
    )
