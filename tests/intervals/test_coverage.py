"""Default intervals cover the truth, are no wider than they need be, and find real gaps but few false ones.

Each case is run beside the standard method, the percentile bootstrap of rows or of whole groups.
`MLCOURSE_STUDIES=1000 pytest -s tests/intervals/test_coverage.py` prints the table of docs/intervals.md.
"""

import os
from functools import partial

import numpy as np
import pytest

from mlcourse import metrics as m
from mlcourse.intervals import bootstrap_difference, bootstrap_interval
from mlcourse.intervals.formulas import TooLittleData
from tests.intervals import worlds as w
from tests.intervals.worlds import equal, rows, unequal

pytestmark = pytest.mark.filterwarnings("ignore::mlcourse.checks.UndefinedMetricWarning")
STUDIES = int(os.environ.get("MLCOURSE_STUDIES", "300"))
# These two are too noisy for under 1,000 studies.
HEAVY_TAILED = {"Log loss, AUC 0.997, 40 rows", "MSE, log-normal errors, 50 rows"}

MACRO_F1 = partial(m.f1_score, average="macro")
COST = partial(m.cost_sensitive_error, cost_matrix=[[0, 1], [8, 0]])
DEAR = partial(m.cost_sensitive_error, cost_matrix=[[0, 1, 100], [1, 0, 1], [1, 1, 0]])
OVR, NDCG = partial(m.roc_auc_score, multi_class="ovr"), partial(m.ndcg_score, k=5)
STRONG, WEAK = partial(w.labels, auc=0.95, rho=0.8), partial(w.labels, auc=0.95, rho=0.1)
RARE = partial(w.labels, auc=0.95, prevalence=0.05, threshold=1)
TIMED, WEIGHTED = "times", "weights"

# The metric, the groups and the world; then the most width and the least power, as shares of the standard's.
# Where the standard covers too little, they are about a fifth off the figures in docs/intervals.md.
SOUND = 1.15, 0.95
CASES = {
    "Accuracy 0.8, 500 rows": (m.accuracy_score, rows(500), partial(w.labels, auc=0.883), *SOUND),
    "F1, 100 positives": (m.f1_score, rows(500), partial(w.labels, auc=0.9, prevalence=0.2), *SOUND),
    "Kappa, 4 classes in 300 rows": (m.cohen_kappa_score, rows(300), partial(w.classes, k=4), *SOUND),
    "AUC 0.8, 300 rows": (m.roc_auc_score, rows(300), partial(w.scores, auc=0.8), *SOUND),
    "AP, 100 positives": (
        m.average_precision_score,
        rows(400),
        partial(w.scores, auc=0.8, prevalence=0.25),
        *SOUND,
    ),
    "Many-class AUC, 120 rows": (OVR, rows(120), w.tables, 1.5, 0.8),
    "Brier score, 200 rows": (m.brier_score_loss, rows(200), partial(w.probabilities, auc=0.85), *SOUND),
    "MAE, 200 rows": (m.mean_absolute_error, rows(200), w.numbers, *SOUND),
    "nDCG, 50 queries": (NDCG, rows(50), w.searches, *SOUND),
    "Accuracy, 60 groups, weak": (m.accuracy_score, equal(60), WEAK, *SOUND),
    "AP, a tenth of the negatives, weighted": (
        m.average_precision_score,
        WEIGHTED,
        partial(w.scores, auc=0.85, prevalence=0.05),
        1.3,
        0.75,
    ),
    "Accuracy 0.97, 50 rows": (m.accuracy_score, rows(50), partial(w.labels, auc=0.996), 2.0, 0.9),
    "F1, 10 positives": (m.f1_score, rows(200), RARE, 1.0, 0.65),
    "Macro F1, 10 classes in 100 rows": (MACRO_F1, rows(100), partial(w.classes, k=10), 1.3, 0.75),
    "Balanced accuracy, a class of 6 rows": (m.balanced_accuracy_score, rows(300), w.rare_class, 1.8, 0.55),
    "Cost, a dear mistake in 200 rows": (DEAR, rows(200), w.dear_mistake, 2.0, 0.25),
    "AUC 0.99, 143 rows": (
        m.roc_auc_score,
        rows(143),
        partial(w.scores, auc=0.99, prevalence=0.37),
        2.6,
        0.8,
    ),
    "AUC, 30 positives of which 30% are hard": (m.roc_auc_score, rows(600), w.hard_cases, 1.3, 0.75),
    "AP, 10 positives": (
        m.average_precision_score,
        rows(100),
        partial(w.scores, auc=0.9, prevalence=0.1),
        1.3,
        0.7,
    ),
    "MSE, exponential errors, 50 rows": (
        m.mean_squared_error,
        rows(50),
        partial(w.numbers, law="exponential"),
        1.9,
        0.7,
    ),
    "R², Laplace errors, 30 rows": (m.r2_score, rows(30), partial(w.numbers, law="laplace"), 1.4, 0.25),
    "Log loss, AUC 0.997, 40 rows": (m.log_loss, rows(40), partial(w.probabilities, auc=0.997), 3.7, 0.65),
    "Own MSE, 15 rows": (w.own_mse, rows(15), w.numbers, 2.1, 0.5),
    "Accuracy, 5 groups, strong": (m.accuracy_score, equal(5), STRONG, 2.5, 0.3),
    "Accuracy, 10 groups, strong": (m.accuracy_score, equal(10), STRONG, 1.9, 0.6),
    "Accuracy, 10 groups, weak": (m.accuracy_score, equal(10), WEAK, 1.7, 0.75),
    "Recall, 12 unequal groups, strong": (m.recall_score, unequal(12), STRONG, 2.1, 0.4),
    "MCC, 40 unequal groups, strong": (m.matthews_corrcoef, unequal(40), STRONG, 1.7, 0.75),
    "Cost, 12 unequal groups, strong": (COST, unequal(12), STRONG, 2.2, 0.35),
    "Macro F1, 20 unequal groups, strong": (
        MACRO_F1,
        unequal(20),
        partial(w.classes, k=4, rho=0.8),
        1.7,
        0.65,
    ),
    "AUC, 12 unequal groups, strong": (
        m.roc_auc_score,
        unequal(12),
        partial(w.scores, auc=0.9, rho=0.8),
        1.8,
        0.4,
    ),
    "RMSE, 12 unequal groups, strong": (
        m.root_mean_squared_error,
        unequal(12),
        partial(w.numbers, rho=0.8),
        2.6,
        0.3,
    ),
    "MAE, 8 unequal groups, weak": (
        m.mean_absolute_error,
        unequal(8),
        partial(w.numbers, rho=0.1),
        2.2,
        0.75,
    ),
    "Brier score, 5 groups, strong": (
        m.brier_score_loss,
        equal(5),
        partial(w.probabilities, auc=0.95, rho=0.8),
        2.6,
        0.2,
    ),
    "Own F1, 10 groups, strong": (w.own_f1, equal(10), partial(w.labels, auc=0.8, rho=0.8), 1.7, 0.65),
    "MSE, 5 groups, strong": (m.mean_squared_error, equal(5), partial(w.numbers, rho=0.8), 3.3, 0.15),
    "R², 10 groups, strong": (m.r2_score, equal(10), partial(w.numbers, rho=0.8), 1.8, 0.45),
    "MAE, 365 days in streaks": (m.mean_absolute_error, TIMED, w.streaks, 1.7, 0.75),
}
# No method sees a kind of row that the test set lacks. These are held to the coverage that the docs state.
WEAK_CASES = {
    "Accuracy, 10 groups of 100, one in ten far worse": (m.accuracy_score, equal(10, 100), w.rogues, 0.5),
    "MSE, log-normal errors, 50 rows": (
        m.mean_squared_error,
        rows(50),
        partial(w.numbers, law="lognormal"),
        0.83,
    ),
}


