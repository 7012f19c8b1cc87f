"""Run each page's own code under other seeds, with its `claim` cells. nbval checks them under seed 0."""

import os

import matplotlib.pyplot as plt
import pytest

from mlcourse.language import t
from tools.notebooks import chapters, stems
from tools.notebooks.source import has_tag, read

SEEDS = range(1, int(os.environ.get("MLCOURSE_SEEDS", "3")))
WITH_CLAIMS = [stem for stem in stems() if any(has_tag(cell, "claim") for cell in read(stem))]


@pytest.mark.parametrize("stem", chapters())
def test_a_chapter_makes_claims(stem):
    assert sum(has_tag(cell, "claim") for cell in read(stem)) >= 3


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("stem", WITH_CLAIMS)
def test_claims_hold(stem, seed, monkeypatch, tmp_path):
    plt.switch_backend("agg")
    monkeypatch.setattr(plt, "show", lambda: plt.close("all"))
    monkeypatch.chdir(tmp_path)
    cells = [cell for cell in read(stem) if cell.cell_type == "code" and not has_tag(cell, "explorer")]
    seeded = sum(cell.source.count("SEED = 0") for cell in cells)
    assert seeded == 1 if stem in chapters() else seeded <= 1
    if not seeded:
        pytest.skip("the page has no seed to change")
    names, broken = {"t": t}, []
    for cell in cells:
        code = cell.source.replace("SEED = 0", f"SEED = {seed}")
        try:
            exec(code, dict(names) if has_tag(cell, "claim") else names)
        except AssertionError as error:
            broken.append(code.splitlines()[error.__traceback__.tb_next.tb_lineno - 1])
    assert not broken, " AND ".join(broken)
