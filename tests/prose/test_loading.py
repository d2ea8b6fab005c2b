"""Styles, levels, vocabularies and broken rule files."""

import subprocess
import sys

import pytest

from docweir import limits
from docweir.errors import DocweirError, LimitError
from prose.prose_tools import block, matched, styles_of

FOO = {"tokens": ["foo"]}
HEAD = "extends: existence\nmessage: '%s'\n"


def rules_that_report(styles, text):
    return sorted({problem.rule for problem in styles.check([block(text)])})


def test_an_off_rule_is_described_and_does_not_run(tmp_path):
    rules = {"A": {**FOO, "level": "error"}, "B": FOO, "Broken": "extends: ["}
    styles = styles_of(tmp_path, rules, levels={"T.A": "off", "T.Broken": "off"})
    assert rules_that_report(styles, "foo") == ["T.B"]
    assert [rule.severity for rule in styles.rules.values()] == ["error", "warning", "warning"]


def test_a_level_turns_on_one_rule_of_a_style_that_is_not_listed(tmp_path):
    styles = styles_of(tmp_path, {"A": FOO, "B": FOO}, styles=("House",), levels={"T.B": "error"})
    assert rules_that_report(styles, "foo, e.g. this") == ["House.Latinisms", "T.B"]


def test_a_style_of_the_project_hides_a_bundled_one(tmp_path):
    files = {"House/Own.yml": HEAD + "tokens: foo"}
    assert list(styles_of(tmp_path, {}, files, styles=("House",)).rules) == ["House.Own"]


def test_a_rule_is_described_by_its_notes_or_else_by_its_keys(tmp_path):
    noted = "#| summary: Foo.\n#| bad: |\n#|   a\n#|\n#|   foo\n#| good: bar\n" + HEAD
    plain = {**FOO, "message": "Avoid '%s'.", "description": "Why.", "link": "https://example.org"}
    rules = styles_of(tmp_path, {"Noted": noted, "Plain": plain}).rules
    noted, plain = rules["T.Noted"], rules["T.Plain"]
    assert (noted.summary, noted.bad, noted.good) == ("Foo.", "a\n\nfoo\n", "bar\n")
    assert (plain.summary, plain.explanation) == ("Avoid '…'.", "Why. See https://example.org")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffextends: existence\r\nmessage: '%s'  \r\nignorecase: true\r\ntokens:\r\n  - no",
        "---\nExtends: existence\nmessage: '%s'\nIgnoreCase: yes\ntokens: no\nexceptions:\n",
        HEAD + """tokens: ["No\\'?", 'x\\\\']""",
        HEAD + "tokens: ['', 'N[o]', 1.10]\n",
    ],
)
def test_a_rule_as_people_save_it_works(tmp_path, text):
    prose = block("No 1.1")
    assert matched(prose, styles_of(tmp_path, {"R": text}).check([prose])) == ["No"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "the key 'extends' is missing"),
        ("extends: existence", "the key 'message' is missing"),
        ("- a", "must hold keys and values"),
        (HEAD + "tokens: [a", r":\d: not valid YAML"),
        (HEAD + "tokens:\n\t- a", ":4: not valid YAML"),
        (HEAD + "tokens: \x01", "not valid YAML"),
        (HEAD + "token: [a]", "unknown key 'token'. Did you mean 'tokens'"),
        (HEAD + "tokens: {a: b}", "wrong value for 'tokens'"),
        (HEAD + "ignorecase: maybe", "wrong value for 'ignorecase'"),
        (HEAD + "level: fatal", "'level' must be one of"),
        (HEAD + "scope: headings", "Did you mean 'heading'"),
        (HEAD + "scope: code", "Use 'raw'"),
        (HEAD + "#| befor: list", "Did you mean 'before'"),
        (HEAD + "tokens: ['(a']", r"'\(a' is not a valid pattern"),
        (HEAD + "scope: alt\ntokens: ['[a']", r"'\[a' is not a valid pattern"),
        (HEAD + "tokens: [a]\nexceptions: ['*']", "is not a valid pattern"),
        (HEAD + f"tokens: {[*'bcdefghijklmnop', '(q']}", "is not a valid pattern"),
        ("extends: existance\nmessage: a", "Did you mean 'existence'"),
        ("extends: [a]\nmessage: a", "'extends' must be one of"),
        ((HEAD + "tokens: [café]").encode("latin-1"), ":3: not UTF-8"),
        pytest.param(HEAD + "tokens: " + "[" * 60, "levels of nesting", id="deep YAML"),
        pytest.param(HEAD + f"tokens: '{'(' * 999}{')' * 999}'", "nesting", id="deep pattern"),
        (HEAD + "tokens: '((a{999}){999}){999}'", "repeats in one pattern"),
    ],
)
def test_a_broken_rule_is_named_with_its_cause(tmp_path, text, cause):
    with pytest.raises(DocweirError, match=rf"^styles/T/R\.yml.*{cause}"):
        styles_of(tmp_path, {"R": text}).check([block("text")])


def test_an_unknown_style_or_vocabulary_gets_the_nearest_name(tmp_path):
    with pytest.raises(DocweirError, match=r"no style 'Hause'.*Did you mean 'House'"):
        styles_of(tmp_path, {}, styles=("Hause",))
    files = {"config/vocabularies/Team/accept.txt": ""}
    with pytest.raises(DocweirError, match=r"no vocabulary 'Teams'.*Did you mean 'Team'"):
        styles_of(tmp_path, {}, files, vocabularies=("Teams",))


def test_a_broken_term_names_its_vocabulary(tmp_path):
    files = {"config/vocabularies/V/reject.txt": "(a\n"}
    with pytest.raises(DocweirError, match=r"^styles/config/vocabularies/V/reject\.txt: '\(a'"):
        styles_of(tmp_path, {}, files, styles=("Vale",), vocabularies=("V",)).check([])


def test_a_pattern_that_never_finishes_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "PATTERN_SECONDS", 0.05)
    styles = styles_of(tmp_path, {"Slow": {"raw": ["(a|aa)+$"]}})
    with pytest.raises(LimitError, match=r"Slow\.yml: over the limit of .* seconds"):
        styles.check([block("a" * 80 + "!")])


def test_the_digest_follows_rules_levels_and_vocabularies(tmp_path):
    def digest(rule=FOO, terms="a", **settings):
        files = {"config/vocabularies/V/accept.txt": terms}
        return styles_of(tmp_path, {"R": rule}, files, vocabularies=("V",), **settings).digest

    others = [digest({"tokens": ["bar"]}), digest(terms="b"), digest(levels={"T.R": "off"})]
    assert digest() == digest()
    assert len({digest(), *others}) == 4


def test_loading_imports_no_pattern_library():
    code = (
        "import sys; from docweir.prose import load_styles; from docweir.settings import Settings;"
        "import pathlib; load_styles(Settings(pathlib.Path(), {})).digest;"
        "print(sorted({'regex'} & sys.modules.keys()))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
