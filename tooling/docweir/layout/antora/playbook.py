"""A playbook: which components make a site, and with which attributes."""

import os
import posixpath
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from msgspec import Struct

from docweir.errors import DocweirError, FileError
from docweir.layout.antora.document import YamlValue, as_printed, plain_key
from docweir.layout.antora.globs import names_path, names_ref
from docweir.layout.antora.origin import Origin, web_address
from docweir.source import SourceFile, Sources
from docweir.source.git import top_of
from docweir.source.paths import relative
from docweir.source.tree import prefix_of

NOT_PUBLISHED = re.compile(r"(?:^|/)(?:tests?|fixtures?|templates?|examples|target|build)/")
_SUFFIXES = (".yml", ".yaml", ".json", ".toml")
# Parsing is slow, and a lock file has "content-type" and "webpack-sources".
_KEYS = [re.compile(rf"""(?<![\w-]){key}["']?\s*[:=.\]]""") for key in ("content", "sources")]
_LONGEST = 200_000
_PREVIEW = re.compile(
    r"(?<![a-z])(?:local(?:host)?|author|dev(?:elop(?:ment)?)?|preview|staging|stage|draft|test"
    r"|ci|pr|check|netlify)(?![a-z])"
)
_PREVIEW_SITE = re.compile(r"(?i)\b(?:preview|local(?:host)?|staging|127\.0\.0\.1)\b")
_PUBLISHING = re.compile(r"publish|prod|release|deploy")
_MAIN_BRANCHES = ("main", "master", "develop", "trunk")
_DEFAULT_BRANCHES = ("HEAD", "v{0..9}*")


class ContentSource(Struct, frozen=True):
    url: str
    top: str | None  # The repository's folder, from the root. None for another repository.
    start_paths: tuple[str, ...]
    branches: tuple[str, ...]
    tags: tuple[str, ...]
    version: Any  # For a descriptor that has none. It is `...` if the source has none either.


class Playbook(Struct, frozen=True):
    path: str
    title: str | None
    url: str | None
    sources: tuple[ContentSource, ...]
    attributes: Mapping[str, Any]  # As typed.
    antora_extensions: tuple[str, ...]
    asciidoc_extensions: tuple[str, ...]
    urls: tuple[str, ...]  # The keys that change addresses.
    root: str  # The absolute path of the project.
    branch: str

    @property
    def is_preview(self) -> bool:
        """Tell whether it is for authors or for checks, and may lack what the real site has."""
        name = posixpath.basename(self.path).lower()
        return bool(_PREVIEW.search(name) or _PREVIEW_SITE.search(f"{self.title} {self.url}"))

    def source_of(self, folder: str) -> ContentSource | None:
        """Return the content source that publishes the working tree's component in a folder."""
        own = [source for source in self.sources if source.top is not None]
        # Work on any branch is meant for the main one. Other branches have other files.
        names = ("HEAD", ".", self.branch, *_MAIN_BRANCHES)
        current = [s for s in own if any(names_ref(s.branches, name) for name in names)]
        for source in current or own:
            top, place = (posixpath.normpath(f"{self.root}/{p}") for p in (source.top, folder))
            path = posixpath.relpath(place, top)
            if names_path(source.start_paths, "" if path == "." else path):
                return source
        return None

    def other_refs(self) -> list[str]:
        """Return the patterns of this repository's other branches and tags that it publishes."""
        own = [source for source in self.sources if source.top is not None]
        branches = (b for s in own if s.branches != _DEFAULT_BRANCHES for b in s.branches)
        others = [b for b in branches if b not in ("HEAD", ".", self.branch, *_MAIN_BRANCHES[:2])]
        return list(dict.fromkeys((*others, *(tag for source in own for tag in source.tags))))


def find_playbooks(
    sources: Sources, folders: Sequence[str], origin: Origin, notes: list[str] | None = None
) -> list[Playbook]:
    """Return the playbooks near these components, of any name, the publishing one first.

    `notes` gets the fault of each file that has a playbook's keys, and does not parse.
    """
    found = []
    for path in _candidates(sources, folders):
        text = "" if NOT_PUBLISHED.search(path) else sources.read(path).text
        if len(text) < _LONGEST and all(key.search(text) for key in _KEYS):
            try:
                parsed = _parse(sources.read(path))
            except FileError as error:
                if notes is not None:
                    notes.append(f"If this is a playbook, correct it and run init again: {error}")
                continue
            with suppress(DocweirError):  # It is some other tool's file.
                found.append(_playbook(parsed, sources, path, origin))
    return sorted(
        found,
        key=lambda playbook: (
            playbook.is_preview,
            not any(map(playbook.source_of, folders)),
            not _PUBLISHING.search(playbook.path),
            "://" not in (playbook.url or ""),
            -len(playbook.sources) - len(playbook.other_refs()),
            len(playbook.path),
            playbook.path,
        ),
    )


