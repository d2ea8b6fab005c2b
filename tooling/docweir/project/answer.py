"""Asking the agent what `conf.py` and its extensions make of each variant."""

import os
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from docweir import limits
from docweir.errors import FileError, Place
from docweir.formats.rst_myst.extensions import KNOWN_EXTENSIONS, extensions_of
from docweir.model import SphinxConf
from docweir.model.myst import USUAL_MYST, MystConf
from docweir.project.basis import Basis
from docweir.project.environment import SphinxEndedError, ask, python_of
from docweir.settings import Settings
from docweir.source import Sources
from docweir.source.paths import relative

_MYST = frozenset({"myst_parser", "myst_nb"})
# What some house extensions set up, for where they are not installed.
_LOADED_BY = {
    "canonical_sphinx": ("myst_parser",),
    "jupyter_book": ("myst_nb",),
    "rocm_docs": ("myst_nb", "sphinx.ext.intersphinx"),
}
# With no other values than these, docweir's own Sphinx has nothing to tell that lint lacks.
_PLAIN = {
    "extensions": sorted(KNOWN_EXTENSIONS),
    "html_theme": ["alabaster", "basic", "classic", "furo"],
    "intersphinx_mapping": [],
    "language": ["en", None],
    "primary_domain": ["py"],
}


class ConfRun(Struct, frozen=True):
    """What `conf.py` gives one variant. The defaults are for a project that has none."""

    conf: SphinxConf = SphinxConf()
    values: Mapping[str, Any] = {}  # All that it sets, as plain data.
    search_path: Sequence[str] = ()  # Where Python then looks for extensions.
    written: frozenset[str] = frozenset()  # The files that it wrote, from the root.
    generated: Mapping[str, str] = {}  # The pages that it or an extension wrote, with their text.


class Answer(Struct):
    runs: dict[str, ConfRun]  # By variant.
    used: list[str]  # The files and folders that conf.py itself has read or imported.
    missing: list[str]  # Extensions and themes.
    failures: dict[str, str]  # The cause, by extension.
    basis: Basis
    conf_calls_out: bool  # It asks a program or a server, so only running it tells its values.
    is_repeatable: bool  # No extension does, and no input changed meanwhile.


def ask_about(
    settings: Settings, sources: Sources, path: str, *, starts_sphinx: bool, undoes: bool = True
) -> Answer:
    """Run the `conf.py` at `path` for each variant, and with `starts_sphinx` its extensions too.

    With `undoes`, what they write in the project is taken back.
    """
    started = time.time_ns()
    is_own = python_of(settings, sources.tree.home) == sys.executable
    variants = [(variant.name, sorted(variant.tags)) for variant in settings.variants.values()]
    try:
        reply = ask(
            settings,
            sources,
            path,
            "describe",
            variants=variants,
            known=_PLAIN if is_own else None,
            starts_sphinx=starts_sphinx,
            undoes=undoes,
        )
    except SphinxEndedError as error:
        answer = ask_about(settings, sources, path, starts_sphinx=False)
        # What it had read is not known. Only a long wait is worth not repeating.
        was_slow = time.time_ns() - started > limits.SPHINX_SECONDS * 10**9
        return replace(answer, failures={"Sphinx": f"it {error.cause}"}, is_repeatable=was_slow)
    if failure := reply.get("failure"):
        line, cause, is_import = failure
        where = "where docweir is installed, or name its environment with the setting 'python'"
        advice = f". Install what conf.py imports {where if is_own else 'in that environment'}."
        raise FileError(Place(path, line), cause + advice * is_import)
    results = reply["variants"]
    try:
        runs = [_run(sources.root, result) for result in results]
    except msgspec.ValidationError as error:
        raise FileError(path, f"a setting has the wrong type: {error}") from None
    # A program that conf.py runs may touch the files that it reads, each time.
    checked_anew = {p for p in reply["of_conf"] if reply["conf_calls_out"] and p[-3:] != ".py"}
    read = [file for file in reply["read"] if file not in checked_anew]
    inputs = (*read, *reply["written"], *reply["search_path"])
    basis = Basis.of(inputs, reply["sought"], reply["variables"])
    return Answer(
        dict(zip(settings.variants, runs, strict=True)),
        [file for file in reply["of_conf"] if file.startswith(str(sources.root))],
        sorted({name for result in results for name in result.get("missing", ())}),
        {name: why for result in results for name, why in result.get("failures", {}).items()},
        basis,
        reply["conf_calls_out"],
        not reply["extensions_call_out"] and not any(_changed_since(f, started) for f in read),
    )


def _changed_since(path: str, moment: int) -> bool:
    return os.path.isfile(path) and moment <= Path(path).stat().st_mtime_ns <= time.time_ns()  # noqa: PTH113


def _run(root: Path, result: dict[str, Any]) -> ConfRun:
    from docweir.formats.rst_myst.hooks import edits_between

    settings = result["conf"].pop("myst")
    conf = msgspec.convert(result["conf"], SphinxConf)
    if not conf.is_complete:
        usual = (other for name in conf.extensions for other in _LOADED_BY.get(name, ()))
        conf = replace(conf, loaded=tuple(sorted({*conf.loaded, *usual})))
    changed = sorted(result.get("changed", {}).items())
    edits = tuple((relative(file, root), tuple(edits_between(*texts))) for file, texts in changed)
    return ConfRun(
        replace(conf, myst=_myst(conf, settings), edits=edits),
        result["values"],
        result["search_path"],
        frozenset(relative(file, root) for file in result["written"]),
        {relative(file, root): text for file, text in result["generated"].items()},
    )


def _myst(conf: SphinxConf, settings: dict[str, Any]) -> MystConf | None:
    is_loaded = any(map(conf.has_extension, _MYST))
    if _MYST.intersection(conf.extensions) or (is_loaded and conf.is_complete):
        is_complete = conf.is_complete or not conf.has_setup
        return replace(MystConf().updated(settings), is_complete=is_complete)
    # Only MyST-Parser has such settings, so an extension that could not be asked sets it up.
    if not (is_loaded or (settings and extensions_of(conf).add_markup)):
        return None
    # Such an extension mostly turns on some of its syntax too.
    own = USUAL_MYST.updated(settings)
    syntax = own.enable_extensions | USUAL_MYST.enable_extensions | {"dollarmath", "substitution"}
    return replace(own, enable_extensions=syntax, is_complete=False)
