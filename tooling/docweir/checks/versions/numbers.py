"""Telling a software version from other numbers, by the words next to it."""

import re
from typing import NamedTuple

from docweir.memo import Memo

FLAGS = int(re.VERBOSE | re.IGNORECASE)  # `re` finds a pattern again sooner by a plain number.

_HAS_NUMBER = re.compile(r"\d(?:\.[\dxX]|\+|\s(?:or|and)\s)")
_NUMBER = re.compile(
    r"""(?<![\w.$€£§\#/\\@:+−-]) (?<!\d,) (?<![^<>]=)
    (?: [vV]?\d+ (?:\.(?:\d+|[xXyz]\b))+ (?:-?(?:rc|alpha|beta|dev)\.?\d*|[ab]\d+|-\d+(?![.\dx]))?
      | (?<=[Vv]ersion\s)\d+ | v\d+ )
    (?![\w%°×]|\.\w|[-_][a-z]*\d|[:/][a-z\d]+\b(?!\.\d)|,\d{3})""",
    re.VERBOSE,
)
_REACH = 80

# These stay strings until a number needs them: compiling them all would slow every start.
_LABEL = r"""(?: \b(?: (?:sub)?section|sec|chapter|ch|table|fig(?:ure)?|example|step|appendix|clause
      |paragraph|item|listing|equation|eq|part|page|rule|exercise|annex|diagram|procedure|article
      |control|requirement|level|lab|lesson|task|theorem )s?\.? | § ) \s \Z"""
# The number is a part of these names: protocols, formats and licences.
_STANDARD = r"""\b(?: m?TLS|DTLS|SSL|HTTPS?|OAuth|OpenID(?:\sConnect)?|OIDC|SAML|SCIM|LDAP|SNMP|NFS
      |SMB|SOAP|JSON-RPC|AMQP|MQTT|STOMP|IPMI|TPM|UEFI|USB|PCIe|HDMI|Bluetooth|Wi-Fi
      |XML|XHTML|HTML|XSLT|XPath|SVG|PDF|YAML|TOML|Unicode|OpenAPI|WCAG|CVSS|Web
      |IEEE|RFC|ISO|POSIX|FIPS|PCI[\s-]DSS|OpenMP|ABI|OCI|SPDX
      |protocol|specification,?|spec|standard|API|schema|format|metadata
      |licen[cs]e,?|Apache|ASL|[AL]?GPL|GFDL|MPL|EPL|EUPL|CDDL|CC0|CC[\s-]BY(?:-\w\w)* )
    s? \s (?:\([\w-]+\),?\s)? (?:versions?\s)? (?:\d+\s(?:and|or)\s)? \Z
    | \b(?:TLS|SSL|licen[cs]e|protocol)\)\s (?:versions?\s)? \Z"""
# Products are named after these standards, as in "Intel MPI".
_STANDARD_OR_PRODUCT = r"(?: ([\w-]+)\s )? \b(?-i:MPI|OpenSHMEM|SQL) \s (?:versions?\s)? \Z"
_OF_A_STANDARD = r"""(?: \sof\sthe (?:\s[\w-]+){0,4}? | \s(?-i:[A-Z])\w+ )?
    \s(?:standard|specification|spec|protocol|licen[cs]e)s?\b (?!\s(?:key|file|server))
    | [\s-](?:compliant|conformant|models?)\b
    | (?:\s(?!(?:and|or|for|with|to|on|in|the)\b)\w+)?
      \s(?:endpoint|token|API|schema|metadata)s?\b"""
_DATE, _DATED = r"(?:19|20)\d\d\.[01]\d\.[0-3]\d", r"\b(?:on|dated?|updated):?\s\Z"
_UNIT = r"""[\s-]? (?: %
    | (?-i: [kKMGTP]i?[Bb](?:ps|it)?|[kMG]?Hz|[mnµμu]?s|[kmc]?m|[kM]?W|\d*[BMK]|V|x|[GTP]FLOPS
      |cores? )\b
    | (?: (?:milli|micro|nano)?second|sec|minute|min|hour|day|week|month|year|times|percent
      |(?:kilo|mega|giga|tera)?(?:byte|bit)|v?CPU|million|billion|inch|inches|degree|point
      |watt|volt|kg )s?\b )"""
_VERSION_WORD = r"""\b(?:versions?|releases?|ver\.|series) :?\s
    (?:(?:is|of|to|than|[<>]=?)\s?)? \(? \Z"""
_RANGE = r"\+(?!\w) | \s(?:or|and)\s(?:later|newer|earlier|older)\b"
_NOUN = r"\s(?:release|series|version)s?\b"
_VAGUE_RANGE = r"\s(?:or|and)\s(?:higher|above|greater|up)\b"
_JOINT = r"""(?: ,?\s(?:and|or|to|through(?:\sto)?|and/or|[-–/→])\s | ,\s | [-–/] )
    (?:versions?\s)?"""
_BETWEEN = (
    r"""(?: [,:]?\s\(? (?:versions?|releases?|ver\.):? )? \)? \s (?:\(|[<>]=?\s?|[≥≤]\s?)? \Z"""
)
_NAME = rf"(?<![\w+\#.-]) (?: ([\w+\#.-]++) \s )?? ([\w+\#.-]*[\w+\#]) [®™]? {_BETWEEN}"
_INSTALLED = r"\b(?:install|upgrade|require|need|build|download)\w{0,3} \s [\w+-]+ \s \Z"
_TOOL = r"""lib\w+|python|gcc|gfortran|clang|glibc|kernel|kubectl|helm|pip|npm|node\.js|cmake
    |git|operator|driver|firmware|podman|docker|systemd|nginx|curl|perl|numpy|pandas|torch|etcd"""
