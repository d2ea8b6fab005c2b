"""YAML samples."""

import re
from collections import deque
from collections.abc import Iterator

import yaml

from docweir.checks.samples.syntax import ELLIPSIS, PLACEHOLDER, Fault, blank, without_callouts

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_HEREDOC = re.compile(r"""<<-?\s*["']?(\w+)["']?.*\n((?s:.*?))^[ \t]*\1[ \t]*$""", re.MULTILINE)
_TEMPLATE = re.compile(r"\{%|<%|^[ \t]*\{\{-?\s*(?:if|range|with|end|define)\b|=> ?$", re.MULTILINE)
_NAMED_GAP = r"\[[\w ]+(?:\.{3}|…) ?\]"  # As in "[other settings...]".
_GAP = re.compile(
    rf"^[ \t]*(?:{ELLIPSIS}.*|(?:{PLACEHOLDER}|{_NAMED_GAP})(?:[ \t]+#.*)?[ \t]*|\.[ \t]*)$",
    re.MULTILINE,
)
_TRAILING_ELLIPSIS = re.compile(
    rf"(?<=[:\"'\]}}])[ \t]+{ELLIPSIS}(?=[ \t]*$|[ \t]+#)", re.MULTILINE
)
_INDENTED_START = re.compile(r"\A\s+---[ \t]*$", re.MULTILINE)
_PLACEHOLDER = re.compile(PLACEHOLDER)
_OPENING = re.compile(
    r"""(?:\s*+#.*)*+\s*+(?:-[\s-]|%YAML|["']?[\w<.][^\s:]*(?: [\w"']+){0,3}:\s)"""
)
_LINE = re.compile(r"^( *)(- )?[^\s#].*\n?", re.MULTILINE)
_CAUSES = {
    "mapping values": "this line is indented too far, or a value with ': ' needs quotes",
    "expected key": "this does not line up with the keys above it",
    "expected '-'": "this does not line up with the list items above it",
    "expected ':'": "this line lacks ': ' after its key",
    "document start": "this does not belong to the text above it",
    "sequence entries": "a list cannot start here",
    "any token": "a value that starts with @, % or ` needs quotes",
    "tab character": "a tab cannot indent",
    "end of stream": "a quotation mark is never closed",
}


def fault_in(sample: str) -> Fault | None:
    text = without_callouts(sample) + "\n"
    if _TEMPLATE.search(text):
        return None
    if not _OPENING.match(_GAP.sub(blank, text)):
        # A command may hold the document. Anything else is output, or another language.
        heredoc = _HEREDOC.search(text)
        fault = _fault_in_document(heredoc[2]) if heredoc and _OPENING.match(heredoc[2]) else None
        return Fault(heredoc.start(2) + fault.offset, fault.cause) if heredoc and fault else None
    return _fault_in_document(text)


def _fault_in_document(text: str) -> Fault | None:
    gaps = [gap.end() for gap in _GAP.finditer(text)]
    text = _TRAILING_ELLIPSIS.sub(blank, _GAP.sub(blank, text))
    text = _PLACEHOLDER.sub(lambda match: "x" * len(match[0]), text)
    text = _INDENTED_START.sub(blank, text)
    fault = _parse(text)
    gap = max((end for end in gaps if fault and end <= fault.offset), default=None)
    if fault is None or gap is None:
        return fault
    # What is left out may be the parent of the lines after it, so they must fail by themselves.
    start = max(start for start in _excerpts(text, gap) if start <= fault.offset)
    own = _parse(text[start:])
    return fault if own and start + own.offset == fault.offset else None


def _excerpts(text: str, gap: int) -> Iterator[int]:
    """Yield the end of a gap, and each later line that is indented less than those before it."""
    yield gap
    level: tuple[int, bool] | None = None
    for line in _LINE.finditer(text, gap):
        own = len(line[1]), bool(line[2])
        if level is None or own < level:
            level = own
            yield line.start()


def _parse(text: str) -> Fault | None:
    try:
        deque(yaml.parse(text, _LOADER), 0)
    except yaml.MarkedYAMLError as error:
        problem = error.problem or ""
        at_start = "expected ':'" in problem or "end of stream" in problem
        mark = (error.context_mark if at_start else None) or error.problem_mark
        lines = text.split("\n")[: mark.line] if mark else []
        offset = sum(len(line) + 1 for line in lines) + (mark.column if mark else 0)
        cause = next((plain for part, plain in _CAUSES.items() if part in problem), problem)
        if "any token" in problem and text.startswith("\t", offset):
            cause = _CAUSES["tab character"]
        return Fault(min(offset, len(text.rstrip()) - 1), cause)
    except (yaml.YAMLError, UnicodeError):
        pass  # A control character, which is not a matter of syntax.
    return None
