"""The figures of a report, as small PNG files drawn without pyplot."""

import io
import math
from collections.abc import Iterator
from dataclasses import astuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from PIL import Image

from mlcourse import metrics, plots
from mlcourse.intervals import Interval
from mlcourse.language import t
from mlcourse.metrics.probability import bins_of
from mlcourse.plots.style import legend_above, literal, using_style
from mlcourse.reporting.analysis import interval, score
from mlcourse.reporting.result import Results
from mlcourse.reporting.subgroups import Subgroup
from mlcourse.reporting.words import metric_name, say

MAX_DOTS, MAX_CLASSES, MAX_SUBGROUPS = 2000, 100, 40
Panels = Iterator[tuple[Axes, str]]


def draw(r: Results) -> list[tuple[bytes, str]]:
    """Each figure and its caption."""
    with using_style():
        return [(as_png(ax), caption) for ax, caption in panels(r)]


def panels(r: Results) -> Panels:
    study, scores = r.study, r.scores[r.metric]
    facts = {"metric": metric_name(r.metric), "level": 100 * r.level}
    if not any(math.isnan(each.low) for each in scores[: len(r.names)]):
        ax = new_axes(1.3 + 0.4 * len(r.names))
        names, label = [short(r.names[i]) for i in r.ranking], metric_name(r.metric, capital=True)
        plots.plot_intervals([scores[i] for i in r.ranking], names, xlabel=literal(label), ax=ax)
        ax.locator_params(axis="x", nbins=4)
        line = ""
        if study.baselines:
            ax.axvline(scores[-1].estimate, color=plots.COLORS.neutral, ls="--", lw=1.4)
            line = say("figure_baseline", b=say(f"the_{study.baselines[-1]}"))
        yield ax, say("figure_intervals", **facts) + line
    for start in range(0, len(r.subgroups), MAX_SUBGROUPS):
        yield subgroup_panel(r, r.subgroups[start : start + MAX_SUBGROUPS]), say("figure_subgroups", **facts)
    if study.kind == "scores":
        yield from curves(r)
    if study.probabilities:
        caption = "figure_calibration" if study.kind == "scores" else "figure_top_label"
        yield reliability(r), say(caption, **facts)
    if study.kind == "regression":
        yield from residuals(r)
    if study.kind in ("labels", "multiclass", "tables") and len(study.classes) <= MAX_CLASSES:
        classes = [short(each, 16) for each in study.classes]
        for i in r.featured:
            ax = plots.plot_confusion_matrix(study.confusion(i).round().astype(int), classes, ax=new_axes())
            ax.set_title(literal(short(r.names[i])))
            yield ax, say("figure_confusion", name=r.names[i])


def curves(r: Results) -> Panels:
    study, roc, pr = r.study, new_axes(), new_axes()
    prevalence = np.average(study.truth, weights=study.weights)
    for i in r.featured:
        rows = {"y_true": study.truth, "y_score": study.predictions[i], "sample_weight": study.weights}
        plots.plot_roc(metrics.roc_curve(**rows), label=short(r.names[i]), ax=roc)  # type: ignore[arg-type]
        curve = metrics.precision_recall_curve(**rows)  # type: ignore[arg-type]
        plots.plot_precision_recall(curve, prevalence=prevalence, label=short(r.names[i]), ax=pr)
    yield from [(roc, say("figure_roc")), (pr, say("figure_pr"))]


