"""Pictures of where a model goes wrong."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from numpy.typing import ArrayLike

from mlcourse.checks import as_numbers
from mlcourse.language import t
from mlcourse.plots.style import COLORS, axes_or_new, legend_above, literal, names_for

SHADES = LinearSegmentedColormap.from_list("counts", ["#F4F3FA", COLORS.models[0]])


def plot_confusion_matrix(
    matrix: ArrayLike, labels: Sequence[object] | None = None, *, ax: Axes | None = None
) -> Axes:
    """A confusion matrix with the truth in rows; up to 15 classes, each cell shows its number.

    Parameters
    ----------
    matrix : the result of `confusion_matrix`, or the same as shares.
    labels : the classes in the matrix's order; 0, 1, ... by default.
    ax : where to draw; a new figure by default.

    >>> ax = plot_confusion_matrix([[8, 2], [1, 9]], ["unripe", "ripe"])
    >>> [text.get_text() for text in ax.texts]
    ['8', '2', '1', '9']
    """
    matrix = np.asarray(matrix)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"matrix has shape {matrix.shape}. Pass confusion_matrix(y_true, y_pred).")
    k = len(matrix)
    names = names_for(range(k) if labels is None else labels, k, "labels")
    side = min(2.6 + 0.3 * k, 6)
    ax = axes_or_new(ax, (side + 0.4, side))
    ax.imshow(matrix, cmap=SHADES, vmin=0)
    if k <= 15:
        write_cells(matrix, ax)
    step = k // 30 + 1  # more names than this would overlap
    slant: dict[str, Any] = {"rotation": 45, "ha": "right"} if k * max(map(len, names)) > 30 else {}
    ax.set_xticks(range(0, k, step), names[::step], rotation_mode="anchor", **slant)
    ax.set_yticks(range(0, k, step), names[::step])
    ax.set(xlabel=t("Predicted class", "预测类别"), ylabel=t("True class", "真实类别"))
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    return ax


def write_cells(matrix: np.ndarray, ax: Axes) -> None:
    """Write each number on its cell, in white where the cell is dark."""
    form = ",.0f" if (matrix % 1 == 0).all() else ".2f"
    for (row, column), value in np.ndenumerate(matrix):
        color = "white" if value > 0.6 * matrix.max() else COLORS.truth
        size = max(14 - len(matrix), 8)
        ax.text(column, row, format(value, form), color=color, size=size, ha="center", va="center")


def plot_residuals(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    label: str | None = None,
    color: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Residuals, true minus predicted, against the predictions. A good model leaves no pattern.

    Parameters
    ----------
    y_true, y_pred : the true and the predicted numbers.
    label, color : the model's name in the legend, and its colour.
    ax : where to draw; a new figure by default.

    >>> plot_residuals([1, 2, 4], [1.5, 2, 3]).get_xlabel()
    'Predicted value'
    """
    y_true, y_pred = as_numbers(y_true=y_true, y_pred=y_pred)
    ax = axes_or_new(ax)
    crowded = len(y_true) > 500
    dots = ax.scatter(y_pred, y_true - y_pred, s=8 if crowded else 22, alpha=0.35 if crowded else 0.7)
    dots.set(linewidth=0, rasterized=crowded, facecolor=color or dots.get_facecolor())
    ax.axhline(0, color=COLORS.truth, lw=1)
    ax.set_xlabel(t("Predicted value", "预测值"))
    ax.set_ylabel(t("Residual (true − predicted)", "残差（真实值 − 预测值）"))
    if label is not None:
        dots.set_label(literal(label))
        legend_above(ax)
    return ax


def plot_curve(
    result: Any, *, xlabel: str | None = None, ylabel: str | None = None, ax: Axes | None = None
) -> Axes:
    """A learning or validation curve: the estimate, in a band from the lowest fold to the highest.

    Parameters
    ----------
    result : has `.values`, and `.train` and `.validation` with a row for each value and a column for each
        fold. The lines are the means over folds, but validation follows `.estimate` if there is one.
    xlabel, ylabel : what was varied, and what was measured.
    ax : where to draw; a new figure by default.

    >>> from types import SimpleNamespace
    >>> result = SimpleNamespace(values=[1, 2], train=[[3, 4], [1, 2]], validation=[[4, 5], [5, 7]])
    >>> plot_curve(result, xlabel="Degree").lines[1].get_ydata()
    array([4.5, 6. ])
    """
    ax = axes_or_new(ax)
    numeric = np.asarray(result.values).dtype.kind in "iuf"
    values = result.values if numeric else [literal(value) for value in result.values]
    estimate: Any = getattr(result, "estimate", np.mean(result.validation, axis=1))
    for scores, heights, color, marker, label in [
        (result.train, np.mean(result.train, axis=1), COLORS.train, "o", t("Training", "训练")),
        (result.validation, estimate, COLORS.validation, "s", t("Validation", "验证")),
    ]:
        lowest, highest = np.fmin.reduce(scores, axis=1), np.fmax.reduce(scores, axis=1)  # these skip NaN
        ax.fill_between(values, lowest, highest, color=color, alpha=0.15, lw=0)
        ax.plot(values, heights, color=color, marker=marker, label=label)
    ax.set(xlabel=xlabel or t("Value", "取值"), ylabel=ylabel or t("Score", "得分"))
    legend_above(ax)
    return ax
