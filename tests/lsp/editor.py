"""An editor for the tests, on pytest-lsp's client, which also checks the protocol."""

import asyncio

import pytest_lsp
from lsprotocol import converters
from lsprotocol import types as lsp

CONVERTER = converters.get_converter()


class Editor:
    def __init__(self, client, project):
        self.client, self.project, self.texts, self.version = client, project, {}, 0

    async def start(self, **general):
        capabilities = pytest_lsp.client_capabilities("visual-studio-code")
        capabilities.general = lsp.GeneralClientCapabilities(**general)
        params = lsp.InitializeParams(capabilities, root_uri=self.project.root.as_uri())
        await self.client.initialize_session(params)

    def uri(self, path):
        return (self.project.root / path).as_uri()

    def type(self, path, text):
        self.version += 1
        if path in self.texts:
            document = lsp.VersionedTextDocumentIdentifier(self.version, self.uri(path))
            changes = [lsp.TextDocumentContentChangeWholeDocument(text)]
            self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(document, changes))
        else:
            item = lsp.TextDocumentItem(self.uri(path), "text", self.version, text)
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        self.texts[path] = text

    async def shows(self, path, *codes):
        """Wait for a file to have diagnostics with exactly these codes."""
        for _ in range(3000):
            found = self.client.diagnostics.get(self.uri(path))
            if found is not None and [d.code for d in found] == list(codes):
                return found
            await asyncio.sleep(0.02)
        raise AssertionError(found)

    async def ask(self, method, path, after=None, **more):
        """Make a request, with the cursor just after some text."""
        params = {"textDocument": {"uri": self.uri(path)}, **more}
        if after is not None:
            text = self.texts.get(path) or self.project.read(path)
            lines = text[: text.index(after) + len(after)].split("\n")
            params["position"] = at = {"line": len(lines) - 1, "character": len(lines[-1])}
            params["range"] = {"start": at, "end": at}
        method = f"textDocument/{method}"
        typed = CONVERTER.structure(params, lsp.METHOD_TO_TYPES[method][2])
        return await self.client.protocol.send_request_async(method, typed)

    def edited(self, path, edit):
        text = self.texts.get(path) or self.project.read(path)
        lines = text.splitlines(keepends=True)
        for part in reversed(edit.changes[self.uri(path)]):
            ends = (part.range.start, part.range.end)
            start, end = (len("".join(lines[: at.line])) + at.character for at in ends)
            text = text[:start] + part.new_text + text[end:]
        return text

    def places(self, locations):
        start = len(self.uri("")) + 1
        return [f"{place.uri[start:]}:{place.range.start.line + 1}" for place in locations]
