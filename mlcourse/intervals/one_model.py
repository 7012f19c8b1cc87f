"""Which published method suits a score, or a difference of two. docs/intervals.md gives the same in words."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from mlcourse.intervals.formulas import (
    Ends,
    Method,
    check_classes,
    critical,
    fay_lumbard,
    newcombe,
    wilson,
)
from mlcourse.intervals.resampling import bootstrap_t, percentile, uniform
from mlcourse.intervals.score import Score, norm

OURS = " + unseen rows (ours)"


def for_one(score: Score, alpha: float) -> Method:
    """The default for one model's score."""
    info, (low, high) = score.info, score.info.bounds
    if score.marks not in (None, score):
        method = for_one(score.marks, alpha)  # type: ignore[arg-type]
        return method.mapped(info.scale[1]) if info.scale else method
    if score.is_proportion and score.sample.plain:
        return Method("wilson", lambda alpha: wilson(score.estimate, len(score.sample), critical(alpha)))
    if info.form == "ranks" and math.isfinite(high - low):
        return for_ranking(score, alpha)
    if not score.smooth:
        return percentile(score.draws, score, expanded=True)
    if math.isfinite(high - low):
        method = jackknife_wilson(score)
    elif info.form == "counts":
        method = student("jackknife-t", score.estimate, score.error, score.df)
    elif not score.error:
        raise uniform(score.estimate)
    elif info.scale and info.form == "other":
        centre = info.scale[0](score.estimate)
        error = norm(centre - info.scale[0](score.estimate - score.pulls))
        return student("jackknife-t", centre, error, score.df).mapped(info.scale[1])
    else:
        method = bootstrap_t(score)
    return with_unseen_rows(method, score, alpha).mapped(lambda end: min(max(end, low), high))


def for_two(a: Score, b: Score, alpha: float) -> Method:
    """The default for the difference between two models' scores on one sample."""
    if a.marks and b.marks and a.marks is not a and not a.info.scale and on_same_rows(a, b):
        a, b = a.marks, b.marks
    proportions, gap = a.is_proportion and b.is_proportion, a.estimate - b.estimate
    if proportions and a.sample.plain:
        return mcnemar(
            int(np.sum(a.prediction > b.prediction)), int(np.sum(a.prediction < b.prediction)), len(a.sample)
        )
    if not (a.smooth and b.smooth):
        return percentile(a.draws - b.draws, a, expanded=True)
    if is_fixed(b) and not is_fixed(a):
        return for_one(a, alpha).mapped(lambda end: end - b.estimate)
    if is_fixed(a) and not is_fixed(b):
        method = for_one(b, alpha)
        return replace(
            method, ends=lambda alpha: method.mapped(lambda end: a.estimate - end).ends(alpha)[::-1]
        )
    error, df = norm(a.pulls - b.pulls), math.inf if a.is_delong else min(a.df, b.df)
    if a.info.scale and a.info.form == "mean" and gap:
        return fieller(a, b, df)
    name = "delong" if a.is_delong else "paired-t" if a.marks is a and a.sample.plain else "jackknife-t"
    if proportions or a.info.needs == "labels":
        # As Bonett and Price do for accuracy, allow for one more row that only A gets right, and one for B.
        span = a.info.bounds[1] - a.info.bounds[0]
        step = (
            max(np.ptp(s.steps[1], axis=1).max() for s in (a, b))
            if a.info.form == "counts"
            else span / a.n_rows
        )
        if math.isfinite(step) and (wider := math.hypot(error, step, step)) > 1.01 * error:
            name, error = name + OURS, wider
    if gap and error < 1e-14 * abs(gap):
        raise uniform(gap)
    span = max(s.info.bounds[1] for s in (a, b)) - min(s.info.bounds[0] for s in (a, b))
    return student(name, gap, error, df).mapped(lambda end: min(max(end, -span), span))


def on_same_rows(a: Any, b: Any) -> bool:
    """True for two recalls, which are shares of the same rows, but seldom for two precisions."""
    return np.array_equal(np.isnan(a.values), np.isnan(b.values))


def is_fixed(score: Score) -> bool:
    """Whether the score is known exactly, as is the AUC or balanced accuracy of a constant answer."""
    if score.info.form not in ("counts", "ranks") or score.error:
        return False
    said = np.asarray(score.prediction)
    return bool((said == said[0]).all())


def student(name: str, estimate: float, error: float, df: float) -> Method:
    from scipy.special import stdtr

    def ends(alpha: float) -> Ends:
        return estimate - critical(alpha, df) * error, estimate + critical(alpha, df) * error

    return Method(name, ends, 2 * float(stdtr(df, -abs(estimate) / error)) if error else 1.0)


