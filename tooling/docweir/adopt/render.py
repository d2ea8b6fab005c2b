"""A proposal as a short `docweir.toml`, with comments for whoever opens it next."""

import json
import re
from collections.abc import Iterator, Sequence

from docweir.adopt.documents import Documents
from docweir.adopt.proposal import Proposal
from docweir.adopt.splitting import Splitting
from docweir.adopt.vale import ValeSettings
from docweir.adopt.variants import Attributes, Variants

_LINE_LENGTH = 100


def as_toml(proposal: Proposal) -> str:
    paragraphs = [
        ["# Settings for docweir, proposed by `docweir init`."],
        *_layout(proposal.layout),
        *_splitting(proposal.splitting),
        *_styles(proposal.vale),
        *_conditions(proposal.variants),
        *_attributes(proposal),
        *_variants(proposal.variants),
        *_rules(proposal),
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs) + "\n"


def _layout(layout: Documents) -> Iterator[list[str]]:
    if layout.source != ".":
        yield ["# The folder of the documents.", f"source = {_string(layout.source)}"]
    if layout.antora:
        yield ["# The folders of the Antora components.", _array("antora", layout.antora)]
    if layout.markdown:
        yield ["# Every .md file is a page, in MyST Markdown.", "markdown = true"]
    if layout.book_patterns:
        comment = "# The AsciiDoc files that become pages. The others are parts that these include."
        yield [comment, _array("books", layout.book_patterns)]
    if layout.exclude:
        yield ["# Neither linted nor published.", _array("exclude", layout.exclude)]


def _splitting(splitting: Splitting | None) -> Iterator[list[str]]:
    if splitting:
        yield [
            f"# The longest book has about {round(splitting.words, -3):,} words, so sections down "
            "to this level become pages.",
            "# Remove the line to publish each book as one page.",
            f"split-level = {splitting.level}",
        ]


def _styles(vale: ValeSettings | None) -> Iterator[list[str]]:
    lines = []
    if vale and vale.styles_path and (vale.styles or vale.vocabularies or vale.rules):
        lines.append(f"styles-path = {_string(vale.styles_path)}")
    if vale and vale.vocabularies:
        lines.append(_array("vocabularies", vale.vocabularies))
    if vale and vale.styles:
        more = "" if "House" in vale.styles else ' Add "House" for docweir\'s own.'
        yield [
            f"# Prose rules, from {_string(vale.file)}.{more}",
            *lines,
            _array("styles", vale.styles),
        ]
    else:
        yield ["# Prose rules, in Vale's format.", *lines, 'styles = ["House"]']


def _conditions(variants: Variants) -> Iterator[list[str]]:
    if variants.other_conditions:
        yield [
            "# Conditions that no variant sets. Lint reports any other unknown one as a slip.",
            _array("other-conditions", variants.other_conditions),
        ]
    if variants.product_names:
        key = _array("name-attributes", variants.product_names).replace("\n", "\n# ")
        yield [
            "# To report product names that are typed out instead of taken from these:",
            f"# {key}",
        ]


def _attributes(proposal: Proposal) -> Iterator[list[str]]:
    adjustments = proposal.adjustments
    if proposal.attribute_files:
        yield ["# Read before each book.", _array("attribute-files", proposal.attribute_files)]
    if adjustments.placeholders:
        comment = "# Names in braces that are meant to be printed."
        yield [comment, _array("placeholders", adjustments.placeholders)]
    lines = list(map(_pair, {**proposal.attributes, **adjustments.attributes}.items()))
    if adjustments.unresolved:
        lines.append("# The documents use these, and do not define them.")
        lines += (f'# {_key(name)} = ""' for name in adjustments.unresolved)
    if lines:
        yield ["# For every variant, like Asciidoctor's -a.", "[attributes]", *lines]


def _variants(variants: Variants) -> Iterator[list[str]]:
    if not variants.attributes:
        yield [
            "# No conditions choose between products, so there is one variant. To add some:",
            "# [variants.community]",
            '# attributes = { community = "" }',
        ]
        return
    comments = ["# One table for each published variant. Its attributes act like Asciidoctor's -a."]
    if any(None in own.values() for own in variants.attributes.values()):
        comments.append("# false keeps an attribute unset although the documents set it.")
    for name, attributes in variants.attributes.items():
        yield [*comments, f"[variants.{_key(name)}]", f"attributes = {_table(attributes)}"]
        comments = []


def _rules(proposal: Proposal) -> Iterator[list[str]]:
    comment = (
        '# A level for any rule of `docweir rules`: "off", "suggestion", "warning" or "error".'
    )
    softened = proposal.adjustments.not_followed
    levels = proposal.vale.rules.items() if proposal.vale else ()
    lines = [f"{_string(rule)} = {_string(to)}" for rule, to in levels if rule not in softened]
    if softened:
        lines.append("# The documents do not follow these yet. Delete a line once they do.")
        lines += (f'{_string(rule)} = "warning"' for rule in softened)
    yield [comment, "[rules]", *(lines or ['# "Attributes.HardcodedVersion" = "warning"'])]
    yield [
        '# Report a typed version only if you keep that version in an attribute. Or else "all".',
        '[options."Attributes.HardcodedVersion"]',
        'scope = "tracked"',
    ]


def _string(text: str) -> str:
    # JSON's escapes are TOML's too, but for DEL, which JSON leaves bare.
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _string(name)


def _array(key: str, items: Sequence[str]) -> str:
    line = f"{key} = [{', '.join(map(_string, items))}]"
    if len(line) <= _LINE_LENGTH:
        return line
    return "\n".join([f"{key} = [", *(f"  {_string(item)}," for item in items), "]"])


def _pair(attribute: tuple[str, str | None]) -> str:
    name, value = attribute
    return f"{_key(name)} = {'false' if value is None else _string(value)}"


def _table(attributes: Attributes) -> str:
    return f"{{ {', '.join(map(_pair, attributes.items()))} }}" if attributes else "{}"
