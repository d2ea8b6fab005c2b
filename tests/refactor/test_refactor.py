"""`docweir rename` and `docweir move` change all files or none, and nothing that readers see."""

import subprocess

import pytest

from docweir import Workspace
from docweir.errors import DocweirError
from docweir.model import Change
from docweir.refactor import Refusal, move, rename_attribute, rename_id
from docweir.refactor.patch import Patch
from docweir.refactor.proof import prove
from docweir.settings import Address
from docweir.source import Span
from refactor.books import FILES
from refactor.helpers import do, redirects, refused, snapshot


@pytest.fixture
def books(project, monkeypatch):
    monkeypatch.setenv("DOCWEIR_JOBS", "1")
    return project.with_variants('attribute-files = ["_attributes.adoc"]').write(FILES)


def test_an_attribute_is_renamed_wherever_it_expands(books):
    do(books, rename_attribute, "product", "product-name")
    expected = FILES["modules/setup.adoc"]
    for before in ("up ", "Not ", "run ", "Call ", "Never "):
        expected = expected.replace(before + "{product}", before + "{product-name}")
    assert books.read("modules/setup.adoc") == expected
    assert books.read("index.rst").startswith(f"{'=' * 21}\nAbout |product-name|\n{'=' * 21}\n")


def test_a_condition_is_renamed_in_the_settings_too(books):
    do(books, rename_attribute, "downstream", "paid")
    assert "ifdef::paid[]\nCall {product}.\nendif::paid[]" in books.read("modules/setup.adoc")
    assert ".. only:: paid" in books.read("index.rst")
    assert '[variants.downstream]\nattributes = { paid = ""' in books.read("docweir.toml")


def test_an_attribute_in_an_included_sample_and_in_a_drawn_table(books):
    table = "\n+-----------------+---+\n| |product|       | x |\n+-----------------+---+\n"
    sample = '\n[subs="attributes"]\n----\ninclude::run.sh[]\n----\n'
    books.write({"index.rst": FILES["index.rst"] + table, "run.sh": "get {product}\n"})
    books.write({"two.adoc": FILES["two.adoc"] + sample})
    do(books, rename_attribute, "product", "product-name")
    assert "| |product-name|  | x |" in books.read("index.rst")
    assert books.read("run.sh") == "get {product-name}\n"


def test_files_keep_their_line_ends_and_byte_order_mark(books):
    books.write({"_attributes.adoc": "\ufeff:imagesdir: images\r\n:product: Acmé"})
    do(books, rename_attribute, "product", "name")
    assert books.read("_attributes.adoc") == "\ufeff:imagesdir: images\r\n:name: Acmé"


@pytest.mark.parametrize(
    ("action", "old", "new", "reason"),
    [
        (rename_attribute, "product", "context", "already has an attribute 'context'"),
        (rename_attribute, "prodct", "name", "Did you mean 'product'"),
        (rename_attribute, "product", "a b", "cannot name an attribute"),
        (rename_attribute, "imagesdir", "pictures", "References.MissingFile"),
        (rename_id, "usage", "setup_one", "already has the ID 'setup_one'"),
        (rename_id, "setup_one", "install", "give 'setup' as the old ID"),
        (rename_id, "setup_{context}", "install", "must have the same attributes"),
        (rename_id, "usag", "use", "Did you mean 'usage'"),
        (move, "one.adoc", "two.adoc", "'two.adoc' is already there"),
        (move, "modules", "modules/inner", "cannot be moved"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_reason(books, action, old, new, reason):
    refused(books, action, old, new, reason)


@pytest.mark.parametrize(
    ("old", "new"),
    [("setup", "install"), ("setup_one", "install_one"), ("setup_{context}", "install_{context}")],
)
def test_an_id_from_context_is_renamed_in_every_book_and_keeps_its_address(books, old, new):
    do(books, rename_id, old, new)
    assert books.read("modules/setup.adoc").startswith('[id="install_{context}"]')
    assert "xref:install_{context}[]" in books.read("modules/usage.adoc")
    assert "xref:one.adoc#install_one[" in books.read("two.adoc")
    assert ":ref:`install_two`" in books.read("index.rst")
    assert redirects(books) == {
        "one#setup_one": "one#install_one",
        "two#setup_two": "two#install_two",
    }


def test_renaming_again_leaves_no_chain_and_no_loop(books):
    do(books, rename_id, "usage", "use")
    do(books, rename_id, "use", "using")
    assert redirects(books) == {"one#usage": "one#using", "one#use": "one#using"}
    do(books, rename_id, "using", "usage")
    assert redirects(books) == {"one#use": "one#usage", "one#using": "one#usage"}


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"pyproject.toml": '[tool.docweir]\nstyles = []\n\n[tool.other]\nkey = "x"'},
        {"docweir.toml": 'redirects = { "old" = "a" }  # Kept.\n'},
        {"docweir.toml": '[redirects]\r\n"old" = "a"\r\n\r\n[rules]\r\n'},
    ],
)
def test_the_redirect_is_added_to_any_form_of_settings(project, settings):
    project.write(
        {"a.rst": ".. _First Steps:\n\nA\n=\n\nSee :ref:`it <first steps>`.\n", **settings}
    )
    do(project, rename_id, "First Steps", "start")
    assert project.read("a.rst") == ".. _start:\n\nA\n=\n\nSee :ref:`it <start>`.\n"
    moved = {str(old): str(new) for old, new in project.open().settings.redirects.items()}
    assert moved["a#first-steps"] == "a#start"


