"""`docweir rename id`"""

import re
from collections.abc import Iterator, Sequence

from docweir.formats import FORMATS
from docweir.index import Index, Meaning, id_definitions, id_uses
from docweir.index.search import REFERENCE, folded, pattern_of, stem
from docweir.layout.chapters import chapter_stems
from docweir.model import Change, did_you_mean
from docweir.model.names import Name
from docweir.refactor.catalogs import follow_in_catalogs
from docweir.refactor.leftovers import leftovers
from docweir.refactor.patch import Patch
from docweir.refactor.proof import Refusal, lint_before, prove
from docweir.refactor.redirects import add_redirects
from docweir.settings import Address
from docweir.workspace import Workspace


def rename_id(workspace: Workspace, old: str, new: str, at: Name | None = None) -> Patch:
    """Rename an ID, given as typed, as expanded, or without the attributes at its end.

    With `at`, a definition or a use, other books keep their own IDs of that name.
    """
    before = lint_before(workspace)
    index = Index(before.survey)
    definitions = id_definitions(index, old, at)
    if not definitions:
        raise Refusal(_why_not_found(index, old))
    if not re.fullmatch(r"[^\W\d][\w.:-]*", REFERENCE.sub("x", new)):
        raise Refusal(
            f"'{new}' cannot be an ID. Start with a letter, and use letters, digits, '-', '_' and "
            "'.'"
        )
    typed = {name.text: _retyped(name.text, old, new) for name in definitions}
    uses = id_uses(index, definitions)
    changes = [Change(name.span, typed[name.text]) for name in definitions]
    changes += [Change(use.span, _followed(index, use, typed)) for use in uses if not use.is_local]
    changes += _of_named_links(index, [use for use in uses if use.is_local], definitions, typed)
    patch = Patch(index.project)
    patch.add(index.realigned(sorted(changes, key=lambda change: change.span)))
    _require_free(index, definitions, typed)
    addresses = dict(_moved_addresses(index, definitions, typed))
    add_redirects(patch, addresses)
    follow_in_catalogs(index, patch, "id")
    patch.uncompared = prove(workspace, before, patch)
    anchors = {m.anchor for name in definitions for m in index.meanings(name) if m.anchor}
    spellings = {*typed, *(a.name for a in anchors), *(a.anchor for a in addresses if a.anchor)}
    is_label = any(anchor.kind != "id" for anchor in anchors)  # Sphinx ignores a label's case.
    patch.leftovers = leftovers(index, patch, "id", spellings, any_case=is_label)
    return patch


def _why_not_found(index: Index, old: str) -> str:
    pages = (own for targets in index.survey.targets.values() for own in targets.by_page.values())
    anchors = {name: anchor for own in pages for name, anchor in own.items()}
    if old in anchors:
        where = index.project.sources.where(anchors[old].span)
        return f"'{old}' is made from the text at {where}. Give that an ID of its own first"
    return f"nothing defines the ID '{old}'.{did_you_mean(old, anchors)}"


def _retyped(typed: str, old: str, new: str) -> str:
    """Return a definition's new text, which keeps its attributes."""
    if not REFERENCE.search(typed) or typed == old or REFERENCE.search(new):
        if REFERENCE.findall(new) != REFERENCE.findall(typed):
            raise Refusal(f"the new ID must have the same attributes as '{typed}'")
        return new
    if stem(typed) == old:
        return new + typed[len(old) :]
    if retyped := _carried_over(typed, old, new):
        return retyped
    raise Refusal(
        f"'{old}' is typed as '{typed}', and '{new}' differs from it in what the attribute gives. "
        f"To rename it in every book, give '{stem(typed) or typed}' as the old ID"
    )


