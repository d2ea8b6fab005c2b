"""Telling a software version from other numbers, by the words around it."""

import re
from functools import lru_cache
from typing import NamedTuple

_HAS_NUMBER = re.compile(r"\d(?:\.[\dxX]|(?<=[vV]\d)|(?<=ersion\s\d))")
_NUMBER = re.compile(
    r"""(?<![\w.$€£§#/\\@:+−-])(?<!\d,)(?<![^<>]=)
    (?: [vV]?\d+ (?:\.(?:\d+|[xXyz]\b))+ (?:-?(?:rc|alpha|beta|dev)\.?\d*|[ab]\d+|-\d+(?![.\dx]))?
      | (?<=[Vv]ersion\s)\d+ | v\d+ )
    (?![\w%°×]|\.\w|[-_][a-z]*\d|[:/][a-z\d]+\b(?!\.\d)|,\d{3})""",
    re.VERBOSE,
)
_REACH = 70


def _before(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{pattern})\Z", re.VERBOSE | re.IGNORECASE)


def _after(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.VERBOSE | re.IGNORECASE)


# Up to a few words that name a product, such as "the Open MPI version".
_PRODUCT = r"""(?: (?:the|versions?|releases?|series|operator) \s
    | (?-i:(?!(?:[a-z]+ing|to|for|with|on|in|and|or|you|we|it|is|are|needs?|requires?|installs?|uses?)\s)) [\w+/'’-]+ \s ){0,5}"""
_HISTORY = _before(
    rf"""\b(?: since | as\sof | until | prior\sto | before | as\sfar\sback\sas | back\sin
      | (?:start|beginn?|start)(?:ing|ed|s)?\s(?:with|in|from|at) | (?:^|(?<=[.,]\s))from
      | (?: added|introduced|removed|deprecated|dropped|fixed|resolved|changed|renamed|replaced
          | new|appeared|released|deleted|discontinued|retired|eliminated|corrected|addressed )
        (?:\s\w+){{0,3}}? \s(?:in|with|from|after|as\sof) ) \s {_PRODUCT}"""
)
_LABEL = _before(
    r"""\b(?: (?:sub)?sections?|sec\.|chapters?|tables?|figures?|fig\.|examples?|steps?|appendix
      | clauses?|paragraphs?|items?|listings?|equations?|parts?|pages?|rules?|exercises?|annex ) \s
    | §\s"""
)
_STANDARD = _before(
    r"""\b(?: (?-i:(?<!Open\s)(?<!Intel\s)(?<!Cray\s)MPI) | TLS|SSL|HTTP|OAuth|SAML|USB|PCIe|IEEE|Web|XML
      | Apache|Apache\sLicense,?|L?GPL|MPL|CC[\s-]BY(?:-\w\w)*|WCAG|Bluetooth|POSIX|OpenSHMEM|OpenMP
      | Llama|Granite|Qwen|Gemini|Claude|GPT|Mistral ) \s(?:version\s|standard\s)?"""
)
_UNIT = _after(
    r"""[\s-]?(?: % | (?-i:[kKMGTP]i?[Bb](?:ps|it)?|[kMG]?Hz|[mnµμu]?s|[kmc]?m|[kM]?W|[BMKV]|x|[GTP]FLOPS)\b
      | (?: (?:milli|micro|nano)?seconds?|secs?|minutes?|min|hours?|days?|weeks?|months?|years?|times
        | percent|(?:kilo|mega|giga|tera)?(?:bytes?|bits?)|v?CPUs?|(?-i:cores?)|million|billion|inch(?:es)?
        | degrees|points?|watts?|volts?|kg|(?-i:standard|specification|spec) )\b )"""
)
_VERSION_WORD = _before(
    r"\b(?:versions?|releases?|ver\.|series):?\s(?:(?:is|of|to|than|[<>]=?)\s?)?\(?"
)
_RANGE = _after(
    r"""\+(?!\d) | \s(?:or|and)\s(?:later|newer|earlier|older)\b | \s(?:release|series|version)s?\b"""
)
_OPEN_RANGE = _after(r"\s(?:or|and)\s(?:higher|above|greater|up)\b")
_JOINT = re.compile(r",?\s(?:and|or|to|through|and/or|[-–])\s|,\s|[-–/]")
_NAME = re.compile(r"([\w+#.-]*[\w+#])\)?\s(?:\(|[<>]=?\s?|[≥≤]\s?)?\Z")
_INSTALLED = _before(r"\b(?:install|upgrade|require|need|build|download)(?:s|d|ed|ing)?\s[\w+-]+\s")
_TOOL = re.compile(
    r"lib\w+|python|gcc|gfortran|clang|glibc|hwloc|kernel|kubectl|helm|pip|npm|node\.js|cmake|git"
    r"|operator|driver|firmware|podman|docker|systemd|nginx|curl|perl|numpy|pandas|torch|etcd|oc"
)
# Words that have a capital only because they open a sentence or label a value.
_NOT_A_NAME = frozenset(
    "a about above add after all an and approximately are around at average below between by "
    "choose default defaults enter every factor for from if in is least max maximum mean min "
    "minimum of on only or over range rate ratio roughly scale score select set temperature than "
    "the then threshold to total try type under up use value values was weight when with".split()
)
_HISTORY_HEADING = re.compile(
    r"""\b(?: change\s?logs? | release\snotes | (?:version|release|revision)\shistory )\b
    | \A(?: history | news | changes ) \Z
    | \A(?: what[’']s\snew | what\sis\snew | changes | new\sfeatures ) \s(?:in|since)\b
    | (?:\A|\s) v\d[\d.x]*\sseries \Z""",
    re.VERBOSE | re.IGNORECASE,
)


