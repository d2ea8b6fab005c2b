"""Random projects in which each word is planted once, and the variants that may get each word.

What a variant should have is worked out here, from how each file was kept out, and not by docweir.
"""

import json
import os
import posixpath
import random
from typing import NamedTuple

VARIANTS = frozenset({"free", "paid"})
NOBODY = frozenset()
SUFFIXES = ("rst", "md", "adoc")


class Planted(NamedTuple):
    word: str  # In lower case. No stemmer changes it, and no other word holds it.
    readers: frozenset[str]  # No other variant may have it.
    # Readers get "text" in a page, and a "file" beside it. They need not get a "name".
    kind: str
    where: str


class RandomProject:
    """Two variants. A subclass plants the words."""

    def __init__(self, seed, *, is_careless=False):
        """In a careless one, pages also use files that their variant excludes, as lint reports."""
        self.is_careless = is_careless
        self.random = random.Random(seed)
        self.files = {}
        self.links = {}  # The file that each symbolic link leads to. Both are from the root.
        self.planted = []
        self.source = "."
        self.settings = []
        self.attributes = {}
        self.top_exclude = []
        self.exclude = {variant: [] for variant in sorted(VARIANTS)}
        self.ignored = []
        self.generate()

    def generate(self):
        raise NotImplementedError

    def write(self, project):
        """Write it into the `Folder` of a test."""
        lines = [f"source = {json.dumps(self.source)}", "styles = []", *self.settings]
        lines += [f"exclude = {json.dumps(self.top_exclude)}", "[attributes]"]
        lines += [f'{name} = "{value}"' for name, value in self.attributes.items()]
        for variant, patterns in self.exclude.items():
            lines += [f"[variants.{variant}]", f'attributes = {{ {variant} = "" }}']
            lines += [f"exclude = {json.dumps(patterns)}"]
        ignored = "".join(f"{line}\n" for line in self.ignored)
        project.write({**self.files, "docweir.toml": "\n".join(lines), ".gitignore": ignored})
        for link, target in self.links.items():
            path = project.root / link
            path.parent.mkdir(parents=True, exist_ok=True)
            path.symlink_to(os.path.relpath(project.root / target, path.parent))
        return project

    def leaked(self, variant, text):
        """Return what the variant's output has and should lack. `text` is in lower case."""
        return [p for p in self.planted if variant not in p.readers and p.word in text]

    def lost(self, variant, text, kinds=("text", "file")):
        """Return what it lacks and should have."""
        wanted = (p for p in self.planted if variant in p.readers and p.kind in kinds)
        return [planted for planted in wanted if planted.word not in text]

    def word(self, readers, kind, where):
        letters = "".join(self.random.choices("bcdfghjkmpvw", k=7))
        self.planted.append(Planted(f"zq{letters}x", frozenset(readers), kind, where))
        return self.planted[-1].word

    def pick(self, *choices):
        return self.random.choice(choices)

    def one_variant(self):
        return self.pick(*sorted(VARIANTS))

    def in_source(self, path):
        return posixpath.normpath(f"{self.source}/{path}")

    def pattern_for(self, path):
        """Return a pattern for this file alone. Its name is a planted word."""
        own = posixpath.relpath(path, self.source)
        return self.pick(own, f"**/{posixpath.basename(path)}", posixpath.splitext(own)[0] + ".*")

    def keep_for(self, variant, path):
        for other in VARIANTS - {variant}:
            self.exclude[other].append(self.pattern_for(path))

    def ignore(self, path):
        self.ignored.append(self.pick(f"/{path}", posixpath.basename(path)))

    def content(self, path, readers, where):
        word = self.word(readers, "file", f"{where}: {path}")
        if path.endswith(".svg"):
            size = 'xmlns="http://www.w3.org/2000/svg" width="200" height="20"'
            word = f'<svg {size}><text y="15">{word}</text></svg>'
        self.files[path] = word + "\n"

    def used_file(self, folder, suffix, readers):
        """Add a file that a page names. Whether git ignores it then makes no difference."""
        path = f"{folder}/{self.word(readers, 'name', 'a used file')}.{suffix}"
        real, allowed = self.withheld(path, readers) if suffix != "css" else (path, readers)
        self.content(real, allowed, "used")
        if allowed is readers and self.random.random() < 0.3:
            self.ignore(path)
        return path

    def withheld(self, path, readers):
        """Perhaps exclude a file that is in use. Return where to write it, and its readers."""
        if not self.is_careless or self.pick(True, False):
            return path, readers
        variant, real = self.one_variant(), path
        if self.pick(True, False):
            real = self.links[path] = posixpath.join(
                posixpath.dirname(path), f"real-{posixpath.basename(path)}"
            )
            self.top_exclude.append(posixpath.relpath(real, self.source))
        self.keep_for(variant, self.pick(path, real))
        return real, readers & {variant}

    def unused_files(self, folder, count):
        """Add files to a folder that is published as a whole."""
        for _ in range(count):
            way = self.pick("plain", "exclude", "folder", "ignore", "link", "link to ignored")
            variant = self.one_variant()
            readers = {"plain": VARIANTS, "ignore": NOBODY, "link to ignored": NOBODY}.get(
                way, {variant}
            )
            name = self.word(readers, "name", f"{way} in {folder}")
            path = f"{folder}/{name}/a.txt" if way == "folder" else f"{folder}/{name}.txt"
            real = self.in_source(f"store/{name}-real.txt") if way.startswith("link") else path
            if real != path:
                self.links[path] = real
            self.content(real, readers, way)
            if way == "folder":
                (other,) = VARIANTS - {variant}
                self.exclude[other].append(posixpath.relpath(f"{folder}/{name}/**", self.source))
            elif way in ("exclude", "link"):
                self.keep_for(variant, self.pick(path, real))
            elif way != "plain":
                self.ignore(real)

    def under(self, suffix, variant, text):
        """Return text that only one variant shows."""
        (other,) = VARIANTS - {variant}
        if suffix == "adoc":
            return f"{self.pick(f'ifdef::{variant}', f'ifndef::{other}')}[]\n{text}\nendif::[]"
        condition = self.pick(variant, f"not {other}")
        if suffix == "md":
            return f"`````{{only}} {condition}\n{text}\n`````"
        return f".. only:: {condition}\n\n{_indented(text)}"

    def commented(self, suffix, text):
        if suffix == "adoc":
            return self.pick(f"//{text}", f"// {text}", f"////\n{text}\n////")
        if suffix == "md":
            return "\n".join(f"% {line}" for line in text.split("\n"))  # HTML keeps its comments.
        return self.pick(f".. {text}", f"..\n{_indented(text)}")

    def body(self, suffix, readers, makers, count):
        """Return blocks of a page or a part. A maker takes the readers, and returns a block."""
        blocks = [f"Say {self.word(readers, 'text', f'a paragraph in {suffix}')} here."]
        for _ in range(count):
            make, way = self.pick(*makers), self.pick("plain", "plain", "condition", "comment")
            if way == "plain":
                blocks.append(make(readers))
            elif way == "comment":
                blocks.append(self.commented(suffix, make(NOBODY)))
            else:
                variant = self.one_variant()
                blocks.append(self.under(suffix, variant, make(readers & {variant})))
        return "\n\n".join(blocks) + "\n"


