"""The errors that users see as one message, without a traceback."""


class DocweirError(Exception):
    """Wrong usage, settings, input or environment. The message names the file and the cause."""


class UnreadableError(DocweirError):
    """A file or a page that cannot be read. The message begins with "PATH: " or "PATH:LINE: "."""


class LimitError(UnreadableError):
    """Input past one of the stated limits."""


def failure_in(file: str, error: BaseException) -> str:
    """An exception in a project's own Python file, as ":LINE: KIND: CAUSE" to follow its name."""
    import traceback

    if isinstance(error, SyntaxError) and error.filename == file:
        return f":{error.lineno}: SyntaxError: {error.msg}"
    frames = traceback.extract_tb(error.__traceback__)
    lines = [f":{frame.lineno}" for frame in frames if frame.filename == file]
    return f"{''.join(lines[-1:])}: {type(error).__name__}: {error}"
