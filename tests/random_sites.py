"""Random projects of many independent cases, in every format, and random edits of them."""

import random
import re
import struct
import zlib

from random_markup import PIECES

FORMATS = ("adoc", "antora", "rst", "md")
AVOIDED, PREFERRED = "utilise", "employ"
_WORDS = ("amber", "birch", "cedar", "delta", "ember", "fjord", "grove", "heron", AVOIDED, AVOIDED)
_CHOICE = re.compile("«(.*?)»", re.DOTALL)
_SIGNS = " \n*_`:.|-+#[]<>\\"

_CONF = """\
project = "Shop"
extensions = ["myst_parser", "sphinx.ext.extlinks", "sphinx_design"]
myst_enable_extensions = [
    "attrs_block", "attrs_inline", "colon_fence", "deflist", "dollarmath", "fieldlist",
    "html_image", "strikethrough", "substitution", "tasklist",
]
extlinks = {"issue": ("https://example.org/issues/%s", "issue %s")}
exclude_patterns = ["**/_part.*"]
gettext_compact = False
if tags.has("paid"):
    html_title, language, html_extra_path = "Shop Pro", "de", ["extra"]
rst_prolog = f".. |by-tag| replace:: {'all' if tags.has('paid') else 'some'}"
"""
_SETTINGS = """\
antora = ["shop"]
books = ["other.adoc", "*/page*.adoc"]
styles = ["Own"]
styles-path = "styles"

[variants.free]
attributes = { free = "", edition = "Basic" }

[variants.paid]
attributes = { paid = "", edition = "Pro" }

[attributes]
experimental = ""
"""
_RULE = f"""\
extends: substitution
message: "Use '%s' instead of '%s'."
level: error
action:
  name: replace
swap:
  {AVOIDED}: {PREFERRED}
"""
_ASCIIDOC_PAGE = """\
= Case ¤
«¦Ann Lee
¦:sectnums:
¦:xrefstyle: full
¦:table-caption!:
»
Hello ¤, §.

%s

[#¤-one]
== «One¦§»

include::%s[]

[#¤-two]
«==¦===» Two

%s
"""
_RST_PAGE = """\
Case ¤
==========

Hello ¤, §.

%s

.. _¤-one:

One
--------

.. include:: %s

.. _¤-two:

«Two¦§»
«--------------------------¦~~~~~~~~~~~~~~~~~~~~~~~~~~»

%s
"""
_MARKDOWN_PAGE = """\
# Case ¤

Hello ¤, §.

%s

(¤-one)=
## «One¦§»

```{include} %s
```

(¤-two)=
«##¦###» Two

%s
"""
_NAVIGATION = """\
* xref:page.adoc[«¦Start of ¤»]
«** xref:page.adoc#¤-one[§]¦** xref:page.adoc#¤-two[§]¦** §¦** https://example.org/a[§]»
«**¦***» https://example.org/«b¦c»[Far]
"""
_CATALOGUE = """\
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\n"

«¦#, fuzzy»
msgid "%s"
msgstr "«Hallo¦Servus» ¤."
"""
_OTHERS = {
    "run.py": "a = «1¦2»  # ¤\n# tag::end[]\nutilise = «3¦4»\n# end::end[]\n",
    "rows.csv": "Card,§\n¤,«yes¦no»\n",
    "terms.txt": "The «first¦second» terms of ¤.\n",
    "notes.txt": "The «first¦second» notes of ¤.\n",
    "a.png": "«red¦blue» ¤",
    "b.png": "«green¦grey» ¤",
}
_FAMILIES = {".png": "images", ".txt": "attachments", ".py": "examples", ".csv": "examples"}


