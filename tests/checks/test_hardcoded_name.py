import pytest

from docweir.checks.hardcoded_name import Names
from docweir.formats import FORMATS, format_of
from docweir.model import Prose
from docweir.source import Expansion, Joined, StandIn, Typed
from prose.prose_tools import block, fixed, matched

NAMES = Names(
    {"short": ["Acme", "Lark Hub"], "long": ["Big\u00a0Co Acme"], "empty": [""]},
    ["Acme Dedicated", "Acme API", "Co"],
)
ASCIIDOC = FORMATS["asciidoc"]
IN_FORCE = {"short": StandIn("Acme"), "long": StandIn("Big\u00a0Co Acme")}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Acme's Acme-based Lark\nHub.", ["Acme", "Acme", "Lark\nHub"]),
        ("Big Co Acme", ["Big Co Acme"]),
        ("Acme\u00a0Dedicated, Big Co Acme Dedicated, Acme APIs", []),
        ("<code>Acme</code> acme AcmeCorp Acme.yaml me@Acme", []),
    ],
)
def test_typed_names(text, expected):
    prose = block(text)
    assert matched(prose, NAMES.check([prose], ASCIIDOC)) == expected


def test_only_the_typed_part_of_a_name_counts():
    def value(string):
        return Expansion(Typed(string, "attributes.adoc", 0), Typed("{x}", "a.adoc", 50))

    def found(*parts):
        problems = NAMES.check([Prose(Joined(parts), "paragraph")], ASCIIDOC)
        return [problem.message.split("'")[1] for problem in problems]

    assert found(value("Acme")) == []
    assert found(value("Big Co"), Typed(" Acme", "a.adoc", 53)) == ["Acme"]
    assert found(Typed("Lark", "a.adoc", 46), value("\u00a0"), Typed("Hub", "a.adoc", 53)) == [
        "Lark Hub"
    ]


@pytest.mark.parametrize(
    ("path", "kind", "text", "expected"),
    [
        ("a.adoc", "paragraph", "Use <strong>Acme</strong>.", "Use {short}."),
        ("a.adoc", "paragraph", "Use Lark Hub.", "Use Lark Hub."),
        ("a.adoc", "paragraph", "Use Big Co Acme.", "Use Big Co Acme."),
        ("a.rst", "paragraph", "Use (Acme).", "Use (|short|)."),
    ],
)
def test_the_fix_keeps_the_text_and_the_markup_valid(path, kind, text, expected):
    prose = block(text, kind, path, attributes=IN_FORCE)
    [problem] = NAMES.check([prose], FORMATS[format_of(path)])
    assert fixed(prose.text.string, [problem]) == expected


def test_no_fix_where_readers_would_get_the_reference_as_typed(project):
    settings = 'name-attributes = ["product"]\n[attributes]\nproduct = "Acme"\n'
    text = "Notes\n=====\n\nUse Acme®.\n\nUse **Acme** or Acme.\n"
    findings = project.write({"docweir.toml": settings, "a.rst": text}).lint()
    assert [bool(finding.fix) for finding in findings] == [False, True, True]


def test_without_names_nothing_is_reported():
    assert list(Names({}, []).check([block("Acme")], ASCIIDOC)) == []


def test_the_fix_is_in_the_format_of_the_page_that_includes_the_file(project):
    settings = 'name-attributes = ["product"]\n[attributes]\nproduct = "Acme"\n'
    project.write(
        {"docweir.toml": settings, "a.adoc": "include::b.txt[]\n", "b.txt": "Use Acme.\n"}
    )
    assert [finding.fix[0].text for finding in project.lint()] == ["{product}"]
