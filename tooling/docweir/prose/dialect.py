"""Vale's regular expressions, as `regex` reads them, and loosened for RE2."""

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
_LOOKAROUNDS = ("(?=", "(?!", "(?<=", "(?<!")
_ANCHORS = ("^", "$", r"\A", r"\z", r"\Z", r"\G")
_SHORTHAND = re.compile(r"\\[wWsSdDpP]|\[:")
# All that RE2's ASCII-only classes can lack.
_BEYOND_ASCII = r"[\x0b\x1c-\x1f\x{80}-\x{10ffff}]"
_NOTHING = "(?:)"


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


def loosened(pattern: str, boundaries: bool) -> str:
    """An RE2 pattern that matches any text in a part of which `pattern` matches.

    RE2 has word boundaries for ASCII only, so they cannot stay for text with other letters.
    What has no such counterpart stays as it is, and RE2 then refuses it.
    """
    parts = []
    skipped_depth = 0
    for token in _TOKEN.findall(pattern):
        if skipped_depth:
            skipped_depth += (token[0] == "(" and token[-1] != ")") - (token == ")")
        elif token in _LOOKAROUNDS:
            skipped_depth = 1
            parts.append(_NOTHING)
        else:
            parts.append(token if token.isalnum() else _loosened_token(token, boundaries))
    return "".join(parts) + "(" * skipped_depth


def _loosened_token(token: str, boundaries: bool) -> str:
    if token in _ANCHORS or token == r"\B" or (token == r"\b" and not boundaries):
        return _NOTHING
    if token == "(?>":
        return "(?:"
    if _SHORTHAND.search(token):
        return f"(?:{token}|{_BEYOND_ASCII})"
    return token
