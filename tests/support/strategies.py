"""Random rules and soups for the property tests."""

import numpy as np
from hypothesis import strategies as st

from galaxies.life.rules import LIFE, Rule


@st.composite
def any_rule(draw, orders=(1, 1, 1, 2, 3, 5, 10)):
    shape = draw(st.sampled_from(["moore", "vonNeumann"])), draw(st.sampled_from(orders)), draw(st.booleans())
    size = Rule(frozenset(), frozenset(), *shape).size
    rng = np.random.default_rng(draw(seeds))
    birth, survival = (frozenset(np.flatnonzero(rng.random(size + 1) < rng.random()).tolist()) for _ in "bs")
    return Rule(birth, survival, *shape)


seeds = st.integers(0, 2**32)
rules = st.one_of(st.just(LIFE), any_rule())


def soup(seed, width, height, density=0.35):
    return np.random.default_rng(seed).random((height, width)) < density
