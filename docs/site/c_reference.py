"""A page for each header, and for each of its names.

Hawkmoth reads only /** comments, and one for each declaration. So it is given copies of the headers that have those.
"""

import functools
import itertools
import os
import re
import subprocess
import tempfile
import textwrap
from collections.abc import Iterator
from pathlib import Path

import markup
from c_comments import Declaration, declarations, introduction, members
from hawkmoth.docstring import DocstringProcessor
from hawkmoth.parser import parse
from markup import ROOT, directive, heading, table
from sphinx.util import logging

logger = logging.getLogger(__name__)

# host_type.h is the workings of tlf_to_host, and literals.h is those of two macros in C++.
HEADERS = {
    path.name: path.read_text(encoding="utf-8")
    for path in sorted((ROOT / "include/tilefire").glob("*.h"))
    if path.name not in ("tilefire.h", "host_type.h", "literals.h")
}
DECLARED = {header: declarations(text) for header, text in HEADERS.items()}
_ALL = [each for found in DECLARED.values() for each in found]

# The name on whose page each name is. An enum's values are on its page.
_PAGES = {each.name: each.name for each in _ALL} | {
    value: each.name for each in _ALL for value in re.findall(r"^ +(TLF_\w+) =", each.code, re.M)
}


def _link(code: str) -> str:
    if code in HEADERS:
        return f":doc:`/c/{code}`"
    return f":c:data:`{code} <{_PAGES[code]}>`" if code in _PAGES else markup.literal(code)


def _prose(text: str) -> str:
    return markup.prose(text, _link, "c")


def _listed(names: list[Declaration], separator: str = ", ") -> str:
    return separator.join(_link(each.name) for each in names)


@functools.cache
def _takers(options: str) -> str:
    names = [each.name for each in _ALL if each.name != options and re.search(rf"\b{options}\b", each.code)]
    return f"The options of {', '.join(names)}, to be given through TLF_OPTS." if names else ""


def _description(each: Declaration) -> str:
    text = f"{_takers(each.name) if each.name.endswith('_opts') else ''} {each.comment}".strip()
    return f"{text}\n\n{each.name}: {each.remark}.".strip() if each.remark else text


def _member(code: str) -> str:
    kind, _, rest = code.partition(" ")
    return f"{_link(kind)} {markup.literal(rest)}" if kind.islower() and kind in _PAGES else markup.literal(code)


def _definition(each: Declaration) -> str:
    if each.code.startswith("#"):
        return directive("code-block:: c", each.code)
    rows = [(_member(code[:-1]), markup.inline(comment, _link)) for code, comment in members(each.code)]
    return table(rows, "members")


def _clang_arguments() -> list[str]:
    """libclang comes without stdbool.h and its kin, so it borrows the compiler's, but for those of vectors."""
    builtins = subprocess.check_output([os.environ.get("CC", "cc"), "-print-file-name=include"], text=True).strip()
    return [f"-I{ROOT / 'include'}", f"-isystem{builtins}", "-U__SSE__", "-U__SSE2__", "-U__MMX__"]


def _directives(header: str) -> dict[str, str]:
    """Hawkmoth's account of each name."""
    text = re.sub(r"/\*.*?\*/", "", HEADERS[header], flags=re.S)
    for each in DECLARED[header]:
        body = textwrap.indent(f"{_prose(_description(each))}\n\n{_definition(each)}\n", " * ", lambda _: True)
        start = re.match(rf".*?\b{each.name}\b", each.code, re.S)
        assert start
        text = re.sub(rf"^(?={re.escape(start[0])}\b)", f"/**\n{body} */\n".replace("\\", r"\\"), text, flags=re.M)
    with tempfile.TemporaryDirectory() as folder:
        (copy := Path(folder, header)).write_text(text.replace("\nTLF_API ", "\n"), encoding="utf-8")
        found, errors = parse(str(copy), "c", _clang_arguments())
    for error in errors:
        logger.warning(error.get_message(basename=True))
    return {each.get_name(): "\n".join(each.get_docstring(DocstringProcessor())[0]) for each in found.walk()}


def _context(header: str, each: Declaration) -> Iterator[str]:
    """What a reader of the header would see around the declaration."""
    others = [other for other in DECLARED[header] if other.group == each.group and other is not each]
    if others and each.comment:
        yield f"This description also covers {_listed(others)}."
    earlier = [other for other in DECLARED[header] if other.group < each.group and other.code.startswith("TLF_API")]
    if earlier and each.comment.startswith(("The same", "Likewise")):
        previous = [other for other in earlier if other.group == earlier[-1].group]
        yield directive(f"rubric:: It builds on {_listed(previous)}")
        yield _prose(previous[0].comment)
    yield directive(f"rubric:: About all of {_link(header)}")
    yield _prose(introduction(HEADERS[header]))
    if each.note:
        yield directive("rubric:: About this part of it")
        yield _prose(each.note)


def _overview(header: str) -> Iterator[str]:
    for note, part in itertools.groupby(DECLARED[header], lambda each: each.note):
        groups = [list(group) for _, group in itertools.groupby(part, lambda each: each.group)]
        yield _prose(note)
        openings = [re.sub(":$", ".", _description(group[0]).partition("\n\n")[0]) for group in groups]
        yield table(zip([_listed(group, " ") for group in groups], map(_prose, openings), strict=True), "names")


def _write_header(folder: Path, header: str) -> None:
    markup.write_page(
        folder / f"{header}.rst", heading(header), _prose(introduction(HEADERS[header])), *_overview(header)
    )
    directives = _directives(header)
    for each in DECLARED[header]:
        if not _description(each):
            line = HEADERS[header].partition(each.code)[0].count("\n") + 1
            logger.warning(f"{each.name} has no description", location=f"{ROOT}/include/tilefire/{header}:{line}")
        trail = ("/c/index", f"/c/{header}")
        markup.write_leaf(folder / f"{each.name}.rst", trail, each.name, directives[each.name], *_context(header, each))


def _check_against_library() -> None:
    for name in sorted(set((ROOT / "test/package/symbols.txt").read_text().split()) - _PAGES.keys()):
        logger.warning(f"the library exports {name}, which was not found in a header")


def write(source: Path) -> None:
    _check_against_library()
    for header in HEADERS:
        _write_header(source / "c", header)
    summaries = [(_link(name), _prose(markup.first_sentence(introduction(text)))) for name, text in HEADERS.items()]
    markup.write_page(
        source / "c/index.rst",
        heading("C names"),
        ":doc:`/docs/c-api` gives the rules that all of these headers share.",
        table(summaries, "names"),
        markup.contents(HEADERS),
    )
