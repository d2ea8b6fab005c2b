"""Where the old name is still typed after a patch, and whether a parser accounts for it there."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from docweir.index import Index
from docweir.index.overlaps import covering
from docweir.index.readings import Texts, all_texts, printed_as_typed, samples, words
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
# A place, and whether it is mere text: yes, no, or only if it is printed as typed in these texts.
_Verdict = tuple[Span, bool | Texts]


def leftovers(
    index: Index, patch: Patch, kind: NameKind, old: Collection[str], *, any_case: bool = False
) -> list[Leftover]:
    """Search all the project's text for these spellings of the old name."""
    edited = covering(change.span for change in patch.changes)
    classifier = _Classifier(index, patch, kind)
    batch, edits = Batch((change,) for change in set(patch.changes)), patch.edits()
    listed: dict[Span, Leftover] = {}
    doubts: dict[Texts, set[Span]] = defaultdict(set)
    for file, found in find_words(patch.project, old, any_case=any_case):
        path, spans = file.path, [span for span in found if span not in edited]
        if not spans:
            continue
        after = SourceFile(path, apply_edits(file.text.encode(), edits.get(path, ())).decode())
        for span, is_text in classifier.verdicts(file, spans):
            line, excerpt = _excerpt(file, span.start, span.end)
            end = batch.moved(span).end
            line_after, excerpt_after = _excerpt(after, end - (span.end - span.start), end)
            listed[span] = Leftover(path, line, line_after, excerpt, excerpt_after, is_text is True)
            if callable(is_text):
                doubts[is_text].add(span)
    printed = {
        span for texts, own in doubts.items() for span in printed_as_typed(index, own, texts)
    }
    return [own._replace(is_text=True) if span in printed else own for span, own in listed.items()]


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

    def verdicts(self, file: SourceFile, spans: list[Span]) -> Iterator[_Verdict]:
        """Judge a file's places, and leave out the names of something else."""
        index, path, is_attribute = self._index, file.path, self._kind == "attribute"
        if path in index.survey.markup_files:
            yield from self._in_markup(file, spans)
        elif is_attribute and path in (index.project.settings.file, *index.descriptors):
            return
        elif path == index.project.settings.file:  # A value or a template may be a link.
            own = (
                e for e in entries(file) if "attributes" in e.keys[:3:2] or e.keys[0] == "macros"
            )
            values = covering(e.span for e in own)
            yield from ((span, False) for span in spans if span in values)
        elif path.startswith(self._catalogs) and path.endswith((".po", ".pot")):
            for span in spans:
                if not file.lines[file.position(span.start)[0] - 1].startswith("#"):
                    yield span, is_attribute or not _is_address(file, span)
        else:
            for span in (span for span in spans if not self._is_other_file(file, span)):
                yield span, samples if index.pages_with(path) else False

    def _in_markup(self, file: SourceFile, spans: list[Span]) -> Iterator[_Verdict]:
        index, comments = self._index, self._index.comments(file.path)
        unread = covering(index.survey.format_of(file.path).for_extensions(file))
        for span in spans:
            names = index.names_over(span)
            if any(map(self._is_other_name, names)) or self._is_other_file(file, span):
                continue
            if span in unread or span in comments:
                yield span, span not in unread
            elif self._kind == "attribute":
                yield span, all_texts if names else True
            elif _IN_A_ROLE.search(file.text, max(span.start - 200, 0), span.start):
                yield span, False  # An extension's role may take it for a target.
            elif _is_address(file, span):
                yield span, samples
            else:
                yield span, words if self._kind == "file" else True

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
        project = self._index.project
        starts = posixpath.dirname(file.path), "", project.settings.source
        located = (project.sources.locate(posixpath.join(start, typed)) for start in starts)
        paths = [path for state, path in located if state in ("file", "folder")]
        return bool(paths) and all(self._patch.place_of(path) == path for path in paths)


def _is_address(file: SourceFile, span: Span) -> bool:
    before = _STARTS_ADDRESS.search(file.text, max(span.start - 2, 0), span.start)
    return bool(before or _ENDS_ADDRESS.match(file.text, span.end))
