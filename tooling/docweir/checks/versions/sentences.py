"""Whether a sentence uses a version as the current one, or states a fact about that release."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

from docweir.checks.versions.numbers import (
    FLAGS,
    IN_A_COLUMN,
    Number,
    follows_a_product,
    has,
    starts,
    versions,
    words_after,
    words_before,
)


class Use(IntEnum):
    FIXED = 0  # The text stays true whatever is released next.
    UNCLEAR = 1  # It goes stale only if this is the version that the project keeps current.
    CURRENT = 2


_REACH = 240
_SENTENCE_END = r"(?<![a-z]\.[a-z])[.!?]\s+(?=[A-Z])"
_CLAUSE_END = r"""; | ,\s(?:and|but|so|then|which)\s(?!(?:with|in|on|for)\s)
    | \s(?:and|but|so)\s(?=(?:it\s|you\s)?(?:now|needs?|requires?|must)\b)"""
# A few words that can name a product, such as "the Acme Cloud version".
_PRODUCT = r"""(?: (?-i:(?! (?:[a-z]+ing|to|for|with|on|in|and|or|you|we|it|is|are
    |needs?|requires?|installs?|uses?) \s )) [\w+/'’®™{}().-]+ \s ){0,7} \(?"""
_CHANGE = r"""(?: add|introduc|remov|deprecat|dropp|fix|resolv|chang|renam|replac|appear|releas
    |delet|discontinu|retir|eliminat|correct|address|revert|mov|switch|rewrit|backport|exist
    |shipp )"""
_SINCE = rf"""\b(?: since | as\sof | until | prior\sto | before | as\searly\sas | life\s?cycle\sof
      | (?:versions?|releases?)\safter
      | (?:start|beginn?)(?:ing|ed|s)?\s(?:with|in|from|at)
      | (?: ^ | (?<=[.,]\s) | (?:available|upgrad|updat|migrat)\w*\s{_PRODUCT} ) from
      | (?:{_CHANGE}ed|new) (?:\s\w+){{0,5}}? \s(?:in|with|from|after) ) \s {_PRODUCT} \Z
    | \b(?:from|new)\s(?:version|release)s?\s\Z"""
_PAST = rf"""\b(?: was|were|had|did|became|previously|formerly|originally|no\slonger|used\sto
    |ha(?:s|ve)\sbeen\s(?!test|verif|valid|certif)\w+|(?:will|may)\sbe\s{_CHANGE}ed|will\schange )\b
    (?!\s(?:last\s|only\s)?(?:test|verif|valid|check|writt))"""
# "Acme 2.0 removed it", but not "Python 3.11 installed on each node".
_DID = rf"""(?:\s(?:series|release))? \s(?:(?:first|also)\s)?
    (?: {_CHANGE}e?s\s(?!(?:and|or|of|to|in)\b)
    | is\sthe\s(?:first|last|final)\b
    | [a-z]+ed \s(?!(?:and|or|as|at|by|for|from|here|in|on|to|with|cluster|environment)\b)\w )"""
_OLDER_BEFORE = rf"""(?: [<≤⇐]=?\s? | \b(?:(?:older|earlier|lower|less)\sthan|up\sto|below)\s
    {_PRODUCT} ) \Z"""
_OLDER_AFTER = r"\)?,?\s(?:and|or)\s(?:earlier|older|lower|below|before)\b"
_LATER = r"\+ | \s(?:and|or)\s(?:later|newer|higher|above|beyond|up)\b | \sonwards?\b"
# "Off in Acme 2.0 and later" says since when; "supported in" that range is a requirement.
_IN = rf"\b(?: (?<!supported\s)(?<!tested\s)(?<!works\s) | not\ssupported\s ) in\s {_PRODUCT} \Z"
_AS_OF_A_DATE = r"\bas\sof\s (?:\w+[.,]?\s){0,2} (?:19|20)\d\d\b(?!\.\d)"
_ITS_DATE = r",?\s\(? (?:\d+\s)? (?-i:[A-Z][a-z]+)\.?\s (?:\d+,\s)? (?:19|20)\d\d\b"
_FAULT = r"""\b(?: bugs?|known|regression|workaround|crash\w*|seg\w*\s?faults?|broken|breaks?
    |affected|vulnerab\w+|incompatible|unsupported|deprecated|fails?|lacks?|avoid|issues?|problems?
    |(?:not|never|\w+n[’']t|cannot)\s(?:\w+\s){0,3}(?:support|work|compatib|availab|guarant)\w*
    )\b"""
_ADVICE = r"\b(?:install(?:ed)?|use|upgrade|update|download|needs?|requires?)\s"
_EXAMPLE = r"""\b(?: e\.?g\. | i\.e\. | for\sinstance | such\sas | like | example | suppose
    | the\sform | indicates | denotes | older | ships?\swith )\W"""
_AS_A_SPECIMEN = r"\s(?:format|form|indicates|denotes|means)\b"
_OF = r"\sof\s(?:the\s)?(?-i:[A-Z])"
_CONDITION = r"\b(?:if|when|whenever|unless|where)\b [^,]* \Z"
_FRAME = rf"(?:^|[:(]\s?) (?:in|for|with|on|under|between) \s {_PRODUCT} \Z"
_THRESHOLD = r"(?: [>≥]=?\s? | \bthan\s(?:version\s)? ) \Z"
_MOVING = r"""\b(?:upgrad|migrat|downgrad)(?:ing|ed|es|ions?)\b | \b(?:an?|the|your)\supgrade\b
    | \bcompatible\swith\b"""
# "And later" and "+" tell since when a thing holds, where "or later" asks for something.
_FROM_THEN_ON = r"\+(?!\w) | \)?\sand\s(?:later|newer|higher|above|beyond|up)\b | \sonwards?\b"
_DEMAND = r"\b(?:requir\w+|needs?|must|minimum|at\sleast|support\w*|works?|runs?|install\w*)\b"
_IS_ASKED_FOR = r"\+? (?: \W*\Z | \s(?:is\s)?(?:works|required|needed|installed|supported)\b )"
_NAMES_A_TIME = r"\b(?:in|until|since)\s (?:(?-i:[A-Z][a-z]+)\s)? (?:19|20)\d\d\b(?!\.\d)"
# Without a product's name before it, a number needs one of these to be the current version.
_AT_HAND = rf"""{_DEMAND} | \b(?: us(?:es?|ing) | ha(?:s|ve) | download\w* | select | choose | get
    | subscribe | deploy\w* | running | upgrade | update | latest | current(?:ly)? | default
    | recommend\w* | tested | includes | this\s(?:guide|document|release) )\b"""
_AT_LEAST = rf"""\b(?: at\sleast | minimum (?:\s\w+){{0,3}}? :? | (?:newer|later|higher)\sthan )
    \s {_PRODUCT} \Z | [>≥]=?\s?\Z"""
_OPEN_END = rf"""\)?,? (?: {_LATER} | \s(?:and|or)\sgreater\b | \s(?:series|at\sleast)\b
    | \s(?:is\sthe\s|as\sa\s|at\s(?:a\s)?|\()minimum\b )"""


def is_fixed_or_open(text: str, number: Number) -> bool:
    """Return whether the number is a floor or a series, or tells what holds "in" a release."""
    return bool(
        text[number.end - 1] in "xXyz"
        or starts(words_after(text, number.end), _OPEN_END)
        or has(words_before(text, number.first), f"{_AT_LEAST}|{_IN}")
    )


def is_dated(text: str) -> bool:
    """Return whether the last sentence says when it held."""
    return has(re.split(_SENTENCE_END, text)[-1], _AS_OF_A_DATE) is not None


@lru_cache(maxsize=8192)
def use_of(text: str, number: Number) -> Use:
    head = re.split(_SENTENCE_END, words_before(text, number.first, _REACH))[-1]
    tail = re.split(_SENTENCE_END, words_after(text, number.end, _REACH))[0]
    is_dated_or_old = has(head, _AS_OF_A_DATE) or has(head[-80:], _OLDER_BEFORE)
    if is_dated_or_old or starts(tail, f"{_OLDER_AFTER}|{_ITS_DATE}"):
        return Use.FIXED
    if _is_compared(text, number, head, tail):
        return Use.FIXED
    before = re.split(_CLAUSE_END, head, flags=re.VERBOSE)[-1]
    after = re.split(_CLAUSE_END, tail, flags=re.VERBOSE)[0]
    if _is_history(before, after):
        return Use.FIXED
    is_anonymous = not (_is_named(number, before, after) or has(before + after, _AT_HAND))
    is_unclear = is_anonymous or _is_about_that_release(before, after)
    return Use.UNCLEAR if is_unclear else Use.CURRENT


def differ(numbers: Sequence[tuple[Number, str]], number: Number, typed: str) -> bool:
    """Return whether one of the others is another version of the same thing."""
    return any(
        other_typed != typed and (other.name.may_be(number.name) or not other.name.last)
        for other, other_typed in numbers
    )


def _is_named(number: Number, before: str, after: str) -> bool:
    if number.name == IN_A_COLUMN or (number.name.last and has(before, r"\bversion\s\Z")):
        return True
    return follows_a_product(before, after) or starts(after, _OF) is not None


def _is_compared(text: str, number: Number, head: str, tail: str) -> bool:
    """Return whether the sentence has another release too, as an upgrade path or a range has."""
    low, high = number.first - len(head) - 8, number.end + len(tail) + 8
    others = [
        (other, text[other.start : other.end])
        for other in versions[text]
        if low <= other.start <= high
        and (other.certain or other.first == number.first)
        and not re.search(
            _SENTENCE_END, text[min(other, number).end : max(other, number).start + 1]
        )
        and (other.first == number.first or not _is_a_nameless_past(text, other))
    ]
    return differ(others, number, text[number.start : number.end])


def _is_a_nameless_past(text: str, number: Number) -> bool:
    """Return whether the number is history without a product's name, as in "added in 1.2"."""
    return not number.name.last and has(words_before(text, number.first), _SINCE) is not None


def _is_history(before: str, after: str) -> bool:
    near = before[-80:]
    if has(near, _SINCE) or starts(after, _DID) or (starts(after, _LATER) and has(near, _IN)):
        return True
    return _holds_for_it(before, after, _PAST) or _holds_for_it(before, after, _FAULT)


def _holds_for_it(before: str, after: str, words: str) -> bool:
    """Return whether the clause has such words, and does not give the number as advice."""
    *_, rest = parts = re.split(words, before, flags=re.VERBOSE | re.IGNORECASE)
    return bool(parts[1:] or has(after, words)) and not has(rest[-60:], _ADVICE)


def _is_about_that_release(before: str, after: str) -> bool:
    near = before[-80:]
    if has(near, _EXAMPLE) or has(before, _CONDITION) or has(near, _FRAME):
        return True
    is_a_label = after.startswith(":") and re.fullmatch(_PRODUCT, before, FLAGS)
    is_an_aside = re.search(r"\b[a-z]+ \(\Z", before) and after.startswith(")")
    if has(before + after, _NAMES_A_TIME):
        return True
    if is_a_label or is_an_aside or starts(after, _AS_A_SPECIMEN):
        return True
    marks_a_change = has(before + after, _MOVING) or starts(after, _FROM_THEN_ON)
    is_a_demand = has(before, _DEMAND) or starts(after, _IS_ASKED_FOR)
    return bool(marks_a_change or has(near, _THRESHOLD)) and not is_a_demand
