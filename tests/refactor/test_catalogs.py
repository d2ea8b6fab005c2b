"""The gettext catalogues follow a refactoring, so readers keep their translations."""

import re

import pytest

from docweir.refactor import move, move_all, rename_attribute, rename_id
from refactor.helpers import do, refused, snapshot

DE = "locales/de/LC_MESSAGES"
HEADER = 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=UTF-8\\n"\n'


def po(*pairs):
    return HEADER + "".join(f'\nmsgid "{a}"\nmsgstr "{b}"\n' for a, b in pairs)


@pytest.fixture(autouse=True)
def one_process(monkeypatch):
    monkeypatch.setenv("DOCWEIR_JOBS", "1")


def built(project, *pages):
    run = project.run("build")
    assert run.returncode == 0, run.stderr + run.stdout
    files = (next(project.root.glob(f"_build/**/{page}.html")) for page in pages)
    bodies = (file.read_text().partition("<article")[2].partition("</article")[0] for file in files)
    return [" ".join(re.sub("<[^>]*>", "", "<" + body).split()) for body in bodies]


def test_readers_keep_their_translation_in_every_format(project):
    files = {
        "docweir.toml": '[attributes]\nproduct = "Acme"\n',
        "conf.py": 'language = "de"\nextensions = ["myst_parser"]\n',
        "index.rst": (
            "Home\n====\n\n.. toctree::\n\n   guide\n   notes\n\n"
            "Get |product|, see :ref:`help`\nand :doc:`notes`.\n"
        ),
        "guide.adoc": "= Guide\n\nFor {product},\nsee xref:help[].\n\n[#help]\n== Help\n\nAsk.\n",
        "notes.md": "# Notes\n\nFor {{ product }}, see {ref}`help` and [home](index.rst).\n",
        f"{DE}/index.po": po(
            (
                "Get |product|, see :ref:`help` and :doc:`notes`.",
                "Zu |product| siehe :doc:`notes` und :ref:`help`.",
            )
        ),
        f"{DE}/guide.po": po(
            ("For {product}, see xref:help[].", "Zu {product} siehe xref:help[]."),
            ("Help", "Hilfe"),
            ("Ask.", "Frag {product}."),
        ),
        f"{DE}/notes.po": po(
            ("Notes", "Notizen"),
            (
                "For Acme, see {ref}`help` and [home](index.rst).",
                "Zu Acme siehe {ref}`help` und [Start](index.rst).",
            ),
        ),
    }
    before = built(project.write(files), "index", "guide", "notes")
    assert all("Zu Acme siehe" in text for text in before), before
    do(project, rename_attribute, "product", "name")
    do(project, rename_id, "help", "support")
    do(project, move_all, [("guide.adoc", "manual.adoc"), ("notes.md", "more/news.md")])
    assert built(project, "index", "manual", "more/news") == before


def test_an_antora_page_keeps_its_translation_in_another_module(project):
    files = {
        "docweir.toml": 'antora = ["."]\n',
        "conf.py": 'language = "de"\ngettext_compact = False\nlocale_dirs = ["po"]\n',
        "antora.yml": "name: acme\nversion: ~\n",
        "modules/ROOT/pages/index.adoc": "= Home\n\nSee xref:a.adoc[].\n",
        "modules/ROOT/pages/a.adoc": "= Page\n\nGo xref:index.adoc[back].\n",
        "po/de/LC_MESSAGES/acme/index.po": po(("See xref:a.adoc[].", "Siehe xref:a.adoc[].")),
        "po/de/LC_MESSAGES/acme/a.po": po(
            ("Page", "Seite"), ("Go xref:index.adoc[back].", "Geh xref:index.adoc[heim].")
        ),
    }
    do(project.write(files), move, "modules/ROOT/pages/a.adoc", "modules/admin/pages/b.adoc")
    home, page = built(project, "acme/index", "acme/admin/b")
    assert "Siehe Seite." in home
    assert "Geh heim." in page


