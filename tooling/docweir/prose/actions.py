"""What the `action` of an `existence` rule makes of a match, for the second `%s` of its message."""

import re
from collections.abc import Sequence

from docweir.errors import DocweirError
from docweir.memo import Memo
from docweir.prose import wording
from docweir.prose.matching import Match, Pattern
from docweir.prose.rulefile import RuleFile, listed

_GROUP = re.compile(r"\$(?:(\$)|(\w+)|\{(\w+)\})")
_WORD_BREAK = re.compile(r"[\W_]+|(?<=[a-z\d])(?=[A-Z])")


class Action:
    def __init__(self, rule: RuleFile) -> None:
        self._name, params = rule.keys.action.name, rule.keys.action.params
        self._params = listed(params) if isinstance(params, str) else params
        self._patterns = Memo[str, Pattern](lambda typed: Pattern(typed, rule.path, typed))

    def outcome(self, matched: str) -> str:
        if self._name == "replace" and self._params:
            return wording.offer(self._params) if self._params[1:] else self._params[0]
        if self._name == "convert" and self._params == ("simple",):
            return _WORD_BREAK.sub(" ", matched).lower().strip()
        if self._name == "edit":
            return self._edited(matched, self._params).strip()
        return "" if self._name in ("", "remove") else matched

    def _edited(self, text: str, params: Sequence[str]) -> str:
        match params:
            case ["regex", source, template]:
                try:
                    return self._patterns[source].replace(
                        text, lambda match: _filled(template, match)
                    )
                except DocweirError:
                    return text  # Only the message suffers.
            case ["trim", characters]:
                return text.strip(characters)
            case ["trim_left", characters]:
                return text.lstrip(characters)
            case ["trim_right", characters]:
                return text.rstrip(characters)
            case ["truncate", separator] if separator:
                return text.split(separator)[0]
            case ["split", separator, index] if separator:
                return {str(n): part for n, part in enumerate(text.split(separator))}.get(index, "")
        return text


def _filled(template: str, match: Match) -> str:
    """Fill in the groups. As in Go, `$1x` is the group "1x", and a missing one is empty."""
    groups = {str(n): text for n, text in enumerate((match[0], *match.groups()))}
    groups |= match.groupdict()
    return _GROUP.sub(lambda name: name[1] or groups.get(name[2] or name[3]) or "", template)
