"""How much each row counts. Every metric reaches its rows through `mean` and `tally`.

`mlcourse.intervals` passes other kinds of `Weights` as `sample_weight`, whose sums have a leading axis.
That is how thousands of resamples go through a metric's own formula in one call.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlcourse.checks import as_weights, undefined
from mlcourse.metrics.kernels import sum_in_blocks, tally_each


@dataclass
class Weights:
    """A weight for each row, or None if each counts once."""

    values: Any = None
    resolution = math.inf  # the number of distinct scores that a ranking may keep apart

    @property
    def equal(self) -> bool:
        return type(self) is Weights and self.values is None

    def mean(self, formula: Callable[..., Any], *columns: np.ndarray) -> Any:
        """The weighted mean over rows of `formula(*columns)`."""
        if self.values is None:
            return sum_in_blocks(formula, *columns) / len(columns[0])
        return plain(self.values @ formula(*columns) / self.values.sum(-1))

    def tally(self, cells: np.ndarray, size: int, amounts: Any = None) -> np.ndarray:
        """The weight in each of `size` cells, or the weighted sum of `amounts`, given each row's cell."""
        if self.values is not None:
            amounts = self.values if amounts is None else self.values * amounts
        if np.ndim(amounts) == 2:
            return tally_each(cells, amounts, size)
        return np.bincount(cells, amounts, size)

    def take(self, rows: np.ndarray) -> "Weights":
        """The weights of the given rows alone."""
        return self if self.values is None else type(self)(self.values[..., rows])


EQUAL = Weights()


def weigh(y_true: Any, sample_weight: Any) -> Weights:
    """`sample_weight`, checked against the rows of `y_true`."""
    if sample_weight is None or isinstance(sample_weight, Weights):
        return sample_weight or EQUAL
    weights = as_weights(y_true, sample_weight)
    return Weights(np.ldexp(weights, -math.frexp(weights.max())[1]))  # near 1, by an exact division


@dataclass
class Rows:
    """Checked rows: the truth `y`, the predictions `p` and their `weights`."""

    y: np.ndarray
    p: np.ndarray
    weights: Weights

    def mean(self, formula: Callable[[np.ndarray, np.ndarray], Any]) -> Any:
        """The mean over rows of `formula(y, p)`."""
        return self.weights.mean(formula, self.y, self.p)

    def variance(self, formula: Callable[[np.ndarray, np.ndarray], Any]) -> Any:
        """The variance over rows of `formula(y, p)`."""
        mean, square = self.mean(formula), self.mean(lambda y, p: formula(y, p) ** 2)
        if np.all(mean**2 < 0.99 * square):
            return square - mean**2
        # Round-off would show. Measured from a row's own value, a constant has no variance at all.
        row = self.weights.values.argmax() if np.ndim(self.weights.values) == 1 else len(self.y) // 2
        start = formula(self.y[row], self.p[row])
        shift = self.mean(lambda y, p: formula(y, p) - start)
        return self.mean(lambda y, p: (formula(y, p) - start) ** 2) - shift**2


def ratio(top: Any, bottom: Any, what: str, because: str, fill: float = math.nan) -> Any:
    """`top / bottom`. Where `bottom` is 0 it is `fill`, and a NaN comes with a warning."""
    if bottom.all() if getattr(bottom, "ndim", 0) else bottom:
        return plain(top / bottom)
    fill = undefined(what, because=because) if math.isnan(fill) else fill
    return plain(np.where(bottom == 0, fill, top / np.where(bottom == 0, 1, bottom)))


def plain(value: Any) -> Any:
    return value if getattr(value, "ndim", 0) else float(value)
