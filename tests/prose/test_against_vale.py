"""The built-in engine and the real Vale report the same, at the same places, on the same prose."""

import json
import subprocess
from pathlib import Path

import pytest

from docweir.prose import as_markdown
from docweir.source import SourceFile
from prose.prose_tools import block, styles_of

pytestmark = pytest.mark.needs("vale")

REPLACE = {"name": "replace"}
ACTIONS = [
    {"name": "replace", "params": ["large"]},
    {"name": "replace", "params": ["large", "huge", "vast"]},
    {"name": "remove"},
    {"name": "convert", "params": ["simple"]},
    {"name": "edit", "params": ["regex", r"(\w+) (\w+)", "${2}_$1 $1x"]},
    {"name": "edit", "params": ["trim", "bg"]},
    {"name": "edit", "params": ["trim_left", "bg"]},
    {"name": "edit", "params": ["trim_right", "bg"]},
    {"name": "edit", "params": ["truncate", " "]},
    {"name": "edit", "params": ["split", " ", "1"]},
]
SCOPES = [
    "text",
    "heading",
    "heading.h2",
    "list",
    "paragraph",
    "sentence",
    "blockquote",
    "alt",
    "table",
    "table.cell",
    "table.header",
    "~heading",
    "~table.cell",
    "~heading & ~list",
    "heading & ~heading.h1",
    ["heading", "list"],
    ["list", "sentence"],
]
RULES = {
    **{f"Scope{i}": {"scope": scope, "tokens": [r"Z\w+"]} for i, scope in enumerate(SCOPES)},
    "SentenceStart": {"scope": "sentence", "raw": [r"^Q\w+"]},
    "Tokens": {"tokens": ["very", "very much", r"caf\w", "na"]},
    "IgnoreCase": {"tokens": ["simply"], "ignorecase": True},
    "NonWord": {"tokens": [r"\.\.\.", "impl"], "nonword": True},
    "Raw": {"raw": ["wal", "k"]},
    "RawAndTokens": {"raw": [r"\bis\s*"], "tokens": [r"\w+ed"]},
    "Append": {"raw": [" home"], "tokens": ["walks"], "append": True},
    "Exceptions": {"tokens": [r"big \w+"], "exceptions": ["dog", "c.t"], "ignorecase": True},
    "Limit": {"tokens": [r"k\d"], "limit": 2},
    "Classes": {"tokens": ["[[:upper:]]{3}", r"\p{Greek}+", r"\x{41}1"]},
    "Lookaround": {"tokens": ["(?<!not |un )set(?! up)"]},
    "InlineFlag": {"tokens": ["b(?i)lue"]},
    "Backreference": {"raw": [r"\b(\w+) \1\b"]},
    "Message": {"tokens": ["odd"], "message": "%[1]s, %[1]s and 100%%"},
    **{
        f"Action{index}": {"tokens": [r"big \w+"], "message": "'%s': '%s'", "action": action}
        for index, action in enumerate(ACTIONS)
    },
    "Vocabulary": {"tokens": [r"\w+[Ss]cript"]},
    "NoVocabulary": {"tokens": [r"\w+[Ss]cript"], "vocab": False},
    "Swap": {"swap": {"utilize": "use", "aa": "x|y"}, "ignorecase": True},
    "SwapOptions": {"swap": {"aa": "x|y|z", "bb": "x|y", "cc": r"a\|b"}, "action": REPLACE},
    "SwapGroups": {"swap": {r"within (\w+) dir": "in $1", "(dd)(ee)": "$2$1"}},
    "SwapLongest": {"swap": {"ff": "short", "ff gg": "long"}},
    "SwapIsRight": {"swap": {"node.?js": "Node.js", "hh+": "h{2}"}, "ignorecase": True},
    "SwapCapitalize": {
        "swap": {"utilize": "use"},
        "ignorecase": True,
        "capitalize": True,
        "action": REPLACE,
    },
    "SwapNonWord": {"swap": {"til": "x"}, "nonword": True},
    "SwapExceptions": {"swap": {r"big \w+": "large"}, "exceptions": ["dog"]},
    "SwapOrder": {"swap": {"bb": "x"}, "message": "'%[2]s' should be '%[1]s'"},
}
RAW_RULES = {
    "Lines": {"scope": "raw", "nonword": True, "tokens": ["^//.*$"]},
    "FirstLine": {"scope": "raw", "raw": [r"^\S+"]},
    "Quote": {"scope": "raw", "nonword": True, "swap": {"’": "'"}},
}
VOCABULARY = {
    "config/vocabularies/V/accept.txt": "# Terms\nJavaScript\n[Oo]bs\n(?i)myapi\nRed Hat\n",
    "config/vocabularies/V/reject.txt": "synergy\n",
}
PAGE = [
    ("Ztitle", "heading", {"level": 1}),
    ("Zsection <strong>Zbold</strong>", "heading", {"level": 2}),
    ("Zplain <code>Zcode very</code> and <link>Zlink</link>.", "paragraph", {}),
    ("Zitem one.", "item", {"within": ("list",)}),
    ("Zquote", "paragraph", {"within": ("quote",)}),
    ("Zheader", "header", {"within": ("table",)}),
    ("Zcell", "cell", {"within": ("table",)}),
    ("Zalt", "alt", {}),
    ("Qone is here, Qno. Qtwo, e.g. Qnot this? Qthree (at 1.2.) Qfour", "paragraph", {}),
    ("Simply very much naïve café... She walks home, is tired, and odd.", "paragraph", {}),
    ("A big dog, big dogs, a big cat, big DOG; k1 k2 k3 ABC αβ A1.", "paragraph", {}),
    ("It is not set, set up, or set. bLUE Blue go go.", "paragraph", {}),
    ("JavaScript, Typescript, javascript, OBS, obs, MYAPI, red hat, synergy.", "paragraph", {}),
    ("Utilize, utilize aa bb cc within the dir ddee ff gg.", "paragraph", {}),
    ("Node.js nodejs hhh", "paragraph", {}),
]


