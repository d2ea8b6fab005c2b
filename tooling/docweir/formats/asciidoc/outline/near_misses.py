"""What a writer meant as a directive, also where the lexer finds none."""

import re

from msgspec import Struct

from docweir.formats.asciidoc import ifeval
from docweir.formats.asciidoc.inline.references import USE
from docweir.formats.asciidoc.lexer import KEYWORDS, Directive
from docweir.model import nearest

_LOOSE = re.compile(r"(\s*+)([A-Za-z_-]++) ?([:;]*+) *+([^\[\]]*+)(.*)")
_NAMES = re.compile(r"[\w-]+(?: *[,+] *[\w-]+)*")
_PASTED = re.compile(
    r"(ifn?def|ifeval|endif)::?[\w,+-]{0,200}\[|(include)::[^\s\[]{1,500}\[|(?<!toc)::\[\]"
    r"|\b(?:f?n?def|ef)::[\w,+-]{1,200}\[\]",
    re.IGNORECASE,
)
_INLINE_CODE = re.compile(r"`[^`]*`|(?<!\w)\+[^+\s][^+]*\+|pass:[a-z,]*\[[^\]]*\]\]?")
_JOINED = re.compile(r"\] *(ifn?def|endif)::")
_INNER_INCLUDE = re.compile(r"include::([^\[]+)\[")
_MISSPELLED = {"ifnotdef": "ifndef", "if-def": "ifdef", "end-if": "endif"}


class TypedDirective(Struct):
    """A directive or a near miss of one, with its parts as they were meant."""

    line: int
    keyword: str  # One of KEYWORDS, or "" for a piece that could be from any.
    target: str = ""
    content: str = ""  # Between the brackets.
    fault: str = ""  # Why Asciidoctor does not read it as it was meant.
    columns: tuple[int, int] = (0, 0)  # Of the fault.
    plain: bool = True  # The meaning is beyond doubt, so `text` can replace the line.
    pasted: bool = False  # The line holds other text too.
    joined: "TypedDirective | None" = None  # A second directive on the same line.

    @property
    def text(self) -> str:
        return f"{self.keyword}::{self.target}[{self.content}]"

    @property
    def depth_change(self) -> int:
        if self.keyword == "ifeval" or (self.keyword in ("ifdef", "ifndef") and not self.content):
            return 1
        return -1 if self.keyword == "endif" else 0

    @property
    def included(self) -> str:
        """Return the target of an include, also of one in a one-line conditional, or ""."""
        if self.keyword == "include":
            return self.target
        found = _INNER_INCLUDE.match(self.content)
        return found[1] if found else ""


def read_directive(
    index: int, line: str, token: Directive | None, in_code: bool
) -> TypedDirective | None:
    """Return the directive that a line is, as its `token` says, or that it was meant to be."""
    if token:
        directive = TypedDirective(index, token.name, token.target.string, token.brackets.string)
        if token.name != "include":
            _check_parts(directive)
    elif near := _near_miss(index, line, in_code):
        directive = near
    else:
        return None if in_code else _pasted(index, line)
    directive.columns = (len(line) - len(line.lstrip()), len(line))
    return directive


def _check_parts(directive: TypedDirective) -> None:
    """Note a fault in what has the shape of a directive, and correct the parts where possible."""
    keyword, target, content = directive.keyword, directive.target, directive.content
    if keyword == "ifeval":
        if target or ifeval.evaluate(USE.sub("1", content)) is None:
            directive.fault = 'it needs one comparison in its brackets, such as "{name}" == "value"'
            directive.target, directive.plain = "", False
    elif content and not content.strip("[] "):
        directive.fault, directive.content = "its brackets must be empty", ""
    elif joined := _JOINED.match(content):
        directive.fault = f"'{joined[1]}' must start a line of its own"
        directive.content, directive.plain = "", False
        directive.joined = TypedDirective(
            directive.line, joined[1], fault=directive.fault, plain=False, pasted=True
        )
    elif keyword == "endif" and content:
        directive.fault, directive.content = "its brackets must be empty", ""
        directive.plain = bool(_NAMES.fullmatch(content))
    elif keyword != "endif" and not target:
        directive.fault = "it needs an attribute's name before the brackets"
        directive.plain = bool(_NAMES.fullmatch(content))
        directive.target, directive.content = content.replace(" ", "") * directive.plain, ""
    elif target != target.strip(":,+"):
        directive.fault = "there is stray punctuation around its name"
        directive.target = target.strip(":,+")
        directive.plain = keyword == "endif" or bool(_NAMES.fullmatch(directive.target))


