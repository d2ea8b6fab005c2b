"""The rules that the readers apply as they parse, since only they can see these faults."""

from docweir.model import Rule

RULES = (
    Rule(
        "Attributes.Undefined",
        "error",
        "An attribute reference or substitution that some variant would print as typed.",
        "That includes one used before its definition: a value is expanded where it is defined, so "
        "the finding is there. Write `\\{name}` to print the braces on purpose.",
        bad="= Guide\nifdef::upstream[:forum: the forum]\n\nAsk in {forum}.\n",
        good="= Guide\nifdef::upstream[:forum: the forum]\nifndef::upstream[:forum: a case]\n\n"
        "Ask in {forum}.\n",
    ),
    Rule(
        "Attributes.NotExpanded",
        "warning",
        "A defined attribute in a code block that does not expand it.",
        'Readers would copy the reference instead of its value. Add `subs="+attributes"` to an '
        "AsciiDoc block, or `:substitutions:` to an rST `code-block`.",
        bad="= Guide\n:release: 4.2\n\n[source,shell]\n----\npkg add tool-{release}\n----\n",
        good='= Guide\n:release: 4.2\n\n[source,shell,subs="+attributes"]\n----\n'
        "pkg add tool-{release}\n----\n",
    ),
    Rule(
        "Conditionals.Unbalanced",
        "error",
        "A missing, surplus or mismatched `endif`, within each file.",
        "Where an unclosed condition is false, Asciidoctor drops the rest of the book and still "
        "exits with 0. The finding is at the conditional whose nesting makes least sense without "
        "an `endif`. What merely follows from the fault is not reported.",
        bad="= Guide\n\nifdef::downstream[]\nAttach a subscription.\n\nRun the installer.\n",
        good="= Guide\n\nifdef::downstream[]\nAttach a subscription.\nendif::[]\n\n"
        "Run the installer.\n",
    ),
    Rule(
        "Conditionals.Malformed",
        "error",
        "A near miss of a directive, which is therefore read as text or not at all.",
        "It covers one colon, a capital, a misspelling, missing brackets, indentation, text after "
        "the brackets, and a piece of a directive in the middle of a line outside code, for "
        "conditionals, `include` and rST's `only`. The fix applies where the meaning is plain. To "
        "show a directive, start it with a backslash.",
        bad="= Guide\n\nifdef::downstream[]\nAttach a subscription.\nEndif::[]\n",
        good="= Guide\n\nifdef::downstream[]\nAttach a subscription.\nendif::[]\n",
    ),
    Rule(
        "Structure.UnclosedBlock",
        "error",
        "A delimited block or table that is left open in some variant.",
        "The block swallows what follows, headings included. The usual cause is one delimiter "
        "inside a branch and its partner outside.",
        bad="= Guide\n\nifdef::upstream[]\n====\nAsk in the forum.\nendif::[]\n====\n",
        good="= Guide\n\nifdef::upstream[]\n====\nAsk in the forum.\n====\nendif::[]\n",
    ),
    Rule(
        "Structure.IncompleteRow",
        "error",
        "A table that loses cells in some variant.",
        "After a missing cell, every later cell moves to the wrong column, and Asciidoctor drops "
        "the last row.",
        bad='= Guide\n\n[cols="1,1"]\n|===\n|Nodes\nifdef::upstream[]\n|Ten\nendif::[]\n|===\n',
        good='= Guide\n\n[cols="1,1"]\n|===\nifdef::upstream[]\n|Nodes\n|Ten\nendif::[]\n'
        "|Disks\n|Four\n|===\n",
    ),
    Rule(
        "Structure.SectionLevel",
        "warning",
        "A skipped heading level.",
        "The contents and screen readers get a wrong outline. In a module, the cause is often the "
        "`leveloffset` of its include.",
        bad="= Guide\n\n== Install\n\n==== Drivers\n",
        good="= Guide\n\n== Install\n\n=== Drivers\n",
    ),
    Rule(
        "Structure.Callouts",
        "warning",
        "Callout marks and their list disagree.",
        "Readers would see a mark without an explanation, or an explanation without a mark.",
        bad="= Guide\n\n----\nreplicas: 2 <1>\n----\n<1> How many.\n<2> Which image.\n",
        good="= Guide\n\n----\nreplicas: 2 <1>\nimage: tool <2>\n----\n<1> How many.\n"
        "<2> Which image.\n",
    ),
    Rule(
        "Structure.Markup",
        "error",
        "reStructuredText that Sphinx would reject, or silently misread.",
        "Backticks that reach the page and a directive with one colon, which becomes a comment, "
        "are published without a warning. Directives and roles of extensions are not errors.",
        bad="Guide\n=====\n\nCall ``MPI_Init ``first.\n",
        good="Guide\n=====\n\nCall ``MPI_Init`` first.\n",
        example_file="index.rst",
    ),
    Rule(
        "Structure.Unsupported",
        "warning",
        "AsciiDoc that docweir does not render as Asciidoctor does.",
        "Nothing is dropped in silence: the message says what readers get instead.",
        bad="= Guide\n\n[plantuml]\n----\nA -> B\n----\n",
        good="= Guide\n\n[source,text]\n----\nA -> B\n----\n",
    ),
)