# Words that have a capital only because they open a sentence or label a value.
_NOT_A_NAME = r"""v?[\d.x]+|an?|about|above|add|after|all|and|approximately|are|around|as|at|average
    |before|below|between|by|choose|defaults?|download|enter|every|factor|for|from|if|in|install|is
    |least|max|maximum|mean|min|minimum|of|on|only|or|over|range|rate|ratio|releases?|roughly|run
    |scale|score|select|set|since|temperature|than|the|then|threshold|to|total|try|type|under|up
    |upgrade|use|values?|versions?|was|weight|when|with|your"""


class Name(NamedTuple):
    """The last two words of the name before a number, in lower case. Either can be missing."""

    first: str = ""
    last: str = ""

    def may_be(self, other: "Name") -> bool:
        agree = self.first == other.first or not (self.first and other.first)
        return agree and self.last == other.last


IN_A_COLUMN = Name(last="version")  # A bare number under the header "Version".


class Number(NamedTuple):
    start: int
    end: int
    certain: bool  # False when nothing in the text speaks for a version, or against one.
    name: Name
    first: int  # Where the list starts that it is in, as with "CUDA 7.0 and 7.5".


@Memo
def numerals(text: str) -> tuple[tuple[int, int], ...]:
    """Return the start and end of all that looks like a version in the text."""
    has_number = _HAS_NUMBER.search(text)
    return tuple(match.span() for match in _NUMBER.finditer(text)) if has_number else ()


def has(text: str, pattern: str) -> re.Match[str] | None:
    return re.search(pattern, text, FLAGS)


def starts(text: str, pattern: str) -> re.Match[str] | None:
    return re.match(pattern, text, FLAGS)


def words_before(text: str, position: int, reach: int = _REACH) -> str:
    return re.sub(r"\s+", " ", text[max(position - reach, 0) : position])


def words_after(text: str, position: int, reach: int = _REACH) -> str:
    return re.sub(r"\s+", " ", text[position : position + reach])


def name_before(text: str, position: int) -> Name:
    found = has(words_before(text, position), _NAME)
    if found is None or not _is_a_name(found[2]):
        return Name()
    is_longer = found[1] and found[1][0].isupper() and found[1][-1] != "." and _is_a_name(found[1])
    return Name(found[1].lower() if is_longer else "", found[2].lower())


def follows(text: str, position: int, name: str) -> bool:
    """Return whether the name, in any case, comes right before a number at this position."""
    words = r"[\s-]".join(map(re.escape, name.split()))
    return has(words_before(text, position), rf"(?<!\w){words} [®™]? {_BETWEEN}") is not None


@Memo
def versions(text: str) -> tuple[Number, ...]:
    """Return the numbers in `text` that are, or may be, versions of software."""
    found = []
    verdict: bool | None = None
    name, first, previous_end = Name(), 0, None
    for start, end in numerals[text]:
        number = text[start:end]
        before, after = words_before(text, start), words_after(text, end)
        # In "CUDA 7.0 and 7.5", the second number is whatever the first is.
        if not (previous_end and re.fullmatch(_JOINT, text[previous_end:start], FLAGS)):
            verdict, name, first = _judge(number, before, after), name_before(text, start), start
        elif verdict is None:
            verdict = _judge(number, before, after)
        if starts(after, _UNIT) or (_is_other(number) and not has(before, _VERSION_WORD)):
            verdict = False
        if verdict is not False:
            found.append(Number(start, end, bool(verdict), name, first))
        previous_end = end
    return tuple(found)


def _is_a_name(word: str) -> bool:
    return not re.fullmatch(_NOT_A_NAME, word, FLAGS)


def _is_other(number: str) -> bool:
    """Return whether it looks like an address, a date, or a range such as 0.7-1."""
    parts = number.split(".")
    if (ends := re.fullmatch(r"(\d+)\.\d+-(\d+)", number)) and int(ends[1]) < int(ends[2]):
        return True
    is_date = len(parts) == 3 and len(parts[2]) == 4 and parts[2][:2] in ("19", "20")
    return (len(parts) >= 4 and number[0].isdigit()) or is_date


def _names_a_standard(before: str, after: str) -> bool:
    if both := has(before, _STANDARD_OR_PRODUCT):
        maker = both[1] or "the"
        if not (maker[0].isupper() and _is_a_name(maker)):
            return True
    return bool(has(before, _STANDARD) or starts(after, _OF_A_STANDARD))


def _judge(number: str, before: str, after: str) -> bool | None:
    """Return whether the number is a version, or None when the text does not tell."""
    if has(before, _LABEL) or _names_a_standard(before, after):
        return False
    if re.fullmatch(_DATE, number) and has(before, _DATED):
        return False
    if starts(after, _RANGE):
        return True
    if "." not in number:
        return False  # "v1" or "version 2" names an API or a generation, and does not go stale.
    if has(before, _VERSION_WORD) or starts(after, _NOUN):
        return True
    if not before.strip() and re.match(r"\.? [A-Z]", after) and number[0].isdigit():
        return False  # The number of a heading.
    return not re.fullmatch(r"\d+\.\d+", number) or follows_a_product(before, after) or None


def follows_a_product(before: str, after: str) -> bool:
    name = has(before, _NAME)
    if name is None or not _is_a_name(name[2]):
        return False
    if not name[2].islower() or re.fullmatch(_TOOL, name[2], FLAGS):
        return True
    return bool(has(before, _INSTALLED) or starts(after, _VAGUE_RANGE))
