"""The settings' changes to a style's rule, such as another `max`."""

from collections.abc import Callable, Mapping

import yaml
from msgspec.structs import replace

from docweir.errors import FileError
from docweir.prose.rulefile import RuleFile, ValeLoader, parse_rule

# They make a rule what it is, or have a setting of their own. Vale refuses them too.
_FIXED = {
    *("description", "either", "exceptions", "extends", "filters", "ignore", "level", "link"),
    *("message", "name", "path", "raw", "swap", "tests", "tokens"),
}


class _NodeLoader(ValeLoader, yaml.resolver.Resolver):
    """A loader that tells numbers from strings, so that each is written back as it was."""


def with_options(rule: RuleFile, options: object, settings_file: str) -> RuleFile:
    """Return the rule as if its file had these values."""
    where = f'[options."{rule.name}"]'
    if not isinstance(options, dict):
        raise FileError(settings_file, f"{where} must be a table")
    for key, value in options.items():
        if key.lower() in _FIXED or not isinstance(value, str | int):
            cause = "only a rule's single values can be set, such as 'max' or 'ignorecase'"
            raise FileError(settings_file, f"in {where}, '{key}' cannot be set so: {cause}")
    values = {
        k.lower(): str(v).lower() if isinstance(v, bool) else str(v) for k, v in options.items()
    }
    try:
        changed = parse_rule(rule.name, rule.path, with_values(rule.text, values))
    except FileError as error:
        raise FileError(settings_file, f"in {where}: {error.cause}") from None
    # The notes are comments, which the new text lacks.
    notes = (line for line in rule.text.split("\n") if line.startswith("#| "))
    return replace(changed, notes=rule.notes, text="\n".join((changed.text, *notes)))


def with_values(text: str, values: Mapping[str, str]) -> str:
    """Return a rule's text with these single values, and every other value as it is typed."""
    rule = yaml.compose(text, _NodeLoader)
    assert rule is not None
    rule.value = [pair for pair in rule.value if pair[0].value.lower() not in values]
    resolve: Callable[..., str] = yaml.resolver.Resolver().resolve
    for pair in values.items():
        tags = (resolve(yaml.ScalarNode, word, (True, False)) for word in pair)
        rule.value.append(tuple(map(yaml.ScalarNode, tags, pair)))
    return str(yaml.serialize(rule, allow_unicode=True))
