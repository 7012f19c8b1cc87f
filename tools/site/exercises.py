"""The Sphinx extension that turns a notebook's exercise cells into forms, and lists them where asked.

The HTML reads well as it is; static/exercises/page.js adds the editor and remembers the answers.
"""

import json
import re
import subprocess
from collections.abc import Callable, Iterator
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.fileutil import copy_asset

from mlcourse import exercises
from mlcourse.exercises import CodingTask, Problem, Quiz, bank
from mlcourse.language import t, using_language
from tools.exercise_cells import labelled_hints, statement, title
from tools.site.editions import ROOT
from tools.site.python_runtime import install_python

STATIC = Path(__file__).parent / "static" / "exercises"
EDITOR_PACKAGES = ["@codemirror/*", "@lezer/*", "@marijn/*", "crelt", "style-mod", "w3c-keyname"]
VIEW = re.compile(r'<div id="(progress-view|marking-view)"></div>')


def element(tag: str, *blocks: str, **attributes: str) -> str:
    """HTML around blocks of Markdown, which blank lines keep Markdown. `data_key=` gives data-key."""
    pairs = (f' {name.strip("_").replace("_", "-")}="{escape(value)}"' for name, value in attributes.items())
    opening = f"<{tag}{''.join(pairs)}>".replace("\n", "&#10;")
    return "\n\n".join([opening, *blocks, f"</{tag}>"])


def folded(summary: str, *blocks: str, **attributes: str) -> str:
    return element("details", element("summary", summary), *blocks, **attributes)


def help_for(item: CodingTask | Problem, *solution: str) -> Iterator[str]:
    for label, hint in labelled_hints(item):
        yield folded(label, hint, class_="hint")
    yield folded(t("Solution", "参考答案"), *solution, class_="solution")


def typeset(words: str) -> str:
    """Feedback with its formulas set, which the page looks up by the words that the checker returns."""
    return element("div", words, data_words=words)


def task_blocks(task: CodingTask) -> Iterator[str]:
    yield element("div", f"```python\n{task.stub()}```", class_="stub")
    note = t(
        "To have your answer checked, turn on JavaScript or download the notebook at the top of this page.",
        "若要检查答案，请启用 JavaScript，或在本页顶部下载笔记本。",
    )
    yield element("div", note, class_="without-script")
    yield from help_for(task, f"```python\n{task.solution()}```", typeset(task.say("explanation")))
    feedback = [
        task.say(group, name) for group in ("mistakes", "rules") for name in task.words.get(group, {})
    ]
    yield element("div", *map(typeset, feedback), hidden="")


def quiz_blocks(quiz: Quiz) -> Iterator[str]:
    for letter, key in quiz.options.items():
        result, label = quiz.check(key), f'<span class="letter">{letter}</span> {quiz.say("options", key)}'
        why = f"<strong>{result.headline}</strong>{result.words}"
        yield folded(label, why, class_="option", data_key=key, data_status=result.status)


def form(id: str) -> str:
    item = exercises.get(id)
    if isinstance(item, Problem):
        blocks = help_for(item, item.solution())
    else:
        blocks = task_blocks(item) if isinstance(item, CodingTask) else quiz_blocks(item)
    return element("div", statement(item), *blocks, class_=f"exercise {item.kind}", id=f"exercise-{id}")


def link(item: CodingTask | Quiz, number: int) -> str:
    name = escape(re.sub(r"[$`]", "", title(item)))
    answer = f' data-answer="{escape(item.answer)}"' if isinstance(item, Quiz) else ""
    return f'<a href="{item.chapter}.html#exercise-{item.id}" title="{name}"{answer}>{number}</a>'


def row(label: str, items: list[CodingTask | Quiz]) -> str:
    links = "".join(link(item, number) for number, item in enumerate(items, 1))
    return f'<div class="row"><span>{label}</span><div>{links}</div></div>' if items else ""


def exercises_held(app: Sphinx, page: str) -> list[CodingTask | Quiz]:
    """The exercises on the pages that are being built beside `page`."""
    pages = [other for other in app.env.found_docs if Path(other).parent == Path(page).parent]
    notebooks = (json.loads(Path(app.env.doc2path(other)).read_bytes()) for other in pages)
    ids = {cell["metadata"].get("exercise") for notebook in notebooks for cell in notebook["cells"]}
    return [item for item in map(exercises.get, in_book_order(ids - {None})) if not isinstance(item, Problem)]


def in_book_order(ids: set[str]) -> list[str]:
    return [id for number in sorted({id[:2] for id in ids}) for id in bank.load(number) if id in ids]


def overview(held: list[CodingTask | Quiz], id: str) -> str:
    """For each chapter, a link to each exercise, for the scripts of the progress and marking pages."""
    chapters = []
    for stem, group in groupby(held, key=lambda item: item.chapter):
        items = list(group)
        labels = {"code": t("Tasks", "编程题"), "quiz": t("Questions", "选择题")}
        rows = [row(label, [item for item in items if item.kind == kind]) for kind, label in labels.items()]
        chapters.append(element("div", f"[]({stem}.ipynb)", *rows, class_="chapter"))
    return element("div", *chapters, id=id)


def with_forms(cells: list[Any], mark: str, form: Callable[[str], str]) -> Iterator[Any]:
    """The `cells`, with one form in place of all those whose metadata give the same id under `mark`."""
    for id, group in groupby(cells, key=lambda cell: cell["metadata"].get(mark)):
        if id:
            yield {**next(group), "metadata": {}, "source": form(id)}
        else:
            yield from group


def swap_cells(app: Sphinx, page: str, source: list[str]) -> None:
    """Change the notebook as Sphinx reads it. The file that a reader downloads stays as it was."""
    notebook = json.loads(source[0])
    with using_language(app.config.language[:2]):
        cells = list(with_forms(notebook["cells"], "exercise", form))
        for cell in cells:
            if view := VIEW.search(text := "".join(cell["source"])):
                cell["source"] = text.replace(view[0], overview(exercises_held(app, page), view[1]))
    source[0] = json.dumps({**notebook, "cells": cells})


def add_assets(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object) -> None:
    body = context.get("body", "")
    if 'class="exercise ' in body or 'id="progress-view"' in body:
        app.add_css_file("exercises/exercises.css")
        app.add_js_file("exercises/page.js", type="module")
    if 'id="marking-view"' in body:
        app.add_css_file("exercises/exercises.css")
        app.add_css_file("exercises/marking.css")
        app.add_js_file("exercises/marking.js", type="module")
    if 'class="exercise code"' in body and app.config.language == "en":  # the Chinese edition borrows it
        install_python(Path(app.outdir, "_static", "python"))


def copy_scripts(app: Sphinx) -> None:
    """Serve our scripts as they are, but bundle codemirror.js with its packages, and add their licences."""
    folder, modules = Path(app.outdir, "_static", "exercises"), ROOT / "node_modules"
    copy_asset(STATIC, folder, excluded=lambda name: name == "codemirror.js")
    options = ["--bundle", "--minify", "--format=esm", "--log-level=warning", f"--outdir={folder}"]
    subprocess.run([modules / ".bin" / "esbuild", STATIC / "codemirror.js", *options], check=True)
    licences = (path for name in EDITOR_PACKAGES for path in sorted(modules.glob(f"{name}/LICENSE*")))
    text = "\n".join(f"{path.parent.relative_to(modules)}\n\n{path.read_text('utf-8')}" for path in licences)
    (folder / "LICENSE-codemirror.txt").write_text(text, encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", copy_scripts)
    app.connect("source-read", swap_cells)
    app.connect("html-page-context", add_assets)
