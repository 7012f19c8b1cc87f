"""Work out what kind of task the user has, and put the test set into one checked form."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mlcourse.checks import (
    as_array,
    as_choice,
    as_labels,
    as_numbers,
    as_predictions,
    encode,
    positive_label,
)
from mlcourse.metrics import MetricInfo, confusion_matrix
from mlcourse.metrics.classes import axis_names, costs_among, is_table, places
from mlcourse.metrics.probability import ROUND_OFF, as_probabilities


@dataclass
class Study:
    """A checked test set. Labels are positions in `classes`; of two classes, the second is positive.

    `kind` is "labels" or "scores" for two classes, "multiclass" or "tables" for more, "regression",
    "ranking" or "marks". Each list has an entry for each model and then for each of the `baselines`.
    """

    kind: str
    truth: np.ndarray
    weights: np.ndarray | None
    predictions: list[np.ndarray]
    baselines: list[str] = field(default_factory=lambda: ["baseline"])
    classes: list[Any] = field(default_factory=list)
    decisions: list[np.ndarray] = field(default_factory=list)  # the predicted labels, where there are any
    costs: np.ndarray | None = None
    threshold: float | None = None
    strays: dict[int, list[Any]] = field(default_factory=dict)  # each model's labels that the truth lacks
    best_constant: str | None = None  # the baseline's answer, where the user's metric has changed it

    @property
    def counts(self) -> np.ndarray:
        """The weight of each class."""
        return np.bincount(self.truth, self.weights, len(self.classes))

    @property
    def probabilities(self) -> bool:
        """Whether the predictions can be read as probabilities."""
        inside = all(p.min() >= -ROUND_OFF and p.max() <= 1 + ROUND_OFF for p in self.predictions)
        return self.kind in ("scores", "tables") and inside

    def confusion(self, model: int) -> np.ndarray:
        """The weighted confusion matrix of a model's decisions."""
        order = range(len(self.classes))
        return confusion_matrix(self.truth, self.decisions[model], labels=order, sample_weight=self.weights)

    def constant(self, value: Any) -> np.ndarray:
        return np.full((len(self.truth), *np.shape(value)), value)


def by_name(columns: Any, argument: str, default_name: str) -> dict[str, Any]:
    """The `columns` of a mapping or a data frame, or a single one under the default name."""
    if hasattr(columns, "columns"):
        pairs = [(name, columns[name]) for name in columns.columns]
    else:
        pairs = list(columns.items()) if isinstance(columns, Mapping) else [(default_name, columns)]
    named = {str(name): column for name, column in pairs}
    if not named or len(named) < len(pairs):
        raise ValueError(
            f"{argument} names {[name for name, _ in pairs]}. Name one or more columns, each once."
        )
    return named


def as_models(y_true: Any, predictions: Any, default_name: str) -> dict[str, Any]:
    """The predictions by name. A data frame whose columns are the classes is one model's probabilities."""
    names = set(map(str, getattr(predictions, "columns", []))) if y_true is not None else set()
    if len(names) > 1 and set(map(str, set(np.ravel(y_true).tolist()))) <= names:
        values = np.asarray(predictions)
        if values.dtype.kind == "f" and np.allclose(values.sum(axis=1), 1, atol=0.02):
            return {default_name: predictions}
    return by_name(predictions, "predictions", default_name)


