"""Each kernel against the plain way that its docstring gives."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from pytest import approx

from mlcourse.metrics import kernels

rng = np.random.default_rng(0)
each_size = pytest.mark.parametrize("n", [1, 100, kernels.BLOCK + 1, 3 * kernels.TWO_THREADS])


@each_size
def test_sum_in_blocks(n):
    a, b = rng.normal(size=(2, n))
    for formula in np.multiply, np.less:
        assert kernels.sum_in_blocks(formula, a, b) == approx(formula(a, b).sum())


@pytest.mark.parametrize("labels", [[0], [1, 0], [True], [0, 2], [-1, 1], [3, 1], ["0"]])
def test_is_zero_one(labels):
    assert kernels.is_zero_one(np.array(labels)) == (set(labels) <= {0, 1})


def test_two_by_two():
    truth, guess = rng.integers(2, size=(2, 99))
    assert_array_equal(kernels.two_by_two(truth, guess), np.bincount(2 * truth + guess))


@pytest.mark.parametrize("size", [4, 40])
def test_tally_each(size):
    cells, amounts = rng.integers(size - 1, size=99), rng.random((20, 99))
    plain = [np.bincount(cells, row, size) for row in amounts]
    assert kernels.tally_each(cells, amounts, size) == approx(np.array(plain))


@each_size
def test_sort_by_score(n):
    positive, scores = rng.random(n) < 0.3, rng.normal(size=n)
    assert_array_equal(
        kernels.sort_by_score(positive, scores), np.array([positive, scores])[:, scores.argsort()]
    )


@each_size
def test_sort(n):
    keys = rng.integers(3, size=n)
    assert_array_equal(kernels.sort(keys.copy()), np.sort(keys))


def test_order_within():
    values, owner = rng.normal(size=(300, 4)), np.arange(300).repeat(4)
    assert_array_equal(kernels.order_within(values, owner), np.lexsort((-values.ravel(), owner)))
    owner = rng.permutation(owner)
    assert_array_equal(kernels.order_within(values.ravel(), owner), np.lexsort((-values.ravel(), owner)))


@pytest.mark.parametrize("count", [0, 1, 5])
def test_blocks_made_ahead_come_in_order(count):
    blocks = np.arange(3 * count).reshape(count, 3)
    assert [block.tolist() for block in kernels.ahead(iter(blocks))] == blocks.tolist()
