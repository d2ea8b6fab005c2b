"""What a reader gets from a page, whether Asciidoctor or docweir wrote its HTML."""

import re
from urllib.parse import unquote

from bs4 import BeautifulSoup, Comment, NavigableString

# Each side's own furniture: labels that themes draw, permalinks, bylines and line numbers.
FURNITURE = (
    "script, .headerlink, .admonition-title, td.icon, .details, .linenos, .toctree-wrapper, #footer"
)
ADMONITIONS = {"note", "tip", "important", "warning", "caution"}
INLINE = {"a", "b", "cite", "code", "em", "kbd", "mark", "s", "span", "strong", "sub", "sup", "u"}
MEANINGFUL = {
    *("blockquote", "caption", "cite", "code", "dd", "details", "dt", "em", "kbd", "li", "mark"),
    *("pre", "s", "strong", "sub", "summary", "sup", "u", "ul"),
}
BY_CLASS = {
    "attribution": "attribution",
    "conum": "callout",
    "exampleblock": "example",
    "footnote": "footnote",
    "footnote-reference": "footnote",
    "footnoteref": "footnote",
    "mark": "mark",
    "sidebar": "sidebar",
    "sidebarblock": "sidebar",
    "verse": "blockquote",
    "verseblock": "blockquote",
}


class Rendering:
    """The words in order, each with what it is inside; the listings; and the IDs."""

    def __init__(self, path):
        soup = BeautifulSoup(path.read_text("utf-8"), "html.parser")
        main = soup.find(role="main") or soup.body
        for element in main.select(FURNITURE):
            element.decompose()
        self._characters = []
        self._walk(main, ())
        self.words = self._words()
        for mark in main.select(".conum"):
            mark.string = f"({mark.text.strip('()')})"
        # Asciidoctor keeps the comment sign before a callout unless it draws icons.
        self.listings = [
            re.sub(r"(?:#|//) ?(?=\(\d+\))", "", pre.text).strip("\n") for pre in main("pre")
        ]
        self.ids = {element["id"] for element in main(id=True)}
        self.ids -= {"header", "content", "preamble", "footnotes"}
        self.ids = {name for name in self.ids if not name.startswith("_footnote_")}

    def _walk(self, element, inside):
        for child in element.children:
            if isinstance(child, Comment):
                continue
            if isinstance(child, NavigableString):
                self._characters += [(character, inside) for character in child]
                continue
            gap = [] if child.name in INLINE else [(" ", ())]
            self._characters += gap
            if child.name == "img":
                name = child["src"].rpartition("/")[2]
                label = f"{name} {child.get('alt', '')}".replace(" ", "_")
                self._characters += [(c, (*inside, "image")) for c in label]
            elif child.name == "br" and "attribution" not in inside:
                self._characters.append(("¶", ()))
            self._walk(child, meaning(child, inside))
            self._characters += gap

    def _words(self):
        text = "".join(character for character, _ in self._characters)
        words = re.finditer(r"\w+|[^\w\s()\[\].,#/]", text)
        return [(word[0], *self._characters[word.start()][1]) for word in words]


def meaning(element, inside):
    name, classes = element.name, set(element.get("class", ()))
    if "admonitionblock" in classes or "admonition" in classes:
        return (*inside, *classes & ADMONITIONS)
    if kinds := [BY_CLASS[name] for name in sorted(classes & BY_CLASS.keys())]:
        if kinds == ["attribution"]:  # One side has it in the quotation, the other after it.
            return (*(kind for kind in inside if kind != "blockquote"), *kinds)
        return inside if kinds[0] in inside[-1:] else (*inside, kinds[0])
    if re.fullmatch(r"h\d", name):
        return (*inside, "heading")
    if name == "ol":
        numbering = classes & {"loweralpha", "upperalpha", "lowerroman", "upperroman"}
        return (*inside, " ".join(("ol", *numbering, element.get("start", ""))).strip())
    if name in ("td", "th") and "content" not in classes:
        kind = "th" if name == "th" or "header" in classes else "td"
        return (*inside, f"{kind} {element.get('colspan', 1)}x{element.get('rowspan', 1)}")
    if name == "a" and element.get("href") and not element["href"].startswith("#_footnote"):
        return inside if "_images/" in element["href"] else (*inside, unquote(element["href"]))
    if (name == "code" and "pre" in inside[-1:]) or element.find_parent(class_="abstract"):
        return inside
    return (*inside, name) if name in MEANINGFUL else inside
