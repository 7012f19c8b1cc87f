"""Sliders and choices: each offers a fixed list of values."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

import numpy as np


class Control:
    """A label, the values on offer with their names, and the position of the first one shown."""

    def __init__(
        self, label: str, values: Iterable[Any] | Mapping[str, Any], *, start: Any = None, format: str = ""
    ) -> None:
        self.label = label
        self.values = [plain(value) for value in (values.values() if isinstance(values, Mapping) else values)]
        names = values if isinstance(values, Mapping) else [name_of(value, format) for value in self.values]
        self.names = [str(name) for name in names]
        if len(set(self.names)) < max(len(self.names), 2):
            raise ValueError(
                f"values of {label!r} read {self.names}. Pass two or more that read differently."
            )
        if start is not None and plain(start) not in self.values:
            raise ValueError(f"start of {label!r} is {start!r}. Pass one of its values: {self.values}.")
        self.start = 0 if start is None else self.values.index(plain(start))

    def html(self, name: str) -> str:
        """The form field called `name`, whose value is a position in `values`."""
        raise NotImplementedError


class Slider(Control):
    """A slider over ordered values.

    Parameters
    ----------
    label : what the slider sets.
    values : the values in order, or a dict from the name shown to the value.
    start : the value shown first, and in print; the first by default.
    format : how to write a value, such as ".2f" or ".0%".

    >>> Slider("Prevalence", [0.1, 0.5], start=0.5, format=".0%").names
    ['10%', '50%']
    """

    def html(self, name: str) -> str:
        shown, last = escape(self.names[self.start]), len(self.values) - 1
        return (
            f"<label class='mlx-slider'><span>{escape(self.label)}</span>"
            f"<input type='range' name='{name}' max='{last}' value='{self.start}' aria-valuetext='{shown}' "
            f"style='--share:{self.start / last:.3f}' disabled>"
            f"<b aria-hidden='true' style='min-width:{max(map(len, self.names))}ch'>{shown}</b></label>"
        )


class Choice(Control):
    """A row of buttons, one of which is chosen. The parameters are those of `Slider`.

    >>> Choice("Folds", {"Two": 2, "Ten": 10}, start=10).values
    [2, 10]
    """

    def html(self, name: str) -> str:
        buttons = "".join(
            f"<label><input type='radio' name='{name}' value='{i}'{' checked' * (i == self.start)} disabled>"
            f"<span>{escape(shown)}</span></label>"
            for i, shown in enumerate(self.names)
        )
        return (
            f"<div class='mlx-choice' role='radiogroup' aria-label='{escape(self.label)}'>"
            f"<span>{escape(self.label)}</span><div>{buttons}</div></div>"
        )


def plain(value: Any) -> Any:
    """`value` without the noise of `linspace`, so that 0.30000000000000004 is 0.3."""
    return float(f"{value:.12g}") if isinstance(value, float | np.floating) else value


def name_of(value: Any, spec: str) -> str:
    """`value` in the format `spec`, or briefly."""
    return format(value, spec or ("zg" if isinstance(value, float) else ""))
