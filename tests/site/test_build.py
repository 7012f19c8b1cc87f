"""The build itself, on a small book."""

import subprocess

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook

from tests.site.courses import listed, write_course
from tools.site.build import build_site
from tools.site.editions import BuildError
from tools.site.repository import github_repository

PROSE = """# Title

## Again

[A page left out](guide.ipynb#metrics)

## Again

<details>
<summary>Proof that $a < b$</summary>

**Figure 1.1.** $x^2$

</details>
"""


def preview(text, folder, out):
    """Build one page, of this text, of a Chinese course that has its book and its two files in `folder`."""
    (folder / "zh").mkdir(parents=True)
    nbformat.write(new_notebook(cells=[new_markdown_cell(text)]), folder / "zh" / "primer.ipynb")
    write_course(folder, {"chapters": listed("primer", "guide")}, languages=["zh"])
    build_site(out, book=folder, only=["primer"], course=folder)


def test_a_preview_builds_and_links_to_the_repository(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_REPOSITORY", "owner/name")
    preview(PROSE, tmp_path / "book", tmp_path / "site")
    page = (tmp_path / "site" / "zh" / "primer.html").read_text(encoding="utf-8")
    assert "https://mybinder.org/v2/gh/owner/name/HEAD?urlpath=lab/tree/book/zh/primer.ipynb" in page
    assert "https://colab.research.google.com/github/owner/name/blob/main/book/zh/primer.ipynb" in page
    assert '<p class="caption"><strong>Figure 1.1.</strong> <span class="unbroken">' in page
    assert '<span class="math"><span class="katex">' in page
    assert '<summary>Proof that <span class="math"><span class="katex">' in page
    assert 'href="guide.html"' in page


def test_a_bad_formula_and_a_broken_link_stop_the_build(tmp_path):
    text = "# Title\n\n$\\nosuchcommand$ and [nowhere](nowhere.ipynb)"
    with pytest.raises(BuildError, match="nosuchcommand") as failure:
        preview(text, tmp_path / "book", tmp_path / "site")
    assert "nowhere.ipynb" in str(failure.value)
    assert not (tmp_path / "site").exists()


def test_only_an_earlier_build_is_replaced(tmp_path):
    with pytest.raises(BuildError, match="not an earlier build"):
        preview(PROSE, tmp_path, out=tmp_path)
    assert (tmp_path / "zh" / "primer.ipynb").exists()


@pytest.mark.parametrize(
    ("remotes", "expected"),
    [
        ({}, None),
        ({"origin": "https://example.org/owner/name.git"}, None),
        ({"origin": "https://notgithub.com/owner/name"}, None),
        ({"origin": "git@github.com:owner/my.book.git"}, "owner/my.book"),
        (
            {"fork": "https://github.com/other/name", "origin": "https://me@github.com/owner/name/"},
            "owner/name",
        ),
    ],
)
def test_the_repository_comes_from_a_github_remote(tmp_path, monkeypatch, remotes, expected):
    monkeypatch.delenv("GITHUB_REPOSITORY", raising=False)
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    for name, url in remotes.items():
        subprocess.run(["git", "remote", "add", name, url], cwd=tmp_path, check=True)
    assert github_repository(tmp_path) == expected
