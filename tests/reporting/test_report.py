"""The report's numbers, its sentences, and the page that carries them."""

import re
import warnings
from html import escape
from string import Formatter

import matplotlib as mpl
import numpy as np
import pandas as pd
import polars as pl
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from pytest import approx
from sklearn import metrics as sk

from mlcourse import report
from mlcourse.comparison import holm
from mlcourse.language import current_language
from mlcourse.plots.style import literal, using_style
from mlcourse.reporting.figures import panels
from mlcourse.reporting.words import WORDS

rng = np.random.default_rng(0)
Y = np.arange(200) % 5 < 2
A, B = 1 / (1 + np.exp(1 - rng.normal([[3], [1]] * Y)))
NAMES = ["<b>a</b> $1 $2", "_随机森林"]
CLASSES = np.array(["<i>", "_$x$", "猫"])
KINDS = {
    "labels": (CLASSES[1 * Y], [CLASSES[1 * (A > 0.5)], CLASSES[1 * (B > 0.5)]], {"pos_label": "_$x$"}),
    "scores": (Y, [A, B], {}),
    "multiclass": (CLASSES[np.arange(200) % 3], CLASSES[(np.arange(200) + (np.array([A, B]) > 0.8)) % 3], {}),
    "regression": (A + B, [A + 0.4, B + 0.4], {}),
    "tables": (
        CLASSES[np.arange(200) % 3],
        rng.dirichlet([1, 1, 1], (2, 200)),
        {"by": CLASSES[np.arange(200) // 70]},
    ),
    "marks": (None, [A, B], {"by": {"<b>": Y}}),
    "decision": (Y, [A, B], {"costs": [[0, 1], [5, 0]], "sample_weight": 1 + 9 * ~Y}),
}


def make(kind, **options):
    y, columns, fixed = KINDS[kind]
    return report(y, dict(zip(NAMES, columns)), **fixed, **options)


def first_scores(result):
    return {name: row[0].estimate for name, row in result.scores.items()}


def test_scores_match_scikit_learn():
    found = first_scores(make("labels")) | first_scores(make("scores")) | first_scores(make("regression"))
    assert [found[name] for name in ("accuracy", "f1", "auc", "log_loss", "rmse")] == approx(
        [
            sk.accuracy_score(Y, A > 0.5),
            sk.f1_score(Y, A > 0.5),
            sk.roc_auc_score(Y, A),
            sk.log_loss(Y, A),
            sk.root_mean_squared_error(B, 0 * B + 0.4),
        ]
    )
    y, (a, _), _ = KINDS["multiclass"]
    assert first_scores(make("multiclass"))["macro_f1"] == approx(sk.f1_score(y, a, average="macro"))


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_saved_report_is_one_file_in_which_names_stay_text(kind, lang, tmp_path, caplog):
    settings = mpl.rcParams["font.family"]
    with warnings.catch_warnings(action="error"):  # a missing glyph is a warning or a line in the log
        make(kind, lang=lang, groups=np.arange(200) // 10).save(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert all(escape(name) in page for name in NAMES) and not re.search(
        "<b>|<i>|<script|href=|nan", re.sub('src="data:[^"]+"', "", page)
    )
    assert page.count("<img") == page.count('src="data:image/png') == page.count(' alt="') >= 2
    assert WORDS["limits_title"][lang] in page and len(page) < 150_000
    assert (mpl.rcParams["font.family"], current_language(), caplog.records) == (settings, "en", [])


def test_chinese_sets_a_latin_metric_apart_and_leaves_a_name_as_it_is():
    finding = report(Y, {"模型A": A > 0.5}, metric=sk.f1_score, lang="zh").findings[0]
    assert finding.startswith("就 F1 而言，“模型A”优于基线")


def test_names_stay_text_in_legends():
    result = make("scores")
    with using_style():
        roc = list(panels(result))[1][0]
    assert [text.get_text() for text in roc.get_legend().texts] == [literal(name) for name in NAMES]


def test_a_notebook_gets_reproducible_html_and_separate_figures():
    InteractiveShell.instance()
    try:
        with capture_output() as shown:
            make("scores")._ipython_display_()
    finally:
        InteractiveShell.clear_instance()
    html = shown.outputs[0].data["text/html"]
    assert "<img" not in html and html == make("scores")._html([])
    assert len([out.metadata["image/png"]["alt"] for out in shown.outputs if "image/png" in out.data]) == 4


def test_both_languages_fill_in_the_same_values():
    for entry in WORDS.values():
        english, chinese = ({part[1] for part in Formatter().parse(entry[lang])} - {None} for lang in entry)
        assert english == chinese


def test_each_verdict_follows_the_evidence():
    result = report(Y, {"good": A, "close": A + rng.normal(0, 0.01, 200), "flipped": -A})
    text = "\n".join(result.findings + report(Y, {"good": A, "twin": A}).findings)
    assert "“good” beats the baseline" in text and "“flipped” is worse than the baseline" in text
    assert "“good” and “twin” give the same answer" in text
    assert re.search("cannot tell “(good|close)” from “(good|close)”.*does not show them to be equal", text)
    assert [pair.pvalue for pair in result.pairs] == approx(holm([p.difference.pvalue for p in result.pairs]))


def test_a_smaller_error_wins():
    assert report(A, {"far": A + B, "near": A + B / 9}).findings[0].startswith("“near” beats “far” on RMSE")


def test_a_lead_that_the_correction_removes_is_not_called_a_win():
    y, row = np.arange(100) % 2, np.arange(100)
    result = report(y, {"a": y ^ (row < 2), "b": y ^ ((row >= 2) & (row < 12)), "c": y ^ (row < 3)})
    assert any("is not established" in sentence for sentence in result.findings)


def test_groups_prevent_a_false_alarm_from_copied_rows():
    y, row = np.arange(20) % 2, np.arange(20)
    y, a, b, groups = (np.repeat(column, 30) for column in (y, y ^ (row < 2), y ^ (row > 15), row))
    assert report(y, {"a": a, "b": b}).pairs[-1].pvalue < 0.05
    assert report(y, {"a": a, "b": b}, groups=groups).pairs[-1].pvalue > 0.2


def test_rare_positives_switch_the_comparison_to_balanced_accuracy():
    result = report(np.arange(200) < 10, np.arange(200) < 0)
    assert next(iter(result.scores)) == "balanced"
    assert "divides by zero" in repr(result) and "few test rows (10)" in repr(result)


def test_costs_follow_labels_and_set_the_threshold():
    y = np.where(Y, "bad", "good")
    result = report(y, A, pos_label="bad", costs=[[0, 5], [1, 0]], labels=["bad", "good"])
    called = A > 1 / 6
    assert [score.estimate for score in result.scores["cost"]] == approx(
        [np.mean(5 * (Y & ~called) + (~Y & called)), 0.6]
    )


@pytest.mark.parametrize(
    ("y", "pred", "groups"),
    [(Y, A, np.arange(200) % 3), ([0, 0, 0, 1], [0.1, 0.2, 0.3, 0.4], None), ([0.5, 1.5], [0.1, 0.7], None)],
)
def test_too_little_data_gets_no_verdict(y, pred, groups):
    result = report(y, pred, groups=groups)
    assert "too few" in result.findings[0] and "no interval" in result._repr_html_()


def test_data_frames_give_the_same_report():
    columns = {"y": Y, "a": A, "b": B}
    for frame in (pd.DataFrame(columns), pl.DataFrame(columns)):
        assert repr(report(frame["y"], frame[["a", "b"]])) == repr(report(Y, {"a": A, "b": B}))


@pytest.mark.parametrize(
    ("y", "predictions", "options", "names"),
    [
        ([1, 2, 3], [1, 2, 2], {}, "task='multiclass' or task='regression'"),
        ([0, 1, 1], [0, 1, 2], {}, "task='binary'"),
        (["a", "b"], [0.1, 0.9], {}, "pos_label"),
        (["a", "b"], ["a", "b"], {"pos_label": "a", "costs": [[0, 1], [5, 0]]}, "labels="),
        (Y, 9 * A, {"costs": [[0, 1], [5, 0]]}, "probabilities"),
        (A, B, {"costs": [[0, 1], [5, 0]]}, "costs"),
        (Y, {"m": A[1:]}, {}, r"predictions\['m'\]"),
        (Y, {"m": A * np.nan}, {}, r"predictions\['m'\]"),
        (Y, {}, {}, "predictions"),
        (Y, A, {"groups": [1, 2]}, "groups"),
        (Y, A, {"task": "ranking"}, "task"),
        (Y, A, {"lang": "fr"}, "lang"),
        (Y, A, {"level": 95}, "level"),
        ([1, 1], [1, 0], {}, "two classes"),
    ],
)
def test_doubtful_input_is_named(y, predictions, options, names):
    with pytest.raises(ValueError, match=names):
        report(y, predictions, **options)


def test_one_confident_mistake_gives_no_impossible_or_rounded_away_number():
    result = report([0, 1] * 20, {"a": [0.0, 1.0] * 19 + [1.0, 0.3]})
    assert result.pairs[0].difference.estimate < result.pairs[0].difference.high <= 0.5 + 1e-12
    assert "<td>0.693</td>" in result._repr_html_()  # the baseline's log loss, beside a very wide interval
