"""What is checked in forks, and what is checked again."""

from docweir import Workspace

RAW_RULE = "extends: existence\nmessage: Found %s\nscope: raw\ntokens: [TODO]\n"
STYLE = 'styles-path = ["styles"]\nstyles = ["Team"]\n'


def places(findings, rule):
    return [(f.path, f.line, f.column) for f in findings if f.rule == rule]


def test_a_fork_checks_the_whole_of_each_file_that_it_reads(project, in_forks):
    book = "= Book\n\ninclude::_part.adoc[]\n"
    project.write({"docweir.toml": STYLE, "styles/Team/Todo.yml": RAW_RULE})
    project.write({"a.adoc": book, "b.adoc": book, "_part.adoc": "// TODO\nText.\n"})
    in_forks()
    assert places(project.lint(with_fixes=False), "Team.Todo") == [("_part.adoc", 1, 4)]


def test_a_file_is_checked_in_the_encoding_that_a_new_include_names(project):
    project.write({"docweir.toml": STYLE, "styles/Team/Todo.yml": RAW_RULE})
    project.write({"a.adoc": "= Book\n", "_part.adoc": "// Café TODO\n".encode("utf-16-le")})
    workspace = Workspace.open(project.root, use_cache=False)
    assert not places(workspace.findings(), "Team.Todo")
    workspace.update("a.adoc", "= Book\n\ninclude::_part.adoc[encoding=UTF-16LE]\n")
    assert places(workspace.findings(), "Team.Todo") == [("_part.adoc", 1, 9)]
    workspace.discard("a.adoc")
    assert not places(workspace.findings(), "Team.Todo")


def test_unchanged_books_are_checked_for_a_name_s_new_value(project):
    project.write({"docweir.toml": 'name-attributes = ["product"]\n'})
    project.write({"a.adoc": "= A\n:product: Acme\n\nText.\n", "b.adoc": "= B\n\nUse Zenith.\n"})
    workspace = Workspace.open(project.root, use_cache=False)
    assert not workspace.findings()
    workspace.update("a.adoc", "= A\n:product: Zenith\n\nText.\n")
    assert places(workspace.findings(), "Attributes.HardcodedName") == [("b.adoc", 3, 5)]


def test_an_included_file_gets_a_new_outline_in_another_format(project):
    part = "ifdef::paid[]\nText.\n"
    project.write({"index.rst": "Guide\n=====\n\n.. include:: part.txt\n", "part.txt": part})
    workspace = Workspace.open(project.write({"a.adoc": "= A\n"}).root, use_cache=False)
    assert not places(workspace.findings(), "Conditionals.Unbalanced")
    workspace.update("index.rst", "Guide\n=====\n")
    workspace.update("a.adoc", "= A\n\ninclude::part.txt[]\n")
    assert places(workspace.findings(), "Conditionals.Unbalanced") == [("part.txt", 1, 1)]
