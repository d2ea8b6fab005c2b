import io
import json
import re
from html import unescape

import pytest
from markdown_it import MarkdownIt

from docweir.model import Edit, Finding, RuleInfo
from docweir.report import FORMATS, Report, sarif, write_report
from docweir.report.escape import markdown
from docweir.report.excerpt import excerpt
from docweir.report.fingerprints import github_line_hashes
from docweir.source import Sources

LINE = "Café 🚀 users utilize it."
HOSTILE = "\n::error::x ##[error]y \x1b[2J\r\x9b\u202e <img src=x> [a](https://example.org) @you"


class Terminal(io.StringIO):
    def isatty(self):
        return True


def finding(**changes):
    fields = {
        "path": "a.adoc",
        "line": 1,
        "column": 14,
        "end_line": 1,
        "end_column": 21,
        "rule": "Plain.Words",
        "severity": "error",
        "message": "Say use.",
        "variants": ("up",),
    }
    return Finding(**{**fields, **changes})


@pytest.fixture
def render(project, monkeypatch):
    """Reports on a project in the folder docs of a repository, run from that folder."""
    project.write({".git/HEAD": "", "docs/a.adoc": f"{LINE}\n=====\n"})
    monkeypatch.chdir(project.root / "docs")
    for name in ("NO_COLOR", "FORCE_COLOR", "TERM"):
        monkeypatch.delenv(name, raising=False)

    def render(format, *findings, out=None, **fields):
        rules = {"Plain.Words": RuleInfo("Plain.Words", "warning", "A long word.", bad="utilize")}
        report = Report(findings, Sources(project.root / "docs"), rules, ["up", "down"], **fields)
        out, render.err = out or io.StringIO(), io.StringIO()
        write_report(format, report, out, render.err)
        return out.getvalue()

    return render


def test_text_has_a_line_for_each_finding_then_a_summary(render):
    fixable = finding(column=1, severity="warning", variants=(), fix=(Edit(1, 1, 1, 2, ""),))
    assert render("text", finding(), fixable, fixed=3).splitlines() == [
        "a.adoc:1:1: warning Plain.Words Say use. []",
        "a.adoc:1:14: error Plain.Words Say use. [up]",
        "",
        "Fixed 3 findings. 1 error, 1 warning in 1 file. Checked up, down. "
        "1 can be fixed with --fix.",
    ]


def test_the_summary_says_when_findings_are_only_the_new_ones(render):
    assert render("text", since="main").startswith("No new findings since main.")
    assert "1 new error in 1 file since main." in render("text", finding(), since="main")


def test_a_terminal_gets_the_source_line_with_a_marker(render, monkeypatch):
    assert "\x1b[1;31merror" in render("text", finding(), out=Terminal())
    monkeypatch.setenv("NO_COLOR", "1")
    assert render("text", finding(), out=Terminal()).splitlines()[1:3] == [
        f"    1 | {LINE}",
        "      |               ^^^^^^^",  # The rocket is two cells wide.
    ]


@pytest.mark.parametrize(
    ("line", "shown", "indent"),
    [
        ("\tan eg. b", "    an eg. b", 7),
        ("日本語 eg.", "日本語 eg.", 7),
        ("e\u0301 eg.", "e\u0301 eg.", 2),
        ("\x1b[31m eg.", "\\x1b[31m eg.", 9),
        ("##[error] eg.", "##\\[error] eg.", 11),
        ("x" * 9000 + " eg.", "..." + "x" * 23 + " eg.", 27),
        ("x" * 9000 + " eg. " + "y" * 9000, "...xxxxxx eg. " + "y" * 13 + "...", 10),
        ("eg. " + "語" * 99, "eg. " + "語" * 11 + "...", 0),
    ],
    ids=range(8),
)
def test_the_marker_is_under_the_text(line, shown, indent):
    start = line.index("eg.")
    assert excerpt(line, start, start + 3, 30) == (shown, indent, 3)


def test_a_marker_is_never_empty_nor_wider_than_the_line():
    assert excerpt("", 0, 0, 30) == ("", 0, 1)
    assert excerpt("z" * 99, 0, 99, 30) == ("z" * 27 + "...", 0, 27)


def test_json_is_relative_to_the_working_directory(render, project, monkeypatch):
    (project.root / "other").mkdir()
    monkeypatch.chdir(project.root / "other")
    (entry,) = json.loads(render("json", finding(fix=(Edit(1, 14, 1, 21, "use"),))))
    assert entry == {
        "path": "../docs/a.adoc",
        "line": 1,
        "column": 14,
        "end_line": 1,
        "end_column": 21,
        "rule": "Plain.Words",
        "severity": "error",
        "message": "Say use.",
        "variants": ["up"],
        "fix": [{"line": 1, "column": 14, "end_line": 1, "end_column": 21, "text": "use"}],
        "unsafe_fix": None,
        "check": None,
    }
    assert render.err.getvalue().startswith("1 error in 1 file.")


