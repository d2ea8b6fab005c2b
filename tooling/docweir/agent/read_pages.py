"""The task of `lint --sphinx`: read every page, resolve its references, and return the warnings."""

from __future__ import annotations

import logging
import os
import re
import sys
from typing import Any

import sphinx
from docutils import nodes
from docutils.parsers.rst import directives
from sphinx import addnodes
from sphinx.util.logging import NAMESPACE, WarningLogRecordTranslator
from sphinx.util.tags import Tags as SphinxTags

from .application import Application, application
from .conf import Tags
from .undo import undoing_writes

# A notebook's code may take long, and may reach the network.
_NOT_EXECUTED = {"nbsphinx_execute": "never", "nb_execution_mode": "off"}
_TAKE_SUBSTITUTIONS = ("code-block", "sourcecode", "code", "literalinclude")


def answer(request: dict[str, Any]) -> dict[str, Any]:
    _prefer_own_code(request["home"], request["root"])
    log = _Log()
    try:
        with undoing_writes(request["root"]), application(request, Tags(request["tags"])) as app:
            log.install()
            _prepare(app, request)
            _read(app, log)
            return {"version": sphinx.__version__, "warnings": log.warnings, **_facts(app)}
    except (Exception, SystemExit) as error:
        cause = getattr(error, "orig_exc", None) or error
        crash = log.page, f"{type(cause).__name__}: {cause}"
        return {"version": sphinx.__version__, "crash": crash}


def _prefer_own_code(home: str, root: str) -> None:
    """Have a copy of the project, such as an earlier commit, import its own modules."""
    for index, folder in enumerate(sys.path):
        if (folder + os.sep).startswith(home + os.sep) and "-packages" not in folder:
            copy = root + folder[len(home) :]
            sys.path[index] = copy if os.path.isdir(copy) else folder


class _Log(logging.Filter):
    """The warnings that Sphinx would print, once it has applied `suppress_warnings`."""

    def __init__(self) -> None:
        super().__init__()
        self.warnings: list[dict[str, Any]] = []
        self._translator: Any = None  # Sphinx's filter that turns a warning's node into a string.
        self.docstrings: dict[str, list[str]] = {}  # By the name of the object.
        self.page = ""  # The file that Sphinx is at.

    def install(self) -> None:
        for handler in logging.getLogger(NAMESPACE).handlers:
            for index, other in enumerate(handler.filters):
                if isinstance(other, WarningLogRecordTranslator):
                    self._translator = other
                    handler.filters[index] = self

    def filter(self, record: logging.LogRecord) -> bool:
        node, message = getattr(record, "location", None), record.getMessage()
        self._translator.filter(record)
        kinds = (getattr(record, key, None) for key in ("type", "subtype"))
        warning = {
            "message": message,
            "kind": ".".join(filter(None, kinds)),
            "location": str(getattr(record, "location", None) or ""),
            "page": self.page,
        }
        if place := re.search(r"docstring of (.*):(\d+)$", warning["location"]):
            lines = self.docstrings.get(place[1], [])
            warning["line"] = "".join(lines[int(place[2]) - 1 :][:1])
        if isinstance(node, nodes.Inline) and isinstance(node, nodes.Element):
            warning["typed"] = node.rawsource
        if isinstance(node, addnodes.pending_xref):
            role = node.get("refdomain"), node.get("reftype")
            warning.update(target=str(node["reftarget"]), role=":".join(filter(None, role)))
        earlier = (other["message"] for other in self.warnings)
        if not (getattr(record, "once", False) and message in earlier):
            self.warnings.append(warning)
        return False


def _prepare(app: Application, request: dict[str, Any]) -> None:
    """Have Sphinx read only what the variant has."""
    config = app.config
    excluded = (re.sub(r"[*?[]", r"[\g<0>]", path) for path in request["excluded"])
    config.exclude_patterns = [*config.exclude_patterns, *excluded, *request["patterns"]]
    for name, value in _NOT_EXECUTED.items():
        if name in config:
            config[name] = value
    if hasattr(app.env, "mystnb_config"):
        app.env.mystnb_config.execution_mode = "off"
    registered: dict[str, Any] = vars(directives)["_directives"]
    for name in filter(registered.__contains__, _TAKE_SUBSTITUTIONS):
        options = {"substitutions": directives.flag, **registered[name].option_spec}
        registered[name] = type(name, (registered[name],), {"option_spec": options})
    tags = SphinxTags([_tag_name(tag) for tag in (*request["conditions"], *app.tags)])

    def run(self: Any) -> Any:
        try:
            is_shown = tags.eval_condition(_tag_name(self.arguments[0]))
        except Exception:  # Lint reports it.
            is_shown = False
        self.arguments[0] = "html"
        return super(only, self).run() if is_shown else []

    only: Any = type("Only", (registered["only"],), {"run": run})
    registered["only"] = only


def _tag_name(name: str) -> str:
    return name.lower().replace("-", "_")


def _read(app: Application, log: _Log) -> None:
    env, builder = app.env, app.builder

    def start(_: object, name: str, *__: object) -> None:
        log.page = str(env.doc2path(name))

    def keep(_: object, __: object, name: str, *arguments: Any) -> None:
        log.docstrings[name] = arguments[-1]

    if "autodoc-process-docstring" in app.events.events:
        app.connect("autodoc-process-docstring", keep)
    app.connect("source-read", start, priority=0)
    app.connect("env-updated", lambda *_: setattr(log, "page", ""), priority=0)
    env.find_files(app.config, builder)
    if not env.found_docs:
        return
    if app.config.root_doc not in env.found_docs:  # It is AsciiDoc, or the build makes it.
        app.config.root_doc = min(env.found_docs)
    list(env.check_dependents(app, set(builder.read())))
    env.check_consistency()
    more: dict[str, Any] = {"tags": app.tags} if sphinx.version_info >= (9,) else {}
    for name in sorted(env.all_docs):
        start(app, name)
        env.get_and_resolve_doctree(name, builder, **more)


def _facts(app: Application) -> dict[str, Any]:
    env, source = app.env, str(app.srcdir)
    used = (os.path.join(source, path) for paths in env.dependencies.values() for path in paths)
    domains = (domain for domain in env.domains.values() if domain.name != "std")
    return {
        "files": sorted({*map(os.path.normpath, used), *map(str, map(env.doc2path, env.all_docs))}),
        "packages": sorted({o[0].partition(".")[0] for own in domains for o in own.get_objects()}),
        "missing": [name for name in app.missing if name in app.config.extensions],
        "failures": app.failures,
        "remote": app.remote_inventories,
        "disabled": list(getattr(app.config, "intersphinx_disabled_reftypes", ())),
    }
