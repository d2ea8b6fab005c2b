"""Includes, samples and data files."""

import pytest

MISSING = "References.MissingFile"
SAMPLE = "# start\n@cached\ndef one():\n    return 1\n# end\ntwo = 2\n"


def test_included_text_keeps_its_own_file_and_position(read):
    files = {"a/part.inc": "Skip.\n\n.. cut\n\nA needle.\n\n.. include:: more.inc\n"}
    result = read(
        ".. note::\n\n   .. include:: /a/part.inc\n      :start-after: .. cut",
        files | {"b/more.inc": "From the folder of the page."},
        path="b/page.rst",
    )
    assert result.texts == ["A needle.", "From the folder of the page."]
    assert result.place("needle") == ("a/part.inc", 5, 3)
    assert result.prose("needle").within == ("admonition",)


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ("", SAMPLE),
        (":lines: 6, 3-4", "two = 2\ndef one():\n    return 1\n"),
        (":start-after: start\n:end-before: end\n:lines: 2", "def one():\n"),
        (":start-at: def\n:end-at: return", "def one():\n    return 1\n"),
        (":pyobject: one", "@cached\ndef one():\n    return 1\n"),
        (":lines: 6\n:prepend: # first\n:append: # last", "# first\ntwo = 2\n# last"),
    ],
)
def test_a_sample_is_the_part_that_readers_get(read, options, shown):
    text = f".. literalinclude:: a.py\n{options}".replace("\n", "\n   ")
    result = read(text, {"a.py": SAMPLE})
    assert (result.code, result.found) == ([shown], [])


def test_an_object_in_code_that_does_not_parse_is_not_reported(read):
    text = ".. literalinclude:: a.py\n   :pyobject: one\n   :emphasize-lines: 2"
    assert read(text, {"a.py": "def one():\n    print 1\n"}).found == []


def test_a_csv_file_has_exact_positions(read):
    result = read(".. csv-table::\n   :file: t.csv", {"t.csv": '\ufeffa,b\r\n"é ""x""",needle\r\n'})
    assert result.place("needle") == ("t.csv", 2, 11)


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16", "utf-8-sig", "UTF8"])
def test_encodings_are_honoured(read, encoding):
    files = {"a.txt": "Déjà vu\r\n".encode(encoding)}
    option = f"\n   :encoding: {encoding}"
    assert read(".. literalinclude:: a.txt" + option, files).code == ["Déjà vu\n"]
    assert read(".. include:: a.txt" + option, files).texts == ["Déjà vu"]
    assert read(".. csv-table::\n   :file: a.txt" + option, files).texts == ["Déjà vu"]


def test_a_file_in_another_encoding_is_checked_at_its_directive_and_cached(project):
    page = "Text.\n\n.. include:: a.txt\n   :encoding: latin-1\n"
    project.write({"index.rst": page, "a.txt": "Déjà vu.".encode("latin-1")})
    assert project.lint(use_cache=True) == []
    project.write({"a.txt": "Déjà vu, e.g. this.".encode("latin-1")})
    [finding] = project.lint(use_cache=True)
    assert (finding.path, finding.line, finding.fix) == ("index.rst", 3, None)


def test_a_sample_is_not_read_as_markup_whatever_its_name(project):
    project.write({"index.rst": ".. literalinclude:: a.txt\n", "a.txt": ".. only: html\n\n   x\n"})
    assert project.lint() == []


def test_a_missing_include_has_no_follow_on_findings(read):
    result = read("Use |tool|, site_ and [1]_.\n\n.. include:: link.inc", {"links.inc": ""})
    assert result.found == [(MISSING, 3, 1)]
    assert "Did you mean 'links.inc'?" in result.problems[0].message


def test_a_loop_is_reported_at_the_include_that_closes_it(read):
    result = read(".. include:: a.inc", {"a.inc": "A\n\n.. include:: index.rst"})
    [problem] = result.problems
    assert (problem.rule, problem.span.path) == (MISSING, "a.inc")
    assert "index.rst > a.inc > index.rst" in problem.message


def test_a_file_may_include_a_part_of_itself(read):
    result = read("One.\n\n.. include:: index.rst\n   :end-line: 1")
    assert (result.texts, result.found) == (["One.", "One."], [])


def test_an_included_line_that_docutils_refuses_is_reported(read):
    assert read(".. include:: a.inc", {"a.inc": "word " * 2001}).found == [
        ("Structure.Markup", 1, 1)
    ]
