"""The language server, as an editor uses it."""

import sys

import pytest
import pytest_lsp
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from lsp.editor import Editor
from refactor.books import FILES

pytestmark = pytest.mark.asyncio
SETUP, USAGE = "modules/setup.adoc", "modules/usage.adoc"


@pytest_lsp.fixture(config=pytest_lsp.ClientServerConfig([sys.executable, "-m", "docweir", "lsp"]))
async def client(lsp_client: pytest_lsp.LanguageClient):
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def editor(client, project):
    project.with_variants('attribute-files = ["_attributes.adoc"]').write(FILES)
    return Editor(client, project)


async def test_findings_follow_typing_also_into_other_files(editor):
    await editor.start()
    editor.type(SETUP, "== Gone\n\nFruit, e.g. pears.\n")
    await editor.shows(SETUP, "House.Latinisms")
    await editor.shows(USAGE, "References.BrokenXref")
    [only_there] = await editor.shows("index.rst", "References.BrokenXref")
    assert only_there.message.endswith("[downstream]")
    document = lsp.TextDocumentIdentifier(editor.uri(SETUP))
    editor.client.text_document_did_close(lsp.DidCloseTextDocumentParams(document))
    await editor.shows(USAGE)
    editor.type("new/page.rst", ":orphan:\n\nNew\n===\n\nSee :ref:`nothing`.\n")
    await editor.shows("new/page.rst", "References.BrokenXref")


@pytest.mark.parametrize(("encoding", "column"), [(None, 6), ("utf-8", 9), ("utf-32", 5)])
async def test_columns_are_counted_as_the_client_asks(editor, encoding, column):
    await editor.start(position_encodings=encoding and [encoding])
    editor.type(USAGE, "== Usage\r\n\r\n🍐 é, {nothing} {product}\r\n")
    [found] = await editor.shows(USAGE, "Attributes.Undefined")
    assert (found.range.start.line, found.range.start.character) == (2, column)
    at = {"line": 2, "character": column + len("{nothing} {")}
    assert "Acme" in (await editor.ask("hover", USAGE, position=at)).contents.value


async def test_it_follows_the_disk_and_survives_broken_settings(editor):
    await editor.start()
    editor.type(USAGE, FILES[USAGE] + "\nAsk {team}.\n")
    await editor.shows(USAGE, "Attributes.Undefined")
    settings = editor.project.read("docweir.toml")
    editor.project.write({"docweir.toml": settings + "\nnot toml\n"})
    [broken] = await editor.shows("docweir.toml", None)
    assert broken.range.start.line == settings.count("\n") + 1
    assert await editor.ask("hover", USAGE, "{te") is None
    assert "not valid TOML" in editor.client.messages[0].message
    editor.project.write({"docweir.toml": settings + '[attributes]\nteam = "us"\n'})
    await editor.shows("docweir.toml")
    await editor.shows(USAGE)


async def test_it_survives_half_typed_text_and_unreadable_files(editor):
    editor.project.write({"latin.rst": "Café\n====\n".encode("latin-1")})
    await editor.start()
    await editor.shows("latin.rst", "Structure.Unreadable")
    for path in (SETUP, "index.rst"):
        for end in range(1, len(FILES[path]), 17):
            editor.type(path, typed := FILES[path][:end])
            for method in ("hover", "completion", "definition", "documentSymbol", "inlayHint"):
                await editor.ask(method, path, typed)
    editor.type(USAGE, "Fruit, e.g. pears.\n")
    await editor.shows(USAGE, "House.Latinisms")
    assert len(await editor.ask("definition", "index.rst", "|pro")) == 1
    assert not editor.client.messages


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (USAGE, "== Usage\n\n. One.\n. Fruit, e.g. pears.\n"),
        (
            "page.rst",
            ":orphan:\n\nPage\n====\n\n.. note::\n\n   One line,\n   and fruit, e.g. pears.\n",
        ),
    ],
)
async def test_a_finding_can_be_fixed_or_suppressed(editor, path, text):
    await editor.start()
    editor.type(path, text + "\nAlso, i.e. this.\n")
    await editor.shows(path, "House.Latinisms", "House.Latinisms")
    fix, suppress = await editor.ask("codeAction", path, ", e.", context={"diagnostics": []})
    assert "ruit, for example, pears" in editor.edited(path, fix.edit)
    editor.type(path, editor.edited(path, suppress.edit))
    [left] = await editor.shows(path, "House.Latinisms")
    assert "i.e." in left.message
    assert "docweir: next House.Latinisms" in editor.texts[path]


async def test_hover_and_hints_know_the_variants(editor):
    await editor.start()
    editor.type(SETUP, FILES[SETUP] + "\nThe {edition}.\n")

    async def hover(path, after):
        return (await editor.ask("hover", path, after)).contents.value

    assert await hover(SETUP, "{edi") == "- **upstream**: *not set*\n- **downstream**: pro"
    assert "**upstream**, in two.adoc: two" in await hover(SETUP, "{cont")
    assert await hover(SETUP, "ifdef::do") == "Shown in downstream.\n\nHidden in upstream."
    assert "**Setting up Acme**, in one.adoc" in await hover(USAGE, "xref:se")
    editor.type("_attributes.adoc", ":product: ![x](y) *z*\n")
    assert r"!\[x\](y) \*z\*" in await hover(SETUP, "up {pro")
    whole = {"start": {"line": 0, "character": 0}, "end": {"line": 99, "character": 0}}
    hints = await editor.ask("inlayHint", SETUP, range=whole)
    assert [(h.position.line, h.label) for h in hints] == [(13, "downstream"), (16, "no variant")]


