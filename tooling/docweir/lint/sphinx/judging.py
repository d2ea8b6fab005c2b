"""Which of Sphinx's warnings in one variant are news, and how certain they are."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from docweir.checks import Survey
from docweir.checks.broken_xref import unchecked_references
from docweir.checks.unlisted_page import UnlistedPage
from docweir.formats import FORMATS
from docweir.lint.sphinx.answer import Answer, SphinxWarning
from docweir.lint.sphinx.places import Places
from docweir.lint.sphinx.search import block_at
from docweir.lint.sphinx.wording import message_of, rule_of
from docweir.model import Problem, Reference, RuleName, nearest
from docweir.model.rule import new_problem
from docweir.project import expand_glob
from docweir.settings import Variant
from docweir.source import Span

# The roles whose targets are mostly a project's own, and their types in an inventory.
_MOSTLY_OWN = {"std:ref": "std:label", "std:doc": "std:doc", "doc": "std:doc", "myst": "std:label"}
_NEVER_REMOTE = ("std:numref", "citation:ref", "math:eq", "math:numref", "doc")
_EXTERNAL = re.compile(r"^external |for external cross-reference")
_LEAVES_TEXT_WHOLE = re.compile(
    r"^toctree glob|^Title \w+ too short|ends without a blank line|^Duplicate reference def"
)
_NOT_OF_PAGES = re.compile(
    r"lint does not use the network|^Unknown interpreted text role \"substitution-code"
    # Lint checks its shape in each variant. Sphinx does not know `only` around rows.
    r"|^Error parsing content block for the \"list-table\""
)
_OF_MISSING_EXTENSIONS = ("UnknownDirective", "UnknownRole", "DirectiveOption")
# One such fault may cause any of Sphinx's warnings in its block.
_OF_MARKUP = (RuleName.MARKUP, RuleName.MALFORMED, RuleName.UNCLOSED_BLOCK, RuleName.INCOMPLETE_ROW)
_NAME = re.compile(r"(?<=[\"'])[^\"'\n]+(?=[\"'])|(?<=label )[^,]+(?=, other)")


class Judge:
    """The problems in one answer that lint has not judged already."""

    def __init__(
        self, survey: Survey, variant: Variant, answer: Answer, reported: Iterable[tuple[str, Span]]
    ) -> None:
        """`reported` has the rule and place of all that lint has found, or would if it were on."""
        self._survey, self._variant, self._answer = survey, variant, answer
        self._project, self._pages = survey.project, survey.pages[variant.name]
        self._options = survey.project.rst_options(variant)
        self.places = Places(survey.project, answer)
        self.unchecked: set[Span] = set()  # References that only a remote inventory can settle.
        self.dead: set[Span] = set()  # References that Sphinx could not resolve.
        # The references that lint has left to Sphinx.
        self.open = {r.span for own, _, r in unchecked_references(survey) if own == variant.name}
        self._references: dict[str, list[Reference]] = defaultdict(list)
        for reference in (r for summary in self._pages.values() for r in summary.references):
            self._references[reference.span.path].append(reference)
        self._reported: dict[str, list[tuple[str, Span]]] = defaultdict(list)
        for rule, span in reported:
            self._reported[span.path].append((rule, span))
        anchors = (a for s in self._pages.values() for a in s.anchors if a.kind != "fragment")
        self._anchors = Counter(a.name.lower() for a in anchors if a.kind != "generated")
        self._lacks_extensions = bool(answer.missing or answer.failures)
        # What did not start or could not be imported may have had targets.
        self._lacks_targets = self._lacks_extensions or any(map(_is_import, answer.warnings))

    def problems(self) -> Iterator[Problem]:
        for warning in self._answer.warnings:
            if _NOT_OF_PAGES.search(warning.message) or self._is_about_an_attribute(warning):
                continue
            span, is_own = self.places.of(warning)
            message = message_of(warning, self._project.sources.root)
            if not is_own:
                message += " It comes from text that is not in the project's files."
            problem = new_problem(rule_of(warning), span, message).uncertain(not is_own)
            if not self._is_published(span):
                continue
            if problem.rule == RuleName.BROKEN_XREF:
                yield from self._dead_reference(warning, problem)
            elif self._is_news(warning, problem):
                if problem.check == "UnexpectedIndent":  # docutils tells of its end too.
                    self._reported[span.path].append((problem.check, span))
                is_harmless = _LEAVES_TEXT_WHOLE.search(warning.message) is not None
                yield problem.uncertain(self._lacks_extensions or is_harmless)

    def _is_about_an_attribute(self, warning: SphinxWarning) -> bool:
        """Tell whether it follows from a reference to an attribute, which Sphinx leaves alone."""
        text = unquote(warning.target or warning.message.partition("\n\n")[0])
        names = re.findall(r"(?:\||\{\{\s*)([\w-]+)(?=\||\s*\}\})", text)
        if rule_of(warning) == RuleName.UNDEFINED or text.startswith("Unknown target"):
            names += _NAME.findall(text)
        return any(self._options.attribute(name) is not None for name in names)

    def _is_published(self, span: Span) -> bool:
        survey = self._survey
        return span.path not in survey.markup_files or self._variant.name in survey.showing(span)

    def _dead_reference(self, warning: SphinxWarning, problem: Problem) -> Iterator[Problem]:
        span = problem.span
        seen = [r for r in self._references[span.path] if _overlap(r.span, span)]
        if seen:
            if seen[0].span not in self.open:  # Lint has found its target, or has reported it.
                return
            span = seen[0].span
        elif self._lint_has_target(warning) or self._is_reported(warning, problem):
            return
        self.dead.add(span)
        message, is_certain = problem.message, problem.is_certain and not self._lacks_targets
        if self._may_be_remote(warning):
            if not (problem.is_certain and self._looks_own(warning)):
                self.unchecked.add(span)
                return
            message += " It may be in a remote inventory, which lint does not fetch."
            is_certain = False
        yield Problem(problem.rule, span, message).uncertain(not is_certain)

    def _lint_has_target(self, warning: SphinxWarning) -> bool:
        """Tell whether the target is one that only docweir's build has, as in an AsciiDoc page."""
        targets, page = self._survey.targets[self._variant.name], self.places.own_path(warning.page)
        if warning.role == "std:doc" and page:
            return targets.page(self._project.layout.doc(warning.target, page)) in targets.by_page
        found = targets.ref(warning.target) if warning.role in ("std:ref", "any", "myst") else None
        return bool(found and (found[1].kind == "id" or found[1].title))

    def _may_be_remote(self, warning: SphinxWarning) -> bool:
        remote, role = self._answer.remote, warning.role
        if remote and _EXTERNAL.search(warning.message):
            named = re.search(r"external\+([^:]+):", warning.typed)
            return not named or named[1] in remote
        if not (remote and role) or role in _NEVER_REMOTE:
            return False
        if self._names_a_remote(warning):
            return True
        names = "*", f"{role.partition(':')[0]}:*", _MOSTLY_OWN.get(role, role)
        return self._answer.disabled.isdisjoint(names[: 1 if role in ("myst", "any") else 3])

    def _names_a_remote(self, warning: SphinxWarning) -> bool:
        names = tuple(f"{name.lower()}:" for name in self._answer.remote)
        return warning.target.lower().startswith(names)

    def _looks_own(self, warning: SphinxWarning) -> bool:
        """Tell a likely fault from the many references to other projects' objects."""
        if _EXTERNAL.search(warning.message):
            return False
        if warning.role in _MOSTLY_OWN:
            return not self._names_a_remote(warning)
        package, dot, _ = warning.target.partition(".")
        return bool(dot) and package in self._answer.packages

    def _is_news(self, warning: SphinxWarning, problem: Problem) -> bool:
        rule, span, message = problem.rule, problem.span, warning.message
        name = next(iter(_NAME.findall(message)), "")
        if self._lacks_extensions and problem.check in _OF_MISSING_EXTENSIONS:
            return False
        if rule == RuleName.DUPLICATE_ID:
            return self._anchors[name.lower()] < 2 and not self._is_reported(warning, problem)
        if rule == UnlistedPage.name:
            root = self._project.conf(self._variant).root_doc
            has_root = any(p.name == root and FORMATS[p.format].has_tags for p in self._pages)
            return has_root and not self._lacks_extensions and not self._is_listed(span.path)
        if "toctree" in message and self._lint_has_entry(name, span):
            return False
        return not self._is_reported(warning, problem)

    def _is_listed(self, path: str) -> bool:
        """Tell whether an entry names the page, perhaps by an attribute or with a reported slip."""
        names = [page.name for page in self._pages if page.path == path]
        entries = [
            r for own in self._references.values() for r in own if r.kind in ("toctree", "glob")
        ]
        listed = {name for entry in entries for name in expand_glob(entry, names)}
        return any(
            name in listed or nearest(name, listed - self._survey.paths.keys()) for name in names
        )

    def _lint_has_entry(self, name: str, span: Span) -> bool:
        """Tell whether lint has judged a toctree's entry, as it knows more pages."""
        paths = self._survey.paths
        for entry in self._references[span.path]:
            if entry.kind in ("toctree", "glob") and (
                entry.page == name or _overlap(entry.span, span)
            ):
                is_known = not paths.keys().isdisjoint(expand_glob(entry, paths))
                return is_known or not entry.may_be_elsewhere
        return name in paths

    def _is_reported(self, warning: SphinxWarning, problem: Problem) -> bool:
        """Tell whether lint has found the warning's cause. Only a reference's place is exact."""
        span, rules = problem.span, [problem.rule, problem.check, *_OF_MARKUP]
        if warning.role:
            rules += (RuleName.UNDEFINED, RuleName.MISSING_FILE)
        else:
            span = block_at(self._project.sources.read(span.path), span)
        return any(rule in rules and _overlap(at, span) for rule, at in self._reported[span.path])


def _overlap(one: Span, other: Span) -> bool:
    return one.start < max(other.end, other.start + 1) and other.start < max(one.end, one.start + 1)


def _is_import(warning: SphinxWarning) -> bool:
    return bool(re.search(r"failed to import|stub file not found", warning.message, re.IGNORECASE))
