"""The static and extra files, logos and templates that conf.py gives a variant."""

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from docweir.errors import DocweirError
from docweir.layout.admission import spellings
from docweir.project.discovery import is_file
from docweir.project.mentions import Mentions
from docweir.project.pages import reachable
from docweir.project.project import Project
from docweir.project.typed_names import TypedNames
from docweir.settings import Patterns, Variant
from docweir.source.paths import relative

# Each setting of Sphinx that copies files, and where in the site they land.
FOLDERS = {"html_static_path": "_static", "html_extra_path": ""}
PICTURES = ("html_logo", "html_favicon")
_MAY_NAME_FILES = re.compile(r"\.(?:css|m?js|html?|svg|json|webmanifest|xml)(?:_t|\.jinja)?$")
_LOADED = re.compile(r"\.(?:css|m?js|jinja)$|_t$")
_COPY_BUTTON = "sphinx_copybutton/_static"
_ADDED_IN_SETUP = re.compile(r"^[^#\n]*\badd_(?:css|js)_file\(([^()]*)", re.MULTILINE)


class StaticFile(NamedTuple):
    setting: str
    entry: int  # The place of its folder in the setting's list.
    name: str  # From that folder.
    path: str  # From the root. It starts with ".." if the file is outside.

    @property
    def address(self) -> str:
        return posixpath.join(FOLDERS[self.setting], self.name)


def from_conf(project: Project, path: object) -> str:
    """Return the path from the root for one that conf.py gives."""
    root = project.sources.root
    return relative(root / posixpath.dirname(project.conf_path or "") / str(path), root)


def offered(project: Project, values: Mapping[str, Any], setting: str) -> Iterator[StaticFile]:
    """Yield every file that a setting's list of files and folders stands for."""
    entries = values.get(setting)
    for number, entry in enumerate(entries if isinstance(entries, list | tuple) else ()):
        path = from_conf(project, entry)
        if is_file(project.sources, path):
            yield StaticFile(setting, number, posixpath.basename(path), path)
        for name in project.sources.tree.files_below(path):
            yield StaticFile(setting, number, name, posixpath.normpath(f"{path}/{name}"))


def static_files(
    project: Project,
    variant: Variant,
    values: Mapping[str, Any],
    was_written: Callable[[str], bool],
) -> list[StaticFile]:
    """Return the static and extra files that the variant publishes, in the order of copying.

    `values` are Sphinx's settings, and `was_written` tells the files that this build wrote.
    """
    admission, ignored = project.admission(variant), project.ignored
    files, unnamed = [], set()
    for setting in FOLDERS:
        dotted = ["**/.*"] if setting == "html_static_path" else []
        skipped = Patterns([*map(str, values.get("exclude_patterns") or ()), *dotted])
        for file in offered(project, values, setting):
            entry = from_conf(project, values[setting][file.entry])
            if admission.excludes(file.path) or (file.path != entry and skipped.cover(file.name)):
                continue
            files.append(file)
            # conf.py names an entry itself, such as the folder of an API reference.
            is_named = file.path == entry or any(
                map(ignored.folder, spellings(project.sources, entry))
            )
            if not is_named and ignored.by_any_name(file.path) and not was_written(file.path):
                unnamed.add(file)
    content = _content_of_pages(project, values, set(files) - unnamed)
    if unnamed := unnamed | content:
        unnamed = _unnamed(project, variant, values, set(files) - unnamed, unnamed, content)
    return [file for file in files if file not in unnamed]


def templates(project: Project, variant: Variant, values: Mapping[str, Any]) -> list[StaticFile]:
    """Return the templates that the variant's pages can be made with."""
    files = offered(project, values, "templates_path")
    return [file for file in files if not project.admission(variant).excludes(file.path)]


def _content_of_pages(
    project: Project, values: Mapping[str, Any], files: set[StaticFile]
) -> set[StaticFile]:
    """Return the static files that some source names, if that text may be another variant's.

    A theme may load a style sheet or a script that nothing names, so those are never content.
    """
    files = {f for f in files if f.setting == "html_static_path" and not _LOADED.search(f.name)}
    # Every site has the copy button's pictures, which must not cost it a search of all sources.
    files = {f for f in files if f"/{_COPY_BUTTON}/" not in f"/{f.path}"}
    if not files or len(project.settings.variants) < 2:
        return set()
    sources, typed = project.sources, TypedNames(project).in_sources()
    files = {file for file in files if file.address in typed or _with_folder(file) in typed}
    # What conf.py gives to an extension, or an own theme shows, may be on every page.
    themes = offered(project, values, "html_theme_path") if files else ()
    texts = (_text(project, file) for file in themes if _MAY_NAME_FILES.search(file.name))
    code = sources.read(project.conf_path).text if project.conf_path else ""
    elsewhere = Mentions([*texts, code])
    return {file for file in files if posixpath.basename(file.name) not in elsewhere}


def _with_folder(file: StaticFile) -> str:
    """Return the file's path from the parent of its static folder, as pages spell it."""
    return "/".join(file.path.split("/")[-file.name.count("/") - 2 :])


def _unnamed(
    project: Project,
    variant: Variant,
    values: Mapping[str, Any],
    published: set[StaticFile],
    doubtful: set[StaticFile],
    content: set[StaticFile],
) -> set[StaticFile]:
    """Return those of `doubtful` that nothing names: no page, nor anything that pages load.

    A page names one that is `content` by its source's path too.
    """
    settings = (v for name, v in values.items() if name.startswith("html_") and name not in FOLDERS)
    code = project.sources.read(project.conf_path).text if project.conf_path else ""
    layouts = (_text(project, file) for file in templates(project, variant, values))
    around_pages = Mentions([*map(str, settings), *_ADDED_IN_SETUP.findall(code), *layouts])
    in_pages = TypedNames(project).in_texts(dict(_shown(project, variant)))
    named = {file for file in doubtful if file.name in around_pages or file.address in in_pages}
    named |= {file for file in content if file.name in in_pages}
    left = doubtful - named

    def named_in(file: StaticFile) -> Iterator[StaticFile]:
        if left and _MAY_NAME_FILES.search(file.name):
            text, folder = Mentions([_text(project, file)]), posixpath.dirname("/" + file.address)
            for other in left:
                if posixpath.relpath("/" + other.address, folder) in text or other.address in text:
                    yield other

    return left - reachable(published | named, named_in)


def _shown(project: Project, variant: Variant) -> Iterator[tuple[str, str]]:
    """Yield each page's path, and its text in the variant: with raw HTML, and nothing hidden."""
    for page in (*project.pages(variant), *project.navigation_of(variant)):
        with suppress(DocweirError):  # The build reports what cannot be read.
            yield page.path, project.show(page.path, variant)


def _text(project: Project, file: StaticFile) -> str:
    with suppress(OSError), project.sources.tree.open(file.path) as stream:
        return stream.read().decode(errors="replace")
    return ""
