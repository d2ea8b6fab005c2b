"""Rules as Markdown, for `docweir rules` and for docs/rules.md."""

from collections.abc import Iterator, Mapping

from docweir.checks.markup import CheckInfo
from docweir.formats import FORMATS, format_of
from docweir.model import RuleInfo


def explain(name: str, rule: RuleInfo | CheckInfo, levels: Mapping[str, str]) -> str:
    """Return the entry of a rule or a check."""
    parts = [f"Level: {levels.get(name, 'off')}. {rule.summary}"]
    if isinstance(rule, CheckInfo):
        # A whole name is too long for a line of the page's table of contents.
        parts, files = [f"### {name.rpartition('.')[2]}", f"Name: `{name}`. {parts[0]}"], rule.files
        examples = [
            (f" in {FORMATS[key].title}", key, e.bad, e.good) for key, e in rule.examples.items()
        ]
    else:
        parts, files = [f"## {name}", *parts, rule.explanation], dict(rule.example_context)
        examples = [("", _language(rule.example_file), rule.bad, rule.good)]
    for path, text in files.items():
        parts += f"With `{path}`:", _fenced(_language(path), text)
    for where, language, bad, good in examples:
        for label, text in ((f"Bad{where}:", bad), ("Good:", good)):
            parts += (label, _fenced(language, text)) if text else ()
    return "\n\n".join(filter(None, parts)) + "\n"


def reference(
    rules: Mapping[str, RuleInfo | CheckInfo], levels: Mapping[str, str]
) -> Iterator[str]:
    yield "# Rules\n\n"
    yield "`docweir rules --markdown` writes this page, and `docweir rules RULE` shows one entry. "
    yield "Unless they come with settings, the examples have the variants `upstream` and "
    yield "`downstream`.\n"
    yield from ("\n" + explain(name, rule, levels) for name, rule in rules.items())


def _language(path: str) -> str:
    return format_of(path) or path.rpartition(".")[2]


def _fenced(language: str, text: str) -> str:
    fence = "```"
    while fence in text:
        fence += "`"
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"
