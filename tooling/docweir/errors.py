"""The errors that users see as one message, without a traceback."""


class DocweirError(Exception):
    """Wrong usage, settings, input or environment. The message names the file and the cause."""


class UnreadableError(DocweirError):
    """A file or a page that cannot be read. The message begins with "PATH: " or "PATH:LINE: "."""


class LimitError(UnreadableError):
    """Input past one of the stated limits."""


def unexpected(error: BaseException) -> DocweirError:
    """Describe a fault of docweir's own in one line, or in full with DOCWEIR_TRACEBACK."""
    import os
    import traceback

    if os.environ.get("DOCWEIR_TRACEBACK"):
        return DocweirError("".join(traceback.format_exception(error)))
    cause = " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")
    return DocweirError(
        f"unexpected {cause.rstrip('.')}. This is a fault in docweir, and not in your documents. "
        "To report it, run the command again with DOCWEIR_TRACEBACK=1."
    )


def failure_in(file: str, error: BaseException) -> str:
    """An exception in a project's own Python file, as ":LINE: KIND: CAUSE" to follow its name."""
    import traceback

    if isinstance(error, SyntaxError) and error.filename == file:
        return f":{error.lineno}: SyntaxError: {error.msg}"
    frames = traceback.extract_tb(error.__traceback__)
    lines = [f":{frame.lineno}" for frame in frames if frame.filename == file]
    return f"{''.join(lines[-1:])}: {type(error).__name__}: {error}"
