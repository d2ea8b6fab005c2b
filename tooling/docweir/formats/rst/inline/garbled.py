"""Code whose characters are changed by the markup that holds it."""

import re

from docweir.formats.rst.inline.tokens import tokens
from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.state import PageState
from docweir.model import RuleName
from docweir.source import Text

# Quotes around a value or an argument, and the dashes that end a command's options.
_TYPOGRAPHY = re.compile(r"""(?:\w=| = |\w[(\[]|\{|(?<!\S)--?\w+ )["']|^[a-z][\w-]* .* -- \S""")
_BRACES = re.compile(r"(?<!\\)(?:\$\{\w+\}|\{\{|\{[\"'])")
_PATTERN = re.compile(r"^[./]|/$")


def in_role(page: PageState, role: str, at: Text) -> None:
    """Report code that a role changes, or that single backticks do if `role` is ""."""
    if role and _BRACES.search(at.string):
        message = (
            f"In :{role}: braces mark a variable part, so readers copy this code without them. "
            "Put it in double backticks."
        )
        page.report(RuleName.GARBLED_CODE, at, message)
    elif not role and page.options.conf.smartquotes and _TYPOGRAPHY.search(at.string[1:-1]):
        message = (
            "Single backticks make no code, so readers copy this with curly quotes or a long "
            "dash. Use two at each end."
        )
        fix = () if "\\" in at.string else tree.change(at, f"`{at.string}`")
        page.report(RuleName.GARBLED_CODE, at, message, *fix)


def in_parsed_literal(page: PageState, code: Text) -> None:
    for token in tokens(code.string) if "*" in code.string else ():
        inner = code.string[token.inner_start : token.inner_end]
        if token.kind == "emphasis" and _PATTERN.search(inner):
            message = (
                "These two asterisks become emphasis, so readers copy this code without them. "
                "Escape each with a backslash."
            )
            page.report(RuleName.GARBLED_CODE, code.slice(token.start, token.end), message)
