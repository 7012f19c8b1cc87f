"""Metrics of how scores order the rows.

`y_true` holds two classes, of which `pos_label` is the positive one, and a higher `y_score` means more likely
positive. A threshold calls a row positive when its score is at least that high, so tied rows move together.
"""

from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.checks import as_choice, undefined
from mlcourse.metrics.classes import as_columns, is_table
from mlcourse.metrics.counts import count_scores, rank
from mlcourse.metrics.info import UNIT, metric
from mlcourse.metrics.weights import plain, ratio, weigh

Curve = tuple[np.ndarray, np.ndarray, np.ndarray]
TINY = 1e-100  # to divide by in place of 0, as a resample can leave a score with no rows


def roc_curve(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Any = None, sample_weight: ArrayLike | None = None
) -> Curve:
    """False positive rates, true positive rates and their thresholds, from infinity down through `y_score`.

    >>> roc_curve([0, 1, 1], [0.4, 0.2, 0.9])
    (array([0., 0., 1., 1.]), array([0. , 0.5, 0.5, 1. ]), array([inf, 0.9, 0.4, 0.2]))
    """
    fp, tp, thresholds = _sweep(y_true, y_score, sample_weight, pos_label)
    fpr = ratio(fp, fp[-1], "The false positive rate", "y_true has no negative row")
    tpr = ratio(tp, tp[-1], "The true positive rate", "y_true has no positive row")
    return fpr, tpr, thresholds


@metric(needs="scores", form="ranks", greater_is_better=True, bounds=UNIT, formula="auc")
def roc_auc_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Any = None,
    multi_class: str | None = None,
    average: str = "macro",
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """Area under the ROC curve: the share of positive-negative pairs in order.

    `y_true` says which rows are positive, and `y_score` orders them. A tie counts as half.

    For more classes `y_score` is a table as for `log_loss`, and `multi_class` is "ovr" (each class against
    the rest) or "ovo" (each against each other). `average` is "macro", or "weighted" by the classes' sizes.

    >>> roc_auc_score([0, 0, 1, 1], [0.1, 0.5, 0.5, 0.9])
    0.875
    """
    if is_table(y_score):
        return _mean_auc(y_true, y_score, multi_class, average, labels, sample_weight)
    _, positives, negatives = count_scores(y_true, y_score, sample_weight, pos_label)
    return pairs_in_order(positives, negatives)


def pairs_in_order(positives: np.ndarray, negatives: np.ndarray) -> float:
    """AUC, from how many positive and negative rows have each score, lowest first."""
    at_least_level = np.vecdot(positives, negatives.cumsum(-1))
    ties = np.vecdot(positives, negatives)
    pairs = positives.sum(-1) * negatives.sum(-1)
    return ratio(at_least_level - ties / 2, pairs, "AUC", "y_true lacks a class")


def _mean_auc(
    y_true: Any, y_score: Any, multi_class: Any, average: str, labels: Any, sample_weight: Any
) -> float:
    """The mean over classes of the AUC of a class's own column."""
    (y, table), weights = as_columns(y_true, labels, y_score=y_score), weigh(y_true, sample_weight)
    k, sizes = table.shape[1], weights.tally(y, table.shape[1])
    if k > 2 or multi_class is not None:
        as_choice(multi_class, "multi_class", "ovr", "ovo")
    macro = as_choice(average, "average", "macro", "weighted") == "macro"
    columns, total, shares = table.T.copy(), 0.0, 0.0
    members = [np.flatnonzero(y == i) for i in range(k)] if multi_class == "ovo" else []
    for i, *rival in permutations(range(k), 2 if members else 1):
        rows: Any = np.concatenate([members[j] for j in (i, *rival)]) if rival else slice(None)
        share = 1 if macro else sizes[..., [i, *rival]].sum(-1)
        total += share * pairs_in_order(*rank(y[rows] == i, columns[i][rows], weights.take(rows))[1:])
        shares += share
    return plain(total / shares)


def precision_recall_curve(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Any = None, sample_weight: ArrayLike | None = None
) -> Curve:
    """Precisions, recalls and their thresholds, which are the distinct values of `y_score`, ascending.

    A last point with precision 1 and recall 0 has no threshold: by convention it joins the curve to the axis.

    >>> precision_recall_curve([0, 1], [0.2, 0.9])
    (array([0.5, 1. , 1. ]), array([1., 1., 0.]), array([0.2, 0.9]))
    """
    fp, tp, thresholds = _sweep(y_true, y_score, sample_weight, pos_label)
    precision = np.concatenate(([1.0], tp[1:] / (tp + fp)[1:]))
    recall = ratio(tp, tp[-1], "Recall", "y_true has no positive row")
    return precision[::-1], recall[::-1], thresholds[:0:-1]


