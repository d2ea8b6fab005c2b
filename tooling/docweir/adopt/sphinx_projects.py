"""The Sphinx projects of a repository, and what its Read the Docs settings say about them."""

import posixpath
import re
import shlex
from collections.abc import Sequence
from typing import Any

from docweir.model.wording import some_of
from docweir.source import Sources

_READ_THE_DOCS = (".readthedocs.yaml", ".readthedocs.yml")
_SETTING = re.compile(r"^(?:extensions|html_theme|master_doc|root_doc|source_suffix)\s*=", re.M)
_HOME_PAGES = [
    stem + suffix for stem in ("index", "contents") for suffix in (".rst", ".md", ".txt", ".rest")
]
_SAMPLES = re.compile(
    r"(?:^|/)_?(?:tests?|testing|testdata|fixtures|examples?|samples?|templates?|vendor(?:ed)?"
    r"|third[-_]?party|3rdparty|external|[^/]*\{\{[^/]*)(?:/|$)",
    re.IGNORECASE,
)


def find_projects(sources: Sources, found: Sequence[str]) -> list[str]:
    """Return the folders of the Sphinx projects among the `found` files, the main one first."""
    named = read_the_docs(sources, "sphinx", "configuration")
    hosted = posixpath.dirname(posixpath.normpath(named)) or "." if isinstance(named, str) else None
    confs = [path for path in found if posixpath.basename(path) == "conf.py"]
    sizes: dict[str, int] = {}
    for conf in confs:
        prefix = conf.removesuffix("conf.py")
        size = sum(path.startswith(prefix) for path in found if not path.endswith(".py"))
        has_home = any(sources.is_file(prefix + name) for name in _HOME_PAGES)
        # One at the top may serve sources in a folder, and a program may have its own conf.py.
        if has_home or (prefix and size and _SETTING.search(sources.read(conf).text)):
            sizes[prefix.rstrip("/") or "."] = size
    own = [folder for folder in sizes if folder == hosted or not _SAMPLES.search(folder)] or sizes
    return sorted(own, key=lambda folder: (folder != hosted, folder.count("/") > 1, -sizes[folder]))


def other_projects(projects: Sequence[str], source: str) -> str | None:
    """Return a note that names the projects which these settings are not for."""
    others = [folder for folder in projects if folder != source]
    if not others:
        return None
    words = [word for word in others[0].split("/") if word not in ("doc", "docs", "source", ".")]
    name = "-".join(words) or others[0].replace("/", "-").strip(".") or "top"
    return (
        f"These settings are for '{source}'. There are other Sphinx projects: "
        f"{some_of(others, 12)}. Give each a file of its own beside this one: `docweir init "
        f"--source {shlex.quote(others[0])} --config {shlex.quote(f'docweir-{name}.toml')}`."
    )


def read_the_docs(sources: Sources, *keys: str) -> Any:
    """Return a value of the repository's settings for Read the Docs, or None."""
    import yaml

    path = next(filter(sources.is_file, _READ_THE_DOCS), None)
    try:
        value = yaml.safe_load(sources.read(path).text) if path else None
    except (yaml.YAMLError, ValueError, RecursionError):
        return None  # It is another tool's file, and only a hint here.
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
