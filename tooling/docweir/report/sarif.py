"""SARIF 2.1.0, as GitHub code scanning takes it: one run for all variants."""

import os
import re
from typing import TextIO
from urllib.parse import quote

from docweir import __version__
from docweir.model import SEVERITIES, Edit, Finding, RuleInfo
from docweir.report.escape import json_text, visible
from docweir.report.fingerprints import fingerprinted, github_line_hashes
from docweir.report.report import Report

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_LEVELS = {"error": "error", "warning": "warning", "suggestion": "note"}
_DESCRIPTION_CHARACTERS = 1024
MOST_RESULTS = 25_000  # GitHub rejects a run with more.


def write(report: Report, out: TextIO) -> None:
    entries = list(fingerprinted(report))
    invocation: dict[str, object] = {"executionSuccessful": True}
    if len(entries) > MOST_RESULTS:
        note = f"Only the {MOST_RESULTS:,} most severe of {len(entries):,} findings are listed."
        invocation["toolExecutionNotifications"] = [{"level": "warning", "message": {"text": note}}]
        entries.sort(key=lambda entry: -SEVERITIES.index(entry[1].severity))
        del entries[MOST_RESULTS:]
    rules = {f.rule: RuleInfo(f.rule, f.severity, f.rule) for f in report.findings} | {
        **report.rules
    }
    driver = {"name": "docweir", "version": __version__, "rules": list(map(_rule, rules.values()))}
    indexes = {name: index for index, name in enumerate(rules)}
    paths = {finding.path for _, finding, _ in entries}
    hashes = {path: github_line_hashes(report.sources.read(path).text) for path in paths}
    results = [
        _result(report, path, finding)
        | {
            "ruleIndex": indexes[finding.rule],
            "partialFingerprints": {
                "primaryLocationLineHash": hashes[finding.path][finding.line - 1],
                "docweir/v1": fingerprint,
            },
        }
        for path, finding, fingerprint in entries
    ]
    run = {
        "tool": {"driver": driver},
        "invocations": [invocation],
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    out.write(json_text({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}) + "\n")


def _rule(rule: RuleInfo) -> dict[str, object]:
    summary = rule.summary or rule.name
    full = f"{summary} {rule.explanation}".strip()
    examples = (("Reported:", rule.bad), ("Accepted:", rule.good))
    help_text = "\n\n".join([full, *(f"{label}\n{text}" for label, text in examples if text)])
    return {
        "id": rule.name,
        "shortDescription": {"text": summary[:_DESCRIPTION_CHARACTERS]},
        "fullDescription": {"text": full[:_DESCRIPTION_CHARACTERS]},
        "help": {"text": help_text},
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
    }


def _result(report: Report, path: str, finding: Finding) -> dict[str, object]:
    artifact = {"uri": quote(os.fsencode(path))}
    check = {"check": finding.check} if finding.check else {}
    result: dict[str, object] = {
        "ruleId": finding.rule,
        "level": _LEVELS[finding.severity],
        "message": {"text": _literal(report.message(finding))},
        "locations": [
            {"physicalLocation": {"artifactLocation": artifact, "region": _region(finding)}}
        ],
        "properties": {"variants": finding.variants} | check,
    }
    if finding.fix:
        replacements = [
            {"deletedRegion": _region(edit), "insertedContent": {"text": edit.text}}
            for edit in finding.fix
        ]
        change = {"artifactLocation": artifact, "replacements": replacements}
        result["fixes"] = [{"artifactChanges": [change]}]
    return result


def _literal(text: str) -> str:
    """Escape a message, in which [text](target) would be a link and {0} a placeholder."""
    return re.sub(r"[{}]", r"\g<0>\g<0>", re.sub(r"[\\\[\]]", r"\\\g<0>", visible(text)))


def _region(place: Finding | Edit) -> dict[str, int]:
    return {
        "startLine": place.line,
        "startColumn": place.column,
        "endLine": place.end_line,
        "endColumn": place.end_column,
    }
