"""Adding scripts, styles and other files to a site."""

import shutil
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from docweir.source.atomic import replace_file


def add_to_page(app: Sphinx, *files: Path) -> None:
    """Add scripts and styles to one page, in `html-page-context`, and copy them on first use."""
    for file in files:
        copy, data = Path(app.outdir, "_static", file.name), file.read_bytes()
        if not copy.is_file() or copy.read_bytes() != data:
            copy.parent.mkdir(parents=True, exist_ok=True)
            replace_file(copy, data, durable=False)  # Another process may be about to read it.
        if file.suffix == ".css":
            app.add_css_file(file.name)
        else:
            app.add_js_file(file.name)


def add_static_folder(config: Config, beside: str, not_copied: str = "") -> None:
    """Publish the folder `static` beside a module. Copy buttons skip the selector `not_copied`."""
    # First, so that a project's own file of the same name replaces it.
    config.html_static_path = [str(Path(beside).with_name("static")), *config.html_static_path]
    if not_copied and "copybutton_exclude" in config:
        config.copybutton_exclude = ", ".join(filter(None, (config.copybutton_exclude, not_copied)))


def copy_file(source: Path, copy: Path) -> None:
    copy.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, copy)
