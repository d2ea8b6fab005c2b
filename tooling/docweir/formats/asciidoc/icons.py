"""Font Awesome's free icons, by the names of its version 4, which Asciidoctor uses, and later."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, json

_STYLES = {"fas": "solid", "far": "regular", "fab": "brands"}


class Shape(Struct, frozen=True):
    """An icon's outline, in the units of an SVG `viewBox`."""

    width: int
    height: int
    path: str


class _Aliases(Struct):
    names: list[str] = []


class _Entry(Struct):
    svg: dict[str, Shape]  # By style.
    aliases: _Aliases | None = None


class _Catalog(NamedTuple):
    styles: dict[str, dict[str, Shape]]
    of_version_4: dict[str, tuple[str, str]]  # The style and name of those that have changed.


@cache
def _catalog() -> _Catalog:
    from xstatic.pkg.font_awesome import BASE_DIR

    folder = Path(BASE_DIR, "metadata")
    entries = json.decode((folder / "icons.json").read_bytes(), type=dict[str, _Entry])
    styles = {name: entry.svg for name, entry in entries.items()}
    aliases = {n: e.svg for e in entries.values() if e.aliases for n in e.aliases.names}
    shims = json.decode((folder / "shims.json").read_bytes())  # It also has rows for code points.
    renamed = {o: (_STYLES[p or "fas"], new or o) for o, p, new in shims if isinstance(o, str)}
    return _Catalog(aliases | styles, renamed)


def shape_of(name: str, icon_set: str = "") -> Shape | None:
    """Return an icon, or None if there is no such name. The set is "fas", "far" or "fab"."""
    catalog = _catalog()
    name, _, suffix = name.partition("@")  # As Asciidoctor PDF has it: "github@fab".
    style = _STYLES.get(suffix or icon_set)
    if name in catalog.of_version_4 and not (style and name in catalog.styles):
        style, name = catalog.of_version_4[name]
    shapes = catalog.styles.get(name, {})
    return shapes.get(style or "solid") or next(iter(shapes.values()), None)


def names() -> list[str]:
    return [*_catalog().of_version_4, *_catalog().styles]
