"""Findings with their proven fixes, for the reports and editors that offer them."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Sequence

import msgspec
from msgspec.structs import replace

from docweir.comparison.catalogs import Catalogs
from docweir.comparison.digests import digest_of
from docweir.lint.merge import Candidate
from docweir.lint.proof.batch import as_edits, is_rewording
from docweir.lint.proof.blocks import BlockProver, block_prover
from docweir.lint.proof.search import Search
from docweir.lint.run import Result, examine
from docweir.lint.verdicts import Fix
from docweir.memo import Memo
from docweir.model import Finding
from docweir.parallel import Progress, map_forked
from docweir.source import SourceFile

# Verdicts about text that is gone pile up, so start afresh now and then.
_MOST_VERDICTS = 100_000


def with_fixes(
    result: Result, findings: Sequence[Finding], progress: Progress | None = None
) -> tuple[list[Finding], bool]:
    """Return the findings with their fixes, and whether `result.contents` has gained verdicts."""
    key_of = _keys(result)
    keys = {f: key_of(result.fixes[f]) for f in findings if f in result.fixes}
    verdicts = result.contents.verdicts
    if len(verdicts) > _MOST_VERDICTS:
        verdicts.clear()
    unknown = [finding for finding, key in keys.items() if key not in verdicts]
    prover = block_prover(result.survey.project, result.rules) if unknown else None
    if prover:
        _prove_blocks(result, {finding.path for finding in unknown}, prover, progress)

    def judge(own: list[Finding]) -> dict[bytes, tuple[Fix, bool]]:
        search = Search(result, own, progress, is_partial=prover is not None)
        while search.next_trial():
            pass
        unsafe = search.unsafe.union(f for f in own if result.fixes[f].is_unsafe)
        return {keys[f]: (search.proven.get(f, ()), f in unsafe) for f in own}

    # No trial has both rewordings and repairs, so the two are searched side by side.
    kinds: dict[bool, list[Finding]] = defaultdict(list)
    for finding in unknown:
        kinds[is_rewording(result.fixes[finding].changes)].append(finding)
    for found in map_forked(judge, list(kinds.values())):
        verdicts.update(found)
    sources = result.survey.project.sources
    offered = [
        _with_fix(f, sources.read(f.path), *verdicts[keys[f]]) if f in keys else f for f in findings
    ]
    return offered, bool(unknown)


def _prove_blocks(
    result: Result, paths: set[str], prover: BlockProver, progress: Progress | None
) -> None:
    """Read the pages with these files again, if lint has read them without proving blocks."""
    pages = result.contents.pages
    unproven = (key for key, entry in pages.items() if entry.blocks is None)
    if stale := {key for key in unproven if not paths.isdisjoint(pages[key].facts.texts)}:
        cached = replace(result.contents, pages={key: pages[key] for key in pages.keys() - stale})
        again = examine(result.survey.project, result.rules, cached, progress, prover)
        pages |= again.contents.pages


def _with_fix(finding: Finding, file: SourceFile, fix: Fix, is_unsafe: bool) -> Finding:
    return replace(finding, **{"unsafe_fix" if is_unsafe else "fix": as_edits(file, fix) or None})


def _keys(result: Result) -> Callable[[Candidate], bytes]:
    """Return a function that gives a fix the key under which its verdict is cached.

    A verdict holds while the pages that read its file are the same, and so are the translations.
    One about markup or a title also rests on the links of all other pages.
    """
    readers: dict[str, list[bytes]] = defaultdict(list)
    links, titles = set(), set()
    for key, entry in sorted(result.contents.pages.items()):
        digest = _digest((key, entry.facts))
        for path in entry.facts.texts:
            readers[path].append(digest)
        links |= {(link.kind, link.page or "", link.target) for link in entry.summary.references}
        titles |= {anchor.title or "" for anchor in entry.summary.anchors}
    all_links, all_titles = _digest(sorted(links)), "\n".join(titles)
    project = result.survey.project
    sources = project.sources
    catalogs = {
        path for v in project.settings.variants.values() for path in Catalogs(project, v).files()
    }
    translations = _digest([(path, digest_of(sources, path)) for path in sorted(catalogs)])
    by_file: Memo[str, bytes] = Memo(lambda path: _digest((sources.digest(path), readers[path])))
    is_in_a_title = Memo(all_titles.__contains__)

    def key_of(candidate: Candidate) -> bytes:
        span = candidate.changes[0].span
        words = sources.read(span.path).text[span.start : span.end]
        needs_links = is_in_a_title[words] or not is_rewording(candidate.changes)
        return _digest((candidate, by_file[span.path], needs_links and all_links, translations))

    return key_of


def _digest(value: object) -> bytes:
    return hashlib.blake2b(msgspec.msgpack.encode(value), digest_size=12).digest()
