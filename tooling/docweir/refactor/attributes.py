"""`docweir rename attribute`"""

import re
from collections.abc import Iterator

from docweir.formats import FORMATS
from docweir.index import Index, attribute_names
from docweir.index.readings import printed_as_typed
from docweir.model import Change, did_you_mean
from docweir.model.names import Name
from docweir.refactor.catalogs import follow_in_catalogs
from docweir.refactor.leftovers import leftovers
from docweir.refactor.patch import Patch
from docweir.refactor.proof import Refusal, lint_before, prove
from docweir.source import Span
from docweir.workspace import Workspace


def rename_attribute(workspace: Workspace, old: str, new: str) -> Patch:
    before = lint_before(workspace)
    index = Index(before.survey)
    if not re.fullmatch(r"\w[\w-]*", new):
        raise Refusal(f"'{new}' cannot name an attribute. Use letters, digits, '-' and '_'")
    names = attribute_names(index, old)
    if not names:
        known = {name for outline in index.survey.outlines.values() for name in outline.defines}
        raise Refusal(f"nothing defines or uses the attribute '{old}'.{did_you_mean(old, known)}")
    if old.lower() in workspace.settings.overrides:
        raise Refusal(f"the attribute '{old}' comes from -a, where docweir cannot rename it")
    for taken in attribute_names(index, new) if new.lower() != old.lower() else ():
        raise Refusal(f"{index.project.sources.where(taken.span)} already has an attribute '{new}'")
    patch = Patch(index.project)
    patch.add(index.realigned(Change(name.span, _spelled(name, old, new)) for name in names))
    patch.add(_in_comments(index, old, new))
    follow_in_catalogs(index, patch, "attribute")

    def restore(text: str) -> str:
        for format in FORMATS.values():
            text = text.replace(format.reference_to(new), format.reference_to(old))
        return text

    patch.uncompared = prove(workspace, before, patch, restore)
    # Sphinx's tags have "_" for "-".
    spellings = {old, old.replace("-", "_"), *(name.text for name in names)}
    patch.leftovers = leftovers(index, patch, "attribute", spellings)
    return patch


def _in_comments(index: Index, old: str, new: str) -> Iterator[Change]:
    """Rename the references in comments, so that their text still works when it comes back."""
    spans = set()
    for path in index.survey.markup_files:
        reference, text = index.survey.format_of(path).reference_to(old), index.text_of(path)
        if reference in text:
            comments = index.comments(path)
            for found in re.finditer(rf"(?<!\\){re.escape(reference)}", text):
                start = found.start() + reference.index(old)
                if (span := Span(path, start, start + len(old))) in comments:
                    spans.add(span)
    # In a sample, what looks like a comment is printed.
    return (Change(span, new) for span in sorted(spans - printed_as_typed(index, spans)))


def _spelled(name: Name, old: str, new: str) -> str:
    """Return the new name, with "_" for "-" where a tag has that for Sphinx's sake."""
    return new if name.text.lower() == old.lower() else new.replace("-", "_")
