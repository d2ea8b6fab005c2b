"""Markup that means nothing inside a line of text: Markdown, HTML, and that of blocks."""

from collections.abc import Iterator

from docweir.formats.asciidoc.inline.run import TOKEN, pattern
from docweir.formats.asciidoc.slips.output import CLOSES, MASK, OPENS, Output
from docweir.formats.asciidoc.slips.slip import Slip, quote

# What belongs on a line of its own, in the middle of one.
_OUT_OF_LINE = (
    (rf"(?<![:/\"'=({OPENS}])(?<!/ )//(?= ?[A-Za-z]+\b[ :])|\A//[/ ]", "A comment"),
    (
        r"\[(?:(?:id|role|cols|options|subs)=|source[,\]]|\.[a-z-]+\]|discrete\]|NOTE\]|IMPORTANT\]|WARNING\])",
        "An attribute list",
    ),
    (r"\|={3,}|(?<=[^\s=-])(?: ?-{4,5}| ?={4})$|(?<![^\n])={4}(?= ?\w)", "A delimiter"),
    (
        r"(?:(?<=[.:\]])|(?<=\A\S)|(?<=\A\S\S))(?<!=)={1,5}(?= [A-Z][a-z])"
        rf"|(?<=[.:] )={{2,5}}(?= [A-Z])|(?<=\A{TOKEN} )={{1,5}}(?= [A-Z])",
        "A heading",
    ),
    (
        r"(?<=[a-z][.:] )\.(?:Procedure|Prerequisites|Verification|Additional resources)\b",
        "A title",
    ),
    (
        r"(?<=[a-z][.:] )\*(?= [A-Z])|(?<=[a-z]{2}\.)\*(?= [A-Z][a-z]+ [a-z])"
        rf"|(?<= [Ss]ee )\*(?= [{OPENS}])",
        "A list item",
    ),
)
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


def foreign_markup(output: Output) -> Iterator[Slip]:
    for name, source in _MARKDOWN.items() if "](" in output.string else ():
        for found in pattern(source).finditer(output.prose):
            first, last = output.ends(*found.span())
            text, _, target = output.typed(*found.span()).lstrip("!")[1:-1].rpartition("](")
            meant = f"{name}:{target}[{text}]"
            is_plain = name == "link" and "://" in target and "=" not in text
            message = f"Readers see this Markdown {name} as typed. Write {quote(meant)}."
            yield Slip((first, last), message, ((first, last + 1, meant),) if is_plain else ())
    if "://" in output.source and (link := pattern(_OTHER_LINKS).search(output.prose)):
        message = "Readers see this link's address and its brackets. Write 'address[text]'."
        yield Slip(output.ends(*link.span()), message)
    if ("<" in output.string or "&" in output.string) and (
        html := pattern(_HTML).search(output.prose)
    ):
        if html[0] == "<!--":
            message = "Readers see this HTML comment. Start each line of a comment with '//'."
        elif "br" in html[0][:4]:
            message = f"Readers see '{html[0]}' as typed. End the line with ' +' to break it."
        else:
            typed = quote(output.typed(*html.span()))
            message = f"Readers see the HTML {typed} as typed. Use AsciiDoc's own markup."
        yield Slip(output.ends(*html.span()), message)


def out_of_line(output: Output) -> Iterator[Slip]:
    for source, what in _OUT_OF_LINE:
        if (found := pattern(source).search(output.prose)) and not output.is_escaped(found.start()):
            message = (
                f"Readers see {quote(output.word_at(found.start()))} as typed. {what} must start "
                "a line of its own."
            )
            yield Slip(output.ends(*found.span()), message)
