"""The catalog of a project's components. Files outside them follow the rules of plain folders."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from urllib.parse import quote

from docweir.layout.antora import attributes
from docweir.layout.antora.descriptor import DESCRIPTOR, Component, read_components
from docweir.layout.antora.document import YamlValue
from docweir.layout.antora.origin import ask_git
from docweir.layout.antora.resources import FAMILIES, PUBLISHED_IN, Resource, classify, parse_id
from docweir.layout.antora.versions import newest_first
from docweir.layout.conventions import Conventions
from docweir.layout.folders import Layout
from docweir.layout.unresolved import Unresolved
from docweir.model import did_you_mean
from docweir.settings import Settings
from docweir.source import Sources, Text
from docweir.source.tree import prefix_of

_IS_ID = re.compile("[$:@]")
_IN_COMPONENT = Conventions(
    resource_ids=True,
    site_header=True,
    callout_icons=True,
    how_to_publish="Put it in a module's 'attachments', and write xref:attachment$NAME[].",
    how_to_stay_page="Keep it in a module's 'pages' folder, under names that do not start with '_'",
)


class AntoraLayout(Layout):
    def __init__(self, sources: Sources, settings: Settings, suffixes: Iterable[str]) -> None:
        self._origin = ask_git(sources.tree.home)
        components = read_components(sources, settings.antora, self._origin)
        self.components = components
        self._addresses = settings.antora_addresses  # Of the components that the project lacks.
        self._other_modules = settings.other_modules
        self._conventions = _IN_COMPONENT._replace(lacks_playbook=settings.file is None)
        self._by_id = {(c.version, c.name): c for c in components}
        self._ranked = sorted(newest_first(components), key=lambda c: c.is_prerelease)
        self.latest = {component.name: component for component in reversed(self._ranked)}
        prefixes = {prefix_of(folder): c for c in components for folder in c.folders}
        self._by_prefix = dict(sorted(prefixes.items(), reverse=True))  # Inner folders first.
        self._resources: dict[str, Resource | None] = {}
        # Only now, since it asks the catalog for the names of pages.
        super().__init__(
            sources, settings.source, suffixes, settings.split_level, settings.book_paths
        )
        # Where a component has no index, that address leads to its start page.
        for component in components:
            index, start = f"{component.address}/index", self.start_page(component)
            if component.address and isinstance(start, str) and start != index:
                self.moved[index] = start

    # The catalog.

    @cached_property
    def nav_files(self) -> dict[str, Component]:
        """The navigation files that exist, in order."""
        return {
            path: component
            for component in self.components
            for entry in component.nav
            if (path := self.nav_file(component, entry.string))
        }

    def nav_file(self, component: Component, entry: str) -> str | None:
        paths = (posixpath.normpath(f"{folder}/{entry}") for folder in component.folders)
        return next(filter(self.sources.is_file, paths), None) if entry.endswith(".adoc") else None

    def resource(self, path: str) -> Resource | None:
        """Return what the file at `path` is to Antora, if anything."""
        if path not in self._resources:
            self._resources[path] = self._classify(path)
        return self._resources[path]

    def _classify(self, path: str) -> Resource | None:
        component, own = self._split(path)
        if component and own not in (entry.string for entry in component.nav):
            return classify(component.version, component.name, own)
        return self.as_navigation(path)

    def as_navigation(self, path: str) -> Resource | None:
        """Return the resource that a file is if `nav` lists it."""
        component, own = self._split(path)
        if component is None:
            return None
        in_module = re.fullmatch("modules/([^/]+)/(.+)", own)
        module, relative = in_module.groups() if in_module else ("ROOT", own)
        return Resource(component.version, component.name, module, "nav", relative)

    def _split(self, path: str) -> tuple[Component | None, str]:
        """Return the component whose folder holds the path, and the path from there."""
        prefix = next(filter(path.startswith, self._by_prefix), None)
        return (None, path) if prefix is None else (self._by_prefix[prefix], path[len(prefix) :])

    def component_of(self, resource: Resource) -> Component:
        return self._by_id[resource.version or "", resource.component]

    def in_order(self) -> list[Component]:
        """Return the components as the settings list them, each with its latest version first."""
        names = list(dict.fromkeys(component.name for component in self.components))
        return sorted(self._ranked, key=lambda component: names.index(component.name))

    def from_component(self, path: str) -> str:
        return self._split(path)[1]

    def family_files(self, family: str) -> Iterator[str]:
        """Yield the files in the family's folders, in all modules."""
        for prefix in self._by_prefix:
            for module in self.sources.names_in(f"{prefix}modules"):
                for own in FAMILIES[family]:
                    folder = posixpath.normpath(f"{prefix}modules/{module}/{own}")
                    yield from (f"{folder}/{n}" for n in self.sources.tree.files_below(folder))

    def start_page(self, component: Component) -> str | Unresolved:
        """Return the name of the page, or of its alias."""
        index = Resource(component.version, component.name, "ROOT", "page", "index.adoc")
        typed = component.start_page.string if component.start_page else "index.adoc"
        found = self.resolve(typed, index, "page")
        return found if isinstance(found, Unresolved) else found.address

    def why_no_page(self, target: str, page: str, pages: Iterable[str]) -> tuple[str, str]:
        origin = self.resource(page)
        assert origin
        found = self.resolve(target, origin, "page")
        if isinstance(found, Resource) and (unknown := self.unknown_module(found)):
            cause, _, advice = unknown.cause.partition("'. ")
            return f"{cause}'", f" {advice}"
        resources = filter(None, map(self.resource, pages))
        known = [resource.id_from(origin, "page") for resource in resources]
        name = posixpath.basename(target.rpartition(":")[2])
        moved = [typed for typed in known if re.split("[:/]", typed)[-1] == name]
        advice = did_you_mean(target, moved, 0) or did_you_mean(target, known)
        return f"There is no page '{target}'", advice

    def is_page(self, path: str) -> bool | None:
        resource = self.resource(path)
        return resource and resource.family == "page" and resource.is_published

    def is_withheld(self, path: str) -> bool:
        resource = self.resource(path)
        return resource is not None and resource.family == "page" and not resource.is_published

    def is_source(self, path: str, has_more: bool) -> bool:
        if resource := self.resource(path):
            return resource.family in ("page", "partial", "nav") and path.endswith(".adoc")
        component, own = self._split(path)
        return has_more and not (component and own.startswith("modules/"))

    def resolve(self, typed: str, origin: Resource, family: str) -> Resource | Unresolved:
        """Return the resource that an ID stands for, in one of the project's components."""
        found = parse_id(typed, origin, family)
        if found is None:
            form = "version@component:module:family$path"
            return Unresolved(
                f"'{typed}' is no resource ID. Write it as {form}, or a part of that."
            )
        if found.family not in FAMILIES:
            advice = did_you_mean(found.family, FAMILIES) or f" Use {', '.join(FAMILIES)}."
            return Unresolved(f"Antora has no family '{found.family}'.{advice}")
        if found.version is None and found.component in self.latest:
            found = found._replace(version=self.latest[found.component].version)
        if found[:2] not in self._by_id:
            return self._foreign(found)
        if self.may_have_more(self.component_of(found), found.module) and not self._existing(found):
            return self._from_elsewhere(found)
        return found

    def may_have_more(self, component: Component, module: str) -> bool:
        """Tell whether a collector, or another repository, may add files to a module."""
        return component.has_collector or f"{component.name}:{module}" in self._other_modules

    def _from_elsewhere(self, resource: Resource) -> Resource | Unresolved:
        """Explain a missing resource that the real site may have, or else return it."""
        if f"{resource.component}:{resource.module}" in self._other_modules:
            cause = f"The module '{resource.module}' has files in another repository."
            return self._foreign(resource)._replace(cause=cause)
        # A collector seldom puts pages or images among those that writers keep.
        folders = map(posixpath.dirname, self._paths(resource))
        has_siblings = any(self.sources.locate(folder).state == "folder" for folder in folders)
        if has_siblings and resource.family in ("page", "image"):
            return resource
        cause = f"The {resource.family} '{resource.relative}' may come from Antora's collector."
        advice = "docweir runs no collector, so put its files in place first"
        return Unresolved(cause, is_foreign=True, advice=advice)

    def _foreign(self, resource: Resource) -> Unresolved:
        name, version = resource.component, resource.version
        key = name if version is None else f"{version or '_'}@{name}"
        what = f"version '{version or '_'}' of" if name in self.latest else "the component"
        cause = f"This project lacks {what} '{name}'.{did_you_mean(name, self.latest, 0.8)}"
        base = next((self._addresses[k] for k in (key, name, "*") if k in self._addresses), None)
        if base is None or not resource.is_published:
            return Unresolved(cause, is_foreign=True)
        segment = "latest" if version is None else version
        base = base.replace("{component}", quote(name))
        base = base.replace("/{version}", quote(f"/{segment}") if segment else "")
        own = resource._replace(component="ROOT", version="").address
        url = f"{base.rstrip('/')}/{quote(own)}{'.html' if resource.family == 'page' else ''}"
        return Unresolved(cause, is_foreign=True, url=url)

    def _paths(self, resource: Resource) -> list[str]:
        """Return where its file may be."""
        folders = self.component_of(resource).folders
        modules = (posixpath.normpath(f"{f}/modules/{resource.module}") for f in folders)
        families = FAMILIES.get(resource.family, ())
        return [f"{module}/{own}/{resource.relative}" for module in modules for own in families]

    def _existing(self, resource: Resource) -> str | None:
        return next(filter(self.sources.is_file, self._paths(resource)), None)

    def file_of(self, resource: Resource) -> str | Unresolved:
        """Return where its file is, or else where it is most likely meant to be."""
        if answer := self._existing(resource) or self.unknown_module(resource):
            return answer
        paths = self._paths(resource)
        in_folders = (p for p in paths if self.sources.locate(posixpath.dirname(p))[0] == "folder")
        return next(in_folders, paths[0])

    def unknown_module(self, resource: Resource) -> Unresolved | None:
        folders = self.component_of(resource).folders
        modules = [name for f in folders for name in self.sources.names_in(f"{f}/modules")]
        if resource.module in modules:
            return None
        advice = did_you_mean(resource.module, modules)
        if not advice and resource.module in self.latest:
            advice = f" For the component of that name, write '{resource.module}::'."
        cause = f"The component '{resource.component}' has no module '{resource.module}'."
        return Unresolved(cause + (advice or " Correct the ID, or add the module."))

    # What every layout answers.

    def conventions(self, path: str) -> Conventions:
        return self._conventions if self.resource(path) else super().conventions(path)

    def split_level(self, path: str) -> int:
        return 0 if self.resource(path) else super().split_level(path)

    def module_of(self, path: str) -> str | None:
        resource = self.resource(path)
        return resource.module if resource and resource.module != "ROOT" else None

    def unresolved_include(self, target: str, including: str, page: str) -> str | None:
        own = "modules/" + including.rpartition("modules/")[2]
        text = f"Unresolved include directive in {own} - include::{target}[]"
        return text if self.resource(page) else None

    def site_titles(self, page: str, matters: Callable[[str], object]) -> Iterator[Text]:
        resource = self.resource(page)
        component = resource and self.component_of(resource)
        if component and (matters(component.title) or matters(component.display_version)):
            for folder in component.folders:
                descriptor = YamlValue.load(self.sources.read(posixpath.join(folder, DESCRIPTOR)))
                values = map(
                    descriptor.by_plain_key().get, ("title", "display_version", "prerelease")
                )
                yield from (value.text() for value in values if value)

    def site_settings(self) -> Iterator[tuple[str, object]]:
        for component in self.in_order():
            whose = f"of {'@'.join(filter(None, (component.version, component.name)))}"
            start = self.start_page(component)
            yield f"title {whose}", component.title
            yield f"display_version {whose}", component.display_version
            yield f"prerelease {whose}", component.is_prerelease or None
            yield f"start_page {whose}", start if isinstance(start, str) else None
            yield f"nav {whose}", [path for path, own in self.nav_files.items() if own is component]
        yield "antora", [component.address for component in self.in_order()]

    def page_name(self, path: str) -> str:
        resource = self.resource(path)
        if resource is None:
            return super().page_name(path)
        if resource.family == "page":
            return resource.address
        return posixpath.join(resource.module_address, f"{resource.family}${resource.relative}")

    def versions(self) -> list[str]:
        return [*filter(None, self._origin), *(component.version for component in self.components)]

    def attribute_names(self) -> set[str]:
        any_page = Resource("", "", "ROOT", "page", "index.adoc")
        return {
            name
            for c in self.components
            for name in (*c.attributes, *attributes.intrinsic(any_page, "", c, c))
        } | {*attributes.OF_THE_SITE, *attributes.of_origin("", "", None)}

    def attributes(self, page: str, given: Mapping[str, Text | None]) -> Mapping[str, Text | None]:
        resource = self.resource(page)
        if resource is None:
            return given
        for prefix in self._by_prefix:  # So that a reading is made again when one changes.
            self.sources.read(prefix + DESCRIPTOR)
        return attributes.collate(given, self.component_of(resource).attributes)

    def built_in_attributes(self, page: str, given: Iterable[str]) -> Mapping[str, str | None]:
        resource = self.resource(page)
        if resource is None:
            return {}
        component, latest = self.component_of(resource), self.latest[resource.component]
        folder = page.removesuffix(self.from_component(page)).rstrip("/")
        of_origin = attributes.of_origin(folder, self._origin.branch, self._origin.url)
        offered = {**attributes.SITE_DEFAULTS, **of_origin}
        defaults = {name: value for name, value in offered.items() if name not in given}
        return defaults | attributes.intrinsic(
            resource, self.from_component(page), component, latest
        )

    def include(self, target: str, including: str) -> str | Unresolved:
        origin = self.resource(including)
        if origin is None:
            return super().include(target, including)
        if _IS_ID.search(target):
            found = self.resolve(target, origin, "page")
            return found if isinstance(found, Unresolved) else self.file_of(found)
        path = posixpath.normpath(f"{posixpath.dirname(including)}/{target}")
        component = self.component_of(origin)
        own = posixpath.normpath(f"{posixpath.dirname(self.from_component(including))}/{target}")
        paths = (posixpath.normpath(f"{folder}/{own}") for folder in component.folders)
        path = next(filter(self.sources.is_file, paths), path)
        found_here = self.resource(path)
        if self.sources.is_file(path) and not (found_here and found_here[:2] == origin[:2]):
            return Unresolved(
                f"Antora does not take '{path}' for a file of this component. Move it to a "
                "module's 'partials' or 'examples' folder, or link to it from there."
            )
        return path

    def media(self, uri: str, page: str, image: str | None = None) -> list[str] | Unresolved:
        origin = self.resource(page)
        if origin is None:
            return super().media(uri, page)
        # What is no ID stays in the page as an address, which may lead to an image all the same.
        by_address = self.linked_file(image or uri, page)
        found = self.resolve(image or uri.partition("_images/")[2] or uri, origin, "image")
        if isinstance(found, Resource) and found.family != "image":
            found = Unresolved("An image must be in the family 'image'. Move it to 'images'.")
        path = found if isinstance(found, Unresolved) else self._published_file(found)
        if isinstance(path, str):
            return [path, *filter(None, [by_address])]
        return [by_address] if by_address else path

    def xref(self, document: str, page: str) -> str | Unresolved:
        origin = self.resource(page)
        if origin is None:
            return super().xref(document, page)
        found = self.resolve(document + ".adoc", origin, "page")
        if isinstance(found, Unresolved):
            return found
        if found.family != "page":
            what = f"{'An' if found.family[0] in 'aeiou' else 'A'} {found.family}"
            return Unresolved(f"{what} has no address. Refer to a page that includes it.")
        # The module "admin" and the folder "admin" of ROOT share their addresses.
        module, _, rest = found.relative.partition("/")
        twin = found._replace(module=module, relative=rest)
        if found.module != "ROOT":
            twin = found._replace(module="ROOT", relative=f"{found.module}/{found.relative}")
        if twin.relative and self._existing(twin) and not self._existing(found):
            meant = twin.id_from(origin, "page")
            return Unresolved(f"There is no page '{document}.adoc'. Did you mean '{meant}'?")
        return found.address

    def xref_file(self, target: str, page: str) -> str | Unresolved:
        origin = self.resource(page)
        assert origin
        found = self.resolve(target, origin, "page")
        if isinstance(found, Resource) and found.family not in ("attachment", "image"):
            advice = "Name a page with '.adoc', or an attachment with 'attachment$'."
            return Unresolved(f"'{target}' has no address. {advice}")
        return found if isinstance(found, Unresolved) else self._published_file(found)

    def linked_file(self, url: str, page: str) -> str | None:
        address = posixpath.normpath(posixpath.join(posixpath.dirname(self.page_name(page)), url))
        for family in ("image", "attachment"):
            start, folder, relative = f"/{address}".partition(f"/{PUBLISHED_IN[family]}/")
            for component in self.components if folder else ():
                module = posixpath.relpath(start or "/", f"/{component.address}")
                if "/" not in module and module != "..":
                    module = "ROOT" if module == "." else module
                    resource = Resource(component.version, component.name, module, family, relative)
                    if resource.is_published and (path := self._existing(resource)):
                        return path
        return None

    def published_at(self, path: str) -> str | None:
        resource = self.resource(path)
        is_file = resource and resource.is_published and resource.family != "page"
        return resource.address if resource and is_file else None

    def alias(self, target: str, page: str) -> str | Unresolved:
        origin = self.resource(page)
        assert origin
        found = parse_id(target.removesuffix(".adoc") + ".adoc", origin, "page")
        if found is None or found.family != "page" or ".." in found.address.split("/"):
            return Unresolved(f"'{target}' is no page's ID. Write it as in 'module:page.adoc'.")
        if found.version is None and found.component in self.latest:
            found = found._replace(version=self.latest[found.component].version)
        return found.address

    def _published_file(self, resource: Resource) -> str | Unresolved:
        if self._existing(resource) and not resource.is_published:
            cause = "Antora publishes nothing whose name, or whose folder's name, starts with '_'."
            return Unresolved(f"{cause} Rename it.")
        return self.file_of(resource)
