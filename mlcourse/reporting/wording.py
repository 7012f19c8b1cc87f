"""The numbers of a report put into plain sentences, the most important first."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from mlcourse.intervals import Interval
from mlcourse.intervals.sample import MIN_UNITS
from mlcourse.language import t
from mlcourse.reporting.analysis import Pair
from mlcourse.reporting.result import FEW_MODELS, Results
from mlcourse.reporting.subgroups import Subgroup
from mlcourse.reporting.words import figures_of, listed, method_name, metric_name, pvalue_of, quoted, say


def name_of(r: Results, i: int) -> str:
    return quoted(r.names[i]) if i < len(r.names) else say(f"the_{r.study.baselines[i - len(r.names)]}")


def value_of(r: Results, metric: str, i: int) -> str:
    return figures_of(r.scores[metric][i], *r.scores[metric][: len(r.names)])["estimate"]


def findings(r: Results) -> list[str]:
    """Warnings that change the reading, then model against model, then the baselines, then the details."""
    n, metric = len(r.names), metric_name(r.metric)
    said = [disagreement(r, name, pair) for name, pair in list(r.reversals.items())[:1]]
    said += [
        say("flipped", name=quoted(name), auc=value_of(r, "auc", i), positive=r.study.classes[1])
        for i, name in enumerate(r.names)
        if "auc" in r.scores and r.scores["auc"][i].high < 0.5
    ]
    if n > FEW_MODELS:
        said += standings(r)
    else:  # "same as last time" is the harder baseline, so it comes before the constant
        order = sorted(
            r.pairs, key=lambda p: (max(p.a, p.b) >= n, -max(p.a, p.b, n), r.ranking.index(min(p.a, p.b)))
        )
        said += [verdict(r, pair, before) for pair, before in zip(order, [None, *order])]
    if not r.pairs:
        said.append(say("alone", name=name_of(r, 0), metric=metric, **in_words(r.scores[r.metric][0])))
    said += [
        say("stray", name=name_of(r, i), labels=listed(map(quoted, odd), 5))
        for i, odd in r.study.strays.items()
    ]
    return said + gaps(r)


def in_words(interval: Interval) -> dict[str, Any]:
    text = figures_of(interval)
    ends = say("no_interval" if math.isnan(interval.low) else "interval", level=100 * interval.level, **text)
    return {"estimate": text["estimate"], "interval": ends}


def verdict(r: Results, pair: Pair, before: Pair | None) -> str:
    """What the data show about one pair. It names its method, unless the sentence `before` had the same."""
    gap: Any = pair.difference
    facts = {"a": name_of(r, pair.a), "b": name_of(r, pair.b), "metric": metric_name(r.metric)}
    if math.isnan(pair.pvalue):
        return say("no_verdict", **facts)
    if gap.method == "identical":
        return say("identical", **facts)
    sign = r.signs[r.metric]
    low, high = sorted((sign * gap.low, sign * gap.high))
    lead = Interval(sign * gap.estimate, low, high, gap.level)
    if pair.decided:
        key = "below_baseline" if pair.a >= len(r.names) else "cheaper" if r.metric == "cost" else "better"
    else:
        key = "unclear" if low <= 0 else "lost_in_correction"
    values = {"first": value_of(r, r.metric, pair.a), "second": value_of(r, r.metric, pair.b)}
    same = before is not None and getattr(before.difference, "method", "") == gap.method
    method = "" if same else method_name(gap) + t(", ", "，")
    return say(key, **facts, **values, **in_words(lead), method=method, p=pvalue_of(pair.pvalue))


def disagreement(r: Results, metric: str, pair: Pair) -> str:
    return say(
        "disagree",
        winner=name_of(r, pair.b),
        rival=name_of(r, pair.a),
        metric=metric_name(r.metric),
        other=metric_name(metric),
        first=value_of(r, metric, pair.a),
        second=value_of(r, metric, pair.b),
    )


def standings(r: Results) -> list[str]:
    best, n = r.ranking[0], len(r.names)
    tied = listed(name_of(r, i) for i in r.tied_with(best))
    facts = {"name": name_of(r, best), "metric": metric_name(r.metric), "count": n, "tied": tied}
    said = [say("leads_with_ties" if tied else "leads", **facts, value=value_of(r, r.metric, best))]
    for baseline in reversed(range(n, len(r.study.predictions))):
        beaten = {pair.a for pair in r.pairs if pair.b == baseline and pair.decided}
        rest = listed(name_of(r, i) for i in r.ranking if i not in beaten)
        said.append(say("not_all_beat" if rest else "all_beat", names=rest, b=name_of(r, baseline)))
    return said


def gaps(r: Results) -> list[str]:
    """Which subgroups stand out, and which are too small to tell."""
    if not r.subgroups:
        return []
    cells = [(each.pvalues[i], each, i) for each in r.subgroups for i in range(len(r.names))]
    clear = sorted((cell for cell in cells if cell[0] <= 1 - r.level), key=lambda cell: cell[0])
    said = [standing_out(r, each, i) for _, each, i in clear[:4]]
    said += [say("more_gaps", count=len(clear) - 4)] * (len(clear) > 4)
    said += [say("no_gap")] * (not clear and any(cell[0] > 0 for cell in cells))
    small = [quoted(each.name) for each in r.subgroups if any(math.isnan(s.low) for s in each.scores)]
    return said + [say("small_subgroups", names=listed(small))] * bool(small)


def standing_out(r: Results, subgroup: Subgroup, model: int) -> str:
    here, others = subgroup.scores[model], subgroup.others[model]
    first, second = (figures_of(replace(here, estimate=each))["estimate"] for each in (here.estimate, others))
    key = "gap_worse" if r.signs[r.metric] * (here.estimate - others) < 0 else "gap_better"
    facts = {"name": name_of(r, model), "subgroup": quoted(subgroup.name), "metric": metric_name(r.metric)}
    return say(key, **facts, first=first, second=second, p=pvalue_of(subgroup.pvalues[model]))


def setting(r: Results) -> list[str]:
    """What was evaluated, against which baseline, and on which metric."""
    study, groups = r.study, r.sample.groups
    facts: dict[str, Any] = {"n": len(study.truth), "metric": metric_name(r.metric)}
    facts |= {"groups": 0 if groups is None else groups.max() + 1, "threshold": study.threshold}
    baseline = study.kind
    if study.classes:
        counts = study.counts
        facts |= {"k": np.count_nonzero(counts), "positive": study.classes[1]}
        facts |= {"count": np.count_nonzero(study.truth == 1), "share": counts[1] / counts.sum()}
    if study.decisions:
        facts["constant"] = study.classes[study.decisions[-1][0]]
        baseline = "common" if study.costs is None else "cheap"
    if study.best_constant is not None:
        baseline, facts["constant"] = "best", study.best_constant
    two_costs = study.costs is not None and len(study.classes) == 2
    if study.costs is not None:
        facts |= {"miss": study.costs[1, 0], "alarm": study.costs[0, 1]}
    applies = {
        f"data_{study.kind}": True,
        "data_weights": study.weights is not None,
        f"data_{r.design}": r.design != "rows",
        f"baseline_{baseline}": bool(study.baselines),
        "baseline_last_value": "last_value" in study.baselines,
        "why_chosen" if r.chosen else f"why_{r.metric}": True,
        "two_costs": two_costs,
    }
    return [say(key, **facts) for key in applies if applies[key]]


def limits(r: Results) -> list[str]:
    """What these data cannot show."""
    study, n = r.study, len(r.names)
    n_groups = int(r.sample.groups.max()) + 1 if r.sample.groups is not None else 0
    counts = np.bincount(study.truth).astype(float) if study.classes else np.array([np.inf])
    counts[counts == 0] = np.inf  # a stray label is no class
    scoring, cells = study.kind == "scores", [cell for row in r.scores.values() for cell in row[:n]]
    applies = {
        "undefined_note": any(math.isnan(cell.estimate) for row in r.scores.values() for cell in row),
        "no_interval_note": any(math.isnan(cell.low) and not math.isnan(cell.estimate) for cell in cells),
        "too_few_groups": 0 < n_groups < MIN_UNITS,
        "few_groups": r.design == "groups" and MIN_UNITS <= n_groups < 30,
        "rare_class": counts.min() < 30,
        "heavy_tails": study.kind == "regression",
        "horizon": "last_value" in study.baselines,
        "hard_scores": scoring and any(scores.dtype.kind == "i" for scores in study.predictions),
        "probabilities": scoring and study.probabilities,
        "not_probabilities": scoring and not study.probabilities,
        "independent_rows": r.design == "rows" and study.kind not in ("marks", "ranking"),
        "independent_marks": r.design == "rows" and study.kind == "marks",
        "winner": n > 1,
        "unseen": True,
        "scope": True,
    }
    rarest = study.classes and study.classes[counts.argmin()]
    return [say(key, groups=n_groups, label=rarest, count=counts.min()) for key in applies if applies[key]]
