"""Reading what each variant of a project publishes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from docweir.comparison import configuration
from docweir.comparison.catalogs import Catalogs
from docweir.comparison.digests import digest_of
from docweir.comparison.linking import Linker
from docweir.comparison.site import Content, Site
from docweir.comparison.uncompared import find_unread
from docweir.comparison.unlinked import Unlinked, read_page
from docweir.parallel import Progress, map_forked
from docweir.project import Page, Project
from docweir.project.published_files import published_files
from docweir.project.sphinx_conf import Confs
from docweir.project.static_files import templates
from docweir.settings import Variant


class SiteLoader:
    """The loader of one project's versions. A page that two of them share is read once."""

    def __init__(self, progress: Progress | None = None) -> None:
        self._progress = progress
        self._known: dict[tuple[Page, str], Unlinked] = {}
        self._digest = cache(digest_of)  # Variants share most files.
        self._first: Project | None = None

    def sites(self, project: Project, variants: Sequence[Variant]) -> dict[str, Site]:
        """Describe the site of each variant, by its name."""
        self._first = self._first or project
        pages = self._pages(project, variants)
        sites = {v.name: self._site(project, v, pages[v.name]) for v in variants}
        unsteady = frozenset(_unsteady(self._first, project, variants))
        return {
            n: replace(s, unread=replace(s.unread, unsteady=unsteady)) for n, s in sites.items()
        }

    def _pages(
        self, project: Project, variants: Sequence[Variant]
    ) -> dict[str, dict[Page, Unlinked]]:
        inputs = {v.name: repr(_inputs(project, v)) for v in variants}
        pages = {
            (page, inputs[variant.name]): variant
            for variant in variants
            for page in (*project.pages(variant), *project.navigation_of(variant))
        }
        unread = [
            key
            for key in pages
            if key not in self._known or not project.sources.are_current(self._known[key].facts)
        ]

        def read(key: tuple[Page, str]) -> Unlinked:
            return read_page(project, key[0], pages[key])

        self._known.update(zip(unread, map_forked(read, unread, self._progress), strict=True))
        by_variant: dict[str, dict[Page, Unlinked]] = {variant.name: {} for variant in variants}
        for key, variant in pages.items():
            by_variant[variant.name][key[0]] = self._known[key]
        return by_variant

    def _site(self, project: Project, variant: Variant, pages: Mapping[Page, Unlinked]) -> Site:
        catalogs = Catalogs(project, variant)
        media = [use for page in pages.values() for use in page.media]
        by_address = published_files(project, variant, media)
        linker = Linker(project, variant, pages, by_address)
        contents = {p.name: _content(project, p, own, linker, catalogs) for p, own in pages.items()}
        paths = {*by_address.values(), *(path for c in contents.values() for path in c.files)}
        paths.update(other for use in media for other in catalogs.localized(use.path))
        files = {path: self._digest(project.sources, path) for path in paths}
        named = configuration.named_files(project, variant)
        offered = templates(project, variant, project.conf_run(variant).values)
        chosen = {file.name: file.path for file in reversed(offered)}  # The first of each name.
        code = {*chosen.values(), *catalogs.unread()}
        code.update(configuration.named_for_code(project, named))
        unread = find_unread(project, variant, contents, code - paths)
        home = project.conf(variant).root_doc
        settings = configuration.settings_of(project, variant)
        own_home = home if home in contents else None
        return Site(contents, own_home, files, settings, named, linker.sitemap, unread, by_address)


def _inputs(project: Project, variant: Variant) -> object:
    """Return all that a page's reading depends on, besides files."""
    values = {name: value and value.string for name, value in variant.attributes.items()}
    settings, conf = project.settings, project.conf(variant)
    books = settings.split_level, settings.book_paths, settings.antora, settings.antora_addresses
    for pattern, own in settings.book_attributes.items():
        values |= {f"{pattern} {name}": value and value.string for name, value in own.items()}
    for name, macro in settings.macros.items():
        values |= {f"{name}:{form}": own and own.string for form, own in macro._asdict().items()}
    excluded = [other.exclude for other in settings.variants.values()]
    return variant.name, values, books, settings.source, settings.attribute_files, excluded, conf


def _content(
    project: Project, page: Page, own: Unlinked, linker: Linker, catalogs: Catalogs
) -> Content:
    nodes, is_navigation = linker.nodes(page.name), page in project.navigation
    for index, message in () if is_navigation else own.messages.items():
        if translations := catalogs.translations(page.name, message):
            nodes[index] = nodes[index]._replace(translations=translations)
    stems = (stem for anchor in own.anchors for stem in anchor.chapters)
    chapters = {stem: project.layout.chapter(page.name, stem) for stem in stems}
    linked = (use.file for uses in own.uses.values() for use in uses if use.file)
    # Such as the source of a diagram, which is not copied but decides what readers see.
    named = (str(d.value) for node in nodes for d in node.details if d.name == "file")
    drawn = project.sources.files_among(named)
    files = list(dict.fromkeys((*(use.path for use in own.media), *linked, *drawn)))
    texts = own.labels, own.names
    return Content(
        page.path, page.format, nodes, own.anchors, *texts, files, chapters, is_navigation
    )


def _unsteady(first: Project, second: Project, variants: Sequence[Variant]) -> Iterator[str]:
    """List the values of conf.py that differ from run to run, such as the time of day.

    Where two versions disagree, the first runs again, to show if it disagrees with itself.
    """
    values, again = configuration.conf_values, None
    for variant in variants if first is not second and first.conf_path else ():
        if (own := first.settings.variants.get(variant.name)) is None:
            continue
        before = values(first, first.confs, own)
        if before != values(second, second.confs, variant):
            again = again or Confs(first.settings, first.sources, first.conf_path or "")
            after = values(first, again, own)
            yield from (name for name in before if before[name] != after.get(name))
