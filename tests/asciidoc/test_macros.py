"""The macros that `[macros]` declares, and those that nothing does."""

import subprocess

import pytest

from asciidoc_support import Book, assert_positions_inside
from docweir.errors import DocweirError
from docweir.formats.asciidoc.translation import parse_translated
from docweir.settings import load_settings
from docweir.sphinxext.adoc.blocks import BookConverter
from docweir.sphinxext.adoc.conversion import Conversion

SETTINGS = """\
[attributes]
tracker = "https://example.org/bugs"
colour = "grey"

[macros]
badge = "[.badge.badge-{target}]#{text}#"
bug = "{tracker}/{target}[Bug {text}]"
man = "*{target}*({1})"
tint = "[.{colour}]#{text}#"
new = "badge:new[Since {target}]"
ref = "xref:{target}[]"
mark = "[[{target}]]"
pic = "image:{target}[{text}]"
hide = ""
tip = 'pass:[<abbr title="{text}">{target}</abbr>]'
figure = "image::{target}.png[{text}]"
notice = '''
[NOTE.about-{target}]
====
{text}
====

Ask about {target}.
'''
frame = '''
[subs=attributes]
++++
<iframe src="https://example.org/{target}"></iframe>
++++
'''
both = { inline = "_{text}_", block = "TIP: {text}" }
"""


def book(root, text, settings=SETTINGS):
    root.mkdir(exist_ok=True)
    (root / "docweir.toml").write_text(settings)
    loaded = load_settings(start=root)
    given = {name: own.string for name, own in loaded.variants["default"].attributes.items()}
    return Book(root, {"main.adoc": text, "a.png": ""}, given, macros=loaded.macros)


def published(own):
    """Return the page's nodes as XML, without their places."""
    page = BookConverter(Conversion(own.parse(), "main", own.sources)).book()
    nodes = page if isinstance(page, list) else [page]
    return "".join(map(str, nodes))


USES = {
    "A badge:fresh[New] b.": '<inline classes="badge badge-fresh">New</inline> b.',
    "badge:Yes[]": '<inline classes="badge badge-Yes">Yes</inline>',
    "badge:[Beta]": '<inline classes="badge badge-Beta">Beta</inline>',
    "wordbadge:a[b]s": 'word<inline classes="badge badge-a">b</inline>s',
    "badge:a[*b*, `c`]": "<strong>b</strong>, <literal>c</literal></inline>",
    "badge:a[b (C)] c": ">b ©</inline> c",
    "badge:a[{colour} two\nlines]": ">grey two\nlines</inline>",
    "badge:a[C# or F# \\] x]": ">C# or F# ] x</inline>",
    "badge:v5.2#id[b]": '<inline classes="badge badge-v5-2-id">b</inline>',
    "badge:a[see https://a.example now]": 'refuri="https://a.example"',
    "bug:12[]": 'refuri="https://example.org/bugs/12">Bug 12<',
    "bug:12[x, y^]": 'refuri="https://example.org/bugs/12">Bug x, y^<',
    "bug:12[role=z]": ">Bug role=z<",
    "man:ls[1]": "<strong>ls</strong>(1)",
    "A tint:[] b": "/> b",
    "wordbug:1[]": "word<reference",
    "man:ls[]": "<strong>ls</strong>()",
    "tint:[a]": '<inline classes="grey">a</inline>',
    "tint:[a, b,colour=red]": '<inline classes="red">a, b</inline>',
    'tint:["a, b",colour=red]': '<inline classes="red">a, b</inline>',
    "new:5[]": '<inline classes="badge badge-new">Since 5</inline>',
    "a hide:b[c] d": ">a  d<",
    "\\badge:a[b]": ">badge:a[b]<",
    "\\notice::a[b]": ">notice::a[b]<",
    "`+badge:a[b]+`": ">badge:a[b]<",
    "----\nbadge:a[b]\nnotice::a[b]\n----": ">badge:a[b]\nnotice::a[b]<",
    "mark:_a-b[]c ref:_a-b[]": 'refid="_a-b"',
    "[#x]\nxref:x[y]": 'refid="x">y<',
    ":v: badge:a[b]\n\n{v}": '<inline classes="badge badge-a">b</inline>',
    "|===\n|badge:a[b \\| c]\n|===": ">b | c</inline>",
    'tip:a[" onclick="b>]': 'title="&#34;&#32;onclick=&#34;b&#62;">',
    "both:a[b]": "<emphasis>b</emphasis>",
    "both::a[b]": "<tip",
    "figure::a[One, two]": 'alt="One, two"',
    "notice::a[*b* c]\nd": "<strong>b</strong> c</paragraph></note>",
    "notice::a[====]": ">====</paragraph></note>",
    "notice::a.b[c]": "about-a-b",
    ".Title\nnotice::a[b]": "Title",
    "* a\n+\nboth::a[b]\n+\nc": "</tip><paragraph>c",
    "|===\na|both::a[b]\n|===": "<tip",
    'frame::a"onload="b[]': 'src="https://example.org/a&#34;onload=&#34;b"',
}


