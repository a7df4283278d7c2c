"""Finding, evolving, describing and writing patterns. None of it needs pygame."""

import os
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

from galaxies.errors import ArgumentError, KeywordError, PatternError, RuleError
from galaxies.geometry.arrays import NO_CELLS
from galaxies.life.analysis.kinds import classify, facts_of
from galaxies.life.analysis.runs import Experiment, HashLifeRun, hashlife_pays
from galaxies.life.pattern import Origin, Pattern, PatternLike, as_pattern
from galaxies.life.plane.hashlife import can_use_hashlife
from galaxies.life.plane.quadtree import Tree
from galaxies.life.plane.tiles import MAX_TILES, TILE, ExplosionWatch, World, world_for
from galaxies.life.rules.notation import parse_rule
from galaxies.life.rules.rule import LIFE, Rule
from galaxies.life.universe import Universe, require_int
from galaxies.patterns import writing
from galaxies.patterns.catalogue import named
from galaxies.patterns.formats.source import MAX_CELLS, MAX_COORDINATE, expanded
from galaxies.patterns.replacing import holds_a_pattern
from galaxies.system.overwriting import refuse_other_kind

_MEMORY = 16  # Generations that are compared, so that a cycle need not be run again and again.


def named_pattern(name: str) -> Pattern:
    """Return a pattern that `galaxies patterns` lists. Raises PatternError, with the nearest name."""
    if not isinstance(name, str):
        raise KeywordError(f"expected a name, not {type(name).__name__}")
    pattern = named(name)
    return replace(pattern, cells=pattern.cells.copy())  # The catalogue's own must not be changed.


def write_pattern(pattern: PatternLike | Universe, path: str | os.PathLike[str], force: bool = False) -> None:
    """Write a pattern in the format that the extension names, such as .rle, .mc or .cells.

    Whatever the format loses is a warning. A universe is written with its board and rule. Only with `force` is a file
    that is not a pattern replaced. Raises GalaxiesError, and then leaves any older file as it was.
    """
    if not isinstance(path, str | os.PathLike):
        raise KeywordError(f"expected a path, not {type(path).__name__}")
    if "\0" in os.fspath(path):
        raise ArgumentError("a path cannot hold a null character")
    if not force:
        refuse_other_kind(Path(path), "a pattern", holds_a_pattern, force="force=True")
    for loss in writing.write_pattern(_as_pattern(pattern), path):
        warnings.warn(loss, stacklevel=2)


def evolve(pattern: PatternLike | Universe, generations: int, rule: str | Rule | None = None) -> Pattern:
    """Return a pattern as it is after `generations` on the open plane, under its own rule unless one is given.

    HashLife is used where it pays. A result that is too large or too far out for an RLE file has a `population` and a
    `box`, and can be evolved, pictured and written as .mc, but its `cells` are not listed. Raises PatternError or
    RuleError.
    """
    if not isinstance(rule, str | Rule | None):
        raise KeywordError(f"expected a rule, not {type(rule).__name__}")
    if (generations := require_int("generations", generations)) < 0:
        raise PatternError("a pattern cannot evolve backwards")
    pattern = _as_pattern(pattern)
    rule = parse_rule(rule) if isinstance(rule, str) else rule or pattern.rule or LIFE
    if 0 in rule.birth:
        raise RuleError("a rule with B0 would fill the open plane; step a Universe")
    start = replace(pattern.under(rule), rule=rule, board=None, origin=Origin.ANYWHERE, steps=None)
    if can_use_hashlife(rule) and (start.tree or hashlife_pays(start.population, generations)):
        runner = HashLifeRun(rule, start.tree or Tree.of(start.cells), on_progress=lambda _: None)
        world = runner.result(generations, _MEMORY, keep_going=True).world
    else:
        world = _stepped(expanded(start), rule, generations)
    if not isinstance(world, Tree):
        return replace(start, cells=world.cells(), states=world.states(), tree=None)
    box = world.box()
    if world.population > MAX_CELLS or max(-box.left, -box.top, box.right, box.bottom) > MAX_COORDINATE:
        return replace(start, cells=NO_CELLS, tree=world)
    return expanded(replace(start, tree=world))


def info(pattern: PatternLike | Universe) -> dict[str, Any]:
    """Return what `galaxies info --json` prints: a pattern's size, and its kind, which is found by running it."""
    return facts_of(found := _as_pattern(pattern), classify(found))


def _stepped(start: Pattern, rule: Rule, generations: int) -> World:
    run = Experiment(world_for(None, rule, start.cells, start.states), generations, _MEMORY, keep_going=True)
    watch = ExplosionWatch(generations, MAX_TILES * TILE**2)
    while not run.finished:
        run.step()
        if watch.is_due(run.generation):
            watch.check(run.generation, run.world.area)
        run.skip_repeats()
    return run.world


def _as_pattern(subject: PatternLike | Universe) -> Pattern:
    return subject.copy_layers().pattern() if isinstance(subject, Universe) else as_pattern(subject, keeps_tree=True)
