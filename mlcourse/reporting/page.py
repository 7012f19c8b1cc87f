"""A report as HTML. Names and sentences are escaped here, so users' text stays text."""

import math
from base64 import b64encode
from collections.abc import Iterator
from html import escape
from typing import Any

from mlcourse.intervals import Interval
from mlcourse.language import t
from mlcourse.reporting.result import FEW_MODELS, Results
from mlcourse.reporting.words import figures_of, listed, method_name, metric_name, resource, say

Rows = list[tuple[str, list[str]]]  # each has a name, which is text, and cells, which are HTML


def body(r: Any, figures: list[tuple[bytes, str]], heading: str) -> str:
    sections = [
        ("findings", f"<ul>{tags('li', r.findings)}</ul>" + tags("p", [t(" ", "").join(r.setting)])),
        *tables(r),
        ("limits", f"<ul>{tags('li', r.limits)}</ul>"),
        ("figures", f'<div class="figures">{"".join(figure(*each) for each in figures)}</div>'),
    ]
    html = "\n".join(
        tags(heading, [say(f"{key}_title", metric=metric_name(r.metric))]) + text for key, text in sections
    )
    return (
        f'<div class="mlcourse-report mathjax_ignore tex2jax_ignore" lang="{t("en", "zh-CN")}">\n'
        f"<style>\n{resource('report.css')}</style>\n{html}\n</div>\n"
    )


def tables(r: Results) -> Iterator[tuple[str, str]]:
    study, n = r.study, len(r.names)
    names, shown = [*r.names, *map(say, study.baselines)], r.featured
    yield "scores", score_table(r, names)
    if len(study.classes) == 2 and (study.costs is not None or study.threshold is not None):
        counts = [study.confusion(i).ravel() for i in range(n)]
        rows = [
            (name, [f"{x:,.0f}" for x in (tp + fp, tp, fp, fn, tn)])
            for name, (tn, fp, fn, tp) in zip(names, counts)
        ]
        note = "" if study.threshold is None else say("threshold_note", threshold=study.threshold)
        yield "decision", table([say(key) for key in ("model", "alerts", "tp", "fp", "fn", "tn")], rows, note)
    if r.classes:
        header = [f"{names[i]}: {metric_name(key)}" for i in shown for key in ("recall", "precision")]
        rows = [(str(name), list(map(cell, row))) for name, row in r.classes.items()]
        yield "classes", table([say("class"), *header], rows)
    if r.subgroups:
        rows = []
        for each in r.subgroups:
            marked = zip(each.scores, each.pvalues)
            cells = [cell(score, mark=p <= 1 - r.level, missing="too_small") for score, p in marked]
            rows.append((each.name, [f"{each.n_rows:,}", *cells]))
        yield "subgroups", table([say("subgroup"), say("rows"), *r.names], rows, say("subgroups_note"))


def score_table(r: Results, names: list[str]) -> str:
    n = len(r.names)
    titles = [
        f"{metric_name(key, capital=True)}\N{NO-BREAK SPACE}{'↑' if r.signs[key] > 0 else '↓'}"
        for key in r.scores
    ]
    cells = [
        [cell(s, *row[:n], missing="no_interval" * (i < n)) for i, s in enumerate(row)]
        for row in r.scores.values()
    ]
    methods = dict.fromkeys(method_name(s) for row in r.scores.values() for s in row if has_method(s))
    note = say("scores_note", level=100 * r.level)
    note += say("methods_note", methods=t("; ", "；").join(methods)) if methods else ""
    if n <= FEW_MODELS:
        return table([say("metric"), *names], list(zip(titles, cells)), note)
    place = {model: i for i, model in enumerate(r.ranking, 1)}
    tied = {i: listed((str(place[j]) for j in r.tied_with(i)), n) or "—" for i in r.ranking}
    rows = [(f"{place[i]}. {names[i]}", [tied[i], *(row[i] for row in cells)]) for i in r.ranking]
    rows += [(names[i], ["", *(row[i] for row in cells)]) for i in range(n, len(names))]
    tests = dict.fromkeys(method_name(pair.difference) for pair in r.pairs if has_method(pair.difference))
    ties = say("ranking_note", metric=metric_name(r.metric), methods=t("; ", "；").join(tests) or "—")
    return table([say("model"), say("tied"), *titles], rows, ties + note)


def has_method(interval: Interval) -> bool:
    return getattr(interval, "method", "identical") != "identical"


def tags(tag: str, texts: list[str], attributes: str = "") -> str:
    return "".join(f"<{tag}{attributes}>{escape(text)}</{tag}>" for text in texts)


def cell(interval: Interval, *peers: Interval, mark: bool = False, missing: str = "no_interval") -> str:
    """An estimate over its interval, or over the words for a `missing` one."""
    text = figures_of(interval, *peers)
    value = say("undefined") if math.isnan(interval.estimate) else text["estimate"]
    below = missing and say(missing) if math.isnan(interval.low) else say("range", **text)
    return (f"<strong>{value}*</strong>" if mark else value) + f"<br><small>{below}</small>" * bool(below)


def table(header: list[str], rows: Rows, note: str = "") -> str:
    head = tags("th", header, ' scope="col"')
    lines = "".join(
        "<tr>"
        + tags("th", [name], ' scope="row"')
        + "".join(f"<td>{html}</td>" for html in cells)
        + "</tr>\n"
        for name, cells in rows
    )
    html = f"<table><thead><tr>{head}</tr></thead>\n<tbody>{lines}</tbody></table>"
    return f'<div class="scroll" tabindex="0">{html}</div>' + tags("p", [note] * bool(note), ' class="note"')


def figure(png: bytes, caption: str) -> str:
    image = f'<img src="data:image/png;base64,{b64encode(png).decode()}" alt="{escape(caption)}">'
    return f"<figure>{image}{tags('figcaption', [caption])}</figure>\n"
