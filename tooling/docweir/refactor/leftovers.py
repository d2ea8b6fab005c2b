"""Where the old name is still typed after a patch, and whether a parser accounts for it there."""

import posixpath
import re
from collections.abc import Collection
from itertools import groupby

from docweir.index import Index
from docweir.index.overlaps import covering
from docweir.index.readings import all_texts, printed_as_typed, samples, words
from docweir.index.search import files_of
from docweir.index.text_files import find_words
from docweir.lint.proof.batch import Batch, apply_edits
from docweir.model.names import Name, NameKind
from docweir.refactor.catalogs import languages
from docweir.refactor.patch import Leftover, Patch
from docweir.settings.places import entries
from docweir.source import SourceFile, Span

_AROUND = 40  # Characters of an excerpt, on each side.
_PATH_BEFORE = re.compile(r"[\w./-]*$")
_IN_A_ROLE = re.compile(r"[:}]`(?:[^`]*<)?[\w./~!-]*$")
_STARTS_ADDRESS = re.compile(r"""(?:[#/]|=["']?)$""")
_ENDS_ADDRESS = re.compile(r"/|\.html\b")


def leftovers(
    index: Index, patch: Patch, kind: NameKind, old: Collection[str], *, any_case: bool = False
) -> list[Leftover]:
    """Search all the project's text for these spellings of the old name."""
    edited = covering(change.span for change in patch.changes)
    found = find_words(patch.project, old, any_case=any_case)
    hits = {span: file for file, span in found if span not in edited}
    classifier = _Classifier(index, patch, kind)
    for _, own in groupby(hits, key=lambda span: span.path):
        spans = list(own)
        classifier.sort(hits[spans[0]], spans)
    texts = classifier.texts()
    batch, edits = Batch((change,) for change in set(patch.changes)), patch.edits()
    listed: list[Leftover] = []
    for path, own in groupby(hits, key=lambda span: span.path):
        spans = list(own)
        file = hits[spans[0]]
        after = SourceFile(path, apply_edits(file.text.encode(), edits.get(path, ())).decode())
        for span in (span for span in spans if span not in classifier.other_names):
            line, excerpt = _excerpt(file, span.start, span.end)
            end = batch.moved(span).end
            line_after, excerpt_after = _excerpt(after, end - (span.end - span.start), end)
            listed.append(Leftover(path, line, line_after, excerpt, excerpt_after, span in texts))
    return listed


def _excerpt(file: SourceFile, start: int, end: int) -> tuple[int, str]:
    """Return the number of a word's line, and the text around the word."""
    line, _ = file.position(start)
    whole = file.line_span(line - 1)
    start, end = max(start - _AROUND, whole.start), min(end + _AROUND, whole.end)
    excerpt = "..." * (start > whole.start) + file.text[start:end] + "..." * (end < whole.end)
    return line, " ".join(excerpt.split())


class _Classifier:
    """Sorts the places into names of something else, mere text, and those that nobody has read."""

    def __init__(self, index: Index, patch: Patch, kind: NameKind) -> None:
        self._index, self._patch, self._kind = index, patch, kind
        self._catalogs = tuple(f"{language.folder}/" for language in languages(index.project))
        self.other_names: set[Span] = set()
        self._texts: set[Span] = set()
        # These are text if the pages print them as typed: in any way, as words, or as code.
        self._if_printed: set[Span] = set()
        self._if_words: set[Span] = set()
        self._if_code: set[Span] = set()

    def texts(self) -> set[Span]:
        doubts = (self._if_printed, all_texts), (self._if_words, words), (self._if_code, samples)
        return self._texts.union(*(printed_as_typed(self._index, *doubt) for doubt in doubts))

    def sort(self, file: SourceFile, spans: list[Span]) -> None:
        index, path = self._index, file.path
        if path in index.survey.markup_files:
            self._in_markup(file, spans)
        elif path == index.project.settings.file:
            values = covering(e.span for e in entries(file) if "attributes" in e.keys[:3:2])
            is_read = self._kind == "attribute"  # A value is not substituted, but may be a link.
            self.other_names.update(span for span in spans if is_read or span not in values)
        elif path in index.descriptors and self._kind == "attribute":
            self.other_names.update(spans)
        elif path.startswith(self._catalogs) and path.endswith((".po", ".pot")):
            for span in spans:
                if file.lines[file.position(span.start)[0] - 1].startswith("#"):
                    self.other_names.add(span)
                elif self._kind == "attribute" or not _is_address(file, span):
                    self._texts.add(span)
        else:
            self.other_names.update(span for span in spans if self._is_other_file(file, span))
            self._if_code.update(spans if index.pages_with(path) else ())

    def _in_markup(self, file: SourceFile, spans: list[Span]) -> None:
        index, comments = self._index, self._index.comments(file.path)
        unread = covering(index.survey.format_of(file.path).for_extensions(file))
        for span in spans:
            names = index.names_over(span)
            if any(map(self._is_other_name, names)) or self._is_other_file(file, span):
                self.other_names.add(span)
            elif span in unread:
                continue
            elif span in comments:
                self._texts.add(span)
            elif self._kind == "attribute":
                (self._if_printed if names else self._texts).add(span)
            elif _IN_A_ROLE.search(file.text, max(span.start - 200, 0), span.start):
                continue  # An extension's role may take it for a target.
            elif _is_address(file, span):
                self._if_code.add(span)
            else:
                (self._if_words if self._kind == "file" else self._texts).add(span)

    def _is_other_name(self, name: Name) -> bool:
        """Tell whether a parser knows what the name stands for, and it needed no change."""
        if name.kind == "file":
            return bool(files_of(self._index, name)) or self._kind == "attribute"
        if name.kind == "id" and self._kind != "attribute":
            meanings = self._index.meanings(name)
            return name.role == "definition" or any(meaning.anchor for meaning in meanings)
        return name.kind == "id" or self._kind != "attribute"

    def _is_other_file(self, file: SourceFile, span: Span) -> bool:
        """Tell whether the word ends the path of a file or folder that stays where it is."""
        before = _PATH_BEFORE.search(file.text, max(span.start - 200, 0), span.start)
        if self._kind != "file" or before is None:
            return False
        typed = file.text[before.start() : span.end]
        located = (
            self._index.project.sources.locate(posixpath.join(start, typed))
            for start in (posixpath.dirname(file.path), "", self._index.project.settings.source)
        )
        paths = [path for state, path in located if state in ("file", "folder")]
        return bool(paths) and all(self._patch.place_of(path) == path for path in paths)


def _is_address(file: SourceFile, span: Span) -> bool:
    before = _STARTS_ADDRESS.search(file.text, max(span.start - 2, 0), span.start)
    return bool(before or _ENDS_ADDRESS.match(file.text, span.end))
