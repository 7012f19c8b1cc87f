"""Efron's bootstrap: draw rows, or whole groups, with replacement."""

import math
import warnings
from statistics import NormalDist

import numpy as np

from mlcourse.checks import UndefinedMetricWarning
from mlcourse.intervals.formulas import Ends, Method, TooLittleData, critical, fay_feuer, norm
from mlcourse.intervals.sample import redraws
from mlcourse.intervals.score import Score

MAX_UNITS = 1000  # the bootstrap-t pools more into this many batches; the standard error is not pooled


def bootstrap_t(score: Score) -> Method:
    """Learn from resamples by how many of its own standard errors a mean of skewed values can be off."""
    rng, estimate, error = np.random.default_rng(score.sample.seed), score.estimate, score.error
    e, s = score.excess / error, score.shares
    if len(e) > MAX_UNITS:
        batch = rng.permutation(len(e)) % MAX_UNITS
        e, s = np.bincount(batch, e), np.bincount(batch, s)
    terms = np.column_stack((e, s, e * e, e * s, s * s))
    resamples = redraws(rng, score.sample.n_resamples, len(e), 2**16)
    sums = np.concatenate([times @ terms for times in resamples]).T  # of each term, in each resample
    shift = sums[0] / sums[1]
    variance = sums[2] - 2 * shift * sums[3] + shift**2 * sums[4]  # of e - shift × s, multiplied out
    t = sums[0] / np.sqrt(np.maximum(variance, 1e-12)) * math.sqrt(1 - 1 / len(e))
    below, above = quantiles(t, 0.025, 0.975)
    if max(-below, above) < 10 * critical(0.05, score.df) or math.isinf(above):
        return Method(
            "bootstrap-t", lambda alpha: tuple(estimate - error * quantiles(t, 1 - alpha / 2, alpha / 2))
        )
    # A few units hold nearly all the loss. Resamples without them have no spread, and t explodes.
    side = 1 if -below > above else -1
    amounts = side * score.excess - score.shares * np.min(side * score.excess / score.shares)
    total = amounts.sum()
    gamma = Method("fay-feuer", lambda alpha: fay_feuer(total, error, amounts.max(), alpha)[::side])  # type: ignore[arg-type, return-value]
    return gamma.mapped(lambda end: estimate + side * (end - total))


def quantiles(draws: np.ndarray, *shares: float) -> np.ndarray:
    """Quantiles of `draws`, or infinities where there are too few draws to reach so far out."""
    if min(*shares, *(1 - share for share in shares)) * (len(draws) + 1) < 1 - 1e-9:
        return np.copysign(math.inf, np.subtract(shares, 0.5))
    return np.quantile(draws, shares)


def percentile(
    draws: np.ndarray, score: Score, expanded: bool = False, bca: tuple[float, np.ndarray] | None = None
) -> Method:
    """Quantiles of the `draws`: plain, Hesterberg's expanded ones, or BCa's from (estimate, pulls)."""
    n_undefined, draws = int(np.isnan(draws).sum()), draws[~np.isnan(draws)]
    if n_undefined:
        message = f"metric is undefined on {n_undefined} of {score.sample.n_resamples} resamples"
        if n_undefined > len(draws) / 3:
            raise TooLittleData(f"{message}, too many for an interval. Pass more rows of the rare class.")
        warnings.warn(f"{message}; the interval leaves them out.", UndefinedMetricWarning, 5)
    if math.isclose(*np.quantile(draws, [0.02, 0.98]), rel_tol=1e-12):
        raise uniform(np.median(draws))
    normal, bias, skew = NormalDist(), 0.0, 0.0
    if bca:
        below = (np.mean(draws < bca[0]) + np.mean(draws <= bca[0])) / 2
        pulls = bca[1] - bca[1].mean()
        bias = normal.inv_cdf(np.clip(below, 1e-9, 1 - 1e-9))
        skew = np.sum((pulls / (norm(pulls) or 1)) ** 3) / 6

    def ends(alpha: float) -> Ends:
        if np.isinf(plain := quantiles(draws, alpha / 2, 1 - alpha / 2)).any():
            return tuple(plain)
        z = critical(alpha, score.df) * math.sqrt(1 + 1 / score.df) if expanded else critical(alpha)
        shares = [normal.cdf(bias + w / max(1 - skew * w, 1e-9)) for w in (bias - z, bias + z)]
        return tuple(np.quantile(draws, shares))

    name = "bca" if bca else "expanded-percentile" if expanded else "percentile"
    return Method(name, ends, n_undefined=n_undefined)


def uniform(value: float) -> TooLittleData:
    return TooLittleData(
        f"The result is {value:g} on nearly every resample, so these rows cannot show how uncertain it is. "
        "Pass more rows or, if it is a proportion, use proportion_interval."
    )
