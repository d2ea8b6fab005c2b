"""Finding the styles and vocabularies that the settings name."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from docweir.errors import DocweirError, FileError, Place
from docweir.model import RuleInfo, did_you_mean
from docweir.prose.rulefile import RuleFile, parse_rule
from docweir.prose.styles import Styles
from docweir.prose.vocabulary import VALE_STYLE, Vocabulary, entries, vale_style
from docweir.settings import SETTINGS_FILE, Settings
from docweir.source import Sources

_PACKAGE_FILE = re.compile(r"meta\.json|(?i:licen[cs]e|copying)(?:\.(?:txt|md|adoc|rst))?")


def load_styles(settings: Settings) -> Styles:
    """Load the rules that the settings turn on. No pattern is compiled before its first use."""
    catalog = _Catalog(settings)
    described: dict[str, RuleInfo] = {}
    enabled: list[RuleFile] = []
    for name, source in dict(catalog.rule_sources()).items():
        is_on = settings.rules.get(name) != "off"
        try:
            rule = source if isinstance(source, RuleFile) else catalog.parse(name, source)
        except DocweirError as error:
            if is_on:
                raise
            described[name] = RuleInfo(name, "warning", f"Cannot be loaded: {error}")
            continue
        described[name] = rule.describe()
        if is_on:
            enabled.append(rule)
    return Styles(described, enabled, catalog.vocabulary, settings.root, catalog.folders)


def has_style(settings: Settings, name: str) -> bool:
    return name in _Catalog(settings).names


def _bundled() -> Path:
    package = Path(__file__).parents[1]
    in_wheel = package / "bundled_styles"
    return in_wheel if in_wheel.is_dir() else package.parents[1] / "lint_rules"


def _is_a_package(style: Path) -> bool:
    """Return whether the style is made to be handed out, and so cannot know this project's text."""
    return any(_PACKAGE_FILE.fullmatch(file.name) for file in style.iterdir())


class _Catalog:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._settings_file = settings.file or SETTINGS_FILE
        self.folders = [*(settings.root / path for path in settings.styles_paths), _bundled()]
        self._styles = self._subfolders("")
        self._styles.pop("config", None)
        self.names = {*self._styles, VALE_STYLE}
        self.vocabulary = Vocabulary(self._terms("accept.txt"), self._terms("reject.txt"))

    def rule_sources(self) -> Iterator[tuple[str, Path | RuleFile]]:
        """Yield every rule of the listed styles, and each other rule that has a level."""
        known = self.names
        for style in self._settings.styles:
            if style not in known:
                raise FileError(
                    self._settings_file,
                    f"there is no style '{style}' in 'styles-path' or "
                    f"among the bundled ones. The styles are: {', '.join(sorted(known))}."
                    + did_you_mean(style, known),
                )
            yield from self._rules_of(style).items()
        for name in self._settings.rules:
            style = name.partition(".")[0]
            if style in known and (source := self._rules_of(style).get(name)):
                yield name, source

    def parse(self, name: str, path: Path) -> RuleFile:
        rule = parse_rule(name, self._shown(path), self._read(path))
        if options := self._settings.options.get(name):
            from docweir.prose.options import with_options

            rule = with_options(rule, options, self._settings_file)
        return replace(rule, is_from_a_package=_is_a_package(path.parent))

    def _rules_of(self, style: str) -> dict[str, Path | RuleFile]:
        if style == VALE_STYLE:
            return {rule.name: rule for rule in vale_style(self.vocabulary)}
        paths = sorted(self._styles[style].glob("[!.]*.yml"))
        return {f"{style}.{path.stem}": path for path in paths}

    def _subfolders(self, under: str) -> dict[str, Path]:
        """Return the subfolders by name. Of two with one name, the earlier folder's counts."""
        return {
            path.name: path
            for folder in reversed(self.folders)
            for path in (folder / under).glob("[!.]*/")
        }

    def _terms(self, file_name: str) -> tuple[tuple[str, str], ...]:
        if not self._settings.vocabularies:
            return ()
        known = self._subfolders("Vocab") | self._subfolders("config/vocabularies")
        terms: list[tuple[str, str]] = []
        for name in self._settings.vocabularies:
            if name not in known:
                raise FileError(
                    self._settings_file,
                    f"there is no vocabulary '{name}'. It must be the "
                    f"folder config/vocabularies/{name} in 'styles-path'."
                    + did_you_mean(name, known),
                )
            if (path := known[name] / file_name).exists():
                shown = self._shown(path)
                terms += ((term, shown) for term in entries(self._read(path)))
        return tuple(terms)

    def _read(self, path: Path) -> str:
        # Styles may lie outside the root, and be links into a shared checkout.
        real = Path(os.path.realpath(path))
        try:
            return Sources(real.parent).read_strictly(real.name).text
        except FileError as error:
            raise type(error)(Place(self._shown(path), error.line), error.cause) from None

    def _shown(self, path: Path) -> str:
        root = self._settings.root
        return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()
