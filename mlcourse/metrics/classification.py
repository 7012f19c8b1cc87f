"""Metrics of predicted labels. `y_true` holds the true labels and `y_pred` the predicted ones."""

import math
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.checks import as_choice, as_labels, as_predictions, as_weights
from mlcourse.metrics.classes import costs_among, places
from mlcourse.metrics.counts import count_classes, count_outcomes, count_pairs, encode_rows
from mlcourse.metrics.info import UNIT, metric
from mlcourse.metrics.weights import EQUAL, Rows, Weights, ratio, weigh

MAX_CLASSES = 10_000  # a confusion matrix of this many takes 800 MB
JACCARD = lambda f1: f1 / (2 - f1), lambda j: 2 * j / (1 + j)  # F1 to TP / (TP + FP + FN), and back


@metric(needs="labels", form="mean", greater_is_better=True, bounds=UNIT)
def accuracy_score(y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None) -> float:
    """Share of the rows whose label in `y_pred` equals that in `y_true`.

    >>> accuracy_score([1, 1, 0, 0], [1, 0, 0, 0])
    0.75
    """
    y, p = as_predictions(y_true=y_true, y_pred=y_pred)
    return weigh(y_true, sample_weight).mean(np.equal, y, p)


@metric(needs="labels", form="mean", greater_is_better=False, bounds=UNIT)
def error_rate(y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None) -> float:
    """Share of the rows whose label in `y_pred` differs from that in `y_true`.

    >>> error_rate([1, 1, 0, 0], [1, 0, 0, 0])
    0.25
    """
    y, p = as_predictions(y_true=y_true, y_pred=y_pred)
    return weigh(y_true, sample_weight).mean(np.not_equal, y, p)


def confusion_matrix(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
) -> np.ndarray:
    """Counts with a row for each class in `y_true` and a column for each in `y_pred`.

    `labels` lists every class, in the order wanted. Sorted order, the default, gives [[TN, FP], [FN, TP]].

    >>> confusion_matrix([1, 1, 0, 0], [1, 0, 0, 0]).tolist()
    [[2, 0], [1, 1]]
    """
    weights = EQUAL if sample_weight is None else Weights(as_weights(y_true, sample_weight))
    classes, rows = encode_rows(y_true, y_pred, weights)
    if labels is not None:
        at = places(classes, (listed := as_labels(labels=labels)[0]).tolist())
        classes, rows = listed, Rows(at[rows.y], at[rows.p], weights)
    return count_pairs(rows, table_size(classes))


@metric(needs="labels", form="counts", greater_is_better=True, bounds=UNIT, formula="proportion")
def precision_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    average: str | None = "binary",
    pos_label: Any = None,
    labels: ArrayLike | None = None,
    zero_division: float = math.nan,
    sample_weight: ArrayLike | None = None,
) -> Any:
    """Share of the rows called positive in `y_pred` that are positive in `y_true`.

    `average` is "binary" for the class `pos_label` alone, None for an array with one value a class (sorted),
    "macro" for the mean of that array, "weighted" for its mean by the classes' sizes, or "micro" to add up
    the classes' counts first. `labels`, if given, are the classes to average over.
    `zero_division`, if given, stands in for an undefined value.

    >>> precision_score([1, 1, 1, 0], [1, 0, 0, 1])
    0.5
    """
    c = count_outcomes(y_true, y_pred, sample_weight, average, pos_label, labels)
    return c.rate(c.tp, c.tp + c.fp, "Precision", "y_pred never predicts the class", zero_division)


@metric(needs="labels", form="counts", greater_is_better=True, bounds=UNIT, formula="proportion")
def recall_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    average: str | None = "binary",
    pos_label: Any = None,
    labels: ArrayLike | None = None,
    zero_division: float = math.nan,
    sample_weight: ArrayLike | None = None,
) -> Any:
    """Share of the positive rows of `y_true` that `y_pred` finds. The options are those of `precision_score`.

    >>> recall_score(["a", "a", "b", "c"], ["a", "b", "b", "b"], average=None).tolist()
    [0.5, 1.0, 0.0]
    """
    c = count_outcomes(y_true, y_pred, sample_weight, average, pos_label, labels)
    return c.rate(c.tp, c.tp + c.fn, "Recall", "y_true has no row of the class", zero_division)


@metric(needs="labels", form="counts", greater_is_better=True, bounds=UNIT, formula="proportion")
def specificity_score(
    y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: Any = None, sample_weight: ArrayLike | None = None
) -> float:
    """Share of the negative rows of `y_true`, those that are not `pos_label`, that `y_pred` calls negative.

    >>> specificity_score([1, 0, 0], [1, 1, 0])
    0.5
    """
    c = count_outcomes(y_true, y_pred, sample_weight, "binary", pos_label)
    return c.rate(c.tn, c.tn + c.fp, "Specificity", "y_true has no negative row")


@metric(
    needs="labels", form="counts", greater_is_better=True, bounds=UNIT, formula="proportion", scale=JACCARD
)
def f1_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    average: str | None = "binary",
    pos_label: Any = None,
    labels: ArrayLike | None = None,
    zero_division: float = math.nan,
    sample_weight: ArrayLike | None = None,
) -> Any:
    """Harmonic mean of precision and recall: 2 TP / (2 TP + FP + FN).

    The arguments are those of `precision_score`. "macro" is the mean of the classes' F1 scores.

    >>> f1_score([1, 1, 1, 0], [1, 0, 0, 1])
    0.4
    """
    c = count_outcomes(y_true, y_pred, sample_weight, average, pos_label, labels)
    top, bottom = 2 * c.tp, 2 * c.tp + c.fp + c.fn
    return c.rate(top, bottom, "F1", "no row is positive", zero_division)


