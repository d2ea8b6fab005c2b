"""`ifeval` decides as Asciidoctor does, and lint says where that is not what was typed."""

import re
from itertools import product

import pytest

from asciidoc_support import Book, run_asciidoctor

SIDES = [
    *('"{e}"', "'{e}'", '"small"', "'small'", '"small one"', "small", "{e}", "{n}", '"{n}"', "2"),
    *("2.0", "10", "-1", "1_0", "{v}", "{none}", '"{none}"', "true", '"', '"a<b"', "(2)", '"{q}"'),
]
MISREAD = {
    '"{e}" == "small" or "{e}" == "large"': "only one comparison",
    '"{e}" != "small" && "{e}" != "large"': "only one comparison",
    '"{e}" == "small" || "large"': "only one comparison",
    "{n} > 1 AND {n} < 3": "only one comparison",
    "1 < {n} < 3": "only one comparison",
    '("{e}" == "small")': "not one value",
    'not "{e}" == "small"': "not one value",
    '"{e}" === "small"': "not one value",
    '"{e}" == "small': "not one value",
    "{n} + 1 == 3": "not one value",
    '"a<b" == "{e}"': "inside the quotes",
    "\"{e}\" == 'small'": "one kind",
    '{e} != "small"': "Quote both or none",
    '"{n}" > 1': "Quote both or none",
}
SOUND = [
    *('"{e}" == "this or that"', '"{e}" != "a == b"', "'{e}'=='small'", '"{e}" != "it\'s"'),
    *("{n} >= 2", "{n} == latest", "{n} > -1.5", "{on} == true", '"{e}" != ""', "{n}.{n} > 1"),
    *('"{e}" != "say "so""', "{black-and-white} == 1"),
]


def page(tests):
    head = '= A\n:e: small\n:n: 2\n:v: 2.10\n:q: a" == "b\n:on: true\n:black-and-white: 1\n\n'
    return head + "".join(f"ifeval::[{t}]\nT{n}T\nendif::[]\n" for n, t in enumerate(tests))


@pytest.mark.needs("asciidoctor")
def test_comparisons_hold_as_in_asciidoctor(tmp_path):
    tests = [" ".join(parts) for parts in product(SIDES, ("==", "!=", "<", ">="), SIDES)]
    tests += [*MISREAD, *SOUND, "1 <=", "1<2", "== 1 == 0"]
    book = Book(tmp_path, page(tests))
    [html] = run_asciidoctor([tmp_path / "main.adoc"])

    def shown(text):
        return {tests[int(number)] for number in re.findall(r"T(\d+)T", text)}

    assert len(shown(html)) > 500
    assert shown(" ".join(book.prose())) == shown(html)


@pytest.mark.parametrize("test", MISREAD)
def test_a_misread_comparison_is_one_finding(project, test):
    project.write({"docweir.toml": '[variants.a]\nattributes = { e = "small", n = "2" }'})
    [finding] = project.write({"a.adoc": page([test])}).lint("Conditionals")
    assert (finding.rule, finding.line, finding.fix) == ("Conditionals.Malformed", 9, None)
    assert MISREAD[test] in finding.message


def test_sound_comparisons_are_quiet(project):
    assert project.write({"a.adoc": page(SOUND)}).places("Conditionals") == []


def test_an_operator_in_a_value_does_not_make_a_branch_look_dead(project):
    project.write({"docweir.toml": '[variants.a]\nattributes = { needs = ">=2" }'})
    text = '= A\n\nifdef::backend-pdf[]\nifeval::["{needs}" == ">=2"]\nT\nendif::[]\nendif::[]\n'
    assert project.write({"a.adoc": text}).places("Conditionals") == []
