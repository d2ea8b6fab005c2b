"""Sphinx's warnings, as data."""

import errno
import logging
import os
import re
from pathlib import Path

from sphinx.util.logging import NAMESPACE, WarningStreamHandler

from docweir.build.outcome import KINDS_OF_RULES, BuildWarning
from docweir.settings import Settings

_HARMLESS_KINDS = (
    "app.",  # An extension replaces a directive, a role or a node.
    "autosectionlabel.",  # Two sections have one title.
    "config.cache",
    "docweir.",  # Lint has judged these, with the rules' levels and the suppression comments.
    "epub.",
    "misc.highlighting_failure",
    "pdf.html",  # Raw HTML is meant for the site alone.
    "myst.header",  # Headings skip a level, and readers get them one level up.
    "myst.strikethrough",
    "toc.duplicate_entry",
    "toc.multiple_toc_parents",
    "toc.not_included",
)
# These come without a kind, or share theirs with real faults.
_HARMLESS_MESSAGES = re.compile(
    r"Pygments lexer name|failed to reach any of the inventories|conf value \"\w+\" "
    r"|html_static_path entry .* does not exist|unsupported theme option"
    r"|(Footnote|Citation) \[.*\] is not referenced"
    # Lint tells where one of these costs readers anything.
    r"|Title \w+ too short|.* ends without a blank line|Document .*may not \w+ with a transition"
)
_LOCATION = re.compile(r"(.*?)(?::(\d*))?", re.DOTALL)


class WarningLog(logging.Filter):
    """The warnings that Sphinx would print, once it has applied `suppress_warnings`."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._root = settings.root
        self._warnings: list[BuildWarning] = []
        # What the settings let pass in lint must not fail the build instead.
        self._harmless = _HARMLESS_KINDS + tuple(
            kind
            for rule, level in settings.rules.items()
            if level != "error"
            for kind in KINDS_OF_RULES.get(rule, ())
        )

    def install(self) -> None:
        for handler in logging.getLogger(NAMESPACE).handlers:
            if isinstance(handler, WarningStreamHandler):
                handler.addFilter(self)

    def take(self) -> list[BuildWarning]:
        """Return the warnings since the last call."""
        taken, self._warnings = self._warnings, []
        return taken

    def filter(self, record: logging.LogRecord) -> bool:
        _raise_write_error(record)
        kind = ".".join(filter(None, (getattr(record, key, "") for key in ("type", "subtype"))))
        message = logging.LogRecord.getMessage(record).removesuffix(f" [{kind}]").strip()
        message = message.replace(f"{self._root}{os.sep}", "")
        harmless = kind.startswith(self._harmless) or bool(_HARMLESS_MESSAGES.match(message))
        path, line = self._place(str(getattr(record, "location", None) or ""))
        self._warnings.append(BuildWarning(path, line, message, kind, harmless))
        return False

    def _place(self, location: str) -> tuple[str, int]:
        match = _LOCATION.fullmatch(location)
        assert match
        path = Path(match[1]).resolve()
        if match[1] and path.is_relative_to(self._root) and path.is_file():
            return path.relative_to(self._root).as_posix(), int(match[2] or 0)
        return match[1].replace(f"{self._root}{os.sep}", ""), int(match[2] or 0)


def _raise_write_error(record: logging.LogRecord) -> None:
    """Raise the error of a page that could not be written, which to Sphinx is only a warning."""
    for argument in record.args or ():
        if isinstance(argument, OSError) and argument.errno not in (None, errno.ENOENT):
            raise argument