@metric(needs="scores", form="ranks", greater_is_better=True, bounds=UNIT)
def average_precision_score(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Any = None, sample_weight: ArrayLike | None = None
) -> float:
    """Mean, over the positive rows of `y_true`, of the precision with that row's `y_score` as the threshold.

    >>> average_precision_score([1, 0, 0, 1], [0.1, 0.3, 0.5, 0.9])
    0.75
    """
    _, positives, negatives = count_scores(y_true, y_score, sample_weight, pos_label)
    tp, called = _at_or_above(positives), _at_or_above(positives + negatives)
    precision = tp / np.maximum(called, TINY)  # with each distinct score as the threshold
    total = np.vecdot(positives, precision)
    return ratio(total, tp[..., 0], "Average precision", "y_true has no positive row")


@metric(needs="scores", form="ranks", greater_is_better=True, bounds=UNIT, formula="quantile")
def break_even_point(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Any = None, sample_weight: ArrayLike | None = None
) -> float:
    """Precision, and equally recall, of calling as many top rows of `y_score` positive as `y_true` has.

    Rows that tie across the cut share the places left, which is the mean over all ways to break the tie.

    >>> break_even_point([1, 1, 0, 0], [0.9, 0.5, 0.5, 0.1])
    0.75
    """
    _, positives, negatives = count_scores(y_true, y_score, sample_weight, pos_label)
    rows, places = positives + negatives, positives.sum(-1)
    left = places[..., None] - (_at_or_above(rows) - rows)  # places that the higher scores have not taken
    called = np.clip(left / np.maximum(rows, TINY), 0, 1)  # the share of each score's rows called positive
    return ratio(np.vecdot(positives, called), places, "The break-even point", "y_true has no positive row")


def cost_curve(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Any = None, sample_weight: ArrayLike | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Corners of the cost curve: probability costs and normalized expected costs.

    Each ROC point of `y_score` for `y_true` is a line from (0, FPR) to (1, FNR), and the curve is the lower
    envelope of those lines.

    >>> cost_curve([0, 1, 0, 1], [0.1, 0.3, 0.5, 0.9])
    (array([0. , 0.5, 1. ]), array([0.  , 0.25, 0.  ]))
    """
    fp, tp, _ = _sweep(y_true, y_score, sample_weight, pos_label)
    fp, tp = _convex_hull(fp, tp)  # no other ROC point's line is ever lowest
    if fp[-1] == 0 or tp[-1] == 0:
        nan = undefined("The cost curve", because="y_true has one class")
        return np.array([0.0, 1.0]), np.full(2, nan)
    fpr, tpr = fp / fp[-1], tp / tp[-1]
    x = np.diff(fpr) / (np.diff(fpr) + np.diff(tpr))  # where neighbouring lines cross
    cost = (1 - tpr[1:]) * x + fpr[1:] * (1 - x)
    inside = (x > 0) & (x < 1)
    return np.r_[0, x[inside], 1], np.r_[0, cost[inside], 0]


def _at_or_above(counts: np.ndarray) -> np.ndarray:
    return counts[..., ::-1].cumsum(-1)[..., ::-1]


def _sweep(y_true: ArrayLike, y_score: ArrayLike, sample_weight: Any, pos_label: Any) -> Curve:
    """False positives, true positives and thresholds, as the threshold falls from infinity."""
    scores, positives, negatives = count_scores(y_true, y_score, sample_weight, pos_label)
    if sample_weight is not None:  # a row of weight 0 sets no threshold
        kept = positives + negatives > 0
        scores, positives, negatives = scores[kept], positives[kept], negatives[kept]
    fp, tp = np.zeros((2, len(scores) + 1), positives.dtype)
    negatives[::-1].cumsum(out=fp[1:])
    positives[::-1].cumsum(out=tp[1:])
    return fp, tp, np.concatenate(([np.inf], scores[::-1]))


def _convex_hull(x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Drop the points at which a rising path does not turn right, until none is left."""
    while not (turns := np.diff(y[:-1]) * np.diff(x[1:]) > np.diff(x[:-1]) * np.diff(y[1:])).all():
        keep = np.concatenate(([True], turns, [True]))
        x, y = x.compress(keep), y.compress(keep)
    return x, y
