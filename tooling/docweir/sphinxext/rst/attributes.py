"""Attributes as substitutions. A value enters a page only where the page uses it."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from docutils import nodes
from docutils.parsers.rst import roles, states
from sphinx.domains import std
from sphinx.transforms import SphinxTransform

from docweir.formats.rst.inline.tokens import holds_attributes, tokens
from docweir.formats.rst_myst.attributes import ADDRESS, barred_names
from docweir.formats.rst_myst.options import Options
from docweir.sphinxext.rst.variant import Addition, variant_options

_ASKS_FOR_SUBSTITUTIONS = "docweir_substitutions"
_MARKUP = re.compile(r"[\\*`<>|]|_$")


def _value(options: Options, name: str) -> str | None:
    value = options.attribute(name)
    return value.string if value else None


def _expand(text: str, value_of: Callable[[str], str | None]) -> str:
    parts, position = [], 0
    for match in barred_names(text):
        value = value_of(match[1])
        if value is not None:
            parts += [text[position : match.start()], value]
            position = match.end()
    return "".join([*parts, text[position:]])


def expand(text: str, options: Options) -> str:
    return _expand(text, lambda name: _value(options, name))


def expand_inside_markup(text: str, options: Options) -> str:
    """Put the values of attributes into the links, roles and emphasis of source text."""

    def escaped(name: str) -> str | None:
        value = _value(options, name)
        return value and _MARKUP.sub(r"\\\g<0>", value)

    parts, position = [], 0
    for token in filter(holds_attributes, tokens(text)):
        typed = text[token.inner_start : token.inner_end]
        inner = _expand(typed, escaped)
        if inner == typed:
            continue
        if inner.strip():  # docutils takes no markup with a space just inside it.
            parts += [text[position : token.inner_start], inner.strip()]
            position = token.inner_end
        else:
            parts.append(text[position : token.start])
            position = token.end
    return "".join([*parts, text[position:]])


class Code(Addition):
    def run(self) -> Sequence[nodes.Node]:
        result = super().run()
        if "substitutions" in self.options:
            for node in result:
                for block in node.findall(nodes.literal_block):
                    block[_ASKS_FOR_SUBSTITUTIONS] = True
        return result


def code_role(
    name: str, raw: str, text: str, line: int, inliner: states.Inliner, *_: Any, **__: Any
) -> Any:
    """Run `:code:` under another name, which therefore gets its attributes as other roles do."""
    return roles.code_role("code", raw, text, line, inliner)


class Entries(Addition):
    """Attributes in a toctree's entries and a glossary's terms, which are noted very early."""

    def run(self) -> Sequence[nodes.Node]:
        self.content.data = [
            line if line.startswith(" ") else expand(line, self.variant) for line in self.content
        ]
        if "caption" in self.options:
            self.options["caption"] = expand(self.options["caption"], self.variant)
        return super().run()


class Version(Addition):
    """Attributes in `versionadded` and the like, whose version takes no markup."""

    def run(self) -> Sequence[nodes.Node]:
        self.arguments[0] = expand(self.arguments[0], self.variant)
        return super().run()


class Glossary(Entries, std.Glossary):  # type: ignore[misc]
    pass


class Substitute(SphinxTransform):
    # Before Sphinx and docutils substitute: an attribute wins over a definition of its name.
    default_priority = 205

    def apply(self, **kwargs: Any) -> None:
        options = variant_options(self.env)
        for node in list(self.document.findall(nodes.Element)):
            if isinstance(node, nodes.substitution_reference):
                value = _value(options, node["refname"])
                if value is not None:
                    node.parent.replace(node, _shown(value, node.parent))
            for key in ("refuri", "alt"):
                if "|" in node.attributes.get(key, ""):
                    node[key] = expand(node[key], options)


def _shown(value: str, parent: nodes.Element) -> nodes.Node:
    if ADDRESS.fullmatch(value) and not isinstance(parent, nodes.reference):
        return nodes.reference("", value, refuri=value)
    return nodes.Text(value)


class SubstituteInCode(SphinxTransform):
    # After docutils has made the substitutions inside the page's own definitions.
    default_priority = 225

    def apply(self, **kwargs: Any) -> None:
        for block in self.document.findall(nodes.literal_block):
            if block.attributes.pop(_ASKS_FOR_SUBSTITUTIONS, False):
                # Sphinx highlights a block only while its text equals its source.
                block.rawsource = _expand(block.rawsource, self._value)
                block[:] = [nodes.Text(block.rawsource)]

    def _value(self, name: str) -> str | None:
        document = self.document
        value = _value(variant_options(self.env), name)
        if value is not None:
            return value
        key = name if name in document.substitution_defs else None
        key = key or document.substitution_names.get(name.lower())
        if key:
            return document.substitution_defs[key].astext()
        return self.config[name] if name in ("version", "release") else None
