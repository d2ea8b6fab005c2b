"""The attributes that a manual page gets from its title and its first section."""

from docweir.formats.asciidoc.attributes.store import Store
from docweir.formats.asciidoc.tree import Block, Document, Paragraph


def note_title(store: Store, document: Document) -> None:
    """Set the attributes that a title such as "git-add(1)" gives."""
    title = document.title.plain if document.title else store.get("docname") or ""
    name, _, volume = title.removesuffix(")").partition("(")
    is_conforming = name and volume and title.endswith(")")
    store.set_default("mantitle", name.strip().lower() if is_conforming else title)
    store.set_default("manvolnum", volume.strip() if is_conforming else "1")


def note_name(store: Store, block: Block) -> None:
    """Set the attributes that a first paragraph such as "git-add, git-stage - add files" gives."""
    if not isinstance(block, Paragraph):
        return
    for prose in block.text.recorded:
        prose.stands_alone = False
    names, has_purpose, purpose = " ".join(block.text.plain.split()).partition(" - ")
    if has_purpose:
        store.set_default("manname", names.partition(",")[0])
        store.set_default("manpurpose", purpose)