class Number(NamedTuple):
    start: int
    end: int
    certain: bool  # False when nothing in the text speaks for a version, or against one.


def is_history_heading(title: str) -> bool:
    return _HISTORY_HEADING.search(title) is not None


def versions_in(text: str) -> tuple[Number, ...]:
    """The numbers in `text` that are, or may be, current versions."""
    return _versions_in(text) if _HAS_NUMBER.search(text) else ()


@lru_cache(maxsize=8192)
def _versions_in(text: str) -> tuple[Number, ...]:
    found = []
    verdict: bool | None = False
    previous_end = -1
    for match in _NUMBER.finditer(text):
        start, end = match.span()
        before = re.sub(r"\s+", " ", text[max(start - _REACH, 0) : start])
        after = re.sub(r"\s+", " ", text[end : end + _REACH])
        # In "CUDA 7.0 and 7.5", the second number is whatever the first is.
        follows = previous_end >= 0 and _JOINT.fullmatch(text, previous_end, start)
        if _UNIT.match(after) or _is_address(match[0]):
            verdict = False
        elif not follows or verdict is None:
            verdict = _judge(match[0], before, after)
        if verdict is not False:
            found.append(Number(start, end, bool(verdict)))
        previous_end = end
    return tuple(found)


def _is_address(number: str) -> bool:
    parts = number.split(".")
    is_date = len(parts) == 3 and len(parts[2]) == 4 and parts[2][:2] in ("19", "20")
    return (len(parts) >= 4 and number[0].isdigit()) or is_date


def _judge(number: str, before: str, after: str) -> bool | None:
    """Whether the number is a current version; None when the text does not tell."""
    if _LABEL.search(before) or _STANDARD.search(before) or _HISTORY.search(before):
        return False
    if _VERSION_WORD.search(before) or _RANGE.match(after):
        return True
    if "." not in number:
        return False  # "v1" alone is more often the name of an API.
    if not before.strip() and re.match(r"\.? [A-Z]", after) and number[0].isdigit():
        return False  # The number of a heading.
    if not re.fullmatch(r"\d+\.\d+", number):
        return True
    name = _NAME.search(before)
    if name is None or name[1].lower() in _NOT_A_NAME or not re.search("[A-Za-z]", name[1]):
        return None
    if not name[1].islower() or _TOOL.fullmatch(name[1]):
        return True
    return bool(_INSTALLED.search(before) or _OPEN_RANGE.match(after)) or None
