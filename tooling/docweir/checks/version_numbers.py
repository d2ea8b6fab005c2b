"""Telling a current software version from other numbers, by the words around it."""

import re
from functools import lru_cache
from typing import NamedTuple

_HAS_NUMBER = re.compile(r"\d(?:\.[\dxX]|\+|\s(?:or|and)\s)")
_NUMBER = re.compile(
    r"""(?<![\w.$€£§\#/\\@:+−-]) (?<!\d,) (?<![^<>]=)
    (?: [vV]?\d+ (?:\.(?:\d+|[xXyz]\b))+ (?:-?(?:rc|alpha|beta|dev)\.?\d*|[ab]\d+|-\d+(?![.\dx]))?
      | (?<=[Vv]ersion\s)\d+ | v\d+ )
    (?![\w%°×]|\.\w|[-_][a-z]*\d|[:/][a-z\d]+\b(?!\.\d)|,\d{3})""",
    re.VERBOSE,
)
_REACH = 80
_FLAGS = re.VERBOSE | re.IGNORECASE


def _before(pattern: str) -> str:
    return rf"(?:{pattern})\Z"


# A few words that can name a product, such as "the Open MPI version".
_PRODUCT = r"""(?: (?-i:(?! (?:[a-z]+ing|to|for|with|on|in|and|or|you|we|it|is|are
    |needs?|requires?|installs?|uses?) \s )) [\w+/'’®™{}()-]+ \s ){0,7}"""
_CHANGED = """(?: added|introduced|removed|deprecated|dropped|fixed|resolved|changed|renamed
    |replaced|appeared|released|deleted|discontinued|retired|eliminated|corrected|addressed
    |reverted )"""

# These stay strings until a number needs them: compiling them all would slow every start.
_HISTORY = _before(
    rf"""\b(?: since | as\sof | until | prior\sto | before | circa | back\s(?:in|as|to)
      | (?:older|earlier)\sthan | (?:version|release)s?\safter
      | became\s\w+\s(?:in|with|around)
      | (?:was|were)\s(?:first|last)\s(?!test|verif|check)\w+ (?:\s\w+){{0,2}}? \s(?:in|with|of)
      | (?:start|beginn?)(?:ing|ed|s)?\s(?:with|in|from|at)
      | (?: ^ | (?<=[.,]\s) | (?:upgrad|migrat)\w+\s{_PRODUCT} ) from
      | (?:{_CHANGED}|new) (?:\s\w+){{0,3}}? \s(?:in|with|from|after) ) \s {_PRODUCT}"""
)
_HISTORY_AFTER = rf"""(?:\s(?:series|release))? \s(?:(?:was|first)\s)? {_CHANGED}\b
    | \sand\s(?:earlier|older)\b
    | (?: \s(?:and|or)\s[v\d.x]+ )? (?:\s(?:series|release))?
      \s(?:used|created|had|did|lacked|shipped|included|provided|allowed)
      \s(?!(?:and|as|by|for|from|here|in|on|to|with)\b)"""
_UPGRADING = _before(rf"\b(?:upgrad|migrat)ing \s {_PRODUCT}")
_TO_ANOTHER = r"(?: \sor\s[v\d.x]+ )? \sto\s (?:version\s)? v?\d"
# A sentence that records a release's fault, or explains a version number, stays true.
_RECORD = r"""\b(?: known\s(?:\w+\s){0,3}(?:issue|bug|problem) | known\sto\s(?:fail|be\sbroken)
    | been\sreported | (?:was|were)\s(?:noticed|reported|observed) | ha(?:s|ve|d)\sa\sbug
    | (?:issue|bug|problem)\sis\s(?:addressed|fixed|resolved) | avoid\susing )\b
    | \d\s(?:indicates|denotes)\b | \d\s(?:both\s)?known[\s-](?:good|bad)\b(?![\s-]version)
    | \b(?: seg(?:mentation)?\s?fault | miscompil )"""
