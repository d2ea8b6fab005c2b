"""Searching a folder of output for a variant's forbidden phrases."""

import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple

from docweir.checks.forbidden import quick_test
from docweir.checks.leak import Leak
from docweir.checks.phrases import plain
from docweir.gate.attribution import Attribution, OutputLeak
from docweir.gate.decoding import Undecodable, passages
from docweir.gate.hits import Hit, hits_in
from docweir.gate.passage import Passage
from docweir.parallel import map_forked
from docweir.project import Project
from docweir.settings import Patterns, Variant
from docweir.settings.tables import convert_table


class _Searched(NamedTuple):
    hits: list[Hit]
    words: set[str]  # The phrases whose letters it has in any form, also inside a longer word.
    fault: str = ""


def find_leaks(project: Project, variant: Variant, output: Path, jobs: int = 1) -> list[OutputLeak]:
    """List the forbidden phrases in the files under `output` that no comment accepts."""
    settings = project.settings
    prefix = f'options."{Leak.name}".'
    rule = convert_table(settings.options.get(Leak.name, {}), Leak, settings.file or "", prefix)
    paths = (file.relative_to(output).as_posix() for file in output.rglob("*") if file.is_file())
    ignored = Patterns(rule.ignore)
    names = sorted(name for name in paths if not ignored.cover(name))
    results = map_forked(lambda name: _search(name, output, variant.forbid), names, jobs=jobs)
    # An index holds "cloud" for "clouds", so a stem counts only if no text could have given it.
    words = set().union(*(result.words for result in results))
    found = {
        name: [hit for hit in result.hits if not (hit.is_stem and hit.context.phrase in words)]
        for name, result in zip(names, results, strict=True)
    }
    leaks = Attribution(project, variant, output, names).leaks(found)
    for name, result in zip(names, results, strict=True):
        if result.fault:
            message = (
                f"{name} cannot be searched for forbidden phrases: {result.fault}. "
                f"If you have checked it, add it to 'ignore' in [{prefix[:-1]}]."
            )
            leaks.append(OutputLeak("", 0, message))
    return leaks


def _search(name: str, output: Path, forbidden: tuple[str, ...]) -> _Searched:
    address = Passage(name.removesuffix(".html"), "code", is_block=True)
    try:
        data = b"" if _lies_unpacked(name, output) else (output / name).read_bytes()
        texts = [address, *(passages(name, data, quick_test(forbidden)) if data else ())]
    except Undecodable as error:
        return _Searched([], set(), str(error))
    whole = " ".join(passage.text for passage in texts if passage.kind != "stems").lower()
    words = {phrase for phrase in map(plain, forbidden) if phrase.lower() in whole}
    return _Searched(list(dict.fromkeys(hits_in(texts, forbidden))), words)


def _lies_unpacked(name: str, output: Path) -> bool:
    """Tell whether an EPUB holds only the files beside it, which are judged by their own names."""
    if not name.endswith(".epub"):
        return False
    try:
        with zipfile.ZipFile(output / name) as book:
            files = [(member, output / member.filename) for member in book.infolist()]
            return all(
                file.resolve().is_relative_to(output.resolve())
                and file.stat().st_size == member.file_size
                and file.read_bytes() == book.read(member)
                for member, file in files
            )
    except (zipfile.BadZipFile, zlib.error, RuntimeError, OSError):
        return False
