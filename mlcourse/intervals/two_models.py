"""Which published method suits a difference. The second table of docs/intervals.md follows `for_two`."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from mlcourse.intervals import unseen
from mlcourse.intervals.formulas import Ends, Method, critical, fay_lumbard, norm, student
from mlcourse.intervals.one_model import for_one
from mlcourse.intervals.resampling import percentile, uniform
from mlcourse.intervals.score import Score


def for_two(a: Score, b: Score, alpha: float) -> Method:
    """The default for the difference between two models' scores on one sample."""
    if a.marks and b.marks and a.marks is not a and not a.info.scale and on_same_rows(a, b):
        a, b = a.marks, b.marks
    if a.is_proportion and b.is_proportion and a.sample.plain:
        return mcnemar(a.prediction, b.prediction)
    if not (a.smooth and b.smooth):
        return percentile(a.draws - b.draws, a, expanded=True)
    if is_fixed(b) and not is_fixed(a):
        return for_one(a, alpha).mapped(lambda end: end - b.estimate)
    if is_fixed(a) and not is_fixed(b):
        method = for_one(b, alpha).mapped(lambda end: a.estimate - end)
        return replace(method, ends=lambda alpha: method.ends(alpha)[::-1])
    gap, df = a.estimate - b.estimate, math.inf if a.is_delong else min(a.df, b.df)
    if a.info.scale and a.info.form == "mean" and gap:
        return fieller(a, b, df)
    # The other three are one method: the gap, give or take t times the error of the paired pulls.
    name = "delong" if a.is_delong else "paired-t" if a.marks is a and a.sample.plain else "jackknife-t"
    error = norm(a.pulls - b.pulls)
    if (wider := math.hypot(error, unseen.error_of_difference(a, b))) > 1.01 * error:
        name, error = name + unseen.OURS, wider
    if gap and error < 1e-14 * abs(gap):
        raise uniform(gap)
    span = max(s.info.bounds[1] for s in (a, b)) - min(s.info.bounds[0] for s in (a, b))
    return student(name, gap, error, df).within(-span, span)


def on_same_rows(a: Any, b: Any) -> bool:
    """True for two recalls, which are shares of the same rows, but seldom for two precisions."""
    return np.array_equal(np.isnan(a.values), np.isnan(b.values))


def is_fixed(score: Score) -> bool:
    """Whether the score is known exactly, as is the AUC or balanced accuracy of a constant answer."""
    if score.info.form not in ("counts", "ranks") or score.error:
        return False
    said = np.asarray(score.prediction)
    return bool((said == said[0]).all())


def mcnemar(a: np.ndarray, b: np.ndarray) -> Method:
    """For marks of 0 and 1: McNemar's exact p-value, and the interval that agrees with it."""
    from scipy.special import bdtr

    only_a, only_b = int(np.sum(a > b)), int(np.sum(a < b))
    pvalue = min(2 * float(bdtr(min(only_a, only_b), only_a + only_b, 0.5)), 1.0)
    return Method("fay-lumbard", lambda alpha: fay_lumbard(only_a, only_b, len(a), alpha), pvalue)


def fieller(a: Any, b: Any, df: float) -> Method:
    """For a difference in RMSE, which is that in MSE over the sum of the two. So the verdict is MSE's."""
    gap, shrink, squared = a.estimate - b.estimate, math.sqrt(1 - 1 / len(a.pulls)), a.info.scale[0]
    # Each model's RMSE on all the units, and then on all but one.
    x, y = (np.append(each.estimate, each.estimate - each.pulls / shrink) for each in (a, b))
    top = squared(x) - squared(y)
    bottom = top / np.where(x == y, np.nan, x - y)
    u, v = (np.nan_to_num(each[0] - each[1:]) * shrink / bottom[0] for each in (top, bottom))  # their pulls
    if norm(u) < 1e-14 * abs(gap):
        raise uniform(gap)
    test = student("fieller", gap, norm(u), df)

    def ends(alpha: float) -> Ends:  # the d for which top - d × bottom is within t of its errors from 0
        t2 = critical(alpha, df) ** 2
        if t2 * v @ v > 0.5:  # the sum is so uncertain that this would be nearly every d
            return test.ends(alpha)
        return tuple(np.sort(np.roots([1 - t2 * v @ v, 2 * (t2 * u @ v - gap), gap**2 - t2 * u @ u]).real))

    return replace(test, ends=ends)
