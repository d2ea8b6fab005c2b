"""Code blocks that print markup, and text that is a code block only because it is indented."""

import re
from collections.abc import Iterator

from docweir.formats.asciidoc.delimiters import LABEL
from docweir.formats.asciidoc.inline.run import pattern
from docweir.formats.asciidoc.lines import Line
from docweir.formats.asciidoc.slips.page import PageSlips
from docweir.formats.asciidoc.slips.registry import BlockCheck
from docweir.formats.asciidoc.slips.slip import BlockSlip, quote
from docweir.formats.asciidoc.slips.texts import slips_in
from docweir.formats.asciidoc.tree import Verbatim
from docweir.model import RuleName
from docweir.source import Span

_LONGEST_PARAGRAPH = 2_000
_ABOUT_MARKUP = ("asciidoc", "adoc", "markdown", "md")
_SHELLS_AND_DATA = ("terminal", "console", "shell", "bash", "sh", "yaml", "json", "xml")
# Markup that nobody would type as code: a sign of it, its pattern, and the substitution it needs.
_NEEDS_SUBS = (
    ("pass:", r"\bpass:(?:[acqn]|attributes|quotes|normal)?(?:,[a-z]+)*\[[^\]\n]+\]", "macros"),
    ("_<", r"(?<![\w>])(__?)<[^<>\n]+>\1(?![\w<])|__<[^<>\n]+>__", "quotes"),
    ("*<", r"(?<![\w*])(\*\*?)<[\w -]+>\1(?![\w*])", "quotes"),
    ("_", r"(?<![^\s=])_[A-Za-z]+(?:-[A-Za-z]+)+_(?![\w*-])", "quotes"),
    ("$ *", r"^\$ \*\w.*\w\*$", "quotes"),
    (
        "link:",
        r"(?<![a-z] [a-z]{3} )(?<![a-z] [a-z]{2} )\blink:(?:https?://|\{)[^\s\[]+\[[^\]\n]*\]",
        "macros",
    ),
)
_BELONGS_ABOVE = re.compile(
    r"(?:\[(?:source[,\]]|subs=|literal,).*(?<=\])(?=\n(?!----))|\+$)", re.MULTILINE
)
_NO_DELIMITER = re.compile(r"(?:---|===|[—–][—–-]+|~{3,})(?=\n(?s:.*)\n[-=~—–]{2,}\Z)")
_INDENTED_DELIMITER = re.compile(r"[ \t]*(-{4,}|\.{4,}|```\w*)\n")
_MARKED_TWICE = re.compile(r"```\w*(?=\n(?s:.*)\n```\Z)|`[a-z][^`\n]* [^`\n]*`\Z")
_INDENTED = (
    (r"\A\+$", "a continuation"),
    (rf"\A(?:\[(?:source|{LABEL}|id=|role=)|```|-{{4}}$|={{4}}$|\|===)", "a block"),
    (rf"\A(?:{LABEL}): ", "an admonition"),
    (r"\Ainclude::\S*[:$]\S*\[", "an include"),  # One of a plain file is a malformed directive.
    (r"\Aimage::?\S+\[", "an image"),
    (r"\A={1,6} [A-Z{][^=\n]*\Z", "a heading"),
    (r"\A\.[A-Z][a-z]+(?: \w+)*$", "a title"),
    (r"\A(?: *//.*\n)* *//.*\Z", "a comment"),
    (r"\b(?:link|xref):\S+\[|\bhttps?://\S+\[[A-Z]|<<[\w-]+(?:,[^>\n]+)?>>", "prose"),
    (r"\A(?=[A-Z*`{][^=;$|]*[.:]\Z).*?(?: `[^`\s][^`\n]*`| \*\w[^*\n]*\*)[ .,:]", "prose"),
    (r"\A\*\*?[A-Z][\w :-]+\*(?!\S*[/\w])", "prose"),
    (r"\A[A-Z{][a-z{}-]*,?(?:\s++[^\s=;$|\\<>]++){6,}(?<=[\w)][.:])\Z", "prose"),
)


