"""Pictures of how far an estimate can be trusted."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from mlcourse.checks import as_numbers
from mlcourse.language import t
from mlcourse.plots.style import COLORS, axes_or_new, legend_above, names_for


def plot_estimates(
    estimates: Mapping[str, ArrayLike],
    *,
    truth: float | None = None,
    xlabel: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """One strip of repeated estimates for each method: its mean shows the bias, its width the spread.

    Parameters
    ----------
    estimates : each method's name and its estimates, top to bottom.
    truth : the value that they estimate.
    xlabel : what is estimated.
    ax : where to draw; a new figure by default.

    >>> ax = plot_estimates({"hold-out": [0.1, 0.3], "10-fold": [0.18, 0.22]}, truth=0.2)
    >>> [label.get_text() for label in ax.get_yticklabels()]
    ['hold-out', '10-fold']
    """
    strips = [as_numbers(**{f"estimates[{name!r}]": values})[0] for name, values in estimates.items()]
    ax = named_rows(ax, names_for(estimates, len(strips), "estimates"))
    for row, values in enumerate(strips):
        jitter = np.random.default_rng(row).uniform(-0.27, 0.27, len(values))
        alpha = np.clip(5 / np.sqrt(len(values)), 0.1, 0.6)
        ax.scatter(values, row + jitter, s=14, color=COLORS.models[0], alpha=alpha, lw=0)
    means = [values.mean() for values in strips]
    ax.plot(
        means, range(len(means)), "D", ms=7, mfc="white", mec="k", mew=1.4, zorder=4, label=t("Mean", "均值")
    )
    ax.set_xlabel(xlabel or t("Estimate", "估计值"))
    if truth is not None:
        mark_truth(ax, truth)
    legend_above(ax)
    return ax


def plot_intervals(
    intervals: Iterable[Any],
    names: Sequence[object] | None = None,
    *,
    truth: float | None = None,
    xlabel: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Intervals from top to bottom, with those that miss the truth picked out.

    Parameters
    ----------
    intervals : objects with `.estimate`, `.low` and `.high`.
    names : one name for each interval.
    truth : the value that they should cover.
    xlabel : what is estimated.
    ax : where to draw; a new figure by default.

    >>> from types import SimpleNamespace
    >>> plot_intervals([SimpleNamespace(estimate=0.8, low=0.7, high=0.9)], ["tree"]).get_xlabel()
    'Estimate'
    """
    ends = np.array([(interval.estimate, interval.low, interval.high) for interval in intervals])
    if not len(ends):
        raise ValueError("intervals is empty. Pass at least one interval.")
    (estimate, low, high), rows = ends.T, np.arange(len(ends))
    if names is None:
        ax = axes_or_new(ax)
        ax.set(yticks=[], ylim=(len(rows), -1))
    else:
        ax = named_rows(ax, names_for(names, len(rows), "names"))
    missed = np.zeros(len(rows), bool) if truth is None else (truth < low) | (high < truth)
    colors = np.where(missed, COLORS.test, COLORS.models[0]).tolist()
    width = np.clip(80 / len(rows), 0.9, 2.2)
    ax.hlines(rows, low, high, colors=colors, lw=width * (1 + 0.6 * missed))
    ax.scatter(estimate, rows, s=9 * width**2, c=colors, lw=0, zorder=3)
    ax.set_xlabel(xlabel or t("Estimate", "估计值"))
    if missed.any():
        ax.plot([], [], color=COLORS.test, label=t("Misses the truth", "未覆盖真值"))
    if truth is not None:
        mark_truth(ax, truth)
        legend_above(ax)
    return ax


def named_rows(ax: Axes | None, names: list[str]) -> Axes:
    """Axes with one row for each name, the first on top."""
    ax = axes_or_new(ax, (6.4, min(1.2 + 0.42 * len(names), 9)))
    ax.set_yticks(range(len(names)), names)
    ax.set_ylim(len(names) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    ax.grid(True, axis="x")
    return ax


def mark_truth(ax: Axes, truth: float) -> None:
    """The vertical line that estimates aim at."""
    ax.axvline(truth, color=COLORS.truth, lw=1.4, ls="--", zorder=3, label=t("Truth", "真值"))


def plot_critical_difference(result: Any, names: Sequence[object], *, ax: Axes | None = None) -> Axes:
    """Models at their mean ranks, best first; a bar joins models that the test cannot tell apart.

    Parameters
    ----------
    result : has `.mean_ranks` and `.critical_difference`, as the result of `friedman_test` does.
    names : the models, in the order of `.mean_ranks`.
    ax : where to draw; a new figure by default.

    >>> from types import SimpleNamespace
    >>> result = SimpleNamespace(mean_ranks=[2.8, 1.2, 2.0], critical_difference=1.0)
    >>> [label.get_text() for label in plot_critical_difference(result, "ABC").get_yticklabels()]
    ['B', 'C', 'A']
    """
    order = np.argsort(result.mean_ranks, kind="stable")
    ranks, k, reach = np.asarray(result.mean_ranks)[order], len(order), result.critical_difference
    labels, groups = names_for(names, k, "names"), close_groups(ranks, reach)
    ax = named_rows(ax, [labels[model] for model in order])
    floor = k - 0.3 + 0.35 * len(groups)
    ax.vlines(ranks, range(k), floor, color=COLORS.neutral, lw=0.8)
    ax.plot(ranks, range(k), "o", ms=7, color=COLORS.models[0])
    for row, rank in enumerate(ranks):
        ax.annotate(f"{rank:.2f}", (rank, row), (7, 0), textcoords="offset points", va="center", size=10)
    for level, group in enumerate(groups):
        label = None if level else t("No significant difference", "差异不显著")
        ax.plot(ranks[list(group)], [k - 0.4 + 0.35 * level] * 2, color=COLORS.models[0], lw=4, label=label)
    ax.plot([1, 1 + reach], [-0.9, -0.9], "|-", color=COLORS.truth, lw=1.4, ms=8)
    title = t("Critical difference", "临界差值") + f" {reach:.2f}"
    ax.annotate(title, (1, -0.9), (0, 6), textcoords="offset points", size=10)
    ax.set(xlim=(0.85, max(k, 1 + reach) + 0.4), ylim=(floor, -1.8), xticks=range(1, k + 1))
    ax.set_xlabel(t("Mean rank (1 is best)", "平均序值（1 为最好）"))
    ax.grid(False)
    if groups:
        legend_above(ax)
    return ax


def close_groups(ranks: np.ndarray, reach: float) -> list[tuple[int, int]]:
    """The first and last position of each longest run of sorted `ranks` that lie within `reach`."""
    lasts = np.searchsorted(ranks, ranks + reach, side="right") - 1
    return [
        (int(first), int(last)) for last, first in zip(*np.unique(lasts, return_index=True)) if first < last
    ]