class Case:
    """One page, with files that no other case uses."""

    def __init__(self, name, format, pieces, rng):
        self.name, self.format, self._rng = name, format, rng
        self.suffix = "adoc" if format == "antora" else format
        self.folder = f"shop/modules/{name}" if format == "antora" else name
        self.page = self.path(f"page.{self.suffix}")
        self.part = self.path(f"_part.{self.suffix}")
        self.address = f"shop/{name}/page" if format == "antora" else f"{name}/page"
        self._templates = {path: self._filled(text) for path, text in self._sources(pieces)}
        hello = re.search("Hello .*", self._templates[self.page])[0]
        catalogue = f"locales/de/LC_MESSAGES/{self.address}.po"
        self._templates[catalogue] = self._filled(_CATALOGUE) % hello
        self._choices = {
            path: [rng.choice(choice.split("¦")) for choice in _CHOICE.findall(text)]
            for path, text in self._templates.items()
        }
        self.texts = {path: self._text(path) for path in self._templates}

    def path(self, name):
        if self.format != "antora":
            return f"{self.folder}/{name}"
        family = _FAMILIES.get(name[name.index(".") :], "partials" if name[0] == "_" else "pages")
        return f"{self.folder}/{family}/{name}"

    def _sources(self, pieces):
        first, included, last = (piece.replace("¶", str(n)) for n, piece in enumerate(pieces))
        frame = {"rst": _RST_PAGE, "md": _MARKDOWN_PAGE}.get(self.format, _ASCIIDOC_PAGE)
        include = "partial$" * (self.format == "antora") + f"_part.{self.suffix}"
        yield self.page, frame % (first, include, last)
        yield self.part, included + "\n"
        yield from ((self.path(name), text) for name, text in _OTHERS.items())
        if self.format == "antora":
            yield f"{self.folder}/nav.adoc", _NAVIGATION

    def _filled(self, template):
        words = re.sub("§", lambda _: " ".join(self._rng.sample(_WORDS, 2)), template)
        return words.replace("¤", self.name)

    def _text(self, path):
        choices = iter(self._choices[path])
        return _CHOICE.sub(lambda _: next(choices), self._templates[path])

    def files(self):
        return {p: _picture(t) if p.endswith(".png") else t for p, t in self.texts.items()}

    def choose_again(self):
        """Take another alternative in one place, mostly in the pieces."""
        paths = [path for path in self._templates if self._choices[path]]
        weights = [len(self._choices[p]) * (1 + 3 * p.endswith(self.suffix)) for p in paths]
        (path,) = self._rng.choices(paths, weights)
        index = self._rng.randrange(len(self._choices[path]))
        alternatives = _CHOICE.findall(self._templates[path])[index].split("¦")
        others = [other for other in alternatives if other != self._choices[path][index]]
        self._choices[path][index] = self._rng.choice(others or alternatives)
        self.texts[path] = self._text(path)

    def slip(self):
        """Edit the page or its part blindly, which often breaks the markup."""
        rng = self._rng
        path = rng.choice((self.page, self.part))
        lines = self.texts[path].split("\n")
        row = rng.choice([n for n, line in enumerate(lines) if line or n < len(lines) - 1])
        line = lines[row]
        signs = [n for n, character in enumerate(line) if character in _SIGNS] or [0]
        at = rng.choice(signs)
        lines[row : row + 1] = rng.choice(
            (
                [],
                [line, line],
                ["   " + line],
                [line[:at] + line[at + 1 :]],
                [line[:at] + rng.choice(_SIGNS) + line[at:]],
            )
        )
        self.texts[path] = "\n".join(lines)


def make_cases(seed, count):
    """Make `count` cases in each format. A piece comes again only after all others have."""
    rng, cases = random.Random(seed), []
    for format in FORMATS:
        pieces = []
        while len(pieces) < 3 * count:
            pieces += rng.sample(PIECES[format], len(PIECES[format]))
        for start in range(0, 3 * count, 3):
            cases.append(Case(f"c{len(cases):03}", format, pieces[start : start + 3], rng))
    return cases


def project_files(cases):
    """Return the files of the cases, and of the pages and settings that hold them together."""
    inside = [case for case in cases if case.format == "antora"]
    outside = [case for case in cases if case.format != "antora"]
    values = "".join(f'{c.name}_x = "{AVOIDED}"\n{c.name}_y = "{c.name}"\n' for c in cases)
    entries = "".join(f"   {case.address}\n" for case in outside)
    labels = "".join(f"* :ref:`{case.name}-two`\n" for case in outside)
    navigation = "".join(f"- modules/{case.name}/nav.adoc\n" for case in inside)
    xrefs = "".join(f"* xref:{case.name}:page.adoc#{case.name}-two[Two]\n" for case in inside)
    files = {
        "conf.py": _CONF,
        "docweir.toml": _SETTINGS + values,
        "styles/Own/Plain.yml": _RULE,
        "extra/prices.txt": "For those who pay.\n",
        "index.rst": f"Home\n====\n\n.. toctree::\n\n   other\n{entries}\n{labels}",
        "other.adoc": "= Other\n\nText.\n",
        "shop/antora.yml": f"name: shop\nversion: ~\nnav:\n{navigation}",
        "shop/modules/ROOT/pages/index.adoc": f"= Start\n\n{xrefs}",
        "shop/modules/ROOT/pages/other.adoc": "= Elsewhere\n\n[#far]\n== Far\n",
    }
    return files | {path: content for case in cases for path, content in case.files().items()}


def _picture(text):
    """Return a PNG of one pixel, whose bytes depend on `text`."""
    chunks = (
        (b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 6, 0, 0, 0)),
        (b"IDAT", zlib.compress(b"\0" + struct.pack(">I", zlib.crc32(text.encode())))),
        (b"IEND", b""),
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks
    )
