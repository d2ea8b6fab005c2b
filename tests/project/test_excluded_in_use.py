"""A page cannot publish a file that its variant excludes."""

import pytest

SETTINGS = 'markdown = true\n[variants.free]\nexclude = ["paid/**"]\n[variants.pro]\n{}'
PAID = {
    "paid/page.rst": "Secret\n------\n\nobsidian\n",
    "paid/book.adoc": "= Secret\n\ninclude::_part.adoc[]\n",
    "paid/_part.adoc": "obsidian\n",
    "paid/text.md": "# Secret\n\nobsidian\n",
    "paid/data.csv": "obsidian\n",
    "paid/plan.svg": "<svg>obsidian</svg>\n",
}
USES = {
    "include.rst": ".. include:: paid/page.rst",
    "literal.rst": ".. literalinclude:: paid/data.csv",
    "table.rst": ".. csv-table::\n   :file: paid/data.csv",
    "image.rst": ".. image:: paid/plan.svg",
    "download.rst": ":download:`data <paid/data.csv>`",
    "part.adoc": "include::paid/_part.adoc[]",
    "optional.adoc": "include::paid/_part.adoc[opts=optional]",
    "diagram.adoc": "plantuml::paid/data.csv[]",
    "myst.md": "```{include} paid/text.md\n```",
    "figure.md": "![Plan](paid/plan.svg)",
    "picture.adoc": "image::paid/plan.svg[Plan]",
}


def pages():
    title = {"rst": "Title\n=====\n\n", "adoc": "= Title\n\n", "md": "# Title\n\n"}
    return {name: f"{title[name.partition('.')[2]]}{use}\n" for name, use in USES.items()}


def test_each_use_is_a_finding_in_that_variant_alone(project):
    project.write({"docweir.toml": SETTINGS.format(""), **PAID, **pages()})
    findings = project.lint("References.MissingFile")
    assert sorted(finding.path for finding in findings) == sorted(USES)
    assert {finding.variants for finding in findings} == {("free",)}
    assert all("left out of this variant" in finding.message for finding in findings)


def test_without_lint_the_file_is_still_left_out(project):
    project.write({"docweir.toml": SETTINGS.format(""), **PAID, **pages()})
    assert project.run("build", "--no-lint", "--variant", "free").returncode == 0
    files = [path for path in (project.root / "_build").rglob("*") if path.is_file()]
    assert len(files) > len(USES)
    assert [path.name for path in files if b"obsidian" in path.read_bytes()] == []


@pytest.mark.parametrize(
    "settings",
    [
        SETTINGS.format('exclude = ["paid"]'),
        '[variants.only]\nexclude = ["paid/**"]\n',
        'exclude = ["paid/**"]\n[variants.free]\n[variants.pro]\n',
    ],
)
def test_a_pattern_that_only_keeps_fragments_from_being_pages(project, settings):
    uses = {name: pages()[name] for name in ("include.rst", "part.adoc")}
    assert project.write({"docweir.toml": settings, **PAID, **uses}).places("References.M") == []


def test_an_antora_attachment(project):
    project.write(
        {
            "docweir.toml": 'antora = ["."]\n'
            + SETTINGS.replace("paid/**", "**/key.txt").format(""),
            "antora.yml": "name: shop\nversion: ~\n",
            "modules/ROOT/pages/index.adoc": "= Shop\n\nGet xref:attachment$key.txt[the key].\n",
            "modules/ROOT/attachments/key.txt": "obsidian",
        }
    )
    assert [finding.variants for finding in project.lint("References.MissingFile")] == [("free",)]
    assert project.run("build", "--no-lint", "--variant", "free").returncode == 0
    assert list(project.root.glob("_build/**/key.txt")) == []
