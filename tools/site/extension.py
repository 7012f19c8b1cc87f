"""The Sphinx extension that gives the book its theme, formulas and search."""

import atexit
import gc
import re
import shutil
from functools import partial
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from tools.site.editions import HERE, ROOT, translate
from tools.site.repository import binder_url, colab_url, github_repository

TITLE = "How Good Is This Model, Really?"
KATEX = ROOT / "node_modules" / "katex"
SERIF = ROOT / "node_modules" / "@fontsource-variable" / "source-serif-4"
# Sphinx and MyST-NB add these to every page; the theme does their work.
UNUSED = re.compile(
    r"_static/(pygments|mystnb|documentation_options|doctools|sphinx_highlight|translations)\."
)


def describe_page(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    """Give the templates what they need beyond Sphinx's own variables."""
    lang, repository = app.config.language[:2], app.config.github_repository
    notebook = f"book/{lang}/{Path(page).name}.ipynb"
    context.update(
        lang=lang,
        say=partial(translate, lang=lang),
        other_edition=app.config.other_edition,
        author=app.config.author,
        repository=repository,
        binder=repository and binder_url(repository, notebook),
        colab=repository and colab_url(repository, notebook),
        parts=app.config.external_site_map.root.subtrees,
        title_of=lambda page: inner_html(app, app.env.titles[page]),
        sections=main_sections(app, doctree) if doctree else [],
        is_used=lambda asset: not UNUSED.match(str(asset.filename)),
    )


def main_sections(app: Sphinx, doctree: nodes.document) -> list[tuple[str, str]]:
    """The anchor and title of each second-level section."""
    sections = [node for node in doctree.findall(nodes.section) if node.parent.parent is doctree]
    return [(section["ids"][0], inner_html(app, section[0])) for section in sections]


def inner_html(app: Sphinx, title: nodes.Node) -> str:
    return app.builder.render_partial(title.deepcopy())["title"]  # type: ignore[attr-defined]


def retitle_first_page(app: Sphinx, doctree: nodes.document) -> None:
    """A course with a title of its own has it on the first page too, unless that was given another."""
    ours = translate(TITLE, app.config.language[:2])
    heading = next(doctree.findall(nodes.title))
    if app.config.html_title != ours and heading.astext().lower() == ours.partition("——")[0].lower():
        heading[:] = [nodes.Text(app.config.html_title)]


def copy_fonts(app: Sphinx) -> None:
    """Serve KaTeX's style sheet and all fonts, with their licences, from the site itself."""
    static = Path(app.outdir, "_static")
    (static / "fonts").mkdir(parents=True, exist_ok=True)
    for font in [*KATEX.glob("dist/fonts/*.woff2"), *SERIF.glob("files/*-latin*-wght-*.woff2")]:
        shutil.copy(font, static / "fonts")
    for package in (KATEX, SERIF):
        shutil.copy(package / "LICENSE", static / "fonts" / f"LICENSE-{package.name}.txt")
    styles = (KATEX / "dist" / "katex.min.css").read_text(encoding="utf-8")
    woff2_only = re.sub(r',url\([^)]+\) format\("(woff|truetype)"\)', "", styles)
    (static / "katex.css").write_text(woff2_only, encoding="utf-8")


def setup(app: Sphinx) -> None:
    # Searching the pages' trees for garbage, during the build and at its end, would take a third of the time.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    for name in ("markup", "maths", "links", "terms", "search"):
        app.setup_extension(f"tools.site.{name}")
    app.add_html_theme("mlcourse", str(HERE / "theme"))
    app.add_config_value("comments_config", {}, "")  # Jupyter Book sets it for an extension that we drop
    app.add_config_value("other_edition", "", "html")
    app.add_config_value("github_repository", github_repository(ROOT) or "", "html")
    app.add_css_file("katex.css", priority=100)
    for script in ("book.js", "place.js", "narrow.js", "terms.js"):
        app.add_js_file(script, type="module")
    app.connect("builder-inited", copy_fonts)
    app.connect("doctree-read", retitle_first_page, priority=300)
    app.connect("html-page-context", describe_page)
