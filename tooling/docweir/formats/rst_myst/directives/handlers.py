"""A handler for each family of directives, which records what readers get from it."""

import re
from collections.abc import Callable, Iterator

from docutils.nodes import fully_normalize_name

from docweir.formats.rst_myst import files, tree
from docweir.formats.rst_myst.attributes import expand_attributes
from docweir.formats.rst_myst.details import of_directive, of_options
from docweir.formats.rst_myst.directives import objects, samples, toctree
from docweir.formats.rst_myst.names import sphinx_id
from docweir.formats.rst_myst.specs import BUILT_IN, LOST
from docweir.formats.rst_myst.unknown_markup import check_directive
from docweir.formats.rst_myst.walk import Place, Walk
from docweir.model import Detail, Label
from docweir.source import Text

_RST = ("rst", "rest", "restructuredtext")
_WITH_WORDS = ("index", "meta", "title")  # Their text reaches indexes and search results.


def read_directive(walk: Walk, block: tree.Directive, place: Place) -> None:
    if name := block.option("name"):
        name, at = fully_normalize_name(name), block.options["name"].at
        if block.kind.family == "unknown":  # To an extension, the option may mean anything.
            walk.page.anchor(name, "repeatable", at, "")
        else:
            walk.names.label(name, at)
    if block.options or block.kind.family == "wrapper":
        walk.page.labels += _labels(block)
    is_there = place.unknown or check_directive(walk.page, block)
    if is_there and block.kind.family == "unknown":
        walk.page.note_import(block)
    _FAMILIES[block.kind.family](walk, block, place)


def _labels(block: tree.Directive) -> Iterator[Label]:
    """Yield the values that may reach the HTML: classes, and any option of an extension's."""
    is_open = block.kind.options is None and block.kind.family not in ("imported", "silent")
    for name, option in block.options.items():
        if is_open or name in ("class", "figclass"):
            yield Label(option.value, is_name=True)
    if block.argument and block.kind.family == "wrapper" and block.name != "ifconfig":
        yield Label(block.argument, is_name=True)


def _caption(walk: Walk, source: Text | None, place: Place) -> str | None:
    return walk.prose(source, "caption", place).text.string if source else None


def _option(block: tree.Directive, name: str) -> Text | None:
    return block.options[name].value if block.option(name) else None


def _admonition(walk: Walk, block: tree.Directive, place: Place) -> None:
    inner = place.inside("admonition")
    walk.begin()
    with walk.tree.inside("admonition", block.name, 0, block.at, of_options(walk.page, block)):
        _caption(walk, block.argument, inner)
        walk.contents(block.children, inner)


def _history(walk: Walk, block: tree.Directive, place: Place) -> None:
    """Read a note on a version, whose argument is the version and then the start of the text."""
    inner = place.inside("history")
    walk.begin()
    with walk.tree.inside("admonition", block.name, at=block.at):
        if argument := block.argument:
            version = argument.slice(0, len(argument.string.split(maxsplit=1)[0]))
            walk.tree.code(expand_attributes(walk.page, version), kind="label")
            walk.lead = walk.prose(argument.slice(len(version.string)).strip(), "paragraph", inner)
        walk.blocks(block.children, inner)
    walk.lead = None


def _titled(walk: Walk, block: tree.Directive, place: Place) -> None:
    is_section_like = block.name in ("topic", "sidebar", "contents")
    fits = place.takes_titles or place.unknown or (place.in_sidebar and block.name != "sidebar")
    if is_section_like and not fits:
        message = f"'{block.name}' cannot stand inside another block, and readers lose it."
        walk.page.report("MisplacedBlock", block.at, f"{message} Move it out, or use 'admonition'.")
    with walk.tree.inside("group", block.name, 0, block.at, of_options(walk.page, block)):
        title = _caption(walk, block.argument, place)
        _caption(walk, _option(block, "subtitle"), place)
        walk.begin(title if block.name == "rubric" else None)
        if block.name == "contents":
            walk.names.section(
                fully_normalize_name(title or "contents"), block.at.span(), title or ""
            )
        walk.contents(block.children, place.inside()._replace(in_sidebar=block.name == "sidebar"))


def _quote(walk: Walk, block: tree.Directive, place: Place) -> None:
    walk.begin()
    with walk.tree.inside("quote", block.name, 0, block.at, of_options(walk.page, block)):
        walk.contents(block.children, place.inside("quote"))