def test_a_use_that_cannot_be_followed_is_refused_even_with_the_rule_off(books):
    books.write({"one.adoc": FILES["one.adoc"] + "\n:to: usage\nSee xref:{to}[this].\n"})
    books.write(
        {"docweir.toml": books.read("docweir.toml") + '[rules]\n"References.BrokenXref" = "off"\n'}
    )
    refused(books, rename_id, "usage", "use", r"one.adoc:9 spells the ID as '\{to\}'")


def test_a_file_that_cannot_be_read_may_hold_a_use(books):
    books.write({"modules/latin.adoc": "Café {product}\n".encode("latin-1")})
    refused(books, rename_attribute, "product", "name", "latin.adoc may hold a use")


def test_an_id_in_a_sample_stays_and_one_in_a_hidden_branch_follows(books):
    more = "\n----\n<<usage>>\n----\n\nifeval::[1 > 2]\nSee <<usage>>.\nendif::[]\n"
    do(books.write({"one.adoc": FILES["one.adoc"] + more}), rename_id, "usage", "use")
    assert books.read("one.adoc").endswith(more.replace("See <<usage", "See <<use"))


def test_a_module_moves_with_its_own_includes(books):
    books.write({"modules/usage.adoc": FILES["modules/usage.adoc"] + "\ninclude::_tip.adoc[]\n"})
    do(
        books.write({"modules/_tip.adoc": "A tip.\n"}),
        move,
        "modules/usage.adoc",
        "topics/a/use.adoc",
    )
    assert "include::topics/a/use.adoc[]" in books.read("one.adoc")
    assert books.read("topics/a/use.adoc").endswith(
        "image::screen.png[Screen]\n\ninclude::../../modules/_tip.adoc[]\n"
    )
    assert not (books.root / "modules/usage.adoc").exists()
    assert redirects(books) is None


def test_a_page_moves_in_links_toctrees_and_settings_and_keeps_its_address(books):
    books.write({"docweir.toml": 'books = ["one.adoc", "two.adoc"]\n' + books.read("docweir.toml")})
    do(books, move, "one.adoc", "first.adoc")
    assert "   first\n   Second <two>\n\nSee :doc:`first`." in books.read("index.rst")
    assert "xref:first.adoc#setup_one[" in books.read("two.adoc")
    assert books.read("docweir.toml").startswith('books = ["first.adoc", "two.adoc"]')
    assert redirects(books) == {"one": "first"}


def test_a_page_in_another_folder_keeps_its_own_links(books):
    do(books, move, "two.adoc", "more/two.adoc")
    assert "include::../modules/setup.adoc[]\n\nSee xref:../one.adoc#" in books.read(
        "more/two.adoc"
    )
    assert "Second <more/two>" in books.read("index.rst")


