"""The shape of a rule, for the built-in ones and for a project's own."""

from collections.abc import Iterable, Iterator, Mapping
from types import ModuleType
from typing import ClassVar, Literal

from msgspec import Struct

from docweir.checks.survey import Occurrence, Survey
from docweir.formats.protocol import Format
from docweir.model import Change, Problem, Reading, RuleInfo, Severity
from docweir.project import Page, Project
from docweir.settings import Variant
from docweir.source import Span

NameValues = tuple[tuple[str, str], ...]  # Each of the `name-attributes` with each of its values.


class Rule(Struct, frozen=True, kw_only=True, rename="kebab"):
    """A subclass with a `name` is a rule, and its annotated fields are its options.

    A direct subclass has no check of its own: the parsers report it, since only they see its
    faults.
    """

    name: ClassVar[str]
    severity: ClassVar[Severity] = "warning"
    summary: ClassVar[str] = ""
    explanation: ClassVar[str] = ""
    bad: ClassVar[str] = ""
    good: ClassVar[str] = ""
    example_file: ClassVar[str] = "guide.adoc"
    example_context: ClassVar[Mapping[str, str]] = {}
    # It judges words, not markup or links: `vale off` mutes it, and it also reads hidden text.
    about_wording: ClassVar[bool] = False
    # Whether a broken conditional may be the real cause of a finding, which is then left out.
    # With "in some variants", a finding stays if it holds in every variant that shows its text.
    follows_conditionals: ClassVar[Literal["never", "in some variants", "maybe"]] = "maybe"

    @classmethod
    def info(cls) -> RuleInfo:
        examples = cls.bad, cls.good, cls.example_file, cls.example_context
        return RuleInfo(str(cls.name), cls.severity, cls.summary, cls.explanation, *examples)

    def problem(self, span: Span, message: str, fix: Iterable[Change] = ()) -> Problem:
        return Problem(self.name, span, message, tuple(fix))


class PageInVariant(Struct, frozen=True):
    """One page as one variant shows it, which is what a `PageRule` checks."""

    page: Page
    variant: Variant
    reading: Reading
    format: Format
    project: Project
    is_published: bool  # False for a file that no book reaches, and for text that no variant shows.
    name_values: NameValues


class PageRule(Rule, frozen=True):
    """A rule that needs only one page. It runs on all cores, and its results are cached."""

    judges_blocks_apart: ClassVar[bool] = False  # No block's words matter for any other block.

    def check(self, page: PageInVariant) -> Iterable[Problem]:
        raise NotImplementedError("the rule has no method check(self, page)")


class ProjectRule(Rule, frozen=True):
    """A rule that needs the whole project. It runs on every lint, so it must be quick."""

    def check(self, survey: Survey) -> Iterable[Occurrence]:
        raise NotImplementedError("the rule has no method check(self, survey)")


def rules_in(module: ModuleType) -> Iterator[type[Rule]]:
    """Yield the rules that a module defines."""
    for value in vars(module).values():
        is_own = isinstance(value, type) and value.__module__ == module.__name__
        if is_own and issubclass(value, Rule) and hasattr(value, "name"):
            yield value
