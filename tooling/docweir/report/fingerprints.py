"""Names for findings that stay the same when lines move."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from operator import mul

from docweir.model import Finding
from docweir.report.report import Report

_WEIGHTS = [pow(37, power, 2**64) for power in reversed(range(100))]


def fingerprinted(report: Report) -> Iterator[tuple[str, Finding, str]]:
    """Yield each finding with its path from the repository root, and a fingerprint of its own."""
    seen: Counter[tuple[str, str, str]] = Counter()
    for path, finding in report.from_repository():
        # Not the message, which may name other lines by number.
        key = (finding.rule, path, report.line(finding.path, finding.line).strip())
        seen[key] += 1
        digest = hashlib.blake2b(ascii((key, seen[key])).encode(), digest_size=16)
        yield path, finding, digest.hexdigest()


def github_line_hashes(text: str) -> list[str]:
    """Return each line's hash as GitHub's upload action expects it; it warns of any other.

    That is a polynomial over the next 100 UTF-16 units that are not spaces or tabs, and a count.
    """
    squeezed = text.replace(" ", "").replace("\t", "") + "\uffff"
    units = memoryview(squeezed.encode("utf-16")).cast("H")[1:].tolist()
    starts = [0, *(index + 1 for index, unit in enumerate(units) if unit == ord("\n"))]
    seen: Counter[int] = Counter()
    hashes = []
    for start in starts:
        value = sum(map(mul, units[start : start + len(_WEIGHTS)], _WEIGHTS)) % 2**64
        seen[value] += 1
        hashes.append(f"{value:x}:{seen[value]}")
    return hashes
