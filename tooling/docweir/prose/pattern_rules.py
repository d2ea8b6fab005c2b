"""The two kinds of rule that run without Vale: `existence` and `substitution`."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docweir.errors import DocweirError, LimitError
from docweir.memo import Memo
from docweir.prose import wording
from docweir.prose.actions import Action
from docweir.prose.matching import Match, Pattern, Prefilter, scan
from docweir.prose.punctuation import is_respelling
from docweir.prose.rulefile import Existence, PatternKeys, RuleFile, Substitution, listed
from docweir.prose.vocabulary import Vocabulary

_GROUP = re.compile(r"\$(?:(\d{1,2})|\{(\d{1,2})\})")
# A replacement such as "[Oo]bserve" describes the right text, and is not that text.
_IS_A_PATTERN = re.compile(r"\[\w+\]|\(\?|\\[\w.]|\w\?\w|\)\?|\ws\?")
_CONTEXT = 500  # Characters: more than a lookaround needs.
_HEDGE = re.compile(r"(?i)\b(?:consider|depending|did you mean|maybe|perhaps|unless)\b")
_IS_LITERAL = re.compile(r"[\w ,'-]*")


class Hit(NamedTuple):
    """A match in a string, with what is to replace it if that is certain."""

    rule: RuleFile
    start: int
    end: int
    message: str
    replacement: str | None = None
    is_unsafe: bool = False  # The replacement needs a writer's judgement, wherever it stands.
    has_own_capitals: bool = False  # They are the writer's, and not what the rule looks for.


class Exceptions:
    """Patterns, any of which excuses a match that holds it as whole words."""

    def __init__(self, entries: Sequence[tuple[str, str]]) -> None:
        self._patterns = [Pattern(rf"\b(?:{entry})\b", path, entry) for entry, path in entries]
        self._prefilter = Prefilter(self._patterns)
        self._entries = {entry for entry, _ in entries}
        self.covered = Memo(self._cover)

    def _cover(self, text: str) -> bool:
        candidates = (self._patterns[index] for index in self._prefilter.candidates(text))
        return text in self._entries or any(pattern.search(text) for pattern in candidates)


class PatternRule:
    def __init__(
        self, file: RuleFile, keys: PatternKeys, vocabulary: Vocabulary, accepted: Exceptions
    ) -> None:
        self.file = file
        self._keys = keys
        self._action = Action(file)
        self._exceptions = [Exceptions([(entry, file.path) for entry in listed(keys.exceptions)])]
        if keys.vocab:
            self._exceptions.append(accepted)
        doubt = file.notes.unsafe_if
        self._unsafe_if = Pattern(doubt, file.path, doubt) if doubt else None
        self._advises = keys.level == "suggestion" or bool(_HEDGE.search(keys.message))
        self._as_pattern = Memo[str, Pattern](lambda s: Pattern(rf"\A(?:{s})\z", file.path, s))
        flags = "(?i)" if keys.ignorecase else ""
        wraps = not file.scope.names("raw")
        # The patterns of the style `Vale` are typed in the vocabularies.
        homes = {} if file.text else dict(vocabulary.accepted + vocabulary.rejected)
        self.patterns = [
            Pattern(flags + source, homes.get(typed, file.path), typed, wraps)
            for source, typed in _sources(keys)
        ]

    def hits(self, text: str, unmasked: str, candidates: Sequence[Pattern]) -> Iterator[Hit]:
        """Yield what the rule finds in `text`, where only the `candidates` can match."""
        for pattern, match in scan(candidates, text):
            seen = match[0].replace("\n", " ")
            quoted = unmasked[match.start() : match.end()]
            if any(exceptions.covered[seen.strip()] for exceptions in self._exceptions):
                continue
            if isinstance(self._keys, Substitution):
                expected = self._expected(self._keys, pattern, match)
                if not self._accepts(expected, seen.strip()):
                    yield self._swap(expected, quoted, pattern, match)
            else:
                action = self._keys.action
                options = listed(action.params) if action.name == "replace" else ()
                outcome = self._action.outcome(quoted)
                message = wording.format_message(self._keys.message, quoted, outcome)
                yield self._hit(message, options, pattern, match)

    @staticmethod
    def _expected(keys: Substitution, pattern: Pattern, match: Match) -> str:
        def group(reference: re.Match[str]) -> str:
            number = int(reference[1] or reference[2])
            return (match[number] or "") if number <= len(match.groups()) else reference[0]

        return _GROUP.sub(group, keys.swap[pattern.typed]).replace("\n", " ")

    def _accepts(self, expected: str, seen: str) -> bool:
        """Return whether the text is right as it is. As in Vale, `expected` is a pattern."""
        if seen == expected or _IS_LITERAL.fullmatch(expected):
            return seen == expected
        try:
            return bool(self._as_pattern[expected].search(seen))
        except LimitError:
            raise
        except DocweirError:
            return False

    def _swap(self, expected: str, seen: str, pattern: Pattern, match: Match) -> Hit:
        keys = self._keys
        template, options = keys.message, wording.options_of(expected)
        if keys.action.name == "replace":
            if getattr(keys, "capitalize", False) and seen[:1].isupper():
                options = [wording.capitalized(option) for option in options]
            expected = wording.offer(options)
            template = _without_first_quotes(template)
        elif template.strip() == "%s":
            options = []  # The rule keeps a whole message where the replacement would be.
        message = wording.format_message(template, expected, seen)
        return self._hit(message, options, pattern, match)

    def _hit(self, message: str, options: Sequence[str], pattern: Pattern, match: Match) -> Hit:
        new = self._fix(options, pattern, match)
        hit = Hit(self.file, *match.span(), message)
        if new is None:
            return hit
        return hit._replace(
            replacement=new,
            is_unsafe=self._is_unsafe(match, new),
            has_own_capitals=options[0].islower() and _ignores_capitals(pattern, match),
        )

    def _is_unsafe(self, match: Match, new: str) -> bool:
        if self.file.is_from_a_package or (self._advises and not is_respelling(match[0], new)):
            return True
        doubt = self._unsafe_if and self._unsafe_if.search(match.string, match.start())
        return bool(doubt and doubt.start() == match.start())

    def _fix(self, options: Sequence[str], pattern: Pattern, match: Match) -> str | None:
        if len(options) != 1 or _IS_A_PATTERN.search(options[0]):
            return None
        text, (start, end) = match.string, match.span()
        new = wording.in_case_of(text, start, end, options[0], pattern.typed)
        # A replacement that the rule would report in its turn would never settle.
        before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
        again = pattern.search(before + new + after, len(before))
        if again and again.start() < len(before + new) and again[0] != options[0]:
            return None
        return new


def _ignores_capitals(pattern: Pattern, match: Match) -> bool:
    """Return whether the match has capitals, and would be one without them too."""
    text, (start, end), small = match.string, match.span(), match[0].lower()
    if small == match[0] or (match[0] in pattern.typed and small not in pattern.typed):
        return False
    before = text[max(start - _CONTEXT, 0) : start]
    again = pattern.search(before + small + text[end : end + _CONTEXT], len(before))
    return again is not None and again.start() == len(before)


def _without_first_quotes(template: str) -> str:
    """Remove the quotes around the template's first value, since `offer` brings its own."""
    first = re.search(r"""(['"])%(?:\[1\])?s\1|%s""", template)
    if first is None or not first[1]:
        return template
    return template[: first.start()] + first[0][1:-1] + template[first.end() :]


def _sources(keys: PatternKeys) -> list[tuple[str, str]]:
    """Return each of the rule's patterns in full, and as it is typed."""
    edge = "" if keys.nonword else r"\b"

    def words(pattern: str) -> str:
        # As in Vale, `^` and `$` match at every line from here on, and so not in a leading `raw`.
        return f"(?m){edge}(?:{pattern}){edge}"

    if isinstance(keys, Substitution):
        longest_first = sorted(filter(None, keys.swap), key=len, reverse=True)
        return [(words(key), key) for key in longest_first]
    assert isinstance(keys, Existence)
    tokens, raw = listed(keys.tokens), "".join(listed(keys.raw))
    if not raw:
        return [(words(token), token) for token in tokens]
    if not tokens:
        return [(f"(?m){raw}" if keys.append else raw, raw)]
    either = words("|".join(tokens))
    whole = either + raw if keys.append else raw + either
    return [(whole, whole)]
