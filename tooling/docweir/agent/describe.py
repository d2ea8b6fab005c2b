"""The task that tells lint what `conf.py` and its extensions make of each variant."""

from __future__ import annotations

import io
import os
import sys
from contextlib import nullcontext, suppress
from typing import TYPE_CHECKING, Any

from . import settings
from .conf import Tags, failure_in, run_conf
from .inputs import Inputs

if TYPE_CHECKING:
    from .application import Application

_IFCONFIG = "sphinx.ext.ifconfig"


def answer(request: dict[str, Any]) -> dict[str, Any]:
    inputs = Inputs(request["conf"])
    of_conf: set[str] = set()
    results, calls_of_conf, extension_files = [], 0, set()
    for name, given in request["variants"]:
        tags, earlier = Tags(given), len(inputs.written)
        files, calls = inputs.files(), inputs.outside_calls
        try:
            values = run_conf(request, tags)
        except (Exception, SystemExit) as error:
            line, cause = failure_in(request["conf"], error)
            return {"failure": (line, cause, isinstance(error, ImportError))}
        of_conf |= inputs.files() - files
        calls_of_conf += inputs.outside_calls - calls
        try:
            result = _of_conf(values, [tag for tag in tags if tag not in given])
        except TypeError as error:
            return {"failure": (0, f"a setting has the wrong type: {error}", False)}
        result["written"] = inputs.written[earlier:]
        result["generated"] = _pages_among(result["written"], request["source"], result["conf"])
        if request["starts_sphinx"] and not _is_plain(request, values):
            open(os.path.join(request["scratch"], "sphinx"), "w").close()
            extension_files |= _ask_sphinx(
                {**request, "variant": name}, tags, values, result, inputs
            )
        # What conf.py does without here, the environment that publishes may have.
        if not request["starts_sphinx"] or inputs.absent_modules:
            result["conf"]["is_complete"] = False
        result["missing"] = [*result.get("missing", ()), *inputs.absent_modules]
        result["conf"]["tags"] = sorted(set(result["conf"]["tags"]).difference(given))
        result["conf"]["writes_files"] = bool(inputs.outside_calls) or any(
            path.startswith(request["source"]) for path in inputs.written
        )
        results.append(result)

    def kept(paths: Any) -> list[str]:
        return sorted(path for path in paths if not path.startswith(request["scratch"]))

    folders = [os.path.abspath(folder) for folder in sys.path]
    return {
        "variants": results,
        "of_conf": kept(of_conf - set(inputs.written)),
        "read": kept(inputs.files() | extension_files),
        "written": kept(set(inputs.written)),
        "sought": kept(set(inputs.sought)),
        "search_path": folders,
        "variables": sorted(inputs.variables),
        "conf_calls_out": calls_of_conf > 0,
        "extensions_call_out": inputs.outside_calls > calls_of_conf,
    }


def _of_conf(values: dict[str, Any], tags: list[str]) -> dict[str, Any]:
    conf = {**settings.own_fields(values), **settings.fields(values), "tags": tags}
    # Until Sphinx has started, `setup` may still change any value.
    if _IFCONFIG in values.get("extensions", ()) and "setup" not in values:
        conf["values"] = settings.literals(values)
    return {
        "conf": {**conf, "is_complete": True},
        "values": settings.all_values(values),
        "search_path": [os.path.abspath(folder) for folder in sys.path],
    }


def _is_plain(request: dict[str, Any], values: dict[str, Any]) -> bool:
    """Tell whether docweir knows already all that Sphinx could say, which takes long to start."""
    known = request["known"]
    if not known or "setup" in values or "docutils" in sys.modules:
        return False
    for name, usual in known.items():
        value = values.get(name, [])
        if not all(item in usual for item in (value if isinstance(value, list) else [value])):
            return False
    return True


