"""Blocks that one variant takes from another must read as they do by themselves."""

import random

import pytest

from docweir.project import Project
from docweir.settings import load_settings

SETTINGS = """books = ["book.adoc"]
[attributes]
shared = "both"
[variants.a]
attributes = { a = "", name = "Alpha", locked = false }
[variants.b]
attributes = { b = "", name = "Beta", table-caption = "List" }
[variants.c]
attributes = { b = "", name = "Alpha", compat-mode = "" }
"""
# Whole constructs, and single lines that can break them.
PIECES = (
    *("", "", "", "", "", "", "Text.", "More `text`:", "Get {name}.", "It is {shared}.", "{own}"),
    *("* Item", "* Item of {name}", "** Inner", ". Step", ". Step\n+", "* [x] Done", "Term:: Text"),
    *("+", "  Indented", "NOTE: Mind *this.", "// Remark", "// docweir: next Markup", ".Title"),
    *("[role=x]", "[#id]", '[id="of_{name}"]', "[loweralpha]", "[comment]", "[bibliography]"),
    *("== Heading", "=== {name}", "= Part", "[discrete]\n== Aside", "Title\n-----", "'''"),
    *(":own: One", ":own: {name}", ":!own:", ":locked: yes", "{locked} {set:own:Set}"),
    *("----\ncode <1>\n----", "----\n{name}\n----", "<1> Why", "See (1).", "====", "----", "--"),
    *("////\nifdef::a[]\n////", "====\nBox\n\n* In it\n====", "[tabs]\n====\nA:: One\n===="),
    *(".Table\n|===\n|a |b\n|===", "|===\na|* Cell {own}\n|==="),
    *("|===\na|:own: Cell\n\n{own}\n|===", "{counter:n}", "image:x.png[]"),
    *("<<id>> https://example.org[]", "xref:part.adoc#id[]", "image::{name}.png[]"),
    *("A.footnote:f[Note]", "B.footnote:f[]", "[[spot]]Here", "---", "{ name}"),
    *("ifdef::a[Only a.]", "ifdef::b[]\nOnly b.\nendif::[]", "ifdef::a[]\n\nendif::[]"),
    *("ifdef::a[]\n* Item\nendif::[]", "ifdef::b[]\n+\nendif::[]", "ifdef::b[]\n----\nendif::[]"),
    *("ifdef::a[:own: Of a]", "ifdef::b[.Title of b]", "ifdef::b[include::missing.adoc[]]"),
    "ifdef::a[]\n.Table\n|===\n|a\n|===\nendif::[]",
)  # fmt: skip
INCLUDES = (
    "include::part.adoc[]",
    "include::part.adoc[leveloffset=+1]",
    "ifdef::b[include::part.adoc[]]",
)


def random_files(seed):
    rng = random.Random(seed)
    # Few kinds in one book meet each other more often, and seldom spoil all sharing.
    pieces = [*PIECES[:6], "Text.", "* Item", *rng.sample(PIECES, rng.randint(3, 14))]

    def text(choices, length):
        return "".join(f"{piece}\n" for piece in rng.choices(choices, k=length))

    header = rng.choice(["= Book\n\n", "= Book\n:doctype: book\n\n", ""])
    book = header + text([*pieces, rng.choice(INCLUDES)], 40)
    return {"docweir.toml": SETTINGS, "book.adoc": book, "part.adoc": text(pieces, 8)}


def described(reading):
    def values(prose):
        # An AsciiDoc cell has no `doctitle` and the like, but no rule asks for those.
        own = ((name, prose.attributes.get(name)) for name in ("name", "own", "shared", "locked"))
        return [(name, text.string, text.span()) for name, text in own if text]

    return {
        "blocks": [
            (b.kind, b.name, b.number, b.string, b.span, b.references) for b in reading.blocks
        ],
        "prose": [(p.text.string, p.kind, p.within, p.before, values(p)) for p in reading.prose],
        "code": [(text.string, text.span()) for text in reading.code],
        "labels": [(text.string, text.span(), is_name) for text, is_name in reading.labels()],
        "problems": set(reading.problems),
        "rest": (reading.anchors, reading.references, reading.comments, reading.shown),
        "files": (reading.inclusions, reading.media),
    }


def readings(folder, cache):
    project = Project(load_settings(folder.root / "docweir.toml"))
    for variant in project.settings.variants.values():
        yield project.read(project.as_page("book.adoc"), variant, cache=cache)


@pytest.mark.parametrize("batch", range(6))
def test_random_books_read_the_same_with_the_cache(project, batch):
    shared = 0
    for seed in range(batch * 100, batch * 100 + 100):
        project.write(random_files(seed))
        earlier = []
        for alone, cached in zip(readings(project, None), readings(project, {}), strict=True):
            assert set(cached.used_attributes) >= set(alone.used_attributes), seed
            assert described(cached) == described(alone), seed
            shared += sum(any(prose is other for other in earlier) for prose in cached.prose)
            earlier = cached.prose
    assert shared > 500


@pytest.mark.parametrize(
    ("text", "shared"),
    [
        ("Same.\n\nGet {name}.\n\nIt is {shared}.", ["Same.", "It is both."]),
        (". One\n. Get {name}.\n. Three", ["One", "Three"]),
        (":own: One\n:both: {own} two\n\n{both}", ["One two"]),
        ("* One\nifdef::b[]\ngoes on\nendif::[]\n* Two", ["Two"]),
        ("* Run it.\n+\n----\ngo <1>\n----\n<1> Why", ["Run it.", "Why"]),
        ("[#id]\nText.", []),
    ],
)
def test_what_does_not_differ_is_read_once(project, text, shared):
    project.write({"docweir.toml": SETTINGS, "book.adoc": f"{text}\n\n== End\n"})
    first, second, _ = readings(project, {})
    assert [p.text.string for p in second.prose if p in first.prose] == shared
