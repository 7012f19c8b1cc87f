"""The parts of one state. Each gives its HTML as a list of layers, so that what repeats is stored once."""

from collections.abc import Mapping, Sequence
from html import escape
from numbers import Integral, Real
from unicodedata import east_asian_width

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.explorers.axes import SIDE, Axis
from mlcourse.explorers.edges import arrowheads, cut_off
from mlcourse.explorers.marks import Mark, ink
from mlcourse.language import t
from mlcourse.plots import COLORS


class Panel:
    """A plot of marks, drawn in order; those with a label make the legend.

    Parameters
    ----------
    title : a few words above the plot.
    x, y : the axes.
    *marks : from `line`, `points`, `bars` and the others.
    wide : whether the panel takes a whole row; otherwise two share a row where there is room.
    height : the plot's height in pixels, where the screen has room.

    >>> from mlcourse.explorers import line
    >>> panel = Panel("Growth", Axis("x"), Axis("y"), line([0, 1], [0, 1], label="y = x"))
    >>> "y = x" in "".join(panel.layers())
    True
    """

    def __init__(
        self, title: str, x: Axis, y: Axis, *marks: Mark, wide: bool = False, height: int = 190
    ) -> None:
        if strays := [type(mark).__name__ for mark in marks if not isinstance(mark, Mark)]:
            raise ValueError(
                f"marks holds a {strays[0]}. Pass marks such as line(x, y); unpack a list with *."
            )
        if "stretch" in (x.outside, y.outside) and any(mark.kind == "cells" for mark in marks):
            raise ValueError(
                f"Panel {title!r} has cells, which cannot follow a stretched axis. Fix its limits."
            )
        self.title, self.marks, self.wide, self.height = title, marks, wide, height
        xs, ys = np.vstack([np.empty((0, 2)), *(mark.corners(x, y) for mark in marks)]).T
        self.x, self.y = x.holding(xs), y.holding(ys)

    def losses(self) -> dict[str, str]:
        """Each mark that an axis cuts off without a sign, and how far it reaches."""
        return {
            f"In panel {self.title!r}, mark {i} ({mark.label or mark.kind}) leaves {axis}": reach
            for i, mark in enumerate(self.marks, start=1)
            for axis, reach in cut_off(mark, self.x, self.y)
        }

    def layers(self) -> list[str]:
        """The heading and axes, each shape, each note, and the end."""
        shapes = [f"<path {m.look()} d='{m.draw(self.x, self.y)}'/>" for m in self.marks if not m.is_note]
        notes = [mark.draw(self.x, self.y) for mark in self.marks if mark.is_note]
        arrows = [heads for mark in self.marks if (heads := arrowheads(mark, self.x, self.y))]
        end = f"</svg></div><div class='mlx-xlabel'>{escape(self.x.label)}</div></div></div>"
        keys = legend(self.marks)
        if "arrows" in (self.x.outside, self.y.outside):  # unused, it keeps its place, so that nothing jumps
            keys += f"<span class='mlx-off'>▲ {t('Off the scale', '超出坐标范围')}</span>"
        start = f"{heading(self.title, self.wide)}<div class='mlx-legend'>{keys}</div>"
        return [start, self.frame(), *shapes, "</svg><svg class='mlx-notes'>", *notes, *arrows, end]

    def frame(self) -> str:
        """The axes. Shapes stretch with the panel, while text is placed in percent and keeps its size."""
        x_ticks, y_ticks = self.x.named_ticks(), self.y.named_ticks()
        grid = [f"<line x1='{at / 10:g}%' x2='{at / 10:g}%' y2='100%'/>" for at, _ in x_ticks]
        grid += [f"<line y1='{100 - at / 10:g}%' y2='{100 - at / 10:g}%' x2='100%'/>" for at, _ in y_ticks]
        grid += [f"<text x='{at / 10:g}%' y='100%' dy='14'>{escape(name)}</text>" for at, name in x_ticks]
        grid += [f"<text dx='-8' y='{100 - at / 10:g}%'>{escape(name)}</text>" for at, name in y_ticks]
        margin = 10 + max((pixels(name) for _, name in y_ticks), default=0)
        about = t("{}: {} against {}", "{}：纵轴为{}，横轴为{}").format(
            self.title, self.y.label, self.x.label
        )
        return (
            f"<div class='mlx-plot' role='img' aria-label='{escape(about)}' style='--margin:{margin}px'>"
            f"<div class='mlx-ylabel'>{escape(self.y.label)}</div>"
            f"<div class='mlx-area' style='--height:{self.height:g}px;--ticks:{len(y_ticks)}'>"
            f"<svg class='mlx-grid{' mlx-round' * (self.x.ticks is None)}'>{''.join(grid)}</svg>"
            f"<svg class='mlx-shapes' viewBox='0 0 {SIDE} {SIDE}' preserveAspectRatio='none'>"
        )


