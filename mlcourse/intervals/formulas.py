"""Published formulas for intervals. `alpha` is 1 - level; docs/intervals.md gives the sources."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np

from mlcourse.checks import as_choice, as_count, as_share
from mlcourse.language import t

Ends = tuple[float, float]


class TooLittleData(ValueError):
    """The input is sound, but too small or too uniform to support an interval or a test."""


@dataclass(frozen=True)
class Interval:
    """An `estimate`, and the range from `low` to `high` that holds the truth in `level` of studies."""

    estimate: float
    low: float
    high: float
    level: float

    def __repr__(self) -> str:
        words = t("{:.4g} ({:g}% interval {:.4g} to {:.4g})", "{:.4g}（{:g}% 区间 {:.4g} 至 {:.4g}）")
        return words.format(self.estimate, 100 * self.level, self.low, self.high)


@dataclass(frozen=True)
class Method:
    """A method's `name`, the `ends` that it gives for each alpha, and its p-value if that has a formula."""

    name: str
    ends: Callable[[float], Ends]
    pvalue: float | None = None
    n_undefined: int = 0

    def mapped(self, function: Callable[[float], float]) -> "Method":
        return replace(self, ends=lambda alpha: tuple(map(function, self.ends(alpha))))  # type: ignore[arg-type, return-value]

    def within(self, low: float, high: float) -> "Method":
        return self.mapped(lambda end: min(max(end, low), high))


def as_trials(successes: int, n: int) -> tuple[int, int]:
    """`successes` and `n` as ints with 0 <= successes <= n."""
    successes, n = as_count(successes, "successes", minimum=0), as_count(n, "n")
    if successes > n:
        raise ValueError(f"successes is {successes} but n is only {n}. Pass the successes first, then n.")
    return successes, n


def critical(alpha: float, df: float = math.inf) -> float:
    """How many standard errors reach an interval's end: the normal z, or Student's t with `df` degrees."""
    if df == math.inf:
        return -NormalDist().inv_cdf(alpha / 2)
    from scipy.special import stdtrit

    return -float(stdtrit(df, alpha / 2))


def norm(parts: np.ndarray) -> float:
    """The root of the sum of squares, in a unit in which they neither overflow nor vanish."""
    unit = abs(parts).max() or 1
    return float(unit * np.linalg.norm(parts / unit))


def student(name: str, estimate: float, error: float, df: float) -> Method:
    """The `estimate` give or take t standard errors, and the p-value of its distance from 0."""
    from scipy.special import stdtr

    def ends(alpha: float) -> Ends:
        return estimate - critical(alpha, df) * error, estimate + critical(alpha, df) * error

    return Method(name, ends, 2 * float(stdtr(df, -abs(estimate) / error)) if error else 1.0)


def wilson(p: float, n: float, z: float) -> Ends:
    """The true shares from which `p`, seen on `n` rows, is at most `z` standard errors away."""
    centre = (n * p + z**2 / 2) / (n + z**2)
    margin = z * math.sqrt(n * p * (1 - p) + z**2 / 4) / (n + z**2)
    return centre - margin if p > 0 else 0.0, centre + margin if p < 1 else 1.0


def proportion_interval(successes: int, n: int, *, method: str = "wilson", level: float = 0.95) -> Interval:
    """Interval for a share of `successes` in `n` independent rows, such as a recall.

    `method` is "wilson", "exact" (Clopper-Pearson: never covers less than `level`, and is wider)
    or "wald" (estimate ± z standard errors: the textbook interval, which fails near 0 and 1).

    >>> proportion_interval(48, 50)
    0.96 (95% interval 0.8654 to 0.989)
    """
    (successes, n), alpha = as_trials(successes, n), 1 - as_share(level, "level")
    p, z = successes / n, critical(alpha)
    if as_choice(method, "method", "wilson", "exact", "wald") == "wilson":
        low, high = wilson(p, n, z)
    elif method == "wald":
        margin = z * math.sqrt(p * (1 - p) / n)
        low, high = max(p - margin, 0.0), min(p + margin, 1.0)
    else:
        from scipy.special import betaincinv

        low = float(betaincinv(successes, n - successes + 1, alpha / 2)) if p > 0 else 0.0
        high = float(betaincinv(successes + 1, n - successes, 1 - alpha / 2)) if p < 1 else 1.0
    return Interval(p, low, high, level)


