"""The Sphinx extension that turns a notebook's drills into forms, which need no Python in the page.

The HTML holds one problem and its solution. static/drills/drills.js fetches the others when asked.
"""

import json
import re
from itertools import islice
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.fileutil import copy_asset

from mlcourse.exercises import Result, drills
from mlcourse.exercises.drills.drill import remarks, unknown
from mlcourse.exercises.drills.text import as_html
from mlcourse.language import t, using_language
from tools.exercise_cells import drill_title
from tools.site.exercises import element, folded, with_forms

STATIC = Path(__file__).parent / "static" / "drills"
POOL = 50


def pool(id: str) -> list[drills.Draw]:
    return list(islice(drills.get(id).series("site"), POOL))


def form(id: str) -> str:
    first = pool(id)[0]
    statement = element("div", as_html(first.statement), class_="statement")
    working = element("div", as_html(first.solution), class_="working")
    solution = folded(t("Solution", "参考答案"), working, class_="solution")
    title = f"**{drill_title(first.drill)}**"
    return element("div", title, statement, solution, class_="exercise drill", id=f"drill-{id}")


def verdict(result: Result) -> dict[str, str]:
    return {"status": result.status, "headline": result.headline, "words": result.words}


def data(id: str) -> dict[str, Any]:
    """All that the script needs to set the problems and to judge an answer as `Draw.check` does."""
    problems = [
        {
            "statement": as_html(draw.statement),
            "working": as_html(draw.solution),
            "whole": draw.whole,
            "known": [[value, within, verdict(result)] for value, within, result in draw.verdicts()],
        }
        for draw in pool(id)
    ]
    others = {name: verdict(Result("unattempted", remarks()[name])) for name in ("blank", "unreadable")}
    return {"problems": problems, **others, "unknown": verdict(unknown())}


def swap_cells(app: Sphinx, page: str, source: list[str]) -> None:
    notebook = json.loads(source[0])
    with using_language(app.config.language[:2]):
        cells = list(with_forms(notebook["cells"], "drill", form))
    source[0] = json.dumps({**notebook, "cells": cells})


def add_assets(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object) -> None:
    if ids := re.findall(r'class="exercise drill" id="drill-(\w+)"', context.get("body", "")):
        app.add_css_file("drills/drills.css")
        app.add_js_file("drills/drills.js", type="module")
    with using_language(app.config.language[:2]):
        for id in ids:
            text = json.dumps(data(id), ensure_ascii=False)
            Path(app.outdir, "_static", "drills", f"{id}.json").write_text(text, encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", lambda app: copy_asset(STATIC, Path(app.outdir, "_static", "drills")))
    app.connect("source-read", swap_cells)
    app.connect("html-page-context", add_assets)