def fieller(a: Any, b: Any, df: float) -> Method:
    """For a difference in RMSE, which is that in MSE over the sum of the two. So the verdict is MSE's."""
    shrink = math.sqrt(1 - 1 / len(a.pulls))
    x, y = (
        np.append(each.estimate, each.estimate - each.pulls / shrink) for each in (a, b)
    )  # all, then all but one
    top, gap = a.info.scale[0](x) - a.info.scale[0](y), a.estimate - b.estimate
    bottom = top / np.where(x == y, np.nan, x - y)
    u, v = (np.nan_to_num(each[0] - each[1:]) * shrink / bottom[0] for each in (top, bottom))
    if norm(u) < 1e-14 * abs(gap):
        raise uniform(gap)
    test = student("fieller", gap, norm(u), df)

    def ends(alpha: float) -> Ends:  # the d for which top - d × bottom is within t of its errors from 0
        t2 = critical(alpha, df) ** 2
        if t2 * v @ v > 0.5:  # the sum is so uncertain that this would be nearly every d
            return test.ends(alpha)
        return tuple(np.sort(np.roots([1 - t2 * v @ v, 2 * (t2 * u @ v - gap), gap**2 - t2 * u @ u]).real))

    return replace(test, ends=ends)


def mcnemar(only_a: int, only_b: int, n: int) -> Method:
    from scipy.special import bdtr

    pvalue = min(2 * float(bdtr(min(only_a, only_b), only_a + only_b, 0.5)), 1.0)
    return Method("fay-lumbard", lambda alpha: fay_lumbard(only_a, only_b, n, alpha), pvalue)


def jackknife_wilson(score: Score) -> Method:
    """Wilson's interval at the number of rows that would give a proportion the same standard error."""
    (low, high), df = score.info.bounds, score.df
    df = df if score.error else math.inf
    p, span = share_of(score), high - low
    size = (
        p * (1 - p) * (span / score.error) ** 2 if score.error and 0 < p < 1 else score.n_rows / score.clump
    )
    size = min(size, len(score.sample)) if score.is_proportion else size
    name = "delong-wilson" if score.is_delong else "jackknife-wilson"
    return Method(name, lambda alpha: wilson(p, size, critical(alpha, df))).mapped(
        lambda end: low + span * end
    )


def for_ranking(score: Score, alpha: float) -> Method:
    """The measured standard error, unless so few rows are misranked that a formula for it gives more."""
    check_classes(np.bincount(score.truth))
    measured, (low, high) = jackknife_wilson(score), score.info.bounds
    p, sizes = share_of(score), np.maximum(np.bincount(score.truth) / score.clump, 1)
    if len(sizes) > 2:  # a mean over classes is as steady as one class of this size
        sizes = np.full(2, len(sizes) ** 2 / np.sum(1 / sizes))
    if sizes.min() * min(p, 1 - p) >= 5:
        return measured if score.smooth else percentile(score.draws, score, expanded=True)
    ours = OURS * bool(score.clump > 1)
    if score.info.formula == "auc":
        formula = Method("newcombe" + ours, lambda alpha: newcombe(p, sizes[0], sizes[1], critical(alpha)))
    else:
        formula = Method("wilson" + ours, lambda alpha: wilson(p, sizes.min(), critical(alpha)))
    formula = formula.mapped(lambda end: low + (high - low) * end)
    return measured if score.error and np.ptp(measured.ends(alpha)) > np.ptp(formula.ends(alpha)) else formula


def share_of(score: Score) -> float:
    """How far the estimate lies from its least value towards its greatest."""
    low, high = score.info.bounds
    return min(max((score.estimate - low) / ((high - low) or 1), 0), 1)


def with_unseen_rows(method: Method, score: Score, alpha: float) -> Method:
    """Our correction, since no method sees a kind of mistake that the test set lacks.

    One that is due three times is missing from 5% of test sets, so a 95% interval must hold the score that
    three more rows of any one kind would give. Groups, and errors of quantities, have no worst kind. If one
    of them makes a quarter of the variance, the end on its side moves out as if it had come once more.
    """
    aims: Any = score.estimate
    size: Any = score.n_rows
    shift = 0.0
    if score.info.form == "counts":
        classes, steps = score.steps
        size = np.bincount(score.truth)[classes, None]
        aims = score.estimate + steps * (size + 1)
    elif score.extremes:
        aims = np.array(score.extremes)
    open_ended = score.sample.groups is not None or (method.name == "bootstrap-t" and not score.extremes)
    if open_ended and abs(score.pulls).max() > score.error / 2:
        shift = score.excess[abs(score.pulls).argmax()]

    def ends(alpha: float) -> Ends:
        rows, (low, high) = -math.log(alpha) * score.clump, method.ends(alpha)
        reached = score.estimate + (aims - score.estimate) * rows / (size + rows)
        return min(low + min(shift, 0), np.min(reached)), max(high + max(shift, 0), np.max(reached))

    return Method(method.name + OURS * (ends(alpha) != tuple(method.ends(alpha))), ends)
