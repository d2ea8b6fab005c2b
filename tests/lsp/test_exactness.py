"""The server's diagnostics and edits are right for any text, in any folder, however it is saved."""

import asyncio
import random
import sys

import pytest
import pytest_lsp
from lsprotocol import types as lsp

from docweir import Workspace
from lsp.editor import Editor

pytestmark = pytest.mark.asyncio
CONTEXT = {"diagnostics": []}


@pytest_lsp.fixture(config=pytest_lsp.ClientServerConfig([sys.executable, "-m", "docweir", "lsp"]))
async def client(lsp_client: pytest_lsp.LanguageClient):
    yield
    await lsp_client.shutdown_session()


class Recorder(dict):
    """Takes the place of the client's diagnostics, and keeps those that are replaced too."""

    def __init__(self):
        super().__init__()
        self.all = []

    def __setitem__(self, uri, found):
        super().__setitem__(uri, found)
        self.all.append((uri, found))


TYPED = [
    *("Press kbd:[Ctrl+C], then btn:[Save].", "image::kiln.png[A kiln]", "Fruit, e.g. figs."),
    *("See <<m15_{context}>>.", "See <<nowhere>>.", "It is {early}.", "It is {late}.", "----"),
    *("ifdef::upstream[]", "endif::[]", "=== Deeper", '[id="m2_{context}"]\nTwice.', ". A step"),
]


async def test_every_diagnostic_while_typing_in_a_long_book_is_lints(client, project):
    files = {f"m{n}.adoc": f'[id="m{n}_{{context}}"]\n== Part {n}\n\nText.\n' for n in range(16)}
    includes = "".join(f"include::{name}[]\n\n" for name in files)
    files["book.adoc"] = f"= Book\n:context: book\ninclude::_set.adoc[]\n\n{includes}"
    files |= {"_set.adoc": ":experimental:\n:imagesdir: images\n", "images/kiln.png": b"\x89PNG"}
    files["m1.adoc"] += "\n:early: one\n"
    files["m14.adoc"] += "\n:late: two\n"
    editor, path = Editor(client, project.with_variants().write(files)), "m8.adoc"
    client.diagnostics = sent = Recorder()
    await editor.start()
    rng, rules = random.Random(0), set()
    for _ in range(20):
        text = "\n\n".join([files[path], *rng.sample(TYPED, 3)]) + "\n"
        workspace = Workspace.open(project.root, use_cache=False)
        workspace.update(path, text)
        own = [f for f in workspace.lint(workspace.refresh()).findings if f.path == path]
        exact = [(f.rule, f.line - 1, f.column - 1) for f in own]
        rules.update(finding.rule for finding in own)
        sent.all.clear()
        editor.type(path, text)
        while not (seen := [found for uri, found in sent.all if uri == editor.uri(path)]):
            await asyncio.wait_for(
                client.wait_for_notification(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS), 120
            )
        for found in seen:
            assert [(d.code, d.range.start.line, d.range.start.character) for d in found] == exact
    assert len(rules) > 4


@pytest.mark.parametrize("name", ["C#", "a%20b", "why? é;x"])
@pytest.mark.parametrize("settings", [{}, {"docweir.toml": ""}], ids=["bare", "settings"])
async def test_any_folder_can_hold_a_project(client, project, name, settings):
    folder = type(project)(project.root / name)
    book = "= Book\n\ninclude::parts/one.adoc[]\n\n[#end]\n== End\n"
    folder.write({**settings, "book.adoc": book, "parts/one.adoc": "See <<end>>, e.g. now.\n"})
    editor, uri = Editor(client, folder), folder.root.as_uri()
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    folders = [lsp.WorkspaceFolder(uri, name)]
    await client.initialize_session(lsp.InitializeParams(capabilities, workspace_folders=folders))
    if settings:  # Before any file is open.
        await editor.shows("parts/one.adoc", "House.Latinisms")
    editor.type("parts/one.adoc", "See <<end>>.\n")
    await editor.shows("parts/one.adoc")
    editor.type("parts/one.adoc", "See <<end>>, i.e. now.\n")
    await editor.shows("parts/one.adoc", "House.Latinisms")
    assert editor.places(await editor.ask("definition", "parts/one.adoc", "<<e")) == ["book.adoc:5"]
    [link] = await editor.ask("documentLink", "book.adoc")
    assert link.target == editor.uri("parts/one.adoc")
    moved = lsp.FileRename(editor.uri("parts/one.adoc"), editor.uri("parts/two.adoc"))
    edit = await client.workspace_will_rename_files_async(lsp.RenameFilesParams([moved]))
    assert "include::parts/two.adoc[]" in editor.edited("book.adoc", edit)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.adoc", "= A\n\nFruit, e.g. figs.\n"),
        ("a.adoc", "= A\n\nFruit, take one:\n* this\n* that\n"),
        ("a.rst", "A\n=\n\nFruit, e.g. figs."),
        ("a.md", "# A\n\nFruit, e.g. figs.\n"),
    ],
)
async def test_edits_have_the_line_ends_of_the_file(client, project, path, text):
    editor = Editor(client, project.write({"docweir.toml": "markdown = true"}))
    await editor.start()
    whole = {"start": {"line": 0, "character": 0}, "end": {"line": 9, "character": 0}}
    results = []
    for line_end in ("\n", "\r\n"):
        editor.type(path, text.replace("\n", line_end))
        actions = await editor.ask("codeAction", path, range=whole, context=CONTEXT)
        results.append([editor.edited(path, action.edit) for action in actions])
    assert any(edited.count("\n") > text.count("\n") for edited in results[0])
    assert results[1] == [edited.replace("\n", "\r\n") for edited in results[0]]


async def test_a_byte_order_mark_that_the_editor_sends_is_counted(client, project):
    editor = Editor(client, project)
    await editor.start()
    editor.type("a.adoc", "\ufeffFruit, e.g. figs.\n")
    fix, *_ = await editor.ask("codeAction", "a.adoc", ", e.", context=CONTEXT)
    assert editor.edited("a.adoc", fix.edit) == "\ufeffFruit, for example, figs.\n"


async def test_columns_follow_emoji_in_a_closed_file(client, project):
    editor = Editor(client, project.write({"docweir.toml": "", "a.adoc": "= A\n\nab, e.g. c\n"}))
    await editor.start()
    [before] = await editor.shows("a.adoc", "House.Latinisms")
    project.write({"a.adoc": "= A\n\n🍐🍐, e.g. c\n"})
    await asyncio.wait_for(client.wait_for_notification(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS), 60)
    [after] = await editor.shows("a.adoc", "House.Latinisms")
    assert (before.range.start.character, after.range.start.character) == (4, 6)
