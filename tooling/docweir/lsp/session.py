"""One project that is open in the editor."""

import codecs
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types as lsp
from pygls.uris import from_fs_path
from pygls.workspace import PositionCodec

from docweir.index import Index
from docweir.lint import Result
from docweir.lint.proof.batch import with_line_ends
from docweir.model import Edit, Finding
from docweir.source import SourceFile, Span
from docweir.workspace import Workspace


class Session:
    """An open project, with its paths and offsets as the client's URIs and positions."""

    def __init__(self, workspace: Workspace, codec: PositionCodec) -> None:
        self.workspace = workspace
        self._codec = codec
        self.open_uris: dict[str, str] = {}  # By path. The client may reach a file through a link.
        self._latest: tuple[Result, Index] | None = None

    def current(self) -> tuple[Result, Index]:
        """Return the findings and the index, as of the last edit."""
        project = self.workspace.refresh()
        if self._latest is None or self._latest[1].project is not project:
            result = self.workspace.lint()
            self._latest = result, Index(result.survey)
        return self._latest

    def recent(self) -> Index:
        """Return the index of a moment ago, for what cannot wait for a lint."""
        return (self._latest or self.current())[1]

    def uri(self, path: str) -> str:
        return self.open_uris.get(path) or uri_of(self.workspace.root / path)

    def file(self, path: str) -> SourceFile:
        return self.workspace.project.sources.read(path)

    def position(self, path: str, line: int, column: int) -> lsp.Position:
        """Return the client's position for docweir's line and column."""
        text = "".join(self.file(path).lines[line - 1 : line])[: column - 1]
        text = self._byte_order_mark(path, line - 1) + text
        return lsp.Position(line - 1, len(text) if text.isascii() else self._units(text))

    def range(self, span: Span) -> lsp.Range:
        if not span.end:  # The start of any file, even of an image.
            return lsp.Range(lsp.Position(0, 0), lsp.Position(0, 0))
        file = self.file(span.path)
        ends = (self.position(span.path, *file.position(end)) for end in (span.start, span.end))
        return lsp.Range(*ends)

    def reported(self, result: Result) -> list[Finding]:
        """Return the findings that reach the settings' `report-level`."""
        return [own for own in result.findings if own.reaches(self.workspace.settings.report_level)]

    def range_of(self, path: str, part: Finding | Edit) -> lsp.Range:
        start = self.position(path, part.line, part.column)
        return lsp.Range(start, self.position(path, part.end_line, part.end_column))

    def text_edits(self, path: str, edits: Iterable[Edit]) -> list[lsp.TextEdit]:
        """Return the edits for the client, with the line ends that the file has."""
        edits = with_line_ends(self.workspace.project.sources.raw(path), edits)
        return [lsp.TextEdit(self.range_of(path, edit), edit.text) for edit in edits]

    def location(self, span: Span) -> lsp.Location:
        return lsp.Location(self.uri(span.path), self.range(span))

    def offset(self, path: str, position: lsp.Position) -> int:
        file = self.file(path)
        if position.line >= len(file.lines):
            return len(file.text)
        line, column = file.lines[position.line], 0
        units = self._units(self._byte_order_mark(path, position.line))
        while column < len(line) and units < position.character:
            units, column = units + self._units(line[column]), column + 1
        return file.line_starts[position.line] + column

    def _byte_order_mark(self, path: str, line: int) -> str:
        """Return the byte order mark before this line, if the client counts one as its text."""
        has_mark = line == 0 and self.workspace.unsaved.get(path, b"").startswith(codecs.BOM_UTF8)
        return "\ufeff" if has_mark else ""

    def _units(self, text: str) -> int:
        return int(self._codec.client_num_units(text))


@dataclass(frozen=True)
class Document:
    """The file that a request is about."""

    session: Session
    path: str

    @property
    def index(self) -> Index:
        return self.session.current()[1]

    def offset(self, position: lsp.Position) -> int:
        return self.session.offset(self.path, position)


def uri_of(path: Path) -> str:
    return str(from_fs_path(str(path)))


def escaped(text: str) -> str:
    """Escape writers' text for the Markdown of a hover."""
    return re.sub(r"[\\`*\[\]<>&|~#$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(text.split()))
