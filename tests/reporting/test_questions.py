"""The report answers the question that its user has: the right verdict, first, on what was asked."""

import re
from functools import partial

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import signal, stats
from sklearn import metrics as sk

from mlcourse import metrics as m
from mlcourse import report
from mlcourse.intervals import bootstrap_interval, mean_difference
from mlcourse.reporting import analysis
from mlcourse.reporting.figures import reliability_bins

rng = np.random.default_rng(0)
Y = (rng.random(600) < 0.3).astype(int)
A, B = 1 / (1 + np.exp(1.5 - rng.normal([[2], [1]] * Y)))
CLASSES = np.array(["ant", "bee", "fly"])
TABLE = rng.dirichlet([1, 1, 1], 600)
KIND = CLASSES[(TABLE.cumsum(axis=1) < rng.random((600, 1))).sum(axis=1)]


def first(result):
    return result.scores[result.metric][0]


def text(result):
    return re.sub("<style>.*</style>|<[^>]+>", " ", result._html([]), flags=re.S)


def test_the_models_are_compared_first_and_in_words():
    result = report(Y, {"old": B, "new": A}, costs=[[0, 1], [5, 0]])
    saving = result.scores["cost"][0].estimate - result.scores["cost"][1].estimate
    assert repr(result).startswith(f"“new” costs {saving:.3f} less a row than “old”")
    assert (
        all("the baseline" in line for line in result.findings[1:3]) and "paired t test" in result.findings[0]
    )
    (tn, fp), (fn, tp) = sk.confusion_matrix(Y, A > 1 / 6)
    assert re.search(rf"new +{tp + fp} +{tp} +{fp} +{fn} +{tn}\s.*passes 0\.1667", text(result), re.S)


@pytest.mark.parametrize("dated", [True, False])
def test_a_forecast_must_beat_the_last_value(dated):
    y = rng.normal(0.1, 1, 400).cumsum()
    frame = pd.DataFrame(
        {"y": y, "model": y + rng.normal(0, 1.5, 400)}, pd.date_range("2024-01-01", periods=400)
    )
    frame = frame.sample(frac=1, random_state=0) if dated else frame.reset_index(drop=True)
    result = report(frame.y, frame.model)
    assert result.scores["r2"][0].estimate > 0.9
    assert result.scores["mae"][-1].estimate == approx(abs(np.diff(y)).mean(), rel=0.02)
    assert "is worse than “same as last time”" in result.findings[0]


def test_streaks_are_noticed_but_sorted_rows_lose_nothing():
    y, noise = rng.normal(0, 5, (2, 500))
    assert "run in streaks" in repr(report(y, y + signal.lfilter([1], [1, -0.6], noise)))
    said = 0.5 * y + noise / 5
    for order in y.argsort(), (-said).argsort():
        result = report(y[order], said[order])
        assert (result.design, result.study.baselines) == ("rows", ["baseline"])
    for order in Y.argsort(), A.argsort(), np.lexsort((A, Y)):
        assert report(Y[order], A[order]).design == "rows"


@pytest.mark.parametrize("classes", [["ok", "dent"], ["ok", "dent", "scratch"]])
def test_a_stray_label_is_a_mistake_like_any_other_and_is_named(classes):
    y = np.array(classes * 30 + ["ok"] * 400, object)
    options = {"pos_label": "dent"} if len(classes) == 2 else {}
    wrong, stray = (report(y, np.append(label, y[1:]), **options) for label in ("dent", "crack"))
    assert wrong.metric == stray.metric == "balanced"
    assert first(stray).estimate == first(wrong).estimate < 1
    assert "never the truth: “crack”" in repr(stray) and "crack" not in repr(wrong)


def test_costs_are_read_by_their_names():
    costs = pd.DataFrame([[0, 10], [1, 0]], index=[1, 0], columns=[1, 0])
    assert first(report([1] * 20 + [0] * 80, [0] * 10 + [1] * 10 + [0] * 80, costs=costs)).estimate == 1


def test_a_clear_disagreement_between_metrics_comes_first():
    y = rng.random(20_000) < 0.01
    broad, sharp = rng.normal(2.2 * y), rng.normal(6 * y * (rng.random(20_000) < 0.6))
    result = report(y, {"broad": broad, "sharp": sharp})
    assert re.match(
        "The metrics disagree. “broad” .* AUC, but “sharp” .* average precision", result.findings[0]
    )
    assert "disagree" not in repr(report(Y, {"a": A, "b": B}))