def reliability_bins(r: Results, model: int) -> Iterator[tuple[float, Interval]]:
    """For bins of equal count: the mean probability, and how often the event came about."""
    study, p, event = r.study, r.study.predictions[model], r.study.truth
    if p.ndim == 2:
        p, event = p.max(axis=1), p.argmax(axis=1) == study.truth
    bins = bins_of(p, int(np.clip(len(p) // 50, 3, 10)), "quantile")
    counted = np.full(len(p), True) if study.weights is None else study.weights > 0
    for each in np.unique(bins[counted]):
        rows = np.flatnonzero(counted & (bins == each))
        sample = r.sample.take(rows)
        seen = interval(score(None, sample, 1.0 * event[rows]), r.level)
        yield np.average(p[rows], weights=sample.weights), seen


def reliability(r: Results) -> Axes:
    ax, top = new_axes(), 0.0
    for i, color in zip(r.featured, plots.COLORS.models):
        said, seen = zip(*reliability_bins(r, i))
        share, low, high = zip(*(astuple(each)[:3] for each in seen))
        plots.plot_calibration((share, said), label=short(r.names[i]), color=color, ax=ax)
        ax.vlines(said, low, high, color=color, alpha=0.5, lw=2)
        top = np.nanmax([top, *said, *high, *share])
    if 0 < top < 0.7:  # with rare positives, everything happens in the corner
        ax.set(xlim=(-0.02 * top, 1.08 * top), ylim=(-0.02 * top, 1.08 * top))
        for axis in ax.xaxis, ax.yaxis:
            axis.set_major_locator(MaxNLocator(5))
    if r.study.kind == "tables":
        ax.set_xlabel(t("Probability of the likeliest class", "最可能类别的概率"))
        ax.set_ylabel(t("Share right", "实际判对的比例"))
    return ax


def residuals(r: Results) -> Panels:
    y, axes = r.study.truth, {i: new_axes(3.4) for i in r.featured}
    rows = np.random.default_rng(0).permutation(len(y))[:MAX_DOTS]
    for i, ax in axes.items():
        plots.plot_residuals(y[rows], r.study.predictions[i][rows], ax=ax)
        ax.set_title(literal(short(r.names[i])))
    reach = max(abs(end) for ax in axes.values() for end in ax.get_ylim())  # one scale for all
    for i, ax in axes.items():
        ax.set_ylim(-reach, reach)
        yield ax, say("figure_residuals", name=r.names[i], shown=len(rows), n=len(y))


def subgroup_panel(r: Results, subgroups: list[Subgroup]) -> Axes:
    models, rows = r.featured, np.arange(len(subgroups))
    ax = new_axes(1.5 + len(rows) * (0.16 + 0.1 * len(models)))
    for place, (i, color) in enumerate(zip(models, plots.COLORS.models)):
        estimate, low, high = np.array([astuple(each.scores[i])[:3] for each in subgroups]).T
        y = rows + 0.24 * (place - (len(models) - 1) / 2)
        ax.hlines(y, low, high, color=color, lw=2)
        judged = np.where(np.isnan(low), np.nan, estimate)
        ax.plot(judged, y, "os^"[place], color=color, ms=5, label=literal(short(r.names[i], 14)))
    ax.set_yticks(rows, [literal(short(each.name, 18)) for each in subgroups])
    ax.set(ylim=(len(rows) - 0.5, -0.5), xlabel=literal(metric_name(r.metric, capital=True)))
    ax.locator_params(axis="x", nbins=4)
    legend_above(ax)
    return ax


def new_axes(height: float = 4) -> Axes:
    return Figure(figsize=(4.2, height)).subplots()


def short(name: object, room: int = 24) -> str:
    """`name` on one line that leaves room for the figure. A Chinese character is as wide as two letters."""
    text = " ".join(str(name).split()) or '""'
    room //= 1 if text.isascii() else 2
    return text if len(text) <= room else f"{text[: room // 2]}…{text[1 - room // 2 :]}"


def as_png(ax: Axes) -> bytes:
    file = io.BytesIO()
    ax.figure.savefig(file, format="png", dpi=150)  # type: ignore[union-attr]
    return with_palette(file.getvalue())


def with_palette(png: bytes) -> bytes:
    """The same picture in 256 colours, at about a third of the size."""
    image, file = Image.open(io.BytesIO(png)).convert("RGB"), io.BytesIO()
    image.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(file, "PNG", optimize=True)
    return file.getvalue()