def as_study(
    y_true: Any, columns: dict[str, Any], weights: Any, info: MetricInfo | None, task: Any, **asked: Any
) -> Study:
    """`asked` holds `pos_label`, `costs`, `labels` and `threshold`; `info` describes the user's metric."""
    as_choice(task, "task", "binary", "multiclass", "regression", None)
    task = "marks" if y_true is None else task or evident_task(y_true, columns, info)
    unused = {"binary": [], "multiclass": ["pos_label", "threshold"]}.get(task, list(asked))
    if name := next((name for name in unused if asked[name] is not None), None):
        raise ValueError(f"{name} was given, but a {task} task has no use for it. Leave it out.")
    if task == "marks":
        marks = [column.copy() for column in as_numbers(**columns)]
        return Study(task, np.zeros(len(marks[0])), weights, marks, [])
    if task == "ranking":
        truth, scores = np.array(y_true), [np.array(column) for column in columns.values()]
        return Study(task, truth, weights, [*scores, np.zeros(truth.shape)])
    if task == "regression":
        truth, *predictions = map(np.copy, as_numbers(y_true=y_true, **columns))
        baseline = np.full(len(truth), np.average(truth, weights=weights))
        return Study(task, truth, weights, [*predictions, baseline])
    if len(found := encode(*as_labels(y_true=y_true))[0]) < 2:
        raise ValueError(f"y_true holds only {found.item()!r}. Test on rows of at least two classes.")
    if task == "binary":
        study = binary_study(y_true, columns, weights, found, asked["pos_label"], asked["labels"])
    else:
        study = multiclass_study(y_true, columns, weights, found, asked["labels"])
    if asked["costs"] is not None:
        study.costs = costs_among(np.array(study.classes), asked["costs"], asked["labels"], "costs")
    decide(study, asked["threshold"], info is not None and info.needs == "labels")
    return study


def is_text(name: str, column: Any) -> bool:
    values = as_array(name, column)
    return values.dtype.kind in "UTO" and any(isinstance(value, str) for value in values.flat)


def is_whole(name: str, column: Any) -> bool:
    return not is_table(column) and (is_text(name, column) or not (as_numbers(**{name: column})[0] % 1).any())


def holds_labels(name: str, column: Any, classes: np.ndarray) -> bool:
    """Whether the `column` holds text, or no numbers but those in `classes`."""
    if not (whole := is_whole(name, column)) or is_text(name, column):
        return whole
    return classes.dtype.kind != "U" and bool(np.isin(as_labels(**{name: column})[0], classes).all())


def evident_task(y_true: Any, columns: dict[str, Any], info: MetricInfo | None) -> str:
    """The task, if the data leave no doubt. Whole numbers can be classes, counts or scores."""
    if info and (info.form == "queries" or info.needs == "numbers"):
        return "ranking" if info.form == "queries" else "regression"
    if not is_whole("y_true", y_true):
        return "regression"
    classes = encode(*as_labels(y_true=y_true))[0]
    widths = [np.shape(column)[1] for column in columns.values() if is_table(column)]
    if max(widths, default=0) > 2 or (len(classes) > 2 and (info or is_text("y_true", classes))):
        return "multiclass"
    if len(classes) > 2:
        raise ValueError(
            f"y_true holds {len(classes)} different whole numbers, which could be classes or quantities. "
            "Pass task='multiclass' or task='regression'."
        )
    for name, column in columns.items():
        if len(classes) == 2 and is_whole(name, column) and not holds_labels(name, column, classes):
            raise ValueError(
                f"{name} holds values besides y_true's {classes.tolist()}. "
                "Pass task='binary' if they are scores, or task='multiclass' if they are further classes."
            )
    return "binary"


def in_order(
    y_true: Any, name: str, table: Any, found: np.ndarray, labels: Any
) -> tuple[list[Any], np.ndarray]:
    """The classes of a table of probabilities, sorted, and its columns in that order."""
    try:
        values = as_probabilities(y_true, table, None, None, labels).p
    except ValueError as error:
        raise ValueError(str(error).replace("y_prob", name)) from None
    names = axis_names(table, "columns", found, labels) or found.tolist()
    classes = np.sort(as_labels(**{f"The header of {name}": names})[0])
    return classes.tolist(), values[:, places(classes, names)]


