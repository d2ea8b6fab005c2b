"""MyST-Parser's settings, as far as they change what a Markdown page means."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from docweir import limits

_DEEPEST_VALUE = 4


class MystConf(Struct, frozen=True):
    """The fields are named as in front matter; in `conf.py` they start with "myst_"."""

    all_links_external: bool = False
    colon_fence_exact_match: bool = False
    commonmark_only: bool = False
    disable_syntax: frozenset[str] = frozenset()
    dmath_allow_digits: bool = True
    dmath_allow_labels: bool = True
    dmath_allow_space: bool = True
    dmath_double_inline: bool = False
    enable_extensions: frozenset[str] = frozenset()
    fence_as_directive: frozenset[str] = frozenset()
    gfm_only: bool = False
    heading_anchors: int = 0
    heading_slug_func: str = "github"  # Any other name than a preset's is the project's own.
    sub_delimiters: tuple[str, str] = ("{", "}")
    substitutions: tuple[tuple[str, str], ...] = ()  # A value in a table is named "table.key".
    title_to_header: bool = False
    url_schemes: frozenset[str] = frozenset({"http", "https", "mailto", "ftp"})
    is_complete: bool = True  # No extension changes these settings while Sphinx starts.

    def updated(self, settings: Mapping[str, Any]) -> "MystConf":
        """Return a copy with these settings, or raise `ValidationError` for a wrong type."""
        values = {n: settings[n] for n in self.__struct_fields__ if settings.get(n) is not None}
        if isinstance(values.get("url_schemes"), dict):
            values["url_schemes"] = list(values["url_schemes"])
        if callable(values.get("heading_slug_func")):
            values["heading_slug_func"] = "own"
        if isinstance(values.get("substitutions"), dict):
            own = dict(_flattened(values["substitutions"], "", set()))
            values["substitutions"] = sorted({**dict(self.substitutions), **own}.items())
        return msgspec.convert({**msgspec.structs.asdict(self), **values}, MystConf)


# For `markdown = true`, and where an extension sets MyST-Parser up in ways that are not known.
USUAL_MYST = MystConf(
    enable_extensions=frozenset(
        {"alert", "colon_fence", "deflist", "html_image", "strikethrough", "tasklist"}
    ),
    heading_anchors=6,
)


def _flattened(table: dict[Any, Any], prefix: str, seen: set[int]) -> Iterator[tuple[str, str]]:
    # YAML's aliases can make a table of any size out of a few lines.
    seen.add(id(table))
    for key, value in table.items():
        is_scalar = not isinstance(value, dict | list | set | tuple)
        yield f"{prefix}{key}", str(value)[: limits.VALUE_CHARACTERS] if is_scalar else ""
        if isinstance(value, dict) and id(value) not in seen and prefix.count(".") < _DEEPEST_VALUE:
            yield from _flattened(value, f"{prefix}{key}.", seen)
