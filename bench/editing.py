"""What a writer waits for after an edit: the language server, and `docweir lint`."""

import asyncio
import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

from bench.comparisons import Comparisons
from bench.timing import Cost, Row, in_turns, median, run

_MODULES = 30
_EDITS = 1000
_SETTLED_SECONDS = 0.3  # The diagnostics of one lint come closer together than this.


def after_an_edit(compare: Comparisons) -> Iterator[Row]:
    """The module at the 90th percentile of the ratios stands for each row."""
    folder, modules = compare.folder, _modules(compare)
    vale = compare.vale_with_one_rule()
    run(folder, "docweir", "lint")

    def peer(file: Path) -> Callable[[], Cost]:
        return partial(run, folder, *vale, file)

    typed = asyncio.run(_keystrokes(folder, modules, lambda f: median(peer(f), compare.runs)))
    linted = [in_turns(partial(_edit_and_lint, folder, f), peer(f), compare.runs) for f in modules]
    for work, costs in (
        ("Keystroke to the diagnostics of all files", typed),
        ("Lint after one edit", linted),
    ):
        pairs = sorted(costs, key=lambda p: p[0].seconds / p[1].seconds)
        yield Row(f"{work}, median", "Vale, on that file", *pairs[len(pairs) // 2])
        yield Row(
            f"{work}, 90th percentile", "Vale, on that file", *pairs[len(pairs) * 9 // 10 - 1]
        )


def server_memory(compare: Comparisons) -> Iterator[Row]:
    early, late = asyncio.run(_many_edits(compare.folder, _modules(compare)))
    yield Row(f"Keystroke {_EDITS} in the language server", "the first 100", late, early)


def _modules(compare: Comparisons) -> list[Path]:
    project = compare.project
    readings = (project.read(page, compare.variant) for page in project.pages(compare.variant))
    parts = {inclusion.path for reading in readings for inclusion in reading.inclusions}
    leaves = sorted(p for p in parts.intersection(project.files) if not project.outline(p).includes)
    chosen = random.Random(0).sample(leaves, min(_MODULES, len(leaves)))
    return [compare.folder / path for path in chosen]


def _edit_and_lint(folder: Path, file: Path) -> Cost:
    with file.open("a", encoding="utf-8") as stream:
        stream.write(f"\n\nThis is edit number {time.monotonic_ns()}.\n")
    return run(folder, "docweir", "lint")


class _Editor:
    def __init__(self) -> None:
        self.client = LanguageClient("bench", "1")
        self._arrivals: asyncio.Queue[tuple[str, float]] = asyncio.Queue()
        self._version = 0

        @self.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def note(params: lsp.PublishDiagnosticsParams) -> None:
            self._arrivals.put_nowait((params.uri, time.perf_counter()))

    async def start(self, folder: Path) -> None:
        await self.client.start_io(sys.executable, "-m", "docweir", "lsp")
        params = lsp.InitializeParams(lsp.ClientCapabilities(), root_uri=folder.as_uri())
        await self.client.initialize_async(params)
        self.client.initialized(lsp.InitializedParams())

    async def open(self, file: Path) -> None:
        item = lsp.TextDocumentItem(file.as_uri(), "text", 0, file.read_text("utf-8"))
        self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        while (await self._arrivals.get())[0] != file.as_uri():
            pass
        await self.settle()

    async def type(self, file: Path) -> float:
        """Seconds until the file's diagnostics come."""
        self._version += 1
        text = f"{file.read_text('utf-8')}\n\nSome fruit, e.g. {self._version} pears.\n"
        document = lsp.VersionedTextDocumentIdentifier(self._version, file.as_uri())
        changes = [lsp.TextDocumentContentChangeWholeDocument(text)]
        self.started = time.perf_counter()
        self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(document, changes))
        while (arrival := await self._arrivals.get())[0] != file.as_uri():
            pass
        return arrival[1] - self.started

    async def settle(self) -> float:
        """When the last diagnostics came, or 0 if none did."""
        last = 0.0
        while True:
            try:
                _, last = await asyncio.wait_for(self._arrivals.get(), _SETTLED_SECONDS)
            except TimeoutError:
                return last

    async def outline(self, file: Path) -> None:
        """As an editor asks after each edit."""
        document = lsp.TextDocumentIdentifier(file.as_uri())
        await self.client.text_document_document_symbol_async(lsp.DocumentSymbolParams(document))

    def megabytes(self) -> float:
        process = self.client._server
        assert process is not None
        status = Path(f"/proc/{process.pid}/status").read_text()
        return int(status.partition("VmRSS:")[2].split()[0]) / 1000

    async def stop(self) -> None:
        await self.client.shutdown_async(None)
        self.client.exit(None)
        await self.client.stop()  # type: ignore[no-untyped-call]


async def _keystrokes(
    folder: Path, files: Sequence[Path], peer: Callable[[Path], Cost]
) -> list[tuple[Cost, Cost]]:
    """Return for each file the wait for the last diagnostics, and the peer right after them."""
    editor, costs = _Editor(), []
    await editor.start(folder)
    for file in files:
        await editor.open(file)
        first = await editor.type(file)
        last = max(await editor.settle() - editor.started, first)
        costs.append((Cost(last), peer(file)))
    await editor.stop()
    return costs


async def _many_edits(folder: Path, files: Sequence[Path]) -> tuple[Cost, Cost]:
    editor, costs = _Editor(), []
    await editor.start(folder)
    for file in files:
        await editor.open(file)
    for number in range(_EDITS):
        file = files[number % len(files)]
        seconds = await editor.type(file)
        await editor.outline(file)
        costs.append(Cost(seconds, editor.megabytes()))
    await editor.stop()
    early, late = (
        Cost(statistics.median(c.seconds for c in part), max(c.megabytes for c in part))
        for part in (costs[:100], costs[-100:])
    )
    return early, late
