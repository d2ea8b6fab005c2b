"""Names for findings that stay the same when lines move."""

import hashlib
from collections import Counter
from collections.abc import Iterator

from docweir.model import Finding
from docweir.report.report import Report


def fingerprinted(report: Report) -> Iterator[tuple[str, Finding, str]]:
    """Each finding with its path from the repository root, and a fingerprint of its own."""
    seen: Counter[tuple[str, str, str]] = Counter()
    for path, finding in report.from_repository():
        # Not the message, which may name other lines by number.
        key = (finding.rule, path, report.line(finding.path, finding.line).strip())
        seen[key] += 1
        digest = hashlib.blake2b(ascii((key, seen[key])).encode(), digest_size=16)
        yield path, finding, digest.hexdigest()
