"""When the choice of static files needs a search of all sources, which a preview waits for."""

from pathlib import Path

import pytest
import sphinx_copybutton

from docweir.project import Project
from docweir.project.static_files import static_files
from docweir.project.typed_names import TypedNames
from docweir.settings import load_settings

COPY_BUTTON = str(Path(sphinx_copybutton.__file__).with_name("_static"))


@pytest.mark.parametrize(
    ("folder", "searches"), [(COPY_BUTTON, 0), ("_static", 1)], ids=["stock", "own"]
)
def test_only_a_projects_own_files_start_a_search(project, monkeypatch, folder, searches):
    project.with_variants().write({"guide.adoc": "= Guide\n", "_static/plan.svg": "<svg/>"})
    calls, search = [], TypedNames.in_sources
    monkeypatch.setattr(TypedNames, "in_sources", lambda self: calls.append(1) or search(self))
    opened = Project(load_settings(project.root / "docweir.toml"))
    variant = next(iter(opened.settings.variants.values()))
    files = static_files(opened, variant, {"html_static_path": [folder]}, lambda _: False)
    assert any(file.name.endswith(".svg") for file in files)
    assert len(calls) == searches
