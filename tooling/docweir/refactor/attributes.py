"""`docweir rename attribute`"""

import re
from collections.abc import Iterator
from itertools import groupby

from docweir.formats import FORMATS
from docweir.index import Index, attribute_names
from docweir.model import Change, did_you_mean
from docweir.model.names import Name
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
    for path, own in groupby(names, key=lambda name: name.span.path):
        changes = [Change(name.span, _spelled(name, old, new)) for name in own]
        patch.add(index.realigned(path, changes))
    patch.add(_in_comments(index, old, new))

    def restore(text: str) -> str:
        for format in FORMATS.values():
            text = text.replace(format.reference_to(new), format.reference_to(old))
        return text

    prove(workspace, before, patch, restore)
    return patch


def _in_comments(index: Index, old: str, new: str) -> Iterator[Change]:
    """Text that is commented out should still work when it comes back."""
    for path in index.survey.markup_files:
        format = index.survey.format_of(path)
        reference = format.reference_to(old)
        known = (
            {name.span.start for name in index.names(path)}
            if reference in index.text_of(path)
            else ()
        )
        for found in re.finditer(rf"(?<!\\){re.escape(reference)}", index.text_of(path)):
            start = found.start() + reference.index(old)
            if start not in known:
                yield Change(Span(path, start, start + len(old)), new)


def _spelled(name: Name, old: str, new: str) -> str:
    """A tag that was written with "_" for "-" stays so, since Sphinx by itself needs that."""
    return new if name.text.lower() == old.lower() else new.replace("-", "_")