def test_github_puts_errors_first_and_no_columns_on_a_range_of_lines(render):
    note = finding(column=1, end_line=2, severity="suggestion", message="100%")
    assert render("github", note, finding()).splitlines() == [
        "::error file=docs/a.adoc,line=1,col=14,endLine=1,endColumn=21,title=Plain.Words"
        "::docs/a.adoc:1:14: Plain.Words Say use. (variants: up)",
        "::notice file=docs/a.adoc,line=1,endLine=2,title=Plain.Words"
        "::docs/a.adoc:1:1: Plain.Words 100%25 (variants: up)",
    ]


def test_github_escapes_properties_and_cuts_long_messages(render):
    line = render("github", finding(path="a,b::c%\n.adoc", message="x" * 5000))
    assert line.startswith("::error file=docs/a%2Cb%3A%3Ac%25%0A.adoc,line=1,")
    assert len(line.split("::", 2)[2].replace("%25", "%").rstrip()) == 4096


def test_without_git_the_checkout_is_the_root(render, project, monkeypatch):
    (project.root / ".git").rename(project.root / "gone")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(project.root))
    assert "file=docs/a.adoc," in render("github", finding())


def test_sarif_has_what_code_scanning_requires(render, project):
    project.write({"docs/a é#.adoc": LINE})
    fixed = finding(path="a é#.adoc", message="{0} [a](1)", fix=(Edit(1, 14, 1, 21, "use"),))
    log = json.loads(render("sarif", fixed, finding(rule="Other.Rule", severity="suggestion")))
    (run,) = log["runs"]
    assert (log["version"], run["columnKind"]) == ("2.1.0", "unicodeCodePoints")
    rules = run["tool"]["driver"]["rules"]
    for rule in rules:
        assert all(rule[key]["text"] for key in ("shortDescription", "fullDescription", "help"))
    assert [rules[r["ruleIndex"]]["id"] for r in run["results"]] == ["Plain.Words", "Other.Rule"]
    first, second = run["results"]
    assert (first["level"], second["level"]) == ("error", "note")
    assert first["message"]["text"] == r"{{0}} \[a\](1) (variants: up)"
    assert first["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "docs/a%20%C3%A9%23.adoc"},
        "region": {"startLine": 1, "startColumn": 14, "endLine": 1, "endColumn": 21},
    }
    assert first["partialFingerprints"]["primaryLocationLineHash"] == github_line_hashes(LINE)[0]
    (replacement,) = first["fixes"][0]["artifactChanges"][0]["replacements"]
    assert replacement["insertedContent"] == {"text": "use"}


def test_line_hashes_are_those_of_githubs_upload_action():
    assert github_line_hashes("") == ["c129715d7a2bc9a3:1"]
    first, second, *_ = github_line_hashes("One line of text.\n" * 20)
    assert second == first.replace(":1", ":2")
    assert github_line_hashes("New.\n  a\tb")[1] == github_line_hashes("ab")[0]


def test_sarif_keeps_the_most_severe_results_and_says_so(render, monkeypatch):
    monkeypatch.setattr(sarif, "MOST_RESULTS", 1)
    (run,) = json.loads(render("sarif", finding(column=1, severity="warning"), finding()))["runs"]
    assert [result["level"] for result in run["results"]] == ["error"]
    assert "1 most severe of 2" in json.dumps(run["invocations"])


def test_gitlab_fingerprints_are_distinct_and_survive_moves(render, project):
    before = json.loads(render("gitlab", finding(column=1), finding()))
    project.write({"docs/a.adoc": f"\n{LINE}\n"})
    moved = [finding(line=2, end_line=2, column=column) for column in (1, 14)]
    after = json.loads(render("gitlab", *moved))
    assert [e["fingerprint"] for e in before] == [e["fingerprint"] for e in after]
    assert before[0]["fingerprint"] != before[1]["fingerprint"]
    assert after[0]["location"] == {"path": "docs/a.adoc", "lines": {"begin": 2, "end": 2}}
    assert (after[0]["severity"], after[0]["check_name"]) == ("major", "Plain.Words")


