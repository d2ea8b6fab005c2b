"""A resolved book in the spelling of the older AsciiDoc that asciidoc3 reads."""

import re
from collections.abc import Iterator
from itertools import count, islice, repeat

from docweir.formats.asciidoc.delimiters import (
    ADMONITIONS,
    CONTAINERS,
    closer_of,
    kind_of,
    underlined_level,
)
from docweir.formats.asciidoc.inline.attrlist import split_attributes
from docweir.formats.asciidoc.inline.values import INTRINSIC
from docweir.formats.asciidoc.lines import ATTRIBUTES, COMMENT, DELIMITER, lines_of

# asciidoc3 drops every line in which it takes something in braces for an undefined attribute.
# A private-use character replaces the opening brace until the XML is written.
BRACE = "\U000f007b"

_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
_ENTRY = re.compile(r":(!?\w[\w-]*!?):(?:\s+(.*))?")
_SHORTHAND = re.compile(r"([.#%]?)([^.#%]+)")
_CELL_START = re.compile(r"[\d.+*<>^]*[a-z]?[|!]")
_HEADING = re.compile(r"(={1,6}|#{1,6}) +(\S.*)")
_MARKDOWN_RULER = re.compile(r"([-*_])( ?)\1\2\1")
_NEXT_MARK = re.compile(r"<\.>(?=(?: ?<\.>)*$)")
_MATH_STYLES = ("stem", "latexmath", "asciimath")
_REFERENCE = re.compile(r"(\\?)\{([\w-]+)\}")
_OTHER_BOOK = re.compile(r"xref:([^\s\[#]+)\.adoc(#[^\s\[]*)?\[")
_OTHER_BOOK_IN_BRACKETS = re.compile(r"<<([^\s,<>#]+)\.adoc(#[^\s,<>]*)?(?:, *([^<>]*))?>>")
_ICON = re.compile(r"(?<![\w\\])icon:([^\s:\[]+)\[(.*?)(?<!\\)\]")
_ROLES = re.compile(r"(?<![\\\[])\[\.([\w.-]+)\](?=[#*_`])")
_LINK_BRACKET = re.compile(
    r"((?<![\w\\])(?:link:|mailto:|(?:https?|file|ftp|irc)://)[^\s\[\]]+\[|\^?(?<!\\)\])"
)
_KEPT_ATTRIBUTES = {"id", "role", "reftext", "cols", "options", "format", "separator", "start"}
_KEPT_ATTRIBUTES |= {"frame", "grid", "width"}
_KEPT_STYLES = {*ADMONITIONS, "source", "quote", "verse"}
_KEPT_STYLES |= {"literal", "listing", "example", "sidebar", "abstract", "partintro", "comment"}
_KEPT_STYLES |= {"appendix", "preface", "glossary", "bibliography", "horizontal", "qanda", "float"}
_KEPT_STYLES |= {"arabic", "loweralpha", "upperalpha", "lowerroman", "upperroman"}


def older_dialect(text: str) -> str:
    lines = _FRONT_MATTER.sub("", text).split("\n")
    return "\n".join(_Respeller(lines).lines()).lstrip("\n")


