"""Score a model's predictions fold by fold, and turn the folds into one estimate."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from inspect import Parameter, signature
from threading import RLock
from typing import Any

import numpy as np

from mlcourse.checks import positive_label, trusted_spelling, undefined
from mlcourse.evaluation.fitting import Data, Job
from mlcourse.language import t
from mlcourse.metrics import describe
from mlcourse.metrics.info import Metric
from mlcourse.splitters.base import Rows

FILTERS = RLock()  # the warning filters are shared, so two threads must not swap them at once


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """The `estimate` to report, the splits' own `scores`, and the mean sizes `n_train` and `n_test`.

    If `pooled`, the estimate is computed from the folds' predictions together, not from their scores.
    Where such a metric meets a fold of one row, which has no score of its own, `scores` holds each repeat's.
    """

    metric: str
    estimate: float
    scores: np.ndarray
    n_train: float
    n_test: float
    pooled: bool

    @property
    def mean(self) -> float:
        """The mean of `scores`. It is NaN if any is undefined."""
        return float(self.scores.mean())

    def __repr__(self) -> str:
        n, spread = len(self.scores), f"{self.scores.min():.4g} ~ {self.scores.max():.4g}"
        if self.pooled:
            how = t(" (predictions of all folds pooled)", "（合并各折的预测后计算）")
        elif n == 1:
            how = t(" (one split)", "（一次划分）")
        else:
            how = t(f" (mean of {n} splits, {spread.replace('~', 'to')})", f"（{n} 次划分的均值，{spread}）")
        return f"{self.metric} = {self.estimate:.4g}{how}"


class Scorer:
    """A metric with its options, ready to score predictions for any rows of `data`."""

    def __init__(self, metric: Metric, data: Data, options: dict[str, Any]) -> None:
        self.metric, self.info = metric, describe(metric)
        self.truth, self.weights, self.column = data.y, data.weights, None
        if self.info.form == "queries":
            raise ValueError(
                f"metric is {self.info.name}, which ranks the rows of each query. Get the scores from "
                "cross_val_predict(..., groups=queries), and call the metric on them."
            )
        self.options, arguments = {**self.info.options, **options}, signature(metric)
        if self.info.needs != "numbers":
            self._name_classes(data.classes, arguments.parameters)
        try:
            arguments.bind(data.y, data.y, **self._options_for(np.arange(0)))
        except TypeError as error:  # better now than after the first fit
            raise ValueError(
                f"metric is {self.info.name}, and its options do not suit it: {error}. "
                "Keywords that are not ours go to the metric, so pass just those that it takes."
            ) from error

    def _name_classes(self, classes: Any, accepted: Mapping[str, Parameter]) -> None:
        """A test fold may lack a class, so tell the metric which there are, and which is positive."""
        if self.info.needs == "labels":  # scikit-learn's F1 would guess that of 1 and 2, 1 is positive
            average = self.options.get("average", getattr(accepted.get("average"), "default", None))
            if "pos_label" in accepted and average == "binary":
                self.options["pos_label"] = positive_label(classes, self.options.get("pos_label"))
            return
        if len(classes) < 2:
            raise ValueError(f"y has only the class {classes.item(0)!r}. {self.info.name} needs two or more.")
        binary_only = "pos_label" in accepted and "labels" not in accepted
        table_only = self.info.stacks and "pos_label" not in accepted  # one of ours with no positive class
        if binary_only or (len(classes) == 2 and not table_only):
            positive = positive_label(classes, self.options.pop("pos_label", None))  # refuses more than two
            self.column = classes.tolist().index(positive)
            if "pos_label" in accepted:
                self.options["pos_label"] = positive
            else:
                self.truth, classes = (self.truth == positive).astype(int), [0, 1]
        if "labels" in accepted:
            self.options["labels"] = classes  # the order of the model's columns, whatever order was asked for

    def _options_for(self, rows: Rows) -> dict[str, Any]:
        return self.options if self.weights is None else self.options | {"sample_weight": self.weights[rows]}

    def weight(self, rows: Rows) -> float:
        """The mean weight of `rows`."""
        return 1.0 if self.weights is None else float(self.weights[rows].mean())

    def __call__(self, rows: Rows, output: np.ndarray) -> float:
        if (column := self.column) is not None:  # a decision function speaks for the second class
            output = output[:, column] if output.ndim == 2 else output if column == 1 else -output
        if not self.weight(rows):
            return undefined("A fold's score", because="all its rows have weight 0")
        with trusted_spelling():
            value = self.metric(self.truth.take(rows), output, **self._options_for(rows))
        if value is None or np.ndim(value):
            gave = "None" if value is None else f"{np.size(value)} numbers"
            raise ValueError(f"metric gave {gave} for one fold. It must return one, such as an average.")
        return float(value)


class ScoreSheet:
    """One model's results, filled in fold by fold."""

    def __init__(self, scorer: Scorer) -> None:
        self.scorer, self.poolable, self.n_pooled = scorer, scorer.info.poolable, 0
        self.ranks = scorer.info.needs == "scores" and scorer.info.form != "mean" and not self.poolable
        self.folds: list[tuple[float, float, int, int]] = []  # score, weight, training rows, test rows
        self.pool: list[tuple[Rows, np.ndarray]] = []
        self.repeats: list[float] = []

    def add(self, job: Job, predictions: np.ndarray) -> None:
        """Score one fold, and keep its predictions if the metric needs them pooled."""
        if self.ranks and len(job.test) == 1:  # pooling would rank different models' scores together
            raise ValueError(
                f"cv tests on a single row, where {self.scorer.info.name} is undefined. Use larger folds."
            )
        score = self._pool(job.test, predictions) if self.poolable else self.scorer(job.test, predictions)
        weight = 1.0 if self.ranks else self.scorer.weight(job.test)
        self.folds.append((score, weight, len(job.train), len(job.test)))

    def _pool(self, rows: Rows, predictions: np.ndarray) -> float:
        """A repeat ends when every row has been tested once. Splits that overlap all go into one pool."""
        self.pool.append((rows, predictions))
        self.n_pooled += len(rows)
        n = len(self.scorer.truth)
        if self.n_pooled == n and np.bincount(np.concatenate([rows for rows, _ in self.pool])).max() == 1:
            self._end_repeat()
        with FILTERS, warnings.catch_warnings(action="ignore"):  # the estimate does not rest on this score
            return self.scorer(rows, predictions) if len(rows) > 1 else np.nan

    def _end_repeat(self) -> None:
        self.repeats.append(self.scorer(*map(np.concatenate, zip(*self.pool))))
        self.pool, self.n_pooled = [], 0

    def result(self) -> CrossValidation:
        """The mean over the repeats if the predictions were pooled, and else over the folds."""
        if self.pool:
            self._end_repeat()
        scores, weights, n_train, n_test = np.array(self.folds).T
        if self.poolable:
            estimate, scores = np.mean(self.repeats), scores if n_test.min() > 1 else np.array(self.repeats)
        else:  # without the weights of the folds, leave-one-out would ignore those of the rows
            estimate = np.where(weights > 0, scores * weights, 0).sum() / weights.sum()
        sizes, pooled = (float(n_train.mean()), float(n_test.mean())), self.poolable and len(self.folds) > 1
        return CrossValidation(self.scorer.info.name, float(estimate), scores.copy(), *sizes, pooled)