def studies(design, world, count):
    rng = np.random.default_rng(0)
    for seed in range(count):
        options = {"n_resamples": 399, "random_state": seed}
        if design == TIMED:
            yield *world(rng, np.arange(365)), options | {"times": np.arange(365)}
        elif design == WEIGHTED:
            y, *models = world(rng, np.arange(2000))
            kept = y | (rng.random(2000) < 0.1)
            yield y[kept], *(each[kept] for each in models), options | {"sample_weight": 10 - 9 * y[kept]}
        else:
            groups = design(rng)
            yield *world(rng, groups), options | ({"groups": groups} if groups[-1] + 1 < len(groups) else {})


def measure(metric, design, world, method, count):
    """For each study: covered, width, false alarm, gap found. A refusal is a miss that finds nothing."""
    truth, results = metric(*world(np.random.default_rng(1), np.arange(200_000))[:2]), []
    for y, a, b, worse, options in studies(design, world, count):
        row = [False, 0]
        try:
            one = bootstrap_interval(metric, y, a, method=method, **options)
            row = [one.low <= truth <= one.high, one.high - one.low]
            row += [
                bootstrap_difference(metric, y, a, rival, method=method, **options).pvalue <= 0.05
                for rival in (b, worse)
            ]
        except TooLittleData:
            row += [False, False]
        results.append(row)
    return np.array(results, float)


def compare(case, metric, design, world):
    """Coverage, false alarms, and the width and power as shares of the standard method's."""
    count = max(STUDIES, 1000) if case in HEAVY_TAILED else STUDIES
    beside = count if count >= 1000 else 60  # studies in which the standard method is run too
    ours, theirs = (
        measure(metric, design, world, "auto", count),
        measure(metric, design, world, "percentile", beside),
    )
    (covers, _, alarms, power), standard = ours.mean(axis=0), theirs.mean(axis=0)
    width = np.median(ours[:beside, 1]) / np.median(theirs[:, 1])
    print(
        f"\n| {case} | {covers:.0%} ({standard[0]:.0%}) | {width:.2f} | {alarms:.0%} ({standard[2]:.0%}) "
        f"| {power:.0%} ({standard[3]:.0%}) |",
        end="",
    )
    return covers, alarms, width, power / standard[3]


@pytest.mark.parametrize("case", CASES)
def test_the_default_covers_and_is_neither_wide_nor_rash_nor_blind(case):
    *study, most_width, least_power = CASES[case]
    covers, alarms, width, power = compare(case, *study)
    assert covers >= 0.9
    assert alarms <= 0.085
    assert width <= most_width
    assert power >= least_power


@pytest.mark.parametrize("case", WEAK_CASES)
def test_the_known_weak_cases_get_no_worse(case):
    *study, least = WEAK_CASES[case]
    assert compare(case, *study)[0] >= least
