"""Writing reStructuredText, and turning the plain prose of comments and docstrings into it."""

import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

ROOT = Path(__file__).parents[2]

# Gives the markup for a piece of code in a sentence: a link if it is a public name.
Linker = Callable[[str], str]

_CODE = re.compile(r"`([^`]+)`|\b((?:tlf|TLF)_\w+|\w+\.h)\b")


def literal(code: str) -> str:
    return f"``{code}``"


def _escaped(text: str) -> str:
    return re.sub(r"([\\*|_`]|:(?=:))", r"\\\1", text)


def inline(text: str, link: Linker) -> str:
    """One line, in which only what is in backticks, a C name or a header's name is markup."""
    pieces = _CODE.split(" ".join(text.split()))
    line = _escaped(pieces[0])
    for quoted, bare, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        # An escaped space prints as nothing, and lets markup touch its neighbours.
        line += ("\\ " if line[-1:].strip() else "") + link((quoted or bare).strip())
        line += ("\\ " if after[:1].strip() else "") + _escaped(after)
    return line


def _block(text: str, link: Linker, language: str) -> str:
    if text.startswith(" "):
        is_table = re.search(r"\S {3,}[^#\s]", text)
        return directive(f"code-block:: {'text' if is_table else language}", textwrap.dedent(text))
    if text.startswith("- "):
        return "\n".join(f"- {inline(item, link)}" for item in re.split(r"^- ", text, flags=re.M)[1:])
    return inline(text, link)


def prose(text: str, link: Linker, language: str) -> str:
    """Paragraphs, lists, and indented blocks of code in `language`."""
    return "\n\n".join(_block(block, link, language) for block in re.split(r"\n\n+", text.strip("\n")) if block)


def first_sentence(text: str) -> str:
    paragraph = " ".join(text.split("\n\n")[0].split())
    sentence = re.match(r"(?:`[^`]*`|[^`])*?(?<!\.)\.(?= |$)", paragraph)
    return sentence[0] if sentence else re.sub(":$", ".", paragraph)


def heading(title: str, underline: str = "=") -> str:
    title = _escaped(title)
    return f"{title}\n{underline * len(title)}"


def directive(head: str, *blocks: str, options: Sequence[str] = ()) -> str:
    body = "".join(f"{option}\n" for option in options) + "\n" + "\n\n".join(filter(None, blocks))
    return f".. {head}\n{textwrap.indent(body, '   ')}"


def table(rows: Iterable[Sequence[str]], style: str, titles: Sequence[str] = ()) -> str:
    """`style` is a class in style.css."""
    lines = [
        ("  - " if column else "* - ") + textwrap.indent(cell, "    ").lstrip()
        for row in [titles, *rows]
        for column, cell in enumerate(row)
    ]
    options = [f":class: {style}", f":header-rows: {int(bool(titles))}"]
    return directive("list-table::", "\n".join(lines), options=options) if lines else ""


def contents(pages: Iterable[str], caption: str = "") -> str:
    """Puts pages in the sidebar."""
    return directive("toctree::", "\n".join(pages), options=[":hidden:", *[f":caption: {caption}"] * bool(caption)])


def write_page(path: Path, *blocks: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="utf-8") as page:
        page.write("\n\n".join(filter(None, blocks)) + "\n")


def write_leaf(path: Path, trail: Sequence[str], title: str, *blocks: str) -> None:
    """A page that is not in the sidebar, which every page repeats. It starts with a `trail` of links back to there."""
    links = directive("container:: trail", " › ".join(f":doc:`{page}`" for page in trail))
    write_page(path, ":orphan:", links, heading(title), *blocks)
