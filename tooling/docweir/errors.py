"""The errors that users see as one message, without a traceback."""


class DocweirError(Exception):
    """Wrong usage, settings, input or environment. The message names the file and the cause."""


class LimitError(DocweirError):
    """Input past one of the stated limits."""
