"""How good is this model, really? The companion package of the course on evaluating models."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mlcourse.display import show_source, show_table
    from mlcourse.reporting import report

__all__ = ["report", "setup", "show_source", "show_table"]

# Imported on first use, so that the package also loads in a browser, where there is only NumPy.
_HOMES = {"report": "reporting", "show_source": "display", "show_table": "display"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'mlcourse' has no attribute {name!r}")
    return getattr(import_module(f"mlcourse.{_HOMES[name]}"), name)


def setup(lang: str = "en") -> None:
    """Prepare a notebook: choose the language, style the figures, print NumPy scalars as plain numbers.

    Parameters
    ----------
    lang : "en" or "zh", the language of figures, exercises and reports.

    >>> import numpy as np
    >>> with np.printoptions():
    ...     setup("en")
    ...     [np.float64(0.5)]
    [0.5]
    """
    import numpy as np

    from mlcourse.language import set_language
    from mlcourse.plots.style import use_style

    set_language(lang)
    use_style()
    np.set_printoptions(legacy="1.25")