def newcombe(auc: float, m: float, n: float, z: float) -> Ends:
    """The true AUCs from which `auc`, seen on classes of `m` and `n` rows, is at most `z` errors away."""
    from scipy.optimize import brentq

    def lower(seen: float) -> float:
        def gap(a: float) -> float:
            variance = a * (1 - a) * (1 + ((m + n) / 2 - 1) * ((1 - a) / (2 - a) + a / (1 + a))) / (m * n)
            return seen - a - z * math.sqrt(variance)

        top = min(seen, 1 - 1e-12)
        return brentq(gap, 0, top) if gap(top) < 0 else seen

    return lower(auc), 1 - lower(1 - auc)


def fay_lumbard(only_a: int, only_b: int, n: int, alpha: float) -> Ends:
    """For (only_a - only_b) / n. It excludes 0 just when McNemar's exact test finds a difference."""
    from scipy.optimize import brentq
    from scipy.special import betainc, betaincinv, ndtr

    # The integral below needs a finer grid the more one-sided the counts are.
    lopsided = abs(only_a - only_b) / math.sqrt((only_a + 0.5) * (only_b + 0.5))
    z, m = np.linspace(-5, 5, 17 + min(int(12 * lopsided), 200)), only_a + only_b
    density = np.exp(-(z**2) / 2) / np.exp(-(z**2) / 2).sum()

    def lower(wins: int) -> float:
        # The difference is (share of rows that differ) × (2 × A's share of those - 1), each with a beta law.
        if wins == 0:
            return -float(betaincinv(m + 1, n - m, 1 - alpha / 2)) if m < n else -1.0
        ahead = int(betainc(wins, m - wins + 1, 0.5) <= alpha / 2)
        differ = betaincinv(m + 1 - ahead, n - m + ahead, ndtr(z)) if n - m + ahead else np.ones(len(z))

        def excess(gap: float) -> float:
            return density @ betainc(wins, m - wins + 1, (0.5 + gap / differ / 2).clip(0, 1)) - alpha / 2

        return brentq(excess, ahead - 1, ahead, xtol=1e-5 / n)

    return lower(only_a), -lower(only_b)


def fay_feuer(total: float, error: float, largest: float, alpha: float) -> Ends:
    """The gamma interval for a sum of rare amounts. Its upper end allows for one more of the `largest`."""
    from scipy.special import gammaincinv

    def quantile(mean: float, variance: float, share: float) -> float:
        return float(gammaincinv(mean**2 / variance, share)) * variance / mean

    low = quantile(total, error**2, alpha / 2)
    return low, quantile(total + largest, error**2 + largest**2, 1 - alpha / 2)


def share_below(scores: np.ndarray, rivals: np.ndarray) -> np.ndarray:
    """For each score, the share of `rivals` that it beats, a tie counting one half."""
    order, rivals, shares = scores.argsort(), np.sort(rivals), np.empty(len(scores))
    scores = scores[order]  # searching in order is several times faster
    shares[order] = rivals.searchsorted(scores, "left") + rivals.searchsorted(scores, "right")
    return shares / (2 * len(rivals))


def check_classes(sizes: np.ndarray) -> None:
    if len(sizes) < 2 or sizes.min() < 2:
        raise TooLittleData(
            f"y_true has classes of {sorted(sizes.tolist())[:12]} rows. "
            "The uncertainty of a ranking needs at least two of each: test on more rows."
        )


def delong(positive: np.ndarray, scores: np.ndarray) -> tuple[float, np.ndarray]:
    """The AUC, and each row's part of its error. DeLong's variance is the sum of the parts' squares."""
    check_classes(np.bincount(positive, minlength=2))
    positives, negatives, parts = scores[positive], scores[~positive], np.empty(len(scores))
    placements = share_below(positives, negatives), 1 - share_below(negatives, positives)
    auc = float(placements[0].mean())
    parts[positive], parts[~positive] = (
        (each - auc) / math.sqrt(len(each) * (len(each) - 1)) for each in placements
    )
    return auc, parts
