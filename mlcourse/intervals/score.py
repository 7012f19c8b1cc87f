"""One model's score on a test set, and how it moves when rows are left out, drawn again or added."""

import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from mlcourse.checks import as_groups, as_labels, encode, trusted_spelling
from mlcourse.intervals.formulas import TooLittleData, delong, norm
from mlcourse.intervals.sample import EachAlone, LeaveOut, Sample, kish, redraws
from mlcourse.metrics.classes import as_binary, is_table
from mlcourse.metrics.info import ANY, UNIT, Metric, MetricInfo, record
from mlcourse.metrics.weights import Weights, weigh
from mlcourse.splitters.base import take

RAREST = 12  # classes, among which `Score.steps` tries each kind of mistake


@contextmanager
def quietly() -> Iterator[None]:
    """For a metric on parts of rows that are checked already. Undefined values are counted, not warned of."""
    with warnings.catch_warnings(action="ignore"), trusted_spelling():
        yield


@dataclass(frozen=True, eq=False)
class Score:
    """The `estimate` that `metric` gives to a `prediction` on a `sample`.

    Everything else is measured when a method first asks for it, and then kept. Most methods need only the
    `pulls`, whose squares add up to the variance.
    """

    metric: Metric
    info: MetricInfo
    sample: Sample
    prediction: Any
    estimate: float
    extremes: tuple[float, ...] = ()  # for a mean of marks, the marks that unseen rows may have

    def call(self, y_true: Any, prediction: Any, weights: Any) -> Any:
        """The metric, which need not take `sample_weight` if there are no `weights`."""
        return self.metric(y_true, prediction, **({} if weights is None else {"sample_weight": weights}))

    def on_rows(self, rows: np.ndarray) -> float:
        """The metric on the given rows, or NaN. A function of the user's is resampled this way."""
        weights = None if self.sample.weights is None else self.sample.weights[rows]
        try:
            value = self.call(take(self.sample.y_true, rows), take(self.prediction, rows), weights)
        except (ValueError, IndexError, ZeroDivisionError):
            return math.nan
        return value if math.isfinite(value) else math.nan

    def under(self, weights: Weights) -> np.ndarray:
        """The metric under each of a stack of weightings. The package's own are resampled this way."""
        return self.call(self.sample.y_true, self.prediction, weights)

    @cached_property
    def unit(self) -> np.ndarray:
        """Each row's unit in the jackknife. Where each unit takes a call or a table, they are pooled."""
        return self.sample.units(pooled=not self.info.stacks or self.info.form in ("counts", "ranks"))

    @cached_property
    def is_delong(self) -> bool:
        return self.info.formula == "auc" and self.sample.plain and not is_table(self.prediction)

    @cached_property
    def pulls(self) -> np.ndarray:
        """How much lower the score is without each unit: the jackknife. For AUC, DeLong's parts."""
        sample = self.sample
        if self.is_delong:
            rows = as_binary(sample.y_true, self.info.options.get("pos_label"), y_score=self.prediction)
            return delong(*rows)[1]
        count = int(self.unit.max()) + 1
        with quietly():
            if self.info.stacks:
                values = self.under(LeaveOut(sample.weights, self.unit, count))
            else:
                values = np.array([self.on_rows(np.flatnonzero(self.unit != i)) for i in range(-1, count)])
        if np.isnan(values).any() and sample.groups is not None:
            raise TooLittleData("groups puts all of some kind of row in a single group. Test on more groups.")
        pulls = np.nan_to_num(values[0] - values[1:])
        return pulls * (abs(pulls) > 1e-13 * abs(values[0])) * math.sqrt(1 - 1 / count)

    @cached_property
    def error(self) -> float:
        """The standard error."""
        return norm(self.pulls)

    @cached_property
    def shares(self) -> np.ndarray:
        """Each unit's share of the weight."""
        sizes = np.bincount(self.unit, self.sample.weights)
        return sizes / sizes.sum()

    @cached_property
    def excess(self) -> np.ndarray:
        """What each unit adds to the estimate, over what an average unit of its size adds."""
        parts = self.pulls * (1 - self.shares) / math.sqrt(1 - 1 / len(self.shares))
        return parts - parts.sum() * self.shares

    @cached_property
    def smooth(self) -> bool:
        """False for a function, such as a median, that leaving out a row moves in steps or not at all."""
        if self.info.stacks or self.info.form != "other":
            return self.info.formula != "quantile"
        return len(np.unique((self.pulls / (self.error or 1)).round(9))) > max(len(self.pulls) / 4, 3)

    @cached_property
    def draws(self) -> np.ndarray:
        """The metric on each bootstrap resample. Models on one sample get the same resamples."""
        sample, values = self.sample, list[float]()
        rng, unit, rows = np.random.default_rng(sample.seed), sample.units(), np.arange(len(sample))
        with quietly():
            for drawn in redraws(rng, sample.n_resamples, unit.max() + 1, 2**20):
                times = drawn if sample.groups is None else drawn[:, unit]  # how often each row is drawn
                if self.info.stacks:
                    weights = times if sample.weights is None else times * sample.weights
                    values.extend(self.under(Weights(weights)))
                else:
                    values.extend(self.on_rows(rows.repeat(each.astype(int))) for each in times)
        return np.array(values)

    @cached_property
    def truth(self) -> np.ndarray:
        """Each row's class, as a number from 0."""
        return encode(*as_labels(y_true=self.sample.y_true))[1]

    @cached_property
    def steps(self) -> tuple[np.ndarray, np.ndarray]:
        """The rarest classes, and how one more row of each would move the score under each prediction."""
        sample, sizes = self.sample, np.bincount(self.truth)
        y, p = as_labels(y_true=sample.y_true, y_pred=self.prediction)
        first = np.unique(self.truth, return_index=True)[1]
        rare = np.lexsort((first, sizes))[:RAREST]
        said = y[first[rare]] if len(rare) > 1 else np.union1d(y[:1], p)[:RAREST]
        new_y, new_p = np.array(list(product(y[first[rare]], said))).T
        heavy = (np.bincount(self.truth, sample.weights) / sizes)[rare].repeat(len(said))
        with quietly():
            if self.info.stacks:  # rows of one kind can go through the formula as one heavy row
                _, kind = encode(self.truth * len(y) + encode(p)[1])
                rows = np.empty(kind.max() + 1, int)
                rows[kind] = np.arange(len(y))
                seen = np.bincount(kind, sample.weights)
                stack = np.hstack((np.tile(seen, (len(heavy), 1)), np.diag(heavy)))
                values = self.call(np.append(y[rows], new_y), np.append(p[rows], new_p), Weights(stack))
            else:
                values = []
                for a, b, w in zip(new_y, new_p, heavy):
                    weights = None if sample.weights is None else np.append(sample.weights, w)
                    values.append(self.call(np.append(y, a), np.append(p, b), weights))
        return rare, np.nan_to_num(np.subtract(values, self.estimate)).reshape(len(rare), -1)

    @cached_property
    def df(self) -> float:
        """The degrees of freedom of `error`. A class that matters and sits in few units lowers them."""
        sample = self.sample
        if (worth := sample.worth()) < 2:
            raise TooLittleData(
                "groups or sample_weight puts so much in a single group that the rows are worth only "
                f"{worth:.2f} equal ones, too few to show how they vary. Test on more groups."
            )
        if sample.weights is not None and sample.groups is None and self.error:
            worth = min(worth, 1 + 2 * kish((self.pulls / self.error) ** 2))  # few heavy rows may make it
        if self.info.form not in ("counts", "ranks"):
            return worth - 1
        sizes = np.bincount(self.truth)
        classes, stakes = np.argsort(sizes)[:RAREST], 1.0
        if self.info.form == "counts":
            classes, stakes = self.steps[0], np.ptp(self.steps[1], axis=1) * sizes[self.steps[0]]
        units = np.array([sample.worth(self.truth == each) for each in classes])
        parts = stakes**2 / units  # Satterthwaite's formula, with every class taken to vary alike
        spread = np.sum(parts**2 / np.maximum(units - 1, 1))
        return min(worth - 1, parts.sum() ** 2 / spread if spread else math.inf)

    @cached_property
    def n_rows(self) -> float:
        """How many equal rows the sample is worth."""
        return len(self.sample) if self.sample.weights is None else kish(self.sample.weights)

    @cached_property
    def values(self) -> np.ndarray | None:
        """Each row's or query's value, if the metric is their mean on its scale. NaN is a row left out."""
        info = self.info
        share = info.formula == "proportion" and info.options.get("average", "binary") == "binary"
        if info.stacks and (share or info.form in ("mean", "queries")):
            options = {"zero_division": math.nan} if "zero_division" in info.options else {}
            with quietly():
                values = self.metric(
                    self.sample.y_true, self.prediction, sample_weight=EachAlone(), **options
                )
            return info.scale[0](values) if info.scale else values
        if info.stacks or not self.sample.plain or len(self.pulls) < len(self.sample):
            return None
        pseudo = self.estimate + self.pulls * math.sqrt(len(self.pulls) * (len(self.pulls) - 1))  # Tukey's
        return pseudo.round() if self.error and np.allclose(pseudo, pseudo > 0.5, rtol=0, atol=1e-9) else None

    @cached_property
    def marks(self) -> "Score | None":
        """The same score as a plain mean of marks, if it is one."""
        if self.metric is mean_of:
            return self
        if (values := self.values) is None:
            return None
        sample = by_query(self.sample, self.info) if self.info.form == "queries" else self.sample
        marks = as_marks(values, sample, self.info)
        if marks.extremes or self.info.needs not in ("labels", "probabilities"):
            return marks
        if math.isfinite(self.info.bounds[1]):
            return replace(marks, extremes=self.info.bounds)
        shuffled = take(sample.y_true, np.random.default_rng(0).permutation(len(sample)))
        blind_guess = self.metric(np.asarray(shuffled), self.prediction)  # log loss has no worst mark
        return replace(marks, extremes=(blind_guess,))

    @cached_property
    def is_proportion(self) -> bool:
        return self.metric is mean_of and self.info.formula == "proportion"


