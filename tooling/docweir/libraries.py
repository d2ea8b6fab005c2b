"""The libraries whose internals docweir uses, which a project's own pins may have replaced."""

import re
from importlib.machinery import PathFinder
from pathlib import Path

from docweir.errors import DocweirError

# Each one's module, and the bounds that pyproject.toml gives it.
BOUNDS = {
    "Sphinx": ("sphinx", "9.0", "9.3"),
    "docutils": ("docutils", "0.22", "0.23"),
    "myst-parser": ("myst_parser", "5.2", "6"),
    "markdown-it-py": ("markdown_it", "4.4", "5"),
}
_VERSION = re.compile(rb"""\n__version__\b[^=\n]*= *["'](\d+(?:\.\d+)*)""")


def require_libraries() -> None:
    """Raise an error if one of them is installed in a version that docweir cannot work with."""
    installed, needed = [], []
    for name, (module, lowest, limit) in BOUNDS.items():
        version = _version(module)
        if version and not _numbers(lowest) <= _numbers(version) < _numbers(limit):
            installed.append(f"{name} {version}")
            needed.append(f"{name}>={lowest},<{limit}")
    if installed:
        raise DocweirError(
            f"this environment has {' and '.join(installed)}, but docweir needs "
            f"{' and '.join(needed)}. Install docweir apart, with pipx or uv, and set 'python' in "
            "docweir.toml to this environment's Python."
        )


def _version(module: str) -> str:
    """Read a module's version from its text. An import, or importlib.metadata, would slow lint."""
    spec = PathFinder.find_spec(module)
    found = spec and spec.origin and _VERSION.search(Path(spec.origin).read_bytes())
    return found[1].decode() if found else ""


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, version.split(".")))
