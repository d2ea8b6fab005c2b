"""What the reader reports: one finding for one cause, at the cause, and none for valid text."""

import pytest

from asciidoc_support import Book

HERE = "»"
FILES = {
    "module.adoc": "= Module\n\nText.\n\n== Part\n",
    "code.py": "# tag::body[]\nx = 1\n# end::body[]\n# tag::open[]\n",
    "dot.png": "",
}
LATER = "\n\n== Later\n\n[source]\n----\nb <1>\n----\n<1> B.\n\n[NOTE]\n====\nc\n====\n"
# By rule: text with `HERE` at the cause, and a part of the message.
FAULTS = {
    "Structure.UnclosedBlock": [
        ("[source]\n»----\na" + LATER, "is never closed, so it pairs up with the one at"),
        ("[NOTE]\n»====\na" + LATER, "Add '====' after the block"),
        ("»****\na" + LATER, "all the text after it inside the block"),
        ("»////\na" + LATER, "readers lose all the text after it"),
        ("»|===\n|a |b\n|c" + LATER, "'|===' is never closed"),
        ("* a\n+\n»--\nb" + LATER, "'--' is never closed"),
        ("»```sh\na" + LATER, "Add '```' after"),
        ("ifndef::a[]\n»====\nendif::[]\na\nifdef::a[]\n====\nendif::[]" + LATER, "same condition"),
        ("----\na\n»-----" + LATER, "longer than its partner at main.adoc:3"),
        ("»=====\na\n====" + LATER, "longer than its partner at main.adoc:5"),
        ("[source]\na <1>\n»----\n<1> A." + LATER, "Add '----' after main.adoc:3"),
        ("[source]\na\n\n# {b} <1>\n»----\n<1> A." + LATER, "nothing opens"),
        ("[NOTE]\n====\na\n====\n»====" + LATER, "has no block to close"),
        (".One\n»====\na\n\n.Two\n====\nb\n====" + LATER, "is never closed"),
        ("====\n»----\na\n====" + LATER, "'----' is never closed"),
        ("|===\na|\n»----\na\n|===" + LATER, "'----' is never closed"),
    ],
    "Structure.IncompleteRow": [
        ("|===\n|a |b\n»|c\n|d |e\n|===", "2 columns, so readers lose 1 cell"),
        ("[cols=2]\n|===\n|a\n|b\n\n»|c\n\n|d\n|e\n|===", "lose 1 cell"),
        ("[cols=2]\n|===\n|a |b\n»3+|c\n|===", "2 columns"),
        (",===\na,b,c\n»d,e\n,===", "lose 2 cells"),
    ],
    "Structure.SectionLevel": [
        ("== A\n\n»==== B\n\n==== C\n\n===== D", "Start it with '==='"),
        ("»include::module.adoc[leveloffset=+2]", "Lower the include's 'leveloffset' by 1"),
        ("»include::module.adoc[]", "Add 'leveloffset=+1'"),
        ("»= Another", "second page title"),
    ],
    "Structure.Callouts": [
        ("----\na <1>\nb »<2>\n----\n<1> A.", "the list ends at <1>"),
        ("----\na <1>\n----\n<1> A.\n»<2> B.\n<3> C.", "the code has no such mark"),
        ("----\na »<1>\nb <2>\n----\n\n== Next", "no explanation"),
        ("----\na <1>\nb <2>\n----\n<1> A.\n»<3> B.", "as number 2"),
    ],
    "Attributes.Undefined": [
        (":version: 1\n\nIn »{verison}.", "Did you mean 'version'?"),
        ("In »{a}.\n\n:a: 1", "defined only later, at main.adoc:5"),
        (":a: x »{b}\n\n{a} and {a}\n\n{a}", "'{b}' as typed"),
        ("include::»{dir}/module.adoc[]", "'{dir}' as typed"),
        ("image::»{dir}/dot.png[]", "'{dir}' as typed"),
        ('[id="a_»{context}"]\n== A', "'{context}' as typed"),
        ("[subs=+attributes]\n----\n»{a}\n----", "'{a}' as typed"),
    ],
    "Attributes.NotExpanded": [
        (":a: 1\n\n----\nrun »{a}\n----", "Add '+attributes'"),
        (":a: 1\n\n run »{a}", "'{a}' as typed"),
    ],
    "References.MissingFile": [
        ("»include::modul.adoc[]\n\n==== Deep", "Did you mean 'module.adoc'?"),
        ("----\n»include::gone.py[]\n----\n<1> A.", "'gone.py' does not exist"),
        ("|===\n|a |b\n|c\n»include::gone.adoc[]\n|===", "does not exist"),
        ("----\n»include::code.py[tag=bodi]\n----\n<1> A.", "Did you mean 'body'?"),
        ("----\n»include::code.py[tag=open]\n----", "Add 'end::open[]'"),
        ("----\n»include::code.py[lines=9]\n----", "ends at line 4"),
        ("»include::main.adoc[]", "would include itself"),
        ("»include::.[]", "is a folder"),
        ("»include::https://example.org/a.adoc[]", "fetches nothing"),
        ("»image::dots.png[]", "Did you mean 'dot.png'?"),
        ("An »image:gone.png[].", "no image"),
        ("»video::gone.mp4[]", "no video"),
    ],
    "References.BrokenXref": [
        ("a.footnote:note[b] c.»footnote:notes[]", "Did you mean 'note'?"),
    ],
    "Structure.Unsupported": [
        ("[ditaa]\n»----\nA -> B\n----", "diagram's source"),
        ("»ditaa::a.txt[]", "extensions do not run"),
        ("[asciimath]\n»++++\na\n++++", "AsciiMath"),
        ("A »stem:[b].", "AsciiMath"),
        (":icons: font\n\n»icon:chekc[]", "Did you mean 'check'?"),
        (":icons: image\n\n»icon:tip[]", "only font icons"),
        ("»:docinfo: shared\n:docinfodir: meta", "docinfo"),
        ("»:doctype: inline", "as an article"),
        ("----\n»include::code.py[encoding=runes]\n----", "no encoding"),
        ("----\n»include::code.py[depth=1]\n----", "any depth"),
        ("[format=xml]\n»|===\n|a\n|===", "read as 'psv'"),
    ],
}
VALID = [
    "------\n----\n------",
    "----\nName\n-----\n====\n|===\n----",
    "====\n=====\na\n=====\n====",
    "Title\n-----\n\nText.",
    "[source]\n$ list\nName\n----\nvalue",
    "[source,rst]\nA title\n----",
    "[source,asciidoc]\n[source]\n----\na\n----",
    "----\n[source]\n----",
    "ifdef::a[]\n[NOTE]\n====\nendif::[]\nifndef::a[]\n[TIP]\n====\nendif::[]\nb\n====",
    "////\n----\n////",
    "[cols=3]\n|===\n2+|a .2+|b\n|c |d\n3*|e\n|===",
    '|===\n|a \\| b |c\n|d |e\n|===\n\n,===\n"a,b",c\nd,\n,===',
    "== A\n\n[discrete]\n===== B\n\n=== C\n\n== D",
    "include::module.adoc[leveloffset=+1]",
    ":doctype: book\n\n[preface]\n= Preface\n\n=== Inside",
    "----\na <1>\n----\n\n----\nb <1> <2>\n----\n<1> A.\n<2> B.",
    "----\na <.>\nb <.>\n----\n<.> A.\n<.> B.",
    "----\na \\<1>\nList<1> b\n----",
    "----\na <1>\n----\n\nThe line marked (1) matters.",
    "\\{a} +{a}+ `+{a}+` pass:[{a}] {nbsp} {docname} { a } {counter:n} {n}\n\n// {a}",
    ":attribute-missing: drop\n\nA {b}.",
    ":a: 1\n\n----\n${a} {{a}} {b}\n----\n\n[source,asciidoc]\n----\n{a}\n----",
    "include::gone.adoc[opts=optional]\n\n\\include::gone.adoc[]",
    "ifdef::a[]\ninclude::gone.adoc[]\nendif::[]",
    "image::d%6Ft.png[] \n\nimage::/dot.png[]\n\nimage::https://example.org/a.png[]",
    "video::abc[youtube]",
    "a.footnote:note[b] c.footnote:note[]",
    ":stem: latexmath\n\nstem:[a]",
]


