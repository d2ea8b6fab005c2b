"""The templates of declared macros, and the arguments that a use gives them."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from docweir.formats.asciidoc.inline.attrlist import Attribute, split_attributes
from docweir.formats.asciidoc.inline.quotes import ROLES
from docweir.formats.asciidoc.inline.references import USE
from docweir.formats.asciidoc.inline.run import pattern
from docweir.formats.asciidoc.inline.values import Value
from docweir.settings.macros import Macro
from docweir.source import StandIn

# Templates are kept among the attributes, under names that no writer can spell. Whatever rests on
# the values that a text looked up, such as its cached result, so rests on them too.
DECLARED = "macros:"  # Its value is the macros' names, parted by "|".


class Parameter(NamedTuple):
    """A name in braces in a template."""

    name: str
    start: int
    end: int
    is_in_roles: bool


def inline_key(name: str) -> str:
    return f"macro:{name}"


def block_key(name: str) -> str:
    return f"macro::{name}"


def as_values(macros: Mapping[str, Macro]) -> Iterator[tuple[str, Value]]:
    """Yield the entries by which a page's attributes know of the macros."""
    if macros:
        yield DECLARED, Value(StandIn("|".join(macros)))
    for name, macro in macros.items():
        for key, template in (inline_key(name), macro.inline), (block_key(name), macro.block):
            if template:
                yield key, Value(template)


def parameters(template: str) -> Iterator[Parameter]:
    roles = [found.span() for found in pattern(rf"{ROLES}(?=[#*_`^~].)").finditer(template)]
    # The brackets of a macro, as in `*link:a[{text}]*`, are no roles.
    roles = [own for own in roles if not re.search(r":[^\s\[\]]*\Z", template[: own[0]])]
    for use in USE.finditer(template):
        is_in_roles = any(start < use.start() < end for start, end in roles)
        yield Parameter(use[1].lower(), *use.span(), is_in_roles)


def arguments(brackets: str, template: str) -> dict[str, Attribute]:
    """Return where each argument is in a macro's brackets, by its name or its position.

    "text" is all of them, or, as in a link, what stands before the first named attribute.
    """
    parts = split_attributes(brackets.replace("\n", " "))
    wanted = {parameter.name for parameter in parameters(template)}
    found = {(part.name or str(n)).lower(): part for n, part in enumerate(parts, 1)}
    found.pop("target", None)
    count = next((n for n, part in enumerate(parts) if part.name), len(parts))
    if count == len(parts) or (count == 0 and wanted.isdisjoint(found)):
        text = Attribute(None, 0, len(brackets))
    elif count == 1:
        text = parts[0]
    else:
        text = Attribute(None, 0, count and parts[count - 1].end + len(parts[count - 1].quote))
    absent = {name: Attribute(None, 0, 0) for name in wanted if name.isdecimal()}
    return {**absent, "text": text, **found}


def as_role(string: str) -> str:
    """Return an argument as a part of one role, in which no sign can start another or an ID."""
    return re.sub(r"[^\w-]+", "-", string)
