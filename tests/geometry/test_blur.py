import numpy as np
import pytest

from galaxies.geometry.filters import blurred


def whole_matrix(count, new_count, spread, wrap):
    distance = np.abs(np.arange(count)[:, None] + 0.5 - (np.arange(new_count) + 0.5) * count / new_count)
    distance = np.minimum(distance, count - distance) if wrap else distance
    weights = np.exp(-0.5 * (distance / spread) ** 2) * (distance < 4 * spread)
    return weights / weights.sum(axis=0)


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize(
    ("shape", "new_shape", "spread"),
    [
        ((230, 171), (230, 171), 5),
        ((3, 230, 171), (39, 29), 2.4),
        ((2, 39, 29), (230, 171), 0.55),
        ((1, 400), (1, 1), 60),
    ],
)
def test_a_blur_in_blocks_is_the_blur_by_whole_matrices(shape, new_shape, spread, wrap):
    field = np.random.default_rng(0).random(shape, np.float32)
    down, across = (whole_matrix(*counts, spread, wrap) for counts in zip(shape[-2:], new_shape, strict=True))
    assert np.allclose(blurred(field, spread, wrap, new_shape), down.T @ field @ across, atol=1e-5)
