"""The `mlcourse` command."""

import argparse
import io
import json
import os
import re
import shlex
import sys
from importlib.util import find_spec
from pathlib import Path

from mlcourse.exercises.drills import command as quiz
from mlcourse.language import LANGUAGES, t, using_language

__all__ = ["main"]

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the notebooks inside the package; in a clone they are next to it.
NOTEBOOKS = PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent / "book"
LAB_EXTRA = {"jupyterlab": "jupyterlab", "scikit-learn": "sklearn", "pandas": "pandas"}  # name: module


def main(argv: list[str] | None = None) -> None:
    """Run the command line.

    Parameters
    ----------
    argv : the words after `mlcourse`; by default, those that the program was started with.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     main(["start", folder, "--no-launch"])  # doctest: +ELLIPSIS
    Notebooks in ...en: ... copied, 0 already there and left untouched.
    """
    options = parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a folder's name may not fit the terminal's encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    with using_language(options.lang):
        options.run(options)


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(prog="mlcourse", description="How Good Is This Model, Really?")
    purpose = "copy the course's notebooks to a folder and open JupyterLab; never overwrites a file"
    commands = root.add_subparsers(required=True)
    command = commands.add_parser("start", help=purpose, description=purpose)
    command.set_defaults(run=lambda options: start(options.dir, options.lang, launch=not options.no_launch))
    where = "the notebooks go to DIR/en or DIR/zh (default: %(default)s)"
    command.add_argument("dir", metavar="DIR", nargs="?", type=Path, default="mlcourse-notebooks", help=where)
    command.add_argument("--lang", choices=LANGUAGES, default="en", help="English (default) or Chinese")
    command.add_argument("--no-launch", action="store_true", help="copy only")
    quiz.add_options(commands.add_parser("quiz", help=quiz.PURPOSE, description=quiz.PURPOSE))
    return root


def start(root: Path, lang: str, launch: bool) -> None:
    originals = sorted((NOTEBOOKS / lang).glob("*.ipynb"))
    try:
        root = root.expanduser().resolve()
        (root / lang).mkdir(parents=True, exist_ok=True)
        kept = [original.name for original in originals if not copy_if_absent(original, root / lang)]
    except (
        OSError,
        RuntimeError,
        ValueError,
    ) as error:  # the last two: ~nobody, a loop of links, a null byte
        problem = t(f"Cannot write to {root}. Choose another folder.", f"无法写入 {root}，请换一个文件夹。")
        sys.exit(f"{problem} ({getattr(error, 'strerror', error)})")
    folder, copied = root / lang, len(originals) - len(kept)
    english = f"Notebooks in {folder}: {copied} copied, {len(kept)} already there and left untouched."
    print(t(english, f"笔记本位于 {folder}：新复制 {copied} 个，已有的 {len(kept)} 个保持原样。"), flush=True)
    for name in kept:
        if not is_whole(folder / name):
            english = f"{name} cannot be read. For a fresh copy, rename it and run this command again."
            print(t(english, f"{name} 无法读取。把它改名后再运行本命令，即可得到新的副本。"), file=sys.stderr)
    if find_spec("nbformat"):
        trust(originals)
    if missing := [name for name, module in LAB_EXTRA.items() if not find_spec(module)]:
        advice = t(
            "The notebooks need the `lab` extra. Install it with:", "运行笔记本还需要安装 lab 可选依赖："
        )
        print(advice, *install_lines(missing), sep="\n  ", file=sys.stderr)
        sys.exit(1 if launch else 0)
    if launch:
        open_jupyterlab(root, f"{lang}/index.ipynb")


def copy_if_absent(original: Path, folder: Path) -> bool:
    """Whether the file was copied. It gets its name only once it is whole."""
    target, partial = folder / original.name, folder / f".{original.name}.{os.getpid()}.part"
    if os.path.lexists(target):
        return False
    try:
        partial.write_bytes(original.read_bytes())
        partial.rename(target)
    finally:
        partial.unlink(missing_ok=True)
    return True


def is_whole(notebook: Path) -> bool:
    try:
        json.loads(notebook.read_bytes())
    except (OSError, ValueError):
        return False
    return True


def install_lines(packages: list[str]) -> list[str]:
    """The command to paste. Windows's two shells disagree on how to run a path that needs quotes."""
    python, rest = sys.executable, f"-m pip install {' '.join(packages)}"
    if sys.platform != "win32":
        return [f"{shlex.quote(python)} {rest}"]
    if re.fullmatch(r"[\w:\\.-]+", python):
        return [f"{python} {rest}"]
    quoted = python.replace("'", "''")
    return [f"PowerShell:      & '{quoted}' {rest}", f'Command Prompt:  "{python}" {rest}']


def trust(originals: list[Path]) -> None:
    """Let Jupyter run the stored explorers. A signature covers content, so an altered copy gains nothing."""
    from nbformat import read, sign

    try:
        notary = sign.NotebookNotary()
        for original in originals:
            notary.sign(read(original, as_version=4))
        notary.store.close()
    except OSError as error:
        english = f"The notebooks could not be signed, so run an explorer's cell to start it. ({error})"
        print(t(english, f"未能为笔记本签名，交互图需要先运行所在的单元格。（{error}）"), file=sys.stderr)


def open_jupyterlab(root: Path, first_page: str) -> None:
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance([f"--ServerApp.root_dir={root}", f"--LabApp.default_url=/lab/tree/{first_page}"])
