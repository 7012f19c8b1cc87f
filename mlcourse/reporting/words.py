"""The words of a report, from words.toml, and its numbers as text."""

import math
import re
import tomllib
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

from mlcourse.intervals import Interval
from mlcourse.intervals.unseen import OURS
from mlcourse.language import t


def resource(name: str) -> str:
    return files("mlcourse.reporting").joinpath(name).read_text(encoding="utf-8")


WORDS = tomllib.loads(resource("words.toml"))
TWO_SCRIPTS = re.compile("[\u4e00-\u9fff][A-Za-z0-9]|[A-Za-z0-9][\u4e00-\u9fff]")


def say(key: str, **values: Any) -> str:
    """The words under `key`, filled in. Where that sets a Latin name against Chinese, a space parts them."""
    text = ""
    for piece in re.split(r"(\{.*?\})", t(WORDS[key]["en"], WORDS[key]["zh"])):
        piece = piece.format(**values)
        text += " " + piece if TWO_SCRIPTS.fullmatch(text[-1:] + piece[:1]) else piece
    return text


def metric_name(key: str, capital: bool = False) -> str:
    """A metric of the user's goes by its function's name."""
    if f"metric_{key}" not in WORDS:
        return key
    name = say(f"metric_{key}")
    return name[0].upper() + name[1:] if capital else name


def method_name(interval: Any) -> str:
    name = say(f"method_{interval.method.removesuffix(OURS)}")
    return say("method_ours", name=name) if interval.method.endswith(OURS) else name


def listed(items: Iterable[str], most: int = 12) -> str:
    items = list(items)
    return t(", ", "、").join(items[:most]) + say("more", count=len(items) - most) * (len(items) > most)


def quoted(name: Any) -> str:
    return f"“{name}”"


def figures_of(interval: Interval, *peers: Interval) -> dict[str, str]:
    """The `interval` as text, with the decimals that the narrowest of it and its `peers` deserves."""
    widths = [each.high - each.low for each in (interval, *peers) if each.high > each.low]
    width = min(widths, default=abs(interval.estimate) / 20)
    sizes = [abs(each.estimate) for each in peers if abs(each.estimate) > 0]
    width = min(width, max(sizes, default=width))  # a huge interval must not round the scores away
    decimals = 1 - math.floor(math.log10(width)) if 0 < width < math.inf else 3
    form = f"z,.{max(decimals + (0.1 <= width < 10), 0)}f" if abs(decimals) < 9 else ".4g"
    return {
        end: format(getattr(interval, end), form).replace("-", "−") for end in ("estimate", "low", "high")
    }


def pvalue_of(p: float) -> str:
    """The p-value with its relation, such as "= 0.21". It is rounded up, so it never flatters."""
    return "< 0.001" if p < 0.001 else f"= {math.ceil(p * 1000 - 1e-9) / 1000:.3f}"
