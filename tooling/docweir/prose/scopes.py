"""Vale's scopes: which parts of which blocks a rule reads."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from docweir.errors import FileError
from docweir.model import Prose, did_you_mean

Unit = Literal["block", "sentence", "strong", "emphasis", "link"]
Tags = frozenset[str]

_FORMATS = frozenset({"adoc", "asciidoc", "rst", "md", "mdx", "html", "txt", "xml", "dita", "org"})
_NAMES = frozenset(
    {"text", "raw", "summary", "paragraph", "sentence", "heading", "list", "blockquote", "alt"}
    | {"table", "figure", "caption", "strong", "emphasis", "link"}
)
_INLINE: tuple[Unit, ...] = ("strong", "emphasis", "link")
_KIND_TAGS = {"item": "list", "cell": "table.cell", "header": "table.header", "alt": "attr.alt"}
_SENTENCE_END = re.compile(
    r"""(?: [?!] | (?<!\b[A-Z]) (?<!\b\w\.\w) (?<!\bvs) (?<!\b[DM]r) (?<!\.\.) \. )
    ["'”’)\]]* (\s+) (?=\S)""",
    re.VERBOSE,
)


class Scope(Struct, frozen=True):
    """Alternatives, each of terms that must all hold: whether it is negated, and its tags."""

    alternatives: tuple[tuple[tuple[bool, Tags], ...], ...]

    @classmethod
    def parse(cls, path: str, selectors: Sequence[str]) -> "Scope":
        return cls(
            tuple(
                tuple(_term(path, term.strip()) for term in selector.split("&"))
                for selector in selectors or ["text"]
            )
        )

    def names(self, tag: str) -> bool:
        """Return whether some alternative asks for this tag."""
        return any(
            tag in tags and not negated for terms in self.alternatives for negated, tags in terms
        )

    @property
    def is_raw(self) -> bool:
        """Return whether it reads whole files and nothing else."""
        return all(
            any("raw" in tags and not negated for negated, tags in terms)
            for terms in self.alternatives
        )

    @property
    def by_format(self) -> bool:
        return any(tags & _FORMATS for terms in self.alternatives for _, tags in terms)

    def takes_file(self, path: str) -> bool:
        return self.names("raw") and self._selects(frozenset({"raw", format_of(path)}))

    def units(self, tags: Tags) -> tuple[Unit, ...]:
        """Return the parts that the rule reads of a block with these tags."""
        if self._selects(tags):
            return ("block",)
        # As in Vale, only a plain paragraph counts as a paragraph, and only it has sentences.
        if tags - _FORMATS == {"text"}:
            if any(self.names(t) and self._selects(tags | {t}) for t in ("paragraph", "summary")):
                return ("block",)
            if self.names("sentence") and self._selects(tags | {"sentence"}):
                return ("sentence",)
        return tuple(unit for unit in _INLINE if self.names(unit) and self._selects(tags | {unit}))

    def _selects(self, tags: Tags) -> bool:
        return any(
            all((wanted <= tags) != negated for negated, wanted in terms)
            for terms in self.alternatives
        )


def _term(path: str, term: str) -> tuple[bool, Tags]:
    tags = term.removeprefix("~").split(".")
    if tags[0] == "code":
        raise FileError(path, "there is no scope 'code'. Use 'raw' to match code.")
    # Vale has more scopes, for source code and front matter. They select nothing here.
    if tags[0] not in _NAMES and (hint := did_you_mean(tags[0], _NAMES, 0.85)):
        raise FileError(path, f"there is no scope '{tags[0]}'.{hint}")
    return term.startswith("~"), frozenset(tags)


def format_of(path: str) -> str:
    return path.rpartition(".")[2].replace("asciidoc", "adoc")


def tags_of(prose: Prose, with_format: bool = False) -> Tags:
    tags = {"text", *_place(prose).split(".")} - {""}
    if with_format and (span := prose.text.span()):
        tags |= {format_of(span.path)} & _FORMATS
    return frozenset(tags)


def _place(prose: Prose) -> str:
    if prose.kind == "heading":
        return f"heading.h{min(max(prose.level, 1), 6)}"
    if prose.kind == "caption":
        return "table.caption" if "table" in prose.within else "figure.caption"
    if prose.kind in _KIND_TAGS:
        return _KIND_TAGS[prose.kind]
    if "quote" in prose.within:
        return "blockquote"
    return "table.cell" if "table" in prose.within else ""


def masked(prose: Prose, mask: str = "*") -> str:
    """Return the text as Vale's rules see it, with an asterisk for each character of code."""
    text = prose.text.string
    code = [(start, end) for kind, start, end in prose.marks if kind == "code"]
    if not code:
        return text
    parts: list[str] = []
    done = 0
    for start, end in sorted(code):
        start = max(start, done)
        parts += text[done:start], mask * len(text[start:end])
        done = max(done, end)
    return "".join(parts) + text[done:]


def in_code(prose: Prose, start: int, end: int) -> bool:
    return prose.code_in(start, end) == end - start


def stretches(prose: Prose, text: str, unit: Unit) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each such unit in the masked `text` of a block."""
    if unit == "block":
        yield 0, len(text)
    elif unit == "sentence":
        yield from sentences(text)
    else:
        yield from ((mark.start, mark.end) for mark in prose.marks if mark.kind == unit)


def sentences(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for end in _SENTENCE_END.finditer(text):
        yield start, end.start(1)
        start = end.end()
    yield start, len(text)


def bold_lead(prose: Prose) -> Iterator[tuple[int, int]]:
    """Yield the bold text that opens a block, unless a sentence goes on from it."""
    for kind, start, end in prose.marks:
        if kind == "strong" and start == 0:
            rest = prose.text.string[end:]
            if not rest.lstrip()[:1].islower():
                yield 0, end + len(rest) - len(rest.lstrip(".?!:"))
            return
