"""Where each rule is certain, where it guesses, and where it keeps quiet."""

import pytest

from docweir.errors import DocweirError
from docweir.model import full_name

SETTINGS = 'styles = []\nbooks = ["guide.adoc"]\n'


def found(project, text, files=(), settings=SETTINGS):
    project.write({"docweir.toml": settings, "guide.adoc": f"= Guide\n{text}\n", **dict(files)})
    findings = (f for f in project.lint(with_fixes=False) if f.severity != "suggestion")
    return " ".join(f"{f.severity}:{full_name(f).rpartition('.')[2]}" for f in findings)


@pytest.mark.parametrize(
    ("text", "severity"),
    [
        ("Ask in {forum}.", "error"),
        ("See link:https://example.org/{line}/a.html[the notes].", "error"),
        ("See https://example.org/{line}/a.html[the notes].", "error"),
        ("Call `GET /orders/{order}`.", "warning"),
        ("== GET /orders/{order}", "warning"),
        ("The {order_id} is a number.", "warning"),
        ('[subs="+attributes"]\n----\nget {order}\n----', "warning"),
        ("Run `get {release}`.", "error"),
        ("Run `get {relaese}`.", "error"),
    ],
)
def test_braces_may_be_a_placeholder_unless_the_project_has_the_name(project, text, severity):
    files = {"other.adoc": ":release: four\n"}
    assert found(project, f"\n{text}", files) == f"{severity}:Undefined"


@pytest.mark.parametrize(
    ("name", "severity"),
    [("self-manged", "error"), ("self_managed", "error"), ("cloud", "error"), ("draft", "warning")],
)
def test_only_a_slip_of_a_known_condition_is_an_error(project, name, severity):
    settings = f'{SETTINGS}[variants.cloud]\nattributes = {{ self-managed = "" }}\n'
    text = f"\nifdef::{name}[]\nText.\nendif::[]"
    assert found(project, text, settings=settings) == f"{severity}:UnknownName"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('ifeval::["{maker}" == "Acme"]\nText.\nendif::[]', ""),
        ("ifdef::maker[]\nifndef::maker[]\nText.\nendif::[]\nendif::[]", "warning:DeadBranch"),
    ],
)
def test_with_one_variant_only_a_contradiction_is_dead(project, text, expected):
    settings = f'{SETTINGS}[variants.one]\nattributes = {{ maker = "Sluice" }}\n'
    assert found(project, f"\n{text}", settings=settings) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('[source,json]\n----\n["a" "b"]\n----', "warning:InvalidSample"),
        ("[source,yaml]\n  ----\n  a: b\n  ----", "error:UnexpectedIndent"),
        ("[source,text]\n----\n  ----\n  a\n----", ""),
        ("----\n----\nif ready; then go; fi", "error:EmptyBlock"),
        ("----\nport 80 <1>\n----\n\n|===\n|1 |The port.\n|===", ""),
        ("----\nport 80 <1>\n----\n\n|===\n|2 |The port.\n|===", "warning:Callouts"),
        (":0: zero\n:name: x\n\n----\nuid={0} %{name}\nprint(f'Hi {name}')\n----", ""),
        (":name: x\n\n----\nprint(f'Hi', '{name}')\n----", "warning:NotExpanded"),
        ('[cols="m"]\n|===\n|"GRANT ALL TO `admin`"\n|===', ""),
        ("Use ifdef::x[] to hide a text.", "warning:Malformed"),
        ("See link:../api/index.html[the API] or link:#gone[this].", "error:BrokenLink"),
        ("Use link:backups[https://example.org/backups].", "warning:MalformedLink"),
        ("Use link:backups[the page at https://example.org/a].", "warning:BrokenLink"),
        ("Use link:https://example.org/a[https://example.org/a].", ""),
        ("|===\n|on | *bool\n|values | *ValueMap\n|===", ""),
        ("|===\n|a | *<<Spec,Spec>>\n|b | *xref:Spec[]\n|===\n\n[#Spec]\n== Spec", ""),
        ("|===\n|Name | *Description\n|===", "warning:StrayAsterisk"),
        ("|===\n|Name | *ValueMap is needed\n|===", "warning:StrayAsterisk"),
        ("[source,yaml]\n----\nName: a\n━━━━━━\nState: up\n----", ""),
        ("[source,yaml]\n----\nname: ━\nstate\nsize: 1\n----", "warning:InvalidSample"),
        ("*Always use this flow.", "warning:StrayAsterisk"),
        ("It runs on *BSD and Linux.", ""),
        ("*NOTE this flow.", "warning:StrayAsterisk"),
        ("It affects all Parse* functions.", ""),
        ("Click the Save* button.", "warning:StrayAsterisk"),
        ("Choose *all** nodes.", "error:StrayAsterisk"),
        ("Set the _Name field.", "warning:StrayUnderscore"),
        ("The payload of_update_ events.", "error:StrayUnderscore"),
        ("Negate it as `+float_var`.", "warning:StrayPlus"),
        ('"GRANT ALL TO `admin`"', "warning:StrayBacktick"),
        ("Set `replicas to two.", "error:StrayBacktick"),
        ("Type [ to open it.", ""),
        ("See the notes] for more.", "warning:StrayBracket"),
        ("Fast.footnote:[label:pro[Pro] It is old.]", "warning:Unsupported"),
        ("Add a [[my table]] header.", "warning:MalformedAnchor"),
        ("Wrap it as <b>so</b>.", "warning:ForeignMarkup"),
        ("One<br>two.", "error:ForeignMarkup"),
        ('|===\n|{\n"a": 1,\n"b": 2\n}\n|===', "warning:BlockInCell"),
        ("See link:notes.html[the notes].", "warning:BrokenLink"),
        ("See link:notes.adoc[the notes].", "error:BrokenLink"),
    ],
)
def test_levels_of_findings(project, text, expected):
    assert found(project, f"\n{text}") == expected


