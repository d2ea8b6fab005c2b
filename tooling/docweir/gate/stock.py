"""The scripts and styles that Sphinx, Furo and the search bring, whose words are no leak."""

import posixpath
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from docweir.checks.forbidden import find_phrases
from docweir.gate.hits import Hit
from docweir.gate.origins import Origins

_TOOLCHAIN = ("docweir", "furo", "sphinx", "sphinx_copybutton", "sphinx_design")
_ASSET_FOLDERS = frozenset({"_static", "static", "texinputs"})
_TEMPLATES = (".jinja", "_t")
# Programs write these, so no file has their text.
_MADE_BY_TOOLS = (
    "_search/pagefind.js",
    "_search/pagefind-worker.js",
    "_static/pygments.css",
    "_static/language_data.js",
    "sphinxhighlight.sty",
)


def without_stock(name: str, output: Path, hits: Sequence[Hit], origins: Origins) -> list[Hit]:
    """Return the hits in a file of the output that the toolchain did not put there."""
    sources = _assets().get(posixpath.basename(name), [])
    if any(source.read_bytes() == (output / name).read_bytes() for source in sources):
        return []
    template = "\n".join(s.read_text("utf-8") for s in sources if s.name.endswith(_TEMPLATES))

    def is_stock(hit: Hit) -> bool:
        may_be = name in _MADE_BY_TOOLS or any(find_phrases(template, (hit.context.phrase,)))
        return may_be and not origins.has_sure_source(hit)

    return [hit for hit in hits if not is_stock(hit)]


@cache
def _assets() -> dict[str, list[Path]]:
    """Return the toolchain's files, by the names that they are published under."""
    specs = filter(None, map(find_spec, _TOOLCHAIN))
    folders = (folder for spec in specs for folder in spec.submodule_search_locations or ())
    assets = defaultdict(list)
    for file in (file for folder in folders for file in Path(folder).rglob("*")):
        if not _ASSET_FOLDERS.isdisjoint(file.parts[-4:-1]) and file.is_file():
            assets[file.name.removesuffix(".jinja").removesuffix("_t")].append(file)
    assets.pop("documentation_options.js", None)  # It holds values of conf.py.
    return assets