def _ask_sphinx(
    request: dict[str, Any],
    tags: Tags,
    values: dict[str, Any],
    result: dict[str, Any],
    inputs: Inputs,
) -> set[str]:
    """Add to a variant's result what Sphinx says, and return the files of the extensions."""
    warnings, earlier = io.StringIO(), len(inputs.written)
    try:
        from .application import application
        from .undo import undoing_writes

        undoing = undoing_writes(request["root"]) if request["undoes"] else nullcontext()
        with undoing, application(request, tags, values, warnings) as app:
            app.env.find_files(app.config, app.builder)
            app.emit_to_each("env-before-read-docs", app.env, sorted(app.env.found_docs))
            conf = {**result["conf"], **_of_sphinx(app, values, tags)}
            conf["lacks_summaries"] = "autosummary" in warnings.getvalue()
            written = [*result["written"], *inputs.written[earlier:]]
            generated = _pages_among(written, request["source"], conf)
            changed = _hooked_sources(app, (*conf["rst_suffixes"], *conf["myst_suffixes"]))
    except (Exception, SystemExit) as error:
        result["failures"] = {"Sphinx": f"{type(error).__name__}: {error}"}
        result["conf"]["is_complete"] = False
        return set()
    conf["is_complete"] = not (app.missing or app.failures)
    result.update(conf=conf, generated=generated, missing=app.missing, failures=app.failures)
    result["changed"] = {path: texts for path, texts in changed.items() if os.path.exists(path)}
    files = (getattr(extension.module, "__file__", None) for extension in app.extensions.values())
    return {file for file in files if file and f"{os.sep}sphinx{os.sep}" not in file}


def _of_sphinx(app: Application, values: dict[str, Any], tags: Tags) -> dict[str, Any]:
    from sphinx.application import builtin_extensions

    from .markup import markup_of, targets_of

    now = app.settings()
    myst = vars(getattr(app.env, "myst_config", None) or Tags)
    now.update({f"myst_{name}": value for name, value in myst.items() if f"myst_{name}" in now})
    # The settings of a missing extension are only in conf.py.
    conf = settings.fields({**values, **now})
    loaded = app.asked_for.difference(builtin_extensions, values.get("extensions", ()))
    if "myst_enable_extensions" in now:  # MyST-NB sets it up in a way of its own.
        loaded.add("myst_parser")
    has_failed = any(name.startswith("sphinx.ext.intersphinx") for name in app.failures)
    if has_failed:  # It drops what it refuses.
        del conf["intersphinx"]
    elif "intersphinx_mapping" in now or not (app.missing or app.failures):
        conf["intersphinx"] = app.remote_inventories
    early_tags, early = app.before_builder
    if _IFCONFIG in app.extensions:
        # What changes once there is a builder may depend on the builder.
        steady = set(settings.literals(early)).intersection(settings.literals(now))
        is_sure = not ("conf.py" in app.failures or app.listeners_of("source-read"))
        unset = {name: value for name, value in values.items() if name not in now}
        # Paths differ between checkouts, and the order of a set between runs.
        own = (p for p in steady if str(app.srcdir) not in p[1] and not isinstance(now[p[0]], set))
        conf["values"] = sorted([*own, *settings.literals(unset)]) if is_sure else []
    return {
        **conf,
        **markup_of(app),
        "tags": [*tags, *early_tags],
        "loaded": sorted(name for name in loaded if not name.startswith("sphinx.builders.")),
        "targets": sorted(set(targets_of(app))),
        "resolves_references": bool(app.listeners_of("missing-reference")),
    }


def _pages_among(paths: list[str], source: str, conf: dict[str, Any]) -> dict[str, str]:
    """Return the text of each of these files that may be a page."""
    suffixes = (*conf["rst_suffixes"], *conf["myst_suffixes"], *conf["extension_suffixes"])
    pages = {}
    for path in set(paths):
        if path.startswith(os.path.join(os.path.abspath(source), "")) and path.endswith(suffixes):
            with suppress(OSError), open(path, encoding="utf-8", errors="replace") as file:
                pages[path] = file.read()
    return pages


def _hooked_sources(app: Application, suffixes: tuple[str, ...]) -> dict[str, tuple[str, str]]:
    """Return each source that a `source-read` hook changes, as it is typed and as it is read."""
    changed = {}
    app.env.find_files(app.config, app.builder)
    for name in sorted(app.env.found_docs) if app.listeners_of("source-read") else ():
        path = str(app.env.doc2path(name))
        if not path.endswith(suffixes):
            continue
        with suppress(OSError, UnicodeError):  # Lint reports a file that cannot be read.
            with open(path, encoding="utf-8-sig") as file:
                typed = file.read()
            source = [typed]
            app.env.prepare_settings(name)
            app.emit_to_each("source-read", name, source)
            if source[0].rstrip() != typed.rstrip():
                changed[path] = typed, source[0]
    return changed
