"""Confidence intervals: how far a score measured on these rows may be from the true one.

Read `formulas` first: it holds the textbook formulas, as functions of plain numbers. A call in `calls` cuts
the test set into independent units (`sample`), and finds how far each unit pulls the metric (`score`). Then
`one_model` or `two_models` picks a formula or a bootstrap (`resampling`). Only `unseen` is our own invention.
"""

from mlcourse.intervals.calls import (
    Difference,
    Resampled,
    auc_interval,
    bootstrap_difference,
    bootstrap_interval,
    mean_difference,
    mean_interval,
)
from mlcourse.intervals.formulas import Interval, proportion_interval
from mlcourse.intervals.predictions import conformal_quantile, prediction_powered_interval

__all__ = [
    "Difference", "Interval", "Resampled", "auc_interval", "bootstrap_difference", "bootstrap_interval",
    "conformal_quantile", "mean_difference", "mean_interval", "prediction_powered_interval",
    "proportion_interval",
]  # fmt: skip
