"""Make nbval check the prose as well as the outputs: its numbers, and the claims that readers never see."""

from functools import cache
from pathlib import Path

import nbval.plugin
import pytest
from nbval.kernel import RunningKernel

from tools.notebooks import numbers
from tools.notebooks.source import has_tag, read


@cache
class SharedKernel(RunningKernel):
    def stop(self):
        self.kc.execute_interactive("%reset -f", silent=True)


def start_kernel(name, cwd, **options):
    """Imports are half of a page's time. Its code starts afresh in English, so Chinese pages share one."""
    return (SharedKernel if Path(cwd).name == "zh" else RunningKernel)(name, cwd=cwd, **options)


nbval.plugin.RunningKernel = start_kernel


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    yield
    if faults := [*changed_numbers(item), *broken_claims(item)]:
        item.raise_cell_error("\n".join(faults))


def changed_numbers(item):
    if stored := item.cell.metadata.get("numbers"):
        for field, now in numbers.evaluate(stored, item.parent.kernel.kc).items():
            if now != stored[field]:
                yield f"In the prose, {field} was {stored[field]} and is now {now}. Run `make notebooks`."


def broken_claims(item):
    """Seed 0 has just been run here. tests/book/test_claims.py runs the others."""
    if item.path.parent.name == "en":
        for claim in claims_by_cell(item.parent).get(item.cell.id, []):
            source = f"from mlcourse.language import t\n{claim}"
            code = f"exec({source!r}, dict(globals()))"
            reply = item.parent.kernel.kc.execute_interactive(code, output_hook=lambda _: None)["content"]
            if reply["status"] != "ok":
                yield f"This claim fails with {reply['ename']}({reply['evalue']}):\n{claim}"


@cache
def claims_by_cell(page):
    """The claims that follow each code cell in the page's source, by that cell's id in the notebook."""
    after = [[]]  # the set-up cell, which no source holds
    for cell in read(page.path.stem):
        if has_tag(cell, "claim"):
            after[-1].append(cell.source)
        elif cell.cell_type == "code":
            after.append([])
    code = [cell for cell in page.nb.cells if cell.cell_type == "code"]
    ids = [cell.id for cell in code if not {"exercise", "drill"} & cell.metadata.keys()]
    return dict(zip(ids, after, strict=True))