@pytest.mark.parametrize("text", USES)
def test_what_readers_get(tmp_path, text):
    own = book(tmp_path, text)
    assert USES[text] in published(own)
    assert own.findings() == []
    assert_positions_inside(own)


@pytest.mark.parametrize("text", USES)
def test_show_needs_no_declarations(tmp_path, text):
    own = book(tmp_path / "a", text)
    shown = Book(tmp_path / "b", {"main.adoc": own.resolve(), "a.png": ""})
    expected = published(own)
    if "notice::a" in text and "Ask about" in expected:  # Its blocks stand in no container.
        assert [b.context for b in shown.parse().blocks][:2] == ["admonition", "paragraph"]
        assert USES[text] in published(shown)
    else:
        assert published(shown) == expected


def test_show_writes_the_plain_template(tmp_path):
    own = book(tmp_path, "A badge:fresh[*New*] and bug:7[].\n\nboth::a[b]\n")
    assert own.resolve() == (
        "A [.badge.badge-fresh]#*New*# and https://example.org/bugs/7[Bug 7].\n\nTIP: b\n"
    )


def with_macros(project, text, settings=SETTINGS):
    return project.write({"docweir.toml": settings, "guide.adoc": f"= Guide\n\n{text}\n"})


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("See ref:gone[] now.", "guide.adoc:3:5 References.BrokenXref"),
        ("figure::gone[A]", "guide.adoc:3:1 References.MissingFile"),
        ("A badge:a[{gone}].", "guide.adoc:3:11 Attributes.Undefined"),
        ("notice::a[{gone}]", "guide.adoc:3:11 Attributes.Undefined"),
        ("A badge:a[one `two].", "guide.adoc:3:15 Structure.Markup"),
        ("notice::a[one `two]", "guide.adoc:3:15 Structure.Markup"),
        ("A badge::a[b] c.", "guide.adoc:3:3 Structure.Markup"),
        ("A notice:a[b] c.", "guide.adoc:3:3 Structure.Markup"),
    ],
)
def test_a_finding_is_at_the_use(project, text, place):
    assert with_macros(project, text).places() == [place]


@pytest.mark.parametrize("use", ["A badge:a[{}] b.", "notice::a[{}]"])
def test_a_fix_changes_the_typed_words(project, use):
    with_macros(project, use.format("Fruit, e.g. apples"))
    project.run("lint", "--fix", "--unsafe-fixes")
    assert "[Fruit, for example" in project.read("guide.adoc")


@pytest.mark.parametrize("use", ["A paid:a[].", "paid::a[]"])
def test_a_leak_in_a_template_is_reported_there(project, use):
    settings = '[macros]\npaid = "Only in Acme Cloud"\n[variants.free]\nforbid = ["Acme Cloud"]\n'
    assert with_macros(project, use, settings).places() == ["docweir.toml:2:17 Variants.Leak"]


def test_no_cache_outlives_a_template(project):
    with_macros(project, "A m:a[].", '[macros]\nm = "b"\n')
    assert project.lint(use_cache=True) == []
    project.write({"docweir.toml": '[macros]\nm = "{gone}"\n'})
    assert [(f.path, f.rule) for f in project.lint(use_cache=True)] == [
        ("docweir.toml", "Attributes.Undefined")
    ]


def test_an_attribute_is_renamed_in_templates_and_arguments(project):
    settings = "[attributes]\nold = 'x'\n[macros]\na = '{old} {text}'\nb = '''\n{old}\n{text}'''\n"
    with_macros(project, "An a:t[{old}].\n\nb::t[{old}]", settings)
    run = project.run("rename", "attribute", "old", "fresh")
    assert run.returncode == 0, run.stderr
    assert "old" not in project.read("docweir.toml") + project.read("guide.adoc")


def test_an_id_and_a_file_are_renamed_in_targets(project):
    with_macros(project, "[#old]\n== Part\n\nSee ref:old[], pic:a.png[A] and badge:old[].")
    project.write({"a.png": "a"})
    for command in ("rename", "id", "old", "fresh"), ("move", "a.png", "b.png"):
        run = project.run(*command)
        assert run.returncode == 0, run.stderr
    assert "See ref:fresh[], pic:b.png[A] and badge:old[]." in project.read("guide.adoc")


@pytest.mark.parametrize(
    ("declaration", "cause"),
    [
        ('"a b" = "x"', "a name starts with a letter"),
        ('xref = "x"', "AsciiDoc has this macro itself"),
        ("a = 3", "give it a string"),
        ('a = { line = "x" }', "the keys 'inline' and 'block'"),
        ("a = { block = 1 }", "must be a string"),
        ('a = { inline = "x\\ny" }', "one line"),
        ('a = "include::{target}[]"', "an include"),
        ('a = "{counter:n}"', "a counter"),
        ('a = "b:x[]"\nb = "a:x[]"', r"uses itself \(a > b > a\)"),
    ],
)
def test_a_bad_declaration_names_its_line(tmp_path, declaration, cause):
    with pytest.raises(DocweirError, match=rf"^docweir.toml:3: in \[macros\].*{cause}"):
        book(tmp_path, "", f"\n[macros]\n{declaration}\n")