@BlockCheck(RuleName.STRAY_INDENT, Verbatim, "literal", is_final=True)
def _indented(page: PageSlips, block: Verbatim) -> Iterator[BlockSlip]:
    lines, index = page.lines_around(block.span)
    text = block.text.source.string
    if block.style is not None or not lines[index].is_indented or len(text) > _LONGEST_PARAGRAPH:
        return
    what = next((what for source, what in _INDENTED if pattern(source).search(text)), None)
    if what and not (what == "prose" and _is_announced_as_output(lines, index)):
        seen = "Readers see this as code, with any markup as typed, because it is indented."
        yield BlockSlip(block.span, f"{seen} If it is {what}, start it in the first column.")


@BlockCheck("MarkupInCode", Verbatim, "listing literal")
def _first_line(page: PageSlips, block: Verbatim) -> Iterator[BlockSlip]:
    source = block.text.source
    if (first := _BELONGS_ABOVE.match(source.string)) and not _is_about_markup(block):
        message = f"Readers see {quote(first[0])} as the code's first line. Move it up, or drop it."
        yield BlockSlip(source.span(*first.span()), message)
    elif (first := _NO_DELIMITER.match(source.string)) and _lacks_delimiters(block):
        message = f"Readers see {quote(first[0])} in the code. A delimiter is four '-' or more."
        yield BlockSlip(block.span, message, name="MalformedDelimiter")
    elif (first := _INDENTED_DELIMITER.match(source.string)) and _is_paragraph(page, block):
        message = (
            f"Readers see '{first[1]}' in the code. A delimiter must start in the first column."
        )
        yield BlockSlip(source.span(*first.span(1)), message, name="UnexpectedIndent")
    elif (first := _MARKED_TWICE.match(source.string)) and _is_shell_or_data(block):
        message = "Readers see these backticks, because this is a code block already. Remove them."
        yield BlockSlip(source.span(*first.span()), message, is_guess="```" not in first[0])


@BlockCheck(RuleName.GARBLED_CODE, Verbatim, "listing literal")
def _substituted(_: PageSlips, block: Verbatim) -> Iterator[BlockSlip]:
    if "subs" in block.attributes and (found := slips_in(block.text, "code")):
        yield from (BlockSlip(block.text.span(slip.at), slip.message) for slip in found.slips)


@BlockCheck("MarkupInCode", Verbatim, "listing literal")
def _lacks_subs(_: PageSlips, block: Verbatim) -> Iterator[BlockSlip]:
    source = block.text.source
    for sign, markup, needed in _NEEDS_SUBS:
        may_have_it = sign in source.string and needed not in block.subs
        printed = may_have_it and pattern(markup).search(source.string)
        if printed and not _is_about_markup(block):
            message = (
                f"Readers see {quote(printed[0])} as typed, because this block does not apply "
                f"such markup. Add '+{needed}' to its subs, as in [source,subs=\"+{needed}\"]."
            )
            yield BlockSlip(source.span(*printed.span()), message, is_guess=sign in ("_", "$ *"))
            return


def _lacks_delimiters(block: Verbatim) -> bool:
    first = block.text.source.span(0, 1)
    return first == Span(block.span.path, block.span.start, block.span.start + 1)


def _is_paragraph(page: PageSlips, block: Verbatim) -> bool:
    lines, index = page.lines_around(block.span)
    return block.style is not None and lines[index].is_indented


def _is_about_markup(block: Verbatim) -> bool:
    return (block.language or "").lower() in _ABOUT_MARKUP


def _is_shell_or_data(block: Verbatim) -> bool:
    """Tell whether its language is one that has no strings or names in backticks."""
    return "quotes" not in block.subs and (block.language or "").lower() in _SHELLS_AND_DATA


def _is_announced_as_output(lines: list[Line], index: int) -> bool:
    above = " ".join(line.string for line in lines[max(index - 2, 0) : index]).rstrip("+ ")
    return bool(re.search(r"(?i)\b(?:message|output|error|warning|log|prompt)s?\b.*:$", above))
