"""Addresses that a change takes away. `changes.lost_anchors` finds them, since that takes git."""

from docweir.checks.rule import Rule


class LostAnchor(Rule, frozen=True):
    name = "References.LostAnchor"
    severity = "warning"
    summary = (
        "With `--since`: a page or an explicit ID that a variant published and no longer does."
    )
    explanation = (
        "Bookmarks and other sites still link to it. An entry in `[redirects]`, or an Antora page "
        "alias, keeps those links working and ends the finding. IDs that are made from a title "
        "pass. Where an ID was renamed or deleted and its section or paragraph is still there, the "
        "fix keeps the old ID beside the new one. The examples are edits of a page that had the ID "
        "`setup`."
    )
    bad = "= Guide\n\n[[installing]]\n== Installing\n"
    good = "= Guide\n\n[[installing]]\n== [[setup]]Installing\n"
    follows_conditionals = "never"
