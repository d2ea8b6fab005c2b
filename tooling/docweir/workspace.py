"""A project that stays open while it is edited. This is docweir's Python API."""

import gc
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from docweir.errors import DocweirError
from docweir.lint import Linter, Result, RuleSet, load_rules
from docweir.model import Finding
from docweir.parallel import Progress
from docweir.project import Project
from docweir.settings import SETTINGS_FILE, Settings, load_settings
from docweir.settings.overrides import Overrides, with_attributes
from docweir.source.git import git_file, top_of
from docweir.source.paths import relative
from docweir.source.stamps import Stamps

StrPath = str | os.PathLike[str]
_LINTS_BETWEEN_COLLECTIONS = 10


class Workspace:
    """An open project, which rereads only the pages that unsaved text or changes on disk reach.

    Use it from one thread at a time. Wrong settings or input raise `DocweirError`.
    """

    def __init__(
        self, start: Path, config: Path | None, attributes: Overrides, *, use_cache: bool
    ) -> None:
        self._start, self._config, self._attributes = start, config, attributes
        self._unsaved: dict[str, bytes] = {}
        self._rules: RuleSet | None = None
        self._linter = Linter(use_cache=use_cache)
        self._project = Project(self._load_settings())
        self._project.cache = "read and write" if use_cache else "none"
        self._is_edited = False
        self._result: Result | None = None
        self._idle_times = 0

    @classmethod
    def open(
        cls,
        folder: StrPath = ".",
        *,
        config: StrPath | None = None,
        attributes: Overrides | None = None,
        use_cache: bool = True,
    ) -> "Workspace":
        """Open the project with the settings in `config`, or the nearest ones from `folder` upward.

        `attributes` are set in every variant, as by `-a`; None unsets one.
        """
        if not Path(folder).is_dir():
            raise DocweirError(f"{folder}: no such folder")
        file = Path(config).absolute() if config else None
        return cls(Path(folder).resolve(), file, dict(attributes or {}), use_cache=use_cache)

    @property
    def root(self) -> Path:
        """Return the folder from which all paths are counted."""
        return self._project.settings.root

    @property
    def settings(self) -> Settings:
        return self._project.settings

    @property
    def variants(self) -> list[str]:
        return list(self.refresh().settings.variants)

    def update(self, path: StrPath, text: str) -> None:
        """Take `text` for the content of a file, which need not exist. Nothing is written."""
        self._unsaved[self.path_of(path)] = text.encode(errors="replace")
        self._is_edited = True

    def discard(self, path: StrPath) -> None:
        """Forget a file's unsaved text, and go back to what is on disk."""
        self._is_edited |= self._unsaved.pop(self.path_of(path), None) is not None

    def findings(self, variants: Sequence[str] = ()) -> list[Finding]:
        """Return what `docweir lint` would report now, for all variants or for the named ones."""
        chosen = self.refresh().settings.select(variants)
        result = self.lint(proves=True)
        found = (f for f in result.findings_in(chosen) if f.reaches(self.settings.report_level))
        return self.with_fixes(result, list(found))

    def show(self, path: StrPath, variant: str) -> str:
        """Return a source with its conditionals, includes and attributes resolved for a variant."""
        project = self.refresh()
        return project.show(self.path_of(path), project.settings.variant(variant))

    # The rest serves docweir's own commands, and may change between releases.

    @property
    def project(self) -> Project:
        """Return the project as of the last `refresh`."""
        return self._project

    @property
    def unsaved(self) -> Mapping[str, bytes]:
        return self._unsaved

    @property
    def rules(self) -> RuleSet:
        if self._rules is None:
            self._stamp_rules()
            self._rules = load_rules(self.settings)
        return self._rules

    def path_of(self, path: StrPath) -> str:
        """Return a path as the project names it: from the root, with symbolic links resolved."""
        real = Path(os.path.realpath(self.root / path))
        if not real.is_relative_to(self.root):
            raise DocweirError(f"{path}: outside the project root, {self.root}")
        if real.is_dir():
            raise DocweirError(f"{path}: is a folder")
        return real.relative_to(self.root).as_posix()

    def refresh(self) -> Project:
        """Return the project as it is now, on disk and in the unsaved text."""
        project = self._project
        if self._setup_stamps.may_have_changed() or self._settings_are_edited():
            project = Project(self._load_settings(), dict(self._unsaved), project)
        elif not self._result_holds() or (saved := self._take_saved()) is None:
            project = Project(project.settings, dict(self._unsaved), project)
        elif self._is_edited or saved:
            project = project.with_unsaved(dict(self._unsaved), saved)
        self._project, self._is_edited = project, False
        return project

    def lint(
        self,
        project: Project | None = None,
        progress: Progress | None = None,
        *,
        proves: bool = False,
    ) -> Result:
        """Lint the project as of the last `refresh`, or a trial version of it."""
        result = self._linter.run(project or self._project, self.rules, progress, proves=proves)
        if result.survey.project is self._project:
            self._result = result
        return result

    def with_fixes(
        self, result: Result, findings: Sequence[Finding], progress: Progress | None = None
    ) -> list[Finding]:
        """Return these findings of `result` with the fixes that can be proven."""
        return self._linter.with_fixes(result, findings, progress)

    def changed_inputs(self) -> list[Path]:
        """List what has certainly changed on disk since it was read, less the root's folders."""
        stamps = (self._setup_stamps, *self._project.stamps())
        paths = (Path(path) for own in stamps for path in own.changed())
        return [path for path in paths if not (path.is_dir() and path.is_relative_to(self.root))]

    def use_idle_time(self) -> None:
        """Do what can wait until the findings are out: stamp all inputs, and collect garbage."""
        self._result_holds()
        if self._idle_times % _LINTS_BETWEEN_COLLECTIONS == 0:
            gc.collect()
        if self._idle_times == 0:
            gc.freeze()  # What the first lint left is most, and stays.
        self._idle_times += 1

    def _result_holds(self) -> bool:
        """Check the last lint's facts, which also stamps the files that only its forks read."""
        if self._result is None or self._result.survey.project is not self._project:
            return True
        pages = self._result.contents.pages.values()
        return all(self._project.sources.are_current(page.facts) for page in pages)

    def _take_saved(self) -> set[str] | None:
        """Return the sources that may have new text, or None if anything else may have changed."""
        stamps, *others = self._project.stamps()
        sources = self._result.survey.project.files if self._result else ()
        suspects = {file: relative(file, self.root) for file in stamps.suspects()}
        if any(own.may_have_changed() for own in others) or not all(
            path in sources and Path(file).is_file() for file, path in suspects.items()
        ):
            return None
        for file in suspects:
            stamps.forget(file)
        return set(suspects.values())

    def _load_settings(self) -> Settings:
        stamps = Stamps()
        folders = self._start, *self._start.parents
        nearby = (folder / name for folder in folders for name in (SETTINGS_FILE, "pyproject.toml"))
        for file in [self._config] if self._config else nearby:
            stamps.add(str(file))
        settings = load_settings(self._config, self._start, self._unsaved)
        if top := top_of(settings.root):  # The branch can be Antora's version, and moves `--since`.
            stamps.add(str(git_file(top, "HEAD")))
            stamps.add(str(git_file(top, "logs/HEAD")))
        self._setup_stamps, self._rules = stamps, None
        self._settings_text = self._unsaved.get(settings.file or "")
        return with_attributes(settings, self._attributes)

    def _settings_are_edited(self) -> bool:
        return self._unsaved.get(self.settings.file or "") != self._settings_text

    def _stamp_rules(self) -> None:
        for path in self.settings.plugins:
            self._setup_stamps.add(str(self.root / path))
        for path in self.settings.styles_paths:
            for folder, _, names in os.walk(self.root / path):
                for name in (".", *names):
                    self._setup_stamps.add(f"{folder}{os.sep}{name}")
