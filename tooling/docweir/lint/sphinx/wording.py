"""The rule that a Sphinx warning belongs to, and its message."""

import os
import re
from pathlib import Path

from docweir.checks.from_sphinx import SphinxWarns
from docweir.checks.unlisted_page import UnlistedPage
from docweir.lint.sphinx.answer import SphinxWarning
from docweir.model import RuleName

# Older versions of Sphinx give most warnings no kind, so these match the message. A name with no
# dot is a check of `Structure.Markup`.
_RULES = {
    r"Unknown target name|citation not found|Failed to create a cross ref|'myst' cross-reference"
    r"|Unknown source document|local id not found|external .* reference target not found"
    r"|inventory for external cross-reference": RuleName.BROKEN_XREF,
    r"(?i:duplicate (?:label|citation|explicit target|term|reference def))": RuleName.DUPLICATE_ID,
    r"Undefined substitution|Substitution error": RuleName.UNDEFINED,
    r"toctree (?:glob|contains reference to (?:nonexisting|excluded|non-included))|circular toctree"
    r"|self referenced toctree|(?:image|download) file not readable|Include file .* not found"
    r"|Problems with \"\S+\" directive path"
    r"|Directive \"\S+\": file not found": RuleName.MISSING_FILE,
    r"toctree contains reference to document": "Structure.Untitled",
    r"document isn't included": UnlistedPage.name,
    r"Non-consecutive header|Document headings start|Title level inconsistent"
    r"|Inconsistent title style": RuleName.SECTION_LEVEL,
    r"Unknown directive type": "UnknownDirective",
    r"Unknown interpreted text role": "UnknownRole",
    r"Unexpected indentation|.* ends without a blank line": "UnexpectedIndent",
    r"Inline (?:emphasis|strong) start-string": "StrayAsterisk",
    r"Inline (?:literal|interpreted text).* start-string": "StrayBacktick",
    r"Title (?:under|over)line|Missing matching underline": "MalformedHeading",
    r"Unexpected section title": "MisplacedBlock",
    r"Malformed table": "MalformedTable",
    r"Literal block expected": "LiteralMarker",
    r"Error in \"\S+\" directive:\s+(?:unknown|invalid) option": "DirectiveOption",
    r"Content block expected": "EmptyBlock",
    r"Footnote .* is not referenced": "UnusedFootnote",
}
_LONGEST = 300


def rule_of(warning: SphinxWarning) -> str:
    if warning.role and not warning.message.startswith("more than one target"):
        return RuleName.BROKEN_XREF
    rules = (rule for start, rule in _RULES.items() if re.match(start, warning.message))
    return next(rules, SphinxWarns.name)


def message_of(warning: SphinxWarning, root: Path) -> str:
    """Return the warning as one line, without the source or the traceback that may follow it."""
    text = warning.message.replace(f"{root}{os.sep}", "").strip()
    text = text.removesuffix(f" [{warning.kind}]")
    said, is_cut, trace = text.partition("Traceback (most recent call last)")
    said = said.partition("\n\n")[0] + (trace.rpartition("\n")[2] if is_cut else "")
    said = " ".join(said.split()).rstrip(".:")
    said = said if len(said) <= _LONGEST else f"{said[:_LONGEST]}.."
    return f"Sphinx says: {said}."
