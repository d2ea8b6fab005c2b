"""The rules that have no check of their own, because only a parser sees their faults."""

from docweir.checks.rule import Rule
from docweir.model import RuleName


class Callouts(Rule, frozen=True):
    name = RuleName.CALLOUTS
    severity = "warning"
    summary = "Callout marks and their list disagree."
    explanation = (
        "Readers would see a mark without an explanation, or an explanation without a mark. A mark "
        "passes if its section cites the number in parentheses, or has it alone in a table's cell."
    )
    bad = "= Guide\n\n----\nreplicas: 2 <1>\n----\n<1> How many.\n<2> Which image.\n"
    good = (
        "= Guide\n\n----\nreplicas: 2 <1>\nimage: tool <2>\n----\n<1> How many.\n<2> Which image.\n"
    )


class IncompleteRow(Rule, frozen=True):
    name = RuleName.INCOMPLETE_ROW
    severity = "error"
    summary = "A table that loses cells in some variant."
    explanation = (
        "After a missing cell, every later cell moves to the wrong column, and Asciidoctor drops "
        "the last row."
    )
    bad = '= Guide\n\n[cols="1,1"]\n|===\n|Nodes\nifdef::upstream[]\n|Ten\nendif::[]\n|===\n'
    good = (
        '= Guide\n\n[cols="1,1"]\n|===\nifdef::upstream[]\n|Nodes\n|Ten\nendif::[]\n'
        "|Disks\n|Four\n|===\n"
    )


class Malformed(Rule, frozen=True):
    name = RuleName.MALFORMED
    severity = "error"
    summary = "A near miss of a directive, which is therefore read as text or not at all."
    explanation = (
        "It covers one colon, a capital, a misspelling, missing brackets, indentation, text after "
        "the brackets, and a piece of a directive in the middle of a line outside code, for "
        "conditionals, `include` and rST's `only`. The fix applies where the meaning is plain. To "
        "show a directive, start it with a backslash. It also reports an `ifeval` that "
        "Asciidoctor misreads: two comparisons joined by `and` or `or`, parentheses, quotes on "
        "only one side, or two kinds of quotes."
    )
    bad = "= Guide\n\nifdef::downstream[]\nAttach a subscription.\nEndif::[]\n"
    good = "= Guide\n\nifdef::downstream[]\nAttach a subscription.\nendif::[]\n"
    follows_conditionals = "never"


class NotExpanded(Rule, frozen=True):
    name = RuleName.NOT_EXPANDED
    severity = "warning"
    summary = "A defined attribute in a code block that does not expand it."
    explanation = (
        'Readers would copy the reference instead of its value. Add `subs="+attributes"` to an '
        "AsciiDoc block, or `:substitutions:` to an rST `code-block`."
    )
    bad = "= Guide\n:release: 4.2\n\n[source,shell]\n----\npkg add tool-{release}\n----\n"
    good = (
        '= Guide\n:release: 4.2\n\n[source,shell,subs="+attributes"]\n----\n'
        "pkg add tool-{release}\n----\n"
    )
    follows_conditionals = "never"


class OtherComponent(Rule, frozen=True):
    name = RuleName.OTHER_COMPONENT
    severity = "suggestion"
    summary = "A resource ID in an Antora component or version that the project lacks."
    explanation = (
        "It may be right, but docweir can neither check it nor link to it. Say under "
        "`[antora-addresses]` where that component is published, or add its folder to `antora`. "
        "An include needs the folder, since docweir fetches nothing. It also reports an included "
        "URL, and a missing file that a collector or another repository may add."
    )
    bad = "= Shop\n\nSee xref:server::install.adoc[the server].\n"
    good = "= Shop\n\nSee xref:cloud::install.adoc[the cloud].\n"
    example_file = "modules/ROOT/pages/index.adoc"
    example_context = {
        "antora.yml": "name: shop\nversion: ~\n",
        "docweir.toml": (
            'antora = ["."]\n\n[antora-addresses]\ncloud = "https://example.org/cloud/{version}"\n'
        ),
    }


class SectionLevel(Rule, frozen=True):
    name = RuleName.SECTION_LEVEL
    severity = "warning"
    summary = "A skipped heading level."
    explanation = (
        "The contents and screen readers get a wrong outline. In a module, the cause is often the "
        "`leveloffset` of its include. It also reports a `+` at the end of a module, which makes "
        "Asciidoctor keep that offset for the rest of the book."
    )
    bad = "= Guide\n\n== Install\n\n==== Drivers\n"
    good = "= Guide\n\n== Install\n\n=== Drivers\n"


class StrayIndent(Rule, frozen=True):
    name = RuleName.STRAY_INDENT
    summary = (
        "Indentation that turns a list, a sample or prose into a quotation or a literal block."
    )
    explanation = (
        "In AsciiDoc, one space before a paragraph makes it a literal block, in which links, marks "
        "and delimiters are printed as typed. An indented command or message passes. An "
        "indented item is not nested either, unless its marker is longer. In rST, an indented "
        "list, sample or continuation becomes a quotation, and a wrapped sentence becomes "
        "a term. In Markdown, four spaces make code."
    )
    bad = "= Guide\n\n Set `replicas` to the number of nodes.\n"
    good = "= Guide\n\nSet `replicas` to the number of nodes.\n"


class Unbalanced(Rule, frozen=True):
    name = RuleName.UNBALANCED
    severity = "error"
    summary = "A missing, surplus or mismatched `endif`, within each file."
    explanation = (
        "Where an unclosed condition is false, Asciidoctor drops the rest of the book and still "
        "exits with 0. The finding is at the conditional whose nesting makes least sense without "
        "an `endif`. What merely follows from the fault is not reported."
    )
    bad = "= Guide\n\nifdef::downstream[]\nAttach a subscription.\n\nRun the installer.\n"
    good = (
        "= Guide\n\nifdef::downstream[]\nAttach a subscription.\nendif::[]\n\nRun the installer.\n"
    )
    follows_conditionals = "never"


class UnclosedBlock(Rule, frozen=True):
    name = RuleName.UNCLOSED_BLOCK
    severity = "error"
    summary = "A delimited block or table that is left open in some variant."
    explanation = (
        "The block swallows what follows, headings included. The usual cause is one delimiter "
        "inside a branch and its partner outside."
    )
    bad = "= Guide\n\nifdef::upstream[]\n====\nAsk in the forum.\nendif::[]\n====\n"
    good = "= Guide\n\nifdef::upstream[]\n====\nAsk in the forum.\n====\nendif::[]\n"


class Undefined(Rule, frozen=True):
    name = RuleName.UNDEFINED
    severity = "error"
    summary = "An attribute reference or substitution that some variant would print as typed."
    explanation = (
        "That includes one used before its definition: a value is expanded where it is defined, so "
        "the finding is there. Write `\\{name}` to print the braces on purpose, or list "
        "the name in the setting `placeholders`. `${NAME}`, `%{name}`, `{{name}}` and `{2}` are "
        "passed by, unless the name is nearly that of an attribute. A name in code or in a path, "
        "or one with an underscore, may be a placeholder. It is a warning, unless it is in a "
        "link's target, or the project has an attribute of about that name."
    )
    bad = "= Guide\nifdef::upstream[:forum: the forum]\n\nAsk in {forum}.\n"
    good = (
        "= Guide\nifdef::upstream[:forum: the forum]\nifndef::upstream[:forum: a case]\n\n"
        "Ask in {forum}.\n"
    )
    follows_conditionals = "in some variants"
