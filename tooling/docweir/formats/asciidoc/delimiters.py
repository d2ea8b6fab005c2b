"""What a delimiter opens, and when it is a title's underline instead.

The parser and the outline both go by these rules, so they agree on where the blocks are.
"""

ADMONITIONS = frozenset(("NOTE", "TIP", "IMPORTANT", "WARNING", "CAUTION"))
LABEL = "|".join(sorted(ADMONITIONS))  # As a part of a pattern.
VERBATIM_STYLES = frozenset(("listing", "literal", "source", "verse"))
DISCRETE = ("discrete", "float")
_UNDERLINES = "=-~^+"
_OPEN_STYLES = ADMONITIONS.union(
    ("abstract", "comment", "example", "listing", "literal", "partintro", "pass", "quote"),
    ("sidebar", "source", "verse"),
)
# By a delimiter's first three characters: the block, and the styles that make it another.
_BLOCKS: dict[str, tuple[str, frozenset[str]]] = {
    "--": ("open", _OPEN_STYLES),
    "---": ("listing", frozenset(("literal", "source"))),
    "...": ("literal", frozenset(("listing", "source"))),
    "===": ("example", ADMONITIONS),
    "***": ("sidebar", frozenset()),
    "___": ("quote", frozenset(("verse",))),
    "+++": ("pass", frozenset(("stem", "latexmath", "asciimath"))),
    "///": ("comment", frozenset()),
    "```": ("source", frozenset()),
}
CONTAINERS = ADMONITIONS.union(("abstract", "example", "open", "partintro", "quote", "sidebar"))


def kind_of(delimiter: str, style: str | None) -> str:
    """Return the context or style that decides how the block is read."""
    kind, styles = _BLOCKS.get(delimiter[:3], ("table", frozenset()))
    if kind == "open" and style in ("mermaid", "graphviz", "plantuml"):
        return "literal"
    return style if style and style in styles else kind


def closer_of(delimiter: str) -> str:
    """Return the line that ends the block which this delimiter opens."""
    return "```" if delimiter[0] == "`" else delimiter


def underlined_level(title: str, underline: str) -> int | None:
    """Return the level of the section that two lines start, where one may start."""
    if not underline or abs(len(underline) - len(title)) > 1:
        return None
    level = _UNDERLINES.find(underline[0])
    if level < 0 or underline.strip(underline[0]) or title[0] == ".":
        return None
    return level if any(map(str.isalnum, title)) else None
