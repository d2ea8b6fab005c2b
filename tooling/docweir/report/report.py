"""What every format is made from."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from docweir.model import Finding, RuleInfo, Severity
from docweir.source import Sources
from docweir.source.git import top_of
from docweir.source.paths import relative

# Where CI services put a checkout, which has no .git when they download it as an archive.
_CHECKOUT_VARIABLES = ("GITHUB_WORKSPACE", "CI_PROJECT_DIR")


@dataclass(frozen=True)
class Report:
    findings: Sequence[Finding]
    sources: Sources
    rules: Mapping[str, RuleInfo]
    variants: Sequence[str]  # Those that were linted.
    fixed: int = 0
    since: str | None = None  # The findings are only those that are new since this ref.
    unread: int = 0  # Pages that are published, and that no format reads.
    unchecked: int = 0  # References that only the project's Sphinx can tell to be dead.
    asked_sphinx: bool = False  # Then those are the ones that a remote inventory may hold.
    skipped: Sequence[str] = ()  # The paths that were asked for, and in which nothing is read.
    unproven: tuple[int, int] = (0, 0)  # The safe and unsafe fixes that `findings` go without.
    hidden: Mapping[Severity, int] = field(default_factory=dict)  # Those below the report level.

    def placed(self, folder: Path) -> list[tuple[str, Finding]]:
        """Return each finding with its path from `folder`, sorted by that path and by position."""
        root, paths = self.sources.root, {f.path: f.path for f in self.findings}
        if folder != root:
            paths = {path: relative(f"{root}/{path}", folder) for path in paths}
        ordered = sorted(self.findings, key=lambda f: (paths[f.path], f.line, f.column))
        return [(paths[finding.path], finding) for finding in ordered]

    def from_working_directory(self) -> list[tuple[str, Finding]]:
        return self.placed(Path.cwd().resolve())

    def from_repository(self) -> list[tuple[str, Finding]]:
        return self.placed(_repository_root(self.sources.root))

    def line(self, path: str, number: int) -> str:
        """Return a line of a source, which is empty just past the end of the file."""
        lines = self.sources.read(path).lines
        return lines[number - 1] if number <= len(lines) else ""

    def message(self, finding: Finding) -> str:
        """Return the message for a format that has no field for variants."""
        if len(self.variants) < 2 and finding.variants:
            return finding.message
        return f"{finding.message} (variants: {', '.join(finding.variants) or 'none'})"


def _repository_root(root: Path) -> Path:
    if top := top_of(root):
        return top
    checkouts = (Path(os.environ[n]).resolve() for n in _CHECKOUT_VARIABLES if os.environ.get(n))
    return next((folder for folder in checkouts if root.is_relative_to(folder)), root)