async def test_navigation(editor):
    await editor.start()
    places = editor.places
    assert places(await editor.ask("definition", "index.rst", "`setup_")) == [f"{SETUP}:1"]
    assert places(await editor.ask("definition", "index.rst", "|pro")) == ["_attributes.adoc:1"]
    assert places(await editor.ask("definition", USAGE, "{cont")) == ["one.adoc:2"]
    assert places(await editor.ask("definition", SETUP, "ifdef::do")) == ["docweir.toml:6"]
    uses = await editor.ask("references", SETUP, "setu", context={"includeDeclaration": False})
    assert places(uses) == ["index.rst:14", f"{USAGE}:4", "two.adoc:6"]
    links = await editor.ask("documentLink", "two.adoc")
    assert [link.target for link in links] == [editor.uri(SETUP), editor.uri("one.adoc")]
    editor.type(USAGE, "== {product} use\n\n=== First\n\nifdef::x[]\n=== Second\nendif::[]\n")
    [top] = await editor.ask("documentSymbol", USAGE)
    assert (top.name, [part.name for part in top.children]) == ("Acme use", ["First", "Second"])


async def test_completion(editor):
    await editor.start()
    for path, typed, offered in [
        (USAGE, "Get {pro", "product"),
        (USAGE, "ifdef::upstream,do", "downstream"),
        (USAGE, "See <<set", "setup_{context}"),
        (USAGE, "include::../mod", "modules/"),
        ("one.adoc", "include::modules/se", "setup.adoc"),
        ("page.rst", "See :ref:`it <us", "usage"),
        ("page.rst", ".. only:: not up", "upstream"),
        ("page.rst", "Get |", "edition"),
    ]:
        editor.type(path, f"{FILES.get(path, '')}\n\n{typed}")
        items = await editor.ask("completion", path, editor.texts[path])
        assert offered in [item.label for item in items]


async def test_rename_works_on_unsaved_text_and_refuses_with_the_reason(editor):
    await editor.start()
    editor.type(USAGE, FILES[USAGE] + "\nAgain: <<setup_one>>.\n")
    part = await editor.ask("prepareRename", SETUP, "setu")
    assert (part.start.character, part.end.character) == (5, 10)
    edit = await editor.ask("rename", SETUP, "setu", newName="install")
    assert editor.edited(USAGE, edit).count("install_") == 2
    assert '"two#setup_two" = "two#install_two"' in editor.edited("docweir.toml", edit)
    assert editor.project.read(SETUP) == FILES[SETUP]
    with pytest.raises(JsonRpcException, match="already has an attribute 'context'"):
        await editor.ask("rename", SETUP, "up {pro", newName="context")
    moved = lsp.FileRename(editor.uri(USAGE), editor.uri("modules/use.adoc"))
    edit = await editor.client.workspace_will_rename_files_async(lsp.RenameFilesParams([moved]))
    assert "include::modules/use.adoc[]" in editor.edited("one.adoc", edit)


async def test_a_file_that_cannot_be_read_hides_no_other_finding(editor):
    editor.project.write({"old.adoc": b"= Old\n\nCaf\xe9\n"})
    await editor.start()
    editor.type(USAGE, FILES[USAGE] + "\nAsk {team}.\n")
    await editor.shows(USAGE, "Attributes.Undefined")
    await editor.shows("old.adoc", "Structure.Unreadable")


async def moved(editor, *pairs):
    files = [lsp.FileRename(editor.uri(old), editor.uri(new)) for old, new in pairs]
    return await editor.client.workspace_will_rename_files_async(lsp.RenameFilesParams(files))


async def test_moving_two_files_or_a_folder_gives_the_edits_of_move(editor):
    editor.project.write({"src/tool.py": "", "check.sh": "lint modules\n"})
    await editor.start()
    expected = FILES["one.adoc"].replace("modules/", "topics/")
    edit = await moved(editor, (SETUP, "topics/setup.adoc"), (USAGE, "topics/usage.adoc"))
    assert editor.edited("one.adoc", edit) == expected
    assert await moved(editor, ("src", "lib")) is None
    assert not editor.client.messages
    assert editor.edited("one.adoc", await moved(editor, ("modules", "topics"))) == expected
    assert "check.sh:1: lint modules" in editor.client.messages[0].message
    assert await moved(editor, ("index.rst", "home.rst")) is None
    assert "is the home page" in editor.client.messages[1].message


async def test_the_editor_is_asked_to_move_a_book_s_catalogue_too(editor):
    folder = "locales/de/LC_MESSAGES"
    editor.project.write({f"{folder}/two.po": 'msgid "Two"\nmsgstr "Zwei"\n'})
    await editor.start()
    *_, last = (await moved(editor, ("two.adoc", "second.adoc"))).document_changes
    assert last == lsp.RenameFile(*(editor.uri(f"{folder}/{n}.po") for n in ("two", "second")))


async def test_findings_below_the_report_level_are_not_shown(editor):
    settings = editor.project.read("docweir.toml")
    quiet = f'report-level = "warning"\n{settings}\n[rules]\n"House.Latinisms" = "suggestion"\n'
    editor.project.write({"docweir.toml": quiet})
    await editor.start()
    editor.type(USAGE, "== Usage\n\nFruit, e.g. {nothing}.\n")
    await editor.shows(USAGE, "Attributes.Undefined")
