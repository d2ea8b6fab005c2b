import pytest

OTHER = "= Other\n\n[#Shared]\n== Shared part\n"
INDEX = (
    ".. _start:\n\nStart\n=====\n\n.. _bare:\n\nText.\n\n.. glossary::\n\n   Pool\n      Disks.\n\n"
)


@pytest.mark.parametrize(
    ("reference", "broken"),
    [
        ("<<own>>", False),
        ("<<_generated>>", False),
        ("<<Own part>>", False),
        ("xref:Shared[]", False),
        ("xref:other.adoc#Shared[]", False),
        ("xref:other.adoc[]", False),
        ("<<start>>", False),
        ("xref:other.adoc#own[]", True),
        ("xref:gone.adoc[]", True),
        ("<<shared>>", True),
    ],
)
def test_asciidoc_cross_references(project, reference, broken):
    book = f"= Book\n\nSee {reference}.\n\n[#own]\n== Own part\n\n== Generated\n"
    project.write({"book.adoc": book, "other.adoc": OTHER, "index.rst": INDEX})
    assert project.places() == ["book.adoc:3:5 References.BrokenXref"] * broken


@pytest.mark.parametrize(
    ("reference", "broken"),
    [
        (":ref:`START`", False),
        (":ref:`shared`", False),
        (":ref:`text <bare>`", False),
        (":doc:`other`", False),
        (":term:`pool`", False),
        (":ref:`genindex`", False),
        (":ref:`bare`", True),
        (":ref:`gone`", True),
        (":doc:`gone`", True),
        (":term:`gone`", True),
    ],
)
def test_rst_cross_references(project, reference, broken):
    project.write({"other.adoc": OTHER, "index.rst": f"{INDEX}See {reference}.\n"})
    assert project.places() == ["index.rst:15:5 References.BrokenXref"] * broken


def test_a_near_id_is_suggested(project):
    [finding] = project.write({"a.adoc": "= A\n\n<<instal>>\n\n[#install]\n== B\n"}).lint()
    assert finding.message.endswith("Did you mean 'install'?")


def test_a_missing_include_explains_the_references_into_it(project):
    book = "= A\n:context: a\n\n<<part_a>>\n\ninclude::_old.adoc[]\n"
    project.write({"a.adoc": book, "_new.adoc": '[id="part_{context}"]\n== Part\n'})
    assert project.places("References.Missing", "References.Broken") == [
        "a.adoc:6:1 References.MissingFile"
    ]


def test_a_page_that_a_variant_excludes_may_be_in_a_toctree_but_not_linked(project):
    project.write(
        {
            "docweir.toml": '[variants.a]\n[variants.b]\nexclude = ["community/**"]\n',
            "index.rst": "Top\n===\n\n:doc:`community/x`\n\n.. toctree::\n\n   community/x\n",
            "community/x.rst": "Forum\n=====\n",
        }
    )
    assert [(f.line, f.rule, f.variants) for f in project.lint()] == [
        (4, "References.BrokenXref", ("b",))
    ]


def test_toctree_entries_that_are_missing_or_loop(project):
    toctree = "Title\n=====\n\n.. toctree::\n   :glob:\n\n   {}\n"
    entries = "a\n   gone\n   none/*\n   self\n   genindex\n   https://example.org"
    project.write({"index.rst": toctree.format(entries), "a.rst": toctree.format("index")})
    assert project.places() == [
        f"{place}:4 References.MissingFile" for place in ("a.rst:7", "index.rst:8", "index.rst:9")
    ]


@pytest.mark.parametrize(
    ("url", "broken"),
    [
        ("https://example.org/docs", False),
        ("https://example.org/docs/other.html#Shared", False),
        ("http://example.org/docs/other/?a=b#Shared", False),
        ("https://example.org/docs/index.html#start", False),
        ("https://example.org/docs/a%20b/", False),
        ("https://example.org/docs/files/guide.pdf", False),
        ("https://example.org/docs/search.html", False),
        ("https://example.org/docs-old/gone", False),
        ("https://example.org/docs/gone.html", True),
        ("https://example.org/docs/other#shared", True),
    ],
)
def test_links_to_the_own_site(project, url, broken):
    project.write({"docweir.toml": '[variants.a]\nsite = "https://example.org/docs/"\n'})
    project.write(
        {"a b.adoc": f"= A\n\nlink:{url}[text]\n", "other.adoc": OTHER, "index.rst": INDEX}
    )
    assert project.places() == ["a b.adoc:3:1 References.BrokenLink"] * broken


def test_duplicate_ids_count_within_a_page_and_labels_across_pages(project):
    project.with_variants().write(
        {
            "a.adoc": "= A\n\n[#x]\n== X\n\nifdef::upstream[]\n[#x]\n== Y\nendif::[]\n\n"
            + "== Z\n\n" * 2,
            "b.adoc": "= B\n\n[#x]\n== X\n",
            "c.rst": ".. _label:\n\nC\n=\n",
            "d.rst": ".. _Label:\n\nD\n=\n",
        }
    )
    assert [(f.path, f.line, f.variants) for f in project.lint()] == [
        ("a.adoc", 7, ("upstream",)),
        ("d.rst", 1, ("upstream", "downstream")),
    ]


def test_one_cause_is_one_finding_through_any_book_or_link(project):
    project.with_variants().write({"modules/m.adoc": "One, e.g. this.\n"})
    (project.root / "linked").symlink_to("modules")
    project.write(
        {
            "a.adoc": "= A\n\ninclude::modules/m.adoc[]\n",
            "b.adoc": "= B\n\ninclude::linked/m.adoc[]\n",
        }
    )
    assert project.places() == ["modules/m.adoc:1:6 House.Latinisms"]


@pytest.mark.parametrize(
    ("missing", "links", "reported"),
    [("include::made.adoc[]", 10, 0), ("include::made.adoc[]", 9, 9), ("image::a.png[]", 10, 10)],
)
def test_many_dead_links_follow_from_a_missing_include(project, missing, links, reported):
    text = "".join(f"* <<field-{n}>>\n" for n in range(links))
    project.write({"a.adoc": f"= A\n\n{text}\n{missing}\n"})
    assert len(project.lint("References.BrokenXref")) == reported
