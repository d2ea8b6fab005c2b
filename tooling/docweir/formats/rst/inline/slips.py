"""Inline markup that does not do what its writer meant."""

import re

from docweir.formats.rst.inline import printed
from docweir.formats.rst.inline.tokens import Token
from docweir.formats.rst_myst.printed import NO_ROLE, USED, Slip, stars
from docweir.formats.rst_myst.roles import KNOWN_ROLES, VERBATIM_ROLES

_SHOWN_OPENER = re.compile(r"(?<![\w`\\])\\`")
_TICKS = re.compile(r"\\.|`+", re.DOTALL)
# "ref:`", ":ref`" and ":ref: `", and a role that is glued to the word before it.
_NEAR_ROLE = re.compile(r"(?::(?:py:)?[a-z]+(?:: ?)?|(?<![\w:-])(?:py:)?[a-z]+:)$")
_URL_IN_BRACKETS = re.compile(r"<(?:https?|ftp|mailto):[^<>]+>_{0,2}$")
_ANY_ROLE = re.compile(r"(?<![^\s(]):([a-z]+(?::[a-z]+)?):$")
_GLUED_ROLE = re.compile(r"(?<![^\s(])(?::([a-z]{3,})|([a-z]{3,}):)$")
_TITLED = re.compile(
    r"\w[^<>]*[\w.)]\s<(?:[./#][^<>\s]+|[^<>\s]+\.(?:html|rst|md)|\w+(?:-\w+){2,})>_?$"
)
_NESTED_STARS = re.compile(
    r"^\*+\w.*[\w.:]\*+$|(?<!\S)\*\*?[A-Za-z][^*]*[\w.:]\*\*?(?![^\s.,])|[\w.:] \*\*(?: |[A-Z])"
    r"|(?<!\S)\*\*[A-Za-z][^*]*\*$",
    re.DOTALL,
)
_HALF_BRACKETS = re.compile(r"^[^<>]*\s<[\w./-]+$|^[^<>]*\s[\w./-]+\w>$")
_NAMESPACE = re.compile(r"(?<=[a-z])\\[A-Z][a-z]")
_KEEPS_BACKSLASHES = VERBATIM_ROLES | {"raw", "regexp"}
_MAY_BE_PRINTED = re.compile(r"[*<&\[]|:[:a-z]|\b_")
_QUOTES = frozenset(("''", '""', "()", "[]", "{}", "<>", "“”", "‘’"))
_SPACING = "Markup needs a space or punctuation outside it, and none just inside it."
# For each opener: the check for one that nothing closes, and what it starts.
_UNCLOSED = {
    "*": ("StrayAsterisk", "emphasis"),
    "**": ("StrayAsterisk", "strong emphasis"),
    "``": ("StrayBacktick", "code"),
    "`": ("StrayBacktick", "a role or a link"),
    "_`": ("StrayBacktick", "a target"),
    "|": ("MalformedSubstitution", "a substitution"),
}