def test_only_the_name_changes_in_a_catalogue_as_tools_wrap_it(project):
    entry = (
        '\n# A note.\n#: a.adoc:3\nmsgid ""\n"Say \\"{product}\\", not "\n"+{product}+."\n'
        'msgstr ""\n"Nicht +{product}+, sondern „{product}“."\n'
        '\n#~ msgid "Old {product}"\n#~ msgstr "Alt {product}"'
    )
    catalogue = "\ufeff" + (HEADER + entry).replace("\n", "\r\n")
    book = '= A\n:product: Acme\n\nSay "{product}", not +{product}+.\n'
    project.write({"a.adoc": book, f"{DE}/a.po": catalogue, "locales/a.pot": catalogue})
    do(project, rename_attribute, "product", "name")
    expected = catalogue.replace('"{product}', '"{name}').replace("„{product}", "„{name}")
    assert project.read(f"{DE}/a.po") == project.read("locales/a.pot") == expected


def test_a_name_that_is_wrapped_in_the_middle_or_hidden_follows(project):
    book = "= A\n\nSee <<help>>.\n\nifdef::never[]\nOr <<help>>.\nendif::[]\n\n[#help]\n== Help\n"
    wrapped = ("See <<help>>.", 'Siehe <<he"\n"lp>>.')
    project.write({"a.adoc": book, f"{DE}/a.po": po(wrapped, ("Or <<help>>.", "Oder <<help>>."))})
    assert do(project, rename_id, "help", "aid").is_certain
    expected = po(("See <<aid>>.", "Siehe <<aid>>."), ("Or <<aid>>.", "Oder <<aid>>."))
    assert project.read(f"{DE}/a.po") == expected


def test_a_page_that_leaves_a_folder_takes_its_messages_along(project):
    shared, first, second, third = ("Shared.", "Geteilt."), ("A", "Ä"), ("B", "Be"), ("C", "Ce")
    project.write({f"{p}.adoc": f"= {p[-1].upper()}\n\nShared.\n" for p in ("x/a", "x/b", "y/c")})
    project.write({f"{DE}/x.po": po(first, shared, second), f"{DE}/y.po": po(third, shared)})
    do(project, move, "x/a.adoc", "a.adoc")
    assert project.read(f"{DE}/a.po") == po(first, shared)
    assert project.read(f"{DE}/x.po") == po(shared, second)
    do(project, move, "a.adoc", "y/a.adoc")
    assert sorted(project.read(f"{DE}/y.po").split("\n")) == sorted(
        po(third, shared, first).split("\n")
    )
    do(project, move, "x", "z")
    assert project.read(f"{DE}/z.po") == po(shared, second)
    assert f"{DE}/x.po" not in snapshot(project)


def test_a_message_that_two_pages_share_is_kept_for_both(project):
    link = ("See xref:c.adoc[].", "Siehe xref:c.adoc[].")
    project.write({"a.adoc": f"= A\n\n{link[0]}\n", "b.adoc": f"= B\n\n{link[0]}\n"})
    project.write({"c.adoc": "= C\n", "conf.py": 'gettext_compact = "docs"\n'})
    do(project.write({f"{DE}/docs.po": po(link)}), move, "a.adoc", "x/a.adoc")
    assert project.read(f"{DE}/docs.po") == po(link, [s.replace(":c", ":../c") for s in link])


def test_two_translations_of_one_text_cannot_share_a_catalogue(project):
    project.write({"a.adoc": "= A\n\nGo.\n", "x/b.adoc": "= B\n\nGo.\n"})
    project.write({f"{DE}/a.po": po(("Go.", "Geh.")), f"{DE}/x.po": po(("Go.", "Los."))})
    refused(project, move, "a.adoc", "x/a.adoc", "translate one text in two ways")


def test_a_compiled_catalogue_alone_can_move_but_not_change(project):
    from babel.messages import Catalog, mofile

    project.write({"a.adoc": "= A\n:product: Acme\n\nGet {product}.\n", f"{DE}/a.mo": b""})
    with (project.root / DE / "a.mo").open("wb") as stream:
        mofile.write_mo(stream, Catalog("de"))
    refused(project, rename_attribute, "product", "name", "a.mo would lose translations")
    do(project, move, "a.adoc", "b.adoc")
    assert f"{DE}/b.mo" in snapshot(project)


def test_a_translated_picture_goes_with_its_original(project):
    project.write({"index.rst": "Home\n====\n\n.. image:: a.png\n", f"{DE}/index.po": po()})
    do(project.write({"a.png": b"en", "a.de.png": b"de"}), move, "a.png", "img/b.png")
    assert project.read("img/b.de.png") == "de"
