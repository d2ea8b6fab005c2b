import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from asciidoc_support import Book

RULES = ("Structure.", "Content.GarbledCode", "Attributes.NotExpanded")
_, *PARTS = re.split(
    r"^@@ (.*)\n", Path(__file__).with_name("slips.txt").read_text("utf-8"), flags=re.MULTILINE
)
SAMPLES = list(zip(PARTS[::2], PARTS[1::2], strict=True))
SLIPS = [
    pytest.param(head, text, after[1] if after[0] == "fixed" else None, id=head)
    for (head, text), after in zip(SAMPLES, [*SAMPLES[1:], ("", "")], strict=True)
    if head not in ("fixed", "quiet")
]


def findings(project, text, **files):
    settings = 'styles = []\nbooks = ["guide.adoc"]\n'
    return project.write({"docweir.toml": settings, "guide.adoc": text, **files}).lint(*RULES)


def fixed(text, finding):
    starts = [0, *(found.end() for found in re.finditer("\n", text))]
    for edit in reversed(finding.fix or finding.unsafe_fix):
        start, end = (
            starts[edit.line - 1] + edit.column,
            starts[edit.end_line - 1] + edit.end_column,
        )
        text = text[: start - 1] + edit.text + text[end - 1 :]
    return text


@pytest.mark.parametrize(("head", "text", "mended"), SLIPS)
def test_a_slip_is_one_finding_and_its_fix_cures_it(project, head, text, mended):
    rule, line, words = head.split(" ", 2)
    (finding,) = findings(project, text)
    assert (finding.rule.partition(".")[2], finding.line) == (rule, int(line))
    assert words in finding.message
    assert ((finding.fix or finding.unsafe_fix) and fixed(text, finding)) == mended
    if mended:
        assert findings(project, mended) == []


@pytest.mark.parametrize("text", [text for head, text in SAMPLES if head == "quiet"])
def test_what_only_looks_like_a_slip_is_quiet(project, text):
    assert findings(project, text) == []


def test_a_heading_that_runs_in_from_an_include_is_reported_at_the_directive(project):
    text = "include::a.adoc[]\ninclude::b.adoc[]\n"
    files = {"a.adoc": "== A\n\n* The end of A.\n", "b.adoc": '[id="b"]\n== B\n'}
    (finding,) = findings(project, text, **files)
    assert (finding.path, finding.line) == ("guide.adoc", 2)
    assert fixed(text, finding) == "include::a.adoc[]\n\ninclude::b.adoc[]\n"


def test_outside_a_list_each_plus_is_a_slip_of_its_own(project):
    assert [f.line for f in findings(project, "One.\n+\nTwo.\n+\nThree.\n")] == [2, 4]


@pytest.mark.parametrize("inner", ["include::note.adoc[]\n", "[TIP]\n====\nInner.\n====\n"])
def test_a_block_nested_with_the_same_delimiter_is_mended_by_a_longer_one(project, inner):
    text, note = f"[NOTE]\n====\nOuter.\n\n{inner}====\n\nAfter.\n", "====\nInner.\n====\n"
    (finding,) = findings(project, text, **{"note.adoc": note})
    assert (finding.rule, finding.line) == ("Structure.UnclosedBlock", 2)
    assert "nested" in finding.message
    assert fixed(text, finding) == f"[NOTE]\n=====\nOuter.\n\n{inner}=====\n\nAfter.\n"


def test_an_include_with_a_level_offset_needs_a_blank_line_too(project):
    (finding,) = findings(
        project, "Text.\ninclude::a.adoc[leveloffset=+1]\n", **{"a.adoc": "= A\n"}
    )
    assert finding.line == 2
    assert finding.message.endswith("Put a blank line before this include.")


def test_a_mistyped_reference_is_not_a_broken_one_as_well(project):
    findings(project, "[#sizes]\n== Sizes\n\nSee xref:sizes [the sizes].\n")
    assert project.places() == ["guide.adoc:4:5 Structure.Markup"]


def test_a_fragment_that_no_book_reaches_may_continue_a_list_or_a_table(project):
    files = {"step.adoc": "+\nPress kbd:[Enter].\n", "row.adoc": "|Fan |Cools\n"}
    assert findings(project, "= Guide\n", **files) == []


PIECES = [*"`*_+#^~[]{}<>|\\.:=, \n\n", "\n\n", "a", "Word", "{v}", "{w}", "link:", "xref:"]
PIECES += ["https://e.org", "* ", ". ", "----\n", "|===\n", "[NOTE]\n", "((", "))", "--", "__"]


@given(st.lists(st.sampled_from(PIECES), max_size=30))
@settings(max_examples=300, deadline=None, derandomize=True)
def test_any_text_gives_findings_and_fixes_inside_its_file(tmp_path_factory, pieces):
    text = ":v: *x* `y _z link:a[b]]\n:w: pass:q[`*a`* __b__c{v}]\n\n" + "".join(pieces)
    for problem in Book(tmp_path_factory.getbasetemp(), text).read().problems:
        for span in (problem.span, *(change.span for change in problem.fix)):
            assert 0 <= span.start <= span.end <= len(text)
