"""The values of `conf.py` that change what a source means, read without loading Sphinx.

It runs in another process, so that it cannot change this one's folder, modules or environment.
"""

import json
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from docweir.errors import FileError, Place
from docweir.formats.rst_myst.extensions import extensions_of
from docweir.model import SphinxConf
from docweir.model.myst import USUAL_MYST, MystConf
from docweir.project.extension_code import loaded_by
from docweir.settings import Variant
from docweir.source import Sources
from docweir.source.paths import relative
from docweir.source.stamps import Stamps

_MYST = frozenset({"myst_parser", "myst_nb"})
_SCRIPT = Path(__file__).with_name("run_conf.py")


class ConfRun(NamedTuple):
    """What `conf.py` gives one variant. The defaults are for a project that has none."""

    conf: SphinxConf = SphinxConf()
    values: Mapping[str, object] = {}  # All that it sets, as plain data.
    search_path: Sequence[str] = ()  # Where Python then looks for extensions.
    written: frozenset[str] = frozenset()  # The files that it wrote, from the root.


class Confs:
    """What one `conf.py` gives in each variant."""

    def __init__(self, sources: Sources, path: str, variants: Iterable[Variant]) -> None:
        self._path = path
        self._code = sources.read_strictly(path).text
        self.stamps = Stamps()  # Of the project's files that it has read or imported.
        tag_sets = list(dict.fromkeys(variant.tags for variant in variants))
        self._results = dict(zip(tag_sets, self._run(sources.root, tag_sets), strict=True))

    def of(self, variant: Variant) -> ConfRun:
        return self._results[variant.tags]

    def are_current(self, sources: Sources, path: str, variants: Iterable[Variant]) -> bool:
        """Tell whether `conf.py`, the files that it used and the tags are as they were."""
        return (
            (path, sources.read(path).text) == (self._path, self._code)
            and all(variant.tags in self._results for variant in variants)
            and not self.stamps.may_have_changed()
        )

    def _run(self, root: Path, tag_sets: list[frozenset[str]]) -> list[ConfRun]:
        import subprocess

        search_path = [os.path.abspath(folder) for folder in sys.path]  # noqa: PTH100
        request = [str(root / self._path), self._code, list(map(sorted, tag_sets)), search_path]
        run = subprocess.run(
            [sys.executable, "-P", _SCRIPT],
            input=json.dumps(request).encode(),
            stdout=subprocess.PIPE,
            check=False,
        )
        if not run.stdout:
            raise FileError(self._path, f"ended its process, with status {run.returncode}")
        results, used = json.loads(run.stdout)
        for path in used:
            if path.startswith(str(root)) and "__pycache__" not in path:
                self.stamps.add(path)
        return [self._checked(root, result) for result in results]

    def _checked(self, root: Path, result: dict[str, Any]) -> ConfRun:
        if failure := result.get("failure"):
            raise FileError(Place(self._path, failure[0]), failure[1])
        try:
            settings = result["conf"].pop("myst")
            own = msgspec.convert(result["conf"], SphinxConf)
            loaded = loaded_by(own.extensions, self._code, result["search_path"])
            own = replace(own, loaded=loaded, myst=_myst(own, loaded, settings))
        except msgspec.ValidationError as error:
            raise FileError(self._path, f"a setting has the wrong type: {error}") from None
        written = frozenset(relative(path, root) for path in result["written"])
        return ConfRun(own, result["values"], result["search_path"], written)


def _myst(conf: SphinxConf, loaded: Sequence[str], settings: dict[str, Any]) -> MystConf | None:
    if _MYST.intersection(conf.extensions):
        return replace(MystConf().updated(settings), is_complete=not conf.has_setup)
    # Only MyST-Parser has such settings, so some extension sets it up.
    if not (_MYST.intersection(loaded) or (settings and extensions_of(conf).add_markup)):
        return None
    # The extension that sets MyST-Parser up mostly turns on some of its syntax too.
    own = USUAL_MYST.updated(settings)
    syntax = own.enable_extensions | USUAL_MYST.enable_extensions | {"dollarmath", "substitution"}
    return replace(own, enable_extensions=syntax, is_complete=False)
