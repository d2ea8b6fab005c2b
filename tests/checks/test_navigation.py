"""Pages that no toctree lists, patterns that match none, and entries that a variant drops."""

import pytest

UNLISTED = "Structure.UnlistedPage"
PAGE = "Glaze\n=====\n"


def index(*entries):
    lines = "".join(f"   {entry}\n" for entry in entries)
    return f"Guide\n=====\n\n.. toctree::\n   :glob:\n\n{lines}"


@pytest.fixture
def site(project):
    files = {"conf.py": "", "index.rst": index("clay"), "clay.rst": "Clay\n====\n"}
    return project.write({"docweir.toml": "styles = []\n", **files})


def found(site):
    return [(f.path, f.line, f.rule, f.severity) for f in site.lint()]


def test_a_page_in_no_toctree_is_a_warning(site):
    site.write({"glaze.rst": PAGE})
    assert found(site) == [("glaze.rst", 1, UNLISTED, "warning")]


@pytest.mark.parametrize(
    "files",
    [
        {"glaze.rst": f":orphan:\n\n{PAGE}"},
        {
            "glaze.md": "---\norphan: true\n---\n# Glaze\n",
            "conf.py": "extensions = ['myst_parser']",
        },
        {"glaze.rst": "Dip it.\n", "clay.rst": "Clay\n====\n\n.. include:: glaze.rst\n"},
        {"glaze.rst": PAGE, "index.rst": index("*")},
        {"glaze.rst": PAGE, "conf.py": "suppress_warnings = ['toc.not_included']"},
        {"glaze.rst": PAGE, "conf.py": "exclude_patterns = ['glaze.rst']"},
        {"glaze.rst": PAGE, "conf.py": "extensions = ['sphinx_external_toc']"},
        {"glaze.rst": PAGE, "index.rst": index("clay", "glase")},
    ],
)
def test_a_page_that_needs_no_entry_or_has_a_faulty_one_passes(site, files):
    assert not site.write(files).lint(UNLISTED)


@pytest.mark.parametrize("pattern", ["kilns/*", "ind*", "drafts/*"])
def test_a_pattern_that_gives_no_page_is_a_warning(site, pattern):
    conf = "exclude_patterns = ['drafts']"
    site.write({"index.rst": index("clay", pattern), "drafts/a.rst": PAGE, "conf.py": conf})
    assert found(site) == [("index.rst", 8, "References.MissingFile", "warning")]


@pytest.mark.parametrize("excluded", [True, False])
def test_the_title_of_an_entry_leaks_only_with_its_page(site, excluded):
    settings = "styles = []\n[variants.paid]\n[variants.free]\nforbid = ['Acme']\n"
    settings += "exclude = ['clay.rst']\n" * excluded
    site.write({"docweir.toml": settings, "index.rst": index("Acme clay <clay>")})
    assert [f.variants for f in site.lint()] == ([] if excluded else [("free",)])
