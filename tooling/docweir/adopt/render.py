"""A proposal as a short `docweir.toml`, with comments for whoever opens it next."""

import json
import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence

from docweir.adopt.as_built import AsBuilt
from docweir.adopt.proposal import Proposal
from docweir.adopt.splitting import Splitting
from docweir.adopt.vale import ValeSettings
from docweir.adopt.variants import Attributes

_LINE_LENGTH = 100
_Value = str | bool | Sequence[str] | Attributes | None
_ABOUT = {
    "source": "The folder of the documents.",
    "antora": "The folders of the Antora components.",
    "conf": "Sphinx's settings, as the build names them.",
    "python": "The environment of the project's own Sphinx, which lint asks about extensions.",
    "other-modules": "Modules that seem to be in other repositories. Remove any that is a slip.",
    "markdown": "Every .md file is a page, in MyST Markdown.",
    "books": "The AsciiDoc files that become pages. The others are parts that these include.",
    "exclude": "Neither linted nor published.",
    "other-conditions": "Conditions that no variant sets. Lint reports any other unknown one as a "
    "slip.",
    "styles-exclude": "Vale runs no rule on these, so no style checks them.",
    "report-level": "Findings below this level are only counted. From Vale's MinAlertLevel.",
    "attribute-files": "Read before each book.",
    "placeholders": "Names in braces that are meant to be printed.",
}


def as_toml(proposal: Proposal) -> str:
    layout, variants = proposal.layout, proposal.variants
    built = proposal.as_built or AsBuilt()
    paragraphs = [
        ["# Settings for docweir, proposed by `docweir init`."],
        _setting("source", layout.source != "." and layout.source),
        _setting("antora", layout.antora),
        _setting("other-modules", layout.elsewhere.modules),
        _setting("conf", built.conf),
        _setting("python", proposal.python),
        _setting("markdown", layout.markdown),
        _setting("books", layout.book_patterns),
        _setting("exclude", layout.exclude),
        _splitting(proposal.splitting),
        _styles(proposal.vale),
        _setting("other-conditions", variants.other_conditions),
        _product_names(variants.product_names),
        _setting("attribute-files", proposal.attribute_files),
        _placeholders(proposal),
        _attributes(proposal),
        _macros(proposal.macros),
        _book_attributes(built.book_attributes),
        _book_paths(proposal),
        _redirects(built.redirects or proposal.addresses.redirects),
        _variants(variants.attributes, proposal.addresses.sites, proposal.as_built),
        _rules(proposal),
        *(_table(f"options.{_key(rule)}", own) for rule, own in proposal.vale.options.items()),
    ]
    return "\n\n".join(filter(None, map("\n".join, paragraphs))) + "\n"


def _setting(key: str, value: _Value) -> list[str]:
    return [f"# {_ABOUT[key]}", _pair(key, value)] if value else []


def _table(name: str, values: Mapping[str, str]) -> list[str]:
    return [f"[{name}]", *(_pair(*item) for item in values.items())] if values else []


def _splitting(splitting: Splitting | None) -> Iterator[str]:
    if splitting:
        yield (
            f"# The longest book has about {round(splitting.words, -3):,} words, so sections down "
            "to this level become pages."
        )
        yield "# Remove the line to publish each book as one page."
        yield f"split-level = {splitting.level}"


def _styles(vale: ValeSettings) -> Iterator[str]:
    if not vale.styles:
        yield "# Prose rules, in Vale's format. None is on. For docweir's own: styles = [\"House\"]"
    else:
        more = "" if "House" in vale.styles else ' Add "House" for docweir\'s own.'
        yield f"# Prose rules, from {_string(vale.file)}.{more}"
    if vale.styles_path and (vale.styles or vale.vocabularies or vale.rules):
        yield _pair("styles-path", vale.styles_path)
    if vale.vocabularies:
        yield _pair("vocabularies", vale.vocabularies)
    yield _pair("styles", vale.styles)
    yield from _setting("styles-exclude", vale.exclude)
    yield from _setting("report-level", vale.report_level != "suggestion" and vale.report_level)


def _product_names(names: Sequence[str]) -> Iterator[str]:
    if names:
        yield "# To report product names that are typed out instead of taken from these:"
        yield from (f"# {line}" for line in _pair("name-attributes", names).split("\n"))


def _placeholders(proposal: Proposal) -> Iterator[str]:
    if not proposal.from_build:
        yield from _setting("placeholders", proposal.placeholders)
        return
    yield from (f"# {_ABOUT['placeholders']}", "placeholders = [")
    yield from (f"  {_string(name)}," for name in proposal.placeholders)
    yield "  # Your build seems to give these. Move each to [attributes] before `docweir build`."
    yield from (f"  {_string(name)}," for name in proposal.from_build)
    yield "]"


