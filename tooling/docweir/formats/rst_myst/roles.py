"""The roles that docweir knows, and what readers get from each."""

from typing import Literal

from docweir.model import Detail

MarkKind = Literal["strong", "emphasis", "code", "link"]
# How the text of these roles is set. That of any other is taken for code, not prose.
PROSE_ROLES: dict[str, Literal["strong", "emphasis"] | None] = {
    **dict.fromkeys(("strong", "guilabel", "menuselection"), "strong"),
    **dict.fromkeys(("emphasis", "dfn", "title-reference", "title", "t"), "emphasis"),
    **dict.fromkeys(("abbr", "abbreviation", "ab", "acronym", "ac", "index"), None),
    **dict.fromkeys(("sub", "subscript", "sup", "superscript"), None),
}
# Their text is a target, or a title and a target: "title <target>".
LINK_ROLES = frozenset({"any", "doc", "download", "eq", "numref", "ref", "term", "pep", "rfc"})
_CODE_ROLES = """
    code command confval cve cwe envvar external file kbd keyword literal mailheader makevar manpage
    math mimetype newsgroup option pep-reference program raw regexp rfc-reference samp
    substitution-code token
"""
_PYTHON_ROLES = "attr class const data deco exc func meth mod obj type".split()  # noqa: SIM905
KNOWN_ROLES = frozenset(
    {*PROSE_ROLES, *LINK_ROLES, *_CODE_ROLES.split(), *_PYTHON_ROLES}
    | {f"py:{role}" for role in _PYTHON_ROLES}
)
# Attributes stay as typed in these, as they do in ``literals``.
VERBATIM_ROLES = frozenset({"code", "literal", "math"})
# Marks tell all of these.
_PLAIN_ROLES = frozenset({"strong", "emphasis", "code", "literal", "substitution-code"})


def role_details(role: str, target: str, at: tuple[int, int]) -> list[Detail]:
    """Return the details of a role. `target` is the part of it that is not shown as text."""
    return [] if role in _PLAIN_ROLES else [Detail(f":{role}:", " ".join(target.split()), at)]