@metric(needs="labels", form="counts", greater_is_better=True, bounds=UNIT)
def fbeta_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    beta: float,
    average: str | None = "binary",
    pos_label: Any = None,
    labels: ArrayLike | None = None,
    zero_division: float = math.nan,
    sample_weight: ArrayLike | None = None,
) -> Any:
    """Harmonic mean of precision and recall; recall matters `beta` times as much.

    The other arguments are those of `precision_score`.

    >>> fbeta_score([1, 1, 1, 0], [1, 0, 0, 1], beta=2)
    0.35714285714285715
    """
    c = count_outcomes(y_true, y_pred, sample_weight, average, pos_label, labels)
    b2 = as_beta(beta) ** 2
    top, bottom = (1 + b2) * c.tp, (1 + b2) * c.tp + c.fp + b2 * c.fn
    return c.rate(top, bottom, "The F score", "no row is positive", zero_division)


@metric(needs="labels", form="counts", greater_is_better=True, bounds=UNIT)
def balanced_accuracy_score(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """Mean over the classes in `y_true` of the share of their rows that `y_pred` gets right.

    >>> balanced_accuracy_score([1, 0, 0, 0], [0, 0, 0, 0])
    0.5
    """
    c = count_outcomes(y_true, y_pred, sample_weight, None, None)
    actual = c.tp + c.fn
    return c._replace(share=actual > 0).rate(c.tp, actual, "Balanced accuracy", "there are no rows")


@metric(needs="labels", form="counts", greater_is_better=True, bounds=(-1, 1))
def matthews_corrcoef(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """Correlation of `y_true` with `y_pred`, for any number of classes: 1 is perfect and 0 is guessing.

    >>> matthews_corrcoef([1, 1, 0, 0], [0, 0, 1, 1])
    -1.0
    """
    classes, rows = encode_rows(y_true, y_pred, sample_weight)
    right, actual, predicted = count_classes(rows, len(classes))
    covariance = actual.sum(-1) * right.sum(-1) - np.vecdot(actual, predicted)
    a, b = (np.vecdot(counts, counts.sum(-1, keepdims=True) - counts) for counts in (actual, predicted))
    return ratio(covariance, np.sqrt(a * b), "MCC", "y_true or y_pred has only one class")


@metric(needs="labels", form="counts", greater_is_better=True, bounds=(-1, 1))
def cohen_kappa_score(
    y1: ArrayLike,
    y2: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    weights: str | None = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """Agreement of the labels `y1` and `y2` beyond chance: 1 is perfect and 0 is what guessing gives.

    With `weights` "linear" or "quadratic", a disagreement counts by how far apart the two classes stand
    in `labels`, which by default are the classes present, sorted.

    >>> cohen_kappa_score([1, 1, 0, 0], [1, 0, 0, 0])
    0.5
    """
    power = {None: 0, "linear": 1, "quadratic": 2}[as_choice(weights, "weights", None, "linear", "quadratic")]
    classes, rows = encode_rows(y1, y2, sample_weight, names=("y1", "y2"))
    k = table_size(classes)
    at = np.arange(k) if labels is None else places(classes, as_labels(labels=labels)[0].tolist())
    disagreement = abs(at[:, None] - at) ** power - np.eye(k) * (power == 0)
    _, first, second = count_classes(rows, k)
    observed = rows.mean(lambda a, b: disagreement[a, b])
    by_chance = np.vecdot(first @ disagreement, second) / first.sum(-1) ** 2
    return 1 - ratio(observed, by_chance, "Kappa", "y1 and y2 hold one and the same class")


def cost_range(y_pred: Any, cost_matrix: ArrayLike, **options: Any) -> tuple[float, float]:
    costs = np.asarray(cost_matrix, float)
    return costs.min(), costs.max()


@metric(needs="labels", form="mean", greater_is_better=False, bounds=cost_range)
def cost_sensitive_error(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    cost_matrix: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """Mean cost of a row, where `cost_matrix[i][j]` is paid for class i in `y_true` and class j in `y_pred`.

    A data frame is read by its names. For any other table, `labels` lists the classes in its order, and is
    needed unless they are 0, 1, 2 and so on.

    >>> cost_sensitive_error([1, 1, 0, 0], [0, 1, 1, 0], [[0, 1], [5, 0]])
    1.5
    """
    classes, rows = encode_rows(y_true, y_pred, sample_weight)
    costs = costs_among(classes, cost_matrix, labels, "cost_matrix")
    return rows.mean(lambda y, p: costs.take(y * len(costs) + p))


def table_size(classes: np.ndarray) -> int:
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"There are {len(classes):,} classes or labels, and a confusion matrix takes at most "
            f"{MAX_CLASSES:,}. If they are quantities, use a regression metric."
        )
    return len(classes)


def as_beta(beta: Any) -> float:
    if not isinstance(beta, int | float | Real) or not 0 < float(beta) < 1e100:
        raise ValueError(
            f"beta is {beta!r}. Pass a positive number: above 1 favours recall, below 1 precision."
        )
    return float(beta)
