"""The same cells under another rule."""

from dataclasses import replace

from galaxies.life.expanse import expanse_of
from galaxies.life.hashlife import can_leap
from galaxies.life.open_universe import universe_from
from galaxies.life.rules import Rule
from galaxies.life.tree_packing import packed, unpacked
from galaxies.life.universe import Universe
from galaxies.show.opening import listed


def under_rule(universe: Universe, rule: Rule) -> Universe:
    """With their ages and purple. Dying cells stay only if the states do. Raises PatternError or RuleError."""
    layers, keeps_embers = universe.copy_layers(), rule.states == universe.rule.states
    beyond = layers.beyond
    if beyond:
        pattern = beyond.whole.pattern()
        if pattern.states is not None and not keeps_embers:
            pattern = replace(pattern.only(pattern.states == 1), states=None)
        if pattern.tree:  # Its squares remember their futures under the old rule.
            pattern = replace(pattern, tree=unpacked(*packed(pattern.tree))) if can_leap(rule) else listed(pattern)
        beyond = replace(beyond, whole=expanse_of(pattern, rule))
    return universe_from(replace(layers, rule=rule, ember_digits=layers.ember_digits * keeps_embers, beyond=beyond))
