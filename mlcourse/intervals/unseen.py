"""The correction that is ours: no published method sees a kind of mistake that the test set lacks.

A mistake that is due three times is missing from 5% of test sets, so a 95% interval must allow for three
more. The rules are numbered as in docs/intervals.md.
"""

import math
from typing import Any

import numpy as np

from mlcourse.intervals.formulas import Ends, Method
from mlcourse.intervals.sample import kish
from mlcourse.intervals.score import Score

OURS = " + unseen rows (ours)"


def widen(method: Method, score: Score, alpha: float) -> Method:
    """`method`, with its ends moved out where rules 1 to 3 reach beyond them."""
    (aims, seen), size, shift = kinds_of_row(score), clump(score), largest_unit(score, method)

    def ends(alpha: float) -> Ends:
        unseen, (low, high) = -math.log(alpha) * size, method.ends(alpha)
        reached = score.estimate + (aims - score.estimate) * unseen / (seen + unseen)
        return min(low + min(shift, 0), np.min(reached)), max(high + max(shift, 0), np.max(reached))

    moved = ends(alpha) != tuple(method.ends(alpha))
    return Method(method.name + OURS if moved else method.name, ends)


def kinds_of_row(score: Score) -> tuple[Any, Any]:
    """Rule 1. For each kind, the score that such rows pull towards, and how many rows pull against them."""
    if score.info.form != "counts":
        return np.array(score.extremes or score.estimate), score.n_rows
    classes, steps = score.steps
    seen = np.bincount(score.truth)[classes, None]
    return score.estimate + steps * (seen + 1), seen


def clump(score: Score) -> float:
    """Rule 2. The rows in one unseen mistake: a whole group if no group has faults, fewer as more have."""
    if (groups := score.sample.groups) is None:
        return 1
    best = score.info.bounds[score.info.greater_is_better]
    if math.isfinite(best):
        faults = ((score.estimate - best) * score.shares + score.excess) * np.sign(score.estimate - best)
    else:
        faults = abs(score.excess)
    faulty, mean_size = kish(faults.clip(0)), len(groups) / (groups.max() + 1)
    return max(mean_size * (1 - faulty / len(faults)) / (1 + faulty / 2), 1)


def largest_unit(score: Score, method: Method) -> float:
    """Rule 3. Groups and unbounded losses have no worst kind, so one that dominates may come once more."""
    open_ended = score.sample.groups is not None or (method.name == "bootstrap-t" and not score.extremes)
    if open_ended and abs(score.pulls).max() > score.error / 2:  # a quarter of the variance
        return score.excess[abs(score.pulls).argmax()]
    return 0.0


def error_of_difference(a: Score, b: Score) -> float:
    """Rule 4. As Bonett and Price do for accuracy: one more row that only A gets right, and one for B."""
    if not ((a.is_proportion and b.is_proportion) or a.info.needs == "labels"):
        return 0.0
    if a.info.form == "counts":
        step = max(np.ptp(score.steps[1], axis=1).max() for score in (a, b))
    else:
        step = (a.info.bounds[1] - a.info.bounds[0]) / a.n_rows
    return math.sqrt(2) * step if math.isfinite(step) else 0.0
