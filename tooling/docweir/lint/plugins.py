"""A project's own rules, in Python. Whatever goes wrong in one is put down to its file."""

import hashlib
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from docweir.checks import Occurrence, PageRule, ProjectRule, Rule, rules_in
from docweir.errors import DocweirError, FileError, Place, failure_in
from docweir.model import SEVERITIES, Problem
from docweir.source import Sources, Span
from docweir.source.paths import relative

_Result = TypeVar("_Result", Problem, Occurrence)
_RULE_NAME = re.compile(r"[A-Za-z][\w-]*\.\w[\w-]*")


class Plugin:
    def __init__(self, root: Path, path: str) -> None:
        self._file = str(root / path)
        self.path = relative(self._file) if Path(path).is_absolute() else path
        code = (root / path).read_bytes()
        self.digest = hashlib.sha256(code).hexdigest()
        module = ModuleType(f"docweir_plugin_{self.digest[:16]}")
        module.__file__ = self._file
        sys.modules[module.__name__] = module  # Annotations are looked up there.
        try:
            exec(compile(code, self._file, "exec", dont_inherit=True), vars(module))
        except (Exception, SystemExit) as error:
            raise self._failure(error, "The plugin cannot be loaded.") from None
        self.rules = list(rules_in(module))
        if not self.rules:
            raise FileError(
                self.path,
                "the plugin has no rule. Define a subclass of PageRule or "
                "ProjectRule, with a name.",
            )
        for rule in self.rules:
            if fault := _fault(rule):
                raise FileError(self.path, f"the class {rule.__name__} {fault}")

    def run(
        self,
        rule: Rule,
        check: Callable[[], Iterable[_Result]],
        kind: type[_Result],
        sources: Sources,
        subject: str,
    ) -> list[_Result]:
        """Run one of the plugin's rules, and return its results if they are valid."""
        try:
            return [_usable(result, rule, kind, sources) for result in check() or ()]
        except (Exception, SystemExit) as error:
            raise self._failure(error, f"The rule {rule.name} failed on {subject}.") from None

    def _failure(self, error: BaseException, consequence: str) -> DocweirError:
        line, cause = failure_in(self._file, error)
        return FileError(Place(self.path, line), f"{cause.removesuffix('.')}. {consequence}")


def _fault(rule: type[Rule]) -> str | None:
    if not issubclass(rule, PageRule | ProjectRule):
        return "must be a PageRule or a ProjectRule"
    if not isinstance(rule.name, str) or not _RULE_NAME.fullmatch(rule.name):
        return "needs a name like 'Team.NoSimply', written without an annotation"
    if rule.severity not in SEVERITIES:
        return f"must have one of these severities: {', '.join(SEVERITIES)}"
    return None


def _usable(result: _Result, rule: Rule, kind: type[_Result], sources: Sources) -> _Result:
    if not isinstance(result, kind):
        raise TypeError(f"check() must yield {kind.__name__}, not {type(result).__name__}")
    if isinstance(result, Occurrence):
        _check_problem(result.problem, rule, sources)
        return Occurrence(result.problem, tuple(result.variants))
    _check_problem(result, rule, sources)
    return result


def _check_problem(problem: Problem, rule: Rule, sources: Sources) -> None:
    if not isinstance(problem, Problem) or problem.rule != rule.name:
        raise TypeError("a problem must come from self.problem()")
    changes = problem.fix
    if not all(isinstance(text, str) for text in (problem.message, *(c.text for c in changes))):
        raise TypeError("a message, and the text of a change, must be strings")
    for span in (problem.span, *(change.span for change in changes)):
        if not isinstance(span, Span):
            raise TypeError(f"a problem needs a Span, not {type(span).__name__}")
        if not 0 <= span.start <= span.end <= len(sources.read(span.path).text):
            raise ValueError(f"{span} is outside its file")