def _carried_over(typed: str, old: str, new: str) -> str | None:
    """Change one end of `typed`, which expands to `old`, so that it expands to `new`."""
    first, *middle = REFERENCE.split(typed)
    if not middle:
        return new
    last = middle.pop()
    rest, start = old[len(first) :], old[: len(old) - len(last)]
    # The separator before an attribute belongs with it: "a_{b}" must not become "ab{b}".
    joint = first[len(first.rstrip("_-")) :]
    if old.lower().startswith(first.lower()) and new.endswith(joint + rest):
        return new[: len(new) - len(rest)] + "".join(middle) + last
    if old.endswith(last) and last and new.startswith(start):
        return first + "".join(middle) + new[len(start) :]
    return None


def _expanded(value: str, typed: dict[str, str]) -> str | None:
    """Return what an ID that one of the definitions gave becomes."""
    for old, new in typed.items():
        if found := pattern_of(old).fullmatch(value):
            values = iter(found.groups())
            return REFERENCE.sub(lambda _: next(values), new)  # noqa: B023
    return None


def _followed(index: Index, use: Name, typed: dict[str, str]) -> str:
    if use.text in typed:
        return typed[use.text]
    texts = {
        _carried_over(use.text, value, new) if (new := _expanded(value, typed)) else None
        for value in {meaning.value for meaning in index.meanings(use)}
    } or {_expanded(use.text, typed)}
    if len(texts) == 1 and (text := texts.pop()):
        return text
    where = index.project.sources.where(use.span)
    raise Refusal(
        f"{where} spells the ID as '{use.text}', which docweir cannot follow. Write it out there "
        "first"
    )


def _of_named_links(
    index: Index, links: Sequence[Name], definitions: Sequence[Name], typed: dict[str, str]
) -> Iterator[Change]:
    """Yield the changes to rST's name_ links. One that a title also answers to stays as it is."""
    labels = {folded(old): new for old, new in typed.items()}
    anchors = (m.anchor for name in definitions for m in index.meanings(name) if m.anchor)
    is_titled = {folded(anchor.title or "") == anchor.name for anchor in anchors} == {True}
    for link in () if is_titled else links:
        file = index.project.sources.read(link.span.path)
        yield FORMATS["rst"].relinked(file, link.span, labels[folded(link.text)])


def _require_free(index: Index, definitions: Sequence[Name], typed: dict[str, str]) -> None:
    for meaning in (meaning for name in definitions for meaning in index.meanings(name)):
        new = _expanded(meaning.value, typed) or ""
        taken = index.survey.targets[meaning.variant].by_page[meaning.page.name].get(new)
        if taken and taken != meaning.anchor:
            raise Refusal(f"{index.project.sources.where(taken.span)} already has the ID '{new}'")


def _moved_addresses(
    index: Index, definitions: Sequence[Name], typed: dict[str, str]
) -> Iterator[tuple[Address, Address]]:
    for name in definitions:
        format = FORMATS[index.format_of(name.span.path)]
        for meaning in index.meanings(name):
            page = index.project.layout.landing(meaning.page.name, None)
            old, new = map(format.fragment, (meaning.value, _expanded(meaning.value, typed) or ""))
            if old == new or _is_made_by_a_title(index, name, meaning, old):
                continue
            yield Address(page, old), Address(page, new)
            # In a split book, the ID may name a page of its own.
            landing = index.project.layout.landing(meaning.page.name, meaning.anchor)
            if landing != page:
                is_own = landing.endswith(f"/{next(chapter_stems([old]))}")
                yield Address(landing, "" if is_own else old), Address(page, new)


def _is_made_by_a_title(index: Index, label: Name, meaning: Meaning, fragment: str) -> bool:
    """Say whether a section keeps a label's address by itself, as "Setup" keeps "#setup"."""
    format = FORMATS[meaning.page.format]
    anchors = index.survey.targets[meaning.variant].by_page[meaning.page.name].values()
    places = (anchor.span for anchor in anchors if anchor.kind == "fragment")
    return any(
        format.fragment(index.project.sources.read(span.path).text[span.start : span.end])
        == fragment
        for span in places
        if not span.contains(label.span)
    )