@pytest.mark.parametrize(("mark", "column"), [("", 18), ("\ufeff", 21)])
def test_rdjson_counts_bytes_and_suggests_a_whole_fix_at_once(render, project, mark, column):
    project.write({"docs/a.adoc": f"{mark}{LINE}\n=====\n"})
    fix = (Edit(2, 1, 2, 6, "===="), Edit(1, 14, 1, 21, "use"))
    (diagnostic,) = json.loads(render("rdjson", finding(fix=fix)))["diagnostics"]
    start = {"line": 1, "column": column}
    assert diagnostic["location"] == {
        "path": "docs/a.adoc",
        "range": {"start": start, "end": {"line": 1, "column": column + 7}},
    }
    assert diagnostic["suggestions"] == [
        {"range": {"start": start, "end": {"line": 2, "column": 6}}, "text": "use it.\n===="}
    ]


@pytest.mark.parametrize("stream", [io.StringIO, Terminal])
@pytest.mark.parametrize("format", FORMATS)
def test_a_documents_text_is_never_a_command(render, project, format, stream):
    name = " ::warning::##[group]\x1b.adoc"
    project.write({f"docs/{name}": HOSTILE.replace("\n", "").replace("\r", "")})
    fix = (Edit(1, 1, 1, 2, HOSTILE),)
    output = render(format, finding(path=name, message=HOSTILE, fix=fix), out=stream())
    output = re.sub(r"\x1b\[[0-9;]*m", "", output) if stream is Terminal else output
    assert not re.search("##\\[|[\x1b\r\x9b\u202e]", output)
    commands = [line for line in output.splitlines() if line.lstrip().startswith("::")]
    assert len(commands) == (format == "github")


def test_json_keeps_every_character(render):
    assert json.loads(render("json", finding(message=HOSTILE)))[0]["message"] == HOSTILE


@pytest.mark.parametrize("format", ["json", "sarif", "gitlab", "rdjson"])
def test_no_findings_is_still_a_valid_report(render, format):
    assert isinstance(json.loads(render(format)), list | dict)
    assert render.err.getvalue().startswith("No findings.")


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> &amp; <!--",
        "[a](b) ![c](d) *e* _f_ `g` ~~h~~ $i$ \\* a_b | c",
        "`@a`` @b_c_ www.example.org/*x* :smile: #12",
        "# title",
        "1. item",
        "- item",
        "> quote",
        "---",
    ],
)
def test_markdown_reads_as_the_text(text):
    html = MarkdownIt().enable(["strikethrough", "table"]).render(markdown(text))
    assert set(re.findall(r"</?(\w+)", html)) <= {"p", "code"}
    assert unescape(re.sub(r"</?\w+>", "", html)).strip() == text


def test_markdown_mentions_nobody():
    assert markdown("Ask @team, see https://example.org.") == (
        "Ask `@team`, see `https://example.org`."
    )


def repeats(root, count):
    same = [finding(line=line + 1, end_line=line + 1) for line in range(count)]
    findings = [*same, finding(line=99, end_line=99, rule="Plain.Other", severity="warning")]
    return Report(findings, Sources(root), {}, ["up"])


@pytest.mark.parametrize(
    ("out", "folds", "count", "shown"),
    [
        (Terminal, None, 11, 3),
        (Terminal, None, 10, 10),
        (Terminal, False, 11, 11),
        (io.StringIO, None, 11, 11),
        (io.StringIO, True, 11, 3),
    ],
)
def test_only_a_terminal_folds_a_repeated_finding(project, out, folds, count, shown):
    stream = out()
    root = project.write({"a.adoc": f"{LINE}\n"}).root
    write_report("text", repeats(root, count), stream, io.StringIO(), folds)
    text = stream.getvalue()
    assert (text.count("Plain.Words"), text.count("Plain.Other")) == (shown, 1)
    assert ("... and 8 more like this, in 1 file." in text) == ("--no-fold" in text) == (shown == 3)
    assert f"{count} errors, 1 warning in 1 file." in text


def test_statistics_count_each_rule(project):
    project.write({"a.adoc": "= A\n\nOne, e.g. {a}, {b}.\n", "b.adoc": "= B\n\nIt is {c}.\n"})
    run = project.run("lint", "--statistics")
    assert run.returncode == 1
    assert [line.split() for line in run.stdout.splitlines()[:2]] == [
        ["3", "error", "Attributes.Undefined", "in", "2", "files"],
        ["1", "error", "House.Latinisms", "in", "1", "file"],
    ]
    assert project.findings("--statistics", "b.adoc") == [
        {"rule": "Attributes.Undefined", "severity": "error", "count": 1, "files": 1}
    ]
