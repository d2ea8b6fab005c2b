"""Settings and variants."""

from docweir.settings.addresses import Address
from docweir.settings.load import SETTINGS_FILE, find_root, load_settings
from docweir.settings.patterns import Patterns
from docweir.settings.schema import Settings, Variant

__all__ = [
    "SETTINGS_FILE",
    "Address",
    "Patterns",
    "Settings",
    "Variant",
    "find_root",
    "load_settings",
]
