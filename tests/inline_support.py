"""Inline texts as docweir and as Asciidoctor read them, in one form that can be compared."""

import subprocess
from html.parser import HTMLParser
from itertools import groupby

from docweir.formats.asciidoc.inline import elements as e
from docweir.formats.asciidoc.inline.nesting import plain_text
from docweir.formats.asciidoc.inline.parse import define_value, parse_inline
from docweir.formats.asciidoc.inline.subs import NORMAL, VERBATIM, resolve_subs
from docweir.formats.asciidoc.inline.values import plain_value
from docweir.source import Typed

TAGS = {
    "strong": "strong",
    "emphasis": "em",
    "monospaced": "code",
    "mark": "mark",
    "superscript": "sup",
    "subscript": "sub",
    "span": "span",
    "button": "b",
}
SEPARATOR = "-next-case-"


class Store(dict):
    """Attributes, defined in order in the file "attributes"."""

    lookup = dict.get

    def __init__(self, entries=()):
        self.file = ""
        for name, value in dict(entries).items():
            self.file += f":{name}: "
            self[name] = define_value(Typed(value, "attributes", len(self.file)), self)
            self.file += f"{value}\n"

    def counter(self, name, seed):
        count = str(int(self[name].string) + 1) if self.get(name) else seed or "1"
        self[name] = plain_value(count)
        return count

    def assign(self, name, value):
        self[name] = value


def parse(string, attributes=(), subs=NORMAL, **options):
    store = attributes if isinstance(attributes, Store) else Store(attributes)
    return parse_inline(Typed(string, "page", 0), subs, store, **options)


class Styled(HTMLParser):
    """Each character with the tags around it, which is all that a browser keeps of nesting."""

    def __init__(self, html):
        super().__init__()
        self.open, self.characters = [], []
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if attrs.get("id"):
            self.handle_data(f"<#{attrs['id']}>")
        if tag in ("br", "img"):
            details = [attrs.get(key) or "" for key in ("src", "alt", "width", "height")]
            self.handle_data(f"<{tag} {' '.join(details)}>")
            return
        roles = set((attrs.get("class") or "").split()) - {"bare", "image"}
        details = [attrs.get(key) or "" for key in ("href", "target", "title")]
        self.open.append((tag, *details, *sorted(roles)))

    def handle_endtag(self, tag):
        for index in reversed(range(len(self.open))):
            if self.open[index][0] == tag:
                del self.open[index]
                return

    def handle_data(self, data):
        style = sorted({" ".join(filter(None, entry)) for entry in self.open} - {"span"})
        self.characters += [(character, style) for character in data]

    def runs(self):
        grouped = groupby(self.characters, lambda pair: pair[1])
        return [("".join(pair[0] for pair in pairs), *style) for style, pairs in grouped]


def escape(text):
    return text.replace("&", "&amp;").replace("<", "&lt;").replace('"', "&quot;")


def tag(name, content, **attributes):
    listed = "".join(f' {key.lower()}="{escape(v)}"' for key, v in attributes.items() if v)
    return f"<{name}{listed}>{content}</{name}>"


def as_html(nodes):
    return "".join(escape(node) if isinstance(node, str) else node_html(node) for node in nodes)


def node_html(node):
    element, content = node.element, as_html(node.children)
    roles = " ".join(getattr(element, "roles", ()))
    match element:
        case e.Styled(style=style):
            roles = "button" if style == "button" else roles
            return tag(TAGS[style], content, id=element.id, Class=roles)
        case e.Link():
            extras = {"id": element.id, "target": element.window, "title": element.title}
            return tag("a", content, href=element.url, Class=roles, **extras)
        case e.Xref(document=None):
            content = content if element.has_text else escape(f"[{element.target}]")
            return tag("a", content, href=f"#{element.target}", Class=roles)
        case e.Xref():
            page = f"{element.prefix}{element.document}.html"
            href = f"{page}#{element.target}".removesuffix("#")
            return tag("a", content if element.has_text else escape(page), href=href, Class=roles)
        case e.Target():
            return tag("a", "", id=element.id)
        case e.Image(attributes=named):
            sizes = {side: named.get(side) for side in ("width", "height")}
            uri = element.uri.replace(" ", "%20")
            return tag("img", "", src=uri, alt=plain_text(node.children), **sizes)
        case e.Icon():
            return tag("span", f"[{content}]", Class="icon")
        case e.Keys(keys=keys):
            sequence = "+".join(tag("kbd", escape(key)) for key in keys)
            return tag("span", sequence, Class="keyseq") if len(keys) > 1 else sequence
        case e.Math(notation=notation):
            return rf"\({content}\)" if notation == "latexmath" else rf"\${content}\$"
        case e.Callout(number=number):
            return tag("b", f"({number})", Class="conum")
        case e.Html(markup=markup):
            return markup
    return "<br>" if isinstance(element, e.LineBreak) else ""


def ours(string, attributes=(), subs="normal"):
    nodes = parse(string, attributes, resolve_subs(subs, VERBATIM)).nodes()
    return Styled(as_html(nodes).strip(" \n")).runs()


def asciidoctor(cases, attributes=()):
    """How one Asciidoctor process reads these (text, subs) pairs."""
    blocks = [f'[subs="{subs}"]\n++++++++++\n{text}\n++++++++++' for text, subs in cases]
    source = Store(attributes).file + "\n" + f"\n\n++++\n{SEPARATOR}\n++++\n\n".join(blocks)
    command = ["asciidoctor", "--quiet", "--embedded", "--out-file", "-", "-"]
    run = subprocess.run(command, input=source.encode(), capture_output=True, check=True)
    return [Styled(html.strip(" \n")).runs() for html in run.stdout.decode().split(SEPARATOR)]
