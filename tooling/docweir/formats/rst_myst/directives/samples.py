"""What Sphinx asks of a code sample's language and options."""

from functools import cache

from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.directives.excerpts import line_ranges
from docweir.formats.rst_myst.state import PageState
from docweir.model import slip_of
from docweir.source import Text


@cache
def _languages() -> frozenset[str]:
    from pygments.lexers import get_all_lexers

    aliases = (alias for _, own, _, _ in get_all_lexers(plugins=False) for alias in own)
    return frozenset({*aliases, "default", "guess", "none"})


def check_language(page: PageState, language: Text) -> None:
    """Report a language that is a slip of a known one. A plug-in may add any other."""
    name = language.string.lower()
    if name not in _languages() and (meant := slip_of(name, _languages())):
        message = f"There is no language '{language.string}', so readers get no highlighting."
        page.report("UnknownLanguage", language, f"{message} Did you mean '{meant}'?")


def check_options(page: PageState, block: tree.Directive, code: Text) -> None:
    if block.option("emphasize-lines"):
        count = len(code.string.splitlines())
        line_ranges(page, block, "emphasize-lines", count, "DirectiveOption")
    width = block.number("dedent")
    if not width or block.options.keys() & {"prepend", "append", "tab-width"}:
        return
    if any(line[:width].strip() for line in code.string.splitlines()):
        message = f"The sample is indented less than {width}, so readers lose some of its code."
        page.report("DirectiveOption", block.options["dedent"].at, f"{message} Lower the number.")