def test_true_probabilities_of_a_rare_class_look_calibrated():
    p = rng.beta(0.5, 40, 20_000)
    bins = list(reliability_bins(report(rng.random(20_000) < p, p), 0))
    assert len(bins) == 10 and sum(seen.low <= said <= seen.high for said, seen in bins) >= 8


def test_only_too_little_data_is_called_so(monkeypatch):
    def broken(*args, **options):
        raise ValueError("a fault")

    monkeypatch.setattr(analysis, "interval_of", broken)
    with pytest.raises(ValueError, match="a fault"):
        report(Y, A)


def test_a_missing_text_label_is_blamed_on_its_own_row():
    for columns in ([None, "a", "b"], ["a", "a", "b"]), (["a", "a", "b"], pd.Series([None, "a", "b"])):
        with pytest.raises(ValueError, match="in row 0"):
            report(*columns, pos_label="a")


@pytest.mark.parametrize("groups", [None, np.arange(600) // 10])
@pytest.mark.parametrize(
    "metric", [m.cohen_kappa_score, partial(m.fbeta_score, beta=2), sk.jaccard_score, m.f1_score]
)
def test_any_metric_decides_at_a_threshold(metric, groups):
    names = np.array(["no", "yes"])
    result = report(names[Y], {"a": A, "b": B}, metric=metric, threshold=0.4, pos_label="yes", groups=groups)
    right = bootstrap_interval(metric, Y, A >= 0.4, groups=groups)
    assert (first(result).estimate, first(result).low) == approx((right.estimate, right.low))
    assert "as you asked" in repr(result) and "“a” beats “b”" in result.findings[0]


def test_a_ranking_metric_has_the_query_as_its_unit():
    queries, relevance = np.arange(600) // 10, Y | (np.arange(600) % 10 == 0)
    metric = partial(m.ndcg_score, queries=queries, k=3)
    result = report(relevance, {"a": A, "b": B}, metric=metric, by=queries % 2)
    assert first(result) == bootstrap_interval(metric, relevance, A)
    even = queries % 2 == 0
    assert result.subgroups[0].scores[0].estimate == approx(
        metric(relevance[even], A[even], queries=queries[even])
    )


def test_a_table_of_probabilities_is_read_by_its_names():
    for table in TABLE, pd.DataFrame(TABLE, columns=CLASSES).iloc[:, ::-1]:
        result = report(KIND, table)
        assert [result.scores[name][0].estimate for name in ("top_2", "log_loss")] == approx(
            [sk.top_k_accuracy_score(KIND, TABLE), sk.log_loss(KIND, TABLE)]
        )
        recalls = sk.recall_score(KIND, CLASSES[TABLE.argmax(axis=1)], average=None)
        assert [result.classes[name][0].estimate for name in CLASSES] == approx(recalls)
    assert repr(report(Y, np.column_stack((1 - A, A)))) == repr(report(Y, A))
    ovr = report(KIND, TABLE, metric=partial(sk.roc_auc_score, multi_class="ovr"))
    assert first(ovr).estimate == approx(sk.roc_auc_score(KIND, TABLE, multi_class="ovr"))


def test_weights_stand_for_the_population():
    weights = np.where(Y, 1, 20)
    result = report(Y, A, metric=m.average_precision_score, sample_weight=weights)
    assert [score.estimate for score in result.scores["ap"]] == approx(
        [sk.average_precision_score(Y, A, sample_weight=weights), np.average(Y, weights=weights)]
    )


def test_subgroups_match_fairlearn_and_a_planted_gap_is_found():
    from fairlearn.metrics import MetricFrame

    site = np.append(rng.choice(["north", "south", "east", "west"], 592), ["isle"] * 8)
    said = Y ^ (rng.random(600) < np.where(site == "west", 0.4, 0.1))
    result = report(Y, said, by=site)
    theirs = MetricFrame(metrics=sk.accuracy_score, y_true=Y, y_pred=said, sensitive_features=site).by_group
    assert {each.name: each.scores[0].estimate for each in result.subgroups} == approx(theirs.to_dict())
    assert "does worse for “west”" in result.findings[1] and "Too small to judge: “isle”." in result.findings


def test_two_subgroups_have_one_gap():
    night = np.arange(600) % 2 == 0
    result = report(Y, Y ^ (rng.random(600) < 0.1 + 0.2 * night), by={"night": night})
    assert [line.split(":")[0] for line in result.findings[1:]] == ["“Model” does worse for “night = True”"]


def test_subgroups_may_come_from_several_columns_and_from_bins():
    by = pd.DataFrame({"age": pd.cut(np.arange(600), [-1, 299, 600]), "new": np.arange(600) % 2 == 0})
    assert [each.name for each in report(Y, A, by=by).subgroups] == [
        "age = (-1, 299]",
        "age = (299, 600]",
        "new = False",
        "new = True",
    ]


def test_marks_need_no_truth():
    question, a, b = np.arange(600) // 5, (10 * A).round(), (10 * B).round()
    result = report(None, {"a": a, "b": b}, groups=question)
    assert result.pairs[0].difference == mean_difference(a, b, groups=question)
    assert "baseline" not in text(result) and "mean mark of" in report(None, a).findings[0]


def test_the_other_classs_column_is_suspected():
    assert "the other class's" in report(Y, 1 - A).findings[0]


def test_many_models_get_a_ranking_with_ties():
    result = report(Y, {"good": A, "twin": A + 1e-3 * rng.random(600), "poor": B, "coin": rng.random(600)})
    assert len(result.findings) == 2 and "cannot tell it from" in result.findings[0]
    assert result.findings[1].endswith("“coin”.") and result.ranking[2:] == [2, 3]
    assert (result.tied_with(0), result.tied_with(2)) == ([1], [])
    places = re.findall(r'"row">(\d)\. (\w+)</th><td>([^<]*)', result._html([]))
    assert [tied for _, _, tied in places] == ["2", "1", "—", "—"] and places[2][:2] == ("3", "poor")


@pytest.mark.parametrize(
    ("y", "predictions", "options", "names"),
    [
        (["Cat", "Dog"], ["cat", "Dog"], {"pos_label": "Cat"}, "'cat', where y_true has only 'Cat'"),
        (Y, Y, {"threshold": 0.5}, "holds labels"),
        (A, B, {"threshold": 0.5}, "threshold"),
        (Y, 9 * A, {"metric": m.f1_score}, "threshold="),
        (Y, 9 * A, {"metric": m.log_loss}, "needs probabilities"),
        (None, A, {"metric": m.f1_score}, "needs labels"),
        (Y, A, {"metric": "f1"}, "the function itself"),
        (Y, A, {"by": np.arange(600)}, "600 subgroups"),
        (Y, A, {"by": [1, 2]}, "by has 2"),
        (Y, A, {"sample_weight": -A}, "sample_weight"),
        (KIND, {"t": 2 * TABLE}, {}, r"predictions\['t'\] adds up to 2"),
    ],
)
def test_doubtful_input_is_named(y, predictions, options, names):
    with pytest.raises(ValueError, match=names):
        report(y, predictions, **options)


def test_a_proportions_gap_is_fishers_exact_test():
    marks = np.r_[[1] * 33, [0] * 17, [1] * 430, [0] * 70]
    small, _ = report(None, marks, by=np.arange(550) >= 50).subgroups
    tail = stats.fisher_exact([[33, 17], [430, 70]], alternative="less").pvalue
    assert small.pvalues[0] == approx(2 * tail)


def test_recall_in_a_subgroup_is_tested_on_its_positives():
    y, site = np.tile([1, 0], 200), np.arange(400) >= 200
    said = y * (np.arange(400) % 200 < np.where(site, 180, 140))
    worse, _ = report(y, said, metric=m.recall_score, by=site).subgroups
    tail = stats.fisher_exact([[70, 30], [90, 10]], alternative="less").pvalue
    assert worse.pvalues[0] == approx(2 * tail)


def test_the_baseline_on_f1_always_says_yes():
    timid = Y * (np.arange(600) % 8 == 0)
    result = report(Y, {"timid": timid}, metric=m.f1_score)
    assert result.scores["f1"][1].estimate == approx(sk.f1_score(Y, np.ones(600, int)))
    assert "worse than the baseline" in result.findings[0]
    assert "answers “1”, the best constant" in str(result)


@pytest.mark.parametrize(
    ("metric", "best"),
    [
        (m.mean_absolute_error, np.median),
        (partial(m.mean_pinball_loss, alpha=0.9), partial(np.quantile, q=0.9, method="inverted_cdf")),
        (m.mean_squared_error, np.mean),
    ],
)
def test_the_baseline_of_quantities_suits_the_metric(metric, best):
    y, noise = np.random.default_rng(1).lognormal(size=(2, 301))
    first, *_ = report(y, y + noise, metric=metric).scores.values()
    assert first[1].estimate == approx(metric(y, np.full(301, best(y))))
