"""Sphinx's reading phase, on all cores."""

import pickle
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from sphinx.environment import CONFIG_OK, BuildEnvironment
from sphinx.util.build_phase import BuildPhase

from docweir.build.outcome import BuildWarning
from docweir.build.sphinx.application import Application
from docweir.parallel import Progress, share_out
from docweir.patches import internals
from docweir.patches.hot_paths import collect_garbage
from docweir.sphinxext.chapters import Chapters, read_chapters
from docweir.sphinxext.context import current


class ReadPage(NamedTuple):
    warnings: list[BuildWarning]
    files: list[str]  # Those that docweir's parsers asked for, missing ones too.


ReadPages = dict[str, ReadPage]


def read_pages(app: Application, pages: Iterable[str], jobs: int, progress: Progress) -> ReadPages:
    """Read these pages afresh, and return a record of each page that was read."""
    env, wanted = app.env, set(pages)
    added, changed = wanted - env.all_docs.keys(), wanted & env.all_docs.keys()
    for more in app.events.emit("env-get-outdated", env, added, changed, set()):
        changed.update(env.found_docs.intersection(more))
    names = sorted(added | changed)
    app.events.emit("env-before-read-docs", env, names)
    pages_read = _read(app, names, jobs if app.reads_in_parallel else 1, progress)
    env.config_status = CONFIG_OK
    return pages_read


def finish_reading(app: Application) -> set[str]:
    """Work out what needs all pages at once, and return further pages to write again."""
    env = app.env
    for page in env.found_docs:  # Sphinx gives every page these only if a fork has read it.
        env.metadata.setdefault(page, {})
    stale = {page for pages in app.events.emit("env-updated", env) for page in pages or ()}
    stale.update(env.check_dependents(app, stale))
    app.builder.phase = BuildPhase.CONSISTENCY_CHECK
    env.check_consistency()
    return stale


def _read(app: Application, names: list[str], jobs: int, progress: Progress) -> ReadPages:
    env = app.env
    project, variant = current(env)
    paths = {page.name: page.path for page in project.pages(variant)}

    def read(indexes: Iterator[int], is_parent: bool) -> tuple[ReadPages, bytes]:
        """Read one process's share. A fork also returns its environment."""
        results = {}
        for index in indexes:
            name = names[index]
            with app.working_on(f"the page '{name}'"), project.sources.recording() as facts:
                if name in paths:
                    project.sources.read_strictly(paths[name])
                if name not in forgotten:
                    internals.forget_page(env, name)
                app.builder.read_doc(name)
                read_chapters(app, name)
            results[name] = ReadPage(app.log.take(), facts.paths())
            collect_garbage()
            if is_parent:
                progress(index + 1, len(names))
        return results, b"" if is_parent else pickle.dumps(env, -1)

    # Sphinx forgets a page just before it reads it. But a label may have moved to an earlier one.
    forgotten = dict.fromkeys(name for name in names if jobs > 1 or name in env.all_docs)
    for name in forgotten:
        internals.forget_page(env, name)
    (own, _), *others = share_out(len(names), read, jobs)
    for results, state in others:
        other = pickle.loads(state)
        if _clash(env, other, set(results)):
            return _read(app, names, 1, progress)  # Only reading in order reports and settles it.
        books = other.domaindata[Chapters.name]["books"]
        chapters = [chapter for name in books.keys() & results for chapter in books[name].parents]
        env.merge_info_from([*results, *chapters], other, app)
        own.update(results)
    if others or env.all_docs.keys() - names:
        _sort_by_page(env)
    return own


def _clash(env: BuildEnvironment, other: BuildEnvironment, pages: set[str]) -> bool:
    """Tell whether these pages of a fork define a name that another page defines too."""
    return any(
        _page_of(None, entry, pages) and key in env.domaindata[domain][name]
        for domain, name, table in _tables(env, other)
        for key, entry in table.items()
    )


def _sort_by_page(env: BuildEnvironment) -> None:
    """Put what the domains hold in the order of one reading, which `todolist` and searches show."""
    for _, _, table in _tables(env, env):
        entries = sorted(table.items(), key=lambda item: _page_of(item[0], item[1], env.all_docs))
        table.clear()
        table.update(entries)


def _tables(
    env: BuildEnvironment, holder: BuildEnvironment
) -> Iterator[tuple[str, str, dict[object, object]]]:
    """Yield `holder`'s tables of Sphinx's own domains, after the domain's name and their own."""
    for domain in env.domains.sorted():
        if type(domain).__module__.startswith("sphinx."):
            tables = holder.domaindata[domain.name].items()
            yield from ((domain.name, name, each) for name, each in tables if type(each) is dict)


def _page_of(key: object, entry: object, pages: Container[str]) -> str:
    """Return the one of these pages that an entry of a domain's table comes from, or ""."""
    first = entry[0] if isinstance(entry, tuple) and entry else entry
    page = first if isinstance(first, str) else key
    return page if isinstance(page, str) and page in pages else ""