def binary_study(
    y_true: Any, columns: dict[str, Any], weights: Any, found: np.ndarray, pos_label: Any, labels: Any
) -> Study:
    positive = positive_label(found, pos_label)
    truth = (as_labels(y_true=y_true)[0] == positive).astype(int)
    study = Study("labels", truth, weights, [], classes=sorted(found.tolist(), key=lambda c: c == positive))
    for i, (name, column) in enumerate(columns.items()):
        if holds_labels(name, column, found):
            said = as_predictions(y_true=y_true, **{name: column})[1]
            known = np.isin(said, found)
            study.predictions.append(np.where(known, said == positive, 1 - truth))  # a stray label is wrong
            study.strays |= {} if known.all() else {i: np.unique(said[~known]).tolist()}
            continue
        if is_table(column):
            classes, table = in_order(y_true, name, column, found, labels)
            column = table[:, classes.index(positive)]
        study.kind = "scores"
        study.predictions.append(as_numbers(**{name: column})[0].copy())
    if study.kind == "scores":
        study.predictions.append(study.constant(np.average(truth, weights=weights)))
    return study


def multiclass_study(
    y_true: Any, columns: dict[str, Any], weights: Any, found: np.ndarray, labels: Any
) -> Study:
    tables = {name: in_order(y_true, name, c, found, labels) for name, c in columns.items() if is_table(c)}
    if len(tables) == len(columns):
        classes, *others = (names for names, _ in tables.values())
        if any(names != classes for names in others):
            raise ValueError("predictions holds tables for different classes. Give each the same columns.")
        truth = np.searchsorted(classes, as_labels(y_true=y_true)[0])
        study = Study("tables", truth, weights, [table for _, table in tables.values()], classes=classes)
        study.predictions.append(study.constant(study.counts / study.counts.sum()))
        return study
    likeliest = {name: np.array(names)[table.argmax(axis=1)] for name, (names, table) in tables.items()}
    names, codes = encode(np.concatenate(as_predictions(y_true=y_true, **(columns | likeliest))))
    truth, *said = codes.reshape(len(columns) + 1, -1)
    strays = {i: names[odd].tolist() for i, p in enumerate(said) if len(odd := np.setdiff1d(p, truth))}
    return Study("multiclass", truth, weights, said, classes=names.tolist(), strays=strays)


def decide(study: Study, threshold: Any, wanted: bool) -> None:
    """Give the study its decisions, by a rule that is fixed in advance and not tuned on these rows."""
    k, hard = len(study.classes), study.kind in ("labels", "multiclass")
    costs = 1 - np.eye(k) if study.costs is None and k <= 2 else study.costs
    constant = study.constant(study.counts.argmax() if costs is None else (study.counts @ costs).argmin())
    if hard and threshold is not None:
        raise ValueError("threshold was given, but predictions holds labels. Pass scores, or leave it out.")
    if hard:
        study.decisions = study.predictions = [*study.predictions, constant]
    elif study.kind == "tables":
        study.decisions = [
            p.argmax(axis=1) if costs is None else (p @ costs).argmin(axis=1) for p in study.predictions
        ]
    elif threshold is not None:
        study.threshold = as_numbers(threshold=[threshold])[0].item()
        said = [p if p.dtype.kind == "i" else (p >= threshold).astype(int) for p in study.predictions[:-1]]
        study.decisions = [*said, constant]
    elif wanted or study.costs is not None:
        if not study.probabilities:
            raise ValueError(
                "costs or metric needs decisions, but predictions has scores outside 0 to 1. "
                "Pass threshold=, or else labels or probabilities."
            )
        (tn, fp), (fn, tp) = costs  # type: ignore[misc]
        if fp <= tn or fn <= tp:
            raise ValueError(
                "costs makes a mistake no dearer than the right answer. Pass costs[truth][prediction]."
            )
        study.threshold = float((fp - tn) / (fp - tn + fn - tp))  # where the two expected costs are equal
        said = [
            p if p.dtype.kind == "i" else (p > study.threshold).astype(int) for p in study.predictions[:-1]
        ]
        study.decisions = [*said, constant]
