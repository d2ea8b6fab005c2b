"""A file that is missing where git ignores it is one that the team's build writes."""

import pytest

PAGES = {
    "guide.adoc": "= Guide\n\ninclude::guide-gen.adoc[]\n\nSee {name} in <<options>>.\n",
    "guide.rst": "Guide\n=====\n\n.. include:: guide-gen.rst\n\nSee |name|.\n",
    "guide.md": "# Guide\n\n```{include} guide-gen.md\n```\n",
    "image.adoc": "= Guide\n\nimage::guide-gen.png[Plan]\n",
}


@pytest.mark.parametrize("page", PAGES)
def test_it_is_a_warning_that_says_so(project, page):
    settings = "markdown = true\nstyles = []\n"
    project.write({page: PAGES[page], "docweir.toml": settings, ".gitignore": "*-gen.*\n"})
    findings = project.lint(use_cache=True)
    assert "seems generated" in findings[0].message
    assert {finding.severity for finding in findings} == {"warning"}

    project.write({".gitignore": "other\n"})
    [missing] = project.lint("References.MissingFile", use_cache=True)
    assert (missing.severity, "does not exist" in missing.message) == ("error", True)


@pytest.mark.parametrize("target", ["guide-gen.txt", "https://example.org/guide.txt"])
@pytest.mark.parametrize(
    ("delimiter", "is_code"), [("----", True), ("....", True), ("====", False)]
)
def test_unread_code_hides_no_dead_reference(project, target, delimiter, is_code):
    page = f"= Guide\n\n{delimiter}\ninclude::{target}[]\n{delimiter}\n\nSee <<options>>.\n"
    project.write({"guide.adoc": page, ".gitignore": "*-gen.*\n"})
    assert [f.severity for f in project.lint("References.BrokenXref")] == ["error"] * is_code


def test_the_including_file_is_not_what_was_meant(project):
    project.write({"guide.adoc": PAGES["guide.adoc"]})
    assert "Did you mean" not in project.lint("References.MissingFile")[0].message


def test_it_may_define_any_attribute_but_a_slip_or_a_later_one(project):
    page = (
        "= Guide\n:product: Sluice\n\ninclude::guide-gen.adoc[]\n\n"
        "See {name}.\n\nSee {prodcut}.\n\nSee {later}.\n\n:later: now\n"
    )
    project.write({"guide.adoc": page, ".gitignore": "*-gen.*\n"})
    assert [f.line for f in project.lint("Attributes.Undefined")] == [8, 10]