class MixedProject(RandomProject):
    """Pages in rST, Markdown and AsciiDoc below one root page, with a conf.py."""

    def generate(self):
        self.source = self.pick(".", "docs")
        self.settings.append("markdown = true")
        home = self.pick(".", self.source)
        static, extra = (posixpath.normpath(f"{home}/{name}") for name in ("_static", "_extra"))
        self.conf = ['html_static_path = ["_static"]', 'html_extra_path = ["_extra"]']
        self.conf += ["exclude_patterns = []", "html_css_files = []", "import pathlib"]
        self.conf.append(self.pick("", "def setup(app): pass"))
        for folder in (static, extra):
            self.files[f"{folder}/shared.txt"] = "For all.\n"
            self.unused_files(folder, 6)
        style = self.used_file(static, "css", VARIANTS)
        self.conf.append(f"html_css_files.append({posixpath.basename(style)!r})")
        toctrees = [self.child("rst", VARIANTS, suffix, 0) for suffix in SUFFIXES * 3]
        self.files[self.in_source("index.rst")] = "Home\n====\n\n" + "\n\n".join(toctrees) + "\n"
        for suffix in SUFFIXES:
            self.unlisted_pages(suffix, home)
        self.files[posixpath.normpath(f"{home}/conf.py")] = "\n".join(self.conf) + "\n"

    def unlisted_pages(self, suffix, home):
        """Add a page that the settings exclude, a draft that git ignores, and a generated page."""
        path = self.page(suffix, NOBODY, 1)
        self.top_exclude.append(self.pattern_for(path))
        draft = self.in_source(
            f"{self.pick('.', 'drafts')}/{self.word(NOBODY, 'name', 'a draft')}.{suffix}"
        )
        self.files[draft] = _title(suffix, self.word(NOBODY, "text", "a draft"))
        self.ignore(draft)
        if self.pick(True, False):
            self.links[self.in_source(f"{self.word(NOBODY, 'name', 'to a draft')}.{suffix}")] = (
                draft
            )
        if suffix == "rst":
            variant = self.one_variant()
            path = self.in_source(f"{self.word({variant}, 'name', 'generated')}.rst")
            text = ":orphan:\n\n" + _title(suffix, self.word({variant}, "file", "generated"))
            self.ignore(path)
            write = f"pathlib.Path({posixpath.relpath(path, home)!r}).write_text({text!r})"
            self.conf.append(f"if tags.has({variant!r}): {write}")

    def child(self, parent, readers, suffix, depth):
        """Add a page, and return the toctree that lists it in a page of the format `parent`."""
        way, variant = self.pick("plain", "exclude", "only", "conf", "link"), self.one_variant()
        readers = readers if way == "plain" else readers & {variant}
        path = listed = self.page(suffix, readers, depth)
        own = posixpath.relpath(path, self.source)
        if way == "link":
            # Its file is no page of its own, so the link is the only way to it.
            real = posixpath.join(posixpath.dirname(path), f"real-{posixpath.basename(path)}")
            self.files[real], self.links[path] = self.files.pop(path), real
            self.top_exclude.append(posixpath.relpath(real, self.source))
            path = real
        if way in ("exclude", "link"):
            self.keep_for(variant, path)
        elif way == "conf":
            self.conf.append(f"if not tags.has({variant!r}): exclude_patterns.append({own!r})")
        entry = "/" + posixpath.splitext(posixpath.relpath(listed, self.source))[0]
        toctree = (
            f".. toctree::\n\n   {entry}" if parent == "rst" else f"```{{toctree}}\n{entry}\n```"
        )
        return self.under(parent, variant, toctree) if way in ("only", "conf") else toctree

    def page(self, suffix, readers, depth):
        name = self.word(readers, "name", f"a page in {suffix}")
        path = self.in_source(f"{self.pick('.', 'guide', 'guide/more')}/{name}.{suffix}")
        text = _title(suffix, self.word(readers, "text", f"a title in {suffix}"))
        text += self.blocks(suffix, readers, posixpath.dirname(path) or ".", 0)
        if suffix != "adoc" and not depth and self.pick(True, False):
            text += "\n" + self.child(suffix, readers, self.pick(*SUFFIXES), depth + 1) + "\n"
        self.files[path] = text
        return path

    def blocks(self, suffix, readers, folder, depth):
        """`folder` is that of the page, and of all its parts."""

        def target(path):
            is_absolute = suffix != "adoc" and self.pick(True, False)
            return "/" * is_absolute + posixpath.relpath(
                path, self.source if is_absolute else folder
            )

        def paragraph(readers):
            return f"Say {self.word(readers, 'text', f'a block in {suffix}')} too."

        def label(readers):
            name, text = self.word(readers, "name", f"a label in {suffix}"), paragraph(readers)
            forms = {"rst": f".. _{name}:\n\n{text}", "md": f"({name})=\n{text}"}
            return forms.get(suffix, f"[[{name}]]{text}") if readers else text

        def image(readers):
            file = target(self.used_file(self.in_source("images"), "svg", readers))
            forms = {"rst": f".. image:: {file}", "md": f"![A plan]({file})"}
            return forms.get(suffix, f"image::{file}[A plan]")

        def download(readers):
            file = target(self.used_file(self.in_source("files"), "txt", readers))
            forms = {"rst": f":download:`Data <{file}>`", "md": f"{{download}}`Data <{file}>`"}
            return forms.get(suffix, f"audio::{file}[]")

        def part(readers):
            name = self.word(readers, "name", f"a part in {suffix}")
            path = posixpath.normpath(f"{folder}/{name}.{suffix}")
            real, readers = self.withheld(path, readers)
            self.files[real] = self.blocks(suffix, readers, folder, depth + 1)
            forms = {
                "rst": f".. include:: {target(path)}",
                "md": f"```{{include}} {target(path)}\n```",
            }
            return forms.get(suffix, f"include::{target(path)}[]")

        makers = [paragraph, image, download, *([label] if not depth else [])]
        return self.body(suffix, readers, makers + [part] * (3 - 2 * depth), 3 - depth)


