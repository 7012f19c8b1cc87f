"""Curves of a scoring classifier. Each takes what its metric returns; share `ax` to compare models."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from mlcourse.language import t
from mlcourse.plots.style import COLORS, axes_or_new, literal

Curve = Sequence[ArrayLike]


def plot_roc(
    curve: Curve, *, label: str | None = None, color: str | None = None, ax: Axes | None = None
) -> Axes:
    """An ROC curve, over the diagonal of random guessing.

    Parameters
    ----------
    curve : the result of `roc_curve`.
    label, color : the curve's name in the legend, and its colour.
    ax : where to draw; a new figure by default.

    >>> from mlcourse.metrics import roc_curve
    >>> plot_roc(roc_curve([0, 1, 1], [0.2, 0.1, 0.9]), label="tree").get_xlabel()
    'False positive rate'
    """
    ax = unit_square(ax, t("False positive rate", "假阳性率"), t("True positive rate", "真阳性率"))
    guide(ax, [0, 1])
    return trace(ax, curve[0], curve[1], label, "lower right", color=color)


def plot_precision_recall(
    curve: Curve,
    *,
    prevalence: float | None = None,
    label: str | None = None,
    color: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """A precision-recall curve, in the steps whose area is the average precision.

    Parameters
    ----------
    curve : the result of `precision_recall_curve`.
    prevalence : the share of positives, drawn as the precision of random guessing.
    label, color : the curve's name in the legend, and its colour.
    ax : where to draw; a new figure by default.

    >>> from mlcourse.metrics import precision_recall_curve
    >>> plot_precision_recall(precision_recall_curve([0, 1, 1], [0.2, 0.1, 0.9])).get_xlabel()
    'Recall'
    """
    ax = unit_square(ax, t("Recall", "召回率（查全率）"), t("Precision", "精确率（查准率）"))
    if prevalence is not None:
        guide(ax, [prevalence, prevalence])
    return trace(ax, curve[1], curve[0], label, "best", color=color, drawstyle="steps-post")


def plot_calibration(
    curve: Curve, *, label: str | None = None, color: str | None = None, ax: Axes | None = None
) -> Axes:
    """A reliability diagram, over the diagonal of perfect calibration.

    Parameters
    ----------
    curve : the result of `calibration_curve`.
    label, color : the curve's name in the legend, and its colour.
    ax : where to draw; a new figure by default.

    >>> from mlcourse.metrics import calibration_curve
    >>> plot_calibration(calibration_curve([0, 1, 1], [0.2, 0.1, 0.9], n_bins=2)).get_xlabel()
    'Predicted probability'
    """
    ax = unit_square(ax, t("Predicted probability", "预测概率"), t("Share of positives", "实际正例比例"))
    guide(ax, [0, 1])
    return trace(ax, curve[1], curve[0], label, "upper left", color=color, marker="o")


def plot_cost_curve(
    curve: Curve,
    *,
    roc: Curve | None = None,
    label: str | None = None,
    color: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """A cost curve, over the triangle of always giving the cheaper answer.

    Parameters
    ----------
    curve : the result of `cost_curve`.
    roc : the result of `roc_curve`, to draw each of its points as a cost line too.
    label, color : the curve's name in the legend, and its colour.
    ax : where to draw; a new figure by default.

    >>> from mlcourse.metrics import cost_curve
    >>> plot_cost_curve(cost_curve([0, 1, 1], [0.2, 0.1, 0.9])).get_ylabel()
    'Normalized expected cost'
    """
    ax = axes_or_new(ax)
    ax.set(xlim=(0, 1), ylim=(0, 0.55 if roc is None else 1))
    ax.set_xlabel(t("Probability cost of the positive class", "正例概率代价"))
    ax.set_ylabel(t("Normalized expected cost", "归一化期望代价"))
    if roc is not None:
        ax.plot([0, 1], np.array([roc[0], np.subtract(1, roc[1])]), color=COLORS.neutral, lw=0.7, alpha=0.5)
    guide(ax, [0, 0.5, 0])
    return trace(ax, curve[0], curve[1], label, "upper center", color=color)


def unit_square(ax: Axes | None, xlabel: str, ylabel: str) -> Axes:
    """Square axes for two rates."""
    ax = axes_or_new(ax, (4.4, 4.1))
    ax.set(xlabel=xlabel, ylabel=ylabel, xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), aspect="equal")
    ax.grid(True)
    return ax


def guide(ax: Axes, heights: list[float]) -> None:
    """A dashed line to compare with, through `heights` at even steps from 0 to 1."""
    ax.plot(np.linspace(0, 1, len(heights)), heights, color=COLORS.neutral, lw=1, ls="--", zorder=1)


def trace(ax: Axes, x: ArrayLike, y: ArrayLike, label: str | None, corner: str, **style: object) -> Axes:
    """Draw a curve and, if it has a label, bring the legend up to date."""
    (line,) = ax.plot(x, y, **style)  # type: ignore[arg-type]
    if label is not None:
        line.set_label(literal(label))
        ax.legend(loc=corner)  # type: ignore[call-overload]
    return ax
