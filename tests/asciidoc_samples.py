"""Seeded random AsciiDoc: plausible lines in implausible orders, and trees of includes."""

import random
import re

LISTS = [
    *("* {w}", "* {w}", "** {w}", "- {w}", ". {w}", ".. {w}", "1. {w}", "a. {w}", "<1> {w}"),
    *("{w}:: {w}", "{w}::", "{w}::: {w}", "{w};; {w}", " * {w}", "* [x] {w}", "* {w}:: {w}"),
    *("", "", "", "", "+", "+", "+", "{w}", "{w}", "  {w}", "// {w}", "--", "----", "===="),
    *("[.{w}]", ".{w}", "[source]", "NOTE: {w}", "[NOTE]", "image::{w}.png[]", "'''"),
]
BLOCKS = [
    *("", "", "", "", "", "{w}", "{w} {w}", " {w}", "\t{w}", "// {w}", "////", "* {w}", "+"),
    *("= {w}", "== {w}", "== {w}", "=== {w}", "==== {w} ====", "## {w}", "== {w} [[{w}]]"),
    *("--", "----", "....", "====", "****", "____", "```", "```yaml", "=====", "~~~", "---"),
    *("[source,c]", "[,c]", "[NOTE]", "[quote,{w},{w}]", "[verse]", "[literal]", "[comment]"),
    *("[discrete]", "[appendix]", "[#{w}.{w}]", "[[{w}]]", ".{w}", "[normal]", "[sidebar]"),
    *("[example]", "[{w}]", "TIP: {w}", "> {w}", ">", '"{w}"', "-- {w}, {w}", "<<<", "* * *"),
    *(":sectnums:", ":doctype: book", ":leveloffset: 1", "image::{w}.png[{w},1]", "[preface]"),
]
CELLS = [
    *("", "", "|{w}", "|{w}", "|{w} |{w}", "|{w} |{w} |{w}", "{w}", "a|{w}", "a|* {w}", "* {w}"),
    *("2+|{w}", ".2+|{w}", "2*|{w}", "|{w} ^.>s|{w}", "|{w} \\| {w}", "|", "l|  {w}", "// {w}"),
    *("{w} |{w}", " |{w}", "|{w}|", "a|", "|{w} a|{w}", "h|{w}"),
]
VALUES = [
    "",
    "{w}",
    "{w},{w}",
    '"{w}, {w}",{w}',
    '"{w}',
    '{w}"',
    '{w},"{w} ""{w}"""',
    ",{w}",
    "{w}:{w}",
]
PHRASES = [
    *("{w}", "{w}", "{w}", " ", " ", " ", " ", "\n{w}", ",", ".", ":", "(", ")", "'", '"', "\\"),
    *("*", "**", "_", "__", "`", "``", "#", "^", "~", "+", "++", "*{w}*", "_{w}_", "`{w}`"),
    *('"`{w}`"', "[.{w}]", "+{w}+", "pass:[{w}]", "pass:q[*{w}*]", " -- ", "...", "(C)", "->"),
    *("<", ">", "& ", "&#169;", " +\n{w}", "{plain}", "{marked}", "{starred}", "{none}", "{nbsp}"),
    *(" https://example.org/{w} ", " https://example.org[{w}]", " link:{w}.html[{w} _{w}_]"),
    *(" <<{w}>>", " <<{w},{w}>>", " xref:{w}.adoc#a[{w}]", " [[{w}]]", " image:{w}.png[{w},1]"),
    *(" kbd:[Ctrl+{w}]", " btn:[{w}]", " {w}@example.org ", " (({w})) ", " ((({w}))) "),
]
TABLE_HEADS = ["", "[cols=2]", '[cols="1,2a,>1"]', "[%header]", "[%noheader%footer]", "[cols=2*h]"]


