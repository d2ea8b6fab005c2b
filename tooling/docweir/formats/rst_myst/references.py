"""Where roles lead: to labels, pages, terms, equations and files."""

import re

from docutils.nodes import fully_normalize_name

from docweir.formats.rst_myst.attributes import barred_names, expand_attributes, expand_known
from docweir.formats.rst_myst.extensions import GENERATED_PAGES
from docweir.formats.rst_myst.named_links import Destination
from docweir.formats.rst_myst.state import PageState
from docweir.model import Reference
from docweir.source import StandIn, Text

_ALIAS = re.compile(r"([^\W_][\w.+:-]*)_|`([^`]+)`_")
BARE_URL = re.compile(
    r"(?<![\w.+-])(?:([a-zA-Z][a-zA-Z0-9.+-]*+)://[^\s<>\"`]*[\w~*/=+]"
    r"|(?:mailto:)?[\w.+-]++@[\w-]++(?:\.[\w-]++)+)"
)
ESCAPE = re.compile(r"\\(?:[ \n]|(.)|$)", re.DOTALL)


def unescape(string: str) -> str:
    return ESCAPE.sub(r"\1", string) if "\\" in string else string


def destination(page: PageState, link: Text) -> Destination:
    """Return where a target or an image leads."""
    if alias := _ALIAS.fullmatch(link.string):
        return Destination(fully_normalize_name(unescape(alias[1] or alias[2])))
    return Destination("".join(unescape(expand_known(page, link).string).split()), is_address=True)


def expand_target(page: PageState, typed: Text) -> str | None:
    """Return a target with its attributes expanded; None if one of them is undefined."""
    target = expand_attributes(page, typed).string
    return None if any(barred_names(target)) else target


def target_of(page: PageState, target: str, at: Text) -> str | None:
    """Expand the target of the link or role that is typed as `at`, as `expand_target` does."""
    if "|" not in target:
        return target
    start = at.string.rfind(target)
    typed = at.slice(start, start + len(target)) if start >= 0 else StandIn(target, at.span())
    return expand_target(page, typed)


def refer(page: PageState, role: str, target: str, at: Text, has_text: bool) -> None:
    """Note the page, label, term or equation to which a role leads."""
    project, colon, _ = target.partition(":")
    if not target or (colon and project in page.options.conf.intersphinx):
        return
    if role == "doc" and f"doc {target.lower()}" in page.extensions.targets and colon:
        return
    if role == "doc":
        name = page.other_page(target)
        if name not in GENERATED_PAGES and (span := at.span()):
            unsure = page.may_be_elsewhere("doc", target) or page.may_be_written(name)
            unsure |= f"doc {target.lower()}" in page.extensions.targets
            page.reading.references.append(Reference("doc", span, "", name, has_text, unsure))
    elif role in ("term", "eq"):
        page.refer("term" if role == "term" else "equation", at, target)
    elif role in ("ref", "numref"):
        if target not in GENERATED_PAGES:
            page.refer("ref", at, target, has_text or role == "numref")
    elif role in ("pep", "rfc") and not target.partition("#")[0].isdecimal():
        message = f":{role}: takes a number, and readers see an error here. Give it one."
        page.report("MalformedRole", at, message)
