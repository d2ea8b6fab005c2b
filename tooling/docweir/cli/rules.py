"""`docweir rules`"""

from pathlib import Path

import click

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
    """List the rules, or explain one with a bad and a good example."""
    rules = Workspace.open(config=config).rules
    if rule is not None:
        if rule not in rules.described:
            advice = did_you_mean(rule, rules.described, 0.5) or " 'docweir rules' lists them."
            raise DocweirError(f"there is no rule '{rule}'.{advice}")
        text = explain(rules.described[rule], rules.levels.get(rule, "off"))
    elif markdown:
        text = "".join(reference(rules.described.values(), rules.levels))
    else:
        width = max(map(len, rules.described))
        text = "\n".join(
            f"{name:{width}}  {rules.levels.get(name, 'off'):10}  {described.summary}"
            for name, described in rules.described.items()
        )
    echo(*text.splitlines())