class AntoraProject(RandomProject):
    """One component with two modules."""

    def generate(self):
        self.home = self.pick(".", "docs")
        self.settings.append(f"antora = {json.dumps([self.home])}")
        self.files[self.path("antora.yml")] = (
            "name: shop\nversion: ~\nnav: [modules/ROOT/nav.adoc]\n"
        )
        self.files[self.path("modules/ROOT/pages/index.adoc")] = "= Shop\n\nWelcome.\n"
        nav = ["* xref:index.adoc[]"]
        for module in ("ROOT", "admin") * 5:
            nav += self.page(module)
        for module in ("ROOT", "admin"):
            self.unused_files(self.path(f"modules/{module}/attachments"), 6)
            for is_ignored in (True, False):
                name = self.word(NOBODY, "name", "an image that no page shows")
                self.content(
                    path := self.path(f"modules/{module}/images/{name}.svg"), NOBODY, "unused"
                )
                self.ignored += [f"/{path}"] * is_ignored
        self.files[self.path("modules/ROOT/nav.adoc")] = "\n".join(nav) + "\n"

    def path(self, own):
        return posixpath.normpath(f"{self.home}/{own}")

    def page(self, module):
        """Add a page, and return its entries in the navigation."""
        way, variant = (
            self.pick("plain", "plain", "exclude", "link", "top", "ignore"),
            self.one_variant(),
        )
        readers = {"plain": VARIANTS, "top": NOBODY, "ignore": NOBODY}.get(
            way, frozenset({variant})
        )
        name = self.word(readers, "name", f"a page ({way})")
        path = self.path(f"modules/{module}/pages/{name}.adoc")
        if way == "link":
            link, path = path, self.path(f"modules/{module}/partials/real-{name}.adoc")
            self.links[link] = path
        text = _title("adoc", self.word(readers, "text", f"a title ({way})"))
        self.files[path] = text + self.blocks(module, readers, 0)
        if way in ("exclude", "link"):
            self.keep_for(variant, path)
        elif way == "top":
            self.top_exclude.append(self.pattern_for(path))
        elif way == "ignore":
            self.ignore(path)
        return [f"* xref:{module}:{name}.adoc[]"] if readers else []

    def blocks(self, module, readers, depth):
        def paragraph(readers):
            return f"Say {self.word(readers, 'text', 'a block')} too."

        def image(readers):
            file = self.used_file(self.path(f"modules/{module}/images"), "svg", readers)
            return f"image::{posixpath.basename(file)}[A plan]"

        def attachment(readers):
            file = self.used_file(self.path(f"modules/{module}/attachments"), "txt", readers)
            name = posixpath.basename(file)
            if self.pick(True, False):
                self.attributes[attribute := f"a{len(self.attributes)}"] = name[3:7]
                name = f"{name[:3]}{{{attribute}}}{name[7:]}"
            return self.pick(
                f"xref:attachment${name}[Data]",
                f"xref:{module}:attachment${name}[Data]",
                f"link:{{attachmentsdir}}/%7A{name[1:]}[Data]",
                f"+++<a href='_attachments/{posixpath.basename(file)}'>Data</a>+++",
            )

        def part(readers):
            name = self.word(readers, "name", "a partial")
            path = self.path(f"modules/{module}/partials/{name}.adoc")
            real, readers = self.withheld(path, readers)
            self.files[real] = self.blocks(module, readers, depth + 1)
            return f"include::partial${name}.adoc[]"

        makers = [paragraph, image, attachment, attachment, *([part] if depth < 2 else [])]
        return self.body("adoc", readers, makers, 4 - depth)


def _title(suffix, text):
    forms = {"rst": f"{text}\n{'=' * len(text)}", "md": f"# {text}", "adoc": f"= {text}"}
    return forms[suffix] + "\n\n"


def _indented(text):
    return "\n".join(f"   {line}" if line else "" for line in text.split("\n"))
