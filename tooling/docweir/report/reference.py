"""Rules as Markdown, for `docweir rules` and for docs/rules.md."""

from collections.abc import Iterable, Iterator, Mapping

from docweir.formats import format_of
from docweir.model import RuleInfo


def explain(rule: RuleInfo, level: str) -> str:
    parts = [f"## {rule.name}", f"Level: {level}. {rule.summary}", rule.explanation]
    for name, text in rule.example_context.items():
        parts += f"With `{name}`:", _fenced(name, text)
    for label, text in (("Bad:", rule.bad), ("Good:", rule.good)):
        parts += (label, _fenced(rule.example_file, text)) if text else ()
    return "\n\n".join(filter(None, parts)) + "\n"


def reference(rules: Iterable[RuleInfo], levels: Mapping[str, str]) -> Iterator[str]:
    yield "# Rules\n\n"
    yield "`docweir rules --markdown` writes this page, and `docweir rules RULE` shows one entry. "
    yield "Unless they come with settings, the examples have the variants `upstream` and "
    yield "`downstream`.\n"
    for rule in rules:
        yield "\n" + explain(rule, levels.get(rule.name, "off"))


def _fenced(name: str, text: str) -> str:
    fence = "```"
    while fence in text:
        fence += "`"
    language = "toml" if name.endswith(".toml") else format_of(name)
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"
