"""Block markup that Markdown takes, in silence, for something else."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.specs import BUILT_IN, UNKNOWN, kind_of
from docweir.formats.rst_myst.tree import Fault
from docweir.model import RuleName
from docweir.model.myst import MystConf
from docweir.source import Text

_AS_TYPED = "so readers see it as typed."
_UNCLOSED = RuleName.UNCLOSED_BLOCK
_ENABLE = "Add '{}' to myst_enable_extensions in conf.py."


class _InParagraph(NamedTuple):
    """A check for a line of block markup that is still in a paragraph."""

    name: str
    pattern: str
    message: str
    is_prose: bool = True  # Whether the rest of the paragraph may be prose.


_IN_PARAGRAPHS = [
    _InParagraph(
        "MalformedTable",
        r"^ *+(?=.*\|)[|: ]*+-[-|: ]*+$",
        "This is not read as a table, so readers see its bars and dashes. Give this line as "
        "many cells as the header above it.",
        is_prose=False,
    ),
    _InParagraph(
        "MalformedTable",
        r"\A\|[^\n]*\|[^\n]*\|(?:\n *\|.*)*\Z",
        f"This row is in no table, {_AS_TYPED} Remove the blank line before it, or put a "
        "header and a line of dashes above it.",
        is_prose=False,
    ),
    _InParagraph(
        "UnexpectedIndent",
        r"^ {4,}(?:```+|~~~+) ?[\w{}+-]*$",
        "This fence is indented too far to start a block, so its code flows as prose. Align "
        "it with the text above.",
        is_prose=False,
    ),
    _InParagraph(
        "MalformedHeading",
        r"\A#{2,6}[^\W\d]|\A#[A-Z][a-z]+ .*\Z|^ *#{1,6}\xa0",
        f"This is not read as a heading, {_AS_TYPED} Put a plain space after the '#'.",
    ),
    _InParagraph(
        "ForeignMarkup",
        r"^ *\.\. +(?:[\w:-]+::(?: |$)|_[^:\n]+:$)",
        f"This is reStructuredText, {_AS_TYPED} Write it in MyST, or inside '{{eval-rst}}'.",
        is_prose=False,
    ),
    _InParagraph(
        "ForeignMarkup",
        r"^ *(?:!!!|\?\?\?\+?) +[a-z]+(?: +\".*\")?$",
        f"This admonition is written for MkDocs, {_AS_TYPED} Use the directive '{{note}}'.",
    ),
    _InParagraph(
        "MalformedAnchor",
        r"\A\([\w.:-]+\) += *$|\A\([\w.:-]+\)= *\S",
        f"This is not read as a label, {_AS_TYPED} Write '(name)=' on a line of its own.",
    ),
    _InParagraph(
        "MissingBlankLine",
        r"^ *\[[^\[\]\n^][^\[\]\n]*\]: +https?://\S+$",
        f"This link definition runs into the paragraph above, {_AS_TYPED} Put a blank line "
        "before it.",
    ),
    _InParagraph(
        "MalformedList",
        r"\A1\.[A-Z].*\n2\.[A-Z]|\A-[A-Z][a-z].*\n-[A-Z][a-z]|^[-*+]\xa0",
        "This is not read as a list, so its items run together. Put a plain space after each "
        "marker.",
    ),
    _InParagraph(
        "MissingBlankLine",
        r"(?<=[.:]\n) *(?:[2-9]|[1-9]\d)\. +[A-Z*`\[]",
        "This step runs into the paragraph above, because only '1.' may start a list there. "
        "Put a blank line before it.",
    ),
    _InParagraph(
        "UnexpectedIndent",
        r"(?<=[.:]\n) {4,}[-*+] +\S",
        "This list is indented too far to start, so it runs into the paragraph above. Align "
        "it with that text.",
    ),
]
_GLUED_HEADING = re.compile(r"(#{2,6})\xa0?(\w.*)")
_COLON_FENCE = re.compile(r"^ *:{3,} ?(?:\{[\w:-]+\}|[a-z]+\b)", re.MULTILINE)
_ALERT = re.compile(r"\[!(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]", re.IGNORECASE)
_MARKUP_AS_CODE = re.compile(
    r"(?:```|~~~|:::+\{)|!\[.*\]\(\S+\)$|(?:[-*+]|\d+\.) .*(?:\*\*\w|\]\(|`)"
)
_SENTENCE = re.compile(r"(?:\*\*)?[A-Z][a-z]*[,:]?(?:\*\*)? (?:\S+ +){3,}\S*[.:]$")
_INLINE_MARKUP = re.compile(r"\*\*\w|\]\(\S+\)|`[^`]+`")
_NEAR_DIRECTIVE = re.compile(r"\{ *([\w:-]+) *\}?|([\w:-]+)\}")


def paragraph(text: Text, conf: MystConf) -> list[tree.Block]:
    """Return a paragraph, after the first slip in it. What is no prose becomes a sample."""
    string = text.string
    if fence := _COLON_FENCE.search(string):
        name, advice = "DisabledSyntax", _ENABLE.format("colon_fence")
        if "colon_fence" in conf.enable_extensions:
            name, advice = "UnexpectedIndent", "Align it with the text above."
        message = f"This fence is not read as one, {_AS_TYPED} {advice}"
        return [Fault(name, _line(text, fence), message), tree.Paragraph(text)]
    if alert := _ALERT.match(string):
        name, advice = "DisabledSyntax", _ENABLE.format("alert")
        if "alert" in conf.enable_extensions:
            name, advice = "MalformedAdmonition", "Put it alone on the first line of a quotation."
        message = f"This is not read as an alert, {_AS_TYPED} {advice}"
        return [Fault(name, _line(text, alert), message), tree.Paragraph(text)]
    for check in _IN_PARAGRAPHS:
        found = re.search(check.pattern, string, re.MULTILINE)
        if found and string.count("`", 0, found.start()) % 2 == 0:  # It is not in code.
            glued = _GLUED_HEADING.fullmatch(string)
            fix = tree.change(text, f"{glued[1]} {glued[2]}") if glued else ()
            block = tree.Paragraph(text) if check.is_prose else tree.Sample(text)
            return [Fault(check.name, _line(text, found), check.message, fix), block]
    return [tree.Paragraph(text)]


def _line(text: Text, found: re.Match[str]) -> Text:
    return text.slice(found.start()).strip()


def in_underlined_heading(text: Text, underline: str) -> Fault | None:
    if underline == "-" and text.string.endswith(".") and text.string.count(" ") > 5:
        message = (
            "The dashes under this paragraph turn it into a heading. For a dividing line, put a "
            "blank line before them."
        )
        return Fault("AccidentalHeading", text, message)
    return None


def in_row(row: Text, cells: Sequence[Text], columns: int) -> Fault | None:
    """Find cells past the header's, which are dropped. Missing cells are only empty."""
    if lost := next((cell for cell in cells[columns:] if cell.string), None):
        message = (
            f"This row has {len(cells)} cells where the table has {columns} columns, so readers "
            "lose the text from here on. Write a bar inside a cell as '\\|', also in code."
        )
        return Fault(RuleName.INCOMPLETE_ROW, lost, message)
    if "|" not in row.string and columns > 1:
        message = "This line becomes a row of the table above. Put a blank line before it."
        return Fault(RuleName.INCOMPLETE_ROW, row, message)
    return None