def vale_alerts(root, name, text, settings):
    (root / name).write_text(text, "utf-8")
    (root / "vale.ini").write_text(f"StylesPath = styles\nMinAlertLevel = suggestion\n{settings}")
    command = ["vale", "--no-global", "--no-exit", "--config=vale.ini", "--output=JSON", name]
    run = subprocess.run(command, cwd=root, capture_output=True, text=True, check=True)
    alerts = json.loads(run.stdout).get(name, [])
    return [(a["Check"], a["Line"], a["Message"]) for a in alerts]


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    root = tmp_path_factory.mktemp("against-vale")
    off = {"Vale.Spelling": "off", "Vale.Repetition": "off"}
    settings = {"styles": ("T", "Vale"), "vocabularies": ("V",), "levels": off}
    styles = styles_of(root, RULES, VOCABULARY, **settings)
    page = [
        block(text, kind, offset=1000 * index, **fields)
        for index, (text, kind, fields) in enumerate(PAGE)
    ]
    last_lines = [as_markdown(page[: i + 1]).count("\n") for i in range(len(page))]
    alerts = vale_alerts(root, "a.md", as_markdown(page), "Vocab = V\n[*]\nBasedOnStyles = T, Vale")
    theirs = [
        (rule, next(i for i, last in enumerate(last_lines) if line <= last), message)
        for rule, line, message in alerts
    ]
    return [(p.rule, p.span.start // 1000, p.message) for p in styles.check(page)], theirs


@pytest.mark.parametrize("rule", [*(f"T.{name}" for name in RULES), "Vale.Terms", "Vale.Avoid"])
def test_a_rule_reports_what_vale_reports(both, rule):
    ours, theirs = (sorted(found for found in side if found[0] == rule) for side in both)
    assert ours == theirs
    assert ours


def test_the_raw_scope_reads_the_whole_file(tmp_path):
    file = SourceFile("a.txt", "Text.\n// A note\n\n  it’s indented\n")
    problems = styles_of(tmp_path, RAW_RULES).check_raw(file)
    ours = [(p.rule, file.position(p.span.start)[0], p.message) for p in problems]
    theirs = vale_alerts(tmp_path, "a.txt", file.text, "[*]\nBasedOnStyles = T")
    assert sorted(ours) == sorted(theirs)
    assert len(ours) == 3


def test_the_house_style_runs_under_plain_vale(tmp_path):
    text = "# Why GPUs?\n\nUse one, e.g. this. Example:\n\nFirst you must:\n\n- Wait.\n"
    (tmp_path / "styles").symlink_to(Path(__file__).parents[2] / "lint_rules")
    alerts = vale_alerts(tmp_path, "a.md", text, "[*]\nBasedOnStyles = House")
    assert sorted(alert[:2] for alert in alerts) == [
        ("House.ExampleLeadIn", 3),
        ("House.Latinisms", 3),
        ("House.ListLeadIn", 5),
        ("House.QuestionHeading", 1),
    ]