class Matrix:
    """A small table of numbers, each cell tinted by its size.

    Parameters
    ----------
    title : a few words above the table.
    values : the numbers, in rows.
    rows, columns : their headings.
    names, colors : a caption and a colour for each cell; they broadcast against `values`.

    >>> matrix = Matrix("Counts", [[8, 2], [1, 9]], ["unripe", "ripe"], ["left", "picked"])
    >>> "<b>9</b>" in "".join(matrix.layers())
    True
    """

    def __init__(
        self,
        title: str,
        values: ArrayLike,
        rows: Sequence[str],
        columns: Sequence[str],
        *,
        names: ArrayLike = "",
        colors: ArrayLike = COLORS.models[0],
    ) -> None:
        self.title, self.values, self.rows, self.columns = title, np.asarray(values), rows, columns
        shape = (len(rows), len(columns))
        if self.values.shape != shape:
            raise ValueError(
                f"values has shape {self.values.shape}, rows and columns {shape}. Make them agree."
            )
        self.names, self.colors = np.broadcast_to(names, shape), np.broadcast_to(colors, shape)

    def layers(self) -> list[str]:
        """The headings, and each cell."""
        heads = "".join(f"<span role='columnheader'>{escape(str(name))}</span>" for name in self.columns)
        layers = [
            f"{heading(self.title)}<div class='mlx-matrix' role='table' aria-label='{escape(self.title)}' "
            f"style='--columns:{len(self.columns)}'><div role='row'><span role='cell'></span>{heads}"
        ]
        sizes = np.nan_to_num(np.abs(self.values))
        tints = np.sqrt(sizes / (sizes.max() or 1))
        for i, row in enumerate(self.rows):
            layers.append(f"</div><div role='row'><span role='rowheader'>{escape(str(row))}</span>")
            for value, tint, name, color in zip(self.values[i], tints[i], self.names[i], self.colors[i]):
                layers.append(f"<span role='cell' style='{ink(color)};--tint:{6 + 36 * tint:.0f}%'>")
                layers.append(f"<b>{number(value)}</b>{escape(str(name))}</span>")
        return [*layers, "</div></div></div>"]


def readout_layers(readout: str | Mapping[str, object]) -> list[str]:
    """A sentence, or a tile for each named value."""
    if isinstance(readout, str):
        return [escape(readout)]
    tiles = [(f"<span>{escape(name)} <b>", f"{number(value)}</b></span> ") for name, value in readout.items()]
    return [layer for tile in tiles for layer in tile]


def number(value: object) -> str:
    """HTML for a count, a number to three places, or text."""
    if isinstance(value, Integral):
        return f"{value:,}"
    if isinstance(value, Real):
        return t("undefined", "无定义") if value != value else f"{float(value):z.3f}"
    return escape(str(value))


def heading(title: str, wide: bool = False) -> str:
    """The opening of a panel."""
    return f"<div class='mlx-panel{' mlx-wide' * wide}'><div class='mlx-name'>{escape(title)}</div>"


def legend(marks: Sequence[Mark]) -> str:
    """A key for each label, drawn in its mark's own style."""
    swatches = {"line": "M1 6h16", "rule": "M1 6h16", "dot": "M9 6h.1", "square": "M9 6h.1"}
    swatches["ring"] = "M9 1a5 5 0 1 0 .1 0z"
    keys = [
        f"<span><svg aria-hidden='true'><path {mark.look()} d='{swatches.get(mark.kind, 'M3 0h12v12H3z')}'/>"
        f"</svg>{escape(label)}</span>"
        for label, mark in {mark.label: mark for mark in marks if mark.label}.items()
    ]
    return "".join(keys)


def pixels(name: str) -> int:
    """About how wide a tick's name is."""
    return sum(12 if east_asian_width(character) in "WF" else 7 for character in name)
