"""The attributes that the settings name."""

from docweir.model.names import Name
from docweir.settings.places import entries
from docweir.source import SourceFile


def names_in_settings(file: SourceFile) -> dict[Name, str | None]:
    """Each with its variant, or None if it is for all."""
    names: dict[Name, str | None] = {}
    for keys, is_key, text, span in entries(file):
        match keys, is_key:
            case ("attributes", _), True:
                names[Name("attribute", "definition", span, text)] = None
            case ("variants", variant, "attributes", _), True:
                names[Name("attribute", "definition", span, text)] = variant
            case ("name-attributes" | "other-conditions",), False:
                names[Name("attribute", "use", span, text)] = None
    return names
