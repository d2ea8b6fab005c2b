"""A target that names nothing in the project, whatever files there are."""

from typing import NamedTuple


class Unresolved(NamedTuple):
    cause: str  # One or two sentences, for a message.
    is_foreign: bool = False  # It may well exist, in a component or version that is not here.
    url: str | None = None  # Where the settings say that it is published.
    advice: str = ""  # What to do about a foreign one, if its folder is not what is lacking.
