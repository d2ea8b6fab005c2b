"""Attribute references whose braces are misplaced, so that they are no references at all."""

import re
from collections.abc import Iterator

from docweir.formats.asciidoc.inline import elements as e
from docweir.formats.asciidoc.inline.run import pattern
from docweir.formats.asciidoc.slips.output import Output
from docweir.formats.asciidoc.slips.registry import TextCheck
from docweir.formats.asciidoc.slips.slip import Slip, quote

_NAME = r"[A-Za-z][\w-]*+"
_BROKEN = (
    rf"(?<![${{\\])\{{ ?(?P<opened>{_NAME})(?!\}})(?P<rest>[^{{}}\n]{{0,60}}\}})?"
    rf"|(?<![${{\\])\{{ (?P<spaced>{_NAME})\}}"
    rf"|(?<![\w{{$-])(?P<closed>{_NAME})\}}"
)
_REFERENCE = r"\{[\w-]+\}"


@TextCheck("MisplacedBrace", shown=r"\{|\}", typed=r"\{|\}")
def _in_text(output: Output) -> Iterator[Slip]:
    live, prose = output.live, output.prose
    is_balanced = live.count("{") == live.count("}")
    for found in pattern(_BROKEN).finditer(live):
        start = found.start()
        name = found["opened"] or found["spaced"] or found["closed"]
        if output.is_escaped(start) or (found["closed"] and is_balanced):
            continue
        in_code = prose[start] != live[start]
        rest = found["rest"] or ""
        # Data has colons and commas after its names, and a lone brace is a slip only in prose.
        if re.match(r" ?[:,=|.]. *\S", rest) or (in_code and is_balanced and len(rest) > 2):
            continue
        is_lone = not (is_balanced or in_code or rest)
        is_in_address = bool(re.fullmatch(r"[/:#.]\}", rest)) and not in_code
        advice = f"Write '{{{name}}}'."
        if re.fullmatch(r"(?: \w+)+\}", rest):
            advice = f"A name has no spaces: correct it, or write '{{{name}}}{rest[:-1]}'."
        slip = output.printed(found, f", and not the attribute's value. {advice}")
        needs = None if is_lone or is_in_address else name.lower()
        yield slip._replace(if_defined=needs, is_guess=is_lone and "-" not in name)
        if needs is None:
            return
    for found in pattern(r"[{}]").finditer(prose):
        origin, source = output.origins[found.start()], output.source
        is_doubled = (
            re.compile(rf"\{{{_REFERENCE}").match(source, origin)
            if found[0] == "{"
            else re.search(rf"(?<!\{{){_REFERENCE}\}}\Z", source[max(origin - 80, 0) : origin + 1])
        )
        neighbour = found.start() + (1 if found[0] == "{" else -1)
        was_expanded = prose[neighbour : neighbour + 1] != found[0]
        if is_doubled and output.is_typed(found.start()) and (was_expanded or not is_balanced):
            message = "Readers see a brace beside the attribute's value. Use one pair of braces."
            yield Slip((origin, origin), message)
            return


@TextCheck("MisplacedBrace", typed=r"\]", made=(e.Link,))
def _in_targets(output: Output) -> Iterator[Slip]:
    if not re.search(r"[{}]", pattern(_REFERENCE).sub("", output.source)):
        return
    for element in output.elements:
        if not isinstance(element, e.Link) or element.at[1] >= len(output.source):
            continue
        first = element.at[0]
        target = output.source[first : element.at[1] + 1].partition("[")[0]
        rest = pattern(_REFERENCE).sub(lambda found: " " * len(found[0]), target)
        brace = re.search(r"\{[^\s{}]*\}?|[\w-]*\}", rest)
        if brace and not element.bare and "\\" not in target and "+" not in target:
            message = (
                f"This link leads nowhere: {quote(brace[0])} stays in its address, because it is "
                "no attribute reference. Put the name alone between one pair of braces."
            )
            yield Slip((first + brace.start(), first + brace.end() - 1), message)
