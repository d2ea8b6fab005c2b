"""Comments that switch rules off: docweir's own, and Vale's markers."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from docweir.checks import Occurrence, Summary
from docweir.checks.markup import check_files
from docweir.checks.unknown_rule import UnknownRule
from docweir.lint.rules import RuleSet, suggest_rule
from docweir.model import Comment, Problem, Reading, full_name, nearest, slip_of
from docweir.source import Sources, Span

_OWN = re.compile(r"docweir:\s*(off|on|next)\b(.*)")
_VALE = re.compile(r"""vale\s+(?:(off|on)|([\w.-]+)(?:\[(.*)\])?\s*=\s*(NO|YES|off|on))\s*$""")
_VALE_STYLES = re.compile(r"vale\s+styles?\s*=(.*)")
_NEXT_LINES = re.compile(r"\s*(?:.*\S.*\n?)+")
_DOTTED = re.compile(r"[A-Za-z][\w-]+\.[\w.-]*\w")
_ALL = "*"
_WORDING = "vale"
_STYLES = "vale styles"


class _Switch(NamedTuple):
    """A rule, check or style, `_ALL`, `_WORDING` or `_STYLES`; for Vale, perhaps some matches."""

    rules: str
    matches: tuple[str, ...] = ()

    def covers(self, problem: Problem, rules: RuleSet) -> bool:
        rule, name = problem.rule, full_name(problem)
        if self.rules == _WORDING:
            return rules.is_about_wording(rule)
        if self.rules == _STYLES:
            return rule in rules.styles.rules
        return self.rules in (_ALL, rule, *rule.split(".", 1), name, name.partition(".")[2])


class _Region(NamedTuple):
    span: Span
    switch: _Switch
    exceptions: tuple[_Switch, ...] = ()  # Switched on again by name, inside a wider "off".


class Suppressions:
    def __init__(
        self, sources: Sources, rules: RuleSet, summaries: Sequence[tuple[str, Summary | Reading]]
    ) -> None:
        self._sources = sources
        self._rules = rules
        # A style, or a rule without its style.
        self._short_names = {part for rule in rules.described for part in rule.split(".", 1)}
        self._named: dict[Span, list[str]] = {}  # What each comment names.
        comments: dict[str, set[Comment]] = defaultdict(set)
        for _, summary in summaries:
            for comment in summary.comments:
                comments[comment.span.path].add(comment)
        self._regions: dict[str, list[_Region]] = defaultdict(list)
        for own in comments.values():
            for region in self._read(sorted(own, key=lambda comment: comment.span)):
                self._regions[region.span.path].append(region)
        self._included_at: dict[tuple[str, str], set[Span]] = defaultdict(set)
        for variant, summary in summaries if comments else ():
            for inclusion in (*summary.inclusions, *summary.media):
                self._included_at[variant, inclusion.path].add(inclusion.directive)

    def mutes(self, problem: Problem, variant: str | None) -> bool:
        """Tell whether a comment covers the problem, or every directive that includes its file."""
        return bool(self._regions) and self._muted(problem, problem.span, variant or "", {})

    def unknown_names(self) -> Iterator[Occurrence]:
        """Yield a problem for each comment that misspells a rule, a check or a style."""
        if not self._named:
            return
        full = {*self._rules.described, *check_files()}
        known = {*full, *self._short_names, *(name.partition(".")[2] for name in full)}
        for span, names in self._named.items():
            for name in (name for name in names if name not in known):
                is_of_a_style = name.rpartition(".")[0] in known
                if is_of_a_style or _is_near(name, known):
                    message = f"There is no rule '{name}', so this comment does not switch it."
                    advice = suggest_rule(name, full if "." in name else known)
                    yield Occurrence(Problem(UnknownRule.name, span, message + advice), ())

    def _muted(self, problem: Problem, place: Span, variant: str, files: dict[str, bool]) -> bool:
        if any(
            self._covers(r, problem) for r in self._regions[place.path] if r.span.contains(place)
        ):
            return True
        if place.path not in files:
            files[place.path] = False  # Also the answer if includes loop back to here.
            includes = self._included_at.get((variant, place.path), ())
            files[place.path] = bool(includes) and all(
                self._muted(problem, include, variant, files) for include in includes
            )
        return files[place.path]

    def _covers(self, region: _Region, problem: Problem) -> bool:
        is_on_again = any(on.covers(problem, self._rules) for on in region.exceptions)
        if is_on_again or not region.switch.covers(problem, self._rules):
            return False
        matches, span = region.switch.matches, problem.span
        return not matches or self._sources.read(span.path).text[span.start : span.end] in matches

    def _read(self, comments: Sequence[Comment]) -> Iterator[_Region]:
        """Yield the regions that one file's comments mark. None outlasts the file."""
        off: dict[_Switch, tuple[_Switch, ...]] = {}
        path = comments[0].span.path
        start = 0
        for comment in comments:
            action, switches = self._parse(comment.text.strip())
            if names := [s.rules for s in switches if s.rules not in (_ALL, _WORDING)]:
                self._named[comment.span] = names
            if action == "next":
                yield from (_Region(s, switch) for s in self._next(comment) for switch in switches)
                continue
            if not action:
                continue
            span = Span(path, start, comment.span.start)
            yield from (_Region(span, switch, exceptions) for switch, exceptions in off.items())
            # From the start of the file if it is the first line, for findings about the whole file.
            start = comment.span.start if self._sources.where(comment.span).line > 1 else 0
            off = _switched(off, action, switches)
        rest = Span(path, start, Span.whole_file(path).end)
        yield from (_Region(rest, switch, exceptions) for switch, exceptions in off.items())

    def _next(self, comment: Comment) -> Iterator[Span]:
        """Yield the span from the comment to the end of the next block, directives included."""
        span, block = comment.span, comment.next_block
        if block and block.path == span.path:
            yield Span(span.path, span.start, block.end)
            return
        lines = _NEXT_LINES.match(self._sources.read(span.path).text, span.end)
        yield Span(span.path, span.start, lines.end() if lines else span.end)

    def _is_a_name(self, word: str) -> bool:
        """Tell whether the word is meant as a name. Taken for a reason, it would mute all rules."""
        if word in self._short_names or _DOTTED.fullmatch(word):
            return True
        is_capitalized = word[:1].isupper()
        return is_capitalized and _is_near(word, self._short_names)

    def _parse(self, text: str) -> tuple[str, list[_Switch]]:
        if own := _OWN.match(text):
            switches = []
            # Names come first; whatever follows them is the writer's reason.
            for word in own[2].replace(",", " ").split():
                name = word.rstrip(":;").removesuffix(".*")
                if not self._is_a_name(name):
                    break
                switches.append(_Switch(name))
            return own[1], switches or [_Switch(_ALL)]
        if styles := _VALE_STYLES.match(text):
            return "only", list(map(_Switch, styles[1].replace(",", " ").split()))
        if vale := _VALE.match(text):
            if vale[1]:
                return vale[1], [_Switch(_WORDING)]
            matches = tuple(re.findall(r'"([^"]*)"', vale[3] or ""))
            return "off" if vale[4] in ("NO", "off") else "on", [_Switch(vale[2], matches)]
        return "", []


def _is_near(name: str, known: Collection[str]) -> bool:
    return bool(slip_of(name, known) or nearest(name, known, 0.93))


def _switched(
    off: dict[_Switch, tuple[_Switch, ...]], action: str, switches: Iterable[_Switch]
) -> dict[_Switch, tuple[_Switch, ...]]:
    if action == "only":
        off = {**off, _Switch(_STYLES): ()}
    for switch in switches:
        if action == "off":
            off = {**off, switch: ()}
        elif switch.rules == _ALL:
            off = {}
        elif switch.rules == _WORDING or switch.matches:
            off = {other: on for other, on in off.items() if other != switch}
        else:
            off = {other: (*on, switch) for other, on in off.items() if other.rules != switch.rules}
    return off
