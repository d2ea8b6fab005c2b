"""Keeping writers' text as text, wherever a report is shown."""

import json
import re

# Controls, line separators, reordering marks, and the undecodable bytes of a file name.
_UNSEEN = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]",
)
# GitHub, Azure Pipelines and TeamCity obey "##[", "##vso[" and "##teamcity[" anywhere in a log.
_COMMAND = re.compile(r"(##(?:vso|teamcity)?)\[", re.IGNORECASE)
_ADDRESS_RUN = re.compile(r"[\w@#:/.%=?+-]*[\w/:]")
# What GitHub and GitLab turn into a mention, a reference, a link or an emoji, backslash or not.
_SELF_LINKING = re.compile(r"@\w|#\d|://|www\.|(?<!\w):[\w+-]+:", re.IGNORECASE)
_MARKDOWN_TOKEN = re.compile(_ADDRESS_RUN.pattern + "|.")
_PUNCTUATION = re.compile(r"[\\`*\[\]<>&~|$]|(?<![^\W_])_|_(?![^\W_])")
_BLOCK_START = re.compile(r"^(\d*)([#+=-]|(?<=\d)[.)](?= ))")


def visible(text: str) -> str:
    """Return one line in which nothing acts on a terminal."""
    return text if text.isprintable() else _UNSEEN.sub(_spelled, text)


def _spelled(match: re.Match[str]) -> str:
    return " " if match[0] in "\t\n" else ascii(match[0])[1:-1]


def log_line(text: str) -> str:
    """Return one line in which nothing acts on a terminal or on a CI runner."""
    text = inert(text)
    # GitHub's newer commands start a line, after any spaces.
    return "\\" + text if text.lstrip().startswith("::") else text


def inert(text: str) -> str:
    """Return a part of a line in which nothing acts on a terminal or on a CI runner."""
    text = visible(text)
    return _COMMAND.sub(r"\1\\[", text) if "##" in text else text


def markdown(text: str) -> str:
    """Return one line of Markdown that reads as `text`, and links to and notifies nobody."""
    escaped = _MARKDOWN_TOKEN.sub(_markdown_token, visible(text).strip())
    return _BLOCK_START.sub(r"\1\\\2", escaped)


def _markdown_token(match: re.Match[str]) -> str:
    if _SELF_LINKING.search(match[0]):
        return f"`{match[0]}`"
    return _PUNCTUATION.sub(r"\\\g<0>", match[0])


def json_text(value: object) -> str:
    """Return JSON that keeps every character, and is still safe to print in a log."""
    text = json.dumps(value)
    return _COMMAND.sub(r"\1\\u005b", text) if "##" in text else text


def json_array(items: list[dict[str, object]]) -> str:
    """Return a JSON array with one item on each line."""
    return "[\n" + ",\n".join(map(json_text, items)) + "\n]\n" if items else "[]\n"
