"""`docweir rules`"""

from pathlib import Path

import click

from docweir.checks.markup import read_checks
from docweir.cli.options import config_option, echo
from docweir.errors import DocweirError
from docweir.model import did_you_mean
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
            advice = did_you_mean(rule, known, 0.5) or " 'docweir rules' lists them."
            raise DocweirError(f"there is no rule '{rule}'.{advice}")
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