class _Respeller:
    def __init__(self, lines: list[str]) -> None:
        self._lines = [line.rstrip() for line in lines]
        self._attributes: dict[str, str] = {}  # Those of the block to come, by name or position.
        self._settings: dict[str, str] = {}
        self._level_offset = 0
        self._open_table: str | None = None
        self._open_blocks: list[str] = []
        self._callouts = count(1)
        self._has_content = False
        self._in_link = False

    def lines(self) -> Iterator[str]:
        numbered = enumerate(self._lines)
        tokens = lines_of("", self._lines, repeat(0))
        for index, line in numbered:
            kind = tokens[index].kind
            block = kind_of(line, None) if kind == DELIMITER else None
            if entry := _ENTRY.fullmatch(line):
                self._note_entry(entry[1], entry[2] or "")
                while line.endswith(" \\"):
                    _, line = next(numbered, (0, ""))
            elif kind == ATTRIBUTES and line[1] not in "[{":
                self._attributes |= _parse(line[1:-1])
            elif kind == COMMENT:
                yield from ["//"] if self._has_content else []
            elif block == "table":
                yield from self._table_delimiter(line[0], self._lines[index + 1 : index + 3])
            elif block and block not in CONTAINERS:
                yield from self._verbatim(line, (line for _, line in numbered))
            elif line == "+" and self._ends_cell(index):
                continue  # It joins nothing, and asciidoc3 would stop at it.
            elif line:
                if marks := self._underlined_title_marks(index):
                    line = f"{marks} {line}"
                    next(numbered)
                elif block:
                    self._note_delimiter(line)
                yield from self._attribute_line()
                yield self._text(line)
                self._has_content = True
            else:
                self._in_link = False
                yield ""

    def _ends_cell(self, index: int) -> bool:
        following = next(filter(None, islice(self._lines, index + 1, None)), "")
        return self._open_table is not None and _CELL_START.match(following) is not None

    def _note_entry(self, name: str, value: str) -> None:
        self._settings[name.strip("!")] = "" if "!" in name else value
        if name.strip("!") == "leveloffset":
            relative = self._level_offset if value[:1] in ("+", "-") else 0
            self._level_offset = relative + int(value) if re.fullmatch(r"[+-]?\d", value) else 0

    def _note_delimiter(self, line: str) -> None:
        if line in self._open_blocks:
            del self._open_blocks[self._open_blocks.index(line) :]
        else:
            self._open_blocks.append(line)

    def _underlined_title_marks(self, index: int) -> str:
        """Return the equals signs that say the same as this line's underline, if it has one."""
        if self._open_blocks or self._open_table or index + 1 == len(self._lines):
            return ""
        title, below = self._lines[index : index + 2]
        starts_block = index == 0 or self._lines[index - 1][:1] in ("", "[")
        level = underlined_level(title, below) if title[0].isalnum() and len(below) > 1 else None
        return "=" * (level + 1) if starts_block and level is not None else ""

    def _verbatim(self, opening: str, rest: Iterator[str]) -> Iterator[str]:
        closing = closer_of(opening)
        if closing == "```":
            self._attributes |= {"1": "source", "2": opening[3:].strip() or "text"}
        body = [line.replace("{", BRACE) for line in iter(lambda: next(rest, closing), closing)]
        if opening.startswith("/"):
            return
        is_formula = self._attributes.get("1") in _MATH_STYLES
        delimiter = "...." if is_formula else opening[0].replace("`", "-") * 4
        marks, self._callouts = count(1), count(1)
        body = [_NEXT_MARK.sub(lambda _: f"<{next(marks)}>", line) for line in body]
        # For asciidoc3, a run of any length ends the block.
        hidden = [BRACE * 2 + line if line.startswith(delimiter) else line for line in body]
        yield from (*self._attribute_line(), delimiter, *hidden, delimiter)

    def _table_delimiter(self, character: str, next_lines: list[str]) -> Iterator[str]:
        if self._open_table is None:
            options = self._attributes.get("options", "").split(",")
            if next_lines[1:] == [""] and next_lines[0] and "noheader" not in options:
                options.append("header")
            self._attributes["options"] = ",".join(filter(None, options))
            if character in ",:":
                self._attributes["format"] = "csv" if character == "," else "dsv"
            self._open_table = character
        elif character == self._open_table:
            self._open_table = None
        yield from self._attribute_line()
        yield "!===" if character == "!" else "|==="

    def _attribute_line(self) -> Iterator[str]:
        attributes, self._attributes = self._attributes, {}
        style = attributes.get("1", "").replace("discrete", "float")
        kept = {"source": 2, "quote": 3, "verse": 3}.get(style, 1) if style in _KEPT_STYLES else 0
        values = [_quoted(attributes.get(str(n), "")) for n in range(2, kept + 1)]
        values = [_quoted(style), *values] if kept else []
        if "cols" in attributes:
            attributes["cols"] = attributes["cols"].replace(";", ",").replace("~", "1").strip('"')
        if re.search("quotes|macros|normal", attributes.get("subs", "")):
            values.append('subs="specialcharacters,quotes,macros,callouts"')
        values += (
            f"{k}={_quoted(v)}" for k, v in attributes.items() if k in _KEPT_ATTRIBUTES and v
        )
        if values:
            yield f"[{','.join(values)}]"

    def _text(self, line: str) -> str:
        if _MARKDOWN_RULER.fullmatch(line):
            return "'''"
        if line.startswith("<.> "):
            line = f"<{next(self._callouts)}>{line[3:]}"
        if heading := _HEADING.fullmatch(line):
            line = f"{'=' * min(max(len(heading[1]) + self._level_offset, 1), 5)} {heading[2]}"
        if folder := self._settings.get("imagesdir"):
            prefix = folder.rstrip("/") + "/"
            line = re.sub(r"\bimage::?(?![:/\s]|\w+://)", lambda found: found[0] + prefix, line)
        line = self._without_window_marks(_ICON.sub(_icon, line))
        line = _ROLES.sub(lambda roles: f"[{roles[1].replace('.', ' ')}]", line)
        line = _OTHER_BOOK.sub(r"link:\1.xml\2[", line)
        line = _OTHER_BOOK_IN_BRACKETS.sub(r"link:\1.xml\2[\3]", line)
        return _REFERENCE.sub(_character, line).replace("{", BRACE)

    def _without_window_marks(self, line: str) -> str:
        """Drop the caret that asks for a new window from link texts, which may span lines."""
        parts = _LINK_BRACKET.split(line)
        for index in range(1, len(parts), 2):
            if self._in_link and parts[index] == "^]":
                parts[index] = "]"
            self._in_link = parts[index].endswith("[")
        return "".join(parts)


def _character(reference: re.Match[str]) -> str:
    """Replace `{nbsp}` or its like with its character, spelled so that it is no markup."""
    if reference[1] or reference[2] not in INTRINSIC:
        return reference[0].removeprefix("\\")
    return "".join(f"&#{ord(character)};" for character in INTRINSIC[reference[2]])


def _icon(macro: re.Match[str]) -> str:
    """Give an icon its name and its link in quotes, without which asciidoc3 reads neither."""
    given = {entry.name: entry.value(macro[2]) for entry in split_attributes(macro[2])}
    alt = given.get("alt") or given.get("title") or re.sub("[-_]", " ", macro[1])
    link = f",link={_quoted(given['link'])}" if "link" in given else ""
    return f"icon:{macro[1]}[alt={_quoted(alt)}{link}]"


def _parse(text: str) -> dict[str, str]:
    entries = enumerate(split_attributes(text), 1)
    values = {entry.name or str(position): entry.value(text) for position, entry in entries}
    options = values.pop("opts", values.get("options", "")).split(",")
    for mark, word in _SHORTHAND.findall(values.pop("1", "")):
        if mark == "%":
            options.append(word)
        else:
            values[{"": "1", "#": "id", ".": "role"}[mark]] = word
    return values | ({"options": ",".join(filter(None, options))} if any(options) else {})


def _quoted(value: str) -> str:
    return '"' + value.replace("\\", "").replace('"', "&quot;").replace("{", BRACE) + '"'
