"""Markup of other languages, which readers see as typed: Markdown, HTML and that of wikis."""

from collections.abc import Iterator

from docweir.formats.asciidoc.inline.run import pattern
from docweir.formats.asciidoc.slips.output import CLOSES, MASK, OPENS, Output
from docweir.formats.asciidoc.slips.registry import TextCheck
from docweir.formats.asciidoc.slips.slip import Slip, quote

_MARKDOWN = {
    "image": r"!\[[^\[\]\n]*\]\([^\s()]+\)",
    "link": rf"(?<![\w\]])\[[^\[\]]+\]\((?:[{OPENS}]|[^\s()]*[/#.])[^\s()]+\)",
}
# Markdown's the wrong way round, and those of wikis.
_OTHER_LINKS = (
    rf"\(\w[^()\n]*\)\[[{OPENS}]{MASK}+[{CLOSES}]\]|\[\w[^\[\]|\n]*\|https?://[^\s\]]+\]"
    rf"|(?<!\S)\[[{OPENS}]{MASK}+[{CLOSES}] \w[^\[\]\n]*\]"
)
_HTML = (
    r"<!--|</?br ?/?>|<(?:a href|img src)=|&nbsp(?!;)"
    r"|<(b|i|em|strong|code|tt|u|p|li|ul|ol|sup|sub|pre)>(?s:.{1,300}?)</\1>"
)


@TextCheck("ForeignMarkup", shown=r"\]\(", is_exclusive=True)
def _markdown_links(output: Output) -> Iterator[Slip]:
    for name, source in _MARKDOWN.items():
        for found in pattern(source).finditer(output.prose):
            first, last = output.ends(*found.span())
            text, _, target = output.typed(*found.span()).lstrip("!")[1:-1].rpartition("](")
            meant = f"{name}:{target}[{text}]"
            is_plain = name == "link" and "://" in target and "=" not in text
            message = f"Readers see this Markdown {name} as typed. Write {quote(meant)}."
            yield Slip((first, last), message, ((first, last + 1, meant),) if is_plain else ())


@TextCheck("ForeignMarkup", shown=r"\[", typed="://", is_exclusive=True)
def _wiki_links(output: Output) -> Iterator[Slip]:
    if link := pattern(_OTHER_LINKS).search(output.prose):
        message = "Readers see this link's address and its brackets. Write 'address[text]'."
        yield Slip(output.ends(*link.span()), message)


@TextCheck("ForeignMarkup", shown="<|&", is_exclusive=True)
def _html(output: Output) -> Iterator[Slip]:
    if html := pattern(_HTML).search(output.prose):
        if html[0] == "<!--":
            message = "Readers see this HTML comment. Start each line of a comment with '//'."
        elif "br" in html[0][:4]:
            message = f"Readers see '{html[0]}' as typed. End the line with ' +' to break it."
        else:
            typed = quote(output.typed(*html.span()))
            message = f"Readers see the HTML {typed} as typed. Use AsciiDoc's own markup."
        yield Slip(output.ends(*html.span()), message, is_guess=bool(html[1]))
