"""Relative links, mangled addresses, unused images, and hints among very many names."""

import pytest

from docweir.checks import hints
from docweir.checks.links.mangled import mangled
from sites import PNG, rst, toctree


@pytest.mark.parametrize(
    ("url", "meant"),
    [
        ("https:https://example.org/a", "https://example.org/a"),
        ("https://https://example.org/a", "https://example.org/a"),
        ("http://https//example.org", "https://example.org"),
        ("//https://example.org/a", "https://example.org/a"),
        ("link:https://example.org", "https://example.org"),
        ("(https://example.org)", "https://example.org"),
        ("https://example.org/https://example.org/a", "https://example.org/a"),
        ("https//example.org", "https://example.org"),
        ("https:/example.org", "https://example.org"),
        ("htps://example.org", "https://example.org"),
        ("docs.example.org/a", "https://docs.example.org/a"),
        ("www.example.it", "https://www.example.it"),
        ("help@example.org", "mailto:help@example.org"),
        ("https://example.org/a\\", "https://example.org/a"),
        ("https:{home}/a", None),
        ("https://example.org/a#b#c", None),
        ("", None),
    ],
)
def test_mangled(url, meant):
    assert mangled(url).meant == meant


@pytest.mark.parametrize(
    "url",
    [
        "https://web.archive.org/web/2020/https://example.org/a",
        "https://example.org/login?next=https://example.org/a",
        "https://matrix.to/#/#room:example.org",
        "https://example.org/a#:~:text=b",
        "git+https://example.org/a.git",
        "view-source:https://example.org",
        "https://<host>:8443/",
        "http://[::1]:80/",
        "http://localhost:8080",
        "{proxy}/https://example.org",
        "sftp://example.org",
        "mailto:help@example.org",
        "install.sh",
        "java.io.html",
        "../java.io/File.html",
    ],
)
def test_not_mangled(url):
    assert mangled(url) is None


SITE = {
    "conf.py": 'html_extra_path = ["extra"]\n',
    "extra/files/terms.pdf": "",
    "index.rst": rst("Index", toctree("admin/guide", "admin/keys", "matrix")),
    "matrix.rst": rst("Matrix", ".. _all_cards:\n\nCards\n-----\n\n.. raw:: html\n\n   <a id='x'>"),
    "admin/keys.rst": rst("Keys"),
    "admin/script.sh": "",
}


def findings_of(project, target):
    guide = f"= Guide\n\nSee link:{target}[this].\n\n[#install]\n== Install\n"
    return [f.message for f in project.write({**SITE, "admin/guide.adoc": guide}).lint("Ref")]


@pytest.mark.parametrize(
    "target",
    [
        *(
            "#install",
            "#",
            "?q=1#install",
            "keys.html",
            "keys",
            "../keys/",
            "../",
            "../search.html",
        ),
        *("../matrix.html#all-cards", "../matrix.html#x", "../files/terms.pdf", "../_static/a.css"),
        *("../api/index.html", "../../other/guide.html", "/elsewhere.html", "tel:123"),
    ],
)
def test_a_relative_link_that_works_or_cannot_be_judged(project, target):
    assert findings_of(project, target) == []


@pytest.mark.parametrize(
    ("target", "words"),
    [
        ("#instal", "no anchor 'instal', so readers land at its top. Did you mean 'install'?"),
        ("../matrix.html#card", "Did you mean 'cards'?"),
        ("kyes.html", "This site has no page 'admin/kyes'"),
        ("matrix.html", "Did you mean '../matrix.html'?"),
        ("keys.rst#top", "names a source file"),
        ("script.sh", "The build does not copy 'script.sh'"),
        ("terms.pdf", "This site has no file 'admin/terms.pdf'"),
        ("install", "'install' is taken for a page's address"),
    ],
)
def test_a_dead_relative_link(project, target, words):
    (message,) = findings_of(project, target)
    assert words in message


def test_in_rst_a_title_is_no_address_but_an_email_address_is_one(project):
    text = "`A <Some title>`_, me@example.org, `C <me@example.org>`_."
    project.write({"index.rst": rst("Index", text)})
    assert [(f.line, f.column) for f in project.lint()] == [(4, 1)]


def test_unused_images(project):
    guide = (
        "= Guide\n:imagesdir: images\n\nimage::used.png[A]\n\n"
        "ifdef::never[]\nimage::hidden.png[B]\nimage::{name}-login.png[C]\nendif::[]\n"
    )
    kept = ["used.png", "used.svg", "hidden.png", "shop-login.png", "in css.png", "icons/note.png"]
    images = [*(f"images/{name}" for name in (*kept, "old.png", "v1/old.JPG")), "src/icon.png"]
    files = {"guide.adoc": guide, "theme/a.css": "a { background: url(../images/in%20css.png) }"}
    project.write(files | dict.fromkeys(images, PNG))
    assert [f.path for f in project.lint("References")] == ["images/old.png", "images/v1/old.JPG"]
    for format in ("text", "sarif", "github"):
        run = project.run("lint", "--format", format)
        assert "images/old.png" in run.stdout
        assert run.returncode == 0, run.stderr


def test_thousands_of_broken_references_take_few_comparisons_each(project, monkeypatch):
    compared = []
    candidates = hints.Hints.candidates

    def counting(*arguments):
        compared.append(len(names := candidates(*arguments)))
        return names

    monkeypatch.setattr(hints.Hints, "candidates", counting)
    sections = (f"[#step-{n}-of-setup]\n== S{n}\n\n<<step-{n}-of-setpu>>\n\n" for n in range(1500))
    findings = project.write({"guide.adoc": "= Guide\n\n" + "".join(sections)}).lint("References")
    assert [f.message.rpartition("'step-")[2] for f in findings] == [
        f"{n}-of-setup'?" for n in range(1500)
    ]
    assert sum(compared) < 500_000  # All with all would be 4,500,000.
