"""`docweir rules`"""

from pathlib import Path

import click

from docweir.checks.markup import read_checks
from docweir.cli.options import config_option, echo
from docweir.errors import DocweirError
from docweir.lint.rules import suggest_rule
from docweir.report.reference import explain, reference
from docweir.workspace import Workspace


@click.command("rules")
@click.argument("rule", required=False)
@click.option("--markdown", is_flag=True, help="Explain every rule, as one Markdown page.")
@config_option
def command(rule: str | None, markdown: bool, config: Path | None) -> None:
    """List the rules and their checks, or explain one with a bad and a good example."""
    rules = Workspace.open(config=config).rules
    known = dict(sorted((rules.described | read_checks()).items()))
    if rule is not None:
        if rule not in known:
            raise DocweirError(f"there is no rule '{rule}'.{suggest_rule(rule, known)}")
        text = explain(rule, known[rule], rules.levels)
    elif markdown:
        text = "".join(reference(known, rules.levels))
    else:
        width = max(map(len, known))
        text = "\n".join(
            f"{name:{width}}  {rules.levels.get(name, 'off'):10}  {described.summary}"
            for name, described in known.items()
        )
    echo(*text.splitlines())
