"""Fuzz the rule loader and the patterns that it loads.

    pip install atheris
    python tests/fuzz/fuzz_rules.py -max_total_time=600 -timeout=20 "$(mktemp -d)" lint_rules/*

Any rule file must either work, with every position inside its text, or give a DocweirError.
"""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["docweir"]):
    from docweir.errors import DocweirError
    from docweir.model import Mark, Prose
    from docweir.prose import dialect
    from docweir.prose.engine import Engine
    from docweir.prose.rulefile import parse_rule
    from docweir.prose.vocabulary import Vocabulary
    from docweir.source import SourceFile, Typed, decode

TEXT = "Why café? Use ROCm, e.g. the\nMI-300x code in Open MPI 5.0. Example: you must:"
MARKS = [Mark("strong", 0, 9), Mark("code", 37, 41)]
PAGE = [
    Prose(Typed(TEXT, "a.adoc", 0), kind, MARKS, before=before)
    for kind, before in (("paragraph", "sample"), ("item", "list"), ("heading", None))
]


def run(data):
    with suppress(DocweirError):
        rule = parse_rule("T.R", "R.yml", decode("R.yml", data))
        rule.describe()
        dialect.loosened(rule.text, boundaries=False)
        engine = Engine([rule], Vocabulary())
        for problem in (*engine.check(PAGE), *engine.check_raw(SourceFile("a.rst", TEXT))):
            problem.message.encode()
            for span in (problem.span, *(change.span for change in problem.fix)):
                assert 0 <= span.start <= span.end <= len(TEXT)


if __name__ == "__main__":
    atheris.Setup(sys.argv, run)
    atheris.Fuzz()
