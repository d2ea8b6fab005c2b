"""Resource IDs in Antora components that the project lacks."""

from docweir.checks.rule import Rule
from docweir.model import RuleName


class OtherComponent(Rule, frozen=True):
    name = RuleName.OTHER_COMPONENT
    severity = "warning"
    summary = "A resource ID in an Antora component or version that the project lacks."
    explanation = (
        "It may be right, but docweir can neither check it nor link to it. Say under "
        "`[antora-addresses]` where that component is published, or add its folder to `antora`. "
        "An include needs the folder, since docweir fetches nothing."
    )
    bad = "= Shop\n\nSee xref:server::install.adoc[the server].\n"
    good = "= Shop\n\nSee xref:cloud::install.adoc[the cloud].\n"
    example_file = "modules/ROOT/pages/index.adoc"
    example_context = {
        "antora.yml": "name: shop\nversion: ~\n",
        "docweir.toml": (
            'antora = ["."]\n\n[antora-addresses]\ncloud = "https://example.org/cloud/{version}"\n'
        ),
    }
