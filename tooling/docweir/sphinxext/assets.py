"""Scripts and styles that only the pages which need them get."""

from pathlib import Path

from sphinx.application import Sphinx

from docweir.source.atomic import replace_file


def add_to_page(app: Sphinx, *files: Path) -> None:
    """Call it for the event `html-page-context`. A site that never does so has no copy either."""
    for file in files:
        copy, data = Path(app.outdir, "_static", file.name), file.read_bytes()
        if not copy.is_file() or copy.read_bytes() != data:
            copy.parent.mkdir(parents=True, exist_ok=True)
            replace_file(copy, data, durable=False)  # Another process may be about to read it.
        if file.suffix == ".css":
            app.add_css_file(file.name)
        else:
            app.add_js_file(file.name)
