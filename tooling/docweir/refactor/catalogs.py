"""Making the gettext catalogues follow a patch, so that readers keep their translations."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from docweir.comparison.catalogs import Catalogs
from docweir.index import Index
from docweir.model import Change
from docweir.model.names import NameKind
from docweir.project import Project
from docweir.refactor.messages import Messages
from docweir.refactor.patch import Patch
from docweir.refactor.po import Message, messages
from docweir.refactor.proof import Refusal
from docweir.source import Span


class Language(NamedTuple):
    """A folder of catalogues. That of the templates has no name."""

    name: str
    folder: str

    def path(self, domain: str) -> str:
        return f"{self.folder}/{domain}{'.po' if self.name else '.pot'}"


def languages(project: Project) -> list[Language]:
    """Return the languages that have catalogues where some variant looks, and the templates."""
    variants = project.settings.variants.values()
    found = {Language(*own) for variant in variants for own in Catalogs(project, variant).folders}
    tops = {posixpath.normpath(f"{language.folder}/../..") for language in found}
    return sorted(found | {Language("", top) for top in tops})


def follow_in_catalogs(index: Index, patch: Patch, kind: NameKind) -> None:
    """Add to the patch what its new names of this kind, and its moves, do to the catalogues."""
    moved = set(patch.moves)
    if found := languages(patch.project):
        known = Messages(index, patch, kind)
        for language in found:
            # Whoever moves the catalogues themselves has chosen their place.
            if not any(language.path(domain) in moved for domain in known.successors):
                _CatalogEditor(patch, language, known).follow()


class _NewMessage(NamedTuple):
    """A message as one catalogue is to have it."""

    message: Message
    was: Message | None  # If it keeps the place of that in its file.
    is_used: bool


class _CatalogEditor:
    """Edits the catalogues of one language."""

    def __init__(self, patch: Patch, language: Language, known: Messages) -> None:
        self._patch, self._language, self._known = patch, language, known
        self._sources = patch.project.sources
        self._exists = self._sources.is_file
        self._files: dict[str, str] = {}  # By the domain that each serves afterwards.
        self._headers: dict[str, str] = {}  # For a domain that needs a new file.
        self._entries: dict[str, dict[str, list[_NewMessage]]] = defaultdict(dict)

    def follow(self) -> None:
        for domain in self._known.successors:
            path = self._language.path(domain)
            if self._exists(path):
                self._distribute(domain, self._sources.locate(path).path, self._move_file(domain))
            elif self._exists(_compiled(path)):
                self._follow_compiled(domain, _compiled(path))
        for domain, entries in self._entries.items():
            self._add(domain, [new for own in entries.values() for new in self._deduplicated(own)])

    def _move_file(self, domain: str) -> str:
        """Return the domain that the file serves afterwards. If that is another, move the file."""
        successors, path = self._known.successors[domain], self._language.path
        if domain in successors:
            return domain
        free = (d for d in sorted(successors) if d not in self._files and not self._exists(path(d)))
        served = next(free, domain)
        if served != domain:
            old, new = path(domain), path(served)
            self._patch.moves[self._sources.locate(old).path] = new
            # Sphinx compiles it anew, but one that git tracks would stay behind.
            if self._sources.tree.is_tracked(_compiled(old)) and self._exists(_compiled(old)):
                self._patch.moves[_compiled(old)] = _compiled(new)
        return served

    def _follow_compiled(self, domain: str, path: str) -> None:
        """Move a compiled catalogue as a whole, which is all that works without its source."""
        successor, *more = self._known.successors[domain]
        new = _compiled(self._language.path(successor))
        if more or self._known.changes_text(domain) or (successor != domain and self._exists(new)):
            raise Refusal(f"{path} would lose translations, and has no '.po' file to change")
        if successor != domain:
            self._patch.moves[path] = new

    def _distribute(self, domain: str, path: str, served: str) -> None:
        """Give each message to the domains whose pages ask for it afterwards."""
        known = self._known
        self._files[served] = path
        for message in messages(self._sources.read_strictly(path)):
            if not message.original:
                self._headers |= dict.fromkeys(known.successors[domain], message.text)
                continue
            forms = used = list(dict.fromkeys(known.followed(domain, message)))
            if not used:
                others = (d for d in known.successors[domain] if d != served)
                homes = [served, *(d for d in others if known.may_be_in(domain, d, message))]
                forms = [(home, known.guessed(domain, message)) for home in homes]
            staying = [form for form in forms if form[0] == served]
            stays = min(staying, key=lambda form: form[1] != message, default=None)
            if stays is None:
                self._remove(message)
            for form in forms:
                entry = _NewMessage(form[1], message if form is stays else None, bool(used))
                self._entries[form[0]].setdefault(form[1].original, []).append(entry)

    def _deduplicated(self, entries: list[_NewMessage]) -> Iterator[Message]:
        """Keep one of the entries for a message. Yield it if it is new to its file."""
        if all(entry.message == entry.was for entry in entries):
            return
        best = max(entries, key=lambda e: (e.is_used and e.message.is_translated, e.is_used))
        for entry in entries:
            message = entry.message
            is_read = entry.is_used and message.is_translated
            if is_read and message.translation != best.message.translation:
                first, second = (self._sources.where(m.span) for m in (message, best.message))
                raise Refusal(
                    f"{first} and {second} translate one text in two ways, and would be in one "
                    "catalogue. Make them agree first"
                )
            if entry.was and entry is not best:
                self._remove(entry.was)
        if best.was is None:
            yield best.message
        elif best.message != best.was:
            self._patch.add([Change(best.was.span, best.message.text)])

    def _remove(self, message: Message) -> None:
        span, text = message.span, self._sources.read_strictly(message.span.path).text
        start = span.start - text.endswith("\n\n", 0, span.start)
        self._patch.add([Change(Span(span.path, start, span.end), "")])

    def _add(self, domain: str, added: list[Message]) -> None:
        text = "".join("\n" + message.text.removesuffix("\n") + "\n" for message in added)
        path = self._files.get(domain) or self._language.path(domain)
        if text and self._exists(path):
            file = self._sources.read_strictly(path)
            text = text if file.text.endswith("\n") else "\n" + text
            self._patch.add([Change(Span(file.path, len(file.text), len(file.text)), text)])
        elif text:
            self._patch.created[path] = self._headers.get(domain, "") + text


def _compiled(path: str) -> str:
    return posixpath.splitext(path)[0] + ".mo"
