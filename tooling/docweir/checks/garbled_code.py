"""Code that readers would copy wrongly. The parsers report what markup does to it."""

import re
import unicodedata
from collections.abc import Iterator

from docweir.checks.rule import PageInVariant, PageRule
from docweir.model import Change, Problem, RuleName
from docweir.source import Text

_SPACES = "\u00a0\u2002-\u200a\u202f"
_NO_WIDTH = "\u00ad\u200b\u2060\ufeff"
_STRAIGHT = {"“": '"', "”": '"', "‘": "'"}
_SUSPECT = re.compile(
    rf"(?P<invisible>[{_SPACES}{_NO_WIDTH}]+)"
    r"|(?P<dash>(?<![^ ])[–—−‑]-?(?=[A-Za-z][\w-]*(?:[ =]|$))|(?<= -)[–—])"
    # Around a value or an argument, and not around words in a sentence.
    r"|(?P<quote>(?:(?<=[=(\[{])|(?<=[:=] )|(?<= -\w )|^ *(?=[“”][\w.-]+[“”\"](?::|$)))[“”‘]"
    r"|(?<=[\w}])”(?=,?$)(?<!\.”))",
    re.MULTILINE,
)
_COMMENT = re.compile(r"(?:^|\s)(?:#(?! *(?:sudo|dnf|yum)\b)|//|/?\*|<!--|--\s)")
_DRAWING = re.compile("[\u2500-\u257f]")
_IN_A_SENTENCE = re.compile(r"\w “|(?:^|= )“[^\W_]+(?: [\w/]+){2}")
_PROMPT = re.compile(r"^ *(?:\[.*\]|\S+@\S+)?\$ \S", re.MULTILINE)
_CONTEXT = 200
_NOT_CODE = ("text", "txt", "none", "plaintext", "log", "markdown", "md", "asciidoc", "rst")


class GarbledCode(PageRule, frozen=True):
    name = RuleName.GARBLED_CODE
    summary = "Code that readers would copy wrongly."
    explanation = (
        "In any format: an invisible space, and a curly quote or a long dash where a program "
        "expects the plain one. In AsciiDoc also: characters that pair up as formatting and "
        "vanish, as in `/*/old/*`; `--`, `->` and `<=` that become typography; and a "
        "`<placeholder>` that the browser takes for a tag. In rST: quotes that curl in "
        "single backticks, braces that `:file:` and `:samp:` drop, and asterisks that pair up in a "
        "`parsed-literal`. "
        "Placeholders in italics, passthroughs, "
        "comments, drawn trees and single quotes in a command's output pass. The fix types the "
        "plain character, or makes the code a passthrough."
    )
    bad = "= Guide\n\nRun `podtool exec web -- ls` to list the files.\n"
    good = "= Guide\n\nRun `+podtool exec web -- ls+` to list the files.\n"

    def check(self, page: PageInVariant) -> Iterator[Problem]:
        reading = page.reading
        for block in reading.find("code"):
            if block.text and not block.string.isascii():
                is_text = block.name.lower() in _NOT_CODE
                yield from self._in(block.text, 0, len(block.string), is_text=is_text)
        for prose in reading.prose:
            if prose.marks and not prose.text.string.isascii():
                for kind, start, end in prose.marks:
                    if kind == "code" and ("link", start, end) not in prose.marks:
                        yield from self._in(prose.text, start, end)

    def _in(self, text: Text, start: int, end: int, *, is_text: bool = False) -> Iterator[Problem]:
        """Yield one problem for each kind of wrong character, with a fix for all of that kind."""
        code = text.string[start:end]
        by_kind: dict[str | None, list[re.Match[str]]] = {}
        for found in _SUSPECT.finditer(code):
            line_start = code.rfind("\n", 0, found.start()) + 1
            before = code[max(line_start, found.start() - _CONTEXT) : found.start()]
            line = before + code[found.start() : found.start() + _CONTEXT].partition("\n")[0]
            if _DRAWING.search(line) or _COMMENT.search(before):
                continue
            is_quoted = before.count('"') % 2 or _IN_A_SENTENCE.search(line)
            if found.lastgroup != "invisible" and (is_text or is_quoted):
                continue
            if found[0] == "‘" and _is_output(code[:line_start], line):
                continue  # Programs quote names in this way.
            # A reference such as {nbsp} or {zwsp} is there on purpose.
            if text.typed_span(start + found.start(), start + found.end()) and not (
                text.touches_value(start + found.start(), start + found.end())
            ):
                by_kind.setdefault(found.lastgroup, []).append(found)
        for kind, matches in by_kind.items():
            spans = [text.typed_span(start + m.start(), start + m.end()) for m in matches]
            character = matches[0][0].strip(" ")[0]
            name = unicodedata.name(character).lower()
            fix = []
            if kind == "invisible":
                message = (
                    f"Readers copy an invisible character with this code: U+{ord(character):04X}, "
                    f"{name}. Remove it, or type a plain space."
                )
                fix = [Change(s, _visible(m[0])) for s, m in zip(spans, matches, strict=True) if s]
            else:
                plain = "hyphens" if kind == "dash" else f"a straight {_STRAIGHT[character]}"
                message = f"Readers copy {character} ({name}) with this code. Type {plain}."
            if spans[0]:
                yield self.problem(spans[0], message, fix)


def _is_output(above: str, line: str) -> bool:
    """Return whether a line of a shell session is what a command printed."""
    is_typed = _PROMPT.match(line) or above.rstrip().endswith("\\") or "<<" in above
    return not is_typed and _PROMPT.search(above) is not None


def _visible(string: str) -> str:
    return re.sub(f"[{_SPACES}]", " ", re.sub(f"[{_NO_WIDTH}]", "", string))