class Sampler:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.count = 0

    def word(self):
        self.count += 1
        return f"w{self.count}"

    def joined(self, choices, most, separator):
        chosen = self.random.choices(choices, k=self.random.randint(1, most))
        *parts, last = separator.join(chosen).split("{w}")
        return "".join(part + self.word() for part in parts) + last

    def lines(self, choices, most):
        return self.joined(choices, most, "\n") + "\n"

    def phrase(self):
        return re.sub(" +\n", "\n", f"a {self.joined(PHRASES, 9, '')} z")

    def anything(self):
        """Lines of every kind, with inline markup, directives and damage."""
        directives = ["ifdef::a[]", "ifndef::a[]", "endif::[]", "include::part.adoc[]", ":a: {w}"]
        choices = [*LISTS, *BLOCKS, *CELLS, *directives * 4, *["|==="] * 6, ",==="]
        text = self.lines(choices + [self.phrase() for _ in range(30)], 40)
        return "".join(c for c in text if self.random.random() > 0.02)

    def lists(self):
        return self.lines(LISTS[:12], 1) + self.lines(LISTS, 12)

    def blocks(self):
        return self.lines(BLOCKS, 14)

    def table(self):
        fence, rows = self.random.choice(
            [("|===", CELLS)] * 4 + [(",===", VALUES), (":===", VALUES)]
        )
        first = self.lines(["|{w} |{w}", "|{w}"] if fence == "|===" else ["{w},{w}"], 1)
        return f"{self.random.choice(TABLE_HEADS)}\n{fence}\n{first}{self.lines(rows, 8)}{fence}\n"

    def book(self):
        """Files that nest conditionals, includes and attribute entries in each other."""
        files = {}
        files["main.adoc"] = "= Book\n:a: 1\n\n" + self._body(files, "", depth=4)
        return files

    def _body(self, files, folder, depth):
        makers = [self._leaf] * 4 + [self._conditional, self._include, self._container] * bool(
            depth
        )
        count = self.random.randint(2, 5)
        return "".join(self.random.choice(makers)(files, folder, depth - 1) for _ in range(count))

    def _leaf(self, files, folder, depth):
        name, other = self.random.choices("abc", k=2)
        word, number = self.word(), self.random.randint(0, 3)
        return self.random.choice(
            [
                f"\n:{name}: {number}\n\n{word} {{{name}}}\n\n",
                f"\n:{name}: {{{other}}}{number}\n\n{word}\n\n",
                f"\n:!{name}:\n\n{word}\n\n",
                f"{word} {{{name}}}\n",
                f"\n== {word} {{{name}}}\n\n",
                f"* {word} {{{name}}}\n",
                f"// {word}\n",
                f"ifdef::{name}[{word} {{{name}}}]\n",
                f"\nifndef::{name}[:{name}: {number}]\n\n{word}\n\n",
            ]
        )

    def _conditional(self, files, folder, depth):
        name, other = self.random.choices("abcd", k=2)
        target = self.random.choice([name, f"{name},{other}", f"{name}+{other}"])
        operator = self.random.choice(["==", "!=", "<", ">="])
        opening, closing = self.random.choice(
            [
                (f"ifdef::{target}[]", "endif::[]"),
                (f"ifndef::{target}[]", f"endif::{target}[]"),
                (f"ifeval::[{{{name}}} {operator} 1]", "endif::[]"),
                (f'ifeval::["{{{name}}}" {operator} "{{{other}}}"]', "endif::[]"),
            ]
        )
        return f"{opening}\n{self._body(files, folder, depth)}{closing}\n"

    def _include(self, files, folder, depth):
        below = self.random.choice(["", "sub/"])
        target = f"{below}{self.word()}.adoc"
        body = self._body(files, folder + below, depth)
        files[folder + target] = f"{self.word()}\n\n// tag::t[]\n{body}// end::t[]\n"
        given = self.random.choice(["", "", "leveloffset=+1", "tag=t", "tags=**;!t", "lines=3..-1"])
        return f"include::{target}[{given}]\n"

    def _container(self, files, folder, depth):
        fence = self.random.choice("=*_-") * (7 + depth)
        return f"\n{fence}\n{self._body(files, folder, depth)}{fence}\n\n"
