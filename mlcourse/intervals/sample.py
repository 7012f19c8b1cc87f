"""A test set, the independent units in it (rows, groups or stretches of time), and ways to reweight them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mlcourse.checks import as_count, as_groups, as_weights, check_aligned, encode
from mlcourse.intervals.formulas import TooLittleData
from mlcourse.metrics.kernels import ahead
from mlcourse.metrics.weights import Weights
from mlcourse.splitters.base import as_indexable, take
from mlcourse.splitters.times import as_times

MIN_UNITS, STRETCHES = 5, 12


@dataclass(frozen=True, eq=False)
class Sample:
    """The truth of the test rows, their `weights` and their `groups`, which are numbered from 0."""

    y_true: Any
    weights: np.ndarray | None
    groups: np.ndarray | None
    n_resamples: int
    seed: Any

    def __len__(self) -> int:
        return len(self.y_true)

    @property
    def plain(self) -> bool:
        return self.weights is None and self.groups is None

    @property
    def batches(self) -> int:
        return max(self.n_resamples, 200)

    def take(self, rows: np.ndarray) -> "Sample":
        weights = None if self.weights is None else unequal(self.weights[rows])
        groups = None if self.groups is None else encode(self.groups[rows])[1]
        return replace(self, y_true=take(self.y_true, rows), weights=weights, groups=groups)

    def units(self, pooled: bool = False) -> np.ndarray:
        """Each row's group or own number or, if `pooled`, its place among random batches."""
        unit = np.arange(len(self)) if self.groups is None else self.groups
        if not pooled or unit.max() < self.batches:
            return unit
        return np.random.default_rng(self.seed).permutation(unit.max() + 1)[unit] % self.batches

    def check_size(self) -> None:
        if self.groups is None and len(self) < MIN_UNITS:
            raise TooLittleData(
                f"There are {len(self)} rows, too few to resample. Pass at least {MIN_UNITS}."
            )
        if self.groups is not None and self.groups.max() + 1 < MIN_UNITS:
            raise TooLittleData(
                f"groups has {self.groups.max() + 1} distinct values (or times has), too few to show how "
                f"they vary. Test on at least {MIN_UNITS}."
            )

    def worth(self, rows: Any = slice(None)) -> float:
        """How many equal units the `rows` are worth."""
        return kish(np.bincount(self.units()[rows], None if self.weights is None else self.weights[rows]))


def as_sample(
    y_true: Any,
    groups: Any = None,
    times: Any = None,
    sample_weight: Any = None,
    n_resamples: int = 2000,
    random_state: Any = 0,
    name: str = "y_true",
) -> Sample:
    check_aligned(**{name: y_true}, groups=groups, times=times, sample_weight=sample_weight)
    if times is not None and groups is not None:
        raise ValueError(
            "groups and times were both given. Pass groups for new groups, or times for later days."
        )
    if times is not None:
        order = as_times(times, "times")
        groups = order * STRETCHES // (order.max() + 1)  # rows of one time stay together
    weights = None if sample_weight is None else unequal(as_weights(y_true, sample_weight))
    groups = None if groups is None else as_groups(groups)
    if not isinstance(random_state, int):
        random_state = np.random.default_rng(random_state).integers(2**63)
    n_resamples = as_count(n_resamples, "n_resamples", 2)
    return Sample(as_indexable(y_true), weights, groups, n_resamples, random_state)


def unequal(weights: np.ndarray) -> np.ndarray | None:
    return None if weights.min() == weights.max() else weights / weights.max()


def kish(sizes: np.ndarray) -> float:
    """Kish's number of equal units that units of these `sizes` are worth."""
    return float(1 / np.square(sizes / sizes.sum()).sum()) if sizes.any() else 0.0


class EachAlone(Weights):
    """A weighting for each row, of that row alone. It makes a mean give the values that it is the mean of."""

    def mean(self, formula: Callable[..., Any], *columns: np.ndarray) -> Any:
        return formula(*columns).astype(float)

    def tally(self, cells: np.ndarray, size: int, amounts: Any = None) -> np.ndarray:
        return np.eye(size).take(cells, axis=0)


@dataclass
class LeaveOut(Weights):
    """The jackknife: first all the rows, and then all but each of `count` units in turn."""

    unit: Any = None
    count: int = 0

    def __post_init__(self) -> None:
        self.resolution = 500_000 // self.count  # so that a table of units × scores stays small

    def mean(self, formula: Callable[..., Any], *columns: np.ndarray) -> Any:
        cell = np.zeros(len(self.unit), int)
        return (self.tally(cell, 1, formula(*columns)) / self.tally(cell, 1))[:, 0]

    def tally(self, cells: np.ndarray, size: int, amounts: Any = None) -> np.ndarray:
        places = (self.unit + 1) * size + cells  # a row for each unit, under an empty one
        parts = super().tally(places, (self.count + 1) * size, amounts).reshape(-1, size)
        return parts.sum(axis=0) - parts

    def take(self, rows: np.ndarray) -> "LeaveOut":
        return replace(self, values=None if self.values is None else self.values[rows], unit=self.unit[rows])


def redraws(rng: np.random.Generator, n_resamples: int, count: int, room: int) -> Iterator[np.ndarray]:
    """How often each of `count` units is drawn in each resample.

    About `room` numbers are drawn at once. They are handed on in blocks that fit the processor's cache.
    """
    many, few = max(room // count, 1), max(2**17 // count, 1)
    sizes = [min(many, n_resamples - start) for start in range(0, n_resamples, many)]
    blocks = (rng.integers(count, size=(size, count)) for size in sizes)
    for block in ahead(blocks) if count > 2000 else blocks:
        for drawn in np.split(block, range(few, len(block), few)):
            times = np.zeros(drawn.shape)
            drawn += count * np.arange(len(drawn))[:, None]
            np.add.at(times.ravel(), drawn.ravel(), 1.0)
            yield times
