"""What a project's own extensions load, as far as their source says. It is read, never run."""

import re
from collections.abc import Iterable, Iterator, Sequence
from importlib.machinery import PathFinder
from itertools import islice
from pathlib import Path

# Those that change what a source means, and that a house extension often sets up for its projects.
_LOADED = re.compile(r"""["'](myst_parser|myst_nb|nbsphinx|sphinx\.ext\.intersphinx)["']""")
# These are known even where only the build has them installed.
_LOADED_BY = {
    "canonical_sphinx": ("myst_parser",),
    "jupyter_book": ("myst_nb",),
    "rocm_docs": ("myst_nb", "sphinx.ext.intersphinx"),
}
_WELL_KNOWN = ("sphinx.", "docweir", "myst_", "nbsphinx", "sphinxcontrib.", "breathe")
_SETS_UP = re.compile(r"setup_extension\(|\bextensions(?:\.append|\.extend| \+=)")
_MOST_FILES = 60
_LARGEST_FILE = 300_000


def loaded_by(
    extensions: Iterable[str], conf_code: str, search_path: Sequence[str]
) -> tuple[str, ...]:
    """Return the extensions that these, or the `setup` of conf.py, may set up in their turn."""
    texts = re.findall(r"setup_extension\([^()]*\)", conf_code)
    for name in extensions:
        texts += [f"'{other}'" for other in _LOADED_BY.get(name, ())]
        if not name.startswith(_WELL_KNOWN):
            # An extension that only works with another one names it too, but sets nothing up.
            texts += [code for code in _code_of(name, search_path) if _SETS_UP.search(code)]
    return tuple(sorted({name for text in texts for name in _LOADED.findall(text)}))


def _code_of(name: str, search_path: Sequence[str]) -> Iterator[str]:
    """Yield the source of a module, and of the modules beside it if it is part of a package."""
    spec = PathFinder.find_spec(name.partition(".")[0], list(search_path))
    if spec is None:
        return
    folders = spec.submodule_search_locations or ()
    paths = [path for folder in folders for path in sorted(Path(folder).glob("*.py"))]
    for path in islice(paths if folders else [Path(spec.origin or "")], _MOST_FILES):
        if path.is_file() and path.stat().st_size < _LARGEST_FILE:
            yield path.read_text("utf-8", errors="replace")
