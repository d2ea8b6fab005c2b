"""The files and pages that `conf.py` names, after a move."""

import ast
import os
import posixpath
import re
from collections.abc import Iterator, Mapping

from docweir.comparison.configuration import strings_in
from docweir.model import Change
from docweir.project import Project
from docweir.refactor.patch import Patch
from docweir.refactor.proof import Refusal
from docweir.source import SourceFile, Span

# In these settings, even a bare word is a path. Elsewhere it takes a suffix or a slash.
_HOLDS_PATHS = re.compile(r".*_(?:paths?|dirs?|patterns|files)")
_LOOKS_LIKE_PATH = re.compile(r"[^:\n]*(?:/|\.\w+$)[^:\n]*")
_FROM_SOURCE = ("exclude_patterns", "include_patterns", "locale_dirs")
_HOME = ("root_doc", "master_doc")
_MARKUP = ("rst_prolog", "rst_epilog")
_IN_DIRECTIVE = re.compile(r":: +/(\S+)")


def follow_in_conf(patch: Patch, pages: Mapping[str, str]) -> None:
    """Respell what conf.py names, or refuse. `pages` has the new name of each page that moves."""
    project = patch.project
    if not project.conf_path:
        return
    _require_unused(patch)
    file = project.sources.read(project.conf_path)
    for statement in ast.walk(ast.parse(file.text)):
        setting, value = _assignment(statement)
        for node in _page_names(setting, value):
            if isinstance(node, ast.Constant) and node.value in pages:
                patch.add(_retyped(file, node, str(node.value), pages[str(node.value)]))
        for node in _strings(value) if setting not in _MARKUP else ():
            for old, new in _respelled(patch, setting, str(node.value)):
                patch.add(_retyped(file, node, old, new))
    trial = patch.trial()
    for variant in project.settings.variants.values():
        for setting, given in trial.conf_run(variant).values.items():
            for typed in strings_in(given):
                for old, _ in _respelled(patch, setting, typed):
                    raise Refusal(
                        f"'{setting}' in {file.path} names '{old}', and docweir can only follow a "
                        "string that is the whole path"
                    )


def _require_unused(patch: Patch) -> None:
    """Refuse to move what conf.py reads or imports, since it would look for that in vain."""
    project, confs = patch.project, patch.project.confs
    assert confs
    code = {
        os.path.join(folder, *name.split("."))  # noqa: PTH118
        for variant in project.settings.variants.values()
        for folder in project.conf_run(variant).search_path
        for name in project.conf(variant).extensions
    }
    for path in patch.moves:
        file = project.sources.root / path
        modules = (file.with_suffix(""), *file.parents) if file.suffix == ".py" else ()
        if str(file) in confs.used or not code.isdisjoint(map(str, modules)):
            raise Refusal(f"{project.conf_path} reads or imports '{path}'. Move it by hand")


def _assignment(node: ast.AST) -> tuple[str, ast.expr | None]:
    """Return the setting that a statement gives or adds to, and what it gives."""
    match node:
        case ast.Assign([target, *_], value) | ast.AugAssign(target, _, value):
            pass
        case ast.AnnAssign(target, _, ast.expr() as value):
            pass
        case ast.Expr(ast.Call(ast.Attribute(target, "append" | "extend" | "update"), [value])):
            pass
        case _:
            return "", None
    while isinstance(target, ast.Subscript):
        target = target.value
    return (target.id, value) if isinstance(target, ast.Name) else ("", None)


def _strings(node: ast.expr | None) -> Iterator[ast.Constant]:
    """Yield the strings that become values as they are, and not through a call or an operator."""
    match node:
        case ast.Constant(str()):
            yield node
        case ast.List(items) | ast.Tuple(items) | ast.Set(items) | ast.Dict(_, items):
            yield from (string for item in items for string in _strings(item))
        case ast.IfExp(_, first, second):
            yield from (*_strings(first), *_strings(second))


def _page_names(setting: str, value: ast.expr | None) -> Iterator[ast.expr | None]:
    if setting in _HOME or setting.endswith("_appendices"):
        yield from _strings(value)
    elif setting == "html_sidebars" and isinstance(value, ast.Dict):
        yield from value.keys
    elif value and (setting == "man_pages" or setting.endswith("_documents")):
        yield from (n.elts[0] for n in ast.walk(value) if isinstance(n, ast.Tuple) and n.elts)


def _respelled(patch: Patch, setting: str, typed: str) -> Iterator[tuple[str, str]]:
    """Yield the paths in a string that must change, each with its new spelling."""
    project = patch.project
    if setting in _MARKUP:
        paths, starts = _IN_DIRECTIVE.findall(typed), [project.settings.source]
    elif _HOLDS_PATHS.fullmatch(setting) or _LOOKS_LIKE_PATH.fullmatch(typed):
        paths, starts = [typed], _starts(project, setting)
    else:
        return
    for path in paths:
        fixed, *glob = re.split(r"(/[^/]*[*?\[].*|/$)", path, maxsplit=1)
        places = ((s, project.sources.locate(posixpath.join(s, fixed))) for s in starts)
        start, found = next((p for p in places if p[1].state in ("file", "folder")), ("", None))
        if found is None or found.path == start:
            continue
        before = posixpath.relpath(f"/{found.path}", f"/{start}")
        new = posixpath.relpath(f"/{patch.place_of(found.path)}", f"/{patch.place_of(start)}")
        if new != before and new.startswith("../") and start not in starts[:2]:
            raise Refusal(f"'{setting}' in {project.conf_path} needs '{path}' to be in '{start}'")
        if new != before:
            yield path, new + "".join(glob)


def _starts(project: Project, setting: str) -> list[str]:
    """Return the folders that a path may start from, the likeliest first."""
    own = posixpath.dirname(project.conf_path or "") or "."
    if setting in _FROM_SOURCE:
        return [project.settings.source] * 2
    values = [project.conf_run(variant).values for variant in project.settings.variants.values()]
    folders = (
        project.sources.locate(posixpath.join(own, folder)).path
        for name in ("html_static_path", "templates_path")
        for folder in strings_in([given.get(name) for given in values])
    )
    return [own, project.settings.source, *dict.fromkeys(folders)]


def _retyped(file: SourceFile, node: ast.expr, old: str, new: str) -> Iterator[Change]:
    start, end = (
        file.line_starts[line - 1] + len(file.lines[line - 1].encode()[:column].decode())
        for line, column in (
            (node.lineno, node.col_offset),
            (node.end_lineno or node.lineno, node.end_col_offset or 0),
        )
    )
    if not set(new) & set("\\\"'"):  # Or else the values tell that it did not follow.
        whole = re.compile(rf"(?<![\w.-]){re.escape(old)}(?![\w./-])")
        for found in whole.finditer(file.text, start, end):
            yield Change(Span(file.path, *found.span()), new)
