"""The rules of one project, with the levels and options that its settings give them."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING

from docweir.checks import (
    Occurrence,
    PageInVariant,
    PageRule,
    ProjectRule,
    Rule,
    Survey,
    built_in_rules,
)
from docweir.checks.markup import Markup, check_files, default_level
from docweir.errors import FileError
from docweir.model import Problem, RuleInfo, Severity, nearest
from docweir.prose import load_styles
from docweir.settings import Patterns, Settings
from docweir.settings.tables import convert_table

if TYPE_CHECKING:
    from docweir.lint.plugins import Plugin


def suggest_rule(name: str, known: Collection[str]) -> str:
    """Return advice for an unknown name of a rule or a check, which may lack its first parts."""
    by_last_part = {other.rpartition(".")[2]: other for other in sorted(known)}
    last_part = nearest(name, by_last_part)
    meant = by_last_part[last_part] if last_part and "." not in name else nearest(name, known, 0.6)
    return f" Did you mean '{meant}'?" if meant else " 'docweir rules' lists them."


class RuleSet:
    """The built-in rules, those of the plugins, and those of the styles."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.styles = load_styles(settings)
        classes = {str(rule.name): rule for rule in built_in_rules()}
        self._plugin_of: dict[str, Plugin] = {}
        for plugin in _load_plugins(settings):
            for rule in plugin.rules:
                if rule.name in classes or rule.name in self.styles.rules:
                    raise FileError(plugin.path, f"there is already a rule '{rule.name}'")
                classes[rule.name], self._plugin_of[rule.name] = rule, plugin
        described = self.styles.rules | {name: rule.info() for name, rule in classes.items()}
        self.described: dict[str, RuleInfo] = dict(sorted(described.items()))  # Also those off.
        levels = {n: settings.rules.get(n, rule.severity) for n, rule in self.described.items()}
        for name in check_files():
            default = settings.rules.get(Markup.name, default_level(name))
            levels[name] = settings.rules.get(name, default)
        self._require_known(settings.rules, levels, "[rules]")
        self._require_known(settings.options, levels, "[options]")
        # The rules and the checks that are on.
        self.levels: dict[str, Severity] = {n: v for n, v in levels.items() if v != "off"}
        self._rules = self._with_options(classes)
        enabled = [rule for name, rule in self._rules.items() if name in self.levels]
        self._page_rules = [rule for rule in enabled if isinstance(rule, PageRule)]
        self._project_rules = [rule for rule in enabled if isinstance(rule, ProjectRule)]

    @cached_property
    def digest(self) -> str:
        """Return a string that changes whenever the results could."""
        plugins = [plugin.digest for plugin in self._plugin_of.values()]
        return repr((self.styles.digest, plugins, self.levels, self._settings.options))

    def severity(self, name: str, is_certain: bool) -> Severity:
        """Return a finding's level. Only the settings can make an error of an uncertain one."""
        level, chosen = self.levels[name], self._settings.rules
        is_chosen = name in chosen or (name in check_files() and Markup.name in chosen)
        return "warning" if level == "error" and not (is_certain or is_chosen) else level

    def check_page(self, page: PageInVariant, only_wording: bool = False) -> Iterator[Problem]:
        yield from self.styles.check(page.reading.prose)
        for rule in self._page_rules:
            if only_wording and not rule.about_wording:
                continue
            if plugin := self._plugin_of.get(rule.name):
                check, sources = partial(rule.check, page), page.project.sources
                yield from plugin.run(rule, check, Problem, sources, page.page.path)
            else:
                yield from rule.check(page)

    def check_across_blocks(self, page: PageInVariant) -> Iterator[Problem]:
        """Run the built-in rules in whose eyes one block may depend on another."""
        for rule in self._page_rules:
            if not rule.judges_blocks_apart:
                yield from rule.check(page)

    def check_project(self, survey: Survey) -> Iterator[Occurrence]:
        for rule in self._project_rules:
            if plugin := self._plugin_of.get(rule.name):
                check, sources = partial(rule.check, survey), survey.project.sources
                yield from plugin.run(rule, check, Occurrence, sources, "the project")
            else:
                yield from rule.check(survey)

    def passes_by(self, problem: Problem) -> bool:
        """Tell whether a problem is a style's, in a file of `styles-exclude`."""
        settings = self._settings
        if not settings.styles_exclude or problem.rule not in self.styles.rules:
            return False
        path = problem.span.path.removeprefix(f"{settings.source}/")
        return Patterns(settings.styles_exclude).cover(path)

    def is_about_wording(self, name: str) -> bool:
        """Tell whether a rule judges the words, rather than the markup or the links."""
        return name not in self._rules or self._rules[name].about_wording

    def follows_conditionals(self, name: str) -> str:
        return self._rules[name].follows_conditionals if name in self._rules else "never"

    def _require_known(self, names: Iterable[str], known: Collection[str], table: str) -> None:
        for name in names:
            if name not in known:
                raise FileError(
                    self._settings.file or "the settings",
                    f"unknown rule '{name}' in {table}.{suggest_rule(name, known)}",
                )

    def _with_options(self, classes: Mapping[str, type[Rule]]) -> dict[str, Rule]:
        file, options = self._settings.file or "", self._settings.options
        for name in options:
            if name in self.styles.rules and not name.startswith("Vale."):
                continue  # The styles have taken them.
            if name not in classes or not classes[name].__struct_fields__:
                raise FileError(file, f"the rule '{name}' has no options")
        return {
            name: convert_table(options.get(name, {}), rule, file, f'options."{name}".')
            for name, rule in classes.items()
        }


def _load_plugins(settings: Settings) -> "list[Plugin]":
    if not settings.plugins:
        return []
    from docweir.lint.plugins import Plugin

    return [Plugin(settings.root, path) for path in dict.fromkeys(settings.plugins)]


def load_rules(settings: Settings) -> RuleSet:
    return RuleSet(settings)
