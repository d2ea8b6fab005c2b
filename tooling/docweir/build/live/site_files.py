"""The files whose change needs every page to be built again."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from sphinx.application import Sphinx

from docweir.sphinxext.context import current


def files_of_whole_site(app: Sphinx) -> Iterator[str]:
    """Yield the files that bear on every page: attributes, conf.py, its modules and assets."""
    project, variant = current(app.env)
    root, config = project.settings.root, app.config
    with project.sources.recording() as facts:
        project.rst_options(variant)
    yield from (str(root / path) for path in facts.paths())
    for folder in (root, app.srcdir):
        yield from (str(folder / name) for name in ("conf.py", "docutils.conf"))
    for module in list(sys.modules.values()):
        file = getattr(module, "__file__", None) or ""
        if file.startswith(f"{root}{os.sep}") and "site-packages" not in file:
            yield file
    assets = [*config.templates_path, *config.html_static_path, *config.html_extra_path]
    assets += [*config.html_theme_path, config.html_logo, config.html_favicon]
    for asset in filter(None, assets):
        path = Path(app.confdir, asset)
        yield from map(str, (path, *path.rglob("*")))
