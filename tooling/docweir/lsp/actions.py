"""Code actions: a finding's fix, and a comment that suppresses it."""

from collections.abc import Iterator, Sequence

from lsprotocol import types as lsp

from docweir.lint.insert_suppression import suppression
from docweir.lsp.diagnostics import diagnostic
from docweir.lsp.session import Document
from docweir.model import Edit, Finding, full_name

_LONGEST_TITLE = 40


def code_actions(document: Document, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    session, wanted = document.session, params.range
    result, _ = session.current()
    here = [
        finding
        for finding in session.reported(result)
        if finding.path == document.path
        and finding.line - 1 <= wanted.end.line
        and wanted.start.line <= finding.end_line - 1
    ]
    # Those under the cursor, or else all on its line.
    touched = [
        finding
        for finding in here
        if (own := session.range_of(finding.path, finding)).start <= wanted.end
        and wanted.start <= own.end
    ]
    findings = session.workspace.with_fixes(result, touched or here)
    return [*_fixes(document, findings), *_suppressions(document, findings)]


def _fixes(document: Document, findings: Sequence[Finding]) -> Iterator[lsp.CodeAction]:
    for finding in findings:
        if edits := finding.fix or finding.unsafe_fix:
            text = " ".join(max((edit.text for edit in edits), key=len).split())
            title = f"Write '{text}'" if 0 < len(text) <= _LONGEST_TITLE else "Apply the fix"
            caution = "" if finding.fix else "; check the meaning"
            action = _action(document, f"{title} ({finding.rule}{caution})", finding, edits)
            action.is_preferred = bool(finding.fix)
            yield action


def _suppressions(document: Document, findings: Sequence[Finding]) -> Iterator[lsp.CodeAction]:
    for finding in {(finding.line, full_name(finding)): finding for finding in findings}.values():
        if edit := suppression(document.index.survey, finding):
            yield _action(document, f"Suppress {full_name(finding)} here", finding, [edit])


def _action(
    document: Document, title: str, finding: Finding, edits: Sequence[Edit]
) -> lsp.CodeAction:
    session = document.session
    return lsp.CodeAction(
        title,
        lsp.CodeActionKind.QuickFix,
        [diagnostic(session, finding)],
        edit=lsp.WorkspaceEdit(
            {session.uri(finding.path): session.text_edits(finding.path, edits)}
        ),
    )
