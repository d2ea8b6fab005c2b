"""The quick, seeded counterpart of tests/fuzz/fuzz_rules.py."""

import random
from pathlib import Path

from docweir.errors import DocweirError
from docweir.prose.engine import Engine
from docweir.prose.rulefile import parse_rule
from docweir.prose.vocabulary import Vocabulary
from prose.prose_tools import block

RULES = sorted((Path(__file__).parents[2] / "lint_rules").glob("*/*.yml"))
PIECES = [*"()[]{}|*+?^$\\:'\"&#%-\n\t é", "(?<", "(?i)", "{2,", "$9", "%[3]s", "\\p{", "raw: "]
TEXT = "Why café? Use Rocm, e.g. the\nMI-300x <code>code</code> in OpenMPI 5.0. Example: you must:"


def damaged(text, rng):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice(PIECES) + text[at + rng.choice((0, 0, 1, 8)) :]
    return text


def test_a_damaged_rule_works_or_is_refused_by_name():
    rng = random.Random(0)
    prose = block(TEXT, before="list")
    refusals, problems = [], []
    for path in rng.choices(RULES, k=600):
        try:
            rule = parse_rule("T.R", "R.yml", damaged(path.read_text(encoding="utf-8"), rng))
            problems += Engine([rule], Vocabulary()).check([prose])
        except DocweirError as error:
            refusals.append(str(error))
    assert len(refusals) > 50
    assert all(message.startswith("R.yml") for message in refusals)
    assert len(problems) > 50
    spans = [span for p in problems for span in (p.span, *(change.span for change in p.fix))]
    assert all(0 <= span.start <= span.end <= len(prose.text.string) for span in spans)
