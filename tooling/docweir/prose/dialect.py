"""Vale's regular expressions, as `regex` reads them."""

import re

_TOKEN = re.compile(
    r"""
      \\[pPx]\{[^}]*\} | \\k<\w+> | \\[pP]\w | \\x\w\w | \\u\w{4} | \\.
    | \[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*+\]
    | \(\?\#[^)]*\) | \(\?<?[=!] | \(\?P?<\w+> | \(\?[a-z-]*[:)] | \(\?>
    | \{\d+(?:,\d*)?\}
    | .
    """,
    re.VERBOSE | re.DOTALL,
)
_CODE_POINT = re.compile(r"\\x\{([0-9a-fA-F]{1,6})\}|\\.")
_FOR_REGEX = {r"\z": r"\Z", r"\Z": r"(?=\n?\Z)", "{": r"\{", r"\<": "<", r"\e": r"\x1b"}


def tokens_of(pattern: str) -> list[str]:
    return _TOKEN.findall(pattern)


def across_lines(pattern: str) -> str:
    """Let a space that is next to a word match a line break too, as a reader takes it."""
    if " " not in pattern or "(?x" in pattern:
        return pattern
    tokens = ["", *_TOKEN.findall(pattern), ""]
    return "".join(
        r"[ \n]" if token == " " and (before.isalnum() or after.isalnum()) else token
        for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False)
    )


def for_regex(pattern: str) -> str:
    return "".join(map(_token_for_regex, _TOKEN.findall(pattern)))


def _token_for_regex(token: str) -> str:
    if token.startswith(r"\k<"):
        return r"\g" + token[2:]
    if r"\x{" in token:
        return _CODE_POINT.sub(lambda m: rf"\U{m[1]:0>8}" if m[1] else m[0], token)
    return _FOR_REGEX.get(token, token)