class Slips:
    """Collects the slips of one string."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.found: list[Slip] = []
        self._plain: list[tuple[int, int]] = []  # The stretches that are no markup.
        self._line_end = -1  # Of the last slip.
        self._open = False  # A reported opener still waits for its other half.

    def _add(self, check: str, start: int, end: int, message: str) -> None:
        """Add a slip if it is the first on its line, since one puts the rest out of step."""
        if start > self._line_end:
            self.found.append(Slip(start, end, message, check))
            stop = self.source.find("\n", end)
            self._line_end = len(self.source) if stop < 0 else stop

    def finish(self) -> None:
        """Look at all the plain text together, unless a slip has already put it out of step."""
        if self.found or not _MAY_BE_PRINTED.search(self.source):
            return
        seen = ""
        for start, end in self._plain:
            seen += USED * (start - len(seen)) + self.source[start:end]
        seen = re.sub(r"\\.", USED * 2, seen)
        self.found += sorted([*stars(seen, _SPACING), *printed.foreign(seen)])[:1]

    def backslashes(self, start: int, end: int, role: str = "") -> None:
        """Find lost backslashes; in an extension's role, which may keep them, only in a class."""
        is_lost = not role or role in KNOWN_ROLES or _NAMESPACE.search(self.source, start, end)
        if is_lost and role not in _KEEPS_BACKSLASHES:
            for slip in printed.backslashes(self.source, start, end):
                self._add(slip.check, slip.start, slip.end, slip.message)

    def before_literal(self, token: Token, gap_start: int) -> None:
        role = _ANY_ROLE.search(self.source, max(gap_start, token.start - 30), token.start)
        if role:
            message = "With two backticks this is no role, and readers see its name."
            self._add(
                "MalformedRole", role.start(), token.end, f"{message} Write :{role[1]}:`text`."
            )

    def in_emphasis(self, token: Token) -> None:
        inner = re.sub(r"\\.", "", self.source[token.inner_start : token.inner_end])
        if len(inner) < 2000 and _NESTED_STARS.search(inner):
            message = "Readers see asterisks inside this text: markup does not nest."
            self._add("NestedMarkup", token.start, token.end, f"{message} {_SPACING}")

    def broken_target(self, token: Token, role: str) -> bool:
        """Report a role that has only one of the brackets around its target."""
        inner = self.source[token.inner_start : token.inner_end]
        if role not in ("doc", "download", "numref", "ref") or not _HALF_BRACKETS.search(inner):
            return False
        message = "The target is read as a part of this link's name, so the link is dead."
        self._add(
            "MalformedLink", token.start, token.end, f"{message} Write :{role}:`text <target>`."
        )
        return True

    def in_plain_text(self, start: int, end: int) -> None:
        self._plain.append((start, end))
        if "`" not in self.source[start:end] and "\\" not in self.source[start:end]:
            return
        for ticks in _TICKS.finditer(self.source, start, end):
            if ticks[0][0] == "`":
                self._stray(*ticks.span())
        self.backslashes(start, end)

    def _stray(self, start: int, end: int) -> None:
        source = self.source
        before, after = source[start - 1 : start] or " ", source[end : end + 1] or " "
        if before + after in _QUOTES:
            return
        shown = _SHOWN_OPENER.search(source, source.rfind("\n", 0, start) + 1, start)
        opens_a_word = after.isalnum() and "`" not in source[end:].partition("\n")[0]
        if shown and not (shown.end() == start and opens_a_word):
            return  # The writer shows markup, and only its opening needs an escape.
        if self._open:
            self._open = False
            return
        if (
            (before + after).isspace()
            and end - start == 1
            and source.count("`", end, end + 80) == 0
        ):
            return  # The character itself is the subject.
        self._open = before.isspace() or after.isalnum() or before in "(:"
        if role := self._near_role(0, start):
            self._report_role(role, end)
        else:
            message = f"Readers see {'these backticks' if end - start > 1 else 'this backtick'}."
            advice = "Add the other half, or escape with a backslash."
            self._add("StrayBacktick", start, end, f"{message} {_SPACING} {advice}")

    def in_markup(self, token: Token) -> None:
        kind, start, end, inner_start, inner_end, role = token
        inner = self.source[inner_start:inner_end]
        if kind == "unclosed":
            if not (self._open and "`" in inner):
                check, what = _UNCLOSED[inner]
                message = (
                    f"This {inner} starts {what} that nothing closes, so readers see "
                    f"it as an error. {_SPACING} For the character itself, write \\{inner[-1]}."
                )
                self._add(check, start, end, message)
            self._open = "`" in inner and not self._open
        elif kind == "mismatch":
            message = "A role cannot have a second role or a final '_' too. Remove one of them."
            self._add("MalformedRole", start, end, message)
        elif kind == "literal":
            if _ran_on(inner):
                message = (
                    "This code does not end where it should, so readers see backticks in it. "
                    f"Use two at each end. {_SPACING}"
                )
                self._add("StrayBacktick", start, end, message)
                self._open = inner[-1] in "([\"'"  # It ended at the start of the next code.
        elif kind == "url" or role in VERBATIM_ROLES:
            return
        elif any(ticks[0][0] == "`" for ticks in _TICKS.finditer(inner)):
            if kind in ("strong", "emphasis"):
                message = "Markup does not nest, so readers see the backticks in this emphasis."
                check, advice = "NestedMarkup", "End the emphasis before them."
            else:
                message = "Readers see a backtick inside this text: its two ends do not match."
                check, advice = "StrayBacktick", _SPACING
            self._add(check, start, end, f"{message} {advice}")

    def lacks_role(self, token: Token, gap_start: int, has_default: bool) -> bool:
        """Report text in single backticks that was meant as a role or a link."""
        if role := self._near_role(gap_start, token.start):
            self._report_role(role, token.end)
        elif _URL_IN_BRACKETS.search(self.source, token.inner_start, token.inner_end):
            message = "Without a final '_' this is no link, and readers see the address. Add it."
            self._add("MalformedLink", token.start, token.end, message)
        elif _TITLED.match(self.source, token.inner_start, token.inner_end) and not has_default:
            message = "Without a role or a final '_' this is no link, and readers see its target."
            self._add("MalformedLink", token.start, token.end, f"{message} Add one.")
        elif glued := _GLUED_ROLE.search(
            self.source, max(gap_start, token.start - 20), token.start
        ):
            if not (glued[1] or "\\\\" in self.source[token.start : token.end]):
                return False
            self._report_role(glued, token.end)
        else:
            return False
        return True

    def _near_role(self, start: int, tick: int) -> re.Match[str] | None:
        match = _NEAR_ROLE.search(self.source, max(start, tick - 20), tick)
        return match if match and match[0].strip(": ") in KNOWN_ROLES else None

    def _report_role(self, role: re.Match[str], end: int) -> None:
        message = (
            f"{NO_ROLE} Write :{role[0].strip(': ')}:`text`, after a space and with none inside."
        )
        self._add("MalformedRole", role.start(), end, message)


def _ran_on(code: str) -> bool:
    """Tell whether the backticks in a literal are a slip, and no shell's or rST's own syntax."""
    if not re.search(r"[^\W_]", code) or (code.startswith("``") and code.endswith("``")):
        return False
    if "``" in code:
        return True
    if code.count("`") % 2:
        is_key = code.endswith(("+`", "-`", " `", "\\`"))  # As in "Ctrl+`".
        return (
            code[0] == "`"
            or (code[-1] == "`" and not is_key)
            or bool(re.search(r"\w`[\s.,;)]", code))
        )
    return False
