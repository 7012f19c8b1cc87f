"""The report itself: how it is made, shown in a notebook and saved."""

import warnings
from base64 import b64encode
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from string import Template
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.checks import UndefinedMetricWarning, as_share, check_aligned, trusted_spelling
from mlcourse.intervals.sample import STRETCHES, as_sample
from mlcourse.language import current_language, t, using_language
from mlcourse.metrics import describe
from mlcourse.metrics.info import Metric
from mlcourse.reporting import page, wording
from mlcourse.reporting.analysis import by_class
from mlcourse.reporting.figures import MAX_CLASSES, draw
from mlcourse.reporting.measures import measures_for
from mlcourse.reporting.order import add_last_value, has_streaks
from mlcourse.reporting.result import Results
from mlcourse.reporting.study import as_models, as_study
from mlcourse.reporting.subgroups import as_parts, split, subgroups
from mlcourse.reporting.words import resource, say
from mlcourse.splitters.times import as_times, date_index


def report(
    y_true: ArrayLike | None,
    predictions: Any,
    *,
    metric: Metric | None = None,
    threshold: float | None = None,
    sample_weight: ArrayLike | None = None,
    times: ArrayLike | None = None,
    by: Any = None,
    task: str | None = None,
    pos_label: Any = None,
    groups: ArrayLike | None = None,
    costs: ArrayLike | None = None,
    labels: ArrayLike | None = None,
    lang: str | None = None,
    level: float = 0.95,
) -> "Report":
    """Evaluate models on one test set: a baseline, metrics with intervals, figures and paired comparisons.

    Parameters
    ----------
    y_true, predictions : the true values, and `{name: column}` (or a data frame, or one column) of predicted
        labels, scores for the positive class, tables of class probabilities, or quantities. With
        `y_true=None` the predictions are marks, of which more is better.
    metric, threshold : the function to compare the models on, and the score from which a row is called
        positive.
    sample_weight : the number of population rows that each row stands for.
    groups, times : each row's patient, question or other source, or else its time. A pandas index of dates
        gives times.
    by : each row's subgroup, or `{name: column}` for several ways to divide the rows.
    task : "binary", "multiclass" or "regression". Needed where the data leave a doubt.
    pos_label : the positive class of a binary task, unless its labels are 0 and 1, -1 and 1, or booleans.
    costs, labels : `costs[truth][prediction]`, and the order of the classes in any table that does not name
        them.
    lang, level : "en" or "zh" (by default the language of `setup`), and the level of the intervals.

    >>> result = report([0, 1] * 20, {"tree": [0, 1] * 18 + [1, 0] * 2}, lang="en")
    >>> result.scores["accuracy"][0]
    0.9 (95% interval 0.7695 to 0.9604)
    >>> result.findings[0].split(":")[0]
    '“tree” beats the baseline on accuracy'
    """
    lang, level = current_language() if lang is None else lang, as_share(level, "level")
    with using_language(lang), warnings.catch_warnings(action="ignore", category=UndefinedMetricWarning):
        models, parts = as_models(y_true, predictions, say("model")), as_parts(by)
        columns, n_models = {f"predictions[{name!r}]": column for name, column in models.items()}, len(models)
        rows = {"y_true": y_true, **columns, **parts, "sample_weight": sample_weight}
        n = check_aligned(**rows, groups=groups, times=times)
        if times is not None:
            times = as_times(times, "times")
        elif groups is None and (dates := date_index(*rows.values())) is not None:
            times = dates if dates.max() >= STRETCHES else None
        sample = as_sample(np.empty(n), groups, times, sample_weight)
        info = None if metric is None else describe(metric)
        pos_label = info.options.get("pos_label", pos_label) if info else pos_label
        weights = None if sample_weight is None else np.array(sample_weight, float).ravel()
        asked = {"pos_label": pos_label, "costs": costs, "labels": labels, "threshold": threshold}
        study = as_study(y_true, columns, weights, info, task, **asked)
        divisions = [split(*each) for each in parts.items()]
        design = "groups" if groups is not None else "rows" if times is None else "times"
        if design == "rows" and has_streaks(study, n_models, [codes for _, codes in divisions]):
            design = "streaks"
            sample = as_sample(np.empty(n), times=np.arange(n), sample_weight=sample_weight)
        if groups is None:
            add_last_value(study, times, n_models)
        result = Report(list(models), study, sample, level, design, metric is not None, lang=lang)
        measures = measures_for(study, metric)
        with trusted_spelling():
            for name, measure in measures.items():
                result.add(name, measure)
            result.subgroups = subgroups(divisions, measures[result.metric], sample, n_models, level)
        if study.kind == "tables" and len(study.classes) <= MAX_CLASSES:
            result.classes = by_class(study, sample, result.featured, level)
        return result


@dataclass(repr=False, eq=False)
class Report(Results):
    """What `report` returns. It shows itself in a notebook, prints as text, and saves as one HTML file.

    `scores[metric]` has an interval for each of `names` and then each baseline's score. `pairs` holds the
    comparisons and `subgroups` what `by` asked for. `findings`, `setting` and `limits` are the sentences.
    """

    lang: str = "en"

    @cached_property
    def findings(self) -> list[str]:
        with using_language(self.lang):
            return wording.findings(self)

    @cached_property
    def setting(self) -> list[str]:
        with using_language(self.lang):
            return wording.setting(self)

    @cached_property
    def limits(self) -> list[str]:
        with using_language(self.lang):
            return wording.limits(self)

    def save(self, path: str | Path) -> None:
        """Write the report to `path` as one HTML file that needs no network."""
        with using_language(self.lang):
            html = Template(resource("page.html")).substitute(
                lang=t("en", "zh-CN"), title=say("title"), body=self._html(self._figures, heading="h2")
            )
        Path(path).write_text(html, encoding="utf-8")

    def __repr__(self) -> str:
        return "\n".join([*self.findings, *self.setting, *self.limits])

    def _repr_html_(self) -> str:
        return self._html(self._figures)

    def _ipython_display_(self) -> None:
        # A figure's bytes differ between machines. As outputs of their own they leave the HTML reproducible.
        from IPython.display import display

        display({"text/html": self._html([]), "text/plain": repr(self)}, raw=True)
        for png, caption in self._figures:
            image = {"image/png": b64encode(png).decode(), "text/plain": caption}
            display(image, metadata={"image/png": {"alt": caption, "width": 420}}, raw=True)
            style = ' class="mathjax_ignore" style="font-size: 0.9em; text-align: center"'
            display({"text/html": page.tags("p", [caption], style), "text/plain": caption}, raw=True)

    @cached_property
    def _figures(self) -> list[tuple[bytes, str]]:
        with using_language(self.lang):
            return draw(self)

    def _html(self, figures: list[tuple[bytes, str]], heading: str = "h3") -> str:
        with using_language(self.lang):
            return page.body(self, figures, heading)
