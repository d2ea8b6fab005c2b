"""JSON samples."""

import json
import re

from docweir.checks.samples.syntax import ELLIPSIS, PLACEHOLDER, Fault, blank, without_callouts

_STRING = r'"(?:[^"\\]|\\.)*+"?'
_COMMENT = re.compile(rf"({_STRING})|(?://|#)[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_PLACEHOLDERS = re.compile(rf"({_STRING})|(?:{PLACEHOLDER}|\$\w+|\b[A-Z][A-Z_]{{2,}}\b)+")
_GAP = re.compile(rf"({_STRING})|(?:,\s*+)?(?:{ELLIPSIS}\s*+,?\s*+)+")
_OPENING = re.compile(rf"\s*(?:[\[{{]|({_STRING})\s*:)")
_CAUSES = {
    "Expecting ',' delimiter": "a comma or a closing bracket is missing before this",
    "Expecting ':' delimiter": "a colon is missing before this",
    "Expecting property name enclosed in double quotes": "a name in double quotes must come here",
    "Expecting value": "a value must come here",
    "Unterminated string starting at": "this string is never closed",
}


def fault_in(sample: str) -> Fault | None:
    text = _COMMENT.sub(lambda match: match[1] or blank(match), without_callouts(sample))
    text = _PLACEHOLDERS.sub(_filled, text)
    closed = _GAP.sub(_closed, text)
    opening = _OPENING.match(closed)
    if opening is None:
        return None  # A command, a request with its headers, or some such.
    # Members without their object are an excerpt.
    shift = 1 if opening[1] else 0
    whole = "{" + re.sub(r",(\s*)\Z", r" \1", closed) + "}" if shift else closed
    try:
        _parse(whole)
    except RecursionError:
        return None
    except json.JSONDecodeError as error:
        at_end = not closed[error.pos - shift :].strip()
        if closed != text and (at_end or whole[error.pos] in "]}:"):
            return None  # Brackets may be among what is left out.
        return _fault(closed, error.pos - shift, error.msg)
    return None


def _parse(text: str) -> None:
    """Parse the text, allowing several values in a row and strings that are wrapped."""
    decoder = json.JSONDecoder(strict=False, parse_int=str)
    position = 0
    while start := re.compile(r"[^\s,]").search(text, position):
        position = decoder.raw_decode(text, start.start())[1]


def _fault(text: str, offset: int, message: str) -> Fault:
    before, rest = text[:offset].rstrip(), text[offset:].lstrip()
    if not rest:
        return Fault(len(before) - 1, "a bracket is still open at the end")
    if rest[0] == "," and "trailing comma" in message:
        return Fault(offset, "no comma may come before a closing bracket")
    if before.endswith(",") and rest[0] in "]}":
        return Fault(len(before) - 1, "no comma may come before a closing bracket")
    return Fault(offset, _CAUSES.get(message, message[:1].lower() + message[1:]))


def _filled(match: re.Match[str]) -> str:
    """Replace a placeholder with an empty string, or with an ellipsis if it is whole members."""
    if match[1] or re.fullmatch(ELLIPSIS, match[0]):
        return match[0]
    is_name = re.compile(r"\s*:").match(match.string, match.end())
    is_value = _last_before(match) == ":"
    return ('""' if is_name or is_value else "..").ljust(len(match[0]))


def _closed(match: re.Match[str]) -> str:
    """Replace an ellipsis with what makes its two sides meet."""
    if match[1]:
        return match[1]
    before, after = _last_before(match), match.string[match.end() : match.end() + 1]
    joint = "0" if before == ":" else ""
    if before not in "[{" and after not in "]}":
        joint += ","
    return joint.ljust(len(match[0]))


def _last_before(match: re.Match[str]) -> str:
    return match.string[max(match.start() - 200, 0) : match.start()].rstrip()[-1:]