# So does a statement that carries its date.
_AS_OF_A_DATE = r"\bas\sof\s (?:\w+[.,]?\s){0,2} (?:19|20)\d\d\b(?!\.\d)"
_ADVICE = r"\b(?:install|use|upgrade|update|needs?|requires?)\b"
_SENTENCE_END = r"(?-i:[.!?]\s+(?=[A-Z]))"
_IN_VERSION = _before(rf"(?:^|[.:]\s) (?:in|between) \s {_PRODUCT}")
# "Off in Acme 2.0 and later" says since when; "supported in" that range is a requirement.
_IN_RANGE = _before(
    rf"\b(?: (?<!supported\s)(?<!tested\s)(?<!works\s) | not\ssupported\s ) in\s {_PRODUCT}"
)
_AND_LATER = r"\sand\s(?:later|newer)\b"
_THEN = rf"{_AND_LATER}, | [^,]{{0,20}}, [^.,]{{0,60}} \b(?:was|were|had)\b"
_LABEL = _before(
    r"""\b(?: (?:sub)?section|sec\.?|chapter|table|figure|fig\.|example|step|appendix|clause
      |paragraph|item|listing|equation|part|page|rule|exercise|annex )s? \s | §\s"""
)
# The number is a part of these names.
_STANDARD = _before(
    r"""\b(?: (?-i:(?<!Open\s)(?<!Intel\s)(?<!Cray\s)MPI) |OpenSHMEM|OpenMP|POSIX
      |TLS|SSL|HTTP|OAuth|SAML|USB|PCIe|IEEE|Web|XML|WCAG|Bluetooth|RFC|ISO|CVSS
      |ABI|Apache|Apache\sLicense,?|L?GPL|MPL|CC[\s-]BY(?:-\w\w)*
      |Llama|Granite|Qwen|Gemini|Claude|GPT|Mistral ) \s (?:version\s|standard\s)?"""
)
_DATE, _DATED = r"(?:19|20)\d\d\.[01]\d\.[0-3]\d", _before(r"\b(?:on|dated?|updated):?\s")
_UNIT = r"""[\s-]? (?: %
    | (?-i: [kKMGTP]i?[Bb](?:ps|it)?|[kMG]?Hz|[mnµμu]?s|[kmc]?m|[kM]?W|[BMKV]|x|[GTP]FLOPS
      |cores?|standard|specification|spec )\b
    | (?: (?:milli|micro|nano)?second|sec|minute|min|hour|day|week|month|year|times|percent
      |(?:kilo|mega|giga|tera)?(?:byte|bit)|v?CPU|million|billion|inch|inches|degree|point
      |watt|volt|kg )s?\b )"""
_VERSION_WORD = _before(
    r"\b(?:versions?|releases?|ver\.|series) :?\s (?:(?:is|of|to|than|[<>]=?)\s?)? \(?"
)
_RANGE = r"\+(?!\w) | \s(?:or|and)\s(?:later|newer|earlier|older)\b"
_NOUN = r"\s(?:release|series|version)s?\b"
_VAGUE_RANGE = r"\s(?:or|and)\s(?:higher|above|greater|up)\b"
_JOINT = r"(?: ,?\s(?:and|or|to|through|and/or|[-–/])\s | ,\s | [-–/] ) (?:version\s)?"
_NAME = _before(r"([\w+\#.-]*[\w+\#]) \)? \s (?:\(|[<>]=?\s?|[≥≤]\s?)?")
_INSTALLED = _before(r"\b(?:install|upgrade|require|need|build|download)\w{0,3} \s [\w+-]+ \s")
_TOOL = r"""lib\w+|python|gcc|gfortran|clang|glibc|hwloc|kernel|kubectl|helm|pip|npm|node\.js|cmake
    |git|operator|driver|firmware|podman|docker|systemd|nginx|curl|perl|numpy|pandas|torch|etcd"""
# Words that have a capital only because they open a sentence or label a value.
_NOT_A_NAME = r"""[\d.]+|an?|about|above|add|after|all|and|approximately|are|around|at|average|below
    |between|by|choose|defaults?|enter|every|factor|for|from|if|in|is|least|max|maximum|mean|min
    |minimum|of|on|only|or|over|range|rate|ratio|roughly|scale|score|select|set|temperature|than
    |the|then|threshold|to|total|try|type|under|up|use|values?|was|weight|when|with"""
_HISTORY_HEADING = re.compile(
    r"""\b(?: change\s?logs? | release\snotes | (?:version|release|revision)\shistory )\b
    | \A(?: history | news | changes ) \Z
    | \A(?: what[’']s\snew | what\sis\snew | changes | new\sfeatures ) \s(?:in|since)\b
    | \bchanges\sbetween\b
    | (?:\A|\s) v\d[\d.x]*\sseries \Z""",
    _FLAGS,
)