def book_of(root, text):
    return Book(root, {**FILES, "main.adoc": f"= Title\n\n{text.replace(HERE, '')}\n"})


@pytest.mark.parametrize(
    ("rule", "text", "message"), [(rule, *case) for rule in FAULTS for case in FAULTS[rule]]
)
def test_one_finding_at_the_cause(tmp_path, rule, text, message):
    before = text[: text.index(HERE)].split("\n")
    (finding,) = book_of(tmp_path, text).findings()
    assert finding.startswith(f"{rule} main.adoc:{len(before) + 2}:{len(before[-1]) + 1} ")
    assert message in finding


@pytest.mark.parametrize("text", VALID)
def test_valid_text_is_quiet(tmp_path, text):
    assert book_of(tmp_path, text).findings() == []


@pytest.mark.parametrize(
    ("name", "count"),
    [("docinfo.html", 1), ("main-docinfo-footer.html", 1), ("docinfo.xml", 0), ("other.html", 0)],
)
def test_docinfo_is_reported_only_if_a_file_would_be_added(tmp_path, name, count):
    files = {"main.adoc": "= Title\n:docinfo: shared,private\n\nText.\n", name: "<meta>\n"}
    assert len(Book(tmp_path, files).findings()) == count


def test_a_stray_delimiter_at_the_end_takes_no_text(tmp_path):
    (finding,) = book_of(tmp_path, "Text.\n\n=======\n").findings()
    assert "readers get an empty block" in finding


def test_two_open_blocks_are_two_findings(tmp_path):
    findings = book_of(tmp_path, f"[source]\n----\na{LATER}\n****\nb{LATER}").findings()
    assert [finding.split()[1] for finding in findings] == ["main.adoc:20:1", "main.adoc:4:1"]


def test_a_block_left_open_in_a_module_is_reported_there(tmp_path):
    files = {"main.adoc": f"= T\n\ninclude::a.adoc[]{LATER}", "a.adoc": "a\n\n----\nb\n"}
    (finding,) = Book(tmp_path, files).findings()
    assert finding.startswith("Structure.UnclosedBlock a.adoc:3:1")


def test_the_text_after_an_open_block_is_still_read(tmp_path):
    reading = book_of(tmp_path, f"[source]\n----\na{LATER}").read()
    assert [anchor.name for anchor in reading.anchors] == ["_later"]


def test_a_title_after_text_is_not_called_a_second_one(tmp_path):
    (finding,) = Book(tmp_path, "Text.\n\n= Title\n").findings()
    assert "other text or a block title stands before it" in finding


def test_a_file_alone_is_not_blamed_for_what_its_book_provides(tmp_path):
    text = "=== {name}\n\ninclude::gone.adoc[]\n\nimage::gone.png[]\n\n<<elsewhere>>\n"
    reading = Book(tmp_path, text).read(alone=True)
    assert (reading.problems, reading.references) == ([], [])
