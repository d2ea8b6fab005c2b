"""The rule for those warnings of the project's own Sphinx that no other rule covers."""

from docweir.checks.rule import Rule


class SphinxWarns(Rule, frozen=True):
    name = "Structure.SphinxWarning"
    summary = "With `--sphinx`: a warning of the project's own Sphinx that no other rule covers."
    explanation = (
        "Such are a module that autodoc cannot import, and an extension's complaints. A dead "
        "reference or broken markup that only Sphinx sees, as in a docstring, is reported under "
        "the rule for it. `suppress_warnings` in `conf.py` applies to them all."
    )
    bad = "Guide\n=====\n\n.. autofunction:: json.lods\n"
    good = "Guide\n=====\n\n.. autofunction:: json.loads\n"
    example_file = "index.rst"
    example_context = {"conf.py": 'extensions = ["sphinx.ext.autodoc"]\n'}
