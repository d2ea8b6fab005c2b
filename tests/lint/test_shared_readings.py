"""Readings that variants share."""

import pytest

from docweir.project import Project


@pytest.fixture
def readings(monkeypatch):
    monkeypatch.setenv("DOCWEIR_JOBS", "1")
    read, made = Project.read, []

    def recorded(self, page, variant, **options):
        made.append(read(self, page, variant, **options))
        return made[-1]

    monkeypatch.setattr(Project, "read", recorded)
    return made


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Nothing differs.", 1),
        ("Get {release}.", 2),
        ("ifdef::release[Yes.]", 2),
        ("----\n{release}\n----", 2),
        (":release: 9\n\nText.", 2),
        (".Title\n|===\n|a\n|===", 2),
    ],
)
def test_variants_share_a_reading_unless_it_uses_what_differs(project, readings, text, count):
    settings = '[variants.a]\nattributes = { release = "4.1", table-caption = "T" }\n[variants.b]\n'
    project.write({"docweir.toml": settings, "book.adoc": f"= Book\n\n{text}\n"}).lint(
        with_fixes=False
    )
    assert len(readings) == count


def test_rules_see_their_own_variant_in_a_shared_reading(project, readings):
    settings = (
        '[options."Attributes.HardcodedVersion"]\nscope = "tracked"\n'
        '[variants.a]\nattributes = { tool-version = "4.1" }\n'
        '[variants.b]\nattributes = { tool-version = "4.2" }\nforbid = ["Tool"]\n'
    )
    project.write({"docweir.toml": settings, "book.adoc": "= Book\n\nInstall Tool 4.2.\n"})
    found = [(f.rule, f.variants) for f in project.lint(with_fixes=False)]
    assert found == [("Variants.Leak", ("b",)), ("Attributes.HardcodedVersion", ("b",))]
    assert len(readings) == 1
