"""Links under `site` in split books, `[redirects]`, and the names that Sphinx keeps."""

import pytest

from docweir.errors import DocweirError
from sites import rst
from split_site import SETTINGS, SOURCES


def with_redirects(project, entries):
    settings = SETTINGS.replace("[redirects]\n", f"[redirects]\n{entries}\n")
    return project.write({**SOURCES, "docweir.toml": settings})


def test_links_to_split_moved_and_redirected_pages(project):
    sound = ["guide#deep", "guide/install#deep", "guide/linux.html#sizes", "using/", "using#usage"]
    sound += ["using/index#usage", "titles/user/master.html#usage", "older", "notes#gone", "forum"]
    sound += ["was-notes#more", "guide/linux#linux"]
    dead = {
        "guide/tuning#deep": "It is in 'guide/linux'",
        "guide/deep": "it is at 'guide/linux.html#deep'",
        "using/stat": "Did you mean 'using/start'?",
        "was-paid": "no page 'was-paid'",
        "was-notes#nothing": "no anchor 'nothing'",
        "using/aap-2.6-features.html": "no page",
    }
    text = "".join(f"https://example.org/docs/{path}[x]\n" for path in (*dead, *sound))
    findings = project.write({**SOURCES, "links.adoc": f"= L\n\n{text}"}).lint("References")

    assert [(f.path, f.line) for f in findings] == [("links.adoc", n + 3) for n in range(len(dead))]
    for finding, part in zip(findings, dead.values(), strict=True):
        assert part in finding.message


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ('a = "guid"', "no such page, so readers of 'a' get \"not found\". Did you mean 'guide'?"),
        ('a = "guide#linus"', "no anchor 'linus', so nobody is sent there. Did you mean"),
        ('a = "a"', "leads back to itself"),
        ('"notes#x" = "notes#x"', "leads back to itself"),
        ('notes = "guide"', "'notes' is still published"),
        ('"notes#more" = "guide"', "'notes#more' is still published"),
        ('a = "nowhere"\nb = "a"', "leads to 'nowhere'"),
    ],
)
def test_a_faulty_redirect_is_one_finding_at_its_line(project, entries, message):
    (finding,) = with_redirects(project, entries).lint("References")
    assert (finding.path, finding.line, finding.rule) == (
        "docweir.toml",
        8,
        "References.BrokenLink",
    )
    assert message in finding.message


def test_a_page_that_one_variant_lacks_may_be_redirected_there(project):
    assert with_redirects(project, 'paid = "guide"\n"/a/" = "/using/"').lint("References") == []


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('[redirects]\n"../a" = "b"', "no path inside the site"),
        ('[redirects]\na = "javascript:alert(1)"', "no path inside the site"),
        ('[redirects]\n"_static/a" = "b"', "a folder that Sphinx writes"),
        ('[redirects]\nsearch = "b"', "Sphinx writes that page"),
        ('[redirects]\na.html = "b"', "in quotes"),
        ('[redirects]\na = ""', "is no redirect"),
        ('[redirects]\na = "b"\n"a.html" = "c"', "redirected twice"),
        ('[book-paths]\n"b.adoc" = "b"', "no such file"),
        ('[book-paths]\n"a.adoc" = "/"', "name of a folder"),
        ("split-level = -1", "split-level"),
    ],
)
def test_wrong_settings_are_refused(project, settings, message):
    with pytest.raises(DocweirError, match=message):
        project.write({"docweir.toml": settings, "a.adoc": "= A\n"}).open()


def test_a_title_alone_may_stand_in_for_a_page_of_sphinx(project):
    project.write({"genindex.rst": rst("Index"), "search.rst": rst("Search", "Type a word.")})
    assert project.places("Structure") == ["search.rst:1:1 Structure.Unsupported"]
