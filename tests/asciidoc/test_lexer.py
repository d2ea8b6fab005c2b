"""The tokens of a file, and that the outline, the names and the parser all read them."""

import pytest

from asciidoc_support import Book
from docweir.formats.asciidoc import lexer, lines, spelling
from docweir.formats.asciidoc.outline import outline
from docweir.source import SourceFile


def test_a_file_is_lexed_once_for_all_who_read_it(tmp_path, monkeypatch):
    lexed = []

    def lines_of(path, *rest):
        lexed.append(path)
        return lines.lines_of(path, *rest)

    monkeypatch.setattr(lexer, "lines_of", lines_of)
    files = {"main.adoc": "include::once.adoc[]\n", "once.adoc": "ifdef::a[]\nA.\nendif::[]\n"}
    for attributes, prose in (({"a": ""}, ["A."]), ({}, [])):
        book = Book(tmp_path, files, attributes)
        assert [each.text.string for each in book.read().prose] == prose
        assert len(book.parse().blocks) == len(prose)
        file = book.sources.read("once.adoc")
        assert len(outline(file).branches) == len(list(spelling.names(file))) == 1
    assert lexed.count("once.adoc") == 1


def test_tokens_have_their_parts():
    text = ":!My Name: a value \n[source#id,c]\ninclude::a.adoc[tag=b]\n\\endif::[]\n"
    tokens = lexer.lex(SourceFile("a.adoc", text))
    entry, attributes = tokens.lines[0].entry, tokens.lines[1].attributes
    assert (entry.name, entry.text.string, entry.unsets) == ("myname", "a value", True)
    assert (dict(attributes.shorthand)["#"], attributes.values["2"].string) == ("id", "c")
    _, include, (escaped,) = tokens.chunks
    assert (include.target.string, include.attributes.values["tag"].string) == ("a.adoc", "b")
    assert (escaped.string, escaped.offset) == ("endif::[]", text.index("endif"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (":a: {b}\nifdef::c,d[:e!:]\nifdef::f[include::g.adoc[]]", "a b c d e f g.adoc"),
        ("|===\na|include::a.adoc[]\n// {b}\n|===", "a.adoc"),
        ("// {a}\n////\n:b: {c}\ninclude::d.adoc[]\n////\n\n[comment]\n{e}\n\n{f}", "f"),
        ("====\n////\nifdef::a[{b}]\n////\n====", ""),
        ("----\n// {a}\n////\n----\n{b}", "a b"),
        # Each branch opens the same block of code.
        (
            "ifdef::a[]\n----\nendif::[]\nifndef::a[]\n----\nendif::[]\n// {b}\n----\n// {c}",
            "a a b",
        ),
    ],
)
def test_names_are_found_in_all_branches_but_not_in_comments(text, expected):
    names = sorted(spelling.names(SourceFile("a.adoc", text)), key=lambda name: name.span)
    assert [name.text for name in names] == expected.split()
    assert all(text[name.span.start : name.span.end] == name.text for name in names)