def _wrapper(walk: Walk, block: tree.Directive, place: Place) -> None:
    """Read a directive that adds no block, so that what leads into it leads into its first."""
    details = of_directive(walk.page, block)
    has_markup = bool(details) or block.kind.family != "only"
    if has_markup:
        walk.markup(block, details)
    if block.body:
        walk.code(block.body, None)
    if block.name == "hlist":
        _check_content(walk, block, tree.Group, "list")
    if block.kind.body == "sections":
        walk.sections(block.children, place)
    else:
        walk.blocks(block.children, place._replace(takes_titles=False))
    if has_markup and block.children:
        walk.markup(block, (Detail("end"),))


def _check_content(walk: Walk, block: tree.Directive, kind: type[tree.Block], what: str) -> None:
    kinds = [type(child) for child in block.children if type(child) is not tree.Attributes]
    if kinds != [kind] and tree.Fault not in kinds and tree.Gap not in kinds:
        message = f"'{block.name}' takes one {what} and nothing else, {LOST}."
        walk.page.report("DirectiveContent", block.at, f"{message} Move the rest out of it.")


def _code(walk: Walk, block: tree.Directive, place: Place) -> None:
    lead = walk.lead
    caption = _caption(walk, _option(block, "caption"), place)
    walk.lead = lead
    walk.begin(caption, "sample")
    language = _option(block, "language") if block.name == "literalinclude" else block.argument
    is_built_in = block.kind.options is not None
    if language and is_built_in:
        samples.check_language(walk.page, language)
    if block.body is None:
        walk.markup(block, of_directive(walk.page, block))
        return
    if is_built_in:
        samples.check_options(walk.page, block, block.body)
    name = language.string.lower() if language else ""
    if block.options.keys() & {"substitutions", "content-substitutions"}:
        code = walk.code(walk.phrases.expand_code(block.body), None, name)
    elif not is_built_in or name in _RST:
        code = walk.code(block.body, None, name)
    else:
        code = walk.code(block.body, "Add ':substitutions:' to the directive to expand it.", name)
    code.details = of_options(walk.page, block) if block.options else ()
    if not is_built_in:
        code.details += (Detail(block.name, language.string if language else ""),)


def _highlight(walk: Walk, block: tree.Directive, place: Place) -> None:
    walk.markup(block, of_directive(walk.page, block))
    if block.argument:
        samples.check_language(walk.page, block.argument)


def _parsed_literal(walk: Walk, block: tree.Directive, place: Place) -> None:
    walk.begin(led="sample")
    if block.body:
        walk.phrases.check_parsed_literal(block.body)
        text, marks = walk.phrases.read(block.body)
        code = walk.code(text, None)
        styles = (Detail(kind, "", (start, end)) for kind, start, end in marks)
        code.details = (*of_options(walk.page, block), *styles)
        walk.phrases.finish(code)


def _raw(walk: Walk, block: tree.Directive, place: Place) -> None:
    if block.body and not re.fullmatch(r"<!--[^>]*-->", block.body.string):
        walk.begin()
        raw = walk.tree.code(block.body, block.argument.string if block.argument else "", "raw")
        raw.details = of_options(walk.page, block)
        for named in re.finditer(r"""\s(?:id|name)=["']([^"']+)""", block.body.string):
            walk.page.anchor(named[1], "fragment", block.body.slice(*named.span(1)))
    elif block.body:
        walk.page.labels.append(Label(block.body, is_name=True))


def _image(walk: Walk, block: tree.Directive, place: Place) -> None:
    target = files.image_address(block.argument)
    if block.argument:
        files.check_image(walk.page, target, block.at)
    details = of_options(walk.page, block) + (Detail("figure"),) * (block.name == "figure")
    with walk.tree.inside("image", target, 0, block.at, details):
        if alt := _option(block, "alt"):
            walk.add(expand_attributes(walk.page, alt), (), "alt", place)
        if (link := _option(block, "target")) and not (found := walk.link(link)).is_address:
            walk.phrases.links.use(walk.tree.innermost, [(found, link)])
        children, caption = block.children, None
        if children and type(first := children[0]) is tree.Paragraph:
            children, caption = children[1:], _caption(walk, first.text, place)
        elif children and (start := _not_a_caption(children[0], block)):
            message = (
                "A figure's text must start with a paragraph, its caption, or readers lose it."
            )
            walk.page.report(
                "DirectiveContent", start, f"{message} For no caption, start with '..'."
            )
        walk.begin(caption)
        walk.contents(children, place.inside())


