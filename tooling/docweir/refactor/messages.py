"""What a patch makes of the messages that gettext extracts from pages."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from docweir.checks.survey import files_of
from docweir.comparison.catalogs import Catalogs
from docweir.comparison.nodes import as_message
from docweir.formats import FORMATS
from docweir.index import Index
from docweir.model import Change
from docweir.model.names import Name, NameKind
from docweir.parallel import map_forked
from docweir.project import Page, Project
from docweir.refactor.patch import Patch
from docweir.refactor.po import Message
from docweir.source import SourceFile

_WORD = re.compile(r"\w+")


class _Successor(NamedTuple):
    """What becomes of a message in one page."""

    domain: str  # The name of the catalogue that the page then reads.
    text: str
    format: str


class Messages:
    """The messages of the catalogues that a patch reaches, before it and after it."""

    def __init__(self, index: Index, patch: Patch, kind: NameKind) -> None:
        self._index, self._kind = index, kind
        self._new_texts = {change.span: change.text for change in patch.changes}
        old, new = patch.project, patch.trial()
        touched = {own for path in patch.paths() for own in index.pages_with(path)}

        def moved(page: Page) -> Page:
            return new.as_page(patch.moves.get(page.path, page.path))

        domains: dict[tuple[str, Page], tuple[str, str]] = {}  # By variant: before, and after.
        self._files: dict[Page, set[str]] = defaultdict(set)
        for name, pages in index.survey.pages.items():
            before, after = (Catalogs(own, own.settings.variants[name]) for own in (old, new))
            for page, summary in pages.items():
                domains[name, page] = before.domain(page.name), after.domain(moved(page).name)
                self._files[page].update(files_of(old, page, summary))
        reached = {domain for key in touched for domain in domains[key]}
        keys = [key for key in domains if domains[key][0] in reached]

        def read(key: tuple[str, Page]) -> set[tuple[str, str]]:
            was = _messages(old, *key)
            now = _messages(new, key[0], moved(key[1])) if key in touched else was
            return set(zip(was, now, strict=False))  # Where they do not pair, the proof refuses.

        # By domain: the domains that its pages have afterwards, with those pages.
        self.successors: dict[str, dict[str, set[Page]]] = defaultdict(lambda: defaultdict(set))
        self._uses: dict[tuple[str, str], set[_Successor]] = defaultdict(set)
        for key, pairs in zip(keys, map_forked(read, keys), strict=True):
            (domain, successor), page = domains[key], key[1]
            self.successors[domain][successor].add(page)
            for was, now in pairs:
                self._uses[domain, was].add(_Successor(successor, now, page.format))
        for domain in reached - self.successors.keys():  # No page has it yet, but a file may.
            self.successors[domain][domain] = set()
        self._respelled = {domain: self._names_in(domain) for domain in self.successors}
        self._words: dict[tuple[str, str], set[str]] = {}

    def followed(self, domain: str, message: Message) -> list[tuple[str, Message]]:
        """Return each form that pages then ask for, with its domain; none if no page asks."""
        uses = sorted(self._uses.get((domain, as_message(message.original)), ()))
        return [(use.domain, self._edited(domain, message, use.text, use.format)) for use in uses]

    def changes_text(self, domain: str) -> bool:
        """Tell whether any message of the domain changes."""
        own = ((text, uses) for (name, text), uses in self._uses.items() if name == domain)
        return any(use.text != text for text, uses in own for use in uses)

    def guessed(self, domain: str, message: Message) -> Message:
        """Follow the names in a message that no variant shows, as they follow in the files."""
        formats = {page.format for pages in self.successors[domain].values() for page in pages}
        for format in sorted(formats):
            message = self._edited(domain, message, None, format)
        return message

    def may_be_in(self, domain: str, successor: str, message: Message) -> bool:
        """Tell whether the pages that go from one domain to another have all the message's words.

        In Markdown, a message may hold an attribute's value, so its text need not be typed.
        """
        if (domain, successor) not in self._words:
            project = self._index.project
            paths = {p for page in self.successors[domain][successor] for p in self._files[page]}
            given = map(project.attributes, project.settings.variants.values())
            values = (value.string for own in given for value in own.values())
            text = " ".join((*map(self._index.text_of, paths), *values))
            self._words[domain, successor] = set(_WORD.findall(text))
        return self._words[domain, successor].issuperset(_WORD.findall(message.original))

    def _edited(self, domain: str, message: Message, new: str | None, format: str) -> Message:
        usual = self._respelled[domain]
        both = f"{message.original} {message.translation}".lower()
        is_same = new in (None, as_message(message.original))
        if is_same and not any(name in both for name in usual):
            return message
        olds = self._names(message.original, format)
        if new is None:
            news = [usual.get(name.text.lower(), name.text) for name in olds]
        else:
            news = [name.text for name in self._names(new, format)]
        pairs = list(zip(olds, news, strict=False))
        names = self._names(message.translation, format)
        translated = [(name, _in_translation(name, message, pairs, usual)) for name in names]
        return message.edited(
            _changes(message.original, pairs), _changes(message.translation, translated)
        )

    def _names(self, text: str, format: str) -> list[Name]:
        own, file = FORMATS[format], SourceFile("", text)
        found = *own.names(file), *own.names_in_macros(file, self._index.project.settings.macros)
        return sorted({name for name in found if name.kind == self._kind}, key=lambda n: n.span)

    def _names_in(self, domain: str) -> dict[str, str]:
        """Return the new text of each name that changes in the same way wherever it stands."""
        index, texts = self._index, defaultdict(set)
        pages = (page for own in self.successors[domain].values() for page in own)
        paths = {path for page in pages for path in self._files[page]}
        is_attribute = self._kind == "attribute"  # It has one meaning in the whole project.
        for path in {span.path for span in self._new_texts} if is_attribute else paths:
            for name in (name for name in index.names(path) if not name.is_local):
                if name.kind == self._kind and (name.span in self._new_texts or not is_attribute):
                    texts[name.text].add(self._new_texts.get(name.span, name.text))
        return {
            old.lower(): min(new) for old, new in texts.items() if new != {old} and len(new) == 1
        }


def _messages(project: Project, variant: str, page: Page) -> list[str]:
    reading = project.read(page, project.settings.variants[variant])
    texts = (*(prose.source or prose.text for prose in reading.prose), *reading.code)
    return [as_message(text.string) for text in texts]


def _in_translation(
    name: Name, message: Message, pairs: Sequence[tuple[Name, str]], usual: Mapping[str, str]
) -> str:
    """Return the new text of a name in the translation, which follows its twin in the original."""
    twins = [(old, new) for old, new in pairs if old.text.lower() == name.text.lower()]
    if not twins:
        return usual.get(name.text.lower(), name.text)
    # The original may both use a name and quote it. The marks before it tell which is which.
    before = message.translation[: name.span.start][::-1]
    old, new = max(
        twins,
        key=lambda twin: (
            _marks(message.original[: twin[0].span.start][::-1]) == _marks(before),
            twin[0].text != twin[1],
        ),
    )
    return name.text if new == old.text else new


def _marks(text: str) -> str:
    return "".join(takewhile("{|`+[:<$".__contains__, text.lstrip()))


def _changes(text: str, pairs: Iterable[tuple[Name, str]]) -> Iterator[Change]:
    for name, new in pairs:
        if new != name.text and name.is_local:
            yield FORMATS["rst"].relinked(SourceFile("", text), name.span, new)
        elif new != name.text:
            yield Change(name.span, new)
