"""Which published method suits one model's score. The first table of docs/intervals.md follows `for_one`."""

import math

import numpy as np

from mlcourse.intervals import unseen
from mlcourse.intervals.formulas import Method, check_classes, critical, newcombe, norm, student, wilson
from mlcourse.intervals.resampling import bootstrap_t, percentile, uniform
from mlcourse.intervals.score import Score


def for_one(score: Score, alpha: float) -> Method:
    """The default for one model's score."""
    info, (low, high) = score.info, score.info.bounds
    if score.marks and score.marks is not score:  # a mean in disguise, as RMSE is the root of one
        method = for_one(score.marks, alpha)
        return method.mapped(info.scale[1]) if info.scale else method
    if score.is_proportion and score.sample.plain:
        return Method("wilson", lambda alpha: wilson(score.estimate, len(score.sample), critical(alpha)))
    if info.form == "ranks" and math.isfinite(high - low):
        return for_ranking(score, alpha)
    if not score.smooth:  # such as a median, whose error the jackknife cannot measure
        return percentile(score.draws, score, expanded=True)
    if math.isfinite(high - low):
        method = jackknife_wilson(score)
    elif info.form == "counts":
        method = student("jackknife-t", score.estimate, score.error, score.df)
    elif not score.error:
        raise uniform(score.estimate)
    elif info.scale and info.form == "other":  # such as R², on the scale of log(1 - R²)
        there, back = info.scale
        error = norm(there(score.estimate) - there(score.estimate - score.pulls))
        method = student("jackknife-t", there(score.estimate), error, score.df).mapped(back)
    else:
        method = bootstrap_t(score)
    return unseen.widen(method, score, alpha).within(low, high)


def jackknife_wilson(score: Score) -> Method:
    """Wilson's interval at the number of rows that would give a proportion the same standard error."""
    df = score.df  # which refuses rows that are worth under two units, even if they show no error
    p, (low, high) = share_of(score), score.info.bounds
    if score.error and 0 < p < 1:
        size = p * (1 - p) * ((high - low) / score.error) ** 2
    else:  # no error to go by
        size = score.n_rows / unseen.clump(score)
    if score.is_proportion:
        size = min(size, len(score.sample))
    df = df if score.error else math.inf
    name = "delong-wilson" if score.is_delong else "jackknife-wilson"
    return from_shares(Method(name, lambda alpha: wilson(p, size, critical(alpha, df))), score)


def for_ranking(score: Score, alpha: float) -> Method:
    """The measured standard error, unless so few rows are misranked that a formula for it gives more."""
    check_classes(np.bincount(score.truth))
    measured, p, clump = jackknife_wilson(score), share_of(score), unseen.clump(score)
    sizes = np.maximum(np.bincount(score.truth) / clump, 1)
    if len(sizes) > 2:  # a mean over classes is as steady as one class of this size
        sizes = np.full(2, len(sizes) ** 2 / np.sum(1 / sizes))
    if sizes.min() * min(p, 1 - p) >= 5:
        return measured if score.smooth else percentile(score.draws, score, expanded=True)
    ours = unseen.OURS if clump > 1 else ""
    if score.info.formula == "auc":
        formula = Method("newcombe" + ours, lambda alpha: newcombe(p, sizes[0], sizes[1], critical(alpha)))
    else:
        formula = Method("wilson" + ours, lambda alpha: wilson(p, sizes.min(), critical(alpha)))
    formula = from_shares(formula, score)
    return measured if score.error and np.ptp(measured.ends(alpha)) > np.ptp(formula.ends(alpha)) else formula


def share_of(score: Score) -> float:
    """How far the estimate lies from its least value towards its greatest."""
    low, high = score.info.bounds
    return min(max((score.estimate - low) / ((high - low) or 1), 0), 1)


def from_shares(method: Method, score: Score) -> Method:
    """An interval for `share_of(score)` as one for the score."""
    low, high = score.info.bounds
    return method.mapped(lambda share: low + (high - low) * share)
