"""Learners that take a vote: of all the training rows, or of the nearest ones."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.checks import as_count
from mlcourse.learners.base import Classifier, Learner


def squared_distances(X: np.ndarray, points: np.ndarray) -> Iterator[np.ndarray]:
    """From the rows of `X` to `points`, a block of rows at a time so that memory stays small."""
    size = max(1, 2**14 // len(points))
    for start in range(0, len(X), size):
        block = X[start : start + size]
        distances = np.zeros((len(block), len(points)))
        for ours, theirs in zip(block.T, points.T):
            gaps = np.subtract.outer(ours, theirs)
            distances += np.square(gaps, out=gaps)
        yield distances


def as_row_count(value: int, name: str, X: np.ndarray) -> int:
    if as_count(value, name) > len(X):
        raise ValueError(f"{name} is {value}, but X has only {len(X)} rows. Lower {name} or add rows.")
    return int(value)


@dataclass(eq=False)
class MajorityClassifier(Classifier):
    """The baseline: it ignores the features and predicts the commonest training label.

    >>> MajorityClassifier().fit([[0], [1], [2]], [1, 0, 1]).predict([[9]])
    array([1])
    """

    def _learn(self, X: np.ndarray, targets: np.ndarray) -> None:
        self.shares_ = targets.mean(axis=0)

    def _probabilities(self, X: np.ndarray) -> np.ndarray:
        return np.tile(self.shares_, (len(X), 1))


@dataclass(eq=False)
class KNeighborsClassifier(Classifier):
    """The nearest training rows vote. Rows tied for the last place all vote, so row order never matters.

    Parameters
    ----------
    n_neighbors : how many rows vote.

    >>> KNeighborsClassifier(1).fit([[0], [10]], ["unripe", "ripe"]).predict([[8]]).tolist()
    ['ripe']
    """

    n_neighbors: int = 5

    def _learn(self, X: np.ndarray, targets: np.ndarray) -> None:
        self.k_ = as_row_count(self.n_neighbors, "n_neighbors", X)
        self.rows_, self.targets_ = X.copy(order="F"), targets

    def _probabilities(self, X: np.ndarray) -> np.ndarray:
        votes = np.vstack([self._votes(block) for block in squared_distances(X, self.rows_)])
        return votes / votes.sum(axis=1, keepdims=True)

    def _votes(self, distances: np.ndarray) -> np.ndarray:
        radius = np.partition(distances, self.k_ - 1)[:, self.k_ - 1, None]
        return (distances <= radius) @ self.targets_


@dataclass(eq=False)
class KMeans(Learner):
    """Clustering: give each row to its nearest centre, move each centre to the mean of its rows, repeat.

    Parameters
    ----------
    n_clusters : the number of centres.
    random_state : the seed of the ten random starts, of which the tightest result is kept.

    >>> sorted(KMeans(2).fit([[0], [2], [10], [12]]).cluster_centers_[:, 0].tolist())
    [1.0, 11.0]
    """

    n_clusters: int = 2
    random_state: int = 0

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Find the centres. Labels play no part."""
        X, rng = self._training_table(X), np.random.default_rng(self.random_state)
        k = as_row_count(self.n_clusters, "n_clusters", X)
        tries = [self._settle(X, rng.choice(X, k, replace=False)) for _ in range(10)]
        self.cluster_centers_ = min(tries, key=lambda c: ((X - c[self._nearest(X, c)]) ** 2).sum())
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The number of the centre nearest to each row."""
        return self._nearest(self._new_table(X), self.cluster_centers_)

    def _nearest(self, X: np.ndarray, centres: np.ndarray) -> np.ndarray:
        return np.concatenate([block.argmin(axis=1) for block in squared_distances(X, centres)])

    def _settle(self, X: np.ndarray, centres: np.ndarray) -> np.ndarray:
        for _ in range(300):
            owner, before = self._nearest(X, centres), centres.copy()
            for cluster in np.unique(owner):
                centres[cluster] = X[owner == cluster].mean(axis=0)
            if (centres == before).all():
                break
        return centres
