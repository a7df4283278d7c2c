"""`galaxies run`: a pattern in the terminal."""

import json
import sys
from pathlib import Path

from galaxies.cli.flags import Parser, add_pattern, add_setting
from galaxies.cli.run_flags import USUAL_GENERATIONS, run_plan_from
from galaxies.life.analysis.runs import Result
from galaxies.patterns.formats.source import MAX_CELLS
from galaxies.patterns.writing import write_pattern
from galaxies.settings import values
from galaxies.system.terminal import is_terminal
from galaxies.views import console
from galaxies.views.terminal.batch import run_batch
from galaxies.views.terminal.run_plan import RunPlan

_SHARED_SETTINGS = ("dimensions", "rule", "rng", "edges")  # Those that it shares with the show.
_LONGEST_WATCHED = 999_999  # Generations.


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
        "--generations", type=values.generations(), metavar="N", help=f"at most ({USUAL_GENERATIONS}); 0 only converts"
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


def _write_result(plan: RunPlan, run: Result, path: Path) -> None:
    with console.working(f"Writing {path.name}"):
        warnings = write_pattern(plan.result(run), path, must_read_back=plan.is_in_place)
    for warning in warnings:
        if warning not in plan.warnings:  # Those were given before the run.
            console.warn(warning)
