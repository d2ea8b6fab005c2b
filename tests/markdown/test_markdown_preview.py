"""After each edit of Markdown, the preview's site is what a cold build gives."""

from docweir.build import LiveSite, build
from docweir.project import Project
from docweir.settings import load_settings
from sites import differing, files_in

SOURCES = {
    "docweir.toml": "markdown = true\nattribute-files = ['_names.adoc']\n",
    "_names.adoc": ":product: Larkspur\n",
    "index.md": "# Home\n\nSee [](a.md#set-up) and [the data](data.csv).\n\n```{toctree}\na\n```\n",
    "a.md": "# A\n\n## Set up\n\n```{include} part.txt\n```\n\n```{include} later.txt\n```\n",
    "part.txt": "Use {{ product }}.\n",
}
EDITS = [
    {"part.txt": "Try {{ product }}.\n", "later.txt": "A late arrival.\n", "data.csv": "a,b\n"},
    {"a.md": SOURCES["a.md"].replace("Set up", "Set UP")},
    {"_names.adoc": ":product: Foxglove\n"},
]


def test_a_rebuild_equals_a_cold_build(project, tmp_path):
    with LiveSite("default") as site:
        site.rebuild(load_settings(start=project.write(SOURCES).root))
        for edit in EDITS:
            settings = load_settings(start=project.write(edit).root)
            outcome = site.rebuild(settings)
            cold = build(Project(settings), settings.select([]), tmp_path / "cold", strict=False)
            with site.folder() as folder:
                published = files_in(tmp_path / "cold/default")
                assert differing(files_in(folder), published) == [".docweir-output"], edit
            assert outcome.warnings == cold["default"].warnings, edit