def in_indented_code(code: Text) -> Fault | None:
    first = code.string.partition("\n")[0].strip()
    if _MARKUP_AS_CODE.match(first) or (_SENTENCE.match(first) and _INLINE_MARKUP.search(first)):
        message = (
            "This is indented so far that it becomes code, and readers see its markup. Align it "
            "with the text above."
        )
        return Fault(RuleName.STRAY_INDENT, code.strip(), message)
    return None


class Fences:
    """Finds the fences that end at another place than their writer meant, among siblings."""

    def __init__(self) -> None:
        self._cut_short: Fault | None = None  # It shows only if its own closing fence is left over.
        self._out_of_step = False

    def slip(self, at: Text, fence: str, content: Text, is_closed: bool) -> Fault | None:
        mark, name = re.escape(fence[0]), at.string[len(fence) :].strip()
        opener = re.search(
            rf"^ {{0,3}}{mark}{{{len(fence)},}} ?[\w{{][^`\n]*$", content.string, re.MULTILINE
        )
        if not name and (opener or not is_closed) and (self._cut_short or self._out_of_step):
            found, self._cut_short, self._out_of_step = self._cut_short, None, True
            return found
        if opener and (name.startswith("{") or fence[0] == ":"):
            message = "The end of this block also ends the directive around it."
            advice = "Give the outer one a longer fence."
            self._cut_short = Fault(_UNCLOSED, _line(content, opener), f"{message} {advice}")
        elif opener:
            self._out_of_step = True
            message = "Readers see this fence as code, because the block above it is still open."
            advice = "Close that one first, or give it a longer fence."
            return Fault(_UNCLOSED, _line(content, opener), f"{message} {advice}")
        elif not is_closed:
            return _unclosed(at, fence, content.string)
        return None


def _unclosed(at: Text, fence: str, content: str) -> Fault | None:
    """Judge a block that ends with the one around it or the page, as it may be meant to."""
    if not content.strip() and at.string == fence:
        message = "This fence closes nothing, so readers get an empty block. Remove it."
        return Fault(_UNCLOSED, at, message)
    mark = re.escape(fence[0])
    failed = rf"[^{mark}\s] *{mark}{{3,}} *$|^ *{mark}{{2}} *$|^ {{4,}}{re.escape(fence)} *$"
    if re.search(rf"{failed}|^\n#{{2,6}} .*\n\n", content, re.MULTILINE):
        message = f"Nothing closes this block, so it takes in what follows. End it with '{fence}'"
        return Fault(_UNCLOSED, at, f"{message} on a line of its own, aligned with this one.")
    return None


def in_info(at: Text, word: str, rest: str, is_code: bool) -> Fault | None:
    """Find a directive's name after a fence that starts no directive."""
    effect = "get its text as code" if is_code else "get its text without its box"
    info = f"{word} {rest}".rstrip()
    near = _NEAR_DIRECTIVE.match(info)
    name = (near[1] or near[2]) if near else word
    if near:
        is_meant = kind_of(name.lower()) is not UNKNOWN or name in ("eval-rst", "eval_rst")
    else:
        is_meant = name in BUILT_IN and BUILT_IN[name].family in ("admonition", "toctree", "only")
        is_meant = (is_meant and (is_code or name == "only")) or name in ("eval-rst", "eval_rst")
    if not is_meant:
        return None
    right = "{" + name.replace("_", "-") + "}"
    message = (
        f"This is not read as a directive, so readers {effect}. Write '{right}', then a space."
    )
    start = at.string.index(word)
    fix = tree.change(at.slice(start), right) if info.strip("{} ") == name else ()
    return Fault(RuleName.MALFORMED if name == "only" else "MalformedDirective", at, message, fix)
