"""The editor's quick first answer, and readings that variants share."""

import pytest

from docweir import Workspace
from docweir.lint.draft import draft_findings
from docweir.project import Project

MODULES = {f"m{n}.adoc": f'[id="m{n}_{{context}}"]\n== Part {n}\n\nText.\n' for n in range(20)}
BOOK = "= Book\n:context: book\n\n" + "".join(f"include::{name}[]\n\n" for name in MODULES)


@pytest.fixture
def readings(monkeypatch):
    monkeypatch.setenv("DOCWEIR_JOBS", "1")
    read, made = Project.read, []

    def recorded(self, page, variant, **options):
        made.append(read(self, page, variant, **options))
        return made[-1]

    monkeypatch.setattr(Project, "read", recorded)
    return made


def test_a_draft_reads_few_modules_and_finds_what_the_exact_lint_does(project, readings):
    files = {**MODULES, "book.adoc": BOOK, "m1.adoc": ":early: one\n\n" + MODULES["m1.adoc"]}
    files["m9.adoc"] += "\nIt is {early}.\n"
    workspace = Workspace.open(project.with_variants().write(files).root)
    last = workspace.lint()
    typed = "\nThe {edition}, e.g. in <<m19_{context}>> and <<nowhere>>.\n"
    workspace.update("m9.adoc", files["m9.adoc"] + typed)
    readings.clear()
    draft = draft_findings(last, workspace.refresh(), "m9.adoc")
    assert max(len(reading.anchors) for reading in readings) == 4
    assert draft == workspace.lint().findings
    rules = ["Attributes.Undefined", "House.Latinisms", "References.BrokenXref"]
    assert [finding.rule for finding in draft] == rules


def test_a_short_book_needs_no_draft(project):
    project.write({"m0.adoc": MODULES["m0.adoc"], "book.adoc": "= Book\n\ninclude::m0.adoc[]\n"})
    workspace = Workspace.open(project.root)
    assert draft_findings(workspace.lint(), workspace.project, "m0.adoc") is None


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
