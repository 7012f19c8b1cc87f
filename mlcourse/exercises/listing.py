"""The code that a learner sees, cut from the bank's own source."""

import ast
import dis
import inspect
from collections.abc import Callable
from copy import deepcopy
from functools import cache
from pathlib import Path
from types import CodeType

from mlcourse.exercises.task import Task
from mlcourse.language import t, translate_comments


def listing(task: Task, function: Callable | None) -> str:
    """`function` under the task's name (None: an empty body), below what it needs from its file."""
    lines, top = parsed(inspect.getfile(task.solution))
    functions = {node.name: node for node in top if isinstance(node, ast.FunctionDef)}
    solution = functions[task.solution.__name__]
    given = needed([solution, functions[(task.flawed or task.solution).__name__]], top)
    imports = ["import numpy as np", *(text for text in map(ast.unparse, given) if is_import(text))]
    helpers = [text_of(node, lines) for node in given if not isinstance(node, ast.Import | ast.ImportFrom)]
    if function is None:
        main = f"{header(solution, solution.name)}\n    ...  # {t('your code here', '在这里写下你的代码')}"
    else:
        main = text_of(functions[function.__name__], lines, solution.name)
    text = "\n\n\n".join(["\n".join(dict.fromkeys(imports)), *helpers, main])
    return translate_comments(text) + "\n"


@cache
def parsed(file: str) -> tuple[list[str], list[ast.stmt]]:
    source = Path(file).read_text(encoding="utf-8")
    return source.splitlines(), ast.parse(source).body


def is_import(text: str) -> bool:
    return text.startswith(("import ", "from "))


def needed(users: list[ast.FunctionDef], top: list[ast.stmt]) -> list[ast.stmt]:
    """The top-level imports, constants and helpers that `users` reach, in the order of the file."""
    wanted: set[str] = set().union(*map(global_names, users))
    while True:
        found = [node for node in top if node not in users and wanted & set(names_bound(node))]
        more = wanted.union(*map(global_names, found))
        if more == wanted:
            return [only(node, wanted) for node in found]
        wanted = more


def global_names(node: ast.stmt) -> set[str]:
    """The names that a statement reads and does not set itself, leaving out a def's annotations."""
    parts = [*node.args.defaults, *node.body] if isinstance(node, ast.FunctionDef) else [node]
    names = [name for part in parts for name in ast.walk(part) if isinstance(name, ast.Name)]
    local = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return {name.id for name in names} - local - {a.arg for a in ast.walk(node) if isinstance(a, ast.arg)}


def names_bound(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        return [alias.asname or alias.name for alias in node.names]
    if isinstance(node, ast.Assign):
        return [name.id for part in node.targets for name in ast.walk(part) if isinstance(name, ast.Name)]
    return [node.name] if isinstance(node, ast.FunctionDef | ast.ClassDef) else []


def only(node: ast.stmt, wanted: set[str]) -> ast.stmt:
    """`node`, without the imported names that nobody wants."""
    if isinstance(node, ast.ImportFrom):
        return ast.ImportFrom(node.module, [a for a in node.names if (a.asname or a.name) in wanted], 0)
    return node


def header(node: ast.FunctionDef, name: str) -> str:
    args = deepcopy(node.args)
    for arg in [*args.args, *args.kwonlyargs]:
        arg.annotation = None
    return f"def {name}({ast.unparse(args)}):"


def text_of(node: ast.stmt, lines: list[str], name: str = "") -> str:
    """A statement as it was written; each function in it loses its decorators and annotations."""
    written = lines[node.lineno - 1 : node.end_lineno]
    functions = [inner for inner in ast.walk(node) if isinstance(inner, ast.FunctionDef)]
    for inner in sorted(functions, key=lambda inner: -inner.lineno):
        start = colon = inner.lineno - node.lineno
        while not written[colon].partition("#")[0].rstrip().endswith(":"):
            colon += 1
        shown = header(inner, name if name and inner is node else inner.name)
        written[start : colon + 1] = [" " * inner.col_offset + shown]
    return "\n".join(written)


def fingerprint(code: CodeType) -> list:
    """What `code` does, whatever its comments and layout, and whether a cell or a file held it."""
    marks: list = []
    for step in dis.get_instructions(code):
        if isinstance(step.argval, CodeType):
            marks.append(fingerprint(step.argval))
        elif step.opcode in dis.hasname:
            marks.append(step.argval)
        elif step.opname not in ("NOP", "PUSH_NULL", "EXTENDED_ARG"):
            marks.append((step.opname, None if step.opcode in dis.hasjrel else step.argval))
    return marks