def test_an_image_a_folder_and_an_attribute_file_move(books):
    do(books, move, "images/screen.png", "images/ui/main.png")
    do(books, move, "modules", "topics")
    do(books, move, "_attributes.adoc", "topics")
    assert "image::ui/main.png[" in books.read("topics/usage.adoc")
    assert 'attribute-files = ["topics/_attributes.adoc"]' in books.read("docweir.toml")


def test_paths_keep_their_attributes_and_linked_folders(books):
    (books.root / "titles").mkdir()
    (books.root / "titles/shared").symlink_to("../modules")
    (books.root / "titles/_linked.adoc").symlink_to("../modules/setup.adoc")
    texts = ("shared/setup.adoc", "{dir}/setup.adoc", "_linked.adoc")
    for number, target in enumerate(texts):
        book = f"= Book\n:context: {number}\n:dir: ../modules\n\ninclude::{target}[]\n"
        books.write({f"titles/book{number}.adoc": book})
    do(books, move, "modules/setup.adoc", "modules/new/install.adoc")
    moved = [
        books.read(f"titles/book{n}.adoc").split("::")[1].removesuffix("[]\n") for n in range(3)
    ]
    assert moved == ["shared/new/install.adoc", "{dir}/new/install.adoc", "_linked.adoc"]
    assert str((books.root / "titles/_linked.adoc").readlink()) == "../modules/new/install.adoc"


def test_markdown_follows(project):
    files = {
        "docweir.toml": 'markdown = true\n[attributes]\nproduct = "Acme"\n',
        "index.md": "# Home\n\n```{toctree}\nsetup\n```\n\nSee [it](setup.md) and {ref}`steps`.\n",
        "setup.md": "(steps)=\n# Set up\n\nGet {{ product }}, not `{{ product }}`. [Up](#steps)\n",
    }
    project.write(files)
    do(project, rename_attribute, "product", "name")
    do(project, rename_id, "steps", "start")
    do(project, move, "setup.md", "guide/install.md")
    assert project.read("index.md").endswith(
        "guide/install\n```\n\nSee [it](guide/install.md) and {ref}`start`.\n"
    )
    assert project.read("guide/install.md").startswith("(start)=\n# Set up\n\nGet {{ name }}, not")
    assert project.read("guide/install.md").endswith("[Up](#start)\n")


def test_an_antora_component_follows(project):
    descriptor = (
        "name: acme\nversion: ~\nstart_page: ROOT:setup.adoc\nnav: [modules/ROOT/nav.adoc]\n"
        "asciidoc:\n  attributes:\n    product: Acme\n    long: '{product} Pro'\n"
    )
    project.write(
        {
            "antora.yml": descriptor,
            "modules/ROOT/nav.adoc": "* xref:setup.adoc[]\n",
            "modules/ROOT/pages/setup.adoc": (
                "= Set up {long}\n\ninclude::partial$tip.adoc[]\n\nxref:more.adoc[]\n"
            ),
            "modules/ROOT/pages/more.adoc": "= More\n\nGet {product}: xref:setup.adoc[].\n",
            "modules/ROOT/partials/tip.adoc": "A tip.\n",
        }
    )
    do(project, rename_attribute, "product", "name")
    do(project, move, "modules/ROOT/pages/setup.adoc", "modules/admin/pages/install.adoc")
    do(project, move, "modules/ROOT/nav.adoc", "modules/ROOT/menu.adoc")
    assert project.read("antora.yml") == (
        descriptor.replace("product", "name")
        .replace("ROOT:setup", "admin:install")
        .replace("nav.adoc", "menu.adoc")
    )
    assert project.read("modules/ROOT/menu.adoc") == "* xref:admin:install.adoc[]\n"
    assert project.read("modules/admin/pages/install.adoc").endswith(
        "include::ROOT:partial$tip.adoc[]\n\nxref:ROOT:more.adoc[]\n"
    )
    assert redirects(project) == {"acme/setup": "acme/admin/install"}


