"""A link label that one page defines twice."""

import pytest

FIRST = "[notes]: https://example.org/2\n\n"
RIVAL = "[Notes]: https://example.org/1\n"


@pytest.mark.parametrize(
    ("text", "conf", "lines"),
    [
        (f"See [notes] and [these][notes].\n\n{FIRST}{RIVAL}", "", [7]),
        (f"![A chart][notes]\n\n{FIRST}{RIVAL}", "", [7]),
        (f"See [notes].\n\n{FIRST}{FIRST}", "", []),
        ("[//]: # (A comment)\n\n[//]: <> (Another)\n", "", []),
        (f"See [notes].\n\n{FIRST}{RIVAL}", "suppress_warnings = ['myst.duplicate_def']", []),
        (
            f"See [notes].\n\n```{{only}} upstream\n{FIRST}```\n\n"
            f"```{{only}} downstream\n{RIVAL}```\n",
            "",
            [],
        ),
    ],
)
def test_a_second_address_for_a_used_label_is_a_warning(project, text, conf, lines):
    files = {"conf.py": f"extensions = ['myst_parser']\n{conf}", "index.md": f"# Guide\n\n{text}"}
    findings = project.with_variants("styles = []").write(files).findings()
    assert [(f["line"], f["rule"], f["severity"]) for f in findings] == [
        (line, "References.DuplicateId", "warning") for line in lines
    ]
