"""Attributes from outside the settings, as `-a` gives them."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from docweir.errors import DocweirError
from docweir.settings.schema import Settings
from docweir.source import StandIn

Overrides = Mapping[str, str | None]  # None unsets.


def parse_attribute(argument: str) -> tuple[str, str | None]:
    """Parse one of Asciidoctor's forms: NAME=VALUE, NAME, NAME! or !NAME."""
    name, has_value, value = argument.partition("=")
    if not has_value and "!" in (name[:1], name[-1:]):
        return name.removeprefix("!").removesuffix("!"), None
    return name, value


def with_attributes(settings: Settings, overrides: Overrides) -> Settings:
    """Return the settings with these attributes in every variant, whatever those say."""
    for name, value in overrides.items():
        if not re.fullmatch(r"\w[\w-]*", name):
            raise DocweirError(
                f"'{name}' cannot name an attribute, which has only letters, digits, '-' and '_'. "
                "Write NAME=VALUE to set one, or NAME! to unset it."
            )
        if value is not None and re.search(r"[\n\r\ud800-\udfff]", value):
            raise DocweirError(f"the value of the attribute '{name}' must be one line of UTF-8")
    given = {name.lower(): value for name, value in overrides.items()}
    values = {name: None if value is None else StandIn(value) for name, value in given.items()}
    variants = {
        name: replace(variant, attributes={**variant.attributes, **values})
        for name, variant in settings.variants.items()
    }
    return replace(settings, variants=variants, overrides={**settings.overrides, **given})
