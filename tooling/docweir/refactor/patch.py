"""Changes to several files, which are made all together or not at all."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from docweir.errors import DocweirError, LimitError
from docweir.lint.proof.batch import apply_edits, as_edits
from docweir.model import Change, Edit
from docweir.project import Project
from docweir.settings import SETTINGS_FILE, load_settings
from docweir.settings.load import parse_settings
from docweir.settings.overrides import with_attributes
from docweir.source import decode
from docweir.source.paths import relative
from docweir.source.transaction import transaction
from docweir.source.unified import diff_lines


class Leftover(NamedTuple):
    """A place where the old name is still typed."""

    path: str  # Before any move.
    line: int
    line_after: int  # Once the patch is made.
    excerpt: str
    excerpt_after: str
    is_text: bool  # A parser has read it there, and it is no use of the name.


@dataclass
class Patch:
    """The edits, new files and moves of one renaming."""

    project: Project
    changes: list[Change] = field(default_factory=list)  # By the paths before any move.
    created: dict[str, str] = field(default_factory=dict)  # The text of each new file.
    moves: dict[str, str] = field(default_factory=dict)
    links: dict[str, str] = field(default_factory=dict)  # The new target of each symbolic link.
    folders: dict[str, str] = field(default_factory=dict)  # Those that move with all they hold.
    # What keeps "the same text" from being known: the leftovers that are no text, and these.
    uncompared: Sequence[str] = ()
    leftovers: Sequence[Leftover] = ()

    @property
    def is_certain(self) -> bool:
        """Tell whether readers are known to get the same as before."""
        return not self.uncompared and all(leftover.is_text for leftover in self.leftovers)

    def place_of(self, path: str) -> str:
        """Return where a file or a folder is afterwards."""
        for old, new in self.folders.items():
            if f"{path}/".startswith(f"{old}/"):
                return self.moves.get(path, new + path[len(old) :])
        return self.moves.get(path, path)

    def add(self, changes: Iterable[Change]) -> None:
        self.changes += changes

    def edits(self) -> dict[str, list[Edit]]:
        edits: dict[str, list[Edit]] = defaultdict(list)
        for change in sorted(set(self.changes), key=lambda change: change.span):
            span, file = change.span, self.project.sources.read(change.span.path)
            if file.text[span.start : span.end] != change.text:
                edits[span.path] += as_edits(file, [change])
        return dict(edits)

    def contents(self) -> dict[str, bytes]:
        """Return the bytes of each edited or created file, by its path before any move."""
        raw = self.project.sources.raw
        edited = {path: apply_edits(raw(path), edits) for path, edits in self.edits().items()}
        return edited | {path: text.encode() for path, text in self.created.items()}

    def paths(self) -> list[str]:
        return sorted({*self.edits(), *self.created, *self.moves, *self.links})

    def trial(self) -> Project:
        """Return the project as it would be afterwards. Nothing is written."""
        before, sources = self.project.settings, self.project.sources
        unsaved = {**sources.unsaved, **self.contents()}
        for old, new in self.moves.items():
            unsaved[new] = unsaved.pop(old) if old in unsaved else self._content(old)
        settings = before
        if SETTINGS_FILE in self.created:
            redirects = parse_settings(before.root, self.created[SETTINGS_FILE]).redirects
            settings = replace(before, redirects=redirects)
        elif before.file in unsaved and before.file:
            settings = load_settings(before.root / before.file, unsaved=unsaved)
            settings = with_attributes(settings, before.overrides)
        return Project(settings, unsaved, self.project, moves=self.moves)

    def _content(self, path: str) -> bytes:
        try:
            return self.project.sources.raw(path)
        except LimitError:
            return b""  # Too large to be a source, so all that counts is that it is there.

    def diff(self) -> Iterator[str]:
        """Yield the lines of a patch that `git apply` takes in the working directory."""
        root, contents = self.project.settings.root, self.contents()
        for path in self.paths():
            old, new = (relative(root / p) for p in (path, self.moves.get(path, path)))
            yield f"diff --git a/{old} b/{new}\n"
            if path in self.moves:
                yield from (f"rename from {old}\n", f"rename to {new}\n")
            if path in self.links:
                targets = os.fsencode((root / path).readlink()), self.links[path].encode()
                yield "index 0000000..0000000 120000\n"
                yield from diff_lines(*targets, f"a/{old}", f"b/{new}")
            elif path in self.created:
                yield "new file mode 100644\n"
                yield from diff_lines(b"", contents[path], "/dev/null", f"b/{new}")
            elif path in contents:
                before = self.project.sources.raw(path)
                yield from diff_lines(before, contents[path], f"a/{old}", f"b/{new}")

    def write(self) -> None:
        root, contents = self.project.settings.root, self.contents()
        before = {path: (root / path).read_bytes() for path in self.edits()}
        for path, data in before.items():
            if decode(path, data) != self.project.sources.read(path).text:
                raise DocweirError(f"{path}: changed while it was being read, so nothing was done")
            if not os.access(root / path, os.W_OK):
                raise DocweirError(f"{path}: is read-only, so nothing was done")
        with transaction() as disk:
            for path, data in contents.items():
                disk.write(root / path, data)
            for old, new in self.moves.items():
                disk.move(root / old, root / new)
            for path, target in self.links.items():
                disk.relink(root / path, target)
        for old in self.folders:
            for folder, _, _ in os.walk(root / old, topdown=False):
                with suppress(OSError):
                    os.rmdir(folder)  # noqa: PTH106