def _not_a_caption(first: tree.Block, figure: tree.Directive) -> Text | None:
    if type(first) in (tree.Block, tree.Target, tree.Attributes, tree.Fault, tree.Gap):
        return None
    if isinstance(first, tree.Directive):
        return None if first.name == "rst-class" else first.at
    return figure.at


def _table(walk: Walk, block: tree.Directive, place: Place) -> None:
    if block.name == "table":
        _check_content(walk, block, tree.Table, "table")
    if details := of_options(walk.page, block):
        walk.markup(block, details)
    walk.begin(_caption(walk, block.argument, place))
    walk.contents(block.children, place.inside())


def _toctree(walk: Walk, block: tree.Directive, place: Place) -> None:
    walk.markup(block, of_options(walk.page, block))
    caption = None
    if typed := _option(block, "caption"):
        caption = walk.add(expand_attributes(walk.page, typed), (), "caption", place).text.string
    walk.begin(caption)
    for reference, title, built_in in toctree.entries(walk.page, block):
        if reference:
            walk.reading.references.append(reference)
        else:
            walk.markup(block, (Detail("entry", built_in),))
        if title:
            walk.add(title, (), "caption", place)
        elif reference:
            walk.tree.add("link", at=reference.span)


def _silent(walk: Walk, block: tree.Directive, place: Place) -> None:
    if block.name in (*_WITH_WORDS, "math"):
        if block.options:  # The values are texts or anchors.
            walk.markup(block, tuple(map(Detail, block.options)))
    elif block.argument or block.options or not block.body:
        walk.markup(block, of_directive(walk.page, block))
    if block.name == "default-domain" and block.argument:
        walk.page.domain = block.argument.string.lower()
    if block.name in ("program", "currentmodule") and block.argument:
        walk.scope[block.name] = block.argument.string
    if label := block.name == "math" and (block.option("label") or block.option("name")):
        walk.page.anchor(label, "equation", block.at)
        walk.names.fragment(sphinx_id(f"equation-{label}").lower(), block.at.span())
    if block.name in _WITH_WORDS:
        _typed_text(walk, block)
    elif block.name == "math" and block.argument:
        walk.tree.code(block.argument, block.name, "raw")
    if block.body:
        walk.begin()
        walk.tree.code(block.body, block.name, "raw")


def _typed_text(walk: Walk, block: tree.Directive) -> None:
    for text in (block.argument, *(option.value for option in block.options.values())):
        if text:
            walk.tree.code(text, block.name, "label")


def _role(walk: Walk, block: tree.Directive, place: Place) -> None:
    walk.markup(block, of_directive(walk.page, block))
    if block.argument:
        name = block.argument.string.partition("(")[0]
        if base := re.search(r"\(\s*([^\s()]+)", block.argument.string):
            walk.phrases.check_role(base[1].lower(), block.argument.slice(*base.span(1)))
        walk.phrases.own_roles.add(name.strip().lower())


def _default_role(walk: Walk, block: tree.Directive, place: Place) -> None:
    role = block.argument.string.lower() if block.argument else "title-reference"
    walk.phrases.check_role(role, block.argument or block.at)
    walk.phrases.default_role = role


def _unknown(walk: Walk, block: tree.Directive, place: Place) -> None:
    walk.begin("")
    with walk.tree.inside("unread", block.name, 0, block.at, tuple(map(Detail, block.options))):
        _typed_text(walk, block)
        # Only a body that holds markup can hold one of the usual directives.
        is_markup = any(
            type(child) is tree.Directive and child.name in BUILT_IN for child in block.children
        )
        walk.contents(
            block.children, place.inside()._replace(unknown=place.unknown or not is_markup)
        )


_FAMILIES: dict[str, Callable[[Walk, tree.Directive, Place], None]] = {
    "admonition": _admonition,
    "history": _history,
    "titled": _titled,
    "quote": _quote,
    "wrapper": _wrapper,
    "glossary": _wrapper,
    "only": _wrapper,
    "highlight": _highlight,
    "imported": objects.imported,
    "code": _code,
    "literalinclude": _code,
    "parsed-literal": _parsed_literal,
    "raw": _raw,
    "image": _image,
    "table": _table,
    "list-table": _table,
    "csv-table": _table,
    "toctree": _toctree,
    "object": objects.described,
    "silent": _silent,
    "role": _role,
    "default-role": _default_role,
    "unknown": _unknown,
}
