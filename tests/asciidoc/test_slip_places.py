"""Slips in texts without markup, and cells that only look like one."""


def test_a_cell_may_show_an_attribute_entry(project):
    table = "|===\n|:toc:\n|:icons: font\n|:kiln: gas\nUse {kiln}.\n|===\n"
    project.write({"a.adoc": f"= Guide\n:kiln: wood\n\n{table}"})
    assert project.places("Structure.Markup") == ["a.adoc:7:2 Structure.Markup"]


def test_a_slip_in_a_text_without_markup_is_at_its_own_column(project):
    line = "Read the page at xref:setup.adoc today"
    plain, marked = (f"= Guide\n\n{line}{end}.\n" for end in ("", " *now*"))
    project.write({"a.adoc": plain, "b.adoc": marked})
    assert [(f.path, f.column) for f in project.lint("Structure.Markup")] == [
        ("a.adoc", 18),
        ("b.adoc", 18),
    ]