class Number(NamedTuple):
    start: int
    end: int
    certain: bool  # False when nothing in the text speaks for a version, or against one.


def is_history_heading(title: str) -> bool:
    return _HISTORY_HEADING.search(title) is not None


def is_dated(text: str) -> bool:
    return _has(text, _AS_OF_A_DATE) is not None


def versions_in(text: str) -> tuple[Number, ...]:
    """The numbers in `text` that are, or may be, current versions."""
    return _versions_in(text) if _HAS_NUMBER.search(text) else ()


@lru_cache(maxsize=8192)
def _versions_in(text: str) -> tuple[Number, ...]:
    found = []
    verdict: bool | None = None
    previous_end = 0
    for match in _NUMBER.finditer(text):
        start, end = match.span()
        before = re.sub(r"\s+", " ", text[max(start - _REACH, 0) : start])
        after = re.sub(r"\s+", " ", text[end : end + _REACH])
        # In "CUDA 7.0 and 7.5", the second number is whatever the first is.
        follows = verdict is not None and re.fullmatch(_JOINT, text[previous_end:start], _FLAGS)
        if _starts(after, _UNIT) or (_is_other(match[0]) and not _has(before, _VERSION_WORD)):
            verdict = False
        elif not follows:
            verdict = False if _is_on_record(text, start) else _judge(match[0], before, after)
        if verdict is not False:
            found.append(Number(start, end, bool(verdict)))
        previous_end = end
    return tuple(found)


def _has(text: str, pattern: str) -> re.Match[str] | None:
    return re.search(pattern, text, _FLAGS)


def _starts(text: str, pattern: str) -> re.Match[str] | None:
    return re.match(pattern, text, _FLAGS)


def _is_other(number: str) -> bool:
    """Whether it looks like an address, a date, or a range such as 0.7-1."""
    parts = number.split(".")
    if len(parts) == 2 and parts[0] == "0" and parts[1].endswith("-1"):
        return True
    is_date = len(parts) == 3 and len(parts[2]) == 4 and parts[2][:2] in ("19", "20")
    return (len(parts) >= 4 and number[0].isdigit()) or is_date


def _is_on_record(text: str, start: int) -> bool:
    head = re.split(_SENTENCE_END, text[max(start - 2 * _REACH, 0) : start])[-1]
    tail = re.split(_SENTENCE_END, text[start : start + _REACH])[0]
    if is_dated(head):
        return True
    record = _has(re.sub(r"\s", " ", head + tail), _RECORD)
    return record is not None and not _has(head[record.end() :], _ADVICE)


def _is_history(before: str, after: str) -> bool:
    return bool(
        (_starts(after, _THEN) and _has(before, _IN_VERSION))
        or (_starts(after, _AND_LATER) and _has(before, _IN_RANGE))
        or (_starts(after, _TO_ANOTHER) and _has(before, _UPGRADING))
        or _has(before, _HISTORY)
        or _starts(after, _HISTORY_AFTER)
    )


def _judge(number: str, before: str, after: str) -> bool | None:
    """Whether the number is a current version; None when the text does not tell."""
    if _has(before, _LABEL) or _has(before, _STANDARD) or _is_history(before, after):
        return False
    if re.fullmatch(_DATE, number) and _has(before, _DATED):
        return False
    if _starts(after, _RANGE):
        return True
    if "." not in number:
        return False  # "v1" or "version 2" names an API or a generation, and does not go stale.
    if _has(before, _VERSION_WORD) or _starts(after, _NOUN):
        return True
    if not before.strip() and re.match(r"\.? [A-Z]", after) and number[0].isdigit():
        return False  # The number of a heading.
    return not re.fullmatch(r"\d+\.\d+", number) or _follows_a_name(before, after) or None


def _follows_a_name(before: str, after: str) -> bool:
    name = _has(before, _NAME)
    if name is None or re.fullmatch(_NOT_A_NAME, name[1], _FLAGS):
        return False
    if not name[1].islower() or re.fullmatch(_TOOL, name[1], _FLAGS):
        return True
    return bool(_has(before, _INSTALLED) or _starts(after, _VAGUE_RANGE))
