"""Pictures of data: how rows are split, and the melon farm."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from mlcourse.language import t
from mlcourse.plots.style import COLORS, axes_or_new, legend_above


def plot_splits(
    splits: Iterable[tuple[ArrayLike, ArrayLike]], n_rows: int, *, legend: bool = True, ax: Axes | None = None
) -> Axes:
    """One line of cells for each split, showing which rows train and which test.

    A row drawn more than once is darker and, up to 40 rows, carries its count.

    Parameters
    ----------
    splits : pairs of training and test indices, as from `splitter.split(X)`.
    n_rows : the number of rows in the data.
    legend : whether to explain the colours above the plot.
    ax : where to draw; a new figure by default.

    >>> plot_splits([([0, 1], [2]), ([1, 2], [0])], n_rows=3).get_ylabel()
    'Split'
    """
    draws, tested = count_rows(splits, n_rows)
    roles = np.where(tested, 2, np.choose(np.minimum(draws, 2), [3, 0, 1]))
    names = [t("Training", "训练"), t("Drawn again", "重复抽中"), t("Test", "测试"), t("Unused", "未使用")]
    colors = [COLORS.train, "#003F66", COLORS.test, "#E6E8EB"]
    ax = axes_or_new(ax, (6.4, min(1.1 + 0.28 * len(roles), 4.5)))
    rows, numbers = np.arange(n_rows + 1) - 0.5, np.arange(len(roles) + 1) + 0.5
    gap = 1 if max(roles.shape) <= 80 else 0
    ax.pcolormesh(rows, numbers, roles, cmap=ListedColormap(colors), vmin=0, vmax=3, ec="white", lw=gap)
    for split, row in np.argwhere((draws > 1) & (n_rows <= 40)):
        ax.text(row, split + 1, str(draws[split, row]), color="white", ha="center", va="center", size=9)
    ax.set(xlabel=t("Row", "样本序号"), ylabel=t("Split", "划分"), ylim=(len(roles) + 0.5, 0.5))
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    if legend:
        legend_above(ax, handles=[Patch(color=colors[role], label=names[role]) for role in np.unique(roles)])
    return ax


def count_rows(splits: Iterable[tuple[ArrayLike, ArrayLike]], n_rows: int) -> tuple[np.ndarray, np.ndarray]:
    """How often each split trains on each row, and how often it tests on it."""
    counts = [[np.bincount(np.asarray(side), minlength=n_rows) for side in split] for split in splits]
    if not counts:
        raise ValueError("splits is empty. Call splitter.split(X) again: its result can be read only once.")
    needed = max(len(side) for split in counts for side in split)
    if needed > n_rows:
        raise ValueError(f"n_rows is {n_rows}, but splits holds row {needed - 1}. Pass n_rows=len(X).")
    draws, tested = np.swapaxes(np.array(counts), 0, 1)
    return draws, tested


def plot_melons(
    X: ArrayLike, y: ArrayLike, model: Any = None, *, legend: bool = True, ax: Axes | None = None
) -> Axes:
    """The farm's melons on their two features, over the regions that a model calls ripe and unripe.

    Parameters
    ----------
    X, y : melons as from `MelonFarm().sample(n)`: two features in [0, 1], and 1 for ripe or 0 for unripe.
    model : a fitted classifier, or None for no regions.
    legend : whether to explain the markers above the plot.
    ax : where to draw; a new figure by default.

    >>> plot_melons([[0.2, 0.3], [0.8, 0.7]], [0, 1]).get_xlabel()
    'Stem curl'
    """
    X, y = np.asarray(X), np.ravel(y)
    if X.shape != (len(y), 2) or not np.isin(y, (0, 1)).all():
        raise ValueError(
            f"X has shape {X.shape} and y has {len(y)} labels such as {np.unique(y)[:3].tolist()}. "
            "Pass two features and a label of 0 or 1 for each melon."
        )
    ax = axes_or_new(ax, (4.6, 4.4))
    if model is not None:
        shade_regions(model, ax)
    size = np.clip(4000 / max(len(y), 1), 8, 42)
    dots: dict[str, Any] = {"ec": "white", "lw": 0.5, "clip_on": False}
    ax.scatter(
        X[y == 1, 0], X[y == 1, 1], size, color=COLORS.positive, marker="o", label=t("Ripe", "熟瓜"), **dots
    )
    size *= np.pi / 4  # a square with the area of the circle
    ax.scatter(
        X[y == 0, 0], X[y == 0, 1], size, color=COLORS.negative, marker="s", label=t("Unripe", "生瓜"), **dots
    )
    ax.set(xlabel=t("Stem curl", "瓜蒂蜷曲度"), ylabel=t("Dullness of knock", "敲声沉闷度"))
    ax.set(xlim=(0, 1), ylim=(0, 1), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1], aspect="equal")
    if legend:  # boxed, so that its markers are not taken for melons
        legend_above(ax, frameon=True, fancybox=False, borderpad=0.2)
    return ax


def shade_regions(model: Any, ax: Axes) -> None:
    """Tint the unit square by the class that `model` predicts."""
    grid = np.meshgrid(np.linspace(0, 1, 200), np.linspace(0, 1, 200))
    ripe = np.reshape(model.predict(np.column_stack([axis.ravel() for axis in grid])), grid[0].shape)
    ax.contourf(*grid, ripe, levels=[-0.5, 0.5, 1.5], colors=[COLORS.negative, COLORS.positive], alpha=0.16)
    if np.ptp(ripe.astype(float)):
        ax.contour(*grid, ripe, [0.5], colors=COLORS.neutral, linewidths=0.7)
