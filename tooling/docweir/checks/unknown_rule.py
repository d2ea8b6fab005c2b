"""Comments that name a rule which does not exist. Lint finds them as it reads the comments."""

from docweir.checks.rule import Rule


class UnknownRule(Rule, frozen=True):
    name = "Structure.UnknownRule"
    summary = "A misspelt rule in a comment that switches rules off or on."
    explanation = (
        "The comment has no effect for that name. A rule of a style that the settings do not "
        "load passes."
    )
    bad = "= Guide\n\n// docweir: next Structure.Markpu\nRun the installer.\n"
    good = "= Guide\n\n// docweir: next Structure.Markup\nRun the installer.\n"
    follows_conditionals = "never"
