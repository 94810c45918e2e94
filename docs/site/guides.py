"""The Markdown pages, copied so that their links work in the site as they do in the repository.

README.md is the front page, and its table of pages is the sidebar: each bold row starts a part.
"""

import re
import shutil
from pathlib import Path

import markup
from c_reference import HEADERS
from markup import ROOT

_INCLUDE = ROOT / "include/tilefire"
_LANGUAGES = {".c": "c", ".h": "c", ".cl": "c", ".hpp": "cpp", ".py": "python"}


def _listing(source: Path, path: Path) -> str:
    """Makes a page that shows a file of the repository."""
    name = path.relative_to(ROOT)
    if not (page := source / f"listings/{name}.rst").exists():
        code = markup.directive(f"code-block:: {_LANGUAGES.get(path.suffix, 'text')}", path.read_text(encoding="utf-8"))
        markup.write_page(page, ":orphan:", ":nosearch:", markup.heading(str(name)), code)
    return f"/listings/{name}.rst"


def _target(source: Path, page: Path, target: str) -> str:
    file, mark, anchor = target.partition("#")
    path = (page.parent / file).resolve()
    if path == ROOT / "README.md":
        return f"/index.md{mark}{anchor}"
    if path == _INCLUDE:
        return "/c/index.rst"
    if path.parent == _INCLUDE and path.name in HEADERS:
        return f"/c/{path.name}.rst"
    return _listing(source, path) if path.is_file() and path.suffix not in (".md", ".png") else target


def _copied(source: Path, page: Path) -> str:
    text = page.read_text(encoding="utf-8")
    return re.sub(r"(?<=\]\()[\w./#-]+(?=\))", lambda link: _target(source, page, link[0]), text)


def _sidebar(readme: str) -> str:
    parts = re.split(r"^\| \*\*(.+?)\*\*", readme.partition("\n## Manual\n")[2], flags=re.M)[1:]
    trees = []
    for caption, rows in zip(parts[::2], parts[1::2], strict=True):
        pages = [f"{title} <{path}>" for title, path in re.findall(r"^\| \[(.+?)\]\((.+?)\.md\)", rows, re.M)]
        trees.append(markup.contents(["python/index", "c/index"] * (caption == "Reference") + pages, caption))
    return "\n```{eval-rst}\n" + "\n\n".join(trees) + "\n```\n"


def write(source: Path) -> None:
    shutil.copytree(ROOT / "docs", source / "docs", ignore=shutil.ignore_patterns("site", "*.md"))
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        text = _copied(source, page)
        if page == ROOT / "README.md":
            (source / "index.md").write_text(text + _sidebar(text), encoding="utf-8")
        else:
            (source / page.relative_to(ROOT)).write_text(text, encoding="utf-8")
