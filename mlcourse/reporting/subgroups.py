"""Each subgroup's score, and which subgroups differ from the others by more than chance."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from mlcourse.checks import as_array, as_groups, encode
from mlcourse.intervals import Interval
from mlcourse.intervals.formulas import TooLittleData, student
from mlcourse.intervals.sample import Sample
from mlcourse.metrics import describe
from mlcourse.reporting.analysis import corrected, interval, score
from mlcourse.reporting.measures import Measure
from mlcourse.reporting.study import by_name
from mlcourse.splitters.base import rows_of_each

MOST, LEAST_ROWS, LEAST_OF_A_CLASS = 200, 20, 5


@dataclass(frozen=True)
class Subgroup:
    """For each model: its score on these rows, its mean in the other subgroups, and the gap's corrected p."""

    name: str
    n_rows: int
    scores: list[Interval]  # with no ends where the subgroup is too small to judge
    others: list[float]
    pvalues: list[float]


def as_parts(by: Any) -> dict[str, Any]:
    """The columns of `by`, under the names that messages give them."""
    if by is None:
        return {}
    columns = by_name(by, "by", "")
    return {f"by[{name!r}]" if name else "by": column for name, column in columns.items()}


def split(name: str, column: Any) -> tuple[list[str], np.ndarray]:
    """The subgroups' names, and each row's number among them."""
    values = as_array(name, column).ravel()
    if values.dtype == object and hasattr(values[0], "closed"):  # the bins of pandas.cut
        values = np.array([str(value) if value == value else None for value in values])
    codes = as_groups(values, name)
    if codes.max() >= MOST:
        raise ValueError(
            f"{name} has {codes.max() + 1:,} subgroups. Pass at most {MOST}: merge them, or cut into bins."
        )
    example = np.empty(codes.max() + 1, int)
    example[codes] = np.arange(len(codes))
    prefix = f"{name[4:-2]} = " if name != "by" else ""
    return [f"{prefix}{value}" for value in values[example]], codes


def subgroups(
    parts: list[tuple[list[str], np.ndarray]], measure: Measure, sample: Sample, n_models: int, level: float
) -> list[Subgroup]:
    found: list[Subgroup] = []
    for names, codes in parts:
        members = rows_of_each(codes)
        cells = [judge(measure, sample, rows, n_models, level) for rows in members]
        sizes = np.bincount(codes, sample.weights)
        gaps = [gaps_among([row[i] for row in cells], sizes, measure.sign) for i in range(n_models)]
        for g, (name, rows) in enumerate(zip(names, members)):
            others, pvalues = map(list, zip(*(model[g] for model in gaps)))
            found.append(Subgroup(name, len(rows), [cell.score for cell in cells[g]], others, pvalues))
    adjusted = iter(corrected([p for each in found for p in each.pvalues]))
    return [replace(each, pvalues=[next(adjusted) for _ in each.pvalues]) for each in found]


class Cell(NamedTuple):
    """One model in one subgroup. Where that is too small to judge, it has a score and no more."""

    score: Interval
    error: float = math.nan
    df: float = math.nan
    n_rows: float = 0  # effective
    tally: tuple[int, int] | None = None  # hits and tries, if the score is a proportion of independent rows


def judge(measure: Measure, sample: Sample, rows: np.ndarray, n_models: int, level: float) -> list[Cell]:
    info = measure.metric and describe(measure.metric)
    if sample.weights is not None and not sample.weights[rows].any():
        return [Cell(interval(None, level))] * n_models
    part, cells = replace(sample, y_true=measure.truth).take(rows), []
    queries = info and info.options.get("queries")
    options = {} if queries is None else {"queries": np.asarray(queries)[rows]}
    enough = len(rows) >= LEAST_ROWS
    if info and info.form in ("counts", "ranks"):
        enough = enough and len(rows) - np.bincount(encode(part.y_true)[1]).max() >= LEAST_OF_A_CLASS
    for column in measure.columns[:n_models]:
        found = score(measure.metric, part, column[rows], **options)
        cell = Cell(ends := interval(found, level, enough))
        if found and not math.isnan(ends.low):
            found = found.marks if found.info.form == "queries" and found.marks else found
            marks = found.marks
            hits = marks.prediction if marks and marks.is_proportion and marks.sample.plain else None
            tally = None if hits is None else (int(hits.sum()), len(hits))
            with suppress(TooLittleData):
                cell = Cell(ends, found.error, found.df, found.n_rows, tally)
        cells.append(cell)
    return cells


def gaps_among(cells: list[Cell], sizes: np.ndarray, sign: int) -> list[tuple[float, float]]:
    """For each subgroup, the mean of the others' scores by size, and the p-value of its gap to them."""
    others, pvalues = np.full((2, len(cells)), math.nan)
    judged = np.flatnonzero([not math.isnan(cell.error) for cell in cells])
    if len(judged) > 1:
        kept = [cells[g] for g in judged]
        estimates, tallies = np.array([c.score.estimate for c in kept]), [c.tally for c in kept]
        shares = sizes[judged] * (1 - np.eye(len(kept)))  # a row for each subgroup, without itself
        shares /= shares.sum(axis=1, keepdims=True)
        others[judged] = shares @ estimates
        gaps = estimates - others[judged]
        pvalues[judged] = fisher(*np.array(tallies).T) if all(tallies) else welch(kept, gaps, shares)
        if len(kept) == 2:  # they have one gap, which is told from the side of the worse
            pvalues[judged[np.argmax(sign * estimates)]] = math.nan
    return list(zip(others.tolist(), pvalues.tolist()))


def welch(cells: list[Cell], gaps: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """Welch's p-value for each subgroup's gap to the others, which count by their `shares`.

    A subgroup that happens to lack mistakes also looks too steady. So, by a rule of our own, its variance is
    taken to be no less than that of an average subgroup of its size.
    """
    errors, df, rows = np.array([(c.error, c.df, c.n_rows) for c in cells]).T
    per_row = np.sum(errors**2 * rows**2) / max(rows.sum(), 1)
    variances = np.maximum(errors**2, per_row / np.maximum(rows, 1))
    pvalues = []
    for gap, parts in zip(gaps, (shares**2 + np.eye(len(cells))) * variances):
        degrees = parts.sum() ** 2 / np.sum(parts**2 / df) if parts.any() else math.inf
        pvalues.append(student("", gap, parts.sum() ** 0.5, degrees).pvalue)
    return np.array(pvalues)


def fisher(hits: np.ndarray, tries: np.ndarray) -> np.ndarray:
    """Fisher's exact p-value for each subgroup against all the others: twice the smaller tail."""
    from scipy import stats

    margins = tries.sum(), hits.sum(), tries
    tails = stats.hypergeom.cdf(hits, *margins), stats.hypergeom.sf(hits - 1, *margins)
    return np.minimum(2 * np.minimum(*tails), 1)
