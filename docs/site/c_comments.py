"""Which comment of a header describes which declaration.

A comment covers the declarations that follow it, up to a blank line or the next comment. One at the end of a line
covers only that line. One that a blank line follows is a note on the declarations from there to the next such note.
"""

import dataclasses
import re
from collections.abc import Iterator

_COMMENT = r"/\*(?:(?!\*/).)*\*/"
_PIECE = re.compile(
    rf"""(?P<gap>\n[ ]*(?=\n))
    | (?P<comment>{_COMMENT})
    | (?P<code>\#(?:\\\n|(?!/\*)[^\n])* | (?:TLF_API|typedef)(?:{_COMMENT}|\{{.*?\n\}}|[^;])*;)
      (?:[ ]*(?P<remark>{_COMMENT}))?""",
    re.S | re.X,
)
_MEMBER = re.compile(rf"(?P<above>{_COMMENT})?\s*(?P<code>\w[^\n]*?[,;])[ ]*(?P<remark>{_COMMENT})?\n", re.S)
# That of a macro, of a struct or an enum, of a function or its type, or of any other type.
_NAME = re.compile(r"#define (\w+)|\Atypedef \w+ (\w+) \{|\A[^#]*?\b(tlf_\w+)(?:\)?\(|;)")


@dataclasses.dataclass
class Declaration:
    name: str
    code: str
    comment: str
    remark: str  # the comment at the end of its line
    note: str
    group: int  # the same for all that share a comment


def _text(comment: str | None) -> str:
    return re.sub(r"\n *\* ?", "\n", comment[2:-2]).strip() if comment else ""


def introduction(header: str) -> str:
    return _text(header[: header.index("*/") + 2]) if header.startswith("/*") else ""


def _declarations(header: str) -> Iterator[Declaration]:
    comment, note, group, is_used = "", "", 0, True
    for piece in _PIECE.finditer(header, header.index("#ifndef")):
        if piece["gap"]:
            note = note if is_used else comment
            comment, group, is_used = "", group + 1, True
        elif piece["comment"] and not re.match(r"/\* (clang-format|NOLINT)", piece["comment"]):
            comment, group, is_used = _text(piece["comment"]), group + 1, False
        elif piece["code"] and (found := _NAME.match(piece["code"])):
            name, is_used = "".join(found.groups("")), True
            if name.lower().startswith("tlf_") and name not in ("TLF_API", "TLF_VISIBLE"):
                yield Declaration(name, piece["code"].strip(), comment, _text(piece["remark"]), note, group)


def declarations(header: str) -> list[Declaration]:
    """The public ones. A macro with no comment takes one that mentions it."""
    found = list(_declarations(header))
    for each in found:
        if not each.comment and each.name.isupper():
            each.comment = next((other.comment for other in found if re.search(rf"\b{each.name}\b", other.comment)), "")
    return found


def members(code: str) -> list[tuple[str, str]]:
    """Each field of a struct or value of an enum, with its comment."""
    body = code.partition("{\n")[2]
    found = [(each["code"], _text(each["above"] or each["remark"])) for each in _MEMBER.finditer(body)]
    return [(member, comment) for member, comment in found if member != "size_t size;" or comment]
