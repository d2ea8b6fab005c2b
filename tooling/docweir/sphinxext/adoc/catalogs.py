"""Sphinx's catalogues of translations, for AsciiDoc.

Sphinx translates a page by parsing each message as a page of its own. AsciiDoc means nothing
without the attributes around it, so here the parser asks for each translation as it goes.
"""

import os
from collections.abc import Iterable, Sequence
from gettext import NullTranslations
from pathlib import Path

from docutils import nodes
from msgspec.structs import replace
from sphinx import addnodes, locale
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.i18n import CatalogInfo, CatalogRepository, docname_to_domain

from docweir.formats.asciidoc.inline import Inline
from docweir.formats.asciidoc.inline import elements as e
from docweir.model import Targets
from docweir.patches.internals import builder_class
from docweir.source import Span
from docweir.sphinxext.adoc.conversion import Conversion

logger = logging.getLogger(__name__)


class message(addnodes.translatable, nodes.Invisible, nodes.Element):
    """What the format gettext collects."""

    def preserve_original_messages(self) -> None:
        pass

    def extract_original_messages(self) -> Sequence[str]:
        return [self["text"]]


class BookCatalog:
    """The translator of one book, or with no `translations`, the list of its messages."""

    def __init__(self, env: BuildEnvironment, translations: NullTranslations | None) -> None:
        self._with_code = "literal-block" in env.config.gettext_additional_targets
        self._translations = translations
        self._messages: list[tuple[str, Span]] = []
        self._original_titles: dict[str, str] = {}
        self._faults: list[tuple[str, Span]] = []

    @classmethod
    def of(cls, env: BuildEnvironment, page: str) -> "BookCatalog | None":
        if builder_class(env).name == "gettext":
            return cls(env, None)
        config = env.config
        folders = [env.srcdir / folder for folder in config.locale_dirs]
        domain = docname_to_domain(page, config.gettext_compact)
        translations, exists = locale.init(folders, config.language, domain)
        return cls(env, translations) if exists else None

    def translate(self, text: str, place: Span) -> str | None:
        if self._translations is None:
            self._messages.append((text, place))
            return None
        found = self._translations.gettext(text)
        return found if found != text and found.strip() else None

    def note(self, original: Inline, translation: Inline, place: Span) -> None:
        self._original_titles[translation.plain] = original.plain
        before, after = _references(original), _references(translation)
        for verb, names in (("lacks", before - after), ("adds", after - before)):
            if names:
                self._faults.append((f"the translation {verb} {', '.join(sorted(names))}", place))

    def targets(self, page: Conversion) -> Targets:
        """Return targets in which `<<Section title>>` holds in either language."""
        titles, anchors = self._original_titles, page.book.anchors
        # A fragment gives way to the anchor of the same name, and leaves only its title.
        earlier = [
            replace(anchor, kind="fragment", title=titles[anchor.title])
            for anchor in anchors
            if anchor.title in titles
        ]
        return Targets({page.name: [*earlier, *anchors]})

    def finish(self, page: Conversion, document: nodes.Element) -> None:
        for fault, place in dict.fromkeys(self._faults):
            location = "{}:{}".format(*page.where(place))
            logger.warning(
                "%s", fault, location=location, type="i18n", subtype="inconsistent_references"
            )
        if self._translations is None:
            self._list_messages(page, document)
            return
        for image in document.findall(nodes.image):
            image["alt"] = image["alt"] and self._translations.gettext(image["alt"])
        for block in self._code(document):
            block.rawsource = self._translations.gettext(block.rawsource)
            block[:] = [nodes.Text(block.rawsource)]

    def _list_messages(self, page: Conversion, document: nodes.Element) -> None:
        """Add the messages, and hide all other text but code and alternatives from Sphinx."""
        code = set(self._code(document))
        for node in document.findall(nodes.TextElement):
            node["translatable"] = node in code
        document += [page.place(message(text=text), place) for text, place in self._messages]

    def _code(self, document: nodes.Element) -> Iterable[nodes.literal_block]:
        blocks = document.findall(nodes.literal_block) if self._with_code else ()
        return [
            block
            for block in blocks
            if block.rawsource and not ("marks" in block or "notation" in block)
        ]


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _compile)


class _Draft(CatalogInfo):
    @property
    def mo_file(self) -> str:
        return f"{self.domain}.{os.getpid()}.tmp"


def _compile(app: Sphinx) -> None:
    """Compile each catalogue aside. Sphinx would do it in place, while another build reads it."""
    config = app.config
    found = CatalogRepository(
        app.srcdir, config.locale_dirs, config.language, config.source_encoding
    )
    for catalog in found.catalogs if config.gettext_auto_build else ():
        if catalog.is_outdated():
            draft = _Draft(catalog.base_dir, catalog.domain, catalog.charset)
            draft.write_mo(config.language, config.gettext_allow_fuzzy_translations)
            if draft.mo_path.exists():
                Path(draft.mo_path).replace(catalog.mo_path)


def _references(text: Inline) -> set[str]:
    """Return what a translation must keep. A title is no ID, and may be translated."""
    found = {f"the undefined attribute {{{use.name}}}" for use in text.undefined}
    for element, _ in text.uses:
        if isinstance(element, e.Target | e.Styled | e.Link) and element.id:
            found.add(f"the anchor '{element.id}'")
        elif isinstance(element, e.Xref) and not _may_be_title(element.target):
            found.add(f"the reference to '{element.target or element.document}'")
    return found


def _may_be_title(target: str) -> bool:
    return " " in target or target != target.lower() or not target.isascii()
