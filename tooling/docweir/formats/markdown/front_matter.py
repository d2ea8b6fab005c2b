"""The YAML at the top of a page: its own MyST settings, its substitutions and its metadata."""

import re
import reprlib
from typing import Any, NamedTuple

import msgspec
import yaml

from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.assemble import METADATA
from docweir.formats.rst_myst.texts import yaml_scalar
from docweir.model import Detail
from docweir.model.myst import MystConf
from docweir.source import Text

_BLOCK = re.compile(r"---+[^\n]*\n(.*?)^ {0,3}(?:---+|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_OLD_KEYS = ("substitutions", "html_meta")  # MyST-Parser still takes them outside "myst".
_BRIEF = reprlib.Repr()
_BRIEF.maxlevel, _BRIEF.maxlist, _BRIEF.maxdict, _BRIEF.maxstring = 2, 100, 100, 200


class FrontMatter(NamedTuple):
    conf: MystConf
    substitutions: dict[str, Text] = {}  # noqa: RUF012
    metadata: tuple[Text, ...] = ()  # What goes into the page's <meta> tags.
    title: Text | None = None
    fault: tree.Fault | None = None
    details: tuple[Detail, ...] = ()


def read(page: Text, conf: MystConf) -> FrontMatter:
    block = _BLOCK.match(page.string)
    if block is None:
        return FrontMatter(conf)
    text = page.slice(*block.span(1))
    loader = yaml.SafeLoader("")
    try:
        root = yaml.compose(text.string, yaml.SafeLoader)
        data: Any = loader.construct_document(root) if root else {}
        if not isinstance(data, dict):
            raise ValueError("it is no list of 'name: value' lines")
        settings = {key: data[key] for key in _OLD_KEYS if key in data} | (data.get("myst") or {})
        conf = conf.updated(settings)
    except (
        yaml.YAMLError,
        msgspec.ValidationError,
        ValueError,
        TypeError,
        RecursionError,
    ) as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or str(error).partition("\n")[0]
        at = text.slice(mark.index).strip() if mark else page
        message = f"This front matter cannot be read ({cause}), so all of it is ignored. Mend it."
        at = at if at.string else page
        return FrontMatter(conf, fault=tree.Fault("MalformedFrontMatter", at, message))
    top = _entries(root)
    tables = {**top, **_entries(top.get("myst"))}
    shown = {key: data[key] for key in METADATA if key in data} | settings
    shown["html_meta"] = " ".join(_entries(tables.get("html_meta"))) or None
    shown.pop("substitutions", None)
    return FrontMatter(
        conf,
        _scalars(text, tables.get("substitutions")),
        tuple(_scalars(text, tables.get("html_meta")).values()),
        _scalars(text, root).get("title"),
        details=tuple(Detail(str(key), _brief(value)) for key, value in shown.items() if value),
    )


def _brief(value: object) -> str:
    """Spell a value out to a limited depth, since YAML's aliases can make it huge."""
    return value if isinstance(value, str) else _BRIEF.repr(value)


def _entries(node: yaml.Node | None) -> dict[str, yaml.Node]:
    pairs = node.value if isinstance(node, yaml.MappingNode) else ()
    return {key.value: value for key, value in pairs if isinstance(key, yaml.ScalarNode)}


def _scalars(text: Text, table: yaml.Node | None) -> dict[str, Text]:
    return {
        name: yaml_scalar(text, node.value, node.start_mark.index, node.end_mark.index)
        for name, node in _entries(table).items()
        if isinstance(node, yaml.ScalarNode)
    }
