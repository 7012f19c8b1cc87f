"""A simulated melon farm. Its distribution is known, so a model's true error can be computed."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.checks import as_count, as_labels, as_numbers, as_table
from mlcourse.metrics import roc_auc_score
from mlcourse.splitters.base import Seed

# The truth is an integral over all melons, taken at evenly spread points. With a prime number of them, no two
# are in line with an axis or a diagonal, so boxes and straight cuts are measured far better than on a grid.
LATTICE = (np.outer(np.arange(6763), [1, 2624]) % 6763 + 0.5) / 6763
FIRST_DAY, LAST_DAY = 20, 50
DAYS = FIRST_DAY + (LAST_DAY - FIRST_DAY) * LATTICE[:, :1]


@dataclass(frozen=True)
class MelonFarm:
    """An endless supply of melons, for two tasks.

    Classification: from the curl of the stem and the dullness of the knock, both between 0 and 1, tell
    ripe (1) from unripe (0). Regression: from the days on the vine, 20 to 50, tell the sweetness in °Brix.

    Parameters
    ----------
    noise : how far the classes overlap, and the standard deviation of sweetness around its curve.
    prevalence : the share of ripe melons. It changes how common each class is, not what each looks like.

    >>> farm = MelonFarm()
    >>> X, y = farm.sample(100, random_state=0)
    >>> X.shape, round(farm.bayes_error, 2)
    ((100, 2), 0.11)
    """

    noise: float = 1.0
    prevalence: float = 0.5

    def __post_init__(self) -> None:
        if not 0 <= self.noise < np.inf:
            raise ValueError(f"noise is {self.noise!r}. Pass 0 or more.")
        if not 0 < self.prevalence < 1:
            raise ValueError(f"prevalence is {self.prevalence!r}. Pass a share between 0 and 1.")

    def sample(self, n: int, random_state: Seed = 0) -> tuple[np.ndarray, np.ndarray]:
        """Pick `n` melons independently: their two features, and 1 for ripe or 0 for unripe."""
        rng, n = np.random.default_rng(random_state), as_count(n, "n")
        X = rng.random((n, 2))
        ripe_if_balanced = rng.random(n) < self._balanced_probability(X)
        ripe = rng.random(n) < self.prevalence
        # The classes are mirror images, so reflecting a melon of one class gives a melon of the other.
        return np.where((ripe == ripe_if_balanced)[:, None], X, 1 - X), ripe.astype(int)

    def probability(self, X: ArrayLike) -> np.ndarray:
        """The true probability that a melon with these features is ripe."""
        unripe, ripe = self._densities(as_features(X, 2))
        return ripe / (unripe + ripe)

    @property
    def bayes_error(self) -> float:
        """The lowest error rate that any classifier can have."""
        return float(self._masses.min(axis=0).sum())

    def true_confusion_matrix(self, model: Any) -> np.ndarray:
        """The shares [[TN, FP], [FN, TP]] of all melons, for a fitted model or a function of `X`."""
        (said,) = as_labels(predictions=getattr(model, "predict", model)(LATTICE.copy()))
        if not np.isin(said, [0, 1]).all():
            raise ValueError(f"model predicts {np.unique(said)[:5]}. It must say 1 (ripe) or 0 (unripe).")
        return self._masses @ np.column_stack([said == 0, said == 1])

    def true_error(self, model: Any) -> float:
        """The generalization error of a fitted classifier, or of a function from `X` to labels."""
        (_, false_positives), (false_negatives, _) = self.true_confusion_matrix(model)
        return float(false_positives + false_negatives)

    def true_auc(self, model: Any) -> float:
        """The AUC over all melons of a fitted classifier, or of a function from `X` to scores."""
        X = LATTICE.copy()
        (scores,) = as_numbers(scores=model(X) if callable(model) else model.predict_proba(X)[:, -1])
        ripe = np.repeat([0, 1], len(scores))  # each point twice, weighted by its chance in each class
        return roc_auc_score(ripe, np.tile(scores, 2), sample_weight=self._masses.ravel())

    def sample_sweetness(self, n: int, random_state: Seed = 0) -> tuple[np.ndarray, np.ndarray]:
        """Pick `n` melons independently: their days on the vine, as one column, and their sweetness."""
        rng = np.random.default_rng(random_state)
        X = rng.uniform(FIRST_DAY, LAST_DAY, (as_count(n, "n"), 1))
        return X, rng.normal(self.sweetness(X), self.noise)

    def sweetness(self, X: ArrayLike) -> np.ndarray:
        """The true mean sweetness after these days on the vine: it peaks on day 40."""
        return 6 + 6 * np.exp(-(((as_features(X, 1)[:, 0] - 40) / 9) ** 2))

    def true_mse(self, model: Any) -> float:
        """The mean squared error over all melons of a fitted regressor, or of a function of `X`."""
        (said,) = as_numbers(predictions=getattr(model, "predict", model)(DAYS.copy()))
        return float(np.mean((said - self.sweetness(DAYS)) ** 2) + self.noise**2)

    def _balanced_probability(self, X: np.ndarray) -> np.ndarray:
        curl, dullness = X.T - 0.5
        ripeness = curl + dullness + 0.2 * np.sin(6 * (curl - dullness))
        return (1 + np.tanh(5 * ripeness / max(self.noise, 1e-12))) / 2

    def _densities(self, X: np.ndarray) -> np.ndarray:
        """The joint density of features and class: a row for unripe, a row for ripe."""
        p = self._balanced_probability(X)
        return 2 * np.array([(1 - self.prevalence) * (1 - p), self.prevalence * p])

    @cached_property
    def _masses(self) -> np.ndarray:
        densities = self._densities(LATTICE)
        shares = [[1 - self.prevalence], [self.prevalence]]
        return densities / densities.sum(axis=1, keepdims=True) * shares


def as_features(X: ArrayLike, n_features: int) -> np.ndarray:
    X = as_table(X)
    if X.shape[1] != n_features:
        raise ValueError(f"X has {X.shape[1]} columns. Pass {n_features}, as the farm's samples have.")
    return X
