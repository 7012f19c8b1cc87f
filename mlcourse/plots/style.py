"""The look that every figure shares."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.axes import Axes
from noto_cjk_sans_otc import FONT_PATH

from mlcourse.language import t


@dataclass(frozen=True)
class Palette:
    """One colour for each role, kept throughout the book; the hues follow Okabe and Ito, and Paul Tol."""

    train: str = "#0072B2"
    validation: str = "#E69F00"
    test: str = "#CC4A14"
    truth: str = "#1A1A1A"
    positive: str = "#009E73"
    negative: str = "#8E5BB5"
    neutral: str = "#8A8F98"
    models: tuple[str, ...] = ("#4B3A9C", "#44AA99", "#AA3377", "#999933", "#66BBEE", "#7A5230")


COLORS = Palette()
STYLE: dict[Any, object] = {
    "figure.figsize": (6.4, 3.6),
    "figure.dpi": 140,
    "figure.facecolor": "white",
    "figure.constrained_layout.use": True,
    "font.size": 11,
    "axes.titlesize": 11.5,
    "axes.titlelocation": "left",
    "axes.facecolor": "white",
    "axes.edgecolor": COLORS.neutral,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.prop_cycle": mpl.rcsetup.cycler(color=COLORS.models),
    "grid.color": "#E6E8EB",
    "lines.linewidth": 2,
    "lines.markersize": 5,
    "legend.frameon": False,
    "legend.fontsize": 10,
    "legend.handlelength": 1.6,
    "legend.columnspacing": 1.2,
    "xtick.color": COLORS.neutral,
    "ytick.color": COLORS.neutral,
    "xtick.labelcolor": "#333333",
    "ytick.labelcolor": "#333333",
    "xtick.labelsize": 10,
    "ytick.labelsize": 10,
}


@cache
def chinese_font() -> str:
    """Register the Chinese font, once, and return its name."""
    font_manager.fontManager.addfont(str(FONT_PATH))
    return "Noto Sans CJK SC"


def use_style() -> None:
    """Draw every later figure in the course's style, with fonts for the current language.

    >>> with mpl.rc_context():
    ...     use_style()
    ...     mpl.rcParams["font.family"]
    ['DejaVu Sans', 'Noto Sans CJK SC']
    """
    # A label that holds maths uses the first font only, so for Chinese the Chinese font must lead.
    fonts = [t("DejaVu Sans", chinese_font()), t(chinese_font(), "DejaVu Sans")]
    mpl.rcParams.update({**STYLE, "font.family": fonts})


@contextmanager
def using_style() -> Iterator[None]:
    """Use the course's style inside a `with` block only. Save the figure inside the block too.

    >>> with using_style():
    ...     mpl.rcParams["axes.spines.top"]
    False
    """
    with mpl.rc_context():
        use_style()
        yield


def literal(name: object) -> str:
    r"""A label that Matplotlib shows as it is written: `$` starts no maths, and `_` hides no legend entry.

    Parameters
    ----------
    name : a model's or a class's name.

    >>> print(literal("$5 to $9"))
    \$5 to \$9
    """
    text = str(name).replace("$", r"\$")
    return "\N{ZERO WIDTH SPACE}" + text if text.startswith("_") else text


def names_for(names: Iterable[object], count: int, argument: str) -> list[str]:
    """Literal labels for `count` things."""
    labels = [literal(name) for name in names]
    if not labels or len(labels) != count:
        raise ValueError(
            f"{argument} has {len(labels)} names for {count} items. Pass one or more, each named."
        )
    return labels


def axes_or_new(ax: Axes | None, size: tuple[float, float] | None = None) -> Axes:
    """`ax`, or the Axes of a new figure of `size` inches."""
    if ax is not None:
        return ax
    import matplotlib.pyplot as plt  # only now: a caller who brings Axes needs no window system

    return plt.subplots(figsize=size)[1]


def legend_above(ax: Axes, **options: object) -> None:
    """A one-row legend over the right-hand corner, where it covers no data."""
    ax.legend(
        loc="lower right", bbox_to_anchor=(1, 1), ncols=4, borderaxespad=0.3, handletextpad=0.4, **options
    )
