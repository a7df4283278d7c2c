"""Turning the flags of `galaxies run` into a plan: its pattern, board, rule and output."""

import re
from argparse import ArgumentTypeError, Namespace
from dataclasses import replace
from pathlib import Path

import numpy as np

from galaxies.cli.loading import load_pattern
from galaxies.errors import PatternError, RuleError, UsageError
from galaxies.geometry.arrays import NO_CELLS, Cells, Mask, cells_of
from galaxies.geometry.boxes import MAX_SIDE, Board, Box
from galaxies.life.pattern import Origin, Pattern
from galaxies.life.plane.hashlife import can_use_hashlife
from galaxies.life.rules.notation import parse_counts
from galaxies.life.rules.rule import LIFE, MAX_ORDER, Rule
from galaxies.patterns.formats.source import expanded
from galaxies.patterns.replacing import holds_a_pattern, lost_by_rewriting
from galaxies.patterns.writing import check_board_fits, check_rule_fits, loss_warnings, writer_for
from galaxies.settings import values
from galaxies.settings.table import Settings
from galaxies.system.files import check_writable
from galaxies.system.overwriting import refuse_other_kind, refuse_to_overwrite, would_replace
from galaxies.text import counted
from galaxies.views import console
from galaxies.views.terminal.run_plan import RunPlan

_USUAL_DIMENSIONS = (16, 16)
USUAL_GENERATIONS = 50
_ROWS_AT_A_TIME = 256


def run_plan_from(arguments: Namespace, settings: Settings) -> RunPlan:
    """Load the pattern, settle its board and rule, and check the output. Raises GalaxiesError."""
    name = _pattern_name(arguments)
    if arguments.output:
        _check_format(arguments.output)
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

    generations = next(n for n in (arguments.generations, pattern.steps, USUAL_GENERATIONS) if n is not None)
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
        check_writable(arguments.output)
    return RunPlan(
        start=replace(start, steps=generations or pattern.steps or USUAL_GENERATIONS),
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


def _check_format(path: Path) -> None:
    try:
        writer_for(path)
    except PatternError as error:
        raise UsageError(f"--output: {error}") from None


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


def _usual_edges(pattern: Pattern, has_dimensions: bool) -> str:
    if pattern.board:
        return pattern.board.edges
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
