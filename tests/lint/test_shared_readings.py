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


def typed_version(attributes_of_a, attributes_of_b, attributes_of_c):
    own = zip("abc", (attributes_of_a, attributes_of_b, attributes_of_c), strict=True)
    settings = "".join(f"[variants.{name}]\nattributes = {{ {values} }}\n" for name, values in own)
    return {
        "docweir.toml": f'[options."Attributes.HardcodedVersion"]\nscope = "tracked"\n{settings}',
        "book.adoc": "= Book\n\nInstall Tool 4.2.\n",
    }


@pytest.mark.parametrize(
    ("attributes", "holders"),
    [
        (('tool = "4.2"', "", 'tool = "4.1"'), ("a",)),
        (("", 'tool = "4.2"', ""), ("b",)),
        (("", "", 'tool = "4.2@"'), ("c",)),
    ],
)
def test_an_unused_value_stays_in_its_own_variant(project, readings, attributes, holders):
    findings = project.write(typed_version(*attributes)).lint("Attributes", with_fixes=False)
    assert [finding.variants for finding in findings] == [holders]
    assert len(readings) == 1


def test_equal_values_are_each_reported_where_they_are_typed(project):
    variant = '[variants.{}]\nattributes = {{ tip = "Use a tool, e.g. this." }}\n'
    files = {"docweir.toml": variant.format("a") + variant.format("b"), "b.adoc": "= B\n\n{tip}\n"}
    findings = project.write(files).lint("House", with_fixes=False)
    assert [(finding.line, finding.variants) for finding in findings] == [(2, ("a",)), (4, ("b",))]


def test_a_variant_that_unsets_an_attribute_has_its_own_reading(project):
    settings = "[variants.a]\n[variants.b]\nattributes = { tool = false }\n"
    files = {"docweir.toml": settings, "book.adoc": "= Book\n:tool: Saw\n\nUse {tool}.\n"}
    findings = project.write(files).lint("Attributes", with_fixes=False)
    assert [(f.rule, f.variants) for f in findings] == [("Attributes.Undefined", ("b",))]


def test_a_variant_that_excludes_other_files_has_its_own_reading(project):
    settings = '[variants.a]\n[variants.b]\nexclude = ["_paid.adoc"]\n'
    book = "= Book\n\ninclude::_paid.adoc[]\n"
    project.write({"docweir.toml": settings, "book.adoc": book, "_paid.adoc": "Pay.\n"})
    findings = project.lint("References", with_fixes=False)
    assert [(f.rule, f.variants) for f in findings] == [("References.MissingFile", ("b",))]


@pytest.mark.parametrize(
    ("conf", "text"),
    [
        ("", ".. only:: b\n\n   Use |tool|.\n"),
        ('rst_prolog = ".. |tool| replace:: Saw" if tags.has("a") else ""\n', "Use |tool|.\n"),
        ('default_role = "ref" if tags.has("b") else None\n', "See `nowhere`.\n"),
    ],
)
def test_an_rst_page_is_read_again_for_other_tags_or_another_conf(project, conf, text):
    files = {"docweir.toml": "[variants.a]\n[variants.b]\n", "conf.py": conf}
    findings = project.write({**files, "index.rst": f"Guide\n=====\n\n{text}"}).lint(
        with_fixes=False
    )
    assert [finding.variants for finding in findings] == [("b",)]
