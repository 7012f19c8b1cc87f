"""An axis turns values into whole thousandths of a panel's side."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from typing import Literal

import numpy as np
from matplotlib.ticker import LogLocator, MaxNLocator
from numpy.typing import ArrayLike

SIDE = 1000
SLACK = 8  # a shape is still drawn this far beyond the edge


@dataclass(frozen=True)
class Axis:
    """One axis of a panel. Its limits are fixed by default, so that only the data move.

    Parameters
    ----------
    label : what the axis measures.
    start, end : the values at its left and right, or at its bottom and top.
    log : whether the scale is logarithmic.
    ticks : values to mark, or a dict from value to name; round numbers by default.
    outside : what to do when a mark passes a limit: "warn", draw "arrows" at the edge, or "stretch" the axis
        to a round number that holds it, in that state alone.

    >>> Axis("Rows", 10, 1000, log=True).place([10, 100, 1000]).tolist()
    [0.0, 500.0, 1000.0]
    """

    label: str
    start: float = 0
    end: float = 1
    _: KW_ONLY
    log: bool = False
    ticks: Iterable[float] | Mapping[float, str] | None = None
    outside: Literal["warn", "arrows", "stretch"] = "warn"

    def __post_init__(self) -> None:
        if self.outside not in ("warn", "arrows", "stretch"):
            raise ValueError(
                f"Axis {self.label!r} has outside={self.outside!r}. Pass 'warn', 'arrows' or 'stretch'."
            )
        if not np.isfinite(self.scale([self.start, self.end])).all() or self.start == self.end:
            raise ValueError(
                f"Axis {self.label!r} has start={self.start} and end={self.end}. "
                "Pass two different finite numbers, positive if log=True."
            )

    def scale(self, values: ArrayLike) -> np.ndarray:
        """`values` on the scale along which the axis is even."""
        values = np.asarray(values, dtype=float)
        with np.errstate(divide="ignore"):
            return np.log(np.maximum(values, 0)) if self.log else values

    def place(self, values: ArrayLike) -> np.ndarray:
        """Positions from 0 at `start` to SIDE at `end`; NaN stays NaN."""
        start, end = self.scale([self.start, self.end])
        share = np.clip((self.scale(values) - start) / (end - start), -50, 50)
        return np.round(np.round(SIDE * share, 4))  # twice, so that the last bit cannot decide a tie

    def side(self, values: ArrayLike) -> np.ndarray:
        """-1 for values before `start`, 1 for those after `end`, and 0 for the rest."""
        at = self.place(values)
        return (at > SIDE + SLACK).astype(int) - (at < -SLACK)

    def holding(self, values: np.ndarray) -> "Axis":
        """This axis, stretched to hold `values` if it may be."""
        if self.outside != "stretch":
            return self
        beyond = values[(self.side(values) != 0) & np.isfinite(self.scale(values))]
        limits = np.sort([self.start, self.end]).astype(float)
        span = np.r_[limits, [float(f"{value:.9g}") for value in beyond]]  # the last bit must not decide
        low, high = span.min(), span.max()
        if self.log:
            wider = 10 ** np.array([np.floor(np.log10(low)), np.ceil(np.log10(high))])
        else:
            wider = np.take(MaxNLocator(10, steps=[1, 2, 5, 10]).tick_values(low, high), [0, -1])
        low, high = np.where(limits == [low, high], limits, wider)
        return (
            replace(self, start=low, end=high)
            if self.start < self.end
            else replace(self, start=high, end=low)
        )

    def named_ticks(self) -> list[tuple[float, str]]:
        """The position and the name of each tick within the limits."""
        locator = LogLocator(numticks=6) if self.log else MaxNLocator(5, steps=[1, 2, 5, 10])
        ticks = locator.tick_values(*sorted([self.start, self.end])) if self.ticks is None else self.ticks
        names = (
            ticks if isinstance(ticks, Mapping) else {tick: f"{tick:z,g}".replace("-", "−") for tick in ticks}
        )
        return [
            (at, str(name)) for at, name in zip(self.place(list(names)), names.values()) if 0 <= at <= SIDE
        ]
