"""`python -m benchmarks [PART ...]` prints the table of targets. Run it on an otherwise idle machine."""

import argparse
import sys

from benchmarks.comparing import beside
from benchmarks.parts import PARTS, rows_of

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
parser.add_argument("--against", metavar="COMMIT", help="measure that commit too, taking turns row by row")
arguments = parser.parse_args()
if unknown := set(arguments.parts) - set(PARTS):
    parser.error(f"there is no part {min(unknown)}; the parts are {', '.join(PARTS)}")
parts, all_met = arguments.parts or list(PARTS), True

if arguments.against:
    print(f"| Work | Measured | At {arguments.against} | Change in cost |\n|---|---|---|---|")
    for ours, theirs in beside(arguments.against, parts):
        change = ours.cost / theirs.cost - 1
        print(f"| {ours.work} | {ours.measured} | {theirs.measured} | {change:+.0%} |", flush=True)
else:
    print("| Work | Measured | Target | Met |\n|---|---|---|---|")
    for row in rows_of(parts):
        print(f"| {row.work} | {row.measured} | {row.target} | {'yes' if row.is_met else '**no**'} |", flush=True)
        all_met &= row.is_met
sys.exit(not all_met)