def _candidates(sources: Sources, folders: Sequence[str]) -> Iterator[str]:
    """Yield the data files at and above the components, and up to two folders aside."""
    level = {p.as_posix() for f in folders for p in (PurePosixPath(f), *PurePosixPath(f).parents)}
    seen: set[str] = set()
    for _ in range(3):
        seen |= level
        paths = [prefix_of(f) + name for f in sorted(level) for name in sources.names_in(f)]
        paths = [
            p for p in paths if posixpath.basename(p) not in ("modules", "node_modules", ".git")
        ]
        yield from (path for path in paths if path.endswith(_SUFFIXES) and sources.is_file(path))
        level = {path for path in paths if sources.locate(path) == ("folder", path)} - seen


def read_playbook(sources: Sources, path: str, origin: Origin) -> Playbook:
    """Read the playbook at a path from the root. A file that is none raises an error."""
    return _playbook(_parse(sources.read_strictly(path)), sources, path, origin)


def _playbook(parsed: Any, sources: Sources, path: str, origin: Origin) -> Playbook:
    data = _table(parsed)
    content, site, asciidoc = (_table(data.get(key)) for key in ("content", "site", "asciidoc"))
    listed = [content | _table(entry) for entry in _list(content.get("sources"))]
    if not listed or not all(isinstance(entry.get("url"), str) for entry in listed):
        raise FileError(path, "this is no playbook, as it lacks 'content.sources' with a 'url'")
    attributes = asciidoc.get("attributes")
    return Playbook(
        path=path,
        title=as_printed(site["title"]) if site.get("title") else None,
        url=as_printed(site["url"]).rstrip("/") if site.get("url") else None,
        sources=tuple(_source(own, _top(sources, path, own["url"], origin)) for own in listed),
        attributes=attributes if isinstance(attributes, dict) else {},
        antora_extensions=tuple(_extensions(_table(data.get("antora")))),
        asciidoc_extensions=tuple(_extensions(asciidoc)),
        urls=tuple(data["urls"]) if isinstance(data.get("urls"), dict) else (),
        root=sources.tree.home.as_posix(),
        branch=origin.branch,
    )


def _parse(file: SourceFile) -> Any:
    try:
        if file.path.endswith(".toml"):
            return tomllib.loads(file.text)
        if file.path.endswith(".json"):
            import json5

            return json5.loads(file.text)
        return YamlValue.load(file).data(merges=True)
    except (ValueError, RecursionError) as error:
        raise FileError(file.path, f"cannot be read as a playbook: {error}") from None


def _table(value: Any) -> dict[str, Any]:
    return {plain_key(key): own for key, own in value.items()} if isinstance(value, dict) else {}


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _source(keys: Mapping[str, Any], top: str | None) -> ContentSource:
    if "start_paths" in keys:
        paths: Iterable[str] = _split(keys["start_paths"], r"\s*,\s+")
    else:
        paths = [as_printed(keys.get("start_path"))]
    return ContentSource(
        url=keys["url"],
        top=top,
        start_paths=tuple("/".join(s for s in p.split("/") if s not in ("", ".")) for p in paths),
        branches=_refs(keys["branches"]) if "branches" in keys else _DEFAULT_BRANCHES,
        tags=_refs(keys.get("tags")),
        version=keys.get("version", ...),
    )


def _refs(value: Any) -> tuple[str, ...]:
    separator = r"\s*,\s+" if "{" in as_printed(value) else r"\s*,\s*"
    return tuple(filter(None, _split(value, separator))) if value else ()


def _split(value: Any, separator: str) -> list[str]:
    if isinstance(value, list):
        return list(map(as_printed, value))
    return re.split(separator, as_printed(value))


def _top(sources: Sources, playbook: str, url: str, origin: Origin) -> str | None:
    """Return the folder, from the root, of the repository at a URL, if it holds the project."""
    home = sources.tree.home
    top = top_of(home) or home
    if address := web_address(url):
        # A fork has another owner, and a clone from a mirror has only its folder's name.
        names = {_repository_name(own) for own in (origin.url or "", top.name)}
        return relative(top, home) if _repository_name(address) in names else None
    # Only "./" starts from the playbook. All else starts where Antora is run, often there too.
    beside = home / posixpath.dirname(playbook)
    starts = [beside] if url.partition("/")[0] == "." else [beside, top]
    path = url.removeprefix("~+").lstrip("/") if url.startswith("~+") else url
    places = [Path(os.path.normpath(start / path.removesuffix(".git"))) for start in starts]
    found = [top] if top in places else [p for p in places if p.is_relative_to(top) and p.is_dir()]
    return relative(found[0], home) if found else None


def _repository_name(address: str) -> str:
    return posixpath.basename(address.rstrip("/")).removesuffix(".git").lower()


def _extensions(table: Mapping[str, Any]) -> Iterator[str]:
    for entry in _list(table.get("extensions")):
        keys = entry if isinstance(entry, dict) else {"require": entry}
        if keys.get("require") and keys.get("enabled") is not False:
            yield as_printed(keys["require"])
