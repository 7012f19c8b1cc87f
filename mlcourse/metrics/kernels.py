"""Faster ways to do plain things. Each docstring gives the plain way, and a test holds the two equal."""

import sys
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

BLOCK = 32_000  # rows: few enough to stay in the processor's cache
TWO_THREADS = 2**18  # rows: fewer are sorted before a second thread has paid for itself


def sum_in_blocks(formula: Callable[..., Any], *columns: np.ndarray) -> float:
    """`formula(*columns).sum()`. Writing a long result out to memory takes longer than computing it."""
    total = 0.0
    for start in range(0, len(columns[0]), BLOCK):
        values = formula(*[column[start : start + BLOCK] for column in columns])
        total += np.count_nonzero(values) if values.dtype == bool else np.einsum("i->", values)
    return float(total)


def is_zero_one(labels: np.ndarray) -> bool:
    """`set(labels) <= {0, 1}`."""
    return labels.dtype.kind == "b" or (labels.dtype.kind in "iu" and 0 <= np.bitwise_or.reduce(labels) <= 1)


def two_by_two(truth: np.ndarray, guess: np.ndarray) -> np.ndarray:
    """`np.bincount(2 * truth + guess, minlength=4)` for vectors of zeros and ones."""
    tp, actual, predicted = np.count_nonzero(truth & guess), np.count_nonzero(truth), np.count_nonzero(guess)
    return np.array([len(truth) - actual - predicted + tp, predicted - tp, actual - tp, tp])


def tally_each(cells: np.ndarray, amounts: np.ndarray, size: int) -> np.ndarray:
    """`np.bincount(cells, row, size)` for each row of `amounts`. For a few cells, a product is quicker."""
    if size <= min(16, len(amounts)):
        return amounts @ np.eye(size).take(cells, axis=0)
    return np.array([np.bincount(cells, row, size) for row in amounts])


def sort_by_score(positive: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`positive[order], scores[order]` for `order = scores.argsort()`, with the first as integers."""
    # Sorting values is three times as quick as sorting row numbers, so each value carries its label along.
    # A float's bits, read as an integer, sort by size; shifting out the sign frees a bit for the label.
    keys, below = scores.view(np.uint64) << 1 | positive, scores < 0
    if n_below := np.count_nonzero(below):
        keys = np.concatenate((sort(keys.compress(below))[::-1], sort(keys.compress(~below))))
    else:
        keys = sort(keys)
    scores = (keys >> 1).view(np.float64)
    scores[:n_below] *= -1
    keys &= 1
    return keys.view(np.int64), scores


def sort(keys: np.ndarray) -> np.ndarray:
    """`np.sort(keys)`, in place. NumPy lets another thread run while it sorts; a browser has no threads."""
    if len(keys) < TWO_THREADS or sys.platform == "emscripten":
        keys.sort()
        return keys
    from concurrent.futures import ThreadPoolExecutor

    low = keys < np.sort(keys[:: len(keys) // 1000])[500]
    half = np.count_nonzero(low)
    keys[:half], keys[half:] = keys.compress(low), keys.compress(~low)
    with ThreadPoolExecutor(1) as other:
        other.submit(keys[:half].sort)
        keys[half:].sort()
    return keys


def ahead(blocks: Iterator[np.ndarray]) -> Iterator[np.ndarray]:
    """`blocks`. A second thread makes the next one while the caller works on the last."""
    if sys.platform == "emscripten":
        yield from blocks
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as other:
        coming = other.submit(next, blocks, None)
        while (block := coming.result()) is not None:
            coming = other.submit(next, blocks, None)
            yield block


def order_within(values: np.ndarray, owner: np.ndarray) -> np.ndarray:
    """`np.lexsort((-values.ravel(), owner))`, but for the order of ties. A table has a row for each owner."""
    if values.ndim == 2:
        return ((-values).argsort() + np.arange(0, values.size, values.shape[1])[:, None]).ravel()
    order = (-values).argsort()
    return order[owner.astype(np.min_scalar_type(owner.max()))[order].argsort(kind="stable")]  # a radix sort
