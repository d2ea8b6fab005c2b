"""A file's outline, and the repairs with which lint reads a broken file as it was meant."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from docweir import limits
from docweir.errors import Place
from docweir.formats.asciidoc import ifeval
from docweir.formats.asciidoc.inline.references import ASSIGNMENT, NAME, USE
from docweir.formats.asciidoc.lexer import Repairs, lex, split_condition
from docweir.formats.asciidoc.lines import WHITESPACE
from docweir.formats.asciidoc.outline.context import entries, find_context
from docweir.formats.asciidoc.outline.near_misses import TypedDirective
from docweir.formats.asciidoc.outline.pairing import Pair, closes, pair_up
from docweir.model import (
    All,
    AnyOf,
    Branch,
    Change,
    Compare,
    Condition,
    Defined,
    Not,
    Outline,
    Problem,
    RuleName,
)
from docweir.source import PerFile, SourceFile, Span

# An entry that starts a cell, or the text of a one-line conditional.
_INNER_ENTRY = re.compile(rf":(?:(?<=[\[|].)|(?<=\| .))!?({NAME})!?:(?![^ \t\n\]])")
_SENTENCE_GOES_ON = re.compile(r",? [a-z]+ ")
_MODULE = re.compile(
    r":_(?<![^\n]..)(?i:(?:mod-docs-content|module|content)-type:[ \t]*+(?!assembly|map))\w"
)


def outline(file: SourceFile) -> Outline:
    return _summaries(file)[0]


def repairs_of(file: SourceFile) -> Repairs:
    """Return broken conditionals as they were meant. Those open at the end close by themselves."""
    return _summaries(file)[1]


def _summarize(file: SourceFile) -> tuple[Outline, Repairs]:
    summary = _Summary(file)
    return summary.outline(), summary.repairs()


_summaries = PerFile(_summarize, 16384)


class _Summary:
    def __init__(self, file: SourceFile) -> None:
        self._file = file
        self._context = find_context(file)
        self._problems: list[Problem] = []
        self._doubtful: list[Span] = []
        self._unpaired: set[int] = set()
        self._instead: dict[int, list[str]] = {}  # What to read in the place of a line.
        self._lacking: list[int] = []  # The line after each missing endif.

    def repairs(self) -> Repairs:
        lines, found = lex(self._file).lines, dict(self._instead)
        for index in self._lacking:
            if index < len(lines):
                found[index] = ["endif::[]", *found.get(index, [lines[index].string])]
        return found

    def outline(self) -> Outline:
        pairing = pair_up(self._conditionals(), self._context.open_blocks)
        lines = [-1, *(d.line for d in self._context.directives if d.depth_change)]
        for endif in pairing.surplus:
            self._surplus(endif, lines[bisect_left(lines, endif.line) - 1] + 1)
        branches = self._branches(pairing.pairs)
        for directive in self._context.directives:
            if directive.fault:
                self._malformed(directive)
            elif directive.keyword == "ifeval":
                self._check_comparison(directive)
        self._check_comments(branches)
        return Outline(
            branches=branches,
            problems=tuple(self._problems),
            includes=tuple(filter(None, (d.included for d in self._context.directives))),
            defines=tuple(sorted(set(self._definitions()))),
            is_module=bool(_MODULE.search(self._file.text)),
            doubtful=tuple(self._doubtful),
        )

    def _conditionals(self) -> list[TypedDirective]:
        """Return the conditionals to pair. Those pasted into text count only if they are needed."""
        on_lines = (d for first in self._context.directives for d in (first, first.joined) if d)
        found = [d for d in on_lines if d.keyword not in ("include", "")]
        depth = sum(d.depth_change for d in found if not d.pasted)
        chosen = []
        for directive in found:
            if directive.pasted and abs(depth + directive.depth_change) >= abs(depth):
                continue
            depth += directive.depth_change if directive.pasted else 0
            chosen.append(directive)
        return chosen

    def _branches(self, pairs: list[Pair]) -> tuple[Branch, ...]:
        branches: list[Branch] = []
        places: dict[int, tuple[int | None, int]] = {}  # A pair's branch and depth, by its line.
        for pair in pairs:
            opener = pair.opener
            parent, depth = places[pair.parent.opener.line] if pair.parent else (None, 0)
            if depth >= limits.NESTING:
                where = Place(self._file.path, opener.line + 1)
                raise limits.exceeded(where, "levels of nested conditionals", limits.NESTING)
            if opener.pasted or not (opener.plain or opener.target):
                self._read_without(pair)
                places[opener.line] = parent, depth + 1
                continue
            places[opener.line] = len(branches), depth + 1
            body, end = self._extent(pair)
            branches.append(Branch(self._line(opener.line), body, end, _condition(opener), parent))
        return tuple(branches)

    def _read_without(self, pair: Pair) -> None:
        """Leave out a conditional whose meaning is unknown, and its endif."""
        for directive in (pair.opener, pair.endif):
            if directive:
                self._unpaired.add(directive.line)
                if not directive.pasted:
                    self._instead[directive.line] = []
        self._doubt(pair.opener.line, pair.endif.line if pair.endif else pair.gap[1])

    def _extent(self, pair: Pair) -> tuple[Span, int]:
        """Return the body of a conditional, and where the whole of it ends."""
        opener, endif, path = pair.opener, pair.endif, self._file.path
        line = self._line(opener.line)
        if not opener.depth_change:
            start = self._file.text.index("[", line.start) + 1
            return Span(path, start, start + len(opener.content)), line.end
        if endif is None or endif.pasted:
            last = endif.line + 1 if endif else self._missing_endif(pair)
            self._lacking.append(last)
            return Span(path, self._start(opener.line + 1), self._start(last)), self._start(last)
        if not closes(endif, opener):
            self._mismatch(endif, opener)
        body = Span(path, self._start(opener.line + 1), self._start(endif.line))
        return body, self._line(endif.line).end

    def _missing_endif(self, pair: Pair) -> int:
        """Report it, and give the line before which it best fits: not in the middle of a block."""
        opener, (first, last) = pair.opener, pair.gap
        self._doubt(opener.line, last)
        if opener.fault:
            self._unpaired.add(opener.line)
        blocks = self._context.open_blocks
        fits = (line for line in range(last, first - 1, -1) if blocks[line] == blocks[opener.line])
        place = next(fits, last)
        at_end = place == len(self._file.lines)
        where = "where the branch should end" if at_end else f"probably before line {place + 1}"
        advice = f"Add 'endif::[]' {where}."
        if self._file.lines[opener.line + 1 : opener.line + 2] == [self._file.lines[opener.line]]:
            advice = "It is typed twice: remove one."
        self._unbalanced(
            opener,
            f"'{opener.text}' is never closed, so where it is false, readers lose the rest of the "
            f"book. {advice}",
        )
        return place

    def _surplus(self, endif: TypedDirective, first: int) -> None:
        """Report an endif that closes nothing. `first` is the line after the directive before."""
        self._unpaired.add(endif.line)
        if "".join(self._file.lines[first : endif.line]).strip():
            self._doubt(first, endif.line)  # This text may have lost its conditional.
        if not endif.pasted:
            self._instead[endif.line] = []
        self._unbalanced(
            endif,
            f"'{endif.text}' closes nothing in this file, so text meant for one variant may reach "
            "all. Remove it, or add the conditional that it should close.",
        )

    def _mismatch(self, endif: TypedDirective, opener: TypedDirective) -> None:
        self._instead[endif.line] = ["endif::[]"]
        self._unpaired.add(endif.line)
        self._unbalanced(
            endif,
            f"'{endif.text}' does not match '{opener.text}' on line {opener.line + 1}, which "
            f"therefore stays open and can hide the rest of the book. "
            f"Did you mean 'endif::{opener.target}[]'?",
        )

    def _unbalanced(self, directive: TypedDirective, message: str) -> None:
        if not directive.fault:  # Its other fault is reported, and one line gets one finding.
            self._problems.append(Problem(RuleName.UNBALANCED, self._line(directive.line), message))

    def _malformed(self, directive: TypedDirective) -> None:
        line = self._line(directive.line)
        start, end = (line.start + column for column in directive.columns)
        typed = self._file.text[start:end][:80]
        if not directive.pasted:
            self._instead.setdefault(directive.line, [directive.text] if directive.keyword else [])
        if not directive.keyword and not directive.pasted:
            self._doubt(directive.line, len(self._file.lines))
        effect = {
            "include": "Readers see it as text, and not the file",
            "endif": "The branch stays open, and readers may see this as text",
        }.get(directive.keyword, "Readers may see it as text, and it hides nothing")
        fixes = directive.plain and directive.line not in self._unpaired
        # A sentence that goes on after it may be about the directive.
        is_named = directive.pasted and bool(_SENTENCE_GOES_ON.match(self._file.text, end))
        advice = f" Write '{directive.text}'." if directive.plain else ""
        self._problems.append(
            Problem(
                RuleName.MALFORMED,
                Span(line.path, start, end),
                f"'{typed}' is not read as a directive: {directive.fault}. {effect}.{advice}",
                (Change(line, directive.text),) if fixes else (),
            ).uncertain(is_named)
        )

    def _check_comparison(self, directive: TypedDirective) -> None:
        if why := ifeval.misreading(directive.content.strip()):
            message = f"This ifeval does not test what it says: {why}."
            self._problems.append(Problem(RuleName.MALFORMED, self._line(directive.line), message))

    def _check_comments(self, branches: tuple[Branch, ...]) -> None:
        for directives in self._context.commented:
            depth = sum(directive.depth_change for directive in directives)
            odd = next((d for d in directives if d.depth_change * depth > 0), None)
            if odd and any(branch.body.contains(self._line(odd.line)) for branch in branches):
                self._unbalanced(
                    odd,
                    f"'{odd.text}' has no partner in its comment block. Asciidoctor still counts "
                    "it in variants that skip the surrounding branch, which then ends in the wrong "
                    "place. Start its line with '//'.",
                )

    def _definitions(self) -> Iterator[str]:
        file, comments = self._file, self._context.comment_lines
        yield from (entry.name for entry in entries(file, self._context))
        for found in (*_INNER_ENTRY.finditer(file.text), *ASSIGNMENT.finditer(file.text)):
            if file.position(found.start())[0] - 1 not in comments:
                yield found[1].lower()

    def _doubt(self, first_line: int, last_line: int) -> None:
        self._doubtful.append(
            Span(self._file.path, self._start(first_line), self._start(last_line))
        )

    def _start(self, index: int) -> int:
        starts = self._file.line_starts
        return starts[index] if index < len(starts) else len(self._file.text)

    def _line(self, index: int) -> Span:
        start = self._start(index)
        return Span(self._file.path, start, start + len(self._file.lines[index].rstrip(WHITESPACE)))


def _condition(opener: TypedDirective) -> Condition:
    if opener.keyword == "ifeval":
        uses = USE.findall(opener.content)
        return Compare(opener.content, tuple(Defined(name.lower()) for name in uses))
    names, one_is_enough = split_condition(opener.target.lower())
    operands = tuple(Defined(name) for name in names if name)
    condition: Condition = AnyOf(operands) if one_is_enough else All(operands)
    return Not(condition) if opener.keyword == "ifndef" else condition
