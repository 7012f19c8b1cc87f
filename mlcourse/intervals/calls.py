"""Intervals for any metric, for marks, and for the difference between two models."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.checks import as_choice, as_numbers, as_share, check_aligned
from mlcourse.intervals.formulas import Interval, Method, TooLittleData, critical, newcombe
from mlcourse.intervals.measuring import as_score
from mlcourse.intervals.one_model import for_one
from mlcourse.intervals.resampling import percentile
from mlcourse.intervals.sample import as_sample
from mlcourse.intervals.score import Score, as_marks
from mlcourse.intervals.two_models import for_two
from mlcourse.language import t
from mlcourse.metrics import roc_auc_score


@dataclass(frozen=True, repr=False)
class Resampled(Interval):
    """An interval, the `method` that made it, and how many resamples were left out for having no value."""

    method: str
    n_undefined: int = 0


@dataclass(frozen=True, repr=False)
class Difference(Resampled):
    """An interval for a - b. It excludes 0 just when the two-sided `pvalue` is at most 1 - level."""

    pvalue: float = 1.0

    def __repr__(self) -> str:
        return super().__repr__() + t(", ", "，") + f"p = {self.pvalue:.3g}"


def bootstrap_interval(
    metric: Callable[..., Any],
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    method: str = "auto",
    groups: ArrayLike | None = None,
    times: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    n_resamples: int = 2000,
    level: float = 0.95,
    random_state: Any = 0,
    **metric_options: Any,
) -> Resampled:
    """Interval for `metric(y_true, y_pred, **metric_options)`. The result's `.method` names its method.

    `method` is "auto" for the published method that suits the metric, which may be a formula and draw no
    resample, or "percentile" or "bca" for those bootstraps as SciPy has them. Rows that share a value of
    `groups` count as one unit, and rows with `times` are cut into twelve stretches; fewer than five units are
    refused. `sample_weight` is the number of population rows that each row stands for.

    >>> from mlcourse.metrics import accuracy_score
    >>> bootstrap_interval(accuracy_score, [1] * 50, [1] * 50)
    1 (95% interval 0.9287 to 1)
    """
    check_aligned(y_true=y_true, y_pred=y_pred)
    design = {"groups": groups, "times": times, "n_resamples": n_resamples, "random_state": random_state}
    (score,) = scores_of(metric, metric_options, y_true, y_pred, sample_weight=sample_weight, **design)
    return interval_of(score, level=level, method=method)


def bootstrap_difference(
    metric: Callable[..., Any],
    y_true: ArrayLike,
    pred_a: ArrayLike,
    pred_b: ArrayLike,
    *,
    method: str = "auto",
    groups: ArrayLike | None = None,
    times: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    n_resamples: int = 2000,
    level: float = 0.95,
    random_state: Any = 0,
    **metric_options: Any,
) -> Difference:
    """Interval and p-value for the `metric` of `pred_a` minus that of `pred_b`, on the same rows.

    The options are those of `bootstrap_interval`. On independent rows the p-value is McNemar's for accuracy
    and DeLong's for AUC. Identical predictions have an estimate of 0, p = 1 and the method "identical".

    >>> from mlcourse.metrics import accuracy_score
    >>> gain = bootstrap_difference(accuracy_score, [1, 0] * 20, [1, 0] * 20, [1] * 40)
    >>> gain.estimate, gain.low > 0, gain.pvalue < 0.05
    (0.5, True, True)
    """
    check_aligned(y_true=y_true, pred_a=pred_a, pred_b=pred_b)
    design = {"groups": groups, "times": times, "n_resamples": n_resamples, "random_state": random_state}
    a, b = scores_of(metric, metric_options, y_true, pred_a, pred_b, sample_weight=sample_weight, **design)
    return difference_of(a, b, level=level, method=method)


def mean_interval(
    marks: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    times: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    level: float = 0.95,
    random_state: Any = 0,
) -> Resampled:
    """Interval for the mean of `marks`. Marks of 0 and 1 are a proportion.

    Several samples of one question are one group. The options are those of `bootstrap_interval`.

    >>> mean_interval([1] * 48 + [0] * 2)
    0.96 (95% interval 0.8654 to 0.989)
    """
    sample = as_sample(marks, groups, times, sample_weight, random_state=random_state, name="marks")
    return interval_of(as_marks(as_numbers(marks=marks)[0], sample), level=level)


def mean_difference(
    a: ArrayLike,
    b: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    times: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    level: float = 0.95,
) -> Difference:
    """Interval and p-value for the mean of the marks `a` minus that of `b`, which are on the same questions.

    On independent questions this is McNemar's test for marks of 0 and 1, and the paired t test for others.

    >>> mean_difference([9, 7, 8, 6, 9, 8], [7, 7, 5, 5, 8, 6])
    1.5 (95% interval 0.3993 to 2.601), p = 0.0172
    """
    sample = as_sample(a, groups, times, sample_weight, name="a")
    first, second = (as_marks(marks, sample) for marks in as_numbers(a=a, b=b))
    return difference_of(first, second, level=level)


def auc_interval(
    y_true: ArrayLike, y_score: ArrayLike, *, method: str = "auto", level: float = 0.95, pos_label: Any = None
) -> Resampled:
    """Interval for the ROC AUC of `y_score` on independent rows. `pos_label` names the positive class.

    `method` is "auto" (as `bootstrap_interval`), "newcombe" (a score interval, from the class sizes alone),
    "wald" (AUC ± z of DeLong's errors, as R's pROC prints it) or "logit" (the same on the logit scale).

    >>> auc_interval([0, 0, 0, 1, 0, 1, 1, 1], [1, 2, 3, 4, 5, 6, 7, 8], method="wald")
    0.9375 (95% interval 0.7643 to 1)
    """
    check_aligned(y_true=y_true, y_score=y_score)
    (score,) = scores_of(roc_auc_score, {"pos_label": pos_label}, y_true, y_score)
    auc, z = score.estimate, critical(1 - as_share(level, "level"))
    if as_choice(method, "method", "auto", "newcombe", "wald", "logit") == "auto":
        return interval_of(score, level=level)
    if method == "newcombe":
        low, high = newcombe(auc, *np.bincount(score.truth), z)  # type: ignore[call-arg]
    elif not score.error:
        raise TooLittleData(
            f"y_score orders every pair alike, so DeLong's variance is 0. Leave out method={method!r}."
        )
    elif method == "wald":
        low, high = max(auc - z * score.error, 0.0), min(auc + z * score.error, 1.0)
    else:
        odds, factor = auc / (1 - auc), math.exp(z * score.error / (auc * (1 - auc)))
        low, high = odds / (odds + factor), odds / (odds + 1 / factor)
    return Resampled(auc, low, high, level, method)


def scores_of(
    metric: Any,
    options: dict[str, Any],
    y_true: Any,
    *predictions: Any,
    sample_weight: Any = None,
    **design: Any,
) -> list[Score]:
    """A score for each of the `predictions`, all on the sample that `design` describes."""
    if isinstance(metric, partial) and not metric.args and "sample_weight" in metric.keywords:
        metric, options = metric.func, metric.keywords | options
        sample_weight = options.pop("sample_weight")  # so that the weights follow their rows
    sample = as_sample(y_true, sample_weight=sample_weight, **design)
    return [as_score(metric, options, sample, prediction) for prediction in predictions]


def interval_of(score: Score, *, level: float, method: str = "auto") -> Resampled:
    """`bootstrap_interval` for a score that is measured already."""
    chosen = choose([score], level, method)
    return Resampled(score.estimate, *ends_at(chosen, level), level, chosen.name, chosen.n_undefined)


def difference_of(a: Score, b: Score, *, level: float, method: str = "auto") -> Difference:
    """`bootstrap_difference` for scores that are measured already, so that many pairs can share them."""
    gap = a.estimate - b.estimate
    if np.array_equal(a.prediction, b.prediction):
        low = high = 0.0
        with suppress(TooLittleData):  # labels may yet differ on other rows; equal losses give no hint
            low, high = ends_at(choose([a, b], level, method), level)
        return Difference(0.0, low, high, level, "identical")
    chosen = choose([a, b], level, method)
    pvalue = least_alpha(chosen) if chosen.pvalue is None else chosen.pvalue
    return Difference(gap, *ends_at(chosen, level), level, chosen.name, chosen.n_undefined, pvalue)


def choose(scores: list[Score], level: float, method: str) -> Method:
    alpha, first = 1 - as_share(level, "level"), scores[0]
    as_choice(method, "method", "auto", "percentile", "bca")
    if first.info.form == "queries":
        scores = [score.marks or score for score in scores]
    if not (method == "auto" and first.sample.plain and first.marks and first.marks.is_proportion):
        scores[0].sample.check_size()
    if method == "auto":
        return for_one(scores[0], alpha) if len(scores) == 1 else for_two(scores[0], scores[1], alpha)

    def contrast(name: str) -> Any:  # the first score's, less any second one's
        return sum(sign * getattr(score, name) for sign, score in zip((1, -1), scores))

    bca = (contrast("estimate"), contrast("pulls")) if method == "bca" else None
    return percentile(contrast("draws"), scores[0], bca=bca)


def ends_at(method: Method, level: float) -> tuple[float, float]:
    low, high = map(float, method.ends(1 - level))
    if math.isinf(high - low):
        raise ValueError(f"n_resamples is too small for level={level}. Pass at least {2 / (1 - level):.0f}.")
    return low, high


def least_alpha(method: Method) -> float:
    """The p-value: the least alpha at which the interval leaves out 0, found by halving."""
    fails, holds = -36.0, 0.0
    for _ in range(30):
        low, high = method.ends(math.exp(middle := (fails + holds) / 2))
        fails, holds = (fails, middle) if low > 0 or high < 0 else (middle, holds)
    return math.exp(holds)
