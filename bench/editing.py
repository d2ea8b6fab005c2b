"""What a writer waits for after an edit: the language server, and `docweir lint --watch`."""

import asyncio
import random
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

from bench.comparisons import Comparisons, edit
from bench.timing import Cost, Row, median, run

_MODULES = 30
_EDITS = 1000
_SETTLED_SECONDS = 0.3  # The diagnostics of one lint come closer together than this.
_SUMMARY = re.compile(r"No findings\.|[\d,]+ (error|warning|suggestion)")


def after_a_keystroke(compare: Comparisons) -> Iterator[Row]:
    folder, vale = compare.folder, compare.vale_with_one_rule()
    run(folder, "docweir", "lint")

    def peer(file: Path) -> Cost:
        return median(partial(run, folder, *vale, file), compare.runs)

    costs = asyncio.run(_keystrokes(folder, _modules(compare), peer))
    return _by_ratio("Keystroke to the diagnostics of all files", costs)


def after_a_save(compare: Comparisons) -> Iterator[Row]:
    folder, vale, modules = compare.folder, compare.vale_with_one_rule(), _modules(compare)
    command, costs = [sys.executable, "-m", "docweir", "lint", "--watch"], []
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as process:
        assert process.stdout
        summaries = filter(_SUMMARY.match, process.stdout)
        try:
            next(summaries)
            for file in modules:
                time.sleep(_SETTLED_SECONDS)
                peer = run(folder, *vale, file)
                start = time.perf_counter()
                edit(file)
                next(summaries)
                costs.append((Cost(time.perf_counter() - start), peer))
        finally:
            process.terminate()
    return _by_ratio("Save to the report of `lint --watch`", costs)


def _by_ratio(work: str, costs: Sequence[tuple[Cost, Cost]]) -> Iterator[Row]:
    """Yield a row for the module with the median ratio, and one for the 90th percentile."""
    pairs = sorted(costs, key=lambda pair: pair[0].seconds / pair[1].seconds)
    yield Row(f"{work}, median", "Vale, on that file", *pairs[len(pairs) // 2])
    yield Row(f"{work}, 90th percentile", "Vale, on that file", *pairs[len(pairs) * 9 // 10 - 1])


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
        """Change a file, and return the seconds until its diagnostics come."""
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
        """Return when the last diagnostics came, or 0 if none did."""
        last = 0.0
        while True:
            try:
                _, last = await asyncio.wait_for(self._arrivals.get(), _SETTLED_SECONDS)
            except TimeoutError:
                return last

    async def outline(self, file: Path) -> None:
        """Ask for the outline, as an editor does after each edit."""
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
