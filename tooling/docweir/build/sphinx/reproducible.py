"""What makes the same sources give the same bytes, on any day."""

import os
import zipfile
from pathlib import Path

from sphinx.application import ENV_PICKLE_FILENAME, Sphinx
from sphinx.builders import Builder

from docweir.patches import internals

# 1980-01-01, the first day that a zip file can record.
_FIRST_DAY = (1980, 1, 1, 0, 0, 0)
_FIRST_SECOND = "315532800"


def leave_out_dates(app: Sphinx) -> None:
    """Keep the day of the build out of the output, unless conf.py or the environment asks."""
    if "SOURCE_DATE_EPOCH" not in os.environ:
        # Not before: `|today|` and the year of the copyright are the writer's own choice.
        app.connect("write-started", _fix_date)


def _fix_date(app: Sphinx, builder: Builder) -> None:
    if builder.name in ("epub", "gettext"):
        os.environ["SOURCE_DATE_EPOCH"] = _FIRST_SECOND
    elif builder.format != "html" and not (app.config.today or app.config.today_fmt):
        app.config.today = " "
        if builder.name == "latex" and "date" not in app.config.latex_elements:
            internals.blank_latex_date(builder)


def write_empty_environment(app: Sphinx) -> None:
    """Make an empty file for json and pickle to copy. The real one has this machine's paths."""
    Path(app.doctreedir, ENV_PICKLE_FILENAME).touch()


def normalize_output(app: Sphinx) -> None:
    folder = Path(app.outdir)
    # A digest of the configuration, with this machine's paths. Only a build in place reads it.
    (folder / ".buildinfo").unlink(missing_ok=True)
    if app.builder.name in ("json", "pickle"):
        (folder / ENV_PICKLE_FILENAME).unlink()
    if app.builder.name == "gettext":
        for template in folder.rglob("*.pot"):
            # Its places are from this folder, which is one level deeper than where it is published.
            template.write_bytes(template.read_bytes().replace(b"\n#: ../", b"\n#: "))
    if app.builder.name == "epub":
        _repack(folder / f"{app.config.epub_basename}.epub")


def _repack(book: Path) -> None:
    """Pack an EPUB again, without the times and modes that its files happened to have."""
    with zipfile.ZipFile(book) as archive:
        members = [(info, archive.read(info)) for info in archive.infolist()]
    with zipfile.ZipFile(book, "w") as archive:
        for info, data in members:
            entry = zipfile.ZipInfo(info.filename, _FIRST_DAY)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, info.compress_type)
