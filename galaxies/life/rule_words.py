"""A rule in words."""

from functools import cache

from galaxies.life.notation import parse_rule
from galaxies.life.rule_names import RULE_NAMES
from galaxies.life.rules import Rule, ranges
from galaxies.text import counted


@cache
def title_of(rule: Rule) -> str:
    """Its notation, after its name if it has one."""
    for name, spelling in RULE_NAMES.items():
        if parse_rule(spelling).without_centre() == rule.without_centre():
            return f"{name}, {rule}"
    return str(rule)


def sentence_for(rule: Rule) -> str:
    rule = rule.without_centre()
    birth, survival = "No cell is ever born", "every live cell dies"
    if rule.birth:
        birth = f"An empty cell with {_either(rule.birth)} of its {rule.size} neighbours alive is born"
    if rule.survival:
        survival = f"a live cell with {_either(rule.survival)} lives on, and any other dies"
    sentences = [f"{birth}; {survival}."]
    if rule.table is not None:
        sentences.append("The neighbours must also lie in the right places.")
    if rule.states > 2:
        sentences.append(f"Where a cell has died, none is born for {counted(rule.states - 2, 'generation')}.")
    return " ".join(sentences)


def _either(counts: frozenset[int]) -> str:
    parts = []
    for low, high in ranges(counts):
        parts += [f"{low} to {high}"] if high > low + 1 else [str(count) for count in range(low, high + 1)]
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])} or {parts[-1]}"
