"""Lines of block markup that ended up inside a text, where they are printed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docweir.formats.asciidoc.delimiters import ADMONITIONS, LABEL
from docweir.formats.asciidoc.inline import elements as e
from docweir.formats.asciidoc.inline.run import pattern
from docweir.formats.asciidoc.slips.output import CLOSES, Output
from docweir.formats.asciidoc.slips.slip import Replacement, quote

_STYLE = rf"(?i:{LABEL}|source|literal|listing|discrete|(?:id|role|cols|options|subs) ?=)"


class _Kind(NamedTuple):
    """A kind of line. It has a noun if it would be right at the start of a block."""

    trigger: str  # How the line starts.
    noun: str = ""
    check: str = ""  # For a line that is wrong wherever it stands.
    advice: str = ""


_KINDS = {
    "continuation": _Kind(r"\+$"),
    "list": _Kind(r"(?:•|\*{1,5}|\.{1,5}|-|\d{1,2}\.|[a-z]\.)[ \t]+\S", "list"),
    "heading": _Kind(r"={1,6}[ \t]+\w|={2,6}[ \t]+\S|#{2,6} [A-Z]", "heading"),
    "title": _Kind(r"\.(?:[A-Z][a-z]|[A-Z]+ [a-z]+.*[^.]$|\{[\w-]+\}|[`*_]\w)", "title"),
    "entry": _Kind(r":!?\w[\w-]*!?:(?:[ \t]|$)", "attribute entry"),
    "admonition": _Kind(rf"(?:{LABEL}):[ \t]+\S", "admonition"),
    "attributes": _Kind(rf"\[{_STYLE}[^\]]*\]$", "attribute line"),
    "delimiter": _Kind(r"(?:-{4,}|={4,}|\.{4,}|\*{4,}|_{4,}|\|={3,}|```\w*|'''|<<<)$", "delimiter"),
    "macro": _Kind(r"(?:image|video)::[^\s\[][^\[]*\[.*\]$", "image"),
    "comment": _Kind(
        r"(?<=[ \t])// ?\w", "", "MalformedComment", "A comment must start in the first column."
    ),
    "label": _Kind(
        rf"(?:{LABEL})(?::?$|:(?=[^\s:])| :)|\[(?:{LABEL})\]:?[ \t]*\S|\[!(?:{LABEL})\]"
        rf"|\[[*_](?:{LABEL})[*_]\]$"
        rf"|[({{]?(?:{LABEL})[\])}}]$|(?:NOTE|TIP|IMPORTANT);? [A-Z][a-z]+ |!!! (?i:{LABEL})\b",
        check="MalformedAdmonition",
        advice="Write 'NOTE: Text', or '[NOTE]' on a line of its own above the text.",
    ),
    "brackets": _Kind(
        rf"\[{_STYLE}(?:[^\]]*$|(?<=\w)[,\]]|(?<==)).*(?<!\])$|(?:id|role|cols)=\S+\]$"
        r"|\[\[[\w{}-]+\]?$|\[(?:id|role)=[^\]]*\].|[({]source, ?\w+[\])}]$",
        check="MalformedAttributes",
        advice="An attribute line starts with '[' and ends with ']', with nothing around them.",
    ),
    "fence": _Kind(
        r"(?:={2,3}|---|\.\.\.(?=\.)|~{3,}|\|={1,2}|={3,}\||[-=]{4,}[^\w\s]{1,2})$"
        r"|(?:-{4,}|\|={3,})[ \t]*[^-=\s]|[—–]+-+$|-+[—–]+-*$",
        check="MalformedDelimiter",
        advice="A delimiter is four or more of one character, or '|===', alone on its line.",
    ),
    "tight_heading": _Kind(
        r"={2,6}[A-Z{]|={7,} [A-Z]|=[A-Z][a-z]+ ",
        check="MalformedHeading",
        advice="A heading has one to six '=', and a space after them.",
    ),
    "tight_item": _Kind(
        r"(?:\*{1,3}|\.{2,3})[A-Z][a-z]+ [^*]*$",
        check="MalformedList",
        advice="Put a space after the marker of a list item.",
    ),
    "foreign_list": _Kind(
        r"(?:\(?[1a]\) \S.*\n(?s:.*)^ *\(?[2b]\) |1\.[A-Z].*\n(?s:.*)^ *2\.[A-Z]"
        r"|-(?:[A-Z][a-z]+ |[`*]\w).*\n-(?:[A-Z][a-z]|[`*]\w)"
        r"|(?P<bullet>[+–—·◦▪]) [\w`*].*\n(?P=bullet) [\w`*])",
        check="MalformedList",
        advice="Start each item with '. ' or '* ', after a blank line.",
    ),
    "anchor": _Kind(
        r"[^\s\[]{1,8}\[\[[^\]]+\]\]\Z|\[\[[^\]]+\]\]\S\Z",
        check="MalformedAnchor",
        advice="An anchor for the next block must be alone on its line.",
    ),
    "marker": _Kind(
        r"(?:\*+|\+\+|\.{1,2}|=|\||\[\]|--|:{1,2}|#+)$",
        check="StrayMarker",
        advice="Give it its text, or remove it.",
    ),
    "tight_entry": _Kind(
        r":[A-Za-z_][\w-]{2,}(?::[^\s:]+$| +:? ?\S+$)",
        check="MalformedAttributes",
        advice="Write an attribute entry as ':name: value'.",
    ),
    "c_comment": _Kind(r"/\* .* \*/\Z", "", "MalformedComment", "Start a comment with '//'."),
    "tag": _Kind(
        r"(?:tag|end)::[\w-]+\[\]$",
        check="MalformedComment",
        advice="Put '// ' before a tag, or include the file by its tags.",
    ),
    "row": _Kind(
        r"\|? ?:?-{3,}:? ?\||a?\|[^|]*\w.*\||a?\| ?[\w`*]",
        check="MalformedTable",
        advice="Cells must stand between two lines of '|==='.",
    ),
    # These are not told by their start.
    "second_marker": _Kind(
        "", "", "MalformedList", "A list item has one marker, with no space inside it."
    ),
    "term": _Kind("", "description list"),
    "code": _Kind("", "", "CodeAsProse", "Put code between two lines of '----'."),
}
_ANY_LINE = "^[ \t]*+(?:{})".format(
    "|".join(f"(?P<{name}>{kind.trigger})" for name, kind in _KINDS.items() if kind.trigger)
)
_TERM = rf"[^\s:](?P<marker>:{{2,4}})(?:[ \t]+\S|$|(?<=[{CLOSES}]::)[A-Za-z])"
_CODE_LINE = "|".join(
    (
        r"\$ \S.*|--\w[\w-]*(?:[ =]\S+)?|.* \\",  # A command.
        r"(?:- )?[a-z][\w./-]*(?: [a-z]+)?:(?: \S+(?: \S+)?)?|[\w.-]+ ?= ?\S+",  # A setting.
        r".*[{;]|[}\]],?|\"[\w.-]+\" ?:.*",  # JSON, C and the like.
        r"</?\w[^<>]*>(?:.*</\w+>)?",
    )
)


class Printed(NamedTuple):
    """A line of a text, by its range in what is typed."""

    kind: str
    start: int
    end: int
    line: str
    noun: str  # As in `_Kind`.
    check: str

    @property
    def message(self) -> str:
        """Return the message for a line that is wrong wherever it stands."""
        how = "and the lines around it as one paragraph" if self.kind == "code" else "as typed"
        return f"Readers see {quote(self.line)} {how}. {_KINDS[self.kind].advice}"

    @property
    def fix(self) -> tuple[Replacement, ...]:
        if self.kind == "label" and self.start == 0:
            if self.line in ADMONITIONS:
                return ((self.start, self.end, f"[{self.line}]"),)
            if found := re.match(rf"\[?({LABEL})(?:\]:?| ?:) *(?=\w)", self.line):
                return ((0, found.end(), f"{found[1]}: "),)
        return ()


def _line_from(start: int, source: str, kind: str) -> Printed:
    line = source[start:].partition("\n")[0]
    return Printed(kind, start, start + len(line), line, _KINDS[kind].noun, _KINDS[kind].check)


def may_have_printed_line(source: str) -> bool:
    """Tell whether `printed_line` may find one, whatever the substitutions make of the text."""
    lines = map(str.lstrip, source.split("\n")) if "\n" in source else ()
    may_be_code = any(map(pattern(_CODE_LINE).fullmatch, lines))
    return may_be_code or "::" in source or any(_lines_of_markup(source))


def printed_line(output: Output) -> Printed | None:
    """Return the first line of block markup in the text of a "paragraph", "item" or "cell"."""
    found = _first_line(output), _first_term(output), _code(output)
    return min(filter(None, found), key=lambda line: line.start, default=None)


def _first_line(output: Output) -> Printed | None:
    source = output.source
    for found in _lines_of_markup(source):
        kind = found.lastgroup
        assert kind
        start = found.start(kind)
        line = source[start:].partition("\n")[0]
        if start == 0 and output.place == "item":
            if kind == "list" and line[0] in "*.":
                kind = "second_marker"
            elif kind not in ("heading", "attributes", "macro"):
                continue
        if kind == "continuation" and found.start() < start:  # A line break.
            continue
        if _is_hidden(output, start) or not _is_meant_as(kind, output, start, line):
            continue
        return _line_from(start, source, kind)
    return None


def _lines_of_markup(source: str) -> Iterator[re.Match[str]]:
    match, start = pattern(_ANY_LINE).match, 0
    while True:
        if found := match(source, start):
            yield found
        if not (start := source.find("\n", start) + 1):
            return


def _is_hidden(output: Output, origin: int) -> bool:
    """Tell whether the character is in a passthrough, in code, or was markup after all."""
    if (index := output.index_of(origin)) is None:
        return True
    if output.element(index) is not None:  # Two bullets can pair up as bold.
        is_bullet = re.compile(r"\*\*+ .*\n(?s:.*)(?<=\n)\*\*+ ").match(output.source, origin)
        return not (is_bullet or re.compile(r"\.\.\.+ |--+$", re.M).match(output.source, origin))
    return output.code_at(index) is not None


def _starts_a_shown_line(output: Output, origin: int) -> bool:
    index = output.index_of(origin)
    while index and output.string[index - 1].isspace():
        index -= 1
    return not index or isinstance(output.element(index - 1), e.LineBreak)


def _is_meant_as(kind: str, output: Output, start: int, line: str) -> bool:
    """Tell whether the line is markup, and not prose that happens to start like it."""
    source = output.source
    before = source[:start].rstrip()
    ends_a_sentence = not before or before.endswith((".", ":", "!", "?", "+", "]", "*", "`", ")"))
    if kind == "list":
        return _is_list(output, start, line)
    if kind == "title":
        return ends_a_sentence or " " not in line
    if kind in ("entry", "tight_entry") and output.place == "cell" and not before:
        return "{" + line.split(":")[1] + "}" in source  # Otherwise the table is about it.
    if kind == "tight_item":
        return line[0] == "." or len(re.findall(r"(?m)^\*+ ?[A-Z]", source)) > 1
    if kind == "foreign_list":
        return " +\n" not in source
    if kind == "second_marker":
        return bool(re.match(r"(?:\*+|\.{1,2}) +[A-Z`{*]", line))
    if kind == "anchor":
        return output.place == "paragraph" and source == line
    if kind == "marker" and before:  # Punctuation may close the line above, as after an endif.
        return (output.place != "cell" and line[0] not in ".:-") or before.endswith(".")
    if kind in ("fence", "delimiter", "continuation", "marker", "label") and output.place == "cell":
        return source != line  # Alone, it stands for "none" or "yes".
    return kind != "row" or output.place != "cell"


def _is_list(output: Output, start: int, line: str) -> bool:
    source, marker = output.source, line.split()[0]
    shape = r"\w{1,2}\." if marker[0].isalnum() else re.escape(marker[0]) + "+"
    count = len(re.findall(rf"(?m)^[ \t]*{shape}[ \t]+\S", source))
    before = source[:start].rstrip()
    if marker[0] not in "*.":  # On lines of their own, dashes and numbers read as a list.
        later = re.compile(rf"\n[ \t]*({shape})[ \t]").search(source, start)
        if _starts_a_shown_line(output, start):
            return later is not None and not _starts_a_shown_line(output, later.start(1))
        return count > 1 or (before.endswith(":") and marker in ("-", "1.", "a."))
    if marker == "...":
        return False
    if count > 1:
        return True
    if not before:  # A lone asterisk may start a footnote.
        return output.place != "cell" or len(line.split()) > 2 or marker != "*"
    return marker != "*" or not re.search(r"[\w)] ?\*(?!\w)", output.prose.partition("\n* ")[0])


def _first_term(output: Output) -> Printed | None:
    for found in pattern(_TERM).finditer(output.prose) if "::" in output.source else ():
        index = found.start("marker")
        if output.is_typed(index) and not re.search(
            r"\b(?:if|endif|include)\w*\Z", output.prose[:index]
        ):
            start = output.source.rfind("\n", 0, output.origins[index]) + 1
            return _line_from(start, output.source, "term")
    return None


def _code(output: Output) -> Printed | None:
    """Find lines that only make sense one under another."""
    lines = output.source.split("\n")
    start = 0
    run: list[int] = []
    for line in lines if len(lines) > 1 else ():
        if _flows_as_code(output, start, line):
            run.append(start)
            is_command = line.startswith("$ ") and (start > 0 or line.endswith("\\"))
            if is_command or len(run) > 2 or (len(run) == len(lines) and line[-1] not in ";."):
                return _line_from(run[0], output.source, "code")
        else:
            run = []
        start += len(line) + 1
    return None


def _flows_as_code(output: Output, start: int, line: str) -> bool:
    code = line.lstrip()
    origin = start + len(line) - len(code)
    if "`" in code or not pattern(_CODE_LINE).fullmatch(code) or _is_hidden(output, origin):
        return False
    return start == 0 or not _starts_a_shown_line(output, origin)