def test_a_line_that_starts_with_if_is_no_directive(project):
    found(project, "\n. Stop it\nif it runs.\n\n----\nstop\n----\n\n. Start it.")
    assert project.lint("Structure.ListRestart")[0].fix
    assert found(project, "\n* One\n+\n.Title\n\n\nif so, go on.") == "error:LostTitle"


def test_a_no_break_space_after_a_directive_is_named_and_removed(project):
    text = ":x:\n\nifdef::x[]\nText.\nendif::[]\u00a0\n\nMore."
    assert found(project, text) == "error:Malformed"
    (finding,) = project.lint()
    assert "no-break" in finding.message
    assert [(e.column, e.end_column, e.text) for e in finding.fix] == [(1, 11, "endif::[]")]


@pytest.mark.parametrize(("end", "expected"), [("+\n", "warning:SectionLevel"), ("", "")])
def test_only_a_last_continuation_leaks_its_offset(project, end, expected):
    files = {"a.adoc": f"= A\n\n. One.\n{end}", "b.adoc": "= B\n\nText.\n"}
    text = "\ninclude::a.adoc[leveloffset=+1]\n\n// B\ninclude::b.adoc[leveloffset=+1]\n\n== C"
    assert found(project, text, files) == expected


@pytest.mark.parametrize(
    ("comment", "meant"),
    [
        ("docweir: off House.Latinism", "House.Latinisms"),
        ("docweir: next Latinsms -- a quotation", "Latinisms"),
        ("docweir: off Huose.Latinisms", "House.Latinisms"),
        ("docweir: off Structure.Markup.Backtick", "Structure.Markup.StrayBacktick"),
        ("vale House.Latinism = NO", "House.Latinisms"),
        ("docweir: off RedHat.TermsErrors", None),
        ("docweir: off Markup.StrayBacktick", None),
        ("vale Vale.Spelling = NO", None),
    ],
)
def test_a_misspelt_rule_in_a_comment_is_reported_and_mutes_nothing(project, comment, meant):
    project.write({"guide.adoc": f"= Guide\n\n// {comment}\nFruit, e.g. pears.\n"})
    *unknown, latin = project.lint(with_fixes=False)
    assert latin.rule == "House.Latinisms"
    assert [f.message.split("'")[-2].rpartition(".")[2] for f in unknown] == (
        [meant.rpartition(".")[2]] if meant else []
    )


@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [
        ("a.adoc", "= FAQ\n\n== Disks\n\n=== Can I add one?\n\n* *Why?* So.\n", []),
        ("a.adoc", "= A\n\n== Common questions\n\n=== Why?\n\n== How so?\n", [7]),
        ("a.adoc", "= A\n\n== Any questions?\n", [3]),
        ("a.rst", "Frequently asked questions\n==========================\n\nWhy?\n----\n", []),
    ],
)
def test_an_faq_may_ask_questions(project, name, text, lines):
    assert [f.line for f in project.write({name: text}).lint("House.QuestionHeading")] == lines


def test_a_broken_exemption_names_its_rule(project):
    rule = "#| not-under: '('\nextends: existence\nmessage: No.\ntokens: [x]\n"
    settings = 'styles = ["Team"]\nstyles-path = "styles"\n'
    with pytest.raises(DocweirError, match=r"X\.yml"):
        found(project, "\nx", {"styles/Team/X.yml": rule}, settings)


@pytest.mark.parametrize(
    ("page", "text"),
    [("a.adoc", "= A\n\nimage::flow.svg[Flow]\n"), ("a.rst", "A\n=\n\n.. image:: flow.svg\n")],
)
@pytest.mark.parametrize(
    ("other", "severity", "words"),
    [
        ("flow.plantuml", "warning", "drawn from 'flow.plantuml'"),
        ("flow.png", "error", "Did you mean 'flow.png'"),
        ("flow.csv", "error", "does not exist"),
    ],
)
def test_only_a_picture_stands_in_for_a_picture(project, page, text, other, severity, words):
    (finding,) = project.write({page: text, other: ""}).lint("References.MissingFile")
    assert finding.severity == severity
    assert words in finding.message
    assert "flow.csv" not in finding.message


@pytest.mark.parametrize(("image", "severity"), [("a.png", "warning"), ("b.png", "error")])
def test_a_script_may_copy_the_images_beside_the_books(project, image, severity):
    files = {"guide/master.adoc": f"= G\n\nimage::images/{image}[A]\n", "images/a.png": ""}
    assert [f.severity for f in project.write(files).lint("References.Missing")] == [severity]


def test_a_remote_include_may_define_anything(project):
    text = "\ninclude::https://example.org/names.adoc[]\n\nUse {release}."
    expected = "warning:MissingFile warning:Undefined"
    assert found(project, text, {"other.adoc": ":release: four\n"}) == expected


@pytest.mark.parametrize(("target", "severity"), [("admin", "warning"), ("user", "error")])
def test_a_script_may_name_a_book_for_its_folder(project, target, severity):
    files = {"index.adoc": f"= Home\n\nxref:{target}.adoc[Guide]\n", "admin/master.adoc": "= A\n"}
    assert [f.severity for f in project.write(files).lint("References.BrokenXref")] == [severity]