def _book_paths(proposal: Proposal) -> Iterator[str]:
    if proposal.addresses.book_paths:
        yield from ("# The folders in which these books are published.", "[book-paths]")
    for book, folder in proposal.addresses.book_paths.items():
        yield _pair(posixpath.relpath(book, proposal.layout.source), folder)


def _book_attributes(tables: Mapping[str, Attributes]) -> Iterator[str]:
    if tables:
        yield from ("# What the build gives only to some books.", "[book-attributes]")
    yield from (_pair(books, own) for books, own in tables.items())


def _redirects(redirects: Mapping[str, str]) -> Iterator[str]:
    if redirects:
        yield from ("# Other addresses at which the build publishes a book.", "[redirects]")
    yield from (_pair(old, new) for old, new in redirects.items())


def _attributes(proposal: Proposal) -> Iterator[str]:
    if proposal.attributes or proposal.unresolved:
        yield from ("# For every variant, like Asciidoctor's -a.", "[attributes]")
    yield from (_pair(name, value) for name, value in proposal.attributes.items())
    if proposal.unresolved:
        yield "# The documents use these, and do not define them."
        yield from ("# " + _pair(name, "") for name in proposal.unresolved)


def _macros(names: Sequence[str]) -> Iterator[str]:
    if names:
        yield "# The AsciiDoc that stands for each macro of your Asciidoctor extensions. In it,"
        yield "# {target} and {text} are the parts of name:target[text]. Edit each, and enable it."
        yield "[macros]"
        yield from ("# " + _pair(name, f"[.{name}.{name}-{{target}}]#{{text}}#") for name in names)


def _variants(
    variants: Mapping[str, Attributes], sites: Mapping[str, str], built: AsBuilt | None
) -> Iterator[str]:
    exclude = built.exclude if built else {}
    variants = variants or {name: {} for name in sites}
    if not variants:
        cause = "The build makes no" if built else "The documents show no sign of a"
        yield f"# {cause} second variant. To add some:"
        yield from ("# [variants.community]", '# attributes = { community = "" }')
        return
    yield "# One table for each published variant. Its attributes act like Asciidoctor's -a."
    if any(None in own.values() for own in variants.values()):
        yield "# false keeps an attribute unset although the documents set it."
    if sites:
        yield "# Lint checks each full link under 'site' against the variant's own pages."
    yield "\n\n".join(
        f"[variants.{_key(name)}]\n{_pair('attributes', own)}"
        + (f"\n{_pair('exclude', exclude[name])}" if name in exclude else "")
        + (f"\n{_pair('site', sites[name])}" if name in sites else "")
        for name, own in variants.items()
    )


def _rules(proposal: Proposal) -> Iterator[str]:
    yield '# A level for any rule of `docweir rules`: "off", "suggestion", "warning" or "error".'
    yield "[rules]"
    yield from (_pair(rule, level) for rule, level in proposal.vale.rules.items())
    if proposal.layout.antora and not proposal.layout.elsewhere.has_content:
        yield "# The playbook has no other content, so an ID in another component leads nowhere."
        yield _pair("References.OtherComponent", "warning")
    if proposal.addresses.has_doubts:
        yield "# Delete this once you know that 'site' has only these pages, at these addresses."
        yield _pair("References.BrokenLink", "warning")
    for name, (level, reason) in proposal.lowered.items():
        yield from (f"# {reason}", _pair(name, level))
    yield '# A typed version breaks nothing for readers. To forbid it, make this "error".'
    yield _pair("Attributes.HardcodedVersion", "warning")
    yield ""
    yield '# Report a typed version only if you keep that version in an attribute. Or else "all".'
    yield from ('[options."Attributes.HardcodedVersion"]', 'scope = "tracked"')


def _string(text: str) -> str:
    # JSON's escapes are TOML's too, but for DEL, which JSON leaves bare.
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _string(name)


def _pair(name: str, value: _Value) -> str:
    """Return a key with its value, for which None is false. A long list gets several lines."""
    key = _key(name)
    if isinstance(value, str):
        return f"{key} = {_string(value)}"
    if isinstance(value, bool | None):
        return f"{key} = {'true' if value else 'false'}"
    if isinstance(value, dict):
        pairs = ", ".join(_pair(*item) for item in value.items())
        return f"{key} = {{ {pairs} }}" if value else f"{key} = {{}}"
    line = f"{key} = [{', '.join(map(_string, value))}]"
    if len(line) <= _LINE_LENGTH:
        return line
    return "\n".join([f"{key} = [", *(f"  {_string(item)}," for item in value), "]"])
