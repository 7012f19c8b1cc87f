"""Intervals that lean on a model's predictions, and hold however poor the model is."""

import math

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.checks import as_numbers, as_share
from mlcourse.intervals.calls import Resampled
from mlcourse.intervals.formulas import TooLittleData, critical


def conformal_quantile(scores: ArrayLike, *, level: float) -> float:
    """A bound that a new row's score stays within with a chance of at least `level`.

    It is the ceil((n + 1) level)-th smallest of the n `scores`, or infinity if there are too few for that.
    The scores say how badly a model did on rows that it was not trained on.

    >>> conformal_quantile(range(1, 10), level=0.8), conformal_quantile(range(1, 10), level=0.95)
    (8.0, inf)
    """
    (scores,) = as_numbers(scores=scores)
    level = as_share(level, "level") * (1 - 1e-12)  # 100 × 0.55 is a hair over 55
    rank = math.ceil((len(scores) + 1) * level)
    return float(np.partition(scores, rank - 1)[rank - 1]) if rank <= len(scores) else math.inf


def prediction_powered_interval(
    human: ArrayLike, judge: ArrayLike, judge_only: ArrayLike, *, level: float = 0.95
) -> Resampled:
    """Interval for the mean mark that humans would give, helped by a judge that may be biased (PPI++).

    `human` and `judge` mark the same random rows, and `judge_only` further rows drawn in the same way.
    The judge gets the weight that makes the interval narrowest, which is 0 for a useless one.
    The interval rests on the normal law, so it wants dozens of human marks of each kind.

    >>> prediction_powered_interval([1, 1, 0, 0] * 25, [1, 1, 1, 0] * 25, [1, 1, 1, 0] * 500)
    0.5 (95% interval 0.419 to 0.581)
    """
    (y, f), (others,) = as_numbers(human=human, judge=judge), as_numbers(judge_only=judge_only)
    if y.min() == y.max():
        raise TooLittleData(
            f"human is {y[0]:g} on every row, which cannot show how it varies. Mark more rows."
        )
    n, more, spread = len(y), len(others), np.concatenate((f, others)).var(ddof=1)
    covariance = (y - y.mean()) @ (f - f.mean()) / n
    weight = min(max(covariance / ((1 + n / more) * spread), 0), 1) if spread else 0
    residuals = y - weight * f
    estimate = float(weight * others.mean() + residuals.mean())
    error = math.sqrt(residuals.var() / n + weight**2 * others.var() / more)
    margin = critical(1 - as_share(level, "level")) * error
    return Resampled(estimate, estimate - margin, estimate + margin, level, "ppi++")
