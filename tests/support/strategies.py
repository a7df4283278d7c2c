"""Random rules and soups for the property tests."""

from dataclasses import replace

import numpy as np
from hypothesis import strategies as st

from galaxies import Pattern
from galaxies.geometry.arrays import cells_of
from galaxies.life.rules.notation import parse_rule
from galaxies.life.rules.rule import LIFE, Rule


@st.composite
def any_rule(draw, orders=(1, 1, 1, 2, 3, 5, 10)):
    shape = draw(st.sampled_from(["moore", "vonNeumann"])), draw(st.sampled_from(orders)), draw(st.booleans())
    size = Rule(frozenset(), frozenset(), *shape).size
    rng = np.random.default_rng(draw(seeds))
    birth, survival = (frozenset(np.flatnonzero(rng.random(size + 1) < rng.random()).tolist()) for _ in "bs")
    return Rule(birth, survival, *shape)


seeds = st.integers(0, 2**32)
rules = st.one_of(st.just(LIFE), any_rule())


# The letters that each count of neighbours has in Hensel's notation.
LETTERS = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""]


def isotropic_spelling(rng):
    def some(counts):
        chosen = ((count, "".join(c for c in LETTERS[count] if rng.random() < 0.5)) for count in counts)
        return "".join(f"{count}{'-' * (bool(letters) and rng.random() < 0.3)}{letters}" for count, letters in chosen)

    return f"B{some(sorted(rng.choice(range(1, 9), 3, False)))}/S{some(sorted(rng.choice(9, 4, False)))}"


def rule_of_family(family, seed):
    rng = np.random.default_rng(seed)
    table = sum(1 << int(number) for number in np.flatnonzero(rng.random(512) < rng.uniform(0.1, 0.6))) & ~1
    birth, survival = (frozenset(np.flatnonzero(rng.random(9) < 0.4).tolist()) for _ in "bs")
    states = int(rng.choice([3, 3, 4, 5, 6, 9, 25, 26, 100, 256]))
    return {
        "totalistic": lambda: Rule(birth - {0}, survival),
        "isotropic": lambda: parse_rule(isotropic_spelling(rng)),
        "map": lambda: Rule.of_table(table),
        "generations": lambda: Rule(birth - {0} | {3}, survival, states=states),
        "isotropic generations": lambda: replace(parse_rule(isotropic_spelling(rng)), states=states),
        "map generations": lambda: Rule.of_table(table, states),
        "wide generations": lambda: Rule(frozenset(range(5, 9)), frozenset(range(4, 11)), order=2, states=states),
    }[family]()


TWO_STATES = ("totalistic", "isotropic", "map")
FAMILIES = (*TWO_STATES, "generations", "isotropic generations", "map generations", "wide generations")


def rules_of(*families):
    return st.builds(rule_of_family, st.sampled_from(families), seeds)


def soup_of_states(seed, width, height, rule, density=0.35):
    rng = np.random.default_rng(seed)
    dying = rng.integers(1, rule.states, (height, width)) * (rng.random((height, width)) < 0.1)
    return np.where(soup(seed + 1, width, height, density), 1, dying).astype(np.uint8)


def pattern_of(states, rule, **facts):
    return Pattern(cells=cells_of(states), rule=rule, states=states[states > 0] if rule.states > 2 else None, **facts)


def soup(seed, width, height, density=0.35):
    return np.random.default_rng(seed).random((height, width)) < density