def test_an_undeclared_macro_is_one_finding_for_each_name(project):
    project.write({"a.adoc": "= A\n\nA tag-line:a[b], label:c[] and label:d[E f^].\n"})
    project.write({"b.adoc": "= B\n\nlabel::g[]\n\n* label:h[]\n"})
    other, label = project.lint()
    assert (label.path, label.line, label.column, label.severity) == ("a.adoc", 3, 18, "warning")
    assert "[macros]" in label.message
    assert label.message.endswith("the first of 4 uses.")
    assert "'tag-line'" in other.message


@pytest.mark.parametrize(
    "text",
    [
        *("See man:ls[1].", "See extref:{empty}a/b[the book].", "As cite:[knuth] says."),
        *("A todo:[Say more].", "youtube::abc[]", "(javadoc:a.b.C#d[])", "*label:new[]*"),
        *("A.footnote:[label:a[B] c.] D", "See https://a.example[the label:a[B] page]."),
        *("== A label:new[]", "|===\n|label:Yes[]\n|===", "支持label:new[新]功能"),
    ],
)
def test_what_is_taken_for_a_macro(tmp_path, text):
    (finding,) = Book(tmp_path, text).findings()
    assert finding.startswith("Structure.Unsupported")


@pytest.mark.parametrize(
    "text",
    [
        *("`label:a[b]`", "+label:a[b]+", "\\label:a[b]", "----\nlabel:a[b]\n----", "On C:[1]."),
        *("Use key:value[0].", "Use key:list[i].", "Give host:port[/path].", "Note:see[this]"),
        *("Give name:tag[@digest].", "It has default:[none].", "With ports:[80, 443]."),
        *("A type:string[].", "A std::vector[] here.", "At 10:30[UTC].", "See a:b[c]."),
        *("At s3://bucket/a[b].", "See https://a.example/x:y[z].", "Read spec:items[*].name."),
        *("Give user:password[word].", "The roles:['a'].", "The rule is: [see below]."),
    ],
)
def test_what_only_looks_like_a_macro(tmp_path, text):
    assert not [f for f in Book(tmp_path, text).findings() if "Unsupported" in f]


@pytest.mark.parametrize(
    "text", ["See xerf:a[b].", "See lnk:a[b].", "img:a.png[]", "See xref::a b.", "m1:a.adoc[B]"]
)
def test_a_slip_of_a_built_in_macro_stays_one(tmp_path, text):
    (finding,) = Book(tmp_path, text).findings()
    assert finding.startswith("Structure.Markup")


def test_templates_and_arguments_are_translated(tmp_path):
    class Catalog:
        def translate(self, text, place):
            asked.append(text)
            return {"Mind": "Achtung", "badge:new[Since {target}]": "Seit {target}"}.get(text)

        def note(self, *_):
            pass

    asked, own = [], book(tmp_path, "both::a[Mind]\n\nA new:5[] and tint:[b].")
    page = parse_translated("main.adoc", own.options, Catalog())
    assert [block.text.plain for block in page.blocks] == ["Achtung", "A Seit 5 and b."]
    assert asked == ["Mind", "badge:new[Since {target}]", "A new:5[] and tint:[b]."]


def test_translations_outlive_a_renaming_and_a_fix(project):
    with_macros(project, "[#old]\n== Part\n\nSee ref:old[].\n\nboth::a[Fruit, e.g. apples]")
    catalog = 'msgid "See ref:old[]."\nmsgstr "Siehe ref:old[]."\n\n'
    catalog += 'msgid "Fruit, e.g. apples"\nmsgstr "Obst"\n'
    project.write({"locales/de/LC_MESSAGES/guide.po": catalog})
    project.run("lint", "--fix")
    assert "e.g." in project.read("guide.adoc")
    run = project.run("rename", "id", "old", "fresh")
    assert run.returncode == 0, run.stderr
    assert project.read("locales/de/LC_MESSAGES/guide.po") == catalog.replace("old", "fresh")


def test_diff_shows_a_changed_template(project):
    with_macros(project, "A m:a[].", '[macros]\nm = "Old words"\n')
    for command in ["init"], ["add", "."], ["commit", "-m", "a"]:
        identity = "-c", "user.name=a", "-c", "user.email=a@example.org"
        subprocess.run(["git", *identity, *command], cwd=project.root, check=True)
    project.write({"docweir.toml": '[macros]\nm = "New words"\n'})
    shown = project.run("diff", "--since", "HEAD").stdout
    assert "Old" in shown
    assert "New" in shown


def test_init_lists_the_undeclared_macros(project):
    project.write({"guide.adoc": "= Guide\n\nA label:new[B].\n"})
    assert project.run("init").returncode == 0
    settings = project.read("docweir.toml")
    assert "\n[macros]\n# label = " in settings
    project.write({"docweir.toml": settings.replace("# label = ", "label = ")})
    assert project.lint() == []