def mean_of(y_true: Any, marks: np.ndarray, sample_weight: Any = None) -> Any:
    return weigh(marks, sample_weight).mean(np.asarray, marks)


def as_marks(values: np.ndarray, sample: Sample, info: MetricInfo | None = None) -> Score:
    """The mean of `values` as a score. Marks that are all 0 or 1 are a proportion."""
    info = info or record("mean", "numbers", "mean", True)
    counted = ~np.isnan(values) & (True if sample.weights is None else sample.weights > 0)
    if not counted.any():
        raise TooLittleData(f"No row counts towards {info.name}. Pass more rows.")
    if not counted.all():
        values, sample = values[counted], sample.take(counted.nonzero()[0])
    sample = replace(sample, y_true=values)
    # Quantities predicted without any error say nothing about the size of an error.
    zero_one = ((values == 0) | (values == 1)).all() and (values.any() or info.bounds in (UNIT, ANY))
    zero_one = zero_one and (info.bounds == UNIT or math.inf in map(abs, info.bounds))
    facts = {"bounds": UNIT, "formula": "proportion"} if zero_one else {"formula": None}
    info = replace(info, form="mean", scale=None, stacks=True, **facts)  # type: ignore[arg-type]
    mean = mean_of(None, values, sample.weights)
    return Score(mean_of, info, sample, values, mean, extremes=UNIT if zero_one else ())


def by_query(sample: Sample, info: MetricInfo) -> Sample:
    """The sample with a row for each query."""
    if is_table(sample.y_true):
        return sample
    queries = info.options.get("queries")
    query = np.zeros(len(sample), int) if queries is None else as_groups(queries, "queries")
    first = np.unique(query, return_index=True)[1]
    if sample.groups is not None and (sample.groups != sample.groups[first][query]).any():
        raise ValueError("groups or times cuts through a query. Give all rows of a query the same value.")
    weights = None if sample.weights is None else np.bincount(query, sample.weights) / np.bincount(query)
    return replace(sample, weights=None if weights is None else weights[query]).take(first)