def test_a_move_that_would_publish_an_excluded_page_is_refused(books):
    settings = books.read("docweir.toml").replace(
        "upstream]\n", 'upstream]\nexclude = ["paid/**"]\n'
    )
    orphan = ":orphan:\n\nPaid\n====\n"
    books.write({"docweir.toml": settings, "paid/a.rst": orphan, "paid/b.rst": orphan})
    refused(books, move, "paid/a.rst", "a.rst", "'upstream', there would be a new page 'a'")


def test_a_failure_halfway_is_undone(books):
    before = snapshot(books)
    patch = move(Workspace.open(books.root), "modules/usage.adoc", "new/use.adoc")
    books.write({"new": "A file where the folder should be."})
    with pytest.raises(DocweirError, match="nothing was done"):
        patch.write()
    (books.root / "new").unlink()
    assert snapshot(books) == before


@pytest.mark.needs("git")
@pytest.mark.parametrize(
    "command", [("rename", "id", "setup", "install"), ("move", "modules/setup.adoc", "topics/")]
)
def test_the_printed_patch_is_what_the_command_does(books, tmp_path, command):
    copy = type(books)(tmp_path / "copy").write(snapshot(books))
    patch = copy.run(*command, "--diff")
    assert snapshot(copy) == snapshot(books)
    subprocess.run(["git", "apply"], input=patch.stdout, text=True, cwd=copy.root, check=True)
    assert books.run(*command).returncode == 0
    assert snapshot(copy) == snapshot(books)


def test_the_proof_refuses_the_same_words_in_another_form(project):
    project.write({"book.adoc": "= Book\n\n== One\n\n== Two\n"})
    workspace = Workspace.open(project.root, use_cache=False)
    patch = Patch(workspace.project, [Change(Span("book.adoc", 16, 18), "===")])
    with pytest.raises(Refusal, match="'Two' in another form"):
        prove(workspace, workspace.lint(), patch)


@pytest.fixture
def split(project):
    book = (
        "= Book\n:context: one\n\nSee <<setup_one>>.\n\n[id='setup_{context}']\n== Setting up\n\n"
        "[#steps]\n=== Steps\n\nGo.\n\n[id='a:b']\n== Odd\n\nText.\n\n== Last\n\nEnd.\n"
    )
    return project.with_variants("split-level = 1").write({"book.adoc": book})


def landing(project, page, anchor=""):
    survey = Workspace.open(project.root, use_cache=False).lint().survey
    return str(survey.sitemap("upstream").follow(Address(page, anchor)))


def test_a_chapter_that_is_named_after_a_renamed_id_keeps_its_address(split):
    do(split, rename_id, "setup", "install")
    do(split, rename_id, "a:b", "odd")
    assert landing(split, "book/setup_one") == "book/install_one#install_one"
    assert landing(split, "book/setup_one", "steps") == "book/install_one#steps"
    assert landing(split, "book", "setup_one") == "book/install_one#install_one"
    assert landing(split, "book/a-b") == "book/odd#odd"


def test_the_chapters_of_a_moved_book_keep_their_addresses(split):
    do(split, move, "book.adoc", "guide.adoc")
    assert landing(split, "book/setup_one", "steps") == "guide/setup_one#steps"
    assert landing(split, "book/_last") == "guide/_last"


def test_a_chapter_cannot_take_the_address_of_another(split):
    split.write({"book.adoc": "= Book\n\n[#one]\n== One\n\nA.\n\n[id='a:b']\n== Two\n\nB.\n"})
    refused(split, rename_id, "one", "a-b", "would be")


def test_a_page_cannot_leave_the_source_folder(project):
    project.with_variants('source = "docs"').write({"docs/a.adoc": "= A\n", "docs/b.adoc": "= B\n"})
    refused(project, move, "docs/a.adoc", "old/a.adoc", "would not be a page. Keep it in 'docs'")


def test_a_book_cannot_leave_the_pattern_that_makes_it_one(project):
    project.with_variants('books = ["*/master.adoc"]').write({"one/master.adoc": "= One\n"})
    refused(project, move, "one/master.adoc", "one/main.adoc", "would not be a page. Widen 'books'")
