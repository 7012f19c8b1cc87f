"""Source code and tables as notebook output.

Both are Markdown, which the site and JupyterLab style in their own themes, even in an untrusted notebook.
"""

import ast
import inspect
import re
import sys
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral, Real

__all__ = ["show_source", "show_table"]


@dataclass(frozen=True, repr=False)
class Output:
    """Markdown in a notebook, plain text in a terminal."""

    markdown: str
    plain: str

    def _repr_markdown_(self) -> str:
        return self.markdown

    def __repr__(self) -> str:
        return self.plain


def display(output: Output) -> None:
    """Hand `output` to IPython where that is running, and print it elsewhere."""
    ipython = sys.modules.get("IPython")
    (ipython.display.display if ipython else print)(output)


def show_source(*functions: Callable[..., object] | property) -> None:
    """Show the code that really runs, with each docstring cut to its summary.

    Parameters
    ----------
    *functions : functions, methods, properties or classes written in Python.

    >>> from mlcourse.language import current_language
    >>> show_source(current_language)  # doctest: +ELLIPSIS
    def current_language() -> str:
    ...
        return _language
    """
    if not functions:
        raise ValueError("functions is empty. Pass at least one function, as in show_source(r2_score).")
    code = "\n\n\n".join(cut_docstrings(source_of(function)) for function in functions)
    display(Output(f"````python\n{code}\n````", code))


def source_of(function: Callable[..., object] | property) -> str:
    """The unindented source of `function`, found through any decorators."""
    inner = getattr(function, "fget", getattr(function, "func", function))  # a property, plain or cached
    try:
        return textwrap.dedent(inspect.getsource(inner)).rstrip()  # type: ignore[arg-type]
    except (TypeError, OSError) as error:
        raise ValueError(
            f"functions holds {function!r}, which has no Python source. Pass the function itself, uncalled."
        ) from error


def cut_docstrings(source: str) -> str:
    """`source` with only the first paragraph of each docstring."""
    lines = source.split("\n")
    definitions = [n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.FunctionDef | ast.ClassDef)]
    for node in sorted(definitions, key=lambda node: -node.lineno):  # bottom up keeps line numbers valid
        summary, more, _ = (ast.get_docstring(node) or "").partition("\n\n")
        if more:
            old = node.body[0]
            lines[old.lineno - 1 : old.end_lineno] = [
                textwrap.indent(f'"""{summary}"""', " " * old.col_offset)
            ]
    return "\n".join(lines)


def show_table(rows: Iterable[Iterable[object]], header: Sequence[object], digits: int = 3) -> None:
    """Show a table. Text stays literal, and columns of numbers align to the right.

    Parameters
    ----------
    rows : one sequence of cells for each row. None is an empty cell.
    header : one name for each column.
    digits : decimal places of every number that is not an integer type.

    >>> show_table([("tree", 10, 0.8125)], ["Model", "Fits", "Accuracy"], digits=2)
    | Model | Fits | Accuracy |
    | :-- | --: | --: |
    | tree | 10 | 0.81 |
    """
    table = [list(row) for row in rows]
    for index, row in enumerate(table):
        if len(row) != len(header):
            raise ValueError(
                f"rows[{index}] has {len(row)} cells and header has {len(header)}. Make them equal."
            )
    cells = [[format_cell(cell, digits) for cell in row] for row in [header, *table]]
    rules = ["--:" if all(is_numeric(row[j]) for row in cells[1:]) else ":--" for j in range(len(header))]
    display(
        Output(join_table([[escape(cell) for cell in row] for row in cells], rules), join_table(cells, rules))
    )


def format_cell(cell: object, digits: int) -> str:
    """One line of text; a number that rounds to zero loses its sign, which differs between machines."""
    if isinstance(cell, Real) and not isinstance(cell, Integral):
        return f"{float(cell):z.{digits}f}"
    return "" if cell is None else " ".join(str(cell).split())


def is_numeric(text: str) -> bool:
    """Whether a cell holds only figures, such as "0.5", "12%" or "0.80 ± 0.02"."""
    return re.fullmatch(r"([-+−±–%.,\d ]|nan|inf)*", text) is not None


def escape(text: str) -> str:
    """`text` with nothing left that Markdown would interpret."""
    # JupyterLab looks for maths after Markdown is done, but never across an element.
    return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", text).replace(r"\$", r"<span>\$</span>")


def join_table(cells: list[list[str]], rules: list[str]) -> str:
    """A Markdown table whose header is the first row of `cells`."""
    return "\n".join(f"| {' | '.join(row)} |" for row in [cells[0], rules, *cells[1:]])
