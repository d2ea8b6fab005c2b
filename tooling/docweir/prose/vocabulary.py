"""Vocabularies, and the style `Vale`, which is made from them."""

from typing import NamedTuple

from docweir.model import Severity
from docweir.prose.rulefile import Existence, Keys, Notes, RuleFile, Substitution
from docweir.prose.scopes import Scope

VALE_STYLE = "Vale"
_SEVERITY: Severity = "error"


class Vocabulary(NamedTuple):
    """Patterns, each with the file that holds it."""

    accepted: tuple[tuple[str, str], ...] = ()
    rejected: tuple[tuple[str, str], ...] = ()


def entries(text: str) -> list[str]:
    lines = (line.strip() for line in text.split("\n"))
    return [line for line in lines if line and not (line + " ").startswith("# ")]


def vale_style(vocabulary: Vocabulary) -> list[RuleFile]:
    terms = Substitution(
        extends="substitution",
        message="Use '%s' instead of '%s'.",
        swap={term: term for term, _ in vocabulary.accepted},
        ignorecase=True,
        vocab=False,
    )
    avoid = Existence(
        extends="existence",
        message="Avoid using '%s'.",
        tokens=tuple(term for term, _ in vocabulary.rejected),
        vocab=False,
    )
    repetition = Keys(extends="repetition", message="")
    return [
        _rule("Avoid", avoid, "A term that a vocabulary rejects."),
        _rule("Repetition", repetition, "A word that is typed twice in a row."),
        _rule("Spelling", Keys(extends="spelling", message=""), "A word that no dictionary has."),
        _rule("Terms", terms, "A vocabulary's term in the wrong case."),
    ]


def _rule(name: str, keys: Keys, summary: str) -> RuleFile:
    name = f"{VALE_STYLE}.{name}"
    return RuleFile(name, name, keys, Scope.parse(name, ()), _SEVERITY, Notes(summary=summary))
