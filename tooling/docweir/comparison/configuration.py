"""What the settings, conf.py and Antora's descriptors give one variant."""

import ast
import os
import posixpath
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from docweir.project import Project
from docweir.project.sphinx_conf import Confs
from docweir.settings import Variant
from docweir.source.git import top_of

READ = "conf.py"  # Among the named files, those that it opens or imports.
# What comes of these is compared in the pages.
_IN_PAGES = ("root_doc", "master_doc", "rst_prolog", "rst_epilog")
_PATTERNS = ("exclude_patterns", "include_patterns")
_LISTS_OF_PAGES = ("latex_documents", "man_pages", "texinfo_documents")
_SECRET = re.compile("TOKEN|SECRET|PASS|KEY|CREDENTIAL", re.IGNORECASE)
_SHORTEST_SECRET = 8


def settings_of(project: Project, variant: Variant) -> dict[str, object]:
    """Return every setting that readers may notice, by the name that a report gives it."""
    own = {
        "label": variant.label,
        "site": variant.site,
        "relative-links": project.settings.relative_links or None,
        **dict(project.layout.site_settings()),
    }
    given = conf_values(project, project.confs, variant)
    return {name: value for name, value in own.items() if value is not None} | given


def conf_values(project: Project, confs: Confs | None, variant: Variant) -> dict[str, object]:
    """Return the values of conf.py, as they are in any checkout and fit for a public report."""
    if confs is None:
        return {}
    root = project.sources.root
    folders = [root, *(f for f in root.parents if f.is_relative_to(top_of(root) or root))]
    hidden = {str(folder): os.path.relpath(folder, root) for folder in folders if folder.name}
    for name, value in os.environ.items():
        if len(value) >= _SHORTEST_SECRET and _SECRET.search(name):
            hidden[value] = f"${name}"

    def cleaned(value: object) -> object:
        if isinstance(value, dict):
            return {cleaned(key): cleaned(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(cleaned, value))
        if isinstance(value, str):
            for text, replacement in hidden.items():
                value = value.replace(text, replacement)
        return value

    values = confs.of(variant).values.items()
    return {_in_conf(name): cleaned(value) for name, value in values if name not in _IN_PAGES}


def _in_conf(name: str) -> str:
    return f"{name} in conf.py"


def named_files(project: Project, variant: Variant) -> dict[str, frozenset[str]]:
    """Return, for each value of conf.py, the files that it names and that are there."""
    if project.confs is None:
        return {}
    values, home = project.conf_run(variant).values, posixpath.dirname(project.conf_path or "")
    static = [posixpath.join(home, path) for path in strings_in(values.get("html_static_path"))]
    pages = {page.name: page.path for page in project.all_pages}
    named = {READ: read_by_conf(project)}
    for name, value in values.items():
        texts = [] if name in _PATTERNS else [t for t in strings_in(value) if "\n" not in t]
        folders = home, project.settings.source, *static
        named[_in_conf(name)] = [posixpath.join(f, text) for f in folders for text in texts]
        if name in _LISTS_OF_PAGES and isinstance(value, list):
            starts = (next(strings_in(entry), "") for entry in value)
            named[_in_conf(name)] += (pages[start] for start in starts if start in pages)
    found = {name: frozenset(project.sources.files_among(own)) for name, own in named.items()}
    return {name: paths for name, paths in found.items() if paths}


def named_for_code(project: Project, named: Mapping[str, frozenset[str]]) -> Iterator[str]:
    """List the named files that only code reads. The page that starts a manual is compared."""
    pages = {page.path for page in project.all_pages}
    for name, paths in named.items():
        if name != READ:
            yield from paths - pages if name in map(_in_conf, _LISTS_OF_PAGES) else paths


def read_by_conf(project: Project) -> list[str]:
    """List the project's files and folders that conf.py has read, imported or searched."""
    root = project.sources.root
    used = map(Path, project.confs.used) if project.confs else ()
    paths = (path.relative_to(root).as_posix() for path in used if path.is_relative_to(root))
    return [path for path in paths if path != project.conf_path]


def themes(project: Project, variant: Variant) -> Iterator[str]:
    """List the files of the project's own themes."""
    home = posixpath.dirname(project.conf_path or "")
    for folder in strings_in(project.conf_run(variant).values.get("html_theme_path")):
        state, path = project.sources.locate(posixpath.join(home, folder))
        names = project.sources.tree.files_below(path) if state == "folder" else ()
        yield from (f"{path}/{name}" for name in names if "__pycache__" not in name)


def own_extensions(project: Project, variant: Variant) -> Iterator[str]:
    """List the extensions whose code is a part of the project's repository."""
    top = top_of(project.sources.root) or project.sources.root
    searched = map(Path, project.conf_run(variant).search_path)
    folders = [f for f in searched if f.is_relative_to(top) and "site-packages" not in f.parts]
    for name in project.conf(variant).extensions:
        stems = (folder.joinpath(*name.split(".")) for folder in folders)
        is_own = any(Path(f"{s}.py").is_file() or (s / "__init__.py").is_file() for s in stems)
        if is_own and not name.startswith("docweir"):
            yield name


def conf_code(project: Project) -> str:
    """Return conf.py without its comments and plain assignments, of which the values tell all."""
    text = project.sources.read(project.conf_path or "").text
    with suppress(SyntaxError):
        return "\n".join(ast.dump(s) for s in ast.parse(text).body if not _is_plain(s))
    return text


def _is_plain(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign([ast.Name()], value) | ast.AnnAssign(ast.Name(), _, ast.expr() as value):
            return not any(isinstance(node, ast.Call | ast.Lambda) for node in ast.walk(value))
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def strings_in(value: object) -> Iterator[str]:
    """Yield the strings in a value of conf.py, at any depth."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item)
    elif isinstance(value, str) and value:
        yield value
