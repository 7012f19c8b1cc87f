"""Evaluate a view in every state of its controls, and pack the states into one piece of HTML."""

import gzip
import json
import math
import re
import warnings
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from importlib.resources import files
from itertools import product
from typing import TypeVar

import numpy as np

from mlcourse.explorers.controls import Control
from mlcourse.explorers.panels import Matrix, Panel, readout_layers
from mlcourse.language import t

MAX_STATES, MAX_BYTES, MAX_GZIPPED = 5_000, 250_000, 100_000
View = Callable[..., tuple[Sequence[Panel | Matrix], str | Mapping[str, object]]]
Setting = dict[str, object]  # the value of each control
State = list[list[str]]  # the layers of each panel, then those of the read-out
Item = TypeVar("Item", bound=Hashable)


@dataclass(frozen=True)
class Explorer:
    """Self-contained HTML that a notebook shows when it is the last expression of a cell."""

    title: str
    html: str = field(repr=False)

    def _repr_html_(self) -> str:
        return self.html


def explore(view: View, *, title: str, hint: str, **controls: Control) -> Explorer:
    """An interactive figure that needs no kernel.

    Parameters
    ----------
    view : takes one value for each control, by name, and returns a list of panels and a read-out: a sentence,
        or a dict of named numbers. It is called once for every combination of values.
    title, hint : the heading, and a sentence on what to try.
    **controls : one to three of `Slider` and `Choice`.

    >>> from mlcourse.explorers import Axis, Slider, line
    >>> def view(slope):
    ...     return [Panel("A line", Axis("x"), Axis("y"), line([0, 1], [0, slope]))], {"Slope": slope}
    >>> explore(view, title="Slopes", hint="Make it flat.", slope=Slider("Slope", [0, 0.5, 1], start=1))
    Explorer(title='Slopes')
    """
    check_controls(controls)
    settings = [dict(zip(controls, values)) for values in product(*(c.values for c in controls.values()))]
    states, losses = zip(*(state_of(view, setting) for setting in settings))
    if len(counts := {len(state) - 1 for state in states}) > 1:
        raise ValueError(
            f"view returns {sorted(counts)} panels in different states. Always return the same number."
        )
    html = assemble(title, hint, list(controls.values()), states)
    check_size(html.encode("utf-8"))
    warn_of_losses(title, settings, losses)
    return Explorer(title, html)


def check_controls(controls: Mapping[str, Control]) -> None:
    """Refuse, before any work, controls that cannot make an explorer."""
    if not 1 <= len(controls) <= 3 or not all(isinstance(control, Control) for control in controls.values()):
        kinds = {name: type(control).__name__ for name, control in controls.items()}
        raise ValueError(f"controls are {kinds}. Pass one to three, each a Slider or a Choice.")
    if (count := math.prod(len(control.values) for control in controls.values())) > MAX_STATES:
        raise ValueError(
            f"controls have {count:,} combinations. Offer fewer values: at most {MAX_STATES:,} fit."
        )


def check_size(html: bytes) -> None:
    """Refuse an explorer that would slow its page down."""
    if len(html) > MAX_BYTES or len(gzip.compress(html)) > MAX_GZIPPED:
        raise ValueError(
            f"view draws {len(html):,} bytes ({len(gzip.compress(html)):,} gzipped), and the limit is "
            f"{MAX_BYTES:,} ({MAX_GZIPPED:,}). Offer fewer values, or fewer points in the marks that change."
        )


def warn_of_losses(title: str, settings: Sequence[Setting], losses: Sequence[Mapping[str, str]]) -> None:
    """Warn once of all the marks that are cut off, with the first state in which each one is."""
    cases: dict[str, list[str]] = {}
    for setting, lost in zip(settings, losses):
        for mark, reach in lost.items():
            cases.setdefault(mark, []).append(f"At {setting} it {reach}.")
    if cases:
        lines = [f"{mark} in {len(at)} of {len(settings)} states. {at[0]}" for mark, at in cases.items()]
        advice = "Widen the Axis, or give it outside='arrows' (marked at the edge) or outside='stretch'."
        warnings.warn("\n".join([f"Explorer {title!r} hides data.", *lines, advice]), stacklevel=3)


def state_of(view: View, setting: Setting) -> tuple[State, dict[str, str]]:
    """What `view` draws for one setting of the controls, and what its axes cut off."""
    try:
        match view(**setting):
            case [[*panels], str() | Mapping() as readout] if all(
                isinstance(p, Panel | Matrix) for p in panels
            ):
                losses = dict(loss for p in panels if isinstance(p, Panel) for loss in p.losses().items())
                return [*(panel.layers() for panel in panels), readout_layers(readout)], losses
            case other:
                raise ValueError(f"view returned {other!r}. Return ([panels], a sentence or a dict).")
    except Exception as error:
        error.add_note(f"The controls were at {setting}.")
        raise


def pack(states: Sequence[State]) -> dict[str, object]:
    """Each distinct layer once, each distinct part once as layer numbers, and states as part numbers."""
    layers: dict[str, int] = {}
    parts: dict[tuple[int, ...], int] = {}
    table = [
        [index(tuple(index(layer, layers) for layer in part), parts) for part in state] for state in states
    ]
    return {"layers": list(layers), "parts": list(parts), "states": table}


def index(item: Item, seen: dict[Item, int]) -> int:
    """The number of `item` among those `seen`, which it joins if it is new."""
    return seen.setdefault(item, len(seen))


def asset(name: str) -> str:
    """The text of a file beside this one, without the comments and indents that add to its weight."""
    text = (files("mlcourse.explorers") / name).read_text(encoding="utf-8")
    return re.sub(r"(?m)^\s+", "", re.sub(r"/\*.*\*/|// .*", "", text))


def assemble(title: str, hint: str, controls: list[Control], states: Sequence[State]) -> str:
    """The start state as plain HTML, with the other states and the script that swaps them in."""
    start = np.ravel_multi_index([c.start for c in controls], [len(c.values) for c in controls])
    *panels, readout = ["".join(part) for part in states[int(start)]]
    names = [[escape(name) for name in control.names] for control in controls]
    # All text is escaped by now, so nothing in the JSON can close its script element.
    data = json.dumps({**pack(states), "names": names}, ensure_ascii=False, separators=(",", ":"))
    return asset("explorer.html").format(
        title=escape(title),
        hint=escape(hint),
        lang=t("en", "zh-CN"),
        try_it=t("Try it", "试一试"),
        run_me=t("Run this cell to see the interactive figure.", "运行此单元格即可显示交互图。"),
        panels="".join(f"<div data-part>{panel}</div>" for panel in panels),
        readout=readout,
        controls="".join(control.html(f"c{i}") for i, control in enumerate(controls)),
        data=data,
        style=asset("explorer.css"),
        script=asset("explorer.js"),
    )
