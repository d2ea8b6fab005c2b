"""The values of `conf.py` that change what a source means, read without loading Sphinx.

It runs in another process, so that it cannot change this one's folder, modules or environment.
"""

import json
import os
import sys
from collections.abc import Iterable
from pathlib import Path

import msgspec

from docweir.errors import DocweirError
from docweir.model import SphinxConf
from docweir.settings import Variant
from docweir.source import Sources
from docweir.source.stamps import Stamps

_SCRIPT = Path(__file__).with_name("run_conf.py")


class Confs:
    """What one `conf.py` gives in each variant."""

    def __init__(self, sources: Sources, path: str, variants: Iterable[Variant]) -> None:
        self._path = path
        self._code = sources.read(path).text
        self._stamps = Stamps()
        tag_sets = list(dict.fromkeys(variant.tags for variant in variants))
        self._results = dict(zip(tag_sets, self._run(sources.root, tag_sets), strict=True))

    def of(self, variant: Variant) -> SphinxConf:
        return self._results[variant.tags]

    def still_hold(self, sources: Sources, path: str, variants: Iterable[Variant]) -> bool:
        """Whether `conf.py`, the project's files that it used and the tags are as they were."""
        return (
            (path, sources.read(path).text) == (self._path, self._code)
            and all(variant.tags in self._results for variant in variants)
            and not self._stamps.may_have_changed()
        )

    def _run(self, root: Path, tag_sets: list[frozenset[str]]) -> list[SphinxConf]:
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
            raise DocweirError(f"{self._path}: ended its process, with status {run.returncode}")
        results, used = json.loads(run.stdout)
        for path in used:
            if path.startswith(str(root)) and "__pycache__" not in path:
                self._stamps.add(path)
        return [self._checked(**result) for result in results]

    def _checked(self, conf: object = None, failure: str = "") -> SphinxConf:
        if failure:
            raise DocweirError(self._path + failure)
        try:
            return msgspec.convert(conf, SphinxConf)
        except msgspec.ValidationError as error:
            raise DocweirError(f"{self._path}: a setting has the wrong type: {error}") from None