def _near_miss(index: int, line: str, in_code: bool) -> TypedDirective | None:
    loose = _LOOSE.fullmatch(line)
    if not loose:
        return None
    indent, word, colons, target, rest = loose.groups()
    keyword = _keyword(word, colons, rest)
    if not keyword or not _resembles(keyword, colons, target.strip(), rest, in_code):
        return None
    if keyword == "else":
        fault = "AsciiDoc has no 'else'. Close the branch with endif::[] and open another"
        return TypedDirective(index, "", fault=fault, plain=False)
    content, bracket, trailer = rest.removeprefix("[").rpartition("]")
    if not bracket:
        content, trailer = trailer, ""
    name = target.strip() if keyword == "include" else target.replace(" ", "")
    directive = TypedDirective(index, keyword, name, content)
    if keyword != "include":
        _check_parts(directive)
    if trailer.strip().strip(" .,;:") or (directive.content and not bracket):
        directive.plain = False
    faults = (
        (indent, "it must start in the first column"),
        (word != keyword, f"it must be spelled '{keyword}'"),
        (colons != "::", f"'{keyword}' needs two colons"),
        (not bracket or not rest.startswith("["), "it must end in a pair of brackets"),
        (trailer.isspace(), "a no-break or other special space follows its closing bracket"),
        (trailer, "nothing may follow its closing bracket"),
        (True, "there must be no space before its brackets"),
    )
    directive.fault = next(fault for applies, fault in faults if applies)
    return directive


def _keyword(word: str, colons: str, rest: str) -> str | None:
    folded = word.lower()
    if folded in KEYWORDS:
        return folded
    if colons != "::" or not rest.startswith("["):
        return None
    if folded in ("else", "elseif", "elsif", "elif", "elsedef"):
        return "else"
    if folded.startswith("end") and folded.endswith(("if", "def", "eval")):
        return "endif"
    # "end::name[]" closes a tagged region.
    if folded in ("image", "end", "index", "tag", "toc") or len(folded) > len("ifnotdef"):
        return None
    return _MISSPELLED.get(folded) or nearest(folded, KEYWORDS, 0.79)


def _resembles(keyword: str, colons: str, target: str, rest: str, in_code: bool) -> bool:
    """Tell whether the rest of the line rules out prose, a description list and other languages."""
    has_brackets = rest.startswith("[") and "]" in rest
    if keyword == "include":
        is_path = bool(re.fullmatch(r"[^\s:]+\.\w+", target))
        if in_code:
            return colons == "::" and is_path and has_brackets
        return is_path and (has_brackets or (colons == "::" and target.endswith(".adoc")))
    if target and not _NAMES.fullmatch(target):
        return False
    if keyword == "endif" and not target and not rest:
        return colons == "::" or not in_code
    if in_code:
        return colons == "::" or (has_brackets and colons == ":")
    return has_brackets or bool(colons and (target or rest))


def _pasted(index: int, line: str) -> TypedDirective | None:
    masked = _INLINE_CODE.sub(lambda code: " " * len(code[0]), line)
    found = _PASTED.search(masked)
    if not found or re.search(r"\\\w*$", line[max(found.start() - 8, 0) : found.start()]):
        return None
    keyword = (found[1] or found[2] or "").lower()
    close = line.find("]", found.end() - 1)
    end = close + 1 if close >= 0 else found.end()
    content = line[found.end() : end - 1] if keyword else ""
    # Asciidoctor preprocesses the first line of an AsciiDoc table cell.
    if line[: found.start()].rstrip().endswith("|") and (keyword == "include" or content):
        target = line[found.start() + len(keyword) + 2 : found.end() - 1]
        return TypedDirective(index, "include", target) if keyword == "include" else None
    start = found.start()
    while not keyword and start and line[start - 1].isalpha():
        start -= 1
    name = line[start : found.start()]
    is_a_line = re.fullmatch(r"[a-z][\w-]*::\[\]", line)
    if is_a_line and not keyword and not any(whole.endswith(name) for whole in KEYWORDS):
        return None  # A block macro without a target, as "toc::[]" is.
    fault, columns = "a directive must stand on a line of its own", (start, end)
    return TypedDirective(index, keyword, "", content, fault, columns, plain=False, pasted=True)
